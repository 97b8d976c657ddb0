package bracket

import "github.com/corral/corral/internal/tree"

// A word's lineage lists the labels of its phrases from the top down, with marks
// where they start and end. The leaf-ancestor metric compares two of them.

// The marks in a lineage. No label has these numbers.
const (
	PhraseStart = ^tree.Sym(0) - iota
	PhraseEnd
	GapBefore // for discontinuous phrases
	GapAfter
)

// UsualDepth is the length of a lineage that needs no memory from the heap.
const UsualDepth = 32

// Similarity returns 1 less the distance of two lineages over the sum of their lengths.
func Similarity(a, b []tree.Sym) float64 {
	return 1 - float64(Distance(a, b))/float64(max(1, len(a)+len(b)))
}

// longestAligned is the most items of a lineage that are aligned. Aligning takes
// quadratic time for each word, and no real tree is nearly so deep.
const longestAligned = 512

// Distance returns the Levenshtein distance. If both lineages differ over more than
// longestAligned items, it compares those position by position, which can only give more.
func Distance(a, b []tree.Sym) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(b) == 0 {
		return len(a)
	}
	if len(b) > longestAligned {
		differences := len(a) - len(b)
		for i, item := range b {
			if item != a[i] {
				differences++
			}
		}
		return differences
	}
	// row[j] is the distance between the items of a so far and b[:j+1].
	var memory [UsualDepth / 2]int32
	row := memory[:0]
	for j := range int32(len(b)) {
		row = append(row, j+1)
	}
	for i, item := range a {
		diagonal, left := int32(i), int32(i+1)
		for j, other := range b {
			if item != other {
				diagonal++
			}
			left, diagonal = min(diagonal, left+1, row[j]+1), row[j]
			row[j] = left
		}
	}
	return int(row[len(b)-1])
}
