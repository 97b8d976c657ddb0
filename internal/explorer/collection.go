// Package explorer prepares the sentences that readers can browse: it picks them
// within a budget, draws them, and packs them for assets/widgets/sentences.js.
package explorer

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/study"
)

// GridSentences is how many sentences of each corpus come with every setting of
// a grid. The others have only its best, as the tables of all parsers do.
const GridSentences = 5

// A Collection holds the sentences to draw. One parser's parse of one sentence
// counts as a drawing.
type Collection struct {
	budget   int
	sampled  bool        // the budget has left out some sentence
	turns    []*sentence // by turn
	exhibits []Case
	kept     []*sentence // once it is closed
}

// A sentence is a gold sentence with its parses, in the order of their parsers.
type sentence struct {
	place
	cases []Case
	// turn is how many drawings of its corpus and kind are more telling. Taking
	// sentences by turn shares the budget evenly, and passes on what a small
	// corpus does not need.
	turn     int
	drawings int // fewer than the cases while it is not known which setting of a grid is best
}

type place struct {
	corpus, index int
	kind          int
}

func placeOf(c Case) place {
	return place{c.Corpus.Index, c.Index, slices.Index(compare.Kinds, c.Parser.Kind)}
}

// NewCollection returns a collection of at most the given number of drawings.
func NewCollection(budget int) *Collection { return &Collection{budget: budget} }

// Observe takes its share of a corpus, and gives up as much of earlier ones as
// that needs.
func (c *Collection) Observe(d study.Text) {
	for k, kind := range compare.Kinds {
		outputs := study.FirstRuns(d.Of(kind))
		if len(outputs) == 0 {
			continue
		}
		listed, turn := countListed(outputs), 0
		for i := range d.Corpus.Size(kind).Sentences {
			s := &sentence{place: place{corpus: d.Corpus.Index, kind: k}, turn: turn, drawings: listed}
			if i < GridSentences {
				s.drawings = len(outputs)
			}
			c.turns, turn = append(c.turns, s), turn+s.drawings
		}
		slices.SortStableFunc(c.turns, func(a, b *sentence) int { return cmp.Compare(a.turn, b.turn) })
		c.trim()
		c.fill(d, outputs)
	}
}

// countListed returns how many outputs remain once each grid has only its best.
func countListed(outputs []*study.Output) (n int) {
	grids := map[string]bool{}
	for _, o := range outputs {
		if !o.Entry.InGrid {
			n++
		} else {
			grids[o.Entry.Series] = true
		}
	}
	return n + len(grids)
}

// fill puts the corpus's most telling sentences in the turns that it has won.
func (c *Collection) fill(d study.Text, outputs []*study.Output) {
	empty := list.Without(c.turns, func(s *sentence) bool { return s.cases != nil })
	for i, index := range mostTelling(outputs, len(empty)) {
		s := empty[i]
		s.index = index
		for _, o := range outputs {
			s.cases = append(s.cases, CaseOf(d, o, index))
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

// trim keeps the first sentences that fit the budget.
func (c *Collection) trim() {
	left := c.budget
	for i, s := range c.turns {
		if left -= s.drawings; left < 0 {
			c.turns, c.sampled = slices.Delete(c.turns, i, len(c.turns)), true
			return
		}
	}
}

// Close ends the collecting, after the last corpus. It puts the given cases,
// which other pages link to, ahead of all others in up to half the budget.
func (c *Collection) Close(s *study.Results, exhibits []Case) {
	c.exhibits = exhibits
	parsers := s.Parsers
	for _, s := range c.turns {
		if s.drawings < len(s.cases) {
			s.cases = slices.DeleteFunc(s.cases, func(one Case) bool { return !parsers[one.Parser.Index].Listed() })
		}
	}
	c.choose(c.budget)
}

// Thin cuts a closed collection down to a share of its drawings, but not to nothing.
func (c *Collection) Thin(share float64) {
	drawings, _ := c.Size()
	before := c.kept
	if c.choose(int(share * float64(drawings))); len(c.kept) == 0 {
		c.kept = before[:min(1, len(before))]
	}
}

// choose keeps the exhibits and then the sentences in their turns, within the budget.
func (c *Collection) choose(budget int) {
	c.kept = nil
	chosen, left := map[place]*sentence{}, budget
	take := func(cases ...Case) {
		at := placeOf(cases[0])
		s := cmp.Or(chosen[at], &sentence{place: at})
		grown := sentence{place: at, cases: slices.Clone(s.cases)}
		for _, one := range cases {
			left -= grown.add(one)
		}
		if left < 0 {
			c.sampled = true
			return
		}
		if *s = grown; chosen[at] == nil {
			chosen[at], c.kept = s, append(c.kept, s)
		}
	}
	for i := 0; i < len(c.exhibits) && left > (budget+1)/2; i++ {
		take(c.exhibits[i])
	}
	for _, s := range c.turns {
		if left >= 0 && len(s.cases) > 0 {
			take(s.cases...)
		}
	}
}

// add adds a parse unless the sentence has it, and returns how many it added.
func (s *sentence) add(one Case) int {
	at, found := slices.BinarySearchFunc(s.cases, one, func(a, b Case) int { return cmp.Compare(a.Parser.Index, b.Parser.Index) })
	if found {
		return 0
	}
	s.cases = slices.Insert(s.cases, at, one)
	return 1
}

// Size returns how many drawings a closed collection holds, and whether the budget has left any out.
func (c *Collection) Size() (drawings int, sampled bool) {
	for _, s := range c.kept {
		drawings += len(s.cases)
	}
	return drawings, c.sampled
}

// inOrder returns the sentences in the order of the corpora.
func (c *Collection) inOrder() []*sentence {
	return slices.SortedFunc(slices.Values(c.kept), func(a, b *sentence) int {
		return cmp.Or(cmp.Compare(a.corpus, b.corpus), cmp.Compare(a.kind, b.kind), cmp.Compare(a.index, b.index))
	})
}
