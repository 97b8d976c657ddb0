package svg

import "github.com/corral/corral/internal/diagram"

// A phrase stands one row above its highest child, within the columns of its own
// words, and lines run only straight down or across. So nothing can overlap.
const (
	tagY      = -18
	phraseRow = 30
	forkDrop  = 15 // from the middle of a phrase's label to the bar over its children
)

type treeNode struct {
	*diagram.Node
	label, word label
	start, end  int // columns
	level       int // 0 for a tag or a bare label
	first       int // where its descendants start in the plan
}

// A treePlan holds a tree's nodes with the children before their parent.
type treePlan []treeNode

func newTreePlan(top *diagram.Node) treePlan {
	size := 0
	for range top.All {
		size++
	}
	p, column := make(treePlan, 0, size), 0
	var add func(n *diagram.Node)
	add = func(n *diagram.Node) {
		t := treeNode{Node: n, start: column, first: len(p)}
		for _, kid := range n.Kids {
			add(kid)
			t.level = max(t.level, p[len(p)-1].level+1)
		}
		labelRole, wordMark := phrase, diagram.Unmarked
		if len(n.Kids) == 0 {
			column++
			if n.Mark == diagram.Faint || n.Label == "" {
				wordMark = n.Mark
			}
			t.word = newLabel(n.Word, word, wordMark)
			if n.Folded {
				t.level = 1
			} else if n.Word != "" {
				labelRole = tag
			}
		}
		t.label, t.end = newLabel(n.Label, labelRole, n.Mark), column
		p = append(p, t)
	}
	add(top)
	return p
}

func (p treePlan) reserve(c *columns) {
	for i := range p {
		if n := &p[i]; n.end-n.start == 1 {
			c.fit(n.start, n.word)
			c.fit(n.start, n.label)
		} else {
			c.widen(2*n.start, 2*n.end, 2*(n.label.half+gutter))
		}
	}
}

func (p treePlan) draw(c *columns, s *scene) {
	var tops []point // of a phrase's children, from the last
	for i := range p {
		n := &p[i]
		x, y := c.middle(n.start), tagY-n.level*phraseRow
		tops = tops[:0]
		for kid := i - 1; kid >= n.first; kid = p[kid].first - 1 {
			tops = append(tops, p[kid].top())
		}
		if len(tops) > 0 {
			left, right := c.span(n.start, n.end)
			room := n.label.half + gutter
			x = min(max(stemX(tops), left+room), right-room)
		}
		s.put(&n.label, x, y)
		s.put(&n.word, x, 0)
		if len(tops) > 0 {
			s.fork(n.bottom(), y+forkDrop, tops)
			s.stroke(n.Mark, false)
		} else if n.Folded {
			half, base := max(n.word.half-padding, padding), n.word.box().top-1
			s.line(n.bottom(), point{x - half, base}, point{x + half, base}, n.bottom())
			s.stroke(n.Mark, false)
		}
	}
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

// fork joins a phrase to its children by a bar at the given height.
func (s *scene) fork(from point, bar int, tops []point) {
	first, last := tops[len(tops)-1], tops[0]
	if len(tops) == 1 && from.x == first.x {
		s.line(from, first)
		return
	}
	s.line(first, point{first.x, bar}, point{last.x, bar}, last)
	for i := len(tops) - 2; i > 0; i-- {
		s.line(point{tops[i].x, bar}, tops[i])
	}
	if onBar := min(max(from.x, min(first.x, last.x)), max(first.x, last.x)); onBar != from.x {
		s.line(from, point{from.x, bar}, point{onBar, bar})
	} else {
		s.line(from, point{from.x, bar})
	}
}

func (p treePlan) appendLabels(labels []*label, places diagram.Places) []*label {
	for i := range p {
		if places.Has(p[i].Node) {
			labels = append(labels, &p[i].label, &p[i].word)
		}
	}
	return labels
}

func abs(n int) int { return max(n, -n) }
