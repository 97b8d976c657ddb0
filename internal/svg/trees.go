package svg

import (
	"slices"

	"github.com/corral/corral/internal/diagram"
)

// A phrase stands over some of its own words, one row above every narrower phrase
// that lies between its first word and its last. Lines run only straight down or
// across. So no label can be overlapped, and lines meet only where a phrase has a
// gap: there its bar hops over the lines that rise from the words in the gap.
const (
	tagY      = -18
	phraseRow = 30
	forkDrop  = 15 // from the middle of a phrase's label to the bar over its children
	hopSize   = 5  // the height of a hop, and half its width
)

// A run is the columns, or the pixels, from start up to end.
type run struct{ start, end int }

func (r run) size() int { return r.end - r.start }

type treeNode struct {
	*diagram.Node
	label, word label
	parent      *treeNode
	kids        []*treeNode
	runs        []run // the columns of its words; one unless it has gaps
	level       int   // 0 for a tag or a bare label
}

// extent returns the columns from the node's first word to its last.
func (n *treeNode) extent() run { return run{n.runs[0].start, n.runs[len(n.runs)-1].end} }

// home returns the columns that the node's label stands over.
func (n *treeNode) home() run {
	return slices.MaxFunc(n.runs, func(a, b run) int { return a.size() - b.size() })
}

// A treePlan holds a tree's nodes, with the children before their parent.
type treePlan []*treeNode

func newTreePlan(top *diagram.Node, wordRole role) treePlan {
	column := map[*diagram.Node]int{}
	for i, leaf := range top.Leaves() {
		column[leaf] = i
	}
	var p treePlan
	var add func(n *diagram.Node) *treeNode
	add = func(n *diagram.Node) *treeNode {
		t := newTreeNode(n, wordRole)
		if len(n.Kids) == 0 {
			t.runs = []run{{column[n], column[n] + 1}}
		}
		for _, kid := range n.Kids {
			child := add(kid)
			child.parent = t
			t.kids, t.runs = append(t.kids, child), append(t.runs, child.runs...)
		}
		t.runs = joined(t.runs)
		p = append(p, t)
		return t
	}
	add(top)
	p.stack(len(column))
	return p
}

func newTreeNode(n *diagram.Node, wordRole role) *treeNode {
	t := &treeNode{Node: n}
	labelRole := phrase
	if len(n.Kids) == 0 {
		wordMark := diagram.Unmarked
		if n.Mark == diagram.Faint || n.Label == "" {
			wordMark = n.Mark
		}
		t.word = newLabel(n.Word, wordRole, wordMark)
		t.word.highlighted, t.word.rightToLeft = n.Highlighted && !n.Folded, n.RightToLeft
		if n.Word != "" && !n.Folded {
			labelRole = tag
		}
	}
	t.label = newLabel(n.Label, labelRole, n.Mark)
	t.label.highlighted = n.Highlighted
	return t
}

// joined sorts runs, and joins those that touch.
func joined(runs []run) []run {
	slices.SortFunc(runs, func(a, b run) int { return a.start - b.start })
	result := runs[:1]
	for _, r := range runs[1:] {
		last := &result[len(result)-1]
		if last.end == r.start {
			last.end = r.end
		} else {
			result = append(result, r)
		}
	}
	return result
}

// stack gives each node its level.
func (p treePlan) stack(words int) {
	fromNarrowest := slices.Clone(p)
	slices.SortStableFunc(fromNarrowest, func(a, b *treeNode) int { return a.extent().size() - b.extent().size() })
	highest := make([]int, words)
	for _, n := range fromNarrowest {
		under := highest[n.extent().start:n.extent().end]
		if len(n.kids) > 0 || n.Folded {
			n.level = slices.Max(under) + 1
		}
		for i := range under {
			under[i] = n.level
		}
	}
}

func (p treePlan) reserve(c *columns) {
	for _, n := range p {
		home := n.home()
		if home.size() == 1 {
			c.fit(home.start, n.word)
			c.fit(home.start, n.label)
		} else {
			c.widen(2*home.start, 2*home.end, 2*(n.label.half+gutter))
		}
	}
}

