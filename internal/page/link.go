package page

import (
	"net/url"
	"strconv"
)

// A Link points into the report or, with URL alone, out of it. A link to a page
// that the report lacks is shown as plain text.
type Link struct {
	Page    Kind
	Subject string // see Page.Subject
	Anchor  string // the id of a section, table, figure or example
	State   string // a query string for the page's widget, in place of Anchor
	URL     string
}

// At returns a link to a section, table, figure or example on a page.
func At(kind Kind, anchor string) Link { return Link{Page: kind, Anchor: anchor} }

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
