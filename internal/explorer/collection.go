// Package explorer prepares the sentences that readers can browse: it picks them
// within a budget, draws them, and packs them for assets/widgets/sentences.js.
package explorer

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/study"
)

// A Collection holds the sentences to draw. One parser's parse of one sentence
// counts as a drawing.
type Collection struct {
	budget  int
	offered int         // the drawings that all sentences would take
	kept    []*sentence // by turn
}

// A sentence is a gold sentence with its parses, in the order of their parsers.
type sentence struct {
	place
	cases []study.Case
	// turn is how many drawings of its corpus and kind are more telling. Taking
	// sentences by turn shares the budget evenly, and passes on what a small
	// corpus does not need.
	turn     int
	drawings int
}

type place struct {
	corpus, index int
	kind          study.Kind
}

func placeOf(c study.Case) place { return place{c.Corpus.Index, c.Index, c.Parser.Kind} }

// NewCollection returns a collection of at most the given number of drawings.
func NewCollection(budget int) *Collection { return &Collection{budget: budget} }

// Observe takes its share of a corpus, and gives up as much of earlier ones as
// that needs. It takes nothing of a hidden corpus.
func (c *Collection) Observe(d *study.Data) {
	if d.Corpus.Hidden {
		return
	}
	for _, kind := range study.Kinds {
		outputs := d.Scored(kind)
		if len(outputs) == 0 {
			continue
		}
		c.offered += len(outputs) * d.Corpus.Size[kind].Sentences
		for i := range min(c.budget/len(outputs), d.Corpus.Size[kind].Sentences) {
			c.kept = append(c.kept, &sentence{place: place{corpus: d.Corpus.Index, kind: kind}, turn: i * len(outputs), drawings: len(outputs)})
		}
		slices.SortStableFunc(c.kept, func(a, b *sentence) int { return cmp.Compare(a.turn, b.turn) })
		c.kept = within(c.kept, c.budget)
		c.fill(d, kind, outputs)
	}
}

// fill puts the corpus's most telling sentences in the turns that it has won.
func (c *Collection) fill(d *study.Data, kind study.Kind, outputs []*study.Output) {
	empty := slices.DeleteFunc(slices.Clone(c.kept), func(s *sentence) bool { return s.cases != nil })
	for i, index := range mostTelling(d, kind, outputs, len(empty)) {
		s := empty[i]
		s.index = index
		for _, o := range outputs {
			s.cases = append(s.cases, d.Case(o, index))
			s.shareGold()
		}
	}
}

// shareGold lets the last case use the first one's copy of the gold.
func (s *sentence) shareGold() {
	first, last := &s.cases[0], &s.cases[len(s.cases)-1]
	if last.Gold = first.Gold; last.Pair != nil {
		last.Pair.Gold = first.Pair.Gold
	}
}

// within returns the first sentences that fit the budget.
func within(sentences []*sentence, budget int) []*sentence {
	for i, s := range sentences {
		if budget -= s.drawings; budget < 0 {
			return slices.Delete(sentences, i, len(sentences))
		}
	}
	return sentences
}

// Pin puts the cases that other pages link to ahead of all others, in up to half
// the budget. Call it once, after the last corpus.
func (c *Collection) Pin(cases []study.Case) {
	pinned := map[place]*sentence{}
	var first []*sentence
	spent := 0
	for _, one := range cases {
		at := placeOf(one)
		if one.Corpus.Hidden || spent >= c.budget/2 {
			continue
		}
		if pinned[at] == nil {
			pinned[at] = &sentence{place: at}
			first = append(first, pinned[at])
		}
		if pinned[at].add(one) {
			spent++
		}
	}
	// A pinned sentence gets its other parses in its own turn.
	left := c.budget - spent
	for _, s := range c.kept {
		part := pinned[s.place]
		if left -= s.drawings; part != nil {
			left += part.drawings
		}
		if left < 0 {
			break
		}
		if part != nil {
			*part = *s
		} else {
			first = append(first, s)
		}
	}
	c.kept = first
}

// add adds a parse, and reports whether it is new.
func (s *sentence) add(one study.Case) bool {
	at, found := slices.BinarySearchFunc(s.cases, one, func(a, b study.Case) int { return cmp.Compare(a.Parser.Index, b.Parser.Index) })
	if !found {
		s.cases, s.drawings = slices.Insert(s.cases, at, one), s.drawings+1
	}
	return !found
}

// Size returns how many drawings the collection holds, and how many there are in
// the corpora that are not hidden.
func (c *Collection) Size() (kept, all int) {
	for _, s := range c.kept {
		kept += s.drawings
	}
	return kept, c.offered
}

// inOrder returns the sentences in the order of the corpora.
func (c *Collection) inOrder() []*sentence {
	return slices.SortedFunc(slices.Values(c.kept), func(a, b *sentence) int {
		return cmp.Or(cmp.Compare(a.corpus, b.corpus), cmp.Compare(a.kind, b.kind), cmp.Compare(a.index, b.index))
	})
}
