package format

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/tree"
)

// finish turns a tree as the scanner found it into one with Penn's conventions,
// in place. It returns a failed parse for a mark of failure.
func (style *pennStyle) finish(t tree.Tree, leaves leafStyle) tree.Tree {
	switch leaves {
	case taggedLeaves:
		if len(t.Words) == 1 && style.known.marksFailure(t) {
			return noParse(t.Line)
		}
	case bareLeaves:
		t = style.known.recoverTags(t)
	case slashedLeaves:
		splitLeaves(t)
	case bracketedLeaves:
		t = takeTags(t, func(tree.Sym) bool { return true })
	}
	if style.square {
		for i := range t.Words {
			t.Words[i], t.Tags[i] = unswapped.Of(t.Words[i]), unswapped.Of(t.Tags[i])
		}
	}
	if style.historical {
		hideMetadata(t)
	}
	if style.historical || leaves == bracketedLeaves {
		hideTraces(t)
	}
	style.markWrapper(&t)
	return t
}

// tagSlash returns the place of the slash in word/TAG, or -1.
func tagSlash(leaf string) int {
	at := strings.LastIndexByte(leaf[:max(0, len(leaf)-1)], '/')
	if at < 1 || leaf[at-1] == '\\' {
		return -1
	}
	return at
}

func splitLeaves(t tree.Tree) {
	for i, leaf := range t.Words {
		text := leaf.String()
		if at := tagSlash(text); at > 0 {
			t.Words[i], t.Tags[i] = tree.Intern(text[:at]), tree.Intern(text[at+1:])
		}
	}
}

// isLowest reports whether node i is the lowest over a single word.
func isLowest(nodes []tree.Node, i int) bool {
	return nodes[i].End == nodes[i].Start+1 && (i+1 == len(nodes) || nodes[i+1].Start != nodes[i].Start)
}

// takeTags makes the lowest node over a single word into its tag, if its label passes the test.
func takeTags(t tree.Tree, isTag func(tree.Sym) bool) tree.Tree {
	kept := t.Nodes[:0]
	for i, node := range t.Nodes {
		if isLowest(t.Nodes, i) && !tree.Wrappers.Has(node.Label) && isTag(node.Label) {
			t.Tags[node.Start] = node.Label
		} else {
			kept = append(kept, node)
		}
	}
	t.Nodes = slices.Clip(kept)
	return t
}

// recoverTags finds the tags in a tree that was read as if it had none. If most of
// its words have one that the gold knows, so may the rest, under any other label.
func (g *GoldInfo) recoverTags(t tree.Tree) tree.Tree {
	if g == nil {
		return t
	}
	known := 0
	for i, node := range t.Nodes {
		if isLowest(t.Nodes, i) && g.hasOnlyAsTag(node.Label) {
			known++
		}
	}
	return takeTags(t, func(label tree.Sym) bool {
		return g.hasOnlyAsTag(label) || 2*known > len(t.Words) && !g.phrases.Has(label)
	})
}

// marksFailure reports whether a tree of one tagged word is really a label that
// the gold never uses round the bare words of a sentence: (Failure Dogs bark .)
func (g *GoldInfo) marksFailure(t tree.Tree) bool {
	if g == nil || len(t.Brackets()) > 0 || g.tags.Has(t.Tags[0]) || g.phrases.Has(t.Tags[0]) {
		return false
	}
	const mostInWord = 2
	spaces := strings.Count(t.Words[0].String(), " ")
	return spaces > mostInWord || spaces > 0 && !g.spacedWords || strings.HasPrefix(tree.Lower.Of(t.Tags[0]).String(), "fail")
}

