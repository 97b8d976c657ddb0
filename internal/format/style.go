package format

import (
	"bytes"
	"slices"
	"strings"

	"github.com/corral/corral/internal/list"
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
	escaped    bool // a bracket in a word has a backslash before it, as in files with lemmas
	historical bool // see hideMetadata
	wrappers   tree.Set

	// known has the labels of the gold or, for an output on its own, of its sample.
	// It is nil for gold, in which every word must be written as the others are.
	known *GoldInfo
	mend  bool // see Options.Mend
}

// normalise rewrites text, in place if it can, with round brackets and no names. Lines keep their numbers.
func (style *pennStyle) normalise(text []byte) []byte {
	if style.square {
		swapBrackets(text)
	}
	if style.escaped {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte(`\(`), []byte("-LRB-")), []byte(`\)`), []byte("-RRB-"))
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

// excerpt returns the start of a normalised text as the file has it, for Tree.Written.
func (style *pennStyle) excerpt(text []byte) tree.Sym {
	if style.square {
		return unswapped.Of(excerpt(text))
	}
	return excerpt(text)
}

func excerpt(text []byte) tree.Sym { return tree.Intern(tree.Excerpt(string(text))) }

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
	if style.square || style.named {
		sample = style.normalise(bytes.Clone(sample))
	}
	style.escaped = bytes.Contains(sample, lemmaNode)
	if !style.escaped {
		style.leaves = leavesOf(sample, options.Gold)
	}
	return style
}

// leavesOf works out how the first trees of a sample write their words. No one odd tree decides it.
func leavesOf(sample []byte, gold *GoldInfo) leafStyle {
	trees := firstTrees(sample)
	// A tree with all its words in one bracket may be a mark of failure.
	isFlat := func(text []byte) bool {
		return bytes.Count(text, []byte("(")) <= 2 && bytes.IndexByte(text, ')') > bytes.LastIndexByte(text, '(')
	}
	if deep := list.Without(trees, isFlat); len(deep) > 0 {
		trees = deep
	}
	var all census
	tagged := 0
	for _, text := range trees {
		var one census
		one.count(text, gold)
		all.count(text, gold)
		if one.alone+one.bare == 0 && one.leaves(false) == taggedLeaves {
			tagged++
		}
	}
	if 2*tagged > len(trees) {
		return taggedLeaves
	}
	return all.leaves(gold != nil && gold.spacedWords)
}

// firstTrees returns the start of each of a sample's first trees, without what follows a tree on its line.
func firstTrees(sample []byte) [][]byte {
	const enough, longest = 8 << 10, 2 << 10
	var trees [][]byte
	open, total := 0, 0
	for len(sample) > 0 && total < enough {
		var line []byte
		line, sample = cutLine(sample)
		if len(line) == 0 || isAside(line) || open <= 0 && line[0] != '(' {
			continue
		}
		if open <= 0 || startsWrapper(line) && len(line) > 1 && line[1] != '(' {
			trees, open = append(trees, nil), 0
		}
		open += bytes.Count(line, []byte("(")) - bytes.Count(line, []byte(")"))
		if open <= 0 {
			line = line[:bytes.LastIndexByte(line, ')')+1]
		}
		last := &trees[len(trees)-1]
		line = line[:min(len(line), max(0, longest-len(*last)))]
		*last = append(append(*last, line...), ' ')
		total += len(line)
	}
	return trees
}

// A census counts the shapes of the brackets in a sample.
type census struct {
	alone      int // brackets round one token
	pairs      int // brackets round two tokens
	bare       int // tokens that would be words without tags
	beside     int // those of them that stand beside a bracket
	unlabelled int // brackets inside a tree that start with another bracket
	firsts     int // tokens that start a bracket
	later      int // other tokens
	slashed    int // those of them that end in /TAG

	// firstWords are the different tokens that start a bracket and that the gold has as words, and not as labels.
	firstWords []tree.Sym
}

// A bracketShape is what an open bracket has held so far.
type bracketShape struct{ tokens, children, bare int }

// count adds a tree.
func (c *census) count(text []byte, gold *GoldInfo) {
	var open []bracketShape
	for at := 0; at < len(text); at++ {
		var inner *bracketShape
		if len(open) > 0 {
			inner = &open[len(open)-1]
		}
		switch {
		case text[at] == '(':
			if len(open) > 1 && *inner == (bracketShape{}) {
				c.unlabelled++
			}
			if inner != nil {
				inner.children++
			}
			open = append(open, bracketShape{})
		case inner == nil:
		case text[at] == ')':
			c.closed(*inner)
			open = open[:len(open)-1]
		case !delimiter[text[at]]:
			end := tokenEnd(text, at)
			c.token(text[at:end], inner, gold)
			at = end - 1
		}
	}
}

func (c *census) token(text []byte, in *bracketShape, gold *GoldInfo) {
	first := *in == bracketShape{}
	in.tokens++
	if first {
		c.firsts++
		token := tree.InternBytes(text)
		if gold != nil && gold.hasOnlyAsWord(token) && !slices.Contains(c.firstWords, token) {
			c.firstWords = append(c.firstWords, token)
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
	case len(c.firstWords) > 1 && 5*len(c.firstWords) > c.firsts, 10*c.beside > c.firsts && 10*c.unlabelled > c.firsts:
		return onlyLeaves
	case c.later > 1 && 10*c.slashed > 9*c.later:
		return slashedLeaves
	case bare:
		return bareLeaves
	}
	return taggedLeaves
}
