package page

import (
	"net/url"
	"slices"
	"strconv"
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

// A Query selects sentences on the Sentences page. Empty fields select all.
type Query struct {
	Corpus, Parser string // ids
	Versus         string // a second parser, drawn beside the first: the sentences where Parser does better
	Mark           string // the key of a mark that an analysis put on sentences
	Sentence       int    // from 1
	MinLength      int    // in words
	MaxLength      int
}

// Link returns the link that opens the query.
func (q Query) Link() Link {
	values := url.Values{}
	for key, value := range map[string]string{"corpus": q.Corpus, "parser": q.Parser, "versus": q.Versus, "mark": q.Mark} {
		if value != "" {
			values.Set(key, value)
		}
	}
	for key, value := range map[string]int{"sentence": q.Sentence, "min": q.MinLength, "max": q.MaxLength} {
		if value != 0 {
			values.Set(key, strconv.Itoa(value))
		}
	}
	return Link{Page: Sentences, State: values.Encode()}
}
