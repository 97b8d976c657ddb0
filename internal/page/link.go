package page

import (
	"net/url"
	"slices"

	"github.com/corral/corral/internal/engine/query"
)

// A Link points into the report or, with URL alone, out of it. A link to a page
// that the report lacks is shown as plain text.
type Link struct {
	Page    Kind
	Subject string // see Page.Subject
	Anchor  string // the id of a section, table, figure, example or tab
	State   string // a query string for the page's widget
	view    string // a query string with the rows to mark and the series to show; see Marking and Showing
	URL     string
}

// At returns a link to a section, table, figure or example on a page.
func At(kind Kind, anchor string) Link { return Link{Page: kind, Anchor: anchor} }

// Marking returns the link with rows that are marked in the tables at its anchor. A row is given by its name, as printed.
func (l Link) Marking(rows ...string) Link { return l.with("row", rows) }

// Showing returns the link with the series that are switched on in the figure at its anchor.
func (l Link) Showing(series ...string) Link { return l.with("series", series) }

func (l Link) with(key string, names []string) Link {
	values, _ := url.ParseQuery(l.view) // It was encoded here.
	values[key] = slices.Compact(append(values[key], names...))
	l.view = values.Encode()
	return l
}

// View returns the rows that the link marks and the series that it shows.
func (l Link) View() (rows, series []string) {
	values, _ := url.ParseQuery(l.view)
	return values["row"], values["series"]
}

// A Query selects sentences on the Sentences page.
type Query query.Query

// Link returns the link that opens the query. Writers leave it out if the page lacks those sentences.
func (q Query) Link() Link { return Link{Page: Sentences, State: query.Query(q).String()} }
