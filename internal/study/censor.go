package study

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/tree"
)

// A censor keeps the values of one slicing from giving away the text of a hidden corpus.
//
// A value is shown if the manifest lists it, if a corpus that is not hidden has it
// too, or if it is a short label that shares no word with any hidden corpus that has
// it. The others are numbered. A value must have one name on all corpora, or its
// slice would fall in two, so this is settled only after the last corpus. Until
// then, a hidden corpus has a stand-in for each value.
type censor struct {
	slicing *manifest.Slicing
	hidden  []string          // the values of hidden corpora, in the order of first use
	standIn map[string]string // by value
	telling map[string]bool   // the values that could give text away
	public  map[string]bool   // the values of the other corpora
}

func newCensor(s *manifest.Slicing) *censor {
	return &censor{slicing: s, standIn: map[string]string{}, telling: map[string]bool{}, public: map[string]bool{}}
}

// cover takes note of the values of a corpus and, if it is hidden, replaces them with their stand-ins.
func (c *censor) cover(d *Data, values []string) {
	if len(listedValues(c.slicing)) > 0 {
		return
	}
	if !d.Corpus.Hidden {
		for _, value := range values {
			c.public[value] = true
		}
		return
	}
	words := d.letterRuns()
	for i, value := range values {
		if value == "" {
			continue
		}
		if c.standIn[value] == "" {
			c.hidden = append(c.hidden, value)
			c.standIn[value] = "\t" + strconv.Itoa(len(c.hidden)) // No value holds a tab.
		}
		c.telling[value] = c.telling[value] || c.couldTell(value, words)
		values[i] = c.standIn[value]
	}
}

// couldTell reports whether a value may be text, given the letterRuns of its corpus.
func (c *censor) couldTell(value string, words map[string]bool) bool {
	const longestLabel = 40 // characters
	key := c.slicing.Comment
	return key == "text" || strings.HasPrefix(key, "text_") || strings.Contains(key, "translit") ||
		utf8.RuneCountInString(value) > longestLabel ||
		slices.ContainsFunc(letterRuns(value), func(run string) bool { return words[run] })
}

// settle gives the slices of hidden corpora their final names, and returns how many values are numbered.
func (c *censor) settle(corpora []*Corpus) (numbered int) {
	names := map[string]string{} // by the name with the stand-in
	withheld := map[string]bool{}
	for _, value := range c.hidden {
		name := SliceName(c.slicing, c.standIn[value])
		if c.telling[value] && !c.public[value] {
			numbered++
			value, withheld[name] = fmt.Sprintf("hidden %d", numbered), true
		}
		names[name] = SliceName(c.slicing, value)
	}
	for _, corpus := range corpora {
		for d := range corpus.Divisions {
			division := &corpus.Divisions[d]
			for i, slice := range division.Slices {
				if names[slice.Name] != "" {
					division.Slices[i].Name = names[slice.Name]
					division.Numbered = division.Numbered || withheld[slice.Name]
					corpus.renameTotals(slice.Name, names[slice.Name])
				}
			}
		}
	}
	return numbered
}

// renameTotals gives another name to the totals that each run has of a slice.
func (c *Corpus) renameTotals(from, to string) {
	for _, result := range c.results {
		for _, run := range result.With(Scored) {
			run.Slices[to] = run.Slices[from]
			delete(run.Slices, from)
		}
	}
}

// letterRuns returns the runs of letters in all the words of the corpus.
func (d *Data) letterRuns() map[string]bool {
	runs, seen := map[string]bool{}, tree.Set{}
	for _, gold := range d.golds() {
		for i := range gold.Facts().Sentences {
			for _, word := range gold.Words(i) {
				if seen.Has(word) {
					continue
				}
				seen.Add(word)
				for _, run := range letterRuns(word.String()) {
					runs[run] = true
				}
			}
		}
	}
	return runs
}

// letterRuns returns the runs of letters in a text, in lower case and without
// accents. In scripts that put no space between words, each letter stands alone.
func letterRuns(text string) []string {
	var spaced strings.Builder
	for _, r := range norm.NFD.String(strings.ToLower(text)) {
		switch {
		case unicode.IsMark(r):
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao,
			unicode.Khmer, unicode.Myanmar, unicode.Tibetan):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	return strings.Fields(spaced.String())
}
