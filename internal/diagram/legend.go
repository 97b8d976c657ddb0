package diagram

import "slices"

// A Key explains one mark of a drawing.
type Key struct {
	Mark   Mark
	Sample string // a label to show the mark on
	Text   string
}

// Unknown is the Sample of the key for an arc from Elsewhere.
const Unknown = "?"

// The keys of all marks, for each kind of drawing.
var (
	TreeKeys = []Key{
		{Missing, "NP", "missing from the parse"},
		{Extra, "NP", "extra in the parse"},
		{Crossing, "NP", "missing or extra, and crossing a bracket of the other tree"},
		{Mislabel, "NN", "wrong tag"},
	}
	ArcKeys = []Key{
		{Missing, "dep", "gold arc or word that the parse lacks"},
		{Extra, "dep", "wrong head, or words as the parser split them"},
		{Mislabel, "dep", "wrong relation or tag"},
		{Extra, Unknown, "its head is no word of the gold sentence"},
	}
)

// Legend returns the keys of the error marks that the panels use.
func Legend(panels []Panel) []Key {
	var inTrees, inArcs [Faint + 1]bool
	elsewhere := false
	for _, p := range panels {
		used := &inArcs
		if p.Tree != nil {
			used = &inTrees
		} else if slices.ContainsFunc(p.Arcs.Below, func(a Arc) bool { return a.Head == Elsewhere }) {
			elsewhere = true
		}
		for mark := range p.Marks {
			used[mark] = true
		}
	}
	var keys []Key
	add := func(all []Key, used [Faint + 1]bool) {
		for _, key := range all {
			if used[key.Mark] && (key.Sample != Unknown || elsewhere) {
				keys = append(keys, key)
			}
		}
	}
	add(TreeKeys, inTrees)
	add(ArcKeys, inArcs)
	return keys
}

// Marks yields the mark of every node, word and arc of the panel.
func (p Panel) Marks(yield func(Mark) bool) {
	if p.Tree != nil {
		p.Tree.All(func(n *Node) bool { return yield(n.Mark) })
		return
	}
	for _, w := range p.Arcs.Words {
		if !yield(w.Mark) || !yield(w.OtherMark) {
			return
		}
	}
	for _, side := range [][]Arc{p.Arcs.Above, p.Arcs.Below} {
		for _, arc := range side {
			if !yield(arc.Mark) {
				return
			}
		}
	}
}
