package stanford

// relationRules lists the constructions. The first rule that fits a child gives
// its relation. In the examples, the dependent is in brackets.
func relationRules() []rule {
	const verbal, question = VP | SQ | SINV, SBAR | SBARQ
	return []rule{
		{"punct", anything, punctuation, nil},

		// Fixed expressions.
		{"advmod", fixed, RB | RBR, beforeHead},                                // [as] many as
		{"mwe", fixed, anything, not(saying("many", "much", "few", "little"))}, // [more] than
		{"advmod", fixed, anything, nil},                                       // as [many] as
		{"mwe", PP | CONJP | ADVP | SBAR, anything, isPartOfExpression},        // [because] of

		// Coordination.
		{"preconj", anything, conjunction | DT | PDT | RB | ADVP, opensCoordination}, // [both] A and B
		{"cc", anything, conjunction, nil},                                           // A [and] B
		{"conj", anything, anything, isConjunct},                                     // A and [B]

		// Function words of the clause.
		{"auxpass", verbal, verb | VP, marksPassive},             // [was] seen
		{"cop", verbal, verb, linksPredicate},                    // [is] big
		{"cop", SBARQ, SQ, followsWhPredicate},                   // what [is] that
		{"aux", verbal, verb | MD | TO, nil},                     // [has] seen
		{"aux", SINV, VP, isBareAuxiliary},                       // hanging there [were] two
		{"mark", SBAR, IN | DT, nil},                             // [if] it rains
		{"prt", VP | ADJP, PRT | RP, nil},                        // shut [down]
		{"neg", anything, RB | ADVP, isNegation},                 // is [not] big
		{"neg", nounPhrase | ADJP | ADVP, DT | RB, saying("no")}, // [no] money
		{"discourse", anything, INTJ | UH, nil},                  // [well], it works

		// Subjects.
		{"expl", clause, NP, holding(EX)},                                          // [there] is a ghost
		{"nsubjpass", clause &^ SBARQ, NP | WHNP, all(isSubject, inPassiveClause)}, // [it] was seen
		{"nsubj", clause &^ SBARQ, NP | WHNP, isSubject},                           // [it] works
		{"nsubj", VP, NP, isExistentialSubject},                                    // there is [a ghost]
		{"csubjpass", S, S | SBAR, all(isClausalSubject, inPassiveClause)},         // [that she lied] was known
		{"csubj", S, S | SBAR, isClausalSubject},                                   // [what she said] is true
		{"nsubjpass", question, WHNP, all(fillsSubject, inPassiveClause)},          // [which] was seen
		{"nsubj", question, WHNP, fillsSubject},                                    // [which] works
		{"pobj", question, WHNP, fillsPreposition},                                 // [what] it looks like
		{"advmod", SBAR, WHNP, isDegreeQuestion},                                   // [how much] it cost
		{"dobj", question, WHNP, fillsObject},                                      // [what] she said

		// Noun phrases and adjectives in the clause.
		{"tmod", ADJP, NP, all(isTemporal, not(modifies("old", "long")))}, // due [Friday]
		{"tmod", VP | clause, NP, isTemporal},                             // left [last week]
		{"iobj", VP, NP, isIndirectObject},                                // gave [her] a book
		{"xcomp", VP, NP, followsLinkingVerb},                             // became [a doctor]
		{"dobj", VP, NP | WHNP, isObject},                                 // gave [a book]
		{"pobj", ADVP, NP | DT | JJR, complementsAdverb},                  // down [5 %]
		{"npadvmod", S | ADJP | ADVP, NP, nil},                            // [six feet] long
		{"npadvmod", ADJP, NN | NNS, all(beforeHead, headIs(JJ|VBN|VBG))}, // [design]-based
		{"acomp", VP, ADJP, nil},                                          // looks [good]

		// Prepositional phrases.
		{"pobj", PP | WHPP, NP | WHNP | NML | ADJP, complementsPreposition},          // on [the chair]
		{"npadvmod", PP, NP, beforeHead},                                             // [a mile] from here
		{"pcomp", PP | WHPP, clause | SBAR | PP | VP | ADVP, complementsPreposition}, // about [leaving]
		{"prep", anything &^ S, PP | WHPP, nil},                                      // sat [on the chair]
		{"prep", S, PP | WHPP, not(inSmallClause)},                                   // [on Monday], it rained
		{"prep", NP, PRN, headedBy(PP)},                                              // the music [(of the film)]

		// Clauses within clauses.
		{"parataxis", VP | clause, PRN, holding(S | SINV | SBAR)},             // the guy, [John said], left
		{"parataxis", VP | S, clause | SBAR, isJuxtaposed},                    // he left; [she stayed]
		{"advcl", VP | clause, SBAR, isAdverbialClause},                       // left [because it rained]
		{"advcl", clause, SBAR, beforeHead},                                   // [had it rained], …
		{"advcl", ADVP, SBAR, nil},                                            // as soon [as it rains]
		{"advcl", NP, SBAR, isComparison},                                     // more [than I pay]
		{"advcl", S, S, all(beforeHead, isInfinitive, hasMainSubject)},        // [to win], you must play
		{"vmod", S | SINV, S, all(isNonFinite, lacksSubject, hasMainSubject)}, // [smiling], she left
		{"vmod", VP, S, isPurposeInfinitive},                                  // sold boats [to pay]
		{"vmod", VP, S, isAdverbialParticiple},                                // left the room, [smiling]
		{"xcomp", VP | ADJP, S, isOpenComplement},                             // likes [to swim]
		{"xcomp", VP, VP, headIs(verb)},                                       // go [get it]
		{"ccomp", VP | ADJP, clause | SBAR, isClausalComplement},              // says [that it works]
		{"ccomp", S | SINV, S | SBARQ | SINV, beforeHead},                     // [it works], she said

		// The noun phrase.
		{"possessive", nounPhrase, POS, nil},                                   // John ['s]
		{"poss", nounPhrase | ADJP, PRPS | WPS, nil},                           // [her] book
		{"poss", nounPhrase | ADJP, NP | NML | WHNP, isPossessor},              // [John 's] book
		{"predet", nounPhrase, PDT | DT, precedesDeterminer},                   // [all] the boys
		{"det", nounPhrase | ADJP, DT | WDT | WP | PDT, nil},                   // [the] boys
		{"det", NP, NP, isFloatingQuantifier},                                  // we [all]
		{"num", nounPhrase, CD | QP, nil},                                      // [three] sheep
		{"amod", nounPhrase, adjective | ADJP | WHADJP | VBN | VBG | VBD, nil}, // [red] meat
		{"amod", nounPhrase, IN | TO | RP, beforeHead},                         // the [above] rule
		{"amod", NP, NP, isAge},                                                // Smith, [67],
		{"npadvmod", NP, NP | PRP, isReflexive},                                // the state [itself]
		{"appos", nounPhrase, NP | PRN, isApposition},                          // Sam, [my brother]
		{"nn", nounPhrase, noun | NML | NP | NAC | FW, beforeHead},             // [oil] price
		{"nn", nounPhrase, FW, nil},                                            // Gibbons [et al.]
		{"vmod", nounPhrase, VP, nil},                                          // points [made here]
		{"vmod", nounPhrase, S | SBAR, isInfinitiveModifier},                   // a way [to win]
		{"rcmod", nounPhrase, SBAR, isRelativeClause},                          // the book [that I read]
		{"ccomp", nounPhrase, SBAR, isNounComplement},                          // the fact [that it works]

		// Quantities.
		{"num", QP, QP | CD, headIs(currency)},                                   // $ [5 million]
		{"number", QP | ADJP, CD, nil},                                           // [5] million
		{"quantmod", QP, fixed | IN | adverb | DT | adjective | PDT | ADVP, nil}, // [about] 200

		// Other modifiers.
		{"advmod", anything &^ (FRAG | PRN), adverb | ADVP | WHADVP | WRB, nil}, // [less] often
		{"amod", ADJP, JJ | NNP, isCompoundAdjective},                           // [native]-like
		{"advmod", ADJP | ADVP, adjective, nil},                                 // [more] careful
		{"dep", anything, anything, nil},
	}
}
