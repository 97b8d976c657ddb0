package bias

import "slices"

// A space is the explored part of the tree of all patterns. Each pattern is its
// parent plus one last node, on the rightmost path (Asai et al. 2002), so each
// is met once.
type space struct {
	maxNodes, minSupport int

	labels   []Label // by number, in the order first met
	nodes    []spot  // of all searched trees
	patterns []candidate
	within   [][]int32 // by tree: the explored patterns that it contains

	// Scratch memory of expand.
	found   []places // by label
	touched []int32
	path    []spot
	scan    int32
}

// A spot is a node of a searched tree. A link to no node is -1.
type spot struct {
	label, parent, firstChild, nextSibling, tree int32
	scan                                         int32 // the last scan of siblings that passed it
}

// A candidate is an explored pattern.
type candidate struct {
	parent      int32 // -1 for a single node
	label       int32 // of its last node
	depth, size int32 // the depth of its last node, from 0; its number of nodes
	places
}

// places are where a pattern occurs.
type places struct {
	trees []int32
	ends  []int32 // the matches of its last node, tree by tree; nil once it is expanded, or if it cannot grow
}

// newSpace explores the patterns of one node.
func newSpace(trees []Tree, maxNodes, minSupport int) *space {
	s := &space{maxNodes: maxNodes, minSupport: minSupport, within: make([][]int32, len(trees))}
	size, numbers := 0, map[uint64]int32{}
	for _, t := range trees {
		size += len(t)
	}
	s.nodes = make([]spot, 0, size)
	for i, t := range trees {
		base := len(s.nodes)
		s.within[i] = make([]int32, 0, 8*len(t))
		for _, n := range t {
			number, ok := numbers[n.key()]
			if !ok {
				number, s.labels = int32(len(s.labels)), append(s.labels, n.Label)
				numbers[n.key()] = number
			}
			s.nodes = append(s.nodes, spot{number, -1, -1, -1, int32(i), 0})
		}
		for n := range t {
			link := &s.nodes[base+n].firstChild
			for kid := range t.Children(n) {
				*link, s.nodes[base+kid].parent = int32(base+kid), int32(base+n)
				link = &s.nodes[base+kid].nextSibling
			}
		}
	}
	s.found = make([]places, len(s.labels))
	for n, node := range s.nodes {
		if !s.labels[node.label].Kind.IsLeaf() {
			s.note(int32(n))
		}
	}
	s.admit(candidate{parent: -1, size: 1})
	return s
}

// expand explores the patterns that are p plus one node.
func (s *space) expand(p int32) {
	from := s.patterns[p]
	s.patterns[p].ends = nil
	// Fetching all spots first lets the processor wait for many at once.
	s.path = s.path[:0]
	for _, end := range from.ends {
		s.path = append(s.path, s.nodes[end])
	}
	for _, end := range s.path {
		for n := end.firstChild; n >= 0; n = s.nodes[n].nextSibling {
			s.note(n)
		}
	}
	s.admit(candidate{parent: p, depth: from.depth + 1, size: from.size + 1})
	// The new node may also be a later sibling of a node on the path to the last one.
	for depth := from.depth; depth > 0; depth-- {
		s.scan++
		for _, end := range s.path {
			for n := end.nextSibling; n >= 0 && s.nodes[n].scan != s.scan; n = s.nodes[n].nextSibling {
				s.nodes[n].scan = s.scan
				s.note(n)
			}
		}
		s.admit(candidate{parent: p, depth: depth, size: from.size + 1})
		for i := 0; i < len(s.path) && depth > 1; i++ {
			s.path[i] = s.nodes[s.path[i].parent]
		}
	}
}

// note files a node under its label.
func (s *space) note(n int32) {
	node := &s.nodes[n]
	f := &s.found[node.label]
	if len(f.trees) == 0 {
		s.touched = append(s.touched, node.label)
	}
	if len(f.trees) == 0 || f.trees[len(f.trees)-1] != node.tree {
		f.trees = append(f.trees, node.tree)
	}
	f.ends = append(f.ends, n)
}

// admit adds c with each label under which nodes of enough trees are filed.
func (s *space) admit(c candidate) {
	for _, label := range s.touched {
		f := s.found[label]
		s.found[label] = places{f.trees[:0], f.ends[:0]}
		if len(f.trees) < s.minSupport {
			continue
		}
		c.label, c.places = label, places{trees: slices.Clone(f.trees)}
		if int(c.size) < s.maxNodes {
			c.ends = slices.Clone(f.ends)
		}
		for _, t := range f.trees {
			s.within[t] = append(s.within[t], int32(len(s.patterns)))
		}
		s.patterns = append(s.patterns, c)
	}
	s.touched = s.touched[:0]
}

// steps returns the depth and the label's number of each node of p, in pre-order.
func (s *space) steps(p int32) []int32 {
	steps := make([]int32, 2*s.patterns[p].size)
	for at := len(steps); p >= 0; p, at = s.patterns[p].parent, at-2 {
		steps[at-2], steps[at-1] = s.patterns[p].depth, s.patterns[p].label
	}
	return steps
}

// before orders patterns by size, then in a way that does not depend on when
// they were explored.
func (s *space) before(p, q int32) bool {
	if a, b := s.patterns[p].size, s.patterns[q].size; a != b {
		return a < b
	}
	return slices.Compare(s.steps(p), s.steps(q)) < 0
}

// pattern returns p as a tree.
func (s *space) pattern(p int32) Tree {
	var t Tree
	var path []int // from the top to the last node
	for step := range slices.Chunk(s.steps(p), 2) {
		path = append(path[:step[0]], len(t))
		t = append(t, Node{Label: s.labels[step[1]]})
		for _, above := range path {
			t[above].End = int32(len(t))
		}
	}
	return t
}
