package easyfirst

import (
	"slices"

	"github.com/corral/corral/internal/baseline/tagger"
	"github.com/corral/corral/internal/perceptron"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

type feature = perceptron.Feature

// A token is a word with the partial tree that it heads so far.
type token struct {
	index                    int // from 1; 0 for the blank beyond either end
	head                     int // 0 until it is attached
	word, tag, coarse, morph feature
	left, right              child // the outermost children
	size                     int   // the words in its tree
}

type child struct{ word, tag feature }

// A state is a sentence on its way to a tree.
type state struct {
	tokens   []token // by index
	pending  []*token
	scores   []place // of joining pending i and i+1
	features []feature
}

// An action joins the partial trees at and at+1. The head is at+side.
type action struct{ at, side int }

// A place holds the scores of both its actions, by side: from the nearer trees, and in all.
type place struct{ near, all [2]int32 }

// A scorer sums the weights of features, for both actions at a place.
type scorer func([]feature) [2]int32

func text(s tree.Sym) feature { return perceptron.Text(s.String()) }

func (s *state) start(words []tree.Word) {
	s.tokens, s.pending = append(s.tokens[:0], token{}), s.pending[:0]
	for i, w := range words {
		coarse := text(w.AnyTag())
		s.tokens = append(s.tokens, token{
			index: i + 1, size: 1, word: text(tagger.Key(w.Form)),
			tag: coarse.And(text(w.FineTag)), coarse: coarse, morph: coarse.And(text(w.Features)),
		})
	}
	for i := range words {
		s.pending = append(s.pending, &s.tokens[i+1])
	}
	s.scores = scratch.Sized(s.scores, len(words))
}

// tree returns the partial tree at a place, or the blank.
func (s *state) tree(at int) *token {
	if at < 0 || at >= len(s.pending) {
		return &s.tokens[0]
	}
	return s.pending[at]
}

func (s *state) ends(a action) (head, dependent *token) {
	return s.pending[a.at+a.side], s.pending[a.at+1-a.side]
}

func (s *state) attach(a action) {
	head, dependent := s.ends(a)
	head.adopt(dependent)
	s.pending[a.at] = head
	s.pending, s.scores = slices.Delete(s.pending, a.at+1, a.at+2), slices.Delete(s.scores, a.at, a.at+1)
}

// adopt makes dependent the outermost child on its side.
func (t *token) adopt(dependent *token) {
	dependent.head = t.index
	t.size += dependent.size
	if dependent.index < t.index {
		t.left = child{dependent.word, dependent.tag}
	} else {
		t.right = child{dependent.word, dependent.tag}
	}
}

// rescore scores the places from first up to end, and updates the one on either
// side, which sees them only from afar.
func (s *state) rescore(first, end int, score scorer) {
	for at := max(first-1, 0); at < min(end+1, len(s.pending)-1); at++ {
		p := &s.scores[at]
		if first <= at && at < end {
			p.near = score(s.near(at))
		}
		far := score(s.far(at))
		p.all = [2]int32{p.near[0] + far[0], p.near[1] + far[1]}
	}
}

// rescoreAround scores the places whose window holds the tree that a made.
func (s *state) rescoreAround(a action, score scorer) { s.rescore(a.at-2, a.at+2, score) }

// best returns the best action that is allowed, and whether there is one. nil allows all.
func (s *state) best(allowed func(action) bool) (best action, found bool) {
	var top int32
	for at, scores := range s.scores[:len(s.pending)-1] {
		for side, score := range scores.all {
			if a := (action{at, side}); (!found || score > top) && (allowed == nil || allowed(a)) {
				best, top, found = a, score, true
			}
		}
	}
	return best, found
}

// bucket coarsens a distance or a size.
func bucket(n int) feature {
	switch {
	case n > 10:
		return 7
	case n > 5:
		return 6
	}
	return feature(n)
}

// far returns the features of the trees two away from a place. They are good until the next call.
func (s *state) far(at int) []feature {
	y, d, coarse := s.tree(at-2), s.tree(at+3), s.tree(at).coarse.And(s.tree(at+1).coarse)
	s.features = perceptron.Number(s.features[:0],
		y.coarse.And(s.tree(at-1).coarse).And(coarse), coarse.And(s.tree(at+2).coarse).And(d.coarse), y.tag, d.tag)
	return s.features
}

// near likewise returns those of the trees to be joined, a and b, and of their neighbours.
func (s *state) near(at int) []feature {
	z, a, b, c := s.tree(at-1), s.tree(at), s.tree(at+1), s.tree(at+2)
	tags, coarse, distance := a.tag.And(b.tag), a.coarse.And(b.coarse), bucket(b.index-a.index)
	f := perceptron.Number(s.features[:0],
		coarse, coarse.And(distance), tags.And(distance), a.morph.And(b.morph), a.word.And(b.word),
		a.coarse.And(bucket(a.size)), b.coarse.And(bucket(b.size)),
		z.coarse.And(coarse), coarse.And(c.coarse), z.tag.And(tags), tags.And(c.tag), z.coarse.And(coarse).And(c.coarse),
		tags.And(a.right.tag), tags.And(b.left.tag), tags.And(b.right.word), a.word.And(b.word).And(b.right.tag),
		z.word.And(b.word), z.tag.And(a.tag).And(b.word), a.word.And(c.word),
	)
	for _, t := range [...]*token{z, a, b, c} {
		f = perceptron.Number(f, t.word, t.tag, t.tag.And(t.left.tag), t.tag.And(t.right.tag),
			t.coarse.And(t.left.tag).And(t.right.tag))
	}
	for _, t := range [...]*token{a, b} {
		f = perceptron.Number(f, t.coarse, t.coarse.And(t.left.word), t.word.And(t.right.tag))
	}
	for _, pair := range [...][2]*token{{a, b}, {z, a}, {b, c}, {z, b}, {a, c}} {
		p, q := pair[0], pair[1]
		both := p.coarse.And(q.coarse)
		f = perceptron.Number(f, p.tag.And(q.tag), p.word.And(q.coarse), p.coarse.And(q.word),
			both.And(p.left.tag).And(q.left.tag), both.And(p.right.tag).And(q.right.tag))
	}
	s.features = f
	return f
}
