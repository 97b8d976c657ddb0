package evalb

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/tree"
)

// The messages that evalb prints for a line that it cannot read.
const (
	strayText    = "Reading sentence"
	extraElement = "More than two elements in a bracket"
	extraClosing = "Bracketing unbalance (too many close bracket)"
	unbalanced   = "Bracketing is unbalanced (too many open bracket)"
)

// A line is one line of a file as evalb reads it.
//
// The readers of package format cannot serve here, because they forgive what evalb does not, such as a tree that is
// spread over lines or a word with a space in it, and they give up on an unbalanced tree, for which evalb prints counts.
type line struct {
	tree     tree.Tree   // without the unclosed brackets
	unclosed []tree.Node // brackets that never close; they have no End
	faults   []string    // evalb's messages, in order
	stuck    bool        // reading ended at text that is neither a label nor a word, which evalb never gets past

	open []int // the brackets that are open so far, by index in tree.Nodes
}

// The classes of bytes. Those of the class inToken make up labels and words.
const (
	inToken = iota
	space
	opening
	closing
)

var classes = [256]uint8{
	' ': space, '\t': space, '\n': space, '\v': space, '\f': space, '\r': space, '(': opening, ')': closing,
}

// skip returns the first place from at on whose byte is not of the given class.
func skip(text []byte, at int, class uint8) int {
	for at < len(text) && classes[text[at]] == class {
		at++
	}
	return at
}

// read replaces the line with text, and reuses its memory.
func (l *line) read(text []byte) {
	l.tree = tree.Tree{Words: l.tree.Words[:0], Tags: l.tree.Tags[:0], Nodes: l.tree.Nodes[:0]}
	l.unclosed, l.faults, l.stuck, l.open = l.unclosed[:0], l.faults[:0], false, l.open[:0]

	surplus := 0 // closing brackets that had nothing to close
	for at := 0; at < len(text); {
		switch classes[text[at]] {
		case space:
			at++
		case opening:
			at = l.readOpening(text, at+1)
		case closing:
			at++
			if l.close() {
				continue
			}
			// evalb takes no notice of the first such bracket until the end of the line.
			surplus++
			if surplus > 1 {
				l.faults = append(l.faults, extraClosing)
			}
		default:
			l.stuck = true
			return
		}
	}
	if surplus > 0 || len(l.open) > 0 {
		l.faults = append(l.faults, unbalanced)
	}
	for _, index := range l.open {
		l.unclosed = append(l.unclosed, l.tree.Nodes[index])
	}
	if len(l.open) > 0 {
		l.tree.Nodes = slices.DeleteFunc(l.tree.Nodes, func(n tree.Node) bool { return n.End < 0 })
	}
}

// readOpening reads what follows an opening bracket, which is either a phrase's label or a whole tagged word. It
// returns the place after it.
func (l *line) readOpening(text []byte, at int) int {
	labelEnd := skip(text, at, inToken)
	label := tree.InternBytes(text[at:labelEnd])
	wordStart := skip(text, labelEnd, space)
	if wordStart > labelEnd && wordStart < len(text) {
		wordEnd := skip(text, wordStart, inToken)
		switch {
		case wordEnd < len(text) && text[wordEnd] == ')':
			l.tree.Words = append(l.tree.Words, tree.InternBytes(text[wordStart:wordEnd]))
			l.tree.Tags = append(l.tree.Tags, label)
			return wordEnd + 1
		case wordEnd == len(text) || text[wordEnd] != '(':
			l.faults = append(l.faults, extraElement)
		}
	}
	l.open = append(l.open, len(l.tree.Nodes))
	l.tree.Nodes = append(l.tree.Nodes, tree.Node{Label: label, Start: int32(len(l.tree.Words)), End: -1})
	return wordStart
}

// close ends the innermost open bracket, and reports whether there was one.
func (l *line) close() bool {
	if len(l.open) == 0 {
		return false
	}
	last := len(l.open) - 1
	l.tree.Nodes[l.open[last]].End = int32(len(l.tree.Words))
	l.open = l.open[:last]
	return true
}

// scoreLines scores a pair of lines. If their words differ, it also returns evalb's message.
func (s *Scorer) scoreLines(gold, parse *line) (sentence Sentence, mismatch string) {
	sentence = s.Score(gold.tree, parse.tree)
	switch sentence.Status {
	case Mismatch:
		mismatch = s.describeMismatch()
	case Valid:
		s.countUnclosed(&sentence, gold.unclosed, parse.unclosed)
	}
	return sentence, mismatch
}

// describeMismatch says how the words of the pair that was last scored differ.
func (s *Scorer) describeMismatch() string {
	gold, parse := s.gold.prune(s.deletedBrackets).Words, s.parse.prune(s.deletedBrackets).Words
	if len(gold) != len(parse) {
		return fmt.Sprintf("Length unmatch (%d|%d)", len(gold), len(parse))
	}
	i := 0
	for s.words.equal(gold[i], parse[i]) {
		i++
	}
	return fmt.Sprintf("Words unmatch (%s|%s)", gold[i], parse[i])
}

// countUnclosed adds the unclosed brackets of the pair that was last scored to its counts. To evalb, such a bracket
// crosses nothing, and matches only another that is unclosed.
func (s *Scorer) countUnclosed(sentence *Sentence, gold, parse []tree.Node) {
	if len(gold)+len(parse) == 0 {
		return
	}
	gold, parse = s.gold.pruneUnclosed(gold, s.deletedBrackets), s.parse.pruneUnclosed(parse, s.deletedBrackets)
	if s.unlabelled {
		for _, nodes := range [][]tree.Node{gold, parse} {
			for i := range nodes {
				nodes[i].Label = 0
			}
		}
	}
	sentence.Labelled.Gold += len(gold)
	sentence.Labelled.Predicted += len(parse)
	sentence.Labelled.Correct += s.matchEqual(gold, parse)
}

// pruneUnclosed is prune for unclosed brackets. It overwrites them.
func (s *side) pruneUnclosed(nodes []tree.Node, deleted tree.Set) []tree.Node {
	word, kept := int32(0), int32(0)
	for i, n := range nodes {
		for ; word < n.Start; word++ {
			if !s.drop[word] {
				kept++
			}
		}
		nodes[i].Label, nodes[i].Start = cut.Of(n.Label), kept
	}
	return slices.DeleteFunc(nodes, func(n tree.Node) bool { return deleted.Has(n.Label) })
}
