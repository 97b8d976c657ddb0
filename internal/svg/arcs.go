package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corral/corral/internal/diagram"
)

// An arc rises from its head, runs level with its label in a gap, and falls to an
// arrowhead on its dependent. It lies one level beyond every shorter arc that it
// shares any width with.
const (
	firstLevel = 24 // from the words to the lowest arcs
	levelStep  = 18
	port       = 6    // from the middle of a word to where arcs leave it
	shoulder   = port // the least length of an arc on each side of its label
	tipLength  = 6
	stubLength = 12 // of the arrow into a word whose head is elsewhere
	textRow    = 16
)

type placedArc struct {
	diagram.Arc
	label    label
	level    int // from 1; 0 for a stub
	from, to int // the columns between which the label stands
}

// ends returns the arc's first and last column, which for a root or a stub are the same.
func (a *placedArc) ends() (first, last int) {
	if a.Head <= 0 {
		return a.Dependent - 1, a.Dependent - 1
	}
	return min(a.Head, a.Dependent) - 1, max(a.Head, a.Dependent) - 1
}

// stack gives each arc over so many words its level and its label's columns, and
// returns them from the shortest. Roots lie beyond all others.
func stack(arcs []diagram.Arc, words int) (placed []placedArc, levels int) {
	placed = make([]placedArc, len(arcs))
	order := make([]int, len(arcs)) // each arc's length and index in one number
	for i, arc := range arcs {
		order[i] = i
		if arc.Head > 0 {
			order[i] += abs(arc.Head-arc.Dependent) * len(arcs)
		}
	}
	slices.Sort(order)
	over, legs := make([]int, words), make([]int, words) // the highest level after, and at, each word
	for i := range placed {
		a := &placed[i]
		a.Arc = arcs[order[i]%len(arcs)]
		a.label = newLabel(a.Label, relation, a.Mark)
		a.label.highlighted = a.Highlighted
		if first, last := a.ends(); first < last {
			a.level = slices.Max(over[first:last]) + 1
			for gap := first; gap < last; gap++ {
				over[gap] = a.level
			}
			levels = max(levels, a.level)
		}
	}
	top := levels + 1
	for i := range placed {
		a := &placed[i]
		if a.Head == 0 {
			a.level, levels = top, top
		}
		first, last := a.ends()
		legs[first], legs[last] = max(legs[first], a.level), max(legs[last], a.level)
	}
	for i := range placed {
		placed[i].findRoom(legs)
	}
	return placed, levels
}

// findRoom picks the longest stretch of the arc that no other arc's leg crosses.
func (a *placedArc) findRoom(legs []int) {
	first, last := a.ends()
	a.from, a.to = first, first
	for start, at := first, first+1; at <= last; at++ {
		if at == last || legs[at] > a.level {
			if at-start > a.to-a.from {
				a.from, a.to = start, at
			}
			start = at
		}
	}
}

type arcsPlan struct {
	*diagram.Arcs
	words        [][3]label // each word, its tag, and what the parser has instead
	above, below []placedArc
	levels       [2]int
}

func newArcsPlan(a *diagram.Arcs, wordRole role) *arcsPlan {
	p := &arcsPlan{Arcs: a, words: make([][3]label, len(a.Words))}
	for i, w := range a.Words {
		tagMark, otherRole := diagram.Unmarked, tag
		if w.Text == "" {
			tagMark = w.Mark
		}
		if w.OtherMark == diagram.Extra {
			otherRole = phrase
		}
		text := newLabel(w.Text, wordRole, w.Mark)
		text.highlighted, text.rightToLeft = w.Highlighted, w.RightToLeft
		other := newLabel(w.Other, otherRole, w.OtherMark)
		other.rightToLeft = w.RightToLeft && w.OtherMark == diagram.Extra
		p.words[i] = [3]label{text, newLabel(w.Tag, tag, tagMark), other}
	}
	p.above, p.levels[0] = stack(a.Above, len(a.Words))
	p.below, p.levels[1] = stack(a.Below, len(a.Words))
	return p
}

