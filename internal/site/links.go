package site

import (
	"html/template"
	"net/url"
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/markup"
)

// href returns where a link leads, or "" if it leads nowhere.
func (s *site) href(link page.Link) string {
	if link.Page == 0 {
		return s.outside(link.URL)
	}
	target := s.byKey[leafKey{link.Page, link.Subject}]
	if target == nil || !s.opens(link) {
		return ""
	}
	return s.address(target, fragment(target.anchors[link.Anchor], link))
}

// fragment returns the end of a link's address, in the form that assets/site/history.js reads.
func fragment(anchor string, link page.Link) string {
	if link == (page.Link{Page: link.Page, Subject: link.Subject, Anchor: link.Anchor}) {
		return anchor
	}
	if anchor == "" {
		return link.State
	}
	rows, series := link.View()
	view := url.Values{"at": {anchor}, "row": rows, "series." + anchor: series}
	return strings.TrimPrefix(link.State+"&"+view.Encode(), "&")
}

// address returns the href of a page, with an anchor or a widget's state if not "".
func (s *site) address(l *leaf, fragment string) string {
	switch {
	case s.single && fragment == "":
		return "#" + l.name
	case s.single:
		return "#" + s.elementID(l, fragment)
	case fragment == "":
		return l.name + ".html"
	}
	return l.name + ".html#" + fragment
}

// elementID makes an anchor unique in its HTML file.
func (s *site) elementID(l *leaf, anchor string) string {
	if s.single {
		return l.name + "/" + anchor
	}
	return anchor
}

// outside returns an address on the web if it is harmless and may be shown.
func (s *site) outside(address string) string {
	if address == "" || s.Anonymous {
		return ""
	}
	if parsed, err := url.Parse(address); err == nil {
		switch parsed.Scheme {
		case "http", "https", "ftp", "mailto":
			return address
		}
	}
	return ""
}

// fileHref returns the href of a download. In the single file, the script serves it.
func (s *site) fileHref(file string) string {
	if s.single {
		return "#_file/" + file
	}
	return file
}

// markup returns the writer of the site's text and tables.
func (s *site) markup() markup.Writer { return markup.Writer{Href: s.href} }

// text renders running text.
func (s *site) text(text page.Text) template.HTML { return template.HTML(s.markup().Text(text)) }
