package stanford

import "sync"

// A headRule seeks the head of a phrase: each category in turn, from one end.
type headRule struct {
	parent    category
	fromRight bool
	seek      []category
}

const fromLeft, fromRight = false, true

// headRules prefer content words. A parent's rules are tried in order; failing
// all, its head is the first child, from the last rule's end, that is not punctuation.
func headRules() []headRule {
	const nominal = NP | NML | NX | NAC | conjunct
	return []headRule{
		{nominal, fromRight, []category{noun | NX | NML | JJR | WP}},
		{nominal, fromLeft, []category{NP | PRP}},
		{nominal, fromRight, []category{currency | ADJP | FW, CD, JJ | QP | DT | WDT | RB | RBR | ADVP}},
		{nominal, fromLeft, []category{VP, POS}},
		{nominal, fromRight, nil},
		{WHNP, fromRight, []category{noun | NX | NML | JJR | WP}},
		{WHNP, fromLeft, []category{WHNP | NP}},
		{WHNP, fromRight, []category{currency | ADJP | PRN | FW, CD, JJ | RB | QP}},
		{WHNP, fromLeft, []category{WHPP, WHADJP, WPS, WDT}},
		{QP, fromRight, []category{currency, NNS, NN, CD, JJ, PDT, DT, IN, RB, QP, JJR}},
		{ADJP, fromLeft, []category{currency}},
		{ADJP, fromRight, []category{NNS | NN | NML | JJ | QP | VBN | VBG}},
		{ADJP, fromLeft, []category{ADJP}},
		{ADJP, fromRight, []category{JJR | DT | RB | RBR | CD | IN | VBD}},
		{ADJP, fromLeft, []category{ADVP, NP}},
		{WHADJP, fromLeft, []category{ADJP, JJ, JJR, WRB}},
		{ADVP, fromLeft, []category{ADVP, IN}},
		{ADVP, fromRight, []category{adverb | adjective, RP | DT | NN | CD | NP | VBN | NNP | CC | FW | NNS | ADJP | NML}},
		{ADVP, fromLeft, nil},
		{WHADVP, fromRight, []category{adverb | adjective, WRB, WHADVP}},
		{PP, fromRight, []category{IN, TO, VBG, VBN, RP, FW, JJ, SYM}},
		{PP, fromLeft, []category{PP}},
		{WHPP, fromRight, []category{IN, TO, FW}},
		{PRT, fromRight, []category{RP}},
		{CONJP, fromRight, []category{VB, JJ, RB, IN, CC}},
		{VP, fromLeft, []category{VBD, VBN, MD, VBP, VB, VBG, VP, TO, ADJP, NN, NNS, JJ, NP, NNP}},
		{S, fromLeft, []category{VP, S, FRAG, SBAR, ADJP, UCP, TO, SQ | SINV | SBARQ}},
		{S, fromRight, []category{NP}},
		{S, fromLeft, nil},
		{SINV, fromLeft, []category{VP, VBP, VBD, VB, MD, VBN, S, SINV, ADJP, NP}},
		{SQ, fromLeft, []category{VP, SQ, ADJP, VB, VBP, VBD, MD}},
		{SBAR, fromLeft, []category{S, SQ, SINV, SBAR, FRAG, VP, WHNP, WHPP, WHADVP, WHADJP, IN, DT}},
		{SBARQ, fromLeft, []category{SQ, S, SINV, SBARQ, FRAG}},
		{FRAG, fromLeft, []category{IN}},
		{FRAG, fromRight, []category{RB}},
		{FRAG, fromLeft, []category{NP, ADJP, ADVP, FRAG, S, SBAR, VP}},
		{PRN, fromLeft, []category{VP, SQ, S, SINV, SBAR, NP, ADJP, PP, ADVP, INTJ, WHNP, NAC, VBP, JJ, NN, NNP}},
		{X, fromRight, []category{S, VP, ADJP, NP, SBAR, PP, X}},
		{wrapper, fromLeft, []category{S, SQ, SINV, SBAR, FRAG}},
	}
}

// headRulesOf holds the rules by the number of their parent's bit.
var headRulesOf = sync.OnceValue(func() *[64][]headRule {
	var index [64][]headRule
	for _, r := range headRules() {
		for bit := range r.parent.bits {
			index[bit] = append(index[bit], r)
		}
	}
	return &index
})

// findHeads gives each phrase below n its head child and head word.
func findHeads(n *node) {
	if n.kids == nil {
		n.word = n
		return
	}
	for _, kid := range n.kids {
		findHeads(kid)
	}
	if len(n.kids) == 1 {
		n.head = n.first()
	}
	if n.head == nil {
		n.head = predicate(n)
	}
	if n.head == nil {
		n.head = headByRule(n)
	}
	n.word = n.head.word
}

func headByRule(n *node) *node {
	find := n.find
	for _, r := range headRulesOf()[n.cat.bit()] {
		find = n.find
		if r.fromRight {
			find = n.findLast
		}
		for _, c := range r.seek {
			if n.has(c) {
				return firstConjunct(find(c))
			}
		}
	}
	if head := find(^punctuation); head != nil {
		return firstConjunct(head)
	}
	return n.first()
}

// firstConjunct moves a head that follows a conjunction to the start of the list.
func firstConjunct(head *node) *node {
	if !head.earlier(^punctuation).is(conjunction) {
		return head
	}
	for at := head; ; {
		separator := at.previous()
		for separator.is(mark) {
			separator = separator.previous()
		}
		if !separator.is(conjunction | comma | colon) {
			return at
		}
		conjunct := separator.earlier(^(punctuation | conjunction))
		if conjunct == nil || at != head && conjunct.is(INTJ|UH|ADVP|PP|SBAR) && conjunct.cat != at.cat {
			return at
		}
		at = conjunct
	}
}

// predicate returns the child of a verb phrase or inverted clause that an
// auxiliary or a copula depends on, if there is one.
func predicate(n *node) *node {
	if n.is(SBARQ) {
		return questionedPredicate(n)
	}
	if !n.is(VP | SQ | SINV) {
		return nil
	}
	var auxiliary, copula bool
	for _, kid := range n.kids {
		auxiliary = auxiliary || isAuxiliary(kid)
		copula = copula || isCopula(kid)
	}
	switch {
	case auxiliary && n.has(VP):
		return n.find(VP)
	case !copula || isExistential(n):
		return nil
	case n.has(ADJP):
		return n.find(ADJP)
	case n.is(SQ):
		if last := n.findLast(NP); last != n.find(NP) {
			return last
		}
		return nil
	}
	first := n.find(NP)
	isAdverbial := first != nil && isTemporal(first) && first.follows(PP|ADVP) && !first.previous().is(ADVP)
	if n.is(VP) && first != nil && !isAdverbial {
		return first
	}
	return n.find(WHADJP | WHNP)
}

// questionedPredicate returns the wh-phrase of "What is that?".
func questionedPredicate(n *node) *node {
	body := n.find(SQ)
	if body != nil && isCopula(body.head) && body.has(NP) && !body.has(PP|ADVP) && !isExistential(body) {
		return body.earlier(WHNP | WHADJP)
	}
	return nil
}

// isExistential reports whether the subject of a verb phrase or question is "there".
func isExistential(n *node) bool {
	for n.is(VP) && n.parent.is(VP) {
		n = n.parent
	}
	if n.is(VP) {
		return n.earlier(NP).has(EX)
	}
	return n.find(NP).has(EX)
}
