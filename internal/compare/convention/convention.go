// Package convention tells when an output follows other conventions for heads than its gold does.
//
// Schemes of dependencies differ above all in whether a function word heads its content word or depends on it: "in
// Paris" hangs from "Paris" in Universal Dependencies, and from "in" in the output of spaCy's English models. Between
// two such schemes, nearly every arc of some relations is turned round, while most others stand. A parser that is
// merely poor errs in all directions. So the test needs no list of schemes, and reads none of the output's labels.
package convention

import (
	"fmt"
	"strings"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// sampleWords is about how many words are looked at. A convention shows early.
const sampleWords = 5000

// A Tally counts how an output treats the arcs of each gold relation. The zero value is ready to use.
type Tally struct {
	words                int
	arcs, kept, reversed tree.Counter
}

// Add counts a sentence. The parse has a word for each gold word, with heads numbered as the gold's.
func (t *Tally) Add(gold, parse []tree.Word) {
	if t.words > sampleWords {
		return
	}
	t.words += len(gold)
	for i, word := range gold {
		if word.Head <= 0 || word.Relation == 0 || parse[i].Head < 0 || parse[word.Head-1].Head < 0 {
			continue
		}
		t.arcs.Add(word.Relation, 1)
		if parse[i].Head == word.Head {
			t.kept.Add(word.Relation, 1)
		} else if int(parse[word.Head-1].Head) == i+1 {
			t.reversed.Add(word.Relation, 1)
		}
	}
}

// Reversed returns the gold's relations that the output turns round by convention, the commonest first. There are none
// unless the difference is plain.
func (t *Tally) Reversed() []tree.Sym {
	const (
		leastArcs     = 5    // of a relation, for its share to mean something
		leastReversed = 0.7  // of a relation's arcs
		leastOfAll    = 0.05 // of all arcs, in the relations that are turned round
		leastKept     = 0.5  // of the arcs of the other relations
	)
	var relations []tree.Sym
	var all, reversed, others, kept float64
	for _, relation := range t.arcs.Commonest() {
		arcs := float64(t.arcs.Of(relation))
		all += arcs
		if arcs >= leastArcs && float64(t.reversed.Of(relation)) >= leastReversed*arcs {
			relations = append(relations, relation)
			reversed += float64(t.reversed.Of(relation))
		} else {
			others += arcs
			kept += float64(t.kept.Of(relation))
		}
	}
	if reversed < leastOfAll*all || others == 0 || kept < leastKept*others {
		return nil
	}
	return relations
}

// Problems warns of the named output if its conventions are plainly not the gold's.
func (t *Tally) Problems(file string) problem.List {
	const most = 3
	relations := t.Reversed()
	if len(relations) == 0 {
		return nil
	}
	var shares []string
	for _, relation := range relations[:min(len(relations), most)] {
		share := 100 * float64(t.reversed.Of(relation)) / float64(t.arcs.Of(relation))
		shares = append(shares, fmt.Sprintf("%.0f%% of the %s arcs", share, relation))
	}
	return problem.List{{
		Severity: problem.Warning, File: file,
		Cause: "the output chooses heads by other conventions than the gold: it turns round " +
			strings.Join(shares, ", ") + ", so even UAS understates the parser",
		Fix: "convert it to the gold's scheme, or use a model trained on that scheme, since mapping labels is not enough",
	}}
}
