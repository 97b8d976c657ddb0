package repair

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/tree"
)

// Op is what a step does to the tree.
type Op uint8

const (
	Relabel Op = iota
	Create
	Delete
	Move
)

// Way is where a move goes, seen from its source.
type Way string

const (
	Down   Way = "down"
	Across Way = "across"
	Up     Way = "up"
)

// A Step is one underlying error, and its repair.
type Step struct {
	Op   Op
	Type Type
	Gain int // the fall in the number of extra and missing brackets

	// Node is the bracket relabelled (with its old label), created or deleted.
	// For a move it is the span of the words that move, without a label.
	Node tree.Node
	// From is the source of a move, as it was before.
	From tree.Node
	// To is the destination of a move or the relabelled bracket, as it is after.
	To tree.Node

	Way     Way
	Moved   []tree.Sym // the labels and tags of the children that move
	Merged  bool       // the source merged with its last child
	Created tree.Node  // the bracket that a move put around what moved; zero if none

	Mended []Fault // the surface errors that are gone after the step
	Caused []Fault // those that are new; later steps mend them
}

// A Fault is a surface error: an extra or a missing bracket.
type Fault struct {
	tree.Node
	Missing bool
}

// Describe says what the step does, in a sentence that quotes the words of the
// prepared tree.
func (s Step) Describe(words []tree.Sym) string {
	text := quote(words[s.Node.Start:s.Node.End])
	switch s.Op {
	case Relabel:
		return fmt.Sprintf("Relabel %s from %s to %s.", text, s.Node.Label, s.To.Label)
	case Create:
		return fmt.Sprintf("Add the missing %s over %s.", s.Node.Label, text)
	case Delete:
		return fmt.Sprintf("Remove the extra %s over %s.", s.Node.Label, text)
	}
	if len(s.Moved) == 1 {
		text = fmt.Sprintf("the %s %s", s.Moved[0], text)
	}
	from, to := place(s.From), place(s.To)
	if from == to {
		from, to = "one "+from, "another"
	}
	text = fmt.Sprintf("Move %s %s from %s to %s", text, s.Way, from, to)
	if s.Created.End > 0 {
		text += fmt.Sprintf(", in a new %s", s.Created.Label)
	}
	return text + "."
}

func place(n tree.Node) string {
	if n.Label == tree.Root {
		return "the top"
	}
	return n.Label.String()
}

// quote returns words in quotation marks, without the middle of a long run.
func quote(words []tree.Sym) string {
	const ends = 3
	texts := make([]string, 0, 2*ends+1)
	for i, word := range words {
		if len(words) <= 2*ends+1 || i < ends || i >= len(words)-ends {
			texts = append(texts, tree.Plain.Of(word).String())
		} else if i == ends {
			texts = append(texts, "…")
		}
	}
	return "“" + strings.Join(texts, " ") + "”"
}

// Subject returns what the step is about in the tree before it, or after it: the
// indexes of nodes and of words. A bracket that is absent on that side is
// represented by its children.
func (s Step) Subject(t tree.Tree, after bool) (nodes, words []int) {
	present := s.Node
	if s.Op == Relabel && after {
		present = s.To
	}
	if s.Op == Relabel || s.Op == Create && after || s.Op == Delete && !after {
		return []int{1 + slices.Index(t.Nodes[1:], present)}, nil
	}
	at := s.Node.Start
	wordsUpTo := func(end int32) {
		for ; at < end; at++ {
			words = append(words, int(at))
		}
	}
	for i, n := range t.Nodes {
		if i > 0 && at <= n.Start && n.End <= s.Node.End {
			wordsUpTo(n.Start)
			nodes, at = append(nodes, i), n.End
		}
	}
	wordsUpTo(s.Node.End)
	return nodes, words
}
