package diagram

import (
	"slices"
	"strings"
)

// Gap stands for words that are left out.
const Gap = "…"

const (
	longSentence = 25 // words; more do not fit on a screen
	foldedWords  = 4  // the most words that are written out under a triangle
	shortestGap  = 3  // the fewest children of a phrase that a Gap replaces
)

// A concern says whether a node, word or arc must stay in sight.
type concern func(mark Mark, highlighted bool) bool

func errorsAndHighlights(mark Mark, highlighted bool) bool { return highlighted || mark.Notable() }
func highlightsOnly(_ Mark, highlighted bool) bool         { return highlighted }

// Long reports whether a sentence is better shown folded at first.
func Long(panels []Panel) bool {
	return slices.ContainsFunc(panels, func(p Panel) bool { return len(p.Words()) > longSentence })
}

// Fold returns the panels of one sentence with all but their errors and highlights
// folded away: phrases into triangles, and runs of words into a Gap. All trees
// are folded in the same places, and so are all rows of arcs. Panels with
// nothing to single out stay whole. The given panels are not changed.
func Fold(panels []Panel) []Panel {
	return reduce(panels, errorsAndHighlights, foldTrees)
}

// FocusPanels is Fold that also cuts trees down to the smallest phrase that
// matters. If anything is highlighted, only that matters.
func FocusPanels(panels []Panel) []Panel {
	matters := errorsAndHighlights
	if anyMatters(panels, highlightsOnly) {
		matters = highlightsOnly
	}
	return reduce(panels, matters, focusTrees)
}

// Focus is FocusPanels for bare trees.
func Focus(trees ...*Node) []*Node {
	panels := make([]Panel, len(trees))
	for i, t := range trees {
		panels[i].Tree = t
	}
	parts := make([]*Node, len(trees))
	for i, p := range FocusPanels(panels) {
		parts[i] = p.Tree
	}
	return parts
}

func reduce(panels []Panel, matters concern, reduceTrees func([]*Node, concern) []*Node) []Panel {
	panels = slices.Clone(panels)
	if !anyMatters(panels, matters) {
		return panels
	}
	rightToLeft := RightToLeft(panels)
	var trees []*Node
	var rows []*Arcs
	for _, p := range panels {
		if p.Tree != nil {
			trees = append(trees, p.Tree)
		} else {
			rows = append(rows, p.Arcs)
		}
	}
	trees, rows = reduceTrees(trees, matters), foldArcs(rows, matters)
	for i := range panels {
		p := &panels[i]
		p.RightToLeft = rightToLeft
		if p.Tree != nil {
			p.Tree, trees = trees[0], trees[1:]
		} else {
			p.Arcs, rows = rows[0], rows[1:]
		}
	}
	return panels
}

func anyMatters(panels []Panel, matters concern) bool {
	return slices.ContainsFunc(panels, func(p Panel) bool {
		if p.Tree != nil {
			return p.Tree.holds(matters)
		}
		return slices.Contains(p.Arcs.centres(matters), true)
	})
}

// holds reports whether the node or one below it matters.
func (n *Node) holds(matters concern) bool {
	for node := range n.All {
		if matters(node.Mark, node.Highlighted) {
			return true
		}
	}
	return false
}

// A span is the words from start up to end.
type span struct{ start, end int }

// focusTrees returns the smallest phrase, with the same words in each tree, that holds all that matters, folded.
func focusTrees(trees []*Node, matters concern) []*Node {
	var words span
	widen := func(n *Node) {
		if words.end == 0 {
			words = span{n.start, n.end}
		} else if n.end > 0 {
			words = span{min(words.start, n.start), max(words.end, n.end)}
		}
	}
	for _, t := range trees {
		for n := range t.All {
			if matters(n.Mark, n.Highlighted) {
				widen(n)
			}
		}
	}
	parts := slices.Clone(trees)
	for tried := (span{}); tried != words; {
		tried = words
		for i, t := range trees {
			parts[i] = t.around(words, matters)
			widen(parts[i])
		}
	}
	return foldTrees(parts, matters)
}

// around returns the lowest phrase without a gap over the words. It stops above
// a phrase that matters, so that this is seen in its parent.
func (n *Node) around(words span, matters concern) *Node {
	if matters(n.Mark, n.Highlighted) {
		return n
	}
	for _, kid := range n.Kids {
		covers := len(kid.Kids) > 0 && !kid.gapped && kid.start <= words.start && words.end <= kid.end
		if covers && !matters(kid.Mark, kid.Highlighted) {
			return kid.around(words, matters)
		}
	}
	return n
}

// A folding finds the places where every tree of a sentence can be folded.
type folding struct {
	matters concern
	trees   int          // those with words; a failed parse does not keep the others open
	phrases map[span]int // how many trees have a phrase here that can be a triangle
	seams   map[int]int  // how many have, on both sides of this place, siblings that can be left out
}

func foldTrees(trees []*Node, matters concern) []*Node {
	f := folding{matters: matters, phrases: map[span]int{}, seams: map[int]int{}}
	for _, t := range trees {
		if len(t.Kids) == 0 {
			continue
		}
		f.trees++
		phrases := map[span]bool{}
		for _, kid := range t.Kids {
			f.findPhrases(kid, phrases)
		}
		for words := range phrases {
			f.phrases[words]++
		}
	}
	folded := make([]*Node, len(trees))
	for i, t := range trees {
		folded[i] = f.foldKids(t)
		for n := range folded[i].All {
			f.countSeams(n)
		}
	}
	for _, t := range folded {
		for n := range t.All {
			n.Kids = f.withGaps(n.Kids)
		}
	}
	return folded
}

