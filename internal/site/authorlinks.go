package site

import (
	"fmt"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/spell"
)

// An authorLink is a link in the author's Markdown, taken apart.
type authorLink struct {
	isOutside bool
	file      string // relative to the site
	target    *leaf  // the page that file names, if any
	anchor    string // as the author wrote it
	query     string // in place of anchor, if the link holds a view
}

func (o *outline) parseLink(from *leaf, address string) authorLink {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "" || parsed.Host != "" {
		return authorLink{isOutside: true}
	}
	link := authorLink{file: path.Clean(parsed.Path), anchor: parsed.Fragment}
	link.target = o.byName[strings.TrimSuffix(link.file, ".html")]
	if parsed.Path == "" {
		link.target = from
	}
	if strings.Contains(link.anchor, "=") {
		link.anchor, link.query = "", parsed.EscapedFragment()
	}
	return link
}

// find returns the anchor that the author means, by its own name or by an id, or "" if the page has none such.
func (l *leaf) find(anchor string) string {
	if l.taken[anchor] {
		return anchor
	}
	return l.anchors[anchor]
}

// authorHref returns where a link in the Markdown of a page leads, or "" if it is to be plain text.
func (s *site) authorHref(from *leaf, address string) string {
	link := s.parseLink(from, address)
	switch {
	case link.isOutside:
		return s.outside(address)
	case link.target != nil:
		return s.address(link.target, link.query+link.target.find(link.anchor))
	case s.downloadNames()[link.file]:
		return s.fileHref(link.file)
	case s.single || s.Anonymous:
		return ""
	}
	return address // It is a file of the author's own, beside the site.
}

// checkLinks finds the links to pages, anchors and downloads that the report lacks.
// The author's own pages and data are looked for in the site's folder.
func (o *outline) checkLinks(siteFolder string) (problems problem.List) {
	for _, l := range o.leaves {
		for _, d := range l.documents {
			for _, link := range d.Links {
				if cause, fix := o.linkFault(o.parseLink(l, link.Address), siteFolder); cause != "" {
					problems = append(problems, d.Problem(link.Node, cause, fix)...)
				}
			}
		}
	}
	return problems
}

func (o *outline) linkFault(link authorLink, siteFolder string) (cause, fix string) {
	nearest := func(wrong string, names map[string]bool) string {
		name, _ := spell.Nearest(wrong, slices.Sorted(maps.Keys(names)))
		if name == "" {
			return "mend or remove the link"
		}
		return fmt.Sprintf("the nearest is %q", name)
	}
	if link.target != nil {
		view, _ := url.ParseQuery(link.query)
		anchor := link.anchor + view.Get("at")
		if anchor != "" && link.target.find(anchor) == "" {
			return fmt.Sprintf("the page %s.html has no anchor %q", link.target.name, anchor), nearest(anchor, link.target.taken)
		}
		return "", ""
	}
	isPage := strings.HasSuffix(link.file, ".html") && !strings.Contains(link.file, "/")
	isDownload := strings.HasPrefix(link.file, "data/")
	if !isPage && !isDownload || o.downloadNames()[link.file] {
		return "", ""
	}
	// What looks like the work of an earlier build is about to be removed.
	if _, err := os.Stat(filepath.Join(siteFolder, link.file)); err == nil && !looksGenerated(link.file) {
		return "", ""
	}
	if isDownload {
		return fmt.Sprintf("the report has no download %q", link.file), nearest(link.file, o.downloadNames())
	}
	pages := map[string]bool{}
	for name := range o.byName {
		pages[name+".html"] = true
	}
	return fmt.Sprintf("the report has no page %q", link.file), nearest(link.file, pages)
}

// looksGenerated reports whether a file has the name of a page or an exhibit that Corral can write.
func looksGenerated(file string) bool {
	for kind := page.Overview; kind <= page.Corpus; kind++ {
		name, _ := export.Slug(kind.String())
		if file == name+".html" || strings.HasPrefix(file, name+"-") {
			return true
		}
	}
	return slices.Contains([]string{"data/tables", "data/figures", "data/examples"}, path.Dir(file))
}

// listDownloads returns the path of every download.
func (o *outline) listDownloads() map[string]bool {
	files := map[string]bool{}
	for _, f := range reportFiles {
		files["data/"+f.name] = true
	}
	for _, e := range o.exhibits {
		for _, f := range e.forms() {
			files[e.file(f)] = true
		}
	}
	return files
}
