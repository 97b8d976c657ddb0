package pcfg

import "math"

// Unlimited is the horizontal order that forgets no sibling.
const Unlimited = math.MaxInt

// An Order is how much context a symbol carries.
type Order struct {
	N         int
	Selective bool // a rare symbol carries less
}

// Settings choose a grammar and the way to parse with it.
type Settings struct {
	Vertical    Order // a phrase carries N-1 ancestors
	Horizontal  Order // a state remembers the last N siblings
	Splits      Splits
	Lexicalised bool
	// Consensus picks the tree with the most brackets that are expected to be
	// right, instead of the likeliest derivation.
	Consensus bool
	Beam      bool // CKY drops symbols that are unlikely to be of use, and so is not exact
}

// Default returns the settings that did best on held-out training data.
func Default() Settings {
	return Settings{
		Vertical: Order{N: 1}, Horizontal: Order{N: 1}, Splits: In | Unary | Verb | Clause | Base,
		Lexicalised: true, Consensus: true, Beam: true,
	}
}

// Plain returns the settings of the treebank's own grammar.
func Plain() Settings { return Settings{Vertical: Order{N: 1}, Horizontal: Order{N: Unlimited}} }