// findPhrases notes the phrases that can be triangles, and reports whether the node holds anything that matters.
func (f *folding) findPhrases(n *Node, phrases map[span]bool) bool {
	below := false
	for _, kid := range n.Kids {
		below = f.findPhrases(kid, phrases) || below
	}
	if !below && f.foldable(n) {
		phrases[span{n.start, n.end}] = true
	}
	return below || f.matters(n.Mark, n.Highlighted)
}

// foldable reports whether a phrase can be a triangle if nothing below it
// matters. A wrong bracket stays open, to show what it groups.
func (f *folding) foldable(n *Node) bool {
	return len(n.Kids) > 0 && n.end-n.start > 1 && !n.gapped && !f.matters(n.Mark, false)
}

// foldKids returns a copy of n with triangles below it.
func (f *folding) foldKids(n *Node) *Node {
	open := *n
	open.Kids = slices.Clone(n.Kids)
	for i, kid := range n.Kids {
		agreed := f.phrases[span{kid.start, kid.end}] == f.trees
		if agreed && f.foldable(kid) && !slices.ContainsFunc(kid.Kids, f.mattersIn) {
			open.Kids[i] = kid.triangle()
		} else {
			open.Kids[i] = f.foldKids(kid)
		}
	}
	return &open
}

func (f *folding) mattersIn(n *Node) bool { return n.holds(f.matters) }

func (n *Node) triangle() *Node {
	words := Panel{Tree: n}.Words()
	if len(words) > foldedWords {
		words = []string{words[0], words[1], Gap, words[len(words)-1]}
	}
	folded := *n
	folded.Kids, folded.Folded, folded.Word = nil, true, strings.Join(words, " ")
	return &folded
}

// countSeams counts the places between children that take one column each and do not matter.
func (f *folding) countSeams(n *Node) {
	dispensable := func(kid *Node) bool {
		leaf := kid
		for len(leaf.Kids) == 1 {
			leaf = leaf.Kids[0]
		}
		return len(leaf.Kids) == 0 && !f.mattersIn(kid)
	}
	for i := 1; i < len(n.Kids); i++ {
		before, after := n.Kids[i-1], n.Kids[i]
		if before.end > 0 && before.end == after.start && dispensable(before) && dispensable(after) {
			f.seams[after.start]++
		}
	}
}

// withGaps returns children with the middle of each long run that does not matter left out.
func (f *folding) withGaps(kids []*Node) (kept []*Node) {
	inside := func(kid *Node) bool { return f.seams[kid.start] == f.trees && f.seams[kid.end] == f.trees }
	for len(kids) > 0 {
		run := 0
		for run < len(kids) && inside(kids[run]) {
			run++
		}
		if run < shortestGap {
			kept, kids = append(kept, kids[0]), kids[1:]
			continue
		}
		gap := &Node{Word: Gap, Mark: Faint, Index: -1, start: kids[0].start, end: kids[run-1].end}
		kept, kids = append(kept, gap), kids[run:]
	}
	return kept
}

// foldArcs keeps the words that matter in any row, their heads on both sides,
// and a neighbour on each side of these. Each run of other words becomes one Gap.
func foldArcs(rows []*Arcs, matters concern) []*Arcs {
	kept := map[int]bool{} // by number, from 1
	keep := func(word int) {
		if word > 0 {
			kept[word-1], kept[word], kept[word+1] = true, true, true
		}
	}
	for _, row := range rows {
		centres := row.centres(matters)
		for i, centre := range centres {
			if centre {
				keep(i + 1)
			}
		}
		for _, arc := range slices.Concat(row.Above, row.Below) {
			if centres[arc.Dependent-1] {
				keep(arc.Head)
			}
		}
	}
	folded := slices.Clone(rows)
	for i, row := range rows {
		if len(kept) > 0 {
			folded[i] = row.only(kept)
		}
	}
	return folded
}

// centres returns, for each word, whether it or an arc into it matters.
func (a *Arcs) centres(matters concern) []bool {
	centres := make([]bool, len(a.Words))
	for i, w := range a.Words {
		centres[i] = matters(w.Mark, w.Highlighted)
	}
	for _, arc := range slices.Concat(a.Above, a.Below) {
		if matters(arc.Mark, arc.Highlighted) {
			centres[arc.Dependent-1] = true
		}
	}
	return centres
}

func (a *Arcs) only(kept map[int]bool) *Arcs {
	var words []Word
	number := make([]int, len(a.Words)+1)
	for at := 1; at <= len(a.Words); at++ {
		afterKept, beforeKept := at == 1 || kept[at-1], at == len(a.Words) || kept[at+1]
		switch {
		case kept[at] || afterKept && beforeKept: // A gap of one word would save nothing.
			words = append(words, a.Words[at-1])
			number[at] = len(words)
		case afterKept:
			words = append(words, Word{Text: Gap, Mark: Faint})
		}
	}
	return a.Renumbered(words, number)
}
