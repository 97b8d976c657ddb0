package svg

import (
	"slices"

	"github.com/corral/corral/internal/diagram"
)

// A plan lays out one panel, in two passes so that panels can share columns.
type plan interface {
	// reserve asks for the room that the panel needs.
	reserve(c *columns)
	// draw places everything, once the columns are settled.
	draw(c *columns, s *scene)
}

// columns gives each word of a sentence a strip of the drawing. Each strip is
// two halves, which meet under the middle of the word.
type columns struct {
	words    []string
	halves   []int // their widths
	edges    []int // where each half starts, and the last ends; set by settle
	mirrored bool
	rows     int // of text under the words of a dependency sentence
}

// gutter is the least room between a frame and the edge of its column.
const gutter = 2

func newColumns(words []string, mirrored bool) *columns {
	return &columns{words: words, halves: make([]int, 2*len(words)), mirrored: mirrored}
}

// widen makes the halves from … to-1 at least the given width together.
func (c *columns) widen(from, to, width int) {
	for _, half := range c.halves[from:to] {
		width -= half
		if width <= 0 {
			return
		}
	}
	for i := from; i < to; i++ {
		share := width / (to - i)
		c.halves[i] += share
		width -= share
	}
}

// fit makes room for a label in the middle of column i.
func (c *columns) fit(i int, l label) {
	c.widen(2*i, 2*i+1, l.half+gutter)
	c.widen(2*i+1, 2*i+2, l.half+gutter)
}

func (c *columns) settle() {
	c.edges = make([]int, len(c.halves)+1)
	for i, half := range c.halves {
		c.edges[i+1] = c.edges[i] + half
	}
	if total := c.edges[len(c.halves)]; c.mirrored {
		for i := range c.edges {
			c.edges[i] = total - c.edges[i]
		}
	}
}

func (c *columns) middle(i int) int { return c.edges[2*i+1] }

// span returns the left and right edge of the columns start … end-1.
func (c *columns) span(start, end int) (left, right int) {
	a, b := c.edges[2*start], c.edges[2*end]
	return min(a, b), max(a, b)
}

// A layout is a panel that is ready to be drawn.
type layout struct {
	plan
	columns *columns
}

// layOut lays out panels so that those with the same words have them in the same places.
func layOut(panels []diagram.Panel) []layout { return layOutAs(diagram.InDisplayOrder(panels), word) }

// layOutAs is layOut for panels that are in display order, with their words in the given role.
func layOutAs(panels []diagram.Panel, wordRole role) []layout {
	layouts := make([]layout, len(panels))
	var shared []*columns
	for i, p := range panels {
		words := p.Words()
		at := slices.IndexFunc(shared, func(c *columns) bool { return slices.Equal(c.words, words) })
		if at < 0 {
			at, shared = len(shared), append(shared, newColumns(words, p.RightToLeft))
		}
		if p.Tree != nil {
			layouts[i] = layout{newTreePlan(p.Tree, wordRole), shared[at]}
		} else {
			layouts[i] = layout{newArcsPlan(p.Arcs, wordRole), shared[at]}
		}
		layouts[i].reserve(shared[at])
	}
	for _, c := range shared {
		c.settle()
	}
	return layouts
}

// scene returns the panel, drawn.
func (l layout) scene() *scene {
	var s scene
	l.draw(l.columns, &s)
	return &s
}

// drawAll draws the layouts. Those that share their columns get the same left and right bounds.
func drawAll(layouts []layout) (scenes []*scene, bounds []box) {
	for _, l := range layouts {
		s := l.scene()
		scenes, bounds = append(scenes, s), append(bounds, s.bounds())
	}
	for i := range layouts {
		for j := range layouts {
			if layouts[i].columns == layouts[j].columns {
				bounds[i].left = min(bounds[i].left, bounds[j].left)
				bounds[i].right = max(bounds[i].right, bounds[j].right)
			}
		}
	}
	return scenes, bounds
}
