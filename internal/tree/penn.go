package tree

import "strings"

// The Penn Treebank's conventions, which most bracketed treebanks follow.
var (
	// Root labels the wrapper of every clean tree.
	Root = Intern("ROOT")
	// EmptyTag is the tag of traces and other empty elements.
	EmptyTag = Intern("-NONE-")
	// Wrappers are the labels that parsers put above a sentence's own top node.
	Wrappers = NewSet("", "TOP", "ROOT", "S1", "VROOT", "top", "root", "Top", "Root")
	// Punctuation holds the five tags whose words PARSEVAL leaves out.
	Punctuation = NewSet(",", ":", ".", "``", "''")

	// Category maps a label to its category: NP for NP-SBJ-1 and NP=2.
	// Labels such as -LRB- stay whole.
	Category = NewMapping(func(label string) string {
		if i := strings.IndexAny(label, "-="); i > 0 {
			return label[:i]
		}
		return label
	})

	// Plain maps a word to what its Treebank escapes stand for. Two words are
	// the same if their plain forms are.
	Plain = NewMapping(func(word string) string {
		if !strings.ContainsAny(word, "-\\`'") {
			return word
		}
		return unescape.Replace(word)
	})
)

var unescape = strings.NewReplacer(
	"-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}",
	"``", `"`, "''", `"`, "`", "'", `\/`, "/", `\*`, "*",
)

var escape = strings.NewReplacer("(", "-LRB-", ")", "-RRB-", " ", "_", "\t", "_")

// String returns the tree in Penn brackets on one line, or (()) for a failed parse.
func (t Tree) String() string {
	if t.Failed() {
		return "(())"
	}
	var out strings.Builder
	var write func(b *Branch)
	write = func(b *Branch) {
		out.WriteString("(" + escape.Replace(b.Label.String()))
		if b.IsWord() {
			out.WriteString(" " + escape.Replace(b.Word.String()))
		}
		for _, kid := range b.Kids {
			out.WriteByte(' ')
			write(kid)
		}
		out.WriteByte(')')
	}
	write(t.Branches())
	return out.String()
}
