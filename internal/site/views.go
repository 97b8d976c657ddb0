package site

import (
	"html/template"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/site/markup"
	"github.com/corral/corral/internal/site/prose"
	"github.com/corral/corral/internal/site/sheet"
)

// A shownView is a page.View as a widget gets it.
type shownView struct {
	Lead  template.HTML     `json:"lead"`
	HTML  template.HTML     `json:"html"`
	Files map[string]string `json:"files,omitempty"` // by name, which is the href of their links
}

// views renders the report's views as attachments, with or without the downloads that they ask for.
func (s *site) views(downloads bool) ([]page.Attachment, error) {
	attachments := make([]page.Attachment, len(s.report.Views))
	return attachments, par.Try(len(attachments), func(i int) error {
		w, views := &pageWriter{site: s}, s.report.Views[i]
		shown := []*shownView{}
		for _, view := range views.Make() {
			shown = append(shown, w.view(view, downloads))
		}
		if s.single {
			attachments[i] = page.AttachTightly(views.Name, shown)
		} else {
			attachments[i] = page.Attach(views.Name, shown)
		}
		return w.err
	})
}

func (w *pageWriter) view(view *page.View, downloads bool) *shownView {
	if view == nil {
		return nil
	}
	shown := &shownView{Lead: w.text(view.Lead), Files: map[string]string{}}
	for _, table := range view.Tables {
		f, s := markup.Frame{Title: table.Title, Caption: table.Caption}, sheet.New(table)
		if downloads && view.Downloads {
			e := exhibit{kind: prose.Table, name: export.Names{}.Take(table.ID)}
			for i, content := range export.Table(s, e.name) {
				form := e.forms()[i]
				name := e.name + form.Extension
				f.Files, shown.Files[name] = append(f.Files, markup.Download{Label: form.Label, Href: name}), string(content)
			}
		}
		shown.HTML += template.HTML(w.markup().Table(f, s))
	}
	return shown
}
