package explorer

import (
	"strconv"
	"strings"

	"github.com/corral/corral/internal/compare/bracket"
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

	markNumbers map[string]int
}

type corpusEntry struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Hidden bool   `json:"hidden,omitempty"`
}

type parserEntry struct {
	ID   string     `json:"id"`
	Name string     `json:"name"`
	Kind study.Kind `json:"kind"`
	Few  bool       `json:"few,omitempty"` // it is an unlisted setting of a grid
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
func (c *Collection) Attach(s *study.Study, annotate func(study.Case) Notes) []page.Attachment {
	files := cut(c.inOrder())
	attachments, marks := make([]page.Attachment, len(files)), make([][][]Mark, len(files))
	par.For(len(files), func(f int) {
		var sheets []sheet
		scorer, shapes := bracket.NewScorer(s.Rules), svg.NewShapes()
		for _, sentence := range files[f] {
			notes := make([]Notes, len(sentence.cases))
			for i, one := range sentence.cases {
				notes[i] = annotate(one)
				marks[f] = append(marks[f], distinct(notes[i].Marks))
			}
			sheets = append(sheets, sentence.draw(notes, scorer, shapes))
		}
		attachments[f] = page.Attach(Folder+strconv.Itoa(f+1), file{shapes.Elements, sheets})
	})
	x := newIndex(s)
	_, x.Sampled = c.Size()
	for f, sentences := range files {
		x.addFile(attachments[f].Name, sentences, marks[f])
	}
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

func newIndex(s *study.Study) *index {
	x := &index{Marks: []markEntry{}, Style: svg.Style(), markNumbers: map[string]int{}}
	x.Legends[study.Trees], x.Legends[study.Dependencies] = svg.InlineKeys(diagram.TreeKeys), svg.InlineKeys(diagram.ArcKeys)
	for _, c := range s.Corpora {
		x.Corpora = append(x.Corpora, corpusEntry{c.ID, c.Name, c.Hidden})
	}
	for _, p := range s.Parsers {
		x.Parsers = append(x.Parsers, parserEntry{p.ID, p.Name, p.Kind, !p.Listed()})
	}
	return x
}

// addFile lists the sentences of a file, given the marks of all their parses in turn.
func (x *index) addFile(name string, sentences []*sentence, marks [][]Mark) {
	for i, s := range sentences {
		var words []string
		for _, w := range s.words() {
			words = append(words, tree.Plain.Of(w).String())
		}
		e := entry{Corpus: s.corpus, Number: s.index + 1, Text: strings.Join(words, " "), Length: len(words), File: name, Sheet: i}
		for _, c := range s.cases {
			e.Parses, marks = append(e.Parses, parse{c.Parser.Index, c.Errors, x.number(marks[0])}), marks[1:]
		}
		x.Sentences = append(x.Sentences, e)
	}
}

// number returns the indices of marks, listing those that are new.
func (x *index) number(marks []Mark) []int {
	numbers := make([]int, len(marks))
	for i, mark := range marks {
		n, known := x.markNumbers[mark.Key]
		if !known {
			n, x.Marks = len(x.Marks), append(x.Marks, markEntry{mark.Key, mark.Group, mark.Title})
			x.markNumbers[mark.Key] = n
		}
		numbers[i] = n
	}
	return numbers
}
