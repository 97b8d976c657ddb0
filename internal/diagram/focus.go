package diagram

import (
	"slices"
	"strings"
)

// Gap stands for words that are left out.
const Gap = "…"

// foldedWords is the most words that are written out under a triangle.
const foldedWords = 4

// Focus cuts trees of one sentence down to the part that matters: the smallest
// phrase, with the same words in each tree, that holds their highlights or, if
// there are none, all their marks. The result is folded. The trees come from
// FromTree or TreeDiff, and are not changed.
func Focus(trees ...*Node) []*Node {
	matters := mattering(trees...)
	start, end := -1, 0
	widen := func(n *Node) (grown bool) {
		if n.end > 0 && (start < 0 || n.start < start) {
			start, grown = n.start, true
		}
		if n.end > end {
			end, grown = n.end, true
		}
		return grown
	}
	for _, t := range trees {
		for n := range t.All {
			if matters(n.Mark) {
				widen(n)
			}
		}
	}
	parts := slices.Clone(trees)
	for grown := start >= 0; grown; {
		grown = false
		for i, t := range trees {
			parts[i] = t.around(start, end, matters)
			grown = widen(parts[i]) || grown
		}
	}
	for i, part := range parts {
		parts[i] = part.fold(matters)
	}
	return parts
}

// FocusPanels returns the panels of one sentence, cut down by Focus.
func FocusPanels(panels []Panel) []Panel {
	panels = slices.Clone(panels)
	var trees []*Node
	for _, p := range panels {
		if p.Tree != nil {
			trees = append(trees, p.Tree)
		}
	}
	trees = Focus(trees...)
	for i := range panels {
		if p := &panels[i]; p.Tree != nil {
			p.Tree, trees = trees[0], trees[1:]
		} else {
			p.Arcs = p.Arcs.Focus(1)
		}
	}
	return panels
}

func mattering(trees ...*Node) func(Mark) bool {
	for _, t := range trees {
		for n := range t.All {
			if n.Mark == Highlight {
				return func(m Mark) bool { return m == Highlight }
			}
		}
	}
	return Mark.Notable
}

// Notable reports whether the mark singles something out.
func (m Mark) Notable() bool { return m != Unmarked && m != Faint }

// around returns the lowest phrase over the span, stopping above a marked one so
// that it is seen in its parent.
func (n *Node) around(start, end int, matters func(Mark) bool) *Node {
	for _, kid := range n.Kids {
		if len(kid.Kids) > 0 && kid.start <= start && end <= kid.end && !matters(kid.Mark) && !matters(n.Mark) {
			return kid.around(start, end, matters)
		}
	}
	return n
}

// fold returns a copy in which each phrase of several words is a triangle, unless
// it is n itself, a wrong bracket, or above a mark that matters.
func (n *Node) fold(matters func(Mark) bool) *Node {
	var below func(n *Node, top bool) (*Node, bool)
	below = func(n *Node, top bool) (*Node, bool) {
		folded, open := *n, top || matters(n.Mark) && n.Mark != Highlight
		folded.Kids = slices.Clone(n.Kids)
		for i, kid := range n.Kids {
			var marked bool
			folded.Kids[i], marked = below(kid, false)
			open = open || marked
		}
		if !open && n.end-n.start > 1 {
			folded.Kids, folded.Folded = nil, true
		}
		return &folded, open || matters(n.Mark)
	}
	folded, _ := below(n, true)
	var words []string
	for leaf := range n.All {
		if len(leaf.Kids) == 0 {
			words = append(words, leaf.Word)
		}
	}
	for part := range folded.All {
		if part.Folded && part.Word == "" {
			part.Word = shorten(words[part.start-n.start : part.end-n.start])
		}
	}
	return folded
}

func shorten(words []string) string {
	if len(words) > foldedWords {
		words = []string{words[0], words[1], Gap, words[len(words)-1]}
	}
	return strings.Join(words, " ")
}

// Focus returns the part of a sentence that matters: the words with a marked
// arc, their heads on both sides, and as many neighbours of each as context
// says. Each run of other words becomes one Gap, and their arcs go. A sentence
// without marks is returned whole.
func (a *Arcs) Focus(context int) *Arcs {
	centres := a.centres()
	if !slices.Contains(centres, true) {
		return a
	}
	kept := make([]bool, len(a.Words))
	keep := func(word int) {
		for i := max(word-1-context, 0); word > 0 && i < min(word+context, len(kept)); i++ {
			kept[i] = true
		}
	}
	for i, centre := range centres {
		if centre {
			keep(i + 1)
		}
	}
	for _, arc := range slices.Concat(a.Above, a.Below) {
		if centres[arc.Dependent-1] {
			keep(arc.Head)
		}
	}
	return a.only(kept)
}

func (a *Arcs) centres() []bool {
	centres := make([]bool, len(a.Words))
	for _, arc := range slices.Concat(a.Above, a.Below) {
		centres[arc.Dependent-1] = centres[arc.Dependent-1] || arc.Mark.Notable()
	}
	return centres
}

func (a *Arcs) only(kept []bool) *Arcs {
	part := *a
	part.Words = nil
	number := make([]int, len(a.Words)+1) // 0 for the root, and for words that go
	for i, w := range a.Words {
		afterKept, beforeKept := i == 0 || kept[i-1], i+1 == len(kept) || kept[i+1]
		switch {
		case kept[i] || afterKept && beforeKept: // a gap of one word would save nothing
			part.Words = append(part.Words, w)
			number[i+1] = len(part.Words)
		case afterKept:
			part.Words = append(part.Words, Word{Text: Gap, Mark: Faint})
		}
	}
	renumber := func(arcs []Arc) (left []Arc) {
		for _, arc := range arcs {
			if number[arc.Dependent] > 0 && (arc.Head <= 0 || number[arc.Head] > 0) {
				if arc.Dependent = number[arc.Dependent]; arc.Head > 0 {
					arc.Head = number[arc.Head]
				}
				left = append(left, arc)
			}
		}
		return left
	}
	part.Above, part.Below = renumber(a.Above), renumber(a.Below)
	return &part
}