func (p *arcsPlan) reserve(c *columns) {
	for i := range p.words {
		c.fit(i, label{half: port + gutter})
		for row, l := range p.words[i] {
			c.fit(i, l)
			if l.text != "" {
				c.rows = max(c.rows, row)
			}
		}
	}
	for _, side := range [][]placedArc{p.above, p.below} {
		root := -1 // the one before, on this side
		for i := range side {
			a := &side[i]
			if a.from < a.to {
				c.widen(2*a.from+1, 2*a.to+1, 2*(a.label.half+shoulder)+port*a.ports())
			} else if a.Head == 0 {
				if root >= 0 { // labels of roots stand side by side
					c.fit(side[root].from, side[root].label)
					c.fit(a.from, a.label)
				}
				root = i
			}
		}
	}
}

// ports returns how many ends of the label's stretch may have a leg off the middle of the word.
func (a *placedArc) ports() int {
	if a.from == a.Dependent-1 || a.to == a.Dependent-1 {
		return 1
	}
	return 2
}

func (p *arcsPlan) draw(c *columns, s *scene) {
	rowY := func(row int) int { return row*textRow + min(row, 1) }
	for i := range p.words {
		for row := range p.words[i] {
			s.put(&p.words[i][row], c.middle(i), rowY(row))
		}
	}
	half := roles[word].height / 2
	p.drawSide(c, s, p.above, side{-half - 1, -1}, p.levels[0], p.AboveTitle)
	p.drawSide(c, s, p.below, side{rowY(c.rows) + half, 1}, p.levels[1], belowTitle(p.Arcs))
}

func belowTitle(a *diagram.Arcs) string {
	if a.Failed {
		return strings.TrimSpace(a.BelowTitle + " (" + diagram.NoParse + ")")
	}
	return a.BelowTitle
}

// A side is where arcs meet the words, and whether they go up (-1) or down (1).
type side struct{ base, away int }

func (d side) y(distance int) int { return d.base + d.away*distance }
func (d side) level(n int) int    { return d.y(firstLevel + (n-1)*levelStep) }

func (p *arcsPlan) drawSide(c *columns, s *scene, arcs []placedArc, d side, levels int, title string) {
	for i := range arcs {
		s.arc(c, &arcs[i], d)
	}
	if title == "" {
		return
	}
	// The title stands in the outer corner at which reading starts, in the row
	// of the roots if they leave room.
	l := newLabel(title, note, diagram.Unmarked)
	x, level := c.edges[0]+l.half, levels+1
	if c.mirrored {
		x = c.edges[0] - l.half
	}
	rooted, clash := false, false
	for i := range arcs {
		if a := &arcs[i]; a.Head == 0 {
			rooted, clash = true, clash || abs(a.label.at.x-x) < a.label.half+l.half+levelStep
		}
	}
	if rooted && !clash {
		level--
	}
	s.put(&l, x, d.level(level))
}

func (s *scene) arc(c *columns, a *placedArc, d side) {
	x, y := c.middle(a.Dependent-1), d.level(a.level)
	end := point{x, d.y(tipLength)}
	switch {
	case a.level == 0:
		y = d.y(stubLength)
		s.line(point{x - 3, y}, point{x + 3, y})
		s.line(point{x, y}, end)
	case a.Head == 0:
		s.put(&a.label, x, y)
		s.line(point{x, y - d.away*roles[relation].height/2}, end)
	default:
		head := c.middle(a.Head - 1)
		toward := cmp.Compare(x, head)
		head += toward * port
		shift := toward * port / 2 * (2 - a.ports())
		s.put(&a.label, (c.middle(a.from)+c.middle(a.to))/2+shift, y)
		s.line(point{head, d.base}, point{head, y}, point{a.label.at.x - toward*a.label.half, y})
		s.line(point{a.label.at.x + toward*a.label.half, y}, point{x, y}, end)
	}
	s.stroke(stroke{mark: a.Mark, highlighted: a.Highlighted})
	s.line(point{x - 3, end.y}, point{x, d.base}, point{x + 3, end.y})
	s.stroke(stroke{mark: a.Mark, tip: true})
}
