package format

import (
	"bytes"
	"slices"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A graphNode is a node of an enhanced graph: word 5 is {5, 0}, and the empty node 5.1 is {5, 1}.
type graphNode struct{ word, empty int32 }

func (n graphNode) isEmpty() bool { return n.empty > 0 }

// readNode reads the id of a node. If it is none, the node's word is -1.
func readNode(text []byte) graphNode {
	if word := number(text); word >= 0 {
		return graphNode{word: word}
	}
	word, empty, _ := bytes.Cut(text, []byte("."))
	if number(word) < 0 || number(empty) < 1 {
		return graphNode{word: -1}
	}
	return graphNode{number(word), number(empty)}
}

// An edge is an arc of an enhanced graph as the file gives it.
type edge struct {
	head, dependent graphNode
	relation        tree.Sym
	line            int
}

// A pathFinder follows the edges of one sentence up through its empty nodes.
type pathFinder struct {
	above map[graphNode][]edge // by empty node, its edges
	path  []graphNode
	steps int // that are left, since paths can be exponentially many
}

// collapseGraph turns the current sentence's edges into arcs between words. As at IWPT 2020,
// each path through empty nodes becomes one arc, with a label such as conj>nsubj.
func (s *sentences) collapseGraph() {
	const stepsEach = 20
	paths := pathFinder{steps: stepsEach * len(s.edges)}
	for _, e := range s.edges {
		if !e.dependent.isEmpty() {
			continue
		}
		if paths.above == nil {
			paths.above = map[graphNode][]edge{}
		}
		paths.above[e.dependent] = append(paths.above[e.dependent], e)
	}
	told := false
	for _, e := range s.edges {
		if e.dependent.isEmpty() {
			continue
		}
		first := len(s.arcs)
		s.arcs = paths.appendArcs(s.arcs, first, e, int32(s.count()))
		if len(s.arcs) > first {
			continue
		}
		if s.role != Gold {
			s.arcs = append(s.arcs, tree.Arc{Head: tree.NoHead, Dependent: e.dependent.word, Relation: e.relation})
		}
		if !told {
			told = true
			s.report(problem.Warning, e.line, "an enhanced dependency has a head that the sentence lacks, so no arc can match it",
				"mend the DEPS column")
		}
	}
}

// appendArcs appends an arc for each way from the edge's head up to a word or the root. None is twice in arcs[first:].
func (p *pathFinder) appendArcs(arcs []tree.Arc, first int, e edge, words int32) []tree.Arc {
	const longest = 20
	if !e.head.isEmpty() {
		arc := tree.Arc{Head: e.head.word, Dependent: e.dependent.word, Relation: e.relation}
		if arc.Head < 0 || arc.Head > words || slices.Contains(arcs[first:], arc) {
			return arcs
		}
		return append(arcs, arc)
	}
	if len(p.path) == longest || slices.Contains(p.path, e.head) {
		return arcs
	}
	p.path = append(p.path, e.head)
	for _, up := range p.above[e.head] {
		p.steps--
		if p.steps < 0 || len(arcs)-first == longest {
			break
		}
		relation := tree.Intern(up.relation.String() + ">" + e.relation.String())
		arcs = p.appendArcs(arcs, first, edge{up.head, e.dependent, relation, e.line}, words)
	}
	p.path = p.path[:len(p.path)-1]
	return arcs
}
