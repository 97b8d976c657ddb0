package format

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// Discbracket is Penn brackets in which each word follows its position in the
// sentence, from 0:
//
//	(S (VP (WP 0=What) (VB 3=eat)) (VBD 1=did) (PRP 2=you))

// isDiscbracket reports whether most of the first words in brackets have a position.
func isDiscbracket(text []byte) bool {
	const enough = 200
	words, numbered := 0, 0
	for line := range bytes.Lines(text[:min(len(text), sampleBytes)]) {
		if !bytes.HasPrefix(bytes.TrimLeft(line, " \t\ufeff"), []byte("(")) {
			continue
		}
		if words == enough {
			break
		}
		for words < enough {
			before, after, found := bytes.Cut(line, []byte(")"))
			if !found {
				break
			}
			line = after
			word := before[bytes.LastIndexAny(before, " \t")+1:]
			if len(word) == 0 || !bytes.Contains(before, []byte("(")) {
				continue
			}
			words++
			if position, _, found := bytes.Cut(word, []byte("=")); found && number(position) >= 0 {
				numbered++
			}
		}
	}
	return 2*numbered > words && (numbered > 1 || bytes.Contains(text, []byte(" 0=")))
}

// A discbracketScanner reads brackets as Penn's are read, and then takes the positions off the words.
type discbracketScanner struct {
	penn     chunkScanner[tree.Tree]
	nested   part[tree.Tree]
	numbered bool // false for Penn brackets, whose words stand in order
	gold     bool
	places   []int32 // the array that the trees' places are slices of
	sorted   []int32
}

func (r *Reader) newDiscbracketScanner() chunkScanner[tree.Discontinuous] {
	return &discbracketScanner{penn: r.newPennScanner(), numbered: r.format == Discbracket, gold: r.options.Role == Gold}
}

func (s *discbracketScanner) scan(out *part[tree.Discontinuous], text []byte, line int) {
	if s.numbered {
		blankRemarks(text)
	}
	s.nested.clear()
	s.penn.scan(&s.nested, text, line)
	out.Gaps, out.Problems = append(out.Gaps, s.nested.Gaps...), s.nested.Problems
	out.unlisted, out.strays, out.err = s.nested.unlisted, s.nested.strays, s.nested.err
	words := 0
	for _, t := range s.nested.Sentences {
		words += len(t.Words)
	}
	s.places = scratch.Sized(s.places, words)
	free := s.places
	for _, nested := range s.nested.Sentences {
		t := tree.AsDiscontinuous(nested, free[:0:len(nested.Words)])
		free = free[len(nested.Words):]
		var fault *problem.Problem
		if s.numbered && !t.Failed() {
			fault = s.takePositions(t)
		}
		addDiscontinuous(out, t, nested.Line, fault)
	}
	slices.SortStableFunc(out.Problems, func(a, b problem.Problem) int { return a.Line - b.Line })
}

// blankRemarks overwrites with spaces the comment that may follow a tree on its line, after a tab.
func blankRemarks(text []byte) {
	for line := range bytes.Lines(text) {
		before, remark, found := bytes.Cut(line, tab)
		if !found || len(before) == 0 || before[0] != '(' || before[len(before)-1] != ')' {
			continue
		}
		if bytes.Count(before, []byte("(")) <= bytes.Count(before, []byte(")"))+bytes.Count(before, []byte("($(")) {
			for i := range bytes.TrimRight(remark, "\r\n") {
				remark[i] = ' '
			}
		}
	}
}

// withoutPosition maps 3=word to the word.
var withoutPosition = tree.NewMapping(func(leaf string) string {
	_, word, _ := strings.Cut(leaf, "=")
	return unescapeBrackets(word)
})

// takePositions moves the positions from a tree's words to its places. An output
// may skip numbers, as when it leaves out the punctuation. Gold may start at 1.
func (s *discbracketScanner) takePositions(t tree.Discontinuous) *problem.Problem {
	for i, leaf := range t.Nested.Words {
		digits, word, _ := strings.Cut(leaf.String(), "=")
		position, err := strconv.ParseUint(digits, 10, 31)
		if err != nil || word == "" {
			return &problem.Problem{
				Line: t.Nested.Line, Cause: "a word lacks its position, or a position its word", Quote: Snippet(leaf.String()),
				Fix: "write each word after its position in the sentence, as in 0=The",
			}
		}
		t.Places[i], t.Nested.Words[i] = int32(position), withoutPosition.Of(leaf)
	}
	s.sorted = append(s.sorted[:0], t.Places...)
	slices.Sort(s.sorted)
	if cause := checkPositions(s.sorted, s.gold); cause != "" {
		return &problem.Problem{Line: t.Nested.Line, Cause: cause, Fix: "number the words from 0, each once"}
	}
	if int(s.sorted[len(s.sorted)-1]) >= len(s.sorted) {
		for i, position := range t.Places {
			place, _ := slices.BinarySearch(s.sorted, position)
			t.Places[i] = int32(place)
		}
	}
	return nil
}

// checkPositions says what is wrong with the sorted positions of a sentence's words, or returns "".
func checkPositions(sorted []int32, complete bool) (cause string) {
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			return fmt.Sprintf("two words have the position %d", sorted[i])
		}
	}
	for i, position := range sorted {
		due := min(sorted[0], 1) + int32(i)
		if complete && position != due {
			return fmt.Sprintf("no word has the position %d", due)
		}
	}
	return ""
}

// An answerStream gives the trees of JSON Lines as discontinuous ones. Each answer
// may number its words or not, as a language model does what it likes.
type answerStream struct {
	name    string
	trees   tree.Stream[tree.Tree]
	count   int
	scanner discbracketScanner
}

func (s *answerStream) Next() (*tree.Block[tree.Discontinuous], error) {
	nested, err := s.trees.Next()
	if err != nil {
		return nil, err
	}
	block := &tree.Block[tree.Discontinuous]{Gaps: nested.Gaps, Problems: nested.Problems}
	for _, answer := range nested.Sentences {
		s.count++
		t := tree.AsDiscontinuous(answer, nil)
		if !t.Failed() && isDiscbracket([]byte(answer.String())) {
			if fault := s.scanner.takePositions(t); fault != nil {
				fault.File, fault.Sentence = s.name, s.count
				block.Problems = append(block.Problems, *fault)
				t = tree.Discontinuous{Nested: noParse(answer.Line)}
			}
		}
		block.Sentences = append(block.Sentences, t)
	}
	return block, nil
}

func (s *answerStream) Recycle(*tree.Block[tree.Discontinuous]) {}
