package compare

import (
	"fmt"
	"slices"
	"strconv"
)

// Buckets cut whole numbers into ranges. They hold the least number of each, rising.
type Buckets []int

// SentenceLengths are the ranges of sentence length, in words.
var SentenceLengths = Buckets{1, 11, 21, 31, 41, 51}

// Of returns the index of the range that holds n. Numbers below the first count in it.
func (b Buckets) Of(n int) int {
	i, _ := slices.BinarySearch(b, n+1)
	return max(0, i-1)
}

// Range returns the least and the greatest number of a range; the last has 0 for the greatest.
func (b Buckets) Range(i int) (least, greatest int) {
	if i == len(b)-1 {
		return b[i], 0
	}
	return b[i], b[i+1] - 1
}

// Names returns "3", "4–5", "6+" and the like.
func (b Buckets) Names() []string {
	names := make([]string, len(b))
	for i := range b {
		switch least, greatest := b.Range(i); {
		case i == len(b)-1:
			names[i] = fmt.Sprintf("%d+", least)
		case least == greatest:
			names[i] = strconv.Itoa(least)
		default:
			names[i] = fmt.Sprintf("%d–%d", least, greatest)
		}
	}
	return names
}
