// Package explorer prepares the sentences that readers can browse: it picks them
// within a budget, draws them, and packs them for assets/widgets/sentences.js.
package explorer

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/study"
)

// GridSentences is how many sentences of each corpus come with every setting of
// a grid. The others have only its best, as the tables of all parsers do.
const GridSentences = 5

// A Collection holds the sentences to draw. One parser's parse of one sentence
// counts as a drawing.
type Collection struct {
	budget  int
	sampled bool        // the budget has left out some sentence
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
	drawings int // fewer than the cases while it is not known which setting of a grid is best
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
		listed, turn := countListed(outputs), 0
		for i := range d.Corpus.Size[kind].Sentences {
			s := &sentence{place: place{corpus: d.Corpus.Index, kind: kind}, turn: turn, drawings: listed}
			if i < GridSentences {
				s.drawings = len(outputs)
			}
			c.kept, turn = append(c.kept, s), turn+s.drawings
		}
		slices.SortStableFunc(c.kept, func(a, b *sentence) int { return cmp.Compare(a.turn, b.turn) })
		c.trim()
		c.fill(d, kind, outputs)
	}
}

// countListed returns how many outputs remain once each grid has only its best.
func countListed(outputs []*study.Output) (n int) {
	grids := map[*study.Grid]bool{}
	for _, o := range outputs {
		if o.Parser.Grid == nil {
			n++
		} else {
			grids[o.Parser.Grid] = true
		}
	}
	return n + len(grids)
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

// trim keeps the first sentences that fit the budget.
func (c *Collection) trim() {
	left := c.budget
	for i, s := range c.kept {
		if left -= s.drawings; left < 0 {
			c.kept, c.sampled = slices.Delete(c.kept, i, len(c.kept)), true
			return
		}
	}
}

// Close ends the collecting, after the last corpus. It puts the given cases,
// which other pages link to, ahead of all others in up to half the budget.
func (c *Collection) Close(exhibits []study.Case) {
	var pinned []*sentence
	at := map[place]*sentence{}
	left := c.budget
	for _, one := range exhibits {
		if one.Corpus.Hidden || left <= (c.budget+1)/2 {
			continue
		}
		s := at[placeOf(one)]
		if s == nil {
			s = &sentence{place: placeOf(one)}
			pinned, at[s.place] = append(pinned, s), s
		}
		left -= s.add(one)
	}
	// A pinned sentence gets its other parses in its own turn.
	sample := c.kept
	c.kept = pinned
	for _, s := range sample {
		if s.drawings < len(s.cases) {
			s.cases = slices.DeleteFunc(s.cases, func(one study.Case) bool { return !one.Parser.Listed() })
		}
		part := cmp.Or(at[s.place], &sentence{})
		for _, one := range part.cases {
			s.add(one)
		}
		switch left -= len(s.cases) - len(part.cases); {
		case left < 0:
			c.sampled = true
			return
		case len(part.cases) > 0:
			part.cases = s.cases
		case len(s.cases) > 0:
			c.kept = append(c.kept, s)
		}
	}
}

// add adds a parse unless the sentence has it, and returns how many it added.
func (s *sentence) add(one study.Case) int {
	at, found := slices.BinarySearchFunc(s.cases, one, func(a, b study.Case) int { return cmp.Compare(a.Parser.Index, b.Parser.Index) })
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
