// Package site writes a report as a static site, or as one HTML file.
package site

import (
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/corral/corral/assets"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/site/folder"
	"github.com/corral/corral/internal/site/sheet"
	"github.com/corral/corral/templates"
)

// Options changes what is written.
type Options struct {
	Anonymous bool // leave out the authors and every link out of the report
}

// site is a report that is ready to be rendered.
type site struct {
	*outline
	Options
	single    bool // all pages share one file
	templates *template.Template
}

// Check returns the faults in the report's Markdown as a problem.List, and writes nothing.
func Check(r *page.Report) error {
	_, err := newOutline(r)
	return err
}

// Write makes dir hold the report's site. If it fails, dir is as it was.
func Write(dir string, r *page.Report, options Options) error {
	s, err := newSite(r, options, false)
	if err != nil {
		return err
	}
	return folder.Replace(dir, func(put folder.Put) error {
		steps := []func(folder.Put) error{s.writePages, s.writeDownloads, s.writeAttachments, s.writeImages}
		return par.Try(len(steps), func(i int) error { return steps[i](put) })
	})
}

func newSite(r *page.Report, options Options, single bool) (*site, error) {
	o, err := newOutline(r)
	if err != nil {
		return nil, err
	}
	s := &site{outline: o, Options: options, single: single}
	s.templates, err = template.New("").Funcs(template.FuncMap{"text": s.text, "stop": sheet.Stop}).ParseFS(templates.Files, "*.html")
	return s, err
}

func (s *site) writePages(put folder.Put) error {
	needs := make([][]string, len(s.leaves))
	err := par.Try(len(s.leaves), func(i int) error {
		l := s.leaves[i]
		a, err := s.article(l)
		if err != nil {
			return err
		}
		needs[i] = a.assets
		file := s.shell(l, a)
		file.Styles, file.Scripts = splitAssets(a.assets)
		text, err := s.execute(file)
		if err != nil {
			return err
		}
		return put(l.name+".html", text)
	})
	if err != nil {
		return err
	}
	files := assetFiles(slices.Concat(needs...))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := put("assets/"+name, files[name]); err != nil {
			return err
		}
	}
	return nil
}

func splitAssets(files []string) (styles, scripts []string) {
	for _, name := range files {
		if isStyle(name) && !slices.Contains(styles, name) {
			styles = append(styles, name)
		} else if isScript(name) && !slices.Contains(scripts, name) {
			scripts = append(scripts, name)
		}
	}
	return styles, scripts
}

// The files that every page loads, each joined from those of assets/site in the order of their names.
const (
	siteStyle  = "site.css"
	siteScript = "site.js"
)

// assetFiles returns the common files and the named ones. With the charts comes the library that draws them.
func assetFiles(names []string) map[string][]byte {
	files := map[string][]byte{siteStyle: joined("site/*.css", "trees.css"), siteScript: joined("site/*.js")}
	for _, name := range names {
		if files[name] == nil {
			files[name] = joined(name)
		}
	}
	if files["charts.js"] != nil {
		_ = fs.WalkDir(assets.Files, "third_party", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[name] = joined(name)
			}
			return nil
		})
	}
	return files
}

// joined returns the embedded files that match the patterns, end to end.
func joined(patterns ...string) []byte {
	var out []byte
	for _, pattern := range patterns {
		matches, _ := fs.Glob(assets.Files, pattern)
		for _, name := range matches {
			content, _ := assets.Files.ReadFile(name) // it was just found
			out = append(out, content...)
		}
	}
	return out
}

// writeAttachments wraps each in a script, the only kind of data that a page on file:// may load.
func (s *site) writeAttachments(put folder.Put) error {
	views, err := s.views(true)
	if err != nil {
		return err
	}
	attachments := slices.Concat(s.report.Attachments, views)
	return par.Try(len(attachments), func(i int) error {
		a := attachments[i]
		if a.Name != path.Clean(a.Name) || strings.Trim(a.Name, "abcdefghijklmnopqrstuvwxyz0123456789-/") != "" {
			return fmt.Errorf("an attachment has the name %q", a.Name)
		}
		script := base64.StdEncoding.AppendEncode(fmt.Appendf(nil, `Corral.deliver("%s","`, a.Name), a.Gzip)
		return put("assets/data/"+a.Name+".js", append(script, "\");\n"...))
	})
}
