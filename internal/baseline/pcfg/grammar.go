package pcfg

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/corral/corral/internal/tree"
)

// A score is a log probability in fixed point, so that sums are exact and ties
// fall the same way on every machine.
type score = int32

const (
	nat              = 1024     // the score of a factor of e
	impossible score = -1 << 29 // three of them still fit
)

func logScore(p float64) score { return score(math.Round(math.Log(p) * nat)) }

// none stands for the missing child of a unary rule.
const none = -1

// maxChain is the most unary rules in a row that the parser applies.
const maxChain = 4

// A shape is a rule without its score. Symbols are indices into grammar.symbols.
type shape struct {
	parent, left, right int32
	headRight           bool
}

// A rule is a rule of the treebank.
type rule struct {
	shape
	id    int
	count int
	score score
}

// A step is what the parser applies at once: a binary rule, the rule that closes
// a state, or a chain of unary rules, which may be empty.
type step struct {
	parent, left, right int32
	score               score
	rules               []*rule // from the top down
}

// A grammar is the rules of a treebank, indexed for parsing.
type grammar struct {
	symbols []symbol
	counts  []int // by symbol
	ids     map[symbol]int32
	rules   []*rule
	ruleOf  map[shape]*rule
	size    int // the number of symbols in the annotated trees
	root    int32

	byParent [][]*step    // best first
	partners [][]partners // binary steps, by left child
	onRight  []bool       // by symbol: it is the right child of some step
	above    [][]target   // the best unary step to each parent, by child
}

// partners holds the binary steps of one left child whose right children lie in
// the same block of 64 symbols, so that one AND finds those that are in the chart.
type partners struct {
	block   int32
	rights  uint64
	parents [][]target // for each bit of rights, from the lowest
}

// rank returns the place in parents of the given bit.
func (p *partners) rank(bit int) int { return bits.OnesCount64(p.rights & (1<<bit - 1)) }

type target struct {
	parent int32
	score  score
}

// newGrammar reads the rules off annotated trees, by relative frequency.
func newGrammar(trees []*node) *grammar {
	g := &grammar{ids: map[symbol]int32{}, ruleOf: map[shape]*rule{}}
	for _, t := range trees {
		t.walk(g.count)
	}
	g.size, g.root = len(g.symbols), g.id(symbol{kind: phrase, label: tree.Root, marks: join(nil)})
	for _, r := range g.rules {
		r.score = logScore(float64(r.count) / float64(g.counts[r.parent]))
	}
	g.index(g.steps())
	return g
}

func (g *grammar) id(s symbol) int32 {
	id, ok := g.ids[s]
	if !ok {
		id = int32(len(g.symbols))
		g.ids[s] = id
		g.symbols, g.counts = append(g.symbols, s), append(g.counts, 0)
	}
	return id
}

// shapeAt returns the rule that rewrites n, which is not a tag.
func (g *grammar) shapeAt(n *node) shape {
	s := shape{g.id(n.symbol), g.id(n.kids[0].symbol), none, n.headRight}
	if len(n.kids) == 2 {
		s.right = g.id(n.kids[1].symbol)
	}
	return s
}

func (g *grammar) count(n *node) {
	id := g.id(n.symbol)
	g.counts[id]++
	if n.kind == tag {
		return
	}
	s := g.shapeAt(n)
	if g.ruleOf[s] == nil {
		g.ruleOf[s] = &rule{shape: s, id: len(g.rules)}
		g.rules = append(g.rules, g.ruleOf[s])
	}
	g.ruleOf[s].count++
}

// steps returns all that the parser can do. It adds the closed symbols.
func (g *grammar) steps() []*step {
	var steps []*step
	unary := make([][]*rule, g.size) // by child
	for _, r := range g.rules {
		switch {
		case r.right != none:
			steps = append(steps, &step{r.parent, r.left, r.right, r.score, []*rule{r}})
		case g.symbols[r.left].kind == state:
			s := g.symbols[r.parent]
			s.kind = closed
			steps = append(steps, &step{g.id(s), r.left, none, r.score, []*rule{r}})
		default:
			unary[r.left] = append(unary[r.left], r)
		}
	}
	// The unary closure: every chain in which no symbol comes twice.
	var climb func(s *step, bottom int32)
	climb = func(s *step, bottom int32) {
		if s.parent != s.left {
			steps = append(steps, s)
		}
		for _, r := range unary[s.parent] {
			sameParent := func(below *rule) bool { return below.parent == r.parent }
			if len(s.rules) < maxChain && r.parent != bottom && !slices.ContainsFunc(s.rules, sameParent) {
				climb(&step{r.parent, s.left, none, s.score + r.score, append([]*rule{r}, s.rules...)}, bottom)
			}
		}
	}
	for id, s := range g.symbols {
		if s.kind == closed {
			s.kind = phrase
		} else if s.kind != tag {
			continue
		}
		climb(&step{parent: g.ids[s], left: int32(id), right: none}, g.ids[s])
	}
	return steps
}

func (g *grammar) index(steps []*step) {
	n := len(g.symbols)
	g.byParent, g.partners, g.above = make([][]*step, n), make([][]partners, n), make([][]target, n)
	g.onRight = make([]bool, n)
	slices.SortStableFunc(steps, func(a, b *step) int { return cmp.Compare(b.score, a.score) })
	for _, s := range steps {
		g.byParent[s.parent] = append(g.byParent[s.parent], s)
		to := target{s.parent, s.score}
		if s.right != none {
			g.partners[s.left] = addPartner(g.partners[s.left], s.right, to)
			g.onRight[s.right] = true
		} else if !slices.ContainsFunc(g.above[s.left], func(t target) bool { return t.parent == s.parent }) {
			g.above[s.left] = append(g.above[s.left], to)
		}
	}
}

func addPartner(list []partners, right int32, to target) []partners {
	at := slices.IndexFunc(list, func(p partners) bool { return p.block == right/64 })
	if at < 0 {
		at = len(list)
		list = append(list, partners{block: right / 64})
	}
	p, bit := &list[at], int(right%64)
	if p.rights&(1<<bit) == 0 {
		p.rights |= 1 << bit
		p.parents = slices.Insert(p.parents, p.rank(bit), nil)
	}
	p.parents[p.rank(bit)] = append(p.parents[p.rank(bit)], to)
	return list
}
