package svg

import (
	"fmt"
	"slices"
	"sort"
	"strconv"

	"github.com/corral/corral/internal/diagram"
)

// deepestPiece is the most rows of labels in one piece of a tree. More would not fit on a page.
const deepestPiece = 16

// A piece is one picture of a panel that may be too large to print whole.
type piece struct {
	diagram.Panel
	number int // from 1
}

// printedWidth returns how wide dependencies are on paper, in pixels. They are in display order.
func printedWidth(p diagram.Panel) int {
	return layOutAs([]diagram.Panel{p}, printed)[0].scene().bounds().width()
}

// treeWidth returns how wide a phrase is on paper. Either every word has a column
// of its own, as in SVG, or the tree is packed by forest.
func treeWidth(n *diagram.Node, inColumns bool) int {
	if !inColumns {
		var whole run
		for _, row := range outline(n) {
			whole = run{min(whole.start, row.start), max(whole.end, row.end)}
		}
		return whole.size()
	}
	below := room(n.Word, printed).size()
	for _, kid := range n.Kids {
		below += treeWidth(kid, inColumns)
	}
	return max(below, room(n.Label, phrase).size())
}

// room returns the pixels that a text takes on both sides of its middle.
func room(text string, r role) run {
	half := newLabel(text, r, diagram.Unmarked).half + gutter
	return run{-half, half}
}

// outline returns the pixels that each row of a tree takes, from the middle of
// its top, when siblings stand as close together as their rows allow.
func outline(n *diagram.Node) []run {
	var below []run
	if n.Word != "" {
		below = []run{room(n.Word, printed)}
	}
	x := 0 // of the last child, from the first
	for _, kid := range n.Kids {
		rows := outline(kid)
		for i := range min(len(rows), len(below)) {
			x = max(x, below[i].end-rows[i].start)
		}
		for i, row := range rows {
			if i == len(below) {
				below = append(below, run{start: x + row.start})
			}
			below[i].end = x + row.end
		}
	}
	rows := []run{room(n.Label, tag)}
	for _, row := range below {
		rows = append(rows, run{row.start - x/2, row.end - x/2})
	}
	return rows
}

// pieces breaks a panel, which is in display order, into pictures of at most the
// given width. Nothing is lost: where a line is cut, a number says where it leads.
func pieces(p diagram.Panel, width int, inColumns bool) []piece {
	if p.Tree != nil {
		return treePieces(p, width, inColumns)
	}
	return arcPieces(p, width)
}

// A cutter cuts phrases out of a tree, from the bottom up, and leaves a triangle in the place of each.
type cutter struct {
	width     int
	inColumns bool                            // see treeWidth
	numbered  bool                            // words show their positions
	scattered bool                            // some triangle stands for words with a gap between them
	cutOut    map[*diagram.Node]*diagram.Node // by its triangle
}

// widestReference stands in a triangle until the pieces have their numbers.
const widestReference = "(00)"

func treePieces(p diagram.Panel, width int, inColumns bool) []piece {
	c := cutter{width: width, inColumns: inColumns, cutOut: map[*diagram.Node]*diagram.Node{}}
	top := c.fitted(p.Tree)
	if c.scattered { // The order of the words can no longer be seen.
		c.numbered = true
		top = c.fitted(p.Tree)
	}
	var all []piece
	var add func(top *diagram.Node)
	add = func(top *diagram.Node) {
		p.Tree = top
		all = append(all, piece{p, len(all) + 1})
		for _, leaf := range top.Leaves() {
			if phrase := c.cutOut[leaf]; phrase != nil {
				leaf.Word = fmt.Sprintf("(%d)", len(all)+1)
				add(phrase)
			}
		}
	}
	add(top)
	return all
}

func hasGaps(top *diagram.Node) bool {
	for n := range top.All {
		if n.Gapped() {
			return true
		}
	}
	return false
}

func depth(n *diagram.Node) int {
	below := 0
	for _, kid := range n.Kids {
		below = max(below, depth(kid))
	}
	return below + 1
}

// fitted returns a copy of n that is small enough to be a piece.
func (c *cutter) fitted(n *diagram.Node) *diagram.Node {
	top := *n
	if c.numbered && len(n.Kids) == 0 && !n.Folded && n.Index >= 0 {
		top.Word = numbered(n.Word, n.Index+1)
	}
	top.Kids = slices.Clone(n.Kids)
	for i, kid := range n.Kids {
		top.Kids[i] = c.fitted(kid)
		if depth(top.Kids[i]) >= deepestPiece {
			top.Kids[i] = c.cut(top.Kids[i])
		}
	}
	for treeWidth(&top, c.inColumns) > c.width {
		if !c.cutWidestPhrase(&top) && !c.cutLastKids(&top) {
			break
		}
	}
	return &top
}

