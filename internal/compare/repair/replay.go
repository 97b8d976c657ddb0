package repair

import (
	"fmt"
	"math"
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/tree"
)

// A Replay is a repair as a reader follows it: a series of trees over all the
// words of the sentence, from the parse to the gold.
//
// The search sees only what is scored. It knows nothing of punctuation, of
// labels that count as the same, or of the order of brackets over the same words.
// A replay leaves these as the parser had them until a step touches the bracket,
// and the last step makes whatever remains of them as in the gold.
type Replay struct {
	Steps []Step

	gold, parse writtenTree
	scored      []tree.Tree // as the search left them, before and after each step
	words       []int       // the index in the sentence of each scored word
	before      []int32     // how many scored words precede each word, and the end
	wrongTags   int
}

// A writtenTree is a clean tree beside the form in which it is scored.
type writtenTree struct {
	tree.Tree
	scored  tree.Tree
	indexOf []int // the index in Tree.Nodes of each scored node
}

// Replay repairs a parse under the scorer's rules. Both trees are clean, and not
// yet prepared. The result does not share the repairer's or the scorer's memory.
func (r *Repairer) Replay(scorer *bracket.Scorer, gold, parse tree.Tree) *Replay {
	p := &Replay{before: make([]int32, len(gold.Words)+1)}
	p.parse.Tree = parse
	if parse.Failed() || len(parse.Words) != len(gold.Words) {
		return p
	}
	for i, tag := range gold.Tags {
		if !scorer.Punctuation(tag) {
			p.words = append(p.words, i)
			if parse.Tags[i] != tag && parse.Tags[i] != 0 {
				p.wrongTags++
			}
		}
		p.before[i+1] = int32(len(p.words))
	}
	scoredGold, scoredParse := scorer.Prepare(gold, parse)
	p.gold = writtenTree{gold, scoredGold.Clone(), p.scoredNodes(gold)}
	p.parse = writtenTree{parse, scoredParse.Clone(), p.scoredNodes(parse)}
	p.Steps, p.scored = New(r.labels).Trace(p.gold.scored, p.parse.scored, math.MaxInt)
	return p
}

// onlyPunctuation reports whether a bracket holds no scored word.
func (p *Replay) onlyPunctuation(n tree.Node) bool { return p.before[n.Start] == p.before[n.End] }

