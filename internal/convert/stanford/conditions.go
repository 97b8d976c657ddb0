package stanford

import "strings"

// A condition is asked of a child that is not its parent's head.
type condition = func(*node) bool

func all(conditions ...condition) condition {
	return func(n *node) bool {
		for _, holds := range conditions {
			if !holds(n) {
				return false
			}
		}
		return true
	}
}

func not(c condition) condition        { return func(n *node) bool { return !c(n) } }
func holding(c category) condition     { return func(n *node) bool { return n.has(c) } }
func headedBy(c category) condition    { return func(n *node) bool { return n.head.is(c) } }
func headIs(c category) condition      { return func(n *node) bool { return n.parent.head.is(c) } }
func saying(words ...string) condition { return func(n *node) bool { return n.word.says(words...) } }
func modifies(words ...string) condition {
	return func(n *node) bool { return n.parent.word.says(words...) }
}

func beforeHead(n *node) bool { return n.at < n.parent.head.at }
func afterHead(n *node) bool  { return n.at > n.parent.head.at }

// Fixed expressions and coordination.

func isPartOfExpression(n *node) bool {
	first, second := n, n.parent.head
	if afterHead(n) {
		first, second = second, first
	}
	return first.next() == second &&
		(isExpression(first.text, second.text) || n.parent.is(CONJP) && second.is(IN) && first.is(RB))
}

func opensCoordination(n *node) bool {
	opener := n.word.says("both", "either", "neither") || n.is(CONJP) && n.first().says("not")
	return opener && beforeHead(n) && n.precedes(conjunction)
}

func isConjunct(n *node) bool {
	head := n.parent.head
	if !afterHead(n) || n.is(PRN) {
		return false
	}
	if n.says("etc", "etc.") {
		return true
	}
	if !head.precedes(conjunction) || n.is(ADVP|RB|PP) && !head.is(ADVP|RB|PP) && n.precedes(head.cat) {
		return false
	}
	before := n.earlier(^(mark | ADVP | PRN | RB))
	switch {
	case before.is(conjunction):
		return true
	case n.follows(conjunction):
		return n.cat == head.cat
	}
	return before.is(comma | colon)
}

// Phrases.

func complementsPreposition(n *node) bool {
	head := n.parent.head
	return afterHead(n) && !head.is(PP|JJ) && (n.is(NP|WHNP|NML) || !n.follows(NP))
}

func complementsAdverb(n *node) bool {
	return n.previous() == n.parent.head && n.previous().is(IN|RB)
}

func isCompoundAdjective(n *node) bool { return n.is(NNP) || n.next().says("-", "/") }

func isPossessor(n *node) bool { return n.last().is(POS) }

func precedesDeterminer(n *node) bool {
	next := n.next()
	return next.is(DT) || n.is(PDT) && n.precedes(DT|PRPS|NP) || n.says("all") && (next.is(PRPS) || next.last().is(POS))
}

func isFloatingQuantifier(n *node) bool {
	return len(n.kids) == 1 && n.first().says("all", "both", "each") && n.parent.word.is(PRP)
}

func isAge(n *node) bool {
	return len(n.kids) == 1 && n.has(CD) && n.previous().is(comma) && n.parent.word.is(NNP)
}

func isReflexive(n *node) bool {
	return n.word.is(PRP) && (strings.HasSuffix(n.word.text, "self") || strings.HasSuffix(n.word.text, "selves"))
}

func isApposition(n *node) bool {
	if n.is(PRN) {
		return n.head.is(NP|noun|CD) && n.first().tag == "-LRB-"
	}
	if !afterHead(n) {
		return false
	}
	followsPunctuation := n.earlier(^(ADVP | RB)).is(comma|mark) && n.previous().tag != "HYPH"
	return followsPunctuation || n.first().tag == "-LRB-" || n.word.is(NNP) && n.parent.word.is(NN) && !isTemporal(n)
}

func isRelativeClause(n *node) bool {
	for n.head.is(SBAR) {
		n = n.head
	}
	return n.has(whPhrase) || n.parent.head.is(NP) && (n.first().is(S) || n.first().says("for"))
}

func isInfinitiveModifier(n *node) bool {
	if n.is(SBAR) {
		n = n.first()
	}
	return n.is(S) && isNonFinite(n)
}

func isNounComplement(n *node) bool { return n.first().is(S) || n.first().says("that", "whether") }

func isComparison(n *node) bool { return n.first().says("than") }