// cut returns the triangle that stands for a phrase.
func (c *cutter) cut(phrase *diagram.Node) *diagram.Node {
	triangle := *phrase
	triangle.Kids, triangle.Folded, triangle.Word, triangle.RightToLeft = nil, true, widestReference, false
	c.cutOut[&triangle] = phrase
	c.scattered = c.scattered || phrase.Gapped()
	return &triangle
}

// cutWidestPhrase cuts out the widest phrase below n, and reports whether any was
// worth it. Phrases with gaps go last, so that branches are seen to cross.
func (c *cutter) cutWidestPhrase(n *diagram.Node) bool {
	for _, gapped := range []bool{false, true} {
		var widest **diagram.Node
		most := c.width / 4
		for parent := range n.All {
			for i, kid := range parent.Kids {
				if len(kid.Kids) == 0 || kid.Gapped() != gapped {
					continue
				}
				width := treeWidth(kid, c.inColumns)
				if width > most {
					widest, most = &parent.Kids[i], width
				}
			}
		}
		if widest != nil {
			*widest = c.cut(*widest)
			return true
		}
	}
	return false
}

// cutLastKids cuts out as many of the last children as make a piece, and reports
// whether there were several. Their triangle has no label, for it is no phrase.
func (c *cutter) cutLastKids(n *diagram.Node) bool {
	first := len(n.Kids) - 2
	for first > 1 && treeWidth(&diagram.Node{Kids: n.Kids[first-1:]}, c.inColumns) <= c.width {
		first--
	}
	if first < 1 {
		return false
	}
	c.scattered = c.scattered || hasGaps(n)
	rest := *n.Kids[first] // This keeps the place of its first word.
	rest.Kids, rest.Label, rest.Word, rest.Folded = slices.Clone(n.Kids[first:]), diagram.Gap, "", false
	rest.Mark, rest.Highlighted = diagram.Unmarked, false
	n.Kids = append(n.Kids[:first], c.cut(&rest))
	return true
}

// numbered returns a word with its position before it.
func numbered(word string, position int) string { return strconv.Itoa(position) + ":" + word }

// arcPieces breaks a sentence into rows.
func arcPieces(p diagram.Panel, width int) (all []piece) {
	whole := p.Arcs
	if printedWidth(p) <= width {
		return []piece{{p, 1}}
	}
	for start := 0; start < len(whole.Words); {
		tooWide := func(end int) bool {
			p.Arcs = rowOf(whole, run{start, end})
			return printedWidth(p) > width
		}
		const mostWords = 40 // No row holds as many.
		more := sort.Search(min(len(whole.Words)-start-1, mostWords), func(more int) bool { return tooWide(start + 2 + more) })
		longest := start + 1 + more
		end := bestBreak(whole, run{start, longest})
		if tooWide(end) { // A shorter row may be wider, as it has to number the arcs that it cuts.
			end = longest
		}
		p.Arcs = rowOf(whole, run{start, end})
		all = append(all, piece{p, len(all) + 1})
		start = end
	}
	return all
}

// bestBreak returns the place in the last third of a row that the fewest arcs pass.
func bestBreak(a *diagram.Arcs, row run) int {
	passing := func(place int) (count int) {
		for _, arc := range slices.Concat(a.Above, a.Below) {
			if arc.Head > 0 && (arc.Head <= place) != (arc.Dependent <= place) {
				count++
			}
		}
		return count
	}
	best := row.end
	for place := row.end - 1; place >= row.end-row.size()/3; place-- {
		if passing(place) < passing(best) {
			best = place
		}
	}
	return best
}

// rowOf returns some words of a sentence. An arc from another row comes straight
// down with the number of its head, and a head of such an arc shows its number.
func rowOf(whole *diagram.Arcs, row run) *diagram.Arcs {
	words, number := slices.Clone(whole.Words[row.start:row.end]), make([]int, len(whole.Words)+1)
	for i := range words {
		number[row.start+i+1] = i + 1
	}
	cutArcs := func(arcs []diagram.Arc) []diagram.Arc {
		arcs = slices.Clone(arcs)
		for i, arc := range arcs {
			switch {
			case arc.Head <= 0:
			case number[arc.Head] == 0:
				arcs[i].Head, arcs[i].Label = 0, arc.Label+"←"+strconv.Itoa(arc.Head)
			case number[arc.Dependent] == 0:
				words[number[arc.Head]-1].Text = numbered(whole.Words[arc.Head-1].Text, arc.Head)
			}
		}
		return arcs
	}
	part := diagram.Arcs{Above: cutArcs(whole.Above), Below: cutArcs(whole.Below)}
	return part.Renumbered(words, number)
}
