package learned

import (
	"cmp"
	"slices"
	"sync"

	"github.com/corral/corral/internal/perceptron"
	"github.com/corral/corral/internal/tree"
)

// A spanModel first splices out the phrases that would cross a target bracket.
// Then every target bracket is a child of some node or a run of its children.
type spanModel struct {
	splicer, labeller *chooser
	chains            []chain         // the labeller's classes
	seen              map[string]bool // the keys of the source's phrases
}

// splice is the splicer's only class besides none.
const splice class = 1

func learnSpans(pairs []pair) *spanModel {
	m := &spanModel{splicer: newChooser(false), labeller: newChooser(true), chains: []chain{nil}, seen: map[string]bool{}}
	classes := map[string]class{string(chain(nil).appendKey(nil)): none}
	var key []byte
	classOf := func(c chain) class {
		key = c.appendKey(key[:0])
		if _, ok := classes[string(key)]; !ok {
			classes[string(key)] = len(m.chains)
			m.chains = append(m.chains, slices.Clone(c))
		}
		return classes[string(key)]
	}
	for _, p := range pairs {
		source, target := merge(p.source), bySpan(merge(p.target))
		crossing := map[*node]bool{}
		source.walk(func(n *node) {
			key = n.appendKey(key[:0])
			m.seen[string(key)] = true
			m.splicer.add(n, n == source, func(run span) class {
				if kid := n.kids[run.start]; target[kid.span] == nil && crosses(kid.span, p.target) {
					crossing[kid] = true
					return splice
				}
				return none
			})
		})
		spliceOut(source, crossing)
		source.walk(func(n *node) {
			m.labeller.add(n, n == source, func(run span) class {
				if partner := target[n.over(run)]; partner != nil {
					return classOf(partner.chain)
				}
				return none
			})
		})
	}
	m.splicer.train(splice + 1)
	m.labeller.train(len(m.chains))
	return m
}

func crosses(s span, t tree.Tree) bool {
	return slices.ContainsFunc(t.Nodes, tree.Node{Start: s.start, End: s.end}.Crosses)
}

// spliceOut puts the children of the given phrases in their place.
func spliceOut(wrapper *node, phrases map[*node]bool) {
	if len(phrases) == 0 {
		return
	}
	var lift func(out, kids []*node) []*node
	lift = func(out, kids []*node) []*node {
		for _, kid := range kids {
			if phrases[kid] && !kid.isWord() {
				out = lift(out, kid.kids)
			} else {
				out = append(out, kid)
			}
		}
		return out
	}
	wrapper.walk(func(n *node) { n.kids = lift(nil, n.kids) })
}

func (m *spanModel) convert(wrapper *node, out []tree.Node) ([]tree.Node, int) {
	unseen, crossing := 0, map[*node]bool{}
	key := make([]byte, 0, 128)
	wrapper.walk(func(n *node) {
		if n != wrapper && !m.seen[string(n.appendKey(key))] {
			unseen++
		}
		for _, c := range m.splicer.choose(n, n == wrapper, key) {
			crossing[n.kids[c.run.start]] = true
		}
	})
	spliceOut(wrapper, crossing)
	wrapper.walk(func(n *node) {
		for _, c := range m.labeller.choose(n, n == wrapper, key) {
			out = m.chains[c.class].appendOver(out, n.over(c.run))
		}
	})
	// Each span has one chain, so only the wrapper shares its span with another.
	slices.SortStableFunc(out, func(a, b tree.Node) int { return int(cmp.Or(a.Start-b.Start, b.End-a.End)) })
	return out, unseen
}

// A chooser learns and then chooses the classes of the candidates under a node.
// Most nodes look like one met before, so it works on each look once.
type chooser struct {
	runs       bool // longer runs are candidates as well as single children
	dictionary dictionary
	classes    int
	model      perceptron.Model
	choices    sync.Map // a []choice for each look

	// Only in training:
	examples []*example
	byLook   map[string][]*example
}

// A choice is a candidate with a class other than none.
type choice struct {
	run   span
	class class
}

func newChooser(runs bool) *chooser {
	return &chooser{runs: runs, dictionary: dictionary{numbers: map[uint64]feature{}}, byLook: map[string][]*example{}}
}

// appendLook appends bytes that stand for all that the features under n can see.
func appendLook(key []byte, n *node, isWrapper bool) []byte {
	key = appendNumber(key, n.bottom())
	if isWrapper {
		key = append(key, 1)
	} else {
		key = append(key, 0)
	}
	for _, kid := range n.kids {
		key = kid.appendKey(key)
	}
	return key
}

// add takes the children of n as an example.
func (c *chooser) add(n *node, isWrapper bool, right func(run span) class) {
	look := appendLook(make([]byte, 0, 128), n, isWrapper)
	alike := c.byLook[string(look)]
	e := new(example)
	if len(alike) > 0 {
		e.candidates = alike[0].candidates
	} else {
		e.candidates = c.dictionary.candidates(n, c.runs, isWrapper)
	}
	e.right = make([]class, len(e.candidates))
	for i, candidate := range e.candidates {
		e.right[i] = right(candidate.run)
	}
	if at := slices.IndexFunc(alike, func(other *example) bool { return slices.Equal(other.right, e.right) }); at >= 0 {
		e = alike[at]
	} else {
		c.byLook[string(look)] = append(alike, e)
	}
	c.examples = append(c.examples, e)
}

func (c *chooser) train(classes int) {
	c.classes, c.model = classes, train(c.examples, len(c.dictionary.numbers), classes)
	c.dictionary.closed, c.examples, c.byLook = true, nil, nil
}

// choose returns the choices under n. It uses key as scratch memory.
func (c *chooser) choose(n *node, isWrapper bool, key []byte) []choice {
	look := string(appendLook(key, n, isWrapper))
	if known, ok := c.choices.Load(look); ok {
		return known.([]choice)
	}
	var choices []choice
	candidates := c.dictionary.candidates(n, c.runs, isWrapper)
	for i, class := range newDecoder(c.classes).decode(c.model, candidates, nil) {
		if class != none {
			choices = append(choices, choice{candidates[i].run, class})
		}
	}
	c.choices.Store(look, choices)
	return choices
}
