package diagram

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// A direction is the way in which a text is read.
type direction int

const (
	fromRight direction = iota - 1
	neutral             // punctuation and numbers, which follow their surroundings
	fromLeft
)

// directionOf returns the direction of the first letter of a text.
func directionOf(text string) direction {
	for _, r := range text {
		properties, _ := bidi.LookupRune(r)
		switch properties.Class() {
		case bidi.L:
			return fromLeft
		case bidi.R, bidi.AL:
			return fromRight
		}
	}
	return neutral
}

// majority returns the direction of most of the words in the texts.
func majority(texts ...string) direction {
	var sum direction
	for _, text := range texts {
		for word := range strings.FieldsSeq(text) {
			sum += directionOf(word)
		}
	}
	return min(max(sum, fromRight), fromLeft)
}

// RightToLeft reports whether the sentence that the panels show runs from the
// right, as it does if most of its words do.
func RightToLeft(panels []Panel) bool {
	return slices.ContainsFunc(panels, func(p Panel) bool { return p.RightToLeft || majority(p.Words()...) == fromRight })
}

// InDisplayOrder returns the panels of a sentence with their words in the order
// in which they stand on the line, counted from the side where the sentence starts.
// A run of words in a script of the other direction is turned round, as in
// running text, as far as that makes no branches cross.
func InDisplayOrder(panels []Panel) []Panel {
	sentence := fromLeft
	if RightToLeft(panels) {
		sentence = fromRight
	}
	words := make([][]string, len(panels))
	for i, p := range panels {
		words[i] = p.Words()
	}
	ordered := slices.Clone(panels)
	for i := range ordered {
		if sentence == fromLeft && !slices.ContainsFunc(words[i], func(w string) bool { return majority(w) == fromRight }) {
			continue
		}
		l := newLine(words[i], sentence)
		for j, other := range panels {
			if other.Tree != nil && slices.Equal(words[i], words[j]) {
				l.addPhrases(other.Tree, columnsOf(other.Tree))
			}
		}
		l.turnRuns()
		p := &ordered[i]
		p.RightToLeft = sentence == fromRight
		if p.Tree != nil {
			p.Tree = l.reorderTree(p.Tree, columnsOf(p.Tree))
		} else {
			p.Arcs = l.reorderArcs(p.Arcs)
		}
	}
	return ordered
}

// A line is a row of words on their way into display order.
type line struct {
	sentence   direction
	words      []string
	directions []direction // of each word
	phrases    []span      // which must stay together
	places     []int       // where each word stands
}

func newLine(words []string, sentence direction) *line {
	l := &line{sentence: sentence, words: words}
	for i, word := range words {
		l.directions = append(l.directions, majority(word))
		l.places = append(l.places, i)
	}
	return l
}

func columnsOf(top *Node) map[*Node]int {
	columns := map[*Node]int{}
	for i, leaf := range top.Leaves() {
		columns[leaf] = i
	}
	return columns
}

// addPhrases notes the columns of each phrase, and returns those of n.
func (l *line) addPhrases(n *Node, columns map[*Node]int) span {
	if len(n.Kids) == 0 {
		return span{columns[n], columns[n] + 1}
	}
	whole := span{len(l.words), 0}
	for _, kid := range n.Kids {
		part := l.addPhrases(kid, columns)
		whole = span{min(whole.start, part.start), max(whole.end, part.end)}
	}
	l.phrases = append(l.phrases, whole)
	return whole
}

// turnRuns turns each run of the other direction, and gives the words that are still neutral the sentence's.
func (l *line) turnRuns() {
	for start := 0; start < len(l.words); {
		end := start
		for end < len(l.words) && l.directions[end] != l.sentence {
			end++
		}
		l.turn(span{start, end})
		start = end + 1
	}
	for i, d := range l.directions {
		if d == neutral {
			l.directions[i] = l.sentence
		}
	}
}

// turn turns a run, without the neutral words at its ends. A number stays with the word before it.
func (l *line) turn(run span) {
	for run.start < run.end && l.directions[run.start] == neutral {
		run.start++
	}
	for run.start < run.end && l.directions[run.end-1] == neutral && !strings.ContainsFunc(l.words[run.end-1], unicode.IsDigit) {
		run.end--
	}
	for _, phrase := range l.phrases {
		cut := 0
		if phrase.start < run.start && run.start < phrase.end && phrase.end < run.end {
			cut = phrase.end
		} else if run.start < phrase.start && phrase.start < run.end && run.end < phrase.end {
			cut = phrase.start
		}
		if cut > 0 {
			l.turn(span{run.start, cut})
			l.turn(span{cut, run.end})
			return
		}
	}
	slices.Reverse(l.places[run.start:run.end])
	for i := run.start; i < run.end; i++ {
		l.directions[i] = -l.sentence
	}
}

func (l *line) reorderTree(n *Node, columns map[*Node]int) *Node {
	moved := *n
	if len(n.Kids) == 0 {
		moved.start, moved.end = l.places[columns[n]], l.places[columns[n]]+1
		moved.RightToLeft = l.directions[columns[n]] == fromRight
		return &moved
	}
	moved.Kids, moved.end = make([]*Node, len(n.Kids)), 0
	for i, kid := range n.Kids {
		moved.Kids[i] = l.reorderTree(kid, columns)
		moved.end = max(moved.end, moved.Kids[i].end)
	}
	slices.SortFunc(moved.Kids, byFirstWord)
	moved.start = moved.Kids[0].start
	return &moved
}

func (l *line) reorderArcs(a *Arcs) *Arcs {
	words, number := make([]Word, len(a.Words)), make([]int, len(a.Words)+1)
	for i, w := range a.Words {
		w.RightToLeft = l.directions[i] == fromRight
		words[l.places[i]], number[i+1] = w, l.places[i]+1
	}
	return a.Renumbered(words, number)
}
