package site

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/corral/corral/assets"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/site/folder"
)

// The files that every page loads, each joined from those of assets/site in the order of their names.
const (
	siteStyle  = "site.css"
	siteScript = "site.js"
)

// chartLibrary is loaded by charts.js when the first chart comes into view.
const chartLibrary = "third_party/echarts/echarts.min.js"

// assetAddress returns where the site keeps a file that pages load.
//
// The address holds a checksum of the content. Browsers and hosts keep old pages
// for a while after a site is published again, and such a page then gets either
// the very files that it was built with or none, which it reports to the reader.
func assetAddress(name string, content []byte) string {
	sum := sha256.Sum256(content)
	extension := path.Ext(name)
	return fmt.Sprintf("assets/%s.%x%s", strings.TrimSuffix(name, extension), sum[:8], extension)
}

// assetsFor lists the styles and scripts that a page needs beyond the common ones, in the order of loading.
func assetsFor(widgets []string, hasFigure bool) []string {
	var patterns, files []string
	if hasFigure {
		patterns = append(patterns, "charts.*")
	}
	if slices.Contains(widgets, "your-parser") { // It holds the widget of Sentences.
		widgets = slices.Concat([]string{"sentences"}, widgets)
	}
	for _, name := range widgets {
		patterns = append(patterns, "widgets/engine*", "widgets/"+name+"-*", "widgets/"+name+".*")
	}
	for _, pattern := range patterns {
		matches, _ := fs.Glob(assets.Files, pattern) // The patterns are well formed.
		files = append(files, matches...)
	}
	return slices.DeleteFunc(files, func(name string) bool { return !isStyle(name) && !isScript(name) })
}

func isStyle(name string) bool  { return strings.HasSuffix(name, ".css") }
func isScript(name string) bool { return strings.HasSuffix(name, ".js") }

// splitAssets sorts files into styles and scripts, and drops repeats.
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

// assetFiles returns the common files and the named ones. With the charts come
// the library that draws them and its licences, and with the engine come its licences.
func assetFiles(names []string) map[string][]byte {
	files := map[string][]byte{siteStyle: joined("site/*.css", "trees.css"), siteScript: joined("site/*.js")}
	if slices.Contains(names, "charts.js") {
		licences, _ := fs.Glob(assets.Files, path.Dir(chartLibrary)+"/LICENSE*")
		names = slices.Concat(names, licences, []string{path.Dir(chartLibrary) + "/NOTICE", chartLibrary})
	}
	if slices.Contains(names, "widgets/sentences-engine.js") {
		names = append(slices.Clip(names), "third_party/engine/LICENSES.txt")
	}
	for _, name := range names {
		if files[name] == nil {
			files[name] = joined(name)
		}
	}
	return files
}

// joined returns the embedded files that match the patterns, end to end.
func joined(patterns ...string) []byte {
	var out []byte
	for _, pattern := range patterns {
		matches, _ := fs.Glob(assets.Files, pattern)
		for _, name := range matches {
			content, _ := assets.Files.ReadFile(name) // It was just found.
			out = append(out, content...)
		}
	}
	return out
}

// addresses tells where the site keeps each file, by the name that the code knows it by.
type addresses map[string]string

// of returns the addresses of the named files, in order.
func (a addresses) of(names ...string) []string {
	out := make([]string, len(names))
	for i, name := range names {
		out[i] = a[name]
	}
	return out
}

// assets lists the styles and scripts that any page needs beyond the common ones.
func (o *outline) assets() []string { return slices.Concat(list.Map(o.leaves, (*leaf).assets)...) }

// writeAssets writes the styles and scripts that the pages need.
func (s *site) writeAssets(put folder.Put) (addresses, error) {
	written := addresses{}
	for name, content := range assetFiles(s.assets()) {
		written[name] = "assets/" + name // No page loads a licence, so it keeps its name.
		if isStyle(name) || isScript(name) {
			written[name] = assetAddress(name, content)
		}
		if err := put(written[name], content); err != nil {
			return nil, err
		}
	}
	return written, nil
}

// writeAttachments writes the data that widgets load. Each piece is wrapped in a
// script, which is the only kind of file that a page on file:// may load.
func (s *site) writeAttachments(put folder.Put) (addresses, error) {
	figures, err := s.figureAttachments()
	if err != nil {
		return nil, err
	}
	attachments := slices.Concat(s.report.Attachments, s.sentenceFiles(), s.compareFiles(), figures)
	files := make([]string, len(attachments))
	err = par.Try(len(attachments), func(i int) error {
		script, err := attachmentScript(attachments[i])
		if err != nil {
			return err
		}
		files[i] = assetAddress("data/"+attachments[i].Name+".js", script)
		return put(files[i], script)
	})
	written := addresses{}
	for i, attachment := range attachments {
		written[attachment.Name] = files[i]
	}
	return written, err
}

func attachmentScript(a page.Attachment) ([]byte, error) {
	if a.Name != path.Clean(a.Name) || strings.Trim(a.Name, "abcdefghijklmnopqrstuvwxyz0123456789-/") != "" {
		return nil, fmt.Errorf("an attachment has the name %q", a.Name)
	}
	script := fmt.Appendf(nil, `Corral.deliver("%s","`, a.Name)
	script = base64.StdEncoding.AppendEncode(script, a.Gzip)
	return append(script, "\");\n"...), nil
}
