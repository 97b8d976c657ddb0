package gaps

import (
	"math"
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// lineages is the memory of LeafAncestor.
type lineages struct {
	gold, parse   []tree.Sym
	ancestors     []int32
	goldExtents   []extent
	parsedExtents []extent
}

// An extent is the places of a node's first and last word.
type extent struct{ first, last int32 }

// LeafAncestor returns the leaf-ancestor score (Sampson and Babarczy 2003), from
// 0 to 1, of the pair that was last compared. A failed parse scores 0.
func (s *Scorer) LeafAncestor() float64 {
	words := len(s.parse.Places)
	if words == 0 {
		return 0
	}
	l := &s.lineages
	l.goldExtents, l.parsedExtents = s.gold.extents(l.goldExtents), s.parse.extents(l.parsedExtents)
	sum := 0.0
	for place := range int32(words) {
		l.gold = s.appendLineage(l.gold[:0], &s.gold, l.goldExtents, place)
		l.parse = s.appendLineage(l.parse[:0], &s.parse, l.parsedExtents, place)
		sum += bracket.Similarity(l.gold, l.parse)
	}
	return sum / float64(words)
}

// extents returns the extent of each node, in the given memory.
func (t *side) extents(memory []extent) []extent {
	extents := scratch.Sized(memory, len(t.Nested.Nodes))
	for i := range extents {
		extents[i] = extent{math.MaxInt32, -1}
	}
	widen := func(node int32, by extent) {
		extents[node] = extent{min(extents[node].first, by.first), max(extents[node].last, by.last)}
	}
	for i, place := range t.Places {
		widen(t.owners[i], extent{place, place})
	}
	for i := len(extents) - 1; i > 0; i-- {
		widen(t.parents[i], extents[i])
	}
	return extents
}

// appendLineage appends the labels of a word's phrases from the top down. The
// highest phrase that ends at the word, or breaks off there, has a mark before its
// label. The highest that starts at it, or goes on there, has one after.
func (s *Scorer) appendLineage(lineage []tree.Sym, t *side, extents []extent, place int32) []tree.Sym {
	ancestors := s.lineages.ancestors[:0]
	for node := t.owners[t.ranks[place]]; node > 0; node = t.parents[node] {
		ancestors = append(ancestors, node)
	}
	s.lineages.ancestors = ancestors

	var used [4]bool // by mark
	add := func(mark tree.Sym) {
		if !used[bracket.PhraseStart-mark] {
			used[bracket.PhraseStart-mark], lineage = true, append(lineage, mark)
		}
	}
	for _, i := range slices.Backward(ancestors) {
		n := t.Nested.Nodes[i]
		if !s.isPhrase(int(i), n) {
			continue
		}
		lacks := func(neighbour int32) bool { return t.ranks[neighbour] < n.Start || t.ranks[neighbour] >= n.End }
		if place == extents[i].last {
			add(bracket.PhraseEnd)
		} else if lacks(place + 1) {
			add(bracket.GapAfter)
		}
		lineage = append(lineage, n.Label)
		if place == extents[i].first {
			add(bracket.PhraseStart)
		} else if lacks(place - 1) {
			add(bracket.GapBefore)
		}
	}
	return lineage
}