func (p treePlan) draw(c *columns, s *scene) {
	for _, n := range p {
		home := n.home()
		x := c.middle(home.start)
		if len(n.kids) > 0 {
			left, right := c.span(home.start, home.end)
			half := n.label.half + gutter
			x = min(max(stemX(n.kidTops()), left+half), right-half)
		}
		s.put(&n.label, x, tagY-n.level*phraseRow)
		s.put(&n.word, x, 0)
	}
	for _, n := range p {
		switch {
		case len(n.kids) > 0:
			s.fork(n.bottom(), n.label.at.y+forkDrop, n.kidTops(), p.risingPast(n))
		case n.Folded:
			x, half, base := n.word.at.x, max(n.word.half-padding, padding), n.word.box().top-1
			s.line(n.bottom(), point{x - half, base}, point{x + half, base}, n.bottom())
		default:
			continue
		}
		s.stroke(stroke{mark: n.Mark, highlighted: n.Highlighted})
	}
}

// kidTops returns where the lines to the node's children end, from the left.
func (n *treeNode) kidTops() []point {
	tops := make([]point, len(n.kids))
	for i, kid := range n.kids {
		tops[i] = kid.top()
	}
	slices.SortFunc(tops, func(a, b point) int { return a.x - b.x })
	return tops
}

// risingPast returns the places, from the left, where lines of other phrases pass the height of a phrase with gaps.
func (p treePlan) risingPast(n *treeNode) (xs []int) {
	if len(n.runs) == 1 {
		return nil
	}
	for _, other := range p {
		if other.level < n.level && other.parent != nil && other.parent.level > n.level {
			xs = append(xs, other.top().x)
		}
	}
	slices.Sort(xs)
	return xs
}

// stemX returns the middle of the children, or the place of a child so near to
// it that the step between them would look like a slip.
func stemX(tops []point) int {
	x := (tops[0].x + tops[len(tops)-1].x) / 2
	for _, top := range tops {
		if abs(top.x-x) < 10 {
			return top.x
		}
	}
	return x
}

// top returns where the line from the node's parent ends.
func (n *treeNode) top() point {
	switch {
	case n.label.text != "":
		return point{n.label.at.x, n.label.box().top}
	case n.level == 0 && n.word.text != "":
		return point{n.word.at.x, n.word.box().top}
	}
	return n.label.at
}

// bottom returns where the lines to the node's children start.
func (n *treeNode) bottom() point {
	if n.label.text == "" {
		return n.label.at
	}
	return point{n.label.at.x, n.label.box().bottom}
}

// fork joins a phrase to its children by a bar at the given height, which hops over the given places.
func (s *scene) fork(from point, bar int, tops []point, hops []int) {
	first, last := tops[0], tops[len(tops)-1]
	if len(tops) == 1 && from.x == first.x {
		s.line(from, first)
		return
	}
	s.line(slices.Concat([]point{first}, barWithHops(first.x, last.x, bar, hops), []point{last})...)
	for i := 1; i < len(tops)-1; i++ {
		s.line(point{tops[i].x, bar}, tops[i])
	}
	switch {
	case from.x < first.x:
		s.line(append([]point{from}, barWithHops(from.x, first.x, bar, hops)...)...)
	case from.x > last.x:
		s.line(append(barWithHops(last.x, from.x, bar, hops), from)...)
	default:
		s.line(from, point{from.x, bar})
	}
}

// barWithHops returns the points of a level line at the height y.
func barWithHops(left, right, y int, hops []int) []point {
	points := []point{{left, y}}
	for _, x := range hops {
		if left < x && x < right {
			points = append(points, point{x - hopSize, y}, point{x - hopSize + 2, y - hopSize + 1},
				point{x, y - hopSize}, point{x + hopSize - 2, y - hopSize + 1}, point{x + hopSize, y})
		}
	}
	return append(points, point{right, y})
}

func abs(n int) int { return max(n, -n) }
