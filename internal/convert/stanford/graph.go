package stanford

import (
	"slices"

	"github.com/corral/corral/internal/tree"
)

// A graph is a sentence that is being collapsed.
type graph struct {
	words []word     // by number; the first is the root
	extra []tree.Arc // beyond the one arc that each word has
}

// A word is a node of a graph.
type word struct {
	number     int32
	start      int32  // the first word of its basic subtree
	text       string // in lower case
	tag        string
	relation   string
	head       *word   // nil once the word has left the graph
	antecedent *word   // of a relative pronoun that has left the graph
	dependents []*word // some may since have moved to another head
}

func newGraph(s tree.Sentence) *graph {
	g := &graph{words: make([]word, len(s.Words)+1)}
	counts := make([]int, len(g.words))
	for i, w := range s.Words {
		to := &g.words[i+1]
		to.number, to.text = int32(i+1), tree.Lower.Of(w.Form).String()
		to.tag, to.relation = w.FinestTag().String(), w.Relation.String()
		if w.Head >= 0 && int(w.Head) < len(g.words) {
			to.head = &g.words[w.Head]
			counts[w.Head]++
		}
	}
	links := make([]*word, len(s.Words))
	for i, n := range counts {
		g.words[i].dependents, links = links[:0:n], links[n:]
	}
	for w := range g.all {
		if w.head != nil {
			w.head.dependents = append(w.head.dependents, w)
		}
		for above := w; above != nil && above.start == 0; above = above.head {
			above.start = w.number
		}
	}
	return g
}

// all yields the words of the sentence in order.
func (g *graph) all(yield func(*word) bool) {
	for i := 1; i < len(g.words) && yield(&g.words[i]); i++ {
	}
}

// is reports whether w depends on head by one of the relations.
func (w *word) is(head *word, relations ...string) bool {
	return w.head == head && slices.Contains(relations, w.relation)
}

// find returns the first dependent that has one of the relations, or nil.
func (w *word) find(relations ...string) *word {
	for _, d := range w.dependents {
		if d.is(w, relations...) {
			return d
		}
	}
	return nil
}

func (w *word) arcTo(dependent *word, relation string) tree.Arc {
	return tree.Arc{Head: w.number, Dependent: dependent.number, Relation: tree.Intern(relation)}
}

// attach makes w a dependent of head.
func (w *word) attach(head *word, relation string) {
	if w.head != head {
		head.dependents = append(head.dependents, w)
	}
	w.head, w.relation = head, relation
}

// dissolve takes w out of the graph, and hands its dependents to heir.
func (w *word) dissolve(heir *word) {
	w.head = nil
	for _, d := range w.dependents {
		if d.head == w && d != heir {
			d.attach(heir, d.relation)
		}
	}
}
