// Package site writes a report as a static site, or as one HTML file.
package site

import (
	"html/template"
	"maps"
	"slices"

	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/site/anonymous"
	"github.com/corral/corral/internal/site/folder"
	"github.com/corral/corral/internal/site/markup"
	"github.com/corral/corral/templates"
)

// Options changes what is written.
type Options struct {
	// Anonymous leaves out the authors and every address. It changes the report,
	// which should come from a manifest that anonymous.Manifest has cleaned.
	Anonymous bool

	// Inputs are the paths of the files that the report was made from. They are never replaced or removed.
	Inputs []string

	// Folder is where the site stands, or would stand. Markdown may link to the author's own files there.
	Folder string
}

// site is a report that is ready to be rendered.
type site struct {
	*outline
	Options
	single    bool // all pages share one file
	templates *template.Template
	sentences *store.Store // the report's, or as many of them as a single file has room for
}

// Check returns the faults in the report's Markdown as a problem.List, and writes nothing.
func Check(r *page.Report, options Options) error {
	_, err := newOutline(r, options)
	return err
}

// Write makes dir hold the report's site. If it fails, dir is as it was.
func Write(dir string, r *page.Report, options Options) error {
	options.Folder = dir
	s, err := newSite(r, options, false)
	if err != nil {
		return err
	}
	return folder.Replace(dir, s.inputs(), func(put folder.Put) error {
		steps := []func(folder.Put) error{s.writePages, s.writeDownloads, s.writeImages}
		return par.Try(len(steps), func(i int) error { return steps[i](put) })
	})
}

func newSite(r *page.Report, options Options, single bool) (*site, error) {
	if options.Anonymous {
		anonymous.Report(r)
	}
	o, err := newOutline(r, options)
	if err != nil {
		return nil, err
	}
	s := &site{outline: o, Options: options, single: single, sentences: r.Sentences}
	s.templates, err = template.New("").Funcs(template.FuncMap{
		"text":    s.text,
		"caption": func(f markup.Frame) template.HTML { return template.HTML(s.markup().Caption(f)) },
		"files":   func(files []markup.Download) template.HTML { return template.HTML(markup.Files(files)) },
	}).ParseFS(templates.Files, "*.html")
	return s, err
}

// inputs returns the paths of all that the build read, the images of its Markdown included.
func (s *site) inputs() []string {
	paths := slices.Clone(s.Inputs)
	for image := range s.images() {
		paths = append(paths, image.Path)
	}
	return paths
}

// writePages writes the pages after the files that they load, whose addresses they hold.
func (s *site) writePages(put folder.Put) error {
	files, err := s.writeAssets(put)
	if err != nil {
		return err
	}
	attachments, err := s.writeAttachments(put)
	if err != nil {
		return err
	}
	return par.Try(len(s.leaves), func(i int) error {
		l := s.leaves[i]
		a, err := s.article(l)
		if err != nil {
			return err
		}
		file := s.shell(l, a)
		styles, scripts := splitAssets(l.assets())
		file.Styles = files.of(slices.Concat([]string{siteStyle}, styles)...)
		file.Script, file.Scripts = files[siteScript], files.of(scripts...)
		file.OnDemand = addresses{}
		if l.hasFigure {
			file.OnDemand[chartLibrary] = files[chartLibrary]
			file.OnDemand[blankPDF] = attachments[blankPDF]
		}
		if len(l.widgets) > 0 {
			maps.Copy(file.OnDemand, attachments)
		}
		text, err := s.execute(file)
		if err != nil {
			return err
		}
		return put(l.name+".html", text)
	})
}
