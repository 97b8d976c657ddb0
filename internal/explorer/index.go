package explorer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/svg"
	"github.com/corral/corral/internal/tree"
)

// Folder starts the names of all the attachments.
const Folder = "sentences/"

// indexName names the attachment that the widget loads first. It holds all that
// filtering needs; the drawings are in files of their own.
const indexName = Folder + "index"

// fileWords is about how many drawn words a file holds: few enough to unpack
// between a click and the next frame or two.
const fileWords = 6000

type index struct {
	Corpora   []corpusEntry `json:"corpora"`
	Parsers   []parserEntry `json:"parsers"`
	Marks     []markEntry   `json:"marks"`
	Sentences []entry       `json:"sentences"`
	Legends   [2]string     `json:"legends"` // HTML, by kind
	Style     string        `json:"style"`   // for saved drawings
	Sampled   bool          `json:"sampled"` // some sentences were left out
}

type corpusEntry struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Hidden bool   `json:"hidden,omitempty"`
}

type parserEntry struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Kind int    `json:"kind"`
	Few  bool   `json:"few,omitempty"` // it is an unlisted setting of a grid
}

type markEntry struct {
	Key   string `json:"key"`
	Group string `json:"group"`
	Title string `json:"title"`
}

// An entry is a sentence. Corpora, parsers and marks are given by their index.
type entry struct {
	Corpus int     `json:"corpus"`
	Number int     `json:"number"` // from 1
	Text   string  `json:"text"`
	Length int     `json:"length"`
	File   string  `json:"file"`
	Sheet  int     `json:"sheet"` // in the file
	Parses []parse `json:"parses"`
}

type parse struct {
	Parser int   `json:"parser"`
	Errors int   `json:"errors"`
	Marks  []int `json:"marks"`
}

// Attach draws the sentences with what annotate says of them, and returns the
// index and the files of drawings. It calls annotate from several goroutines.
func (c *Collection) Attach(s *study.Results, annotate func(Case) Notes) []page.Attachment {
	groups := cut(c.inOrder())
	attachments, tables, entries := make([]page.Attachment, len(groups)), make([]markTable, len(groups)), make([][]entry, len(groups))
	par.For(len(groups), func(i int) {
		f := drawFile(groups[i], s.Rules, annotate)
		attachments[i] = page.Attach(Folder+strconv.Itoa(i+1), f)
		tables[i], entries[i] = f.marks, f.entries(attachments[i].Name, groups[i])
	})
	x, all := newIndex(s), markTable{entries: []markEntry{}}
	for i := range groups {
		all.adopt(tables[i], entries[i])
		x.Sentences = append(x.Sentences, entries[i]...)
	}
	x.Marks, x.Sampled = all.entries, c.sampled
	return append(attachments, page.Attach(indexName, x))
}

// cut parts sentences into files.
func cut(sentences []*sentence) (files [][]*sentence) {
	start, words := 0, 0
	for i, s := range sentences {
		if words += len(s.cases) * len(s.words()); words >= fileWords || i+1 == len(sentences) {
			files, start, words = append(files, sentences[start:i+1]), i+1, 0
		}
	}
	return files
}

// words returns the gold's words.
func (s *sentence) words() []tree.Sym {
	if pair := s.cases[0].Pair; pair != nil {
		return tree.Sentence{Words: pair.Gold}.Forms()
	}
	return s.cases[0].Gold.Words
}

func newIndex(s *study.Results) *index {
	x := &index{Style: svg.Style()}
	x.Legends[0], x.Legends[1] = svg.InlineKeys(diagram.TreeKeys), svg.InlineKeys(diagram.ArcKeys)
	for _, c := range s.Corpora {
		x.Corpora = append(x.Corpora, corpusEntry{c.ID, c.Name, c.Hidden})
	}
	for _, p := range s.Parsers {
		x.Parsers = append(x.Parsers, parserEntry{p.ID, p.Name, slices.Index(compare.Kinds, p.Kind), !p.Listed()})
	}
	return x
}

// entries lists the sentences of the named file, with their marks as it numbers them.
func (f *file) entries(name string, sentences []*sentence) (entries []entry) {
	for i, s := range sentences {
		var words []string
		for _, w := range s.words() {
			words = append(words, tree.Plain.Of(w).String())
		}
		e := entry{Corpus: s.corpus, Number: s.index + 1, Text: strings.Join(words, " "), Length: len(words), File: name, Sheet: i}
		for j, c := range s.cases {
			e.Parses = append(e.Parses, parse{c.Parser.Index, c.Errors, f.Sheets[i].Views[j].marks})
		}
		entries = append(entries, e)
	}
	return entries
}

// A markTable numbers marks by their keys. The zero value is ready to use.
type markTable struct {
	entries []markEntry
	numbers map[string]int
}

func (t *markTable) number(mark markEntry) int {
	n, known := t.numbers[mark.Key]
	if !known {
		if t.numbers == nil {
			t.numbers = map[string]int{}
		}
		n, t.entries = len(t.entries), append(t.entries, mark)
		t.numbers[mark.Key] = n
	}
	return n
}

// adopt renumbers the marks of entries from another table's numbers to its own.
func (t *markTable) adopt(other markTable, entries []entry) {
	own := make([]int, len(other.entries))
	for i, mark := range other.entries {
		own[i] = t.number(mark)
	}
	for _, e := range entries {
		for _, p := range e.Parses {
			for i, n := range p.Marks {
				p.Marks[i] = own[n]
			}
		}
	}
}
