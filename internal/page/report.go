// Package page is the typed form of a report: what analyses produce and what
// the HTML, TSV and LaTeX writers read. Every string in it is plain text, and
// cells hold numbers, not formatted strings.
package page

import (
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/problem"
)

// A Report is a whole site before it is written.
type Report struct {
	Title       string
	Authors     []string
	Pages       []*Page // in the order of first use; Kind gives the order of navigation
	Findings    []Finding
	Results     []Result
	Numbers     []Number
	Methods     []Method
	Omissions   []Omission
	SwitchedOff []string // the names of the analyses that the manifest switches off
	Problems    problem.List
	Attachments []Attachment

	// ForSentences is where analyses that report before the Sentences page leave things for it.
	ForSentences store.Additions
	// Sentences is the data of the Sentences page, or nil if there is no such page.
	Sentences *store.Store
}

// A Finding is one computed sentence for the Overview, linked to its evidence.
type Finding struct {
	Text     Text
	Evidence Link
	Weight   int // from 1 to 100; the Overview shows the heaviest few
}

// A Result is one row of results.tsv.
type Result struct {
	Analysis, Corpus, Parser, Item, Metric string
	Value                                  float64
}

// Stand-ins for the fields of a Result.
const (
	Average = "*" // as corpus: the macro-average
	None    = "-" // does not apply
)

// A Number is a headline figure with a name, for LaTeX macros and Markdown.
type Number struct {
	ID      string // lower-case words joined by hyphens
	Meaning string
	Value   Cell
	Format  Format
}

// A Method is an analysis's entry on the Methods page.
type Method struct {
	ID, Title  string
	Paragraphs []Text // the definition, and the settings in force
	Terms      List   // the metrics that it defines
	Citations  []Citation
}

// A Citation is a published source, with the fields that BibTeX needs.
type Citation struct {
	Key     string
	Type    string   // a BibTeX entry type; "" is inproceedings
	Authors []string // each "Family, Given"
	Title   string
	Venue   string // the proceedings, journal, school or publisher
	Year    int

	// The rest are given where the source has them.
	Volume, Number     string
	Pages              string // with an en dash: 173–180
	Publisher, Address string // of proceedings; a book's publisher is its Venue
	DOI, URL           string
}

// An Omission is a page left out for want of data.
type Omission struct {
	Page  Kind
	Needs Text // which manifest key would bring it
}

// An Attachment is data that a widget loads on demand, with Corral.load(Name).
type Attachment struct {
	Name string // lower-case letters, digits, hyphens and slashes
	Gzip []byte // compressed JSON; see Attach
}

// Result adds a row to results.tsv.
func (r *Report) Result(analysis, corpus, parser, item, metric string, value float64) {
	r.Results = append(r.Results, Result{analysis, corpus, parser, item, metric, value})
}

// ResultsOf returns the function that adds the rows of one item to results.tsv.
func (r *Report) ResultsOf(analysis, corpus, parser, item string) func(metric string, value float64) {
	return func(metric string, value float64) { r.Result(analysis, corpus, parser, item, metric, value) }
}
