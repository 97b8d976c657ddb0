package stanford

import (
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/tree"
)

// collapsings turn a basic tree into the collapsed graph. They apply in order.
var collapsings = [...]func(*graph){
	(*graph).joinPrepositions, // because + of: because_of
	(*graph).foldPrepositions, // prep + pobj: prep_on, prepc_by, agent
	(*graph).foldConjunctions, // cc + conj: conj_and
	(*graph).dropPossessives,  // John 's
	(*graph).addControllers,   // Tom likes to eat: nsubj(eat, Tom)
	(*graph).resolveRelatives, // the man who left: nsubj(left, man)
}

// Collapse returns the collapsed dependencies of a sentence in basic ones, by
// dependent and then by head. Nothing is propagated to conjuncts. A copy of a
// word, as in "flew to Rome and from Oslo", counts as that word.
func Collapse(s tree.Sentence) []tree.Arc {
	if !s.IsTree() {
		return nil
	}
	g := newGraph(s)
	for _, collapse := range collapsings {
		collapse(g)
	}
	arcs := make([]tree.Arc, 0, len(s.Words)+len(g.extra))
	for _, a := range g.extra {
		if noun := g.words[a.Dependent].antecedent; noun != nil {
			a.Dependent = noun.number
		}
		arcs = append(arcs, a)
	}
	for w := range g.all {
		switch basic := s.Words[w.number-1].Relation; {
		case w.head == nil:
		case w.relation == basic.String(): // most arcs, which need no new symbol
			arcs = append(arcs, tree.Arc{Head: w.head.number, Dependent: w.number, Relation: basic})
		default:
			arcs = append(arcs, w.head.arcTo(w, w.relation))
		}
	}
	return attach.SortArcs(arcs)
}

// foldConjunctions names each conjunct after the conjunction before it or, for
// the early items of a list, the first one after it.
func (g *graph) foldConjunctions() {
	for first := range g.all {
		and := first.find("cc")
		if and == nil || first.find("conj") == nil {
			continue
		}
		name := conjunctionName(and)
		for _, w := range first.dependents {
			switch {
			case w.is(first, "cc"):
				name = conjunctionName(w)
				w.dropConjunction(first)
			case w.is(first, "conj"):
				w.relation = "conj_" + name
			}
		}
	}
}

// dropConjunction takes a conjunction out of the graph, with the rest of "as well as" or "but also".
func (w *word) dropConjunction(heir *word) {
	for _, d := range w.dependents {
		if d.is(w, "cc", "mwe", "advmod", "dep") {
			d.dissolve(heir)
		}
	}
	w.dissolve(heir)
}

func conjunctionName(and *word) string {
	switch and.text {
	case "&", "well", "also", "mention":
		return "and"
	case "not", "rather", "instead":
		return "negcc"
	}
	return and.text
}

func (g *graph) dropPossessives() {
	for w := range g.all {
		if w.relation == "possessive" && w.head != nil && w.head.relation == "poss" {
			w.dissolve(w.head)
		}
	}
}

// resolveRelatives puts the noun that a relative clause modifies in the place of its pronoun.
func (g *graph) resolveRelatives() {
	for verb := range g.all {
		if verb.relation != "rcmod" || verb.head == nil || verb.head.number == 0 {
			continue
		}
		noun := verb.head
		if pronoun := g.relativePronoun(noun, verb); pronoun != nil {
			g.extra = append(g.extra, pronoun.head.arcTo(noun, pronoun.relation))
			pronoun.antecedent = noun
			pronoun.dissolve(noun)
		}
	}
}

// maxFronted is the most words that may stand before a relative pronoun in its clause.
const maxFronted = 8

// relativePronoun returns the pronoun near the start of the verb's clause, if there is one.
func (g *graph) relativePronoun(noun, verb *word) *word {
	start := max(verb.start, noun.number+1)
	for i := start; i < min(verb.number, start+maxFronted); i++ {
		w := &g.words[i]
		if isRelativePronoun(w.text) && w.head != nil && w.relation != "mark" && (w.relation != "det" || w.text != "that") {
			return w
		}
	}
	return nil
}

// addControllers gives an infinitive complement its subject: the object of the
// verb above or, failing that, its subject.
func (g *graph) addControllers() {
	for verb := range g.all {
		if verb.relation != "xcomp" || verb.head == nil || verb.find("nsubj", "nsubjpass") != nil {
			continue
		}
		if to := verb.find("aux"); to == nil || to.text != "to" {
			continue
		}
		controller := verb.head.find("dobj")
		if controller == nil {
			controller = verb.head.find("nsubj", "nsubjpass")
		}
		if controller != nil {
			g.extra = append(g.extra, verb.arcTo(controller, "nsubj"))
		}
	}
}
