package pcfg

import (
	"cmp"
	"iter"
	"slices"

	"github.com/corral/corral/internal/baseline/tagger"
	"github.com/corral/corral/internal/perceptron"
	"github.com/corral/corral/internal/tree"
)

type feature = perceptron.Feature

// diversity is how much each distinct outcome in a context speaks for unseen ones (Collins 1999).
const diversity = 4

// A headModel is the lexicalised grammar. Each symbol carries its head word and
// that word's tag. They condition the choice of its rule, and the head of each
// sibling; every estimate is smoothed from the word to the tag to the plain grammar.
type headModel struct {
	*grammar
	labels   []feature // by symbol
	contexts map[feature]tally
	events   map[feature]int32
}

type tally struct{ total, distinct int32 }

type head struct{ word, tag feature }

// A choice is an outcome in contexts that run from the broadest to the narrowest.
type choice struct {
	outcome  feature
	contexts [3]feature
}

func newHeadModel(trees []*node, g *grammar) *headModel {
	m := &headModel{grammar: g, contexts: map[feature]tally{}, events: map[feature]int32{}}
	for _, s := range g.symbols {
		m.labels = append(m.labels, perceptron.Text(s.label.String()))
	}
	for _, t := range trees {
		m.learn(t)
	}
	return m
}

func (m *headModel) head(word tree.Sym, tag int32) head {
	return head{perceptron.Text(tagger.Key(word).String()), m.labels[tag]}
}

// learn counts the choices below n, and returns its head.
func (m *headModel) learn(n *node) head {
	if n.kind == tag {
		return m.head(n.word, m.ids[n.symbol])
	}
	r, h := m.ruleOf[m.shapeAt(n)], m.learn(n.kids[0])
	if r.right != none {
		sibling := m.learn(n.kids[1])
		if r.headRight {
			h, sibling = sibling, h
		}
		for _, c := range m.siblingChoices(r, h, sibling) {
			m.count(c)
		}
	}
	m.count(m.ruleChoice(r, h))
	return h
}

func (m *headModel) ruleChoice(r *rule, h head) choice {
	parent := feature(1).And(feature(r.parent))
	return choice{feature(r.id), [3]feature{parent, parent.And(h.tag), parent.And(h.tag).And(h.word)}}
}

// siblingChoices returns the choices of a sibling's head tag and head word.
func (m *headModel) siblingChoices(r *rule, h, sibling head) [2]choice {
	symbol, side := r.right, feature(0)
	if r.headRight {
		symbol, side = r.left, 1
	}
	place := m.labels[r.parent].And(m.labels[symbol]).And(side).And(h.tag)
	ofTag, ofWord := feature(2).And(feature(symbol)), feature(3).And(sibling.tag)
	return [2]choice{
		{sibling.tag, [3]feature{ofTag, ofTag.And(place), ofTag.And(place).And(h.word)}},
		{sibling.word, [3]feature{ofWord, ofWord.And(place), ofWord.And(place).And(h.word)}},
	}
}

func (m *headModel) count(c choice) {
	for _, context := range c.contexts {
		t, event := m.contexts[context], context.And(c.outcome)
		m.events[event]++
		if m.events[event] == 1 {
			t.distinct++
		}
		t.total++
		m.contexts[context] = t
	}
}

// probability returns the estimate in the narrowest context, and that in the broadest.
func (m *headModel) probability(c choice) (narrow, broad float64) {
	const novel = 0.1 // the count of an outcome that was never seen
	narrow, broad = 1, 1
	count := 1.0
	for i, context := range c.contexts {
		t, ok := m.contexts[context]
		if !ok {
			break
		}
		if count > 0 { // what a broader context never saw, a narrower did not
			count = float64(m.events[context.And(c.outcome)])
		}
		if i == 0 {
			broad = (count + novel) / (float64(t.total) + novel)
			narrow = broad
			continue
		}
		unseen := float64(diversity * t.distinct)
		narrow = (count + float64(unseen*narrow)) / (float64(t.total) + unseen)
	}
	return narrow, broad
}

// score returns the score of a step under the head h; a binary one attaches sibling.
func (m *headModel) score(s *step, h, sibling head) score {
	p := 1.0
	for _, r := range s.rules {
		narrow, _ := m.probability(m.ruleChoice(r, h))
		p *= narrow
	}
	if s.right != none {
		choices := m.siblingChoices(s.rules[0], h, sibling)
		ofTag, _ := m.probability(choices[0])
		narrow, broad := m.probability(choices[1]) // the lexicon has paid for the word under its tag
		p *= ofTag * narrow / broad
	}
	return logScore(p)
}

// A headed is a vertex of the lexicalised forest.
type headed struct {
	*vertex
	head
}

// maxHeads is how many of its best heads a vertex offers to those above it.
const maxHeads = 3

// lexicalise returns the forest in which each vertex of f is split by its head.
// The top stays one.
func (m *headModel) lexicalise(f forest, words []tree.Sym) forest {
	var out forest
	split := make([][]headed, len(f))
	for i, v := range f {
		if len(v.edges) == 0 {
			split[i] = []headed{{&vertex{item: v.item, best: v.best}, m.head(words[v.start], v.symbol)}}
		}
		for _, e := range v.edges {
			for h, variant := range m.variants(e, split) {
				at := slices.IndexFunc(split[i], func(known headed) bool { return known.head == h || v == f.top() })
				if at < 0 {
					at = len(split[i])
					split[i] = append(split[i], headed{&vertex{item: v.item, best: impossible}, h})
				}
				parent := split[i][at]
				parent.edges, parent.best = append(parent.edges, variant), max(parent.best, variant.total())
			}
		}
		slices.SortStableFunc(split[i], func(a, b headed) int { return cmp.Compare(b.best, a.best) })
		split[i] = split[i][:min(len(split[i]), maxHeads)]
		for _, kept := range split[i] {
			kept.index = len(out)
			out = append(out, kept.vertex)
		}
	}
	return out
}

// variants yields e, and its head, for each choice of its children's heads.
func (m *headModel) variants(e edge, split [][]headed) iter.Seq2[head, edge] {
	return func(yield func(head, edge) bool) {
		rights := []headed{{}}
		if e.kids[1] != nil {
			rights = split[e.kids[1].index]
		}
		for _, left := range split[e.kids[0].index] {
			for _, right := range rights {
				h, sibling := left.head, right.head
				if right.vertex != nil && e.step.rules[0].headRight {
					h, sibling = sibling, h
				}
				if !yield(h, edge{e.step, [2]*vertex{left.vertex, right.vertex}, m.score(e.step, h, sibling)}) {
					return
				}
			}
		}
	}
}