// isHistorical reports whether a tree is in the style of the Penn-Helsinki corpora. Other
// treebanks have phrases called META and CODE too, but not as tags, nor beside the sentence.
func isHistorical(t tree.Tree) bool {
	if slices.ContainsFunc(t.Tags, func(tag tree.Sym) bool { return tag.String() == "CODE" }) {
		return true
	}
	hasMetadata := slices.ContainsFunc(t.Tags, isMetadata) ||
		slices.ContainsFunc(t.Nodes, func(node tree.Node) bool { return isMetadata(node.Label) })
	if !hasMetadata || len(t.Brackets()) != len(t.Nodes)-1 {
		return false
	}
	root := t.Branches()
	for _, b := range root.Kids {
		beside := len(root.Kids) > 1
		named := root.Label == 0 || len(b.Kids) > 0 && strings.HasPrefix(b.Kids[0].Label.String(), "ID")
		if beside && isMetadata(b.Label) && (b.IsWord() || named) {
			return true
		}
	}
	return false
}

func isMetadata(label tree.Sym) bool {
	switch tree.Category.Of(label).String() {
	case "ID", "CODE", "META", "METADATA":
		return true
	}
	return false
}

// hideMetadata makes empty elements of all that stands under ID, CODE and META.
func hideMetadata(t tree.Tree) {
	for i, tag := range t.Tags {
		if isMetadata(tag) {
			t.Tags[i] = tree.EmptyTag
		}
	}
	for _, node := range t.Nodes {
		if !isMetadata(node.Label) {
			continue
		}
		for i := node.Start; i < node.End; i++ {
			t.Tags[i] = tree.EmptyTag
		}
	}
}

// hideTraces makes empty elements of leaves such as *pro*, *T*-1 and 0, in treebanks that have
// no tag for them. A numeral 0 stays, and so does an asterisk that is tagged as a symbol.
func hideTraces(t tree.Tree) {
	for i, leaf := range t.Words {
		word := leaf.String()
		if word[0] != '*' && word != "0" {
			continue
		}
		tag := tree.Category.Of(t.Tags[i]).String()
		numeral := strings.HasPrefix(tag, "NUM") && tag != "NUMP" || tag == "CD" || tag == "CARD"
		symbol := slices.Contains([]string{"SYM", "Z", "PU", "PUNC", "PUNCT", ",", ".", ":"}, tag)
		if word == "0" && !numeral || word != "0" && !symbol {
			t.Tags[i] = tree.EmptyTag
		}
	}
}

// isUsualPhrase reports whether a label is one that treebanks commonly give to phrases.
func isUsualPhrase(label tree.Sym) bool {
	const usual = " S SBAR SBARQ SINV SQ FRAG NP VP PP ADJP ADVP INTJ UCP X PRN PRT QP LST NAC NML NX RRC CONJP " +
		"WHNP WHPP WHADJP WHADVP META EDITED IP CP DP AP CS SIMPX SMAIN "
	return strings.Contains(usual, " "+strings.ToUpper(tree.Category.Of(label).String())+" ")
}

// wrappersOf returns the labels that only ever stand on top, over one child, and are no usual phrases.
func wrappersOf(trees []tree.Tree) []tree.Sym {
	var onTop []tree.Sym
	var elsewhere tree.Set
	for _, t := range trees {
		for i, node := range t.Nodes {
			onlyChild := len(t.Words) == 1 || len(t.Nodes) > 1 && int(t.Nodes[1].End-t.Nodes[1].Start) == len(t.Words)
			if i > 0 || !onlyChild {
				elsewhere.Add(node.Label)
			} else if !slices.Contains(onTop, node.Label) {
				onTop = append(onTop, node.Label)
			}
		}
	}
	return slices.DeleteFunc(onTop, func(label tree.Sym) bool {
		return elsewhere.Has(label) || isUsualPhrase(label) || tree.Wrappers.Has(label)
	})
}

func (style *pennStyle) markWrapper(t *tree.Tree) {
	if len(t.Nodes) > 0 && style.wrappers.Has(t.Nodes[0].Label) {
		t.Wrapped = int(t.Nodes[0].End-t.Nodes[0].Start) == len(t.Words)
	}
}
