package stanford

// Conditions on the parts of a clause.

func marksPassive(n *node) bool {
	if !isPassiveAuxiliary(n.word) || n.is(VP) && !isBareAuxiliary(n) {
		return false
	}
	predicate := n.parent.head
	for predicate.head.is(VP) && !predicate.has(verb|MD|TO) {
		predicate = predicate.head
	}
	return predicate.is(VP|ADJP) && predicate.head.is(VBN|VBD)
}

func isBareAuxiliary(n *node) bool { return len(n.kids) == 1 && isAuxiliary(n.head) }

func linksPredicate(n *node) bool { return isCopula(n) && !n.parent.head.is(VP|verb) }

func followsWhPredicate(n *node) bool { return n.parent.head.is(whPhrase) && isCopula(n.word) }

// inPassiveClause reports whether the predicate of n's parent has a passive auxiliary.
func inPassiveClause(n *node) bool {
	for at := n.parent; at.is(clause | SBAR | VP); at = at.head {
		if auxiliary := at.findLast(verb); auxiliary != nil && auxiliary != at.head && marksPassive(auxiliary) {
			return true
		}
	}
	return false
}

func isSubject(n *node) bool {
	if n.parent.is(SQ | SINV) {
		before := n.earlier(NP)
		return n.follows(verb|MD|VP) && (before == nil || before.has(EX) || !before.follows(verb|MD|VP))
	}
	next := n.later(NP)
	if next == nil || !beforeHead(next) {
		return beforeHead(n)
	}
	// Of two noun phrases before the verb, the first may be a time: "Yesterday, she left".
	return !isTemporal(n) && !(n.next().is(comma) && n.word.is(noun) && isTime(n.word.text))
}

func isExistentialSubject(n *node) bool {
	return isCopula(n.parent.head) && !n.follows(NP) && isExistential(n.parent)
}

func isClausalSubject(n *node) bool {
	return n.parent.head.is(VP) && beforeHead(n) && !n.parent.has(NP) && !n.next().is(comma)
}

func hasMainSubject(n *node) bool { return n.parent.has(NP) }

func lacksSubject(n *node) bool { return !n.has(NP) }

func inSmallClause(n *node) bool { return n.parent.head.is(NP) }

// firstVerb returns the auxiliary or verb that a clause's verb phrase starts with.
func firstVerb(s *node) *node {
	vp := s.find(VP)
	for vp != nil && !vp.has(verb|TO|MD) {
		vp = vp.find(VP)
	}
	return vp.find(verb | TO | MD)
}

func isInfinitive(n *node) bool { return firstVerb(n).is(TO) }
func isNonFinite(n *node) bool  { return firstVerb(n).is(TO | VBG | VBN) }

func isIndirectObject(n *node) bool {
	return n.next().is(NP) && !isTemporal(n.next()) && !n.follows(NP)
}

func followsLinkingVerb(n *node) bool { return isLinkingVerb(n.parent.head) }

func isObject(n *node) bool { return !n.parent.head.is(ADJP | NP) }

func isJuxtaposed(n *node) bool {
	if n.parent.is(VP) {
		return n.previous().is(colon) && n.parent.head.is(verb) && !n.is(SBAR)
	}
	return afterHead(n) && (n.follows(colon) || n.parent.head.is(clause) && !n.is(SBAR))
}

func isAdverbialClause(n *node) bool {
	for n.head.is(SBAR) {
		n = n.head
	}
	first := n.find(IN | WHADVP | RB)
	return first != nil && !first.word.says("that", "whether") && !first.firstWord().says("how") || n.has(SINV)
}

func isAdverbialParticiple(n *node) bool {
	return firstVerb(n).is(VBG|VBN) && lacksSubject(n) && n.previous().is(comma) && n.follows(NP)
}

// isPurposeInfinitive tells "sold boats to pay" from "asked them to pay" by the verb.
func isPurposeInfinitive(n *node) bool {
	return n.previous().is(NP) && !n.previous().raised && isInfinitive(n) && !controlsObject(n.parent.word.text)
}

func isOpenComplement(n *node) bool {
	if n.head.is(VP) {
		return lacksSubject(n) && firstVerb(n).is(TO|VBG) || isInfinitive(n)
	}
	return n.head.is(ADJP) || n.head.is(NP) && (n.head.follows(NP) || n.parent.head.is(VBN) && n.parent.parent.is(VP))
}

func isClausalComplement(n *node) bool {
	switch {
	case n.is(SBAR):
		return !n.previous().is(comma) || !n.follows(NP) || n.first().is(S|IN)
	case n.is(S):
		return n.head.is(VP|clause) && !firstVerb(n).is(VBG)
	}
	return true
}

// Fronted wh-phrases.

func fillsSubject(n *node) bool {
	body := n.parent.head
	for body.head.is(clause) && !body.has(NP) {
		body = body.head
	}
	return body.is(clause) && !body.has(NP) && !isInfinitive(body)
}

func fillsPreposition(n *node) bool { return gap(n).is(PP) }

func fillsObject(n *node) bool { return gap(n).is(VP) }

func isDegreeQuestion(n *node) bool { return n.firstWord().says("how") && n.word.says("much") }

// gap returns the phrase that lacks the object for which a fronted wh-phrase
// stands: a stranded preposition, or a verb phrase. It follows infinitives down.
func gap(wh *node) *node {
	for at := wh.parent.head; at != nil; {
		if !at.is(VP) || at.head.is(VP) {
			at = at.head
			continue
		}
		if last := at.findLast(PP); last != nil && len(last.kids) == 1 && last.first().is(IN|TO) {
			return last
		}
		if object := at.find(NP); object != nil && !isTemporal(object) {
			if !at.has(S) && !object.precedes(NP) {
				return at // the object that is there is the indirect one
			}
			return nil
		}
		below := at.find(S)
		if below == nil || !isInfinitive(below) {
			return at
		}
		at = below
	}
	return nil
}

// governor returns the word that n depends on: its parent's head word, unless n
// belongs to a clause that is split from it.
func governor(n *node) *node {
	switch p := n.parent; {
	case n.is(WHNP) && p.is(SBAR|SBARQ) && !fillsSubject(n):
		if site := gap(n); site != nil {
			return site.word
		}
	case p.is(SQ) && p.parent.is(SBARQ) && p.parent.head.is(whPhrase):
		return p.parent.word // the subject of "What is that?"
	}
	return n.parent.word
}
