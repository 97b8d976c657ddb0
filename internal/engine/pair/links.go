package pair

import (
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/page"
)

// Links say where the links in a comparison lead. Only the writer of the site knows
// that, so they have a file of their own.
type Links struct {
	Pages []Address
	// Sentences is the catalog of the Sentences page, or nil if the site has none.
	Sentences *store.Catalog
}

// An Address is where a site keeps a page.
type Address struct {
	Page    page.Kind
	Subject string
	Href    string
	Before  string // what a state for the page's widget is appended to
}

// Href returns where a link leads, or "" if the site lacks its page or its sentences.
func (l *Links) Href(link page.Link) string {
	if link.Page == 0 {
		return ""
	}
	if link.Page == page.Sentences && (l.Sentences == nil || !l.Sentences.Opens(query.Parse(link.State))) {
		return ""
	}
	for _, a := range l.Pages {
		switch {
		case a.Page != link.Page || a.Subject != link.Subject:
		case link.State == "":
			return a.Href
		default:
			return a.Before + link.State
		}
	}
	return ""
}

// Bytes returns the content of the LinksFile.
func (l *Links) Bytes() []byte { return store.Encode(l.code) }

// ReadLinks reads the LinksFile.
func ReadLinks(data []byte) *Links { return store.Decode(data, (*Links).code) }

func (l *Links) code(c store.Coder) {
	store.Each(c, &l.Pages, func(a *Address) {
		c.Number((*int)(&a.Page))
		c.Text(&a.Subject)
		c.Text(&a.Href)
		c.Text(&a.Before)
	})
	store.Optional(c, &l.Sentences, func(catalog *store.Catalog) { catalog.Code(c) })
}
