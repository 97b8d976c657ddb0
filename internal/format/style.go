package format

import (
	"bytes"
	"slices"
	"strings"

	"github.com/corral/corral/internal/tree"
)

// A leafStyle is how a file of trees writes its words.
type leafStyle uint8

const (
	taggedLeaves    leafStyle = iota // (NN dog)
	bareLeaves                       // (NP the dog)
	slashedLeaves                    // (NP the/DT dog/NN)
	bracketedLeaves                  // (NN (dog))
	onlyLeaves                       // ((the dog) barks), with no labels at all
)

// A pennStyle is how a file writes its trees. The zero value is the Penn Treebank's.
type pennStyle struct {
	leaves     leafStyle
	square     bool // the brackets are [ and ]
	named      bool // a name stands before each tree
	historical bool // see hideMetadata
	wrappers   tree.Set

	// known has the labels of the gold or, for an output on its own, of its sample.
	// It is nil for gold, in which every word must be written as the others are.
	known *GoldInfo
	mend  bool // see Options.Mend
}

// normalise rewrites text in place with round brackets and no names. Lines keep their numbers.
func (style *pennStyle) normalise(text []byte) []byte {
	if style.square {
		swapBrackets(text)
	}
	if !style.named {
		return text
	}
	out := text[:0]
	for line := range bytes.Lines(text) {
		out = append(out, line[nameLength(line):]...)
	}
	return out
}

// swapBrackets makes square brackets round, and round ones square.
func swapBrackets(text []byte) []byte {
	for i, c := range text {
		if at := strings.IndexByte("()[]", c); at >= 0 {
			text[i] = "[]()"[at]
		}
	}
	return text
}

// unswapped gives back its own brackets to a word from a file with square ones.
var unswapped = tree.NewMapping(func(word string) string { return string(swapBrackets([]byte(word))) })

// nameLength returns how many bytes of a line come before its tree, if they are a name:
// one token, or an SGML tag. Otherwise it returns 0.
func nameLength(line []byte) int {
	if len(line) == 0 || delimiter[line[0]] || line[0] == '#' {
		return 0
	}
	end := tokenEnd(line, 0)
	if line[0] == '<' {
		end = bytes.IndexByte(line, '>') + 1
	}
	rest := bytes.TrimLeft(line[end:], " \t")
	spaced := len(rest) < len(line)-end || line[0] == '<'
	if end == 0 || !spaced || len(rest) == 0 || rest[0] != '(' {
		return 0
	}
	return len(line) - len(rest)
}

// styleOf works out from a sample how its trees are laid out and how their words are written.
func styleOf(sample []byte, options Options) pennStyle {
	var round, square, named int
	for line := range bytes.Lines(sample) {
		switch {
		case line[0] == '(':
			round++
		case line[0] == '[':
			square++
		case nameLength(line) > 0:
			named++
		}
	}
	style := pennStyle{square: square > round, named: named > round, known: options.Gold, mend: options.Mend}
	const enough = 8 << 10
	start := max(0, bytes.IndexAny(sample, "(["))
	start = bytes.LastIndexByte(sample[:start], '\n') + 1
	text := style.normalise(bytes.Clone(sample[start:min(len(sample), start+enough)]))
	if !bytes.Contains(text, lemmaNode) {
		style.leaves = takeCensus(text, options.Gold).leaves(options.Gold != nil && options.Gold.spacedWords)
	}
	return style
}

// A census counts the shapes of the brackets in a sample.
type census struct {
	alone      int // brackets round one token
	pairs      int // brackets round two tokens
	bare       int // tokens that would be words without tags
	beside     int // those of them that stand beside a bracket
	unlabelled int // brackets inside a tree that start with another bracket
	firsts     int // tokens that start a bracket
	firstWords int // those of them that the gold has as words, and not as labels
	later      int // other tokens
	slashed    int // those of them that end in /TAG
}

// A bracketShape is what an open bracket has held so far.
type bracketShape struct{ tokens, children, bare int }

// takeCensus counts the trees of text. Those with all their words in one bracket
// may be marks of failure, and count only if there are no others.
func takeCensus(text []byte, gold *GoldInfo) census {
	var all, deep census
	var open []bracketShape
	for line := range bytes.Lines(text) {
		last := bytes.LastIndexAny(line, "()")
		if last < 0 && len(open) == 0 || isAside(bytes.TrimSpace(line)) {
			continue
		}
		if last >= 0 && line[last] == ')' {
			line = line[:last+1] // a score or a comment may follow
		}
		flat := len(open) == 0 && bytes.IndexByte(line, ')') > bytes.LastIndexByte(line, '(') &&
			bytes.Count(line, []byte("(")) <= 2
		if !flat {
			deep.count(line, slices.Clone(open), gold)
		}
		open = all.count(line, open, gold)
	}
	if deep.firsts > 0 {
		return deep
	}
	return all
}

// count adds a line, and returns the brackets that are open after it.
func (c *census) count(line []byte, open []bracketShape, gold *GoldInfo) []bracketShape {
	for at := 0; at < len(line); at++ {
		var inner *bracketShape
		if len(open) > 0 {
			inner = &open[len(open)-1]
		}
		switch {
		case line[at] == '(':
			if len(open) > 1 && *inner == (bracketShape{}) {
				c.unlabelled++
			}
			if inner != nil {
				inner.children++
			}
			open = append(open, bracketShape{})
		case inner == nil:
		case line[at] == ')':
			c.closed(*inner)
			open = open[:len(open)-1]
		case !delimiter[line[at]]:
			end := tokenEnd(line, at)
			c.token(line[at:end], inner, gold)
			at = end - 1
		}
	}
	return open
}

func (c *census) token(text []byte, in *bracketShape, gold *GoldInfo) {
	first := *in == bracketShape{}
	in.tokens++
	if first {
		c.firsts++
		if gold != nil && gold.hasOnlyAsWord(tree.InternBytes(text)) {
			c.firstWords++
		}
		return
	}
	in.bare++
	c.later++
	if tagSlash(string(text)) > 0 {
		c.slashed++
	}
}

func (c *census) closed(b bracketShape) {
	switch {
	case b.children > 0:
		c.bare += b.bare
		c.beside += b.bare
	case b.tokens == 1:
		c.alone++
	case b.tokens == 2:
		c.pairs++
	case b.tokens > 2:
		c.bare += b.tokens - 2
	}
}

// leaves returns the likeliest style. It is told whether the gold has words with spaces.
func (c census) leaves(spacedWords bool) leafStyle {
	// Tagged words may hold spaces, as in Vietnamese, but they never stand beside a phrase.
	const enough = 20 // words, for it to mean something that none stands beside a phrase
	words := c.pairs + c.bare
	bare := c.bare > c.pairs/2 && (words < enough && !spacedWords || 2*enough*c.beside > words)
	switch {
	case c.alone > 2*(c.pairs+c.beside) && c.firsts > 2*c.alone-c.alone/4:
		return bracketedLeaves
	case 2*c.firstWords > c.firsts, c.beside > 0 && 10*c.unlabelled > c.firsts:
		return onlyLeaves
	case c.later > 1 && 10*c.slashed > 9*c.later:
		return slashedLeaves
	case bare:
		return bareLeaves
	}
	return taggedLeaves
}
