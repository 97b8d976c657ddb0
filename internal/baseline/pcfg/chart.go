package pcfg

import (
	"math/bits"
	"slices"
	"sync"
)

// A chart holds the best score of every symbol over every span, found by
// CKY. It is reused from one sentence to the next.
//
// Scores lie in rows by start and symbol, and for the end that is being worked
// on in columns by symbol too. So the split points of a pair of children are two
// runs of memory, cut to the range in which both were found.
type chart struct {
	*grammar
	words   int
	starts  []lines // by start: indexed by end - start
	columns lines   // indexed by start
	// Bit sets of the symbols that reach the current end: from any start, and
	// from the last one, which is all that a left child of one word can meet.
	reaching, adjacent []uint64
	cell               []score   // by symbol, for the span that is being worked on
	before             [][]score // the guide's scores, by start
	after              []score   // and for the current end
	found              [phrase + 1][]int32
}

// lines holds a run of scores for each symbol that has been found.
type lines struct {
	of      []line // by symbol
	symbols []int32
	scores  []score
}

// A line has scores only from first to last. The zero line is absent.
type line struct{ offset, first, last int32 }

// blank is the longest line, with nothing found.
var blank = sync.OnceValue(func() []score { return slices.Repeat([]score{impossible}, MaxWords+1) })

func (l *lines) reset(symbols int) {
	if l.of == nil {
		l.of = make([]line, symbols)
	}
	for _, s := range l.symbols {
		l.of[s] = line{}
	}
	l.symbols, l.scores = l.symbols[:0], append(l.scores[:0], impossible)
}

// set stores a score at index at, of a line with the given length.
func (l *lines) set(symbol int32, at, length int, s score) {
	line := &l.of[symbol]
	if line.offset == 0 {
		line.offset, line.first, line.last = int32(len(l.scores)), int32(at), int32(at)
		l.symbols = append(l.symbols, symbol)
		l.scores = append(l.scores, blank()[:length]...)
	}
	line.first, line.last = min(line.first, int32(at)), max(line.last, int32(at))
	l.scores[int(line.offset)+at] = s
}

func newChart(g *grammar) *chart {
	cell, blocks := slices.Repeat([]score{impossible}, len(g.symbols)), len(g.symbols)/64+1
	return &chart{grammar: g, cell: cell, reaching: make([]uint64, blocks), adjacent: make([]uint64, blocks)}
}

// at returns the best score of a symbol over a span.
func (c *chart) at(symbol, start, end int32) score {
	row := &c.starts[start]
	if offset := row.of[symbol].offset; offset != 0 {
		return row.scores[offset+end-start]
	}
	return impossible
}

// fill parses a sentence, given as the readings of each word. Without a guide it is exact.
func (c *chart) fill(leaves [][]leaf, d *guide) {
	c.words = len(leaves)
	for len(c.starts) < c.words {
		c.starts, c.before = append(c.starts, lines{}), append(c.before, nil)
	}
	for end := 1; end <= c.words; end++ {
		c.starts[end-1].reset(len(c.symbols))
		c.columns.reset(len(c.symbols))
		clear(c.reaching)
		clear(c.adjacent)
		if d != nil {
			c.before[end-1] = d.beside(d.before, leaves, end-2, c.before[end-1])
			c.after = d.beside(d.after, leaves, end, c.after)
		}
		for _, l := range leaves[end-1] {
			c.offer(tag, l.tag, l.score)
		}
		for start := end - 1; start >= 0; start-- {
			c.combine(start)
			best := impossible
			if d != nil {
				best = c.prune(state, c.before[start], c.after, best)
			}
			c.raise(state, closed)
			c.raise(closed, phrase)
			c.raise(tag, phrase)
			if d != nil {
				c.prune(phrase, c.before[start], c.after, best)
			}
			c.store(start, end)
		}
	}
}

func (c *chart) offer(k kind, symbol int32, s score) {
	if old := c.cell[symbol]; s > old {
		if old == impossible {
			c.found[k] = append(c.found[k], symbol)
		}
		c.cell[symbol] = s
	}
}

// combine applies the binary steps to the span from start to the current end.
func (c *chart) combine(start int) {
	row, shift := &c.starts[start], int32(start)
	for _, symbol := range row.symbols {
		left, present := row.of[symbol], c.reaching
		if left.last == 1 {
			present = c.adjacent
		}
		left = line{left.offset - shift, left.first + shift, left.last + shift}
		for i := range c.partners[symbol] {
			p := &c.partners[symbol][i]
			for rights := p.rights & present[p.block]; rights != 0; rights &= rights - 1 {
				bit := bits.TrailingZeros64(rights)
				right := c.columns.of[int(p.block)*64+bit]
				first, last := max(left.first, right.first), min(left.last, right.last)
				if first > last {
					continue
				}
				best := bestSum(row.scores[left.offset+first:left.offset+last+1], c.columns.scores[right.offset+first:])
				if best < impossible/2 {
					continue
				}
				for _, t := range p.parents[p.rank(bit)] {
					c.offer(state, t.parent, best+t.score)
				}
			}
		}
	}
}

func bestSum(a, b []score) score {
	best := impossible
	b = b[:len(a)]
	for i, s := range a {
		best = max(best, s+b[i])
	}
	return best
}

// raise applies the unary steps from one kind of symbol to another.
func (c *chart) raise(from, to kind) {
	for _, symbol := range c.found[from] {
		for _, t := range c.above[symbol] {
			c.offer(to, t.parent, c.cell[symbol]+t.score)
		}
	}
}

// store moves the cell into the rows and columns.
func (c *chart) store(start, end int) {
	clear(c.adjacent)
	for k, symbols := range c.found {
		for _, symbol := range symbols {
			c.starts[start].set(symbol, end-start, c.words-start+1, c.cell[symbol])
			if c.onRight[symbol] {
				c.columns.set(symbol, start, end, c.cell[symbol])
				c.reaching[symbol/64] |= 1 << (symbol % 64)
				c.adjacent[symbol/64] |= 1 << (symbol % 64)
			}
			c.cell[symbol] = impossible
		}
		c.found[k] = symbols[:0]
	}
}