// scoredNodes returns the indexes of the nodes that are left when the tree is prepared.
func (p *Replay) scoredNodes(t tree.Tree) []int {
	indexes := make([]int, 0, len(t.Nodes))
	for i, n := range t.Nodes {
		if i == 0 || !p.onlyPunctuation(n) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Stage returns the tree after the given number of steps. Stage 0 is the parse,
// and the last has the gold's brackets. The tags are always the parser's.
func (p *Replay) Stage(steps int) tree.Tree {
	stage := p.parse.Tree
	switch steps {
	case 0:
	case len(p.Steps):
		stage.Nodes = p.gold.Nodes
	default:
		stage.Nodes = p.withPunctuation(p.scoredStage(steps).Nodes)
	}
	return stage
}

// scoredStage is Stage as it is scored.
func (p *Replay) scoredStage(steps int) tree.Tree {
	if steps == len(p.Steps) {
		return p.gold.scored
	}
	return p.withChainsOrdered(steps)
}

// withChainsOrdered returns the search's tree after so many steps. Where they have
// changed a unary chain, the brackets that the gold has too stand in the gold's order.
func (p *Replay) withChainsOrdered(steps int) tree.Tree {
	stage := p.scored[steps]
	stage.Nodes = slices.Clone(stage.Nodes)
	for rest := stage.Nodes[1:]; len(rest) > 0; {
		_, chain := chainOver(rest, spanOf(rest[0]))
		_, parsed := chainOver(p.parse.scored.Nodes[1:], spanOf(rest[0]))
		if !slices.Equal(chain, parsed) {
			_, gold := chainOver(p.gold.scored.Nodes[1:], spanOf(rest[0]))
			orderLike(chain, gold)
		}
		rest = rest[len(chain):]
	}
	return stage
}

// chainOver returns the nodes with the given span, and the index of the first. The list is in pre-order.
func chainOver(nodes []tree.Node, s span) (first int, chain []tree.Node) {
	first, _ = slices.BinarySearchFunc(nodes, s.labelled(0), tree.InPreorder)
	end := first
	for end < len(nodes) && spanOf(nodes[end]) == s {
		end++
	}
	return first, nodes[first:end]
}

// orderLike puts the members of a chain that the model has too in the model's order. The others keep their places.
func orderLike(chain, model []tree.Node) {
	var places []int
	var shared []tree.Node
	taken := make([]bool, len(chain))
	for _, wanted := range model {
		for i, n := range chain {
			if n == wanted && !taken[i] {
				taken[i] = true
				places = append(places, i)
				shared = append(shared, n)
				break
			}
		}
	}
	slices.Sort(places)
	for i, place := range places {
		chain[place] = shared[i]
	}
}

// find returns the index in t.Nodes of a scored bracket, or -1. Of equal brackets it skips the given number.
func (t writtenTree) find(n tree.Node, skip int) int {
	first, chain := chainOver(t.scored.Nodes[1:], spanOf(n))
	for i, member := range chain {
		if member != n {
			continue
		}
		if skip == 0 {
			return t.indexOf[1+first+i]
		}
		skip--
	}
	return -1
}

// written returns a scored bracket as the parse has it, or else as the gold
// does, or else without any punctuation at its edges. The bracket is the last of the nodes.
func (p *Replay) written(nodes []tree.Node) tree.Node {
	n := nodes[len(nodes)-1]
	_, chain := chainOver(nodes, spanOf(n))
	equalAbove := 0
	for _, above := range chain[:len(chain)-1] {
		if above == n {
			equalAbove++
		}
	}
	for _, t := range []writtenTree{p.parse, p.gold} {
		if i := t.find(n, equalAbove); i >= 0 {
			return t.Nodes[i]
		}
	}
	return tree.Node{Label: n.Label, Start: int32(p.words[n.Start]), End: int32(p.words[n.End-1]) + 1}
}

// withPunctuation returns scored nodes over all the words. A bracket takes the
// punctuation at its edges as far as its parent and the bracket before it allow.
func (p *Replay) withPunctuation(scored []tree.Node) []tree.Node {
	nodes := append(make([]tree.Node, 0, len(scored)), p.parse.Nodes[0])
	open := []int{0}
	free := int32(0) // the first word that the next bracket may take
	for i := 1; i < len(scored); i++ {
		for scored[open[len(open)-1]].End <= scored[i].Start {
			free = nodes[open[len(open)-1]].End
			open = open[:len(open)-1]
		}
		n := p.written(scored[1 : i+1])
		n.Start = max(n.Start, free)
		n.End = min(n.End, nodes[open[len(open)-1]].End)
		nodes = append(nodes, n)
		open = append(open, i)
		free = n.Start
	}
	for _, n := range p.parse.Nodes[1:] {
		if p.onlyPunctuation(n) && !slices.ContainsFunc(nodes, n.Crosses) {
			nodes = append(nodes, n)
		}
	}
	slices.SortStableFunc(nodes, tree.InPreorder)
	return nodes
}

// Subject returns what a step, counted from 0, is about in the stage before it
// or after it: the indexes of nodes and of words.
func (p *Replay) Subject(step int, after bool) (nodes, words []int) {
	stage := step
	if after {
		stage++
	}
	nodes, words = p.Steps[step].Subject(p.scoredStage(stage), after)
	indexOf := p.scoredNodes(p.Stage(stage))
	for i, node := range nodes {
		nodes[i] = indexOf[node]
	}
	for i, word := range words {
		words[i] = p.words[word]
	}
	return nodes, words
}

// Mended returns the wrong brackets that a step mends: the missing ones by their
// index in the gold, and the extra ones by their index in the parse. A bracket
// that only an earlier step made wrong is in neither.
func (p *Replay) Mended(step int) (gold, parse []int) {
	for _, fault := range p.Steps[step].Mended {
		has, lacks, found := p.parse, p.gold, &parse
		if fault.Missing {
			has, lacks, found = p.gold, p.parse, &gold
		}
		partners := 0
		for lacks.find(fault.Node, partners) >= 0 {
			partners++
		}
		if i := has.find(fault.Node, partners); i >= 0 {
			*found = append(*found, i)
		}
	}
	return gold, parse
}

// Describe says what a step does and how much it mends. The last step also says
// that it is the last, and what else it changes or leaves.
func (p *Replay) Describe(step int) string {
	s := p.Steps[step]
	text := s.Describe(p.gold.scored.Words)
	if s.Gain == 1 {
		text += " This mends 1 bracket."
	} else {
		text += fmt.Sprintf(" This mends %d brackets.", s.Gain)
	}
	if step+1 < len(p.Steps) {
		return text
	}
	text += " This is the last step: the brackets are now the gold's"
	if !slices.Equal(p.withPunctuation(p.withChainsOrdered(step+1).Nodes), p.gold.Nodes) {
		text += ", also in what is not scored, such as the place of punctuation and the order of a unary chain"
	}
	if p.wrongTags > 0 {
		return text + ". A repair leaves wrong tags as they are."
	}
	return text + "."
}
