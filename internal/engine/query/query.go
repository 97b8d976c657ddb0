// Package query is the address of a view of the Sentences page. Tables write
// queries into their links, and the engine in the page reads them back.
package query

import (
	"net/url"
	"strconv"
	"strings"
)

// A Query selects sentences, and says which of them is open and how it is drawn.
// An empty field selects everything, or leaves the choice to the page.
type Query struct {
	// Corpus is the id of a corpus or of a named set of corpora, or a List of ids.
	Corpus string
	// Parser is an id or a List of ids. Without it, all ranked parsers count.
	Parser string
	// Scale is the id of what the parses are scored as. Without it, a parser is
	// on its own scale, and two parsers are on the first that they share.
	Scale string
	Run   int // from 1, or FirstRun

	Versus string // a second parser, which is drawn beside the first
	Wins   string // which sentences of the two are kept: FirstWins, SecondWins or AnyWins

	Slice     string // NAME=VALUE
	Mark      string // a key from package mark
	Word      string // text that the sentence must hold
	MinLength int    // in words
	MaxLength int
	Sort      string // one of the orders below

	Sentence int    // the open sentence, from 1
	In       string // its corpus, if Corpus does not tell
	Show     string // the parser that is drawn, if Parser does not tell
	ShowRun  int    // the run that is drawn, if Run does not tell
	Step     int    // the step of the repair that is drawn, from 1

	Fold string // "yes" or "no"; otherwise only long sentences are folded
	Zoom string // a percentage, or "fit"
}

// The scales to which parses are converted. A kind's own scale has the id of the kind.
const (
	Heads    = "heads"
	Stanford = "stanford"
	// Collapsed is there only for a corpus on which some parser gives nothing else.
	Collapsed = "collapsed"
)

// FirstRun is the Run of tables that count one run of each parser: on each corpus, the first that could be scored.
const FirstRun = -1

// The values of Wins. A parser wins a sentence if it makes fewer errors in it.
const (
	FirstWins  = ""
	SecondWins = "second"
	AnyWins    = "any"
)

// The values of Sort. The default is Clearest.
const (
	Clearest     = "clear"
	MostErrors   = "errors"
	FewestErrors = "fewest"
	Shortest     = "short"
	InCorpus     = "corpus"
)

// separator parts the ids of a List. In an address, each id repeats the key instead.
const separator = "\n"

// List returns the value of Corpus or Parser that selects several.
func List(ids ...string) string { return strings.Join(ids, separator) }

// IDs returns the ids in a value of Corpus or Parser.
func IDs(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(list, separator)
}

// A field is a key of the address, with the text or the number that it stands for.
type field struct {
	key    string
	text   *string
	number *int
}

// fields returns all fields, in the order of their keys.
func (q *Query) fields() [19]field {
	return [...]field{
		{key: "corpus", text: &q.Corpus},
		{key: "fold", text: &q.Fold},
		{key: "in", text: &q.In},
		{key: "mark", text: &q.Mark},
		{key: "max", number: &q.MaxLength},
		{key: "min", number: &q.MinLength},
		{key: "parser", text: &q.Parser},
		{key: "run", number: &q.Run},
		{key: "scale", text: &q.Scale},
		{key: "sentence", number: &q.Sentence},
		{key: "show", text: &q.Show},
		{key: "showrun", number: &q.ShowRun},
		{key: "slice", text: &q.Slice},
		{key: "sort", text: &q.Sort},
		{key: "step", number: &q.Step},
		{key: "versus", text: &q.Versus},
		{key: "wins", text: &q.Wins},
		{key: "word", text: &q.Word},
		{key: "zoom", text: &q.Zoom},
	}
}

// Set sets the field that has the given key in an address. It ignores an unknown
// key, and takes anything but a positive number for no number.
func (q *Query) Set(key, value string) {
	for _, f := range q.fields() {
		if f.key == key && f.text != nil {
			*f.text = value
		} else if key == "run" && value == "first" {
			q.Run = FirstRun
		} else if f.key == key {
			n, _ := strconv.Atoi(value)
			*f.number = max(n, 0)
		}
	}
}

// Parse reads an address as String writes it, and skips what it cannot read.
func Parse(address string) Query {
	var q Query
	values, _ := url.ParseQuery(address)
	for key, list := range values {
		q.Set(key, List(list...))
	}
	return q
}

// String returns the query in the form of a URL's query string.
func (q Query) String() string {
	var parts []string
	for _, f := range q.fields() {
		if f.text != nil {
			for _, value := range IDs(*f.text) {
				parts = append(parts, f.key+"="+url.QueryEscape(value))
			}
		} else if *f.number == FirstRun {
			parts = append(parts, f.key+"=first")
		} else if *f.number != 0 {
			parts = append(parts, f.key+"="+strconv.Itoa(*f.number))
		}
	}
	return strings.Join(parts, "&")
}

// Filters returns the part of the query that decides the list of sentences.
func (q Query) Filters() Query {
	q.Sentence, q.In, q.Show, q.ShowRun, q.Step = 0, "", "", 0, 0
	q.Fold, q.Zoom = "", ""
	return q
}
