package stanford

import (
	"math/bits"
	"sync"
)

// A category is a set of Penn Treebank labels, one bit for each. Labels that no
// rule tells apart share a bit.
type category uint64

// bit returns the number of the lowest bit, which is the only one of a single label.
func (c category) bit() int { return bits.TrailingZeros64(uint64(c)) }

// bits yields the number of each bit.
func (c category) bits(yield func(int) bool) {
	for ; c != 0 && yield(c.bit()); c &= c - 1 {
	}
}

// Phrases.
const (
	ADJP category = 1 << iota
	ADVP
	CONJP
	FRAG
	INTJ
	NAC
	NML
	NP
	NX
	PP
	PRN
	PRT
	QP
	S
	SBAR
	SBARQ
	SINV
	SQ
	UCP
	VP
	WHADJP
	WHADVP
	WHNP
	WHPP
	X
	wrapper
	fixed    // a fixed expression in a quantity, such as "more than"
	conjunct // the last conjunct of a flat noun phrase

	// Tags.
	CC
	CD
	DT
	EX
	FW
	IN
	JJ
	JJR // and JJS
	MD
	NN
	NNP // and NNPS
	NNS
	PDT
	POS
	PRP
	PRPS // PRP$
	RB
	RBR // and RBS
	RP
	SYM
	TO
	UH
	VB
	VBD
	VBG
	VBN
	VBP // and VBZ
	WDT
	WP
	WPS // WP$
	WRB
	currency
	comma
	colon
	mark // any other punctuation
	other
)

// Classes of labels.
const (
	anything    = ^category(0)
	punctuation = comma | colon | mark
	noun        = NN | NNS | NNP
	adjective   = JJ | JJR
	adverb      = RB | RBR
	finite      = VBD | VBP
	verb        = finite | VB | VBG | VBN
	conjunction = CC | CONJP
	nounPhrase  = NP | NML | NX | NAC | WHNP | conjunct
	clause      = S | SINV | SQ | SBARQ
	whPhrase    = WHNP | WHADVP | WHADJP | WHPP
)

var categories = sync.OnceValue(func() map[string]category {
	return map[string]category{
		"ADJP": ADJP, "JJP": ADJP, "ADVP": ADVP, "ADVP|PRT": ADVP, "CONJP": CONJP, "FRAG": FRAG, "INTJ": INTJ, "NAC": NAC,
		"NML": NML, "NP": NP, "NX": NX, "PP": PP, "PRN": PRN, "PRT": PRT, "PRT|ADVP": PRT, "QP": QP, "RRC": VP, "S": S,
		"SBAR": SBAR, "SBARQ": SBARQ, "SINV": SINV, "SQ": SQ, "UCP": UCP, "VP": VP, "WHADJP": WHADJP, "WHADVP": WHADVP,
		"WHNP": WHNP, "WHPP": WHPP, "X": X, "LST": X, "EDITED": X, "META": X, "ROOT": wrapper,

		"CC": CC, "CD": CD, "DT": DT, "EX": EX, "FW": FW, "IN": IN, "JJ": JJ, "JJR": JJR, "JJS": JJR, "MD": MD, "NN": NN,
		"NNP": NNP, "NNPS": NNP, "NNS": NNS, "PDT": PDT, "POS": POS, "PRP": PRP, "PRP$": PRPS, "RB": RB, "RBR": RBR,
		"RBS": RBR, "RP": RP, "SYM": SYM, "TO": TO, "UH": UH, "VB": VB, "VBD": VBD, "VBG": VBG, "VBN": VBN, "VBP": VBP,
		"VBZ": VBP, "AUX": VBP, "AUXG": VBG, "WDT": WDT, "WP": WP, "WP$": WPS, "WRB": WRB, "$": currency, "#": currency,
		",": comma, ":": colon, ".": mark, "``": mark, "''": mark, "-LRB-": mark, "-RRB-": mark, "HYPH": mark, "NFP": mark,
	}
})

func categoryOf(label string) category {
	if c, ok := categories()[label]; ok {
		return c
	}
	return other
}
