package format

import (
	"slices"
	"sync/atomic"
)

// GoldInfo is what the reading of an output needs to know of its gold. But for
// the size, it comes from the gold's sample.
type GoldInfo struct {
	sizes []*atomic.Int64 // see Reader.size; one for each of the gold's files
}

// JoinGold describes gold that is several files, one after another. There must be at least one.
func JoinGold(files ...*GoldInfo) *GoldInfo {
	all := *files[0]
	for _, file := range files[1:] {
		all.sizes = slices.Concat(all.sizes, file.sizes)
	}
	return &all
}

// size returns how long the gold's text is known to be so far, in bytes.
func (g *GoldInfo) size() int {
	total := 0
	for _, size := range g.sizes {
		total += int(size.Load())
	}
	return total
}
