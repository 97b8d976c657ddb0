package evalb

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// Status says whether evalb scores a sentence.
type Status uint8

const (
	Valid    Status = iota
	Mismatch        // its words differ from the gold's once each side's punctuation is gone
	Skipped         // the parse has no words
)

// A Sentence is evalb's verdict on one pair. Only a valid one has counts.
type Sentence struct {
	bracket.Score
	Status Status
	Length int // for the cut-off
}

// A Scorer scores one pair at a time; each goroutine needs its own.
type Scorer struct {
	unlabelled                 bool
	deleted, uncounted, quotes tree.Set
	deletedBrackets            tree.Set
	labels, words              pairs
	gold, parse                side
	matcher                    bracket.Matcher
	taken                      []bool
}

// pairs is evalb's equality, which is symmetric but not transitive.
type pairs [][2]tree.Sym

func newPairs(texts [][2]string) pairs {
	var out pairs
	for _, pair := range texts {
		a, b := tree.Intern(pair[0]), tree.Intern(pair[1])
		out = append(out, [2]tree.Sym{a, b}, [2]tree.Sym{b, a})
	}
	return out
}

func (p pairs) equal(a, b tree.Sym) bool { return a == b || slices.Contains(p, [2]tree.Sym{a, b}) }

// cut is evalb's own cut of a label, which leaves nothing of -LRB-.
var cut = tree.NewMapping(func(label string) string {
	if i := strings.IndexAny(label, "-="); i >= 0 {
		return label[:i]
	}
	return label
})

var quoteWords = tree.NewSet("'", `"`, "/")

// NewScorer returns a scorer with the given parameters.
func NewScorer(p Params) *Scorer {
	brackets := slices.Clone(p.Delete)
	for _, pair := range p.EqualLabels {
		if slices.Contains(p.Delete, pair[0]) || slices.Contains(p.Delete, pair[1]) {
			brackets = append(brackets, pair[:]...)
		}
	}
	return &Scorer{
		unlabelled: p.Unlabelled, deleted: tree.NewSet(p.Delete...), deletedBrackets: tree.NewSet(brackets...),
		uncounted: tree.NewSet(p.DeleteForLength...), quotes: tree.NewSet(p.Quotes...),
		labels: newPairs(p.EqualLabels), words: newPairs(p.EqualWords),
	}
}

// Score scores a pair of trees as they were read.
func (s *Scorer) Score(gold, parse tree.Tree) Sentence {
	var out Sentence
	for _, tag := range gold.Tags {
		if !s.uncounted.Has(tag) {
			out.Length++
		}
	}
	s.gold.load(gold, s.deleted)
	s.parse.load(parse, s.deleted)
	if s.parse.kept == 0 {
		out.Status = Skipped
		return out
	}
	if s.gold.kept != s.parse.kept {
		s.restoreQuotes()
	}
	g, p := s.gold.prune(s.deletedBrackets), s.parse.prune(s.deletedBrackets)
	if !slices.EqualFunc(g.Words, p.Words, s.words.equal) {
		out.Status = Mismatch
		return out
	}
	out.Score = s.matcher.Match(g.Nodes, p.Nodes, len(g.Words))
	if s.unlabelled {
		out.Labelled = out.Unlabelled
	} else if len(s.labels) > 0 {
		out.Labelled.Correct = s.matchEqual(g.Nodes, p.Nodes)
	}
	out.Tags = compare.Of(0, len(g.Tags))
	for i, tag := range g.Tags {
		if s.labels.equal(tag, p.Tags[i]) {
			out.Tags.Correct++
		}
	}
	return out
}

// matchEqual counts matches under EQ_LABEL: each gold bracket in turn takes the
// first free one that equals it.
func (s *Scorer) matchEqual(gold, parse []tree.Node) int {
	s.taken = scratch.Zeroed(s.taken, len(parse))
	matched, first := 0, 0
	for _, g := range gold {
		for first < len(parse) && (parse[first].Start < g.Start || parse[first].Start == g.Start && parse[first].End > g.End) {
			first++
		}
		for i := first; i < len(parse) && parse[i].Start == g.Start && parse[i].End == g.End; i++ {
			if !s.taken[i] && s.labels.equal(g.Label, parse[i].Label) {
				s.taken[i] = true
				matched++
				break
			}
		}
	}
	return matched
}

// restoreQuotes puts back a quote mark that one side deletes by its tag while
// the other keeps one in the same place.
func (s *Scorer) restoreQuotes() {
	gold, parse := s.gold.quotes(s.quotes), s.parse.quotes(s.quotes)
	for p := range parse {
		place := parse[p].place
		for g := range gold {
			goldDeleted, parseDeleted := s.deleted.Has(gold[g].tag), s.deleted.Has(parse[p].tag)
			switch {
			case gold[g].place != place || goldDeleted == parseDeleted:
			case goldDeleted:
				s.gold.restore(gold[g:])
			default:
				s.parse.restore(parse[p:])
			}
		}
	}
}

// A side is one tree of a pair, with the words that evalb deletes from it.
type side struct {
	tree   tree.Tree
	drop   []bool
	kept   int
	pruner tree.Pruner
	nodes  []tree.Node
}

func (s *side) load(t tree.Tree, deleted tree.Set) {
	s.tree, s.drop, s.kept = t, s.drop[:0], 0
	for _, tag := range t.Tags {
		s.drop = append(s.drop, deleted.Has(tag))
		if !deleted.Has(tag) {
			s.kept++
		}
	}
}

// prune returns what is scored. The tree's own wrappers stay unless they are deleted.
func (s *side) prune(deleted tree.Set) tree.Tree {
	t := s.pruner.Prune(s.tree, s.drop, cut)
	s.nodes = s.tree.AppendWrappers(s.nodes[:0], len(t.Words))
	if len(t.Nodes) > 0 {
		s.nodes = append(s.nodes, t.Nodes[1:]...)
	}
	t.Nodes = slices.DeleteFunc(s.nodes, func(n tree.Node) bool { return deleted.Has(n.Label) })
	return t
}

// A quote is a word that QUOTE_LABEL may restore.
type quote struct {
	word  int // its index in the tree
	place int // how many kept words come before it
	tag   tree.Sym
}

func (s *side) quotes(tags tree.Set) []quote {
	var found []quote
	place := 0
	for i, tag := range s.tree.Tags {
		if tags.Has(tag) && quoteWords.Has(s.tree.Words[i]) {
			found = append(found, quote{i, place, tag})
		}
		if !s.drop[i] {
			place++
		}
	}
	return found
}

// restore keeps the first of the quotes, which moves them all one place on.
func (s *side) restore(quotes []quote) {
	if word := quotes[0].word; s.drop[word] {
		s.drop[word] = false
	} else {
		s.repeat(word)
		for i := range quotes[1:] {
			quotes[1+i].word++
		}
	}
	for i := range quotes {
		quotes[i].place++
	}
}

// repeat doubles a word. Of two quotes in a row, evalb restores the first one twice.
func (s *side) repeat(word int) {
	t := s.tree.Clone()
	t.Words, t.Tags = slices.Insert(t.Words, word, t.Words[word]), slices.Insert(t.Tags, word, t.Tags[word])
	for i, n := range t.Nodes {
		if int(n.Start) > word {
			t.Nodes[i].Start++
		}
		if int(n.End) > word {
			t.Nodes[i].End++
		}
	}
	s.tree, s.drop = t, slices.Insert(s.drop, word, false)
}
