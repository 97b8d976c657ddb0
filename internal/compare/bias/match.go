package bias

import "slices"

// matchAt reports whether the pattern's subtree at p matches with its top at
// node n of t. Taking the first child that fits never spoils a later one.
func matchAt(pattern Tree, p int32, t Tree, n int32) bool {
	want := p + 1
	for kid := n + 1; want < pattern[p].End && kid < t[n].End; kid = t[kid].End {
		if pattern[want].Label == t[kid].Label && matchAt(pattern, want, t, kid) {
			want = pattern[want].End
		}
	}
	return want == pattern[p].End
}

// Matches returns a match for each node of t at which the pattern's top
// matches: the node of t for each node of the pattern.
func (t Tree) Matches(pattern Tree) [][]Node {
	var all [][]Node
	for n := range int32(len(t)) {
		if t[n].Label == pattern[0].Label && matchAt(pattern, 0, t, n) {
			all = append(all, appendMatch(nil, pattern, 0, t, n))
		}
	}
	return all
}

func appendMatch(match []Node, pattern Tree, p int32, t Tree, n int32) []Node {
	match = append(match, t[n])
	for want, kid := p+1, n+1; want < pattern[p].End; kid = t[kid].End {
		if pattern[want].Label == t[kid].Label && matchAt(pattern, want, t, kid) {
			match, want = appendMatch(match, pattern, want, t, kid), pattern[want].End
		}
	}
	return match
}

// Related reports whether either pattern contains the other.
func (t Tree) Related(u Tree) bool { return t.Matches(u) != nil || u.Matches(t) != nil }

// A counter counts many patterns in one walk over a tree.
type counter struct {
	patterns []Tree
	byTop    map[uint64][]probe
	counts   []int32 // by pattern, in the last tree
	found    []int32 // the patterns whose count is not 0
}

// A probe is a pattern with a summary of the children that its top must have.
type probe struct {
	children uint64
	pattern  int32
}

func (l Label) key() uint64 { return uint64(l.Text)<<8 | uint64(l.Kind) }

// childBits sets one of 64 bits for each child's label. It only spares work:
// which bit that is has no bearing on any result.
func childBits(t Tree, n int32) (bits uint64) {
	for kid := n + 1; kid < t[n].End; kid = t[kid].End {
		bits |= 1 << (t[kid].key() * 0x9E3779B97F4A7C15 >> 58)
	}
	return bits
}

func newCounter(patterns []Tree) *counter {
	c := &counter{patterns: patterns, byTop: map[uint64][]probe{}, counts: make([]int32, len(patterns))}
	for i, p := range patterns {
		c.byTop[p[0].key()] = append(c.byTop[p[0].key()], probe{childBits(p, 0), int32(i)})
	}
	return c
}

// count counts each pattern once for every node of t at which its top matches.
func (c *counter) count(t Tree) {
	for _, p := range c.found {
		c.counts[p] = 0
	}
	c.found = c.found[:0]
	for n := range int32(len(t)) {
		if t[n].Kind.IsLeaf() {
			continue
		}
		lacking := ^childBits(t, n)
		for _, p := range c.byTop[t[n].key()] {
			if p.children&lacking == 0 && matchAt(c.patterns[p.pattern], 0, t, n) {
				if c.counts[p.pattern]++; c.counts[p.pattern] == 1 {
					c.found = append(c.found, p.pattern)
				}
			}
		}
	}
	slices.Sort(c.found)
}
