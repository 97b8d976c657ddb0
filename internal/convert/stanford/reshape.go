package stanford

import "slices"

// reshapings add the structure that the Treebank leaves out, so that every
// dependency runs between a head child and its sibling. They apply in order.
var reshapings = [...]struct {
	phrase category
	apply  func(*node)
}{
	{UCP, nameUnlikeCoordination},
	{SBAR | SBARQ, markWhPhrase},
	{SBAR, makePrepositional},
	{VP, raiseObject},
	{QP, groupQuantity},
	{NP | NML | NX, groupFlatConjuncts},
	{anything &^ (QP | CONJP), groupConjunctModifiers},
}

// reshape applies the reshapings to n and to each phrase below it.
func reshape(n *node) {
	for _, kid := range n.kids {
		if kid.kids != nil {
			reshape(kid)
		}
	}
	n.adopt(n.kids) // a child may have changed its category
	for _, r := range reshapings {
		if n.is(r.phrase) {
			r.apply(n)
		}
	}
}

// nameUnlikeCoordination gives "tall and a fool" the category of its first conjunct.
func nameUnlikeCoordination(n *node) {
	switch first := n.find(^(punctuation | CC)); {
	case first.is(adjective | ADJP):
		n.cat = ADJP
	case first.is(DT | noun | NP | NML):
		n.cat = NP
	case first.is(ADVP | adverb):
		n.cat = ADVP
	}
}

// markWhPhrase treats a fronted NP of a wh-word, as some treebanks have it, as a WHNP.
func markWhPhrase(n *node) {
	if first := n.first(); first.is(NP) && first.first().is(WDT|WP|WPS) {
		first.cat = WHNP
		n.adopt(n.kids)
	}
}

// makePrepositional treats the clause of "the years after they left" as a prepositional phrase.
func makePrepositional(n *node) {
	if n.parent.is(NP) && n.first().is(IN) && n.first().says("after", "before", "since", "until", "while") && n.has(S) {
		n.cat = PP
	}
}

// raiseObject makes the subject of an infinitive the object of the verb above: "expects them to leave".
func raiseObject(n *node) {
	s := n.find(S)
	if n.has(verb) && s.first().is(NP) && s.kid(1).is(VP) && s.kid(1).has(TO) {
		object := s.first()
		object.raised = true
		s.adopt(s.kids[1:])
		n.adopt(slices.Insert(slices.Clip(n.kids), s.at, object))
	}
}

// groupQuantity brackets "more than" and the amount of "$ 5 million".
func groupQuantity(n *node) {
	first, second := n.first(), n.kid(1)
	switch {
	case first.says("as") && second.is(adjective) && n.kid(2).says("as") && len(n.kids) > 3:
		n.group(0, 3, fixed, n.kid(2))
	case len(n.kids) < 3, len(n.kids) == 4 && n.kid(2).is(currency):
	case second.says("than") && first.is(adjective|adverb):
		n.group(0, 2, fixed, second)
	case first.says("at") && second.says("least", "most"), first.says("up") && second.says("to"):
		n.group(0, 2, fixed, first)
	}
	for i := len(n.kids) - 3; i >= 0; i-- {
		if n.kid(i).is(currency) && n.kid(i+1).is(CD) && n.kid(i+2).is(CD) {
			n.group(i+1, i+3, QP, nil)
		}
	}
}

// groupFlatConjuncts brackets the conjuncts of a noun phrase that the Treebank leaves flat.
func groupFlatConjuncts(n *node) {
	and := n.findLast(CC)
	if and == nil || and.at == 0 || and.at+2 >= len(n.kids) || and.precedes(NP) || and.follows(NP) {
		return
	}
	before := and.previous()
	shared := and.at == 1 || and.at == 2 && n.first().is(DT) && len(n.kids) == 5
	if shared && !before.is(NNS) {
		// "apple and pear growers": the conjuncts modify one noun.
		modifier := NP
		if before.is(adjective) {
			modifier = ADJP
		}
		n.group(before.at, and.at+2, modifier, before)
		return
	}
	// "tips and horror stories": the last conjunct runs to the end.
	n.group(and.at+1, len(n.kids), conjunct, nil)
}

// groupConjunctModifiers puts an adverb that follows a conjunction into the next
// conjunct: "and then left".
func groupConjunctModifiers(n *node) {
	if !n.has(conjunction) {
		return
	}
	kids := make([]*node, 0, len(n.kids))
	for i := 0; i < len(n.kids); i++ {
		kid := n.kids[i]
		and, next := kid.previous(), kid.next()
		if kid.is(ADVP|RB) && and.is(conjunction) && next.is(VP|NP|PP|S|SBAR|ADJP) && and.follows(next.cat) {
			kid, i = newPhrase(next.cat, n.kids[i:i+2], next), i+1
		}
		kids = append(kids, kid)
	}
	n.adopt(kids)
}
