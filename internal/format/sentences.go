package format

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// sentences collects dependency sentences word by word, for every dependency
// format, and checks that each is a tree.
type sentences struct {
	out       *part[tree.Sentence]
	unlimited bool // MaxWords does not apply
	open      bool
	current   tree.Sentence
	lines     []int // of the current sentence's words
	state     []uint8

	// The sentences are slices of these arrays. The current one starts at the given places.
	words           []tree.Word
	arcs            []tree.Arc
	first, firstArc int
}

// reset starts on a chunk, in the memory of the last one.
func (s *sentences) reset(out *part[tree.Sentence], text []byte) {
	lines := bytes.Count(text[:min(len(text), 4*chunkSize)], newline) + 1
	out.Sentences = slices.Grow(out.Sentences, lines/12)
	s.out, s.words, s.arcs = out, slices.Grow(s.words[:0], lines), s.arcs[:0]
	s.first, s.firstArc = 0, 0
}

// count returns the number of words in the current sentence.
func (s *sentences) count() int { return len(s.words) - s.first }

func (s *sentences) begin(line int, id string) {
	s.end()
	s.open, s.current, s.lines = true, tree.Sentence{ID: id, Line: line}, s.lines[:0]
}

func (s *sentences) add(line int, w tree.Word) {
	s.words, s.lines = append(s.words, w), append(s.lines, line)
}

func (s *sentences) multiword(line int, form tree.Sym, length int32) {
	start, earlier := int32(s.count()), s.current.Multiwords
	if length > maxTokenWords {
		s.out.err = problem.Problem{
			Line: line, Cause: fmt.Sprintf("this multiword token stands for over %d words", maxTokenWords), Fix: "mend its range",
		}
		return
	}
	if length < 1 || len(earlier) > 0 && earlier[len(earlier)-1].End > start {
		s.fail(line, "the multiword token's range is backwards or overlaps the last one", "mend the range")
		return
	}
	s.current.Multiwords = append(earlier, tree.Multiword{Form: form, Start: start, End: start + length})
}

func (s *sentences) readHead(line int, text []byte) int32 {
	head := number(text)
	if head < 0 {
		cause := "the head is not a number from 0 up"
		if text := string(bytes.TrimSpace(text)); text == "_" || text == "-" || text == "" {
			cause = fmt.Sprintf("the word has no head, only %q", text)
		}
		s.fail(line, cause, "give the number of a word, or 0 for the root")
	}
	return head
}

// fail makes the current sentence a failed parse. Only its first fault is told.
func (s *sentences) fail(line int, cause, fix string) {
	if !s.current.Failed {
		s.current.Failed, s.current.Fault = true, tree.FaultNoParse
		s.out.report(problem.Problem{Line: line, Sentence: len(s.out.Sentences) + 1, Cause: cause, Fix: fix})
	}
}

func (s *sentences) end() {
	if !s.open {
		return
	}
	c := &s.current
	c.Words = slices.Clip(s.words[s.first:])
	if len(s.arcs) > s.firstArc {
		c.Graph = slices.Clip(s.arcs[s.firstArc:])
	}
	n := int32(len(c.Words))
	if last := len(c.Multiwords) - 1; last >= 0 && c.Multiwords[last].End > n {
		s.fail(c.Line, "a multiword token reaches past the end of the sentence", "mend its range")
		c.Multiwords = c.Multiwords[:last]
	}
	if n > MaxWords && !s.unlimited {
		limit := tooLong(c.Line)
		s.fail(limit.Line, limit.Cause, limit.Fix)
	}
	for _, a := range c.Graph {
		if a.Head > n && a.Dependent <= n {
			s.fail(s.lines[a.Dependent-1], outside(a.Head, n), "mend the enhanced dependencies")
		}
	}
	if !c.Failed {
		s.checkHeads()
	}
	if c.Failed {
		c.Graph = nil
		for i := range c.Words {
			c.Words[i].Head = tree.NoHead
		}
	}
	if n > 0 {
		s.out.Sentences = append(s.out.Sentences, *c)
	}
	s.open, s.first, s.firstArc = false, len(s.words), len(s.arcs)
}

func outside(head, words int32) string {
	return fmt.Sprintf("the head %d is outside the sentence, which has %d words", head, words)
}

// checkHeads fails a sentence in which some word does not lead up to the root.
func (s *sentences) checkHeads() {
	const unseen, onPath, rooted = 0, 1, 2
	words := s.current.Words
	s.state = append(s.state[:0], make([]uint8, len(words)+1)...)
	s.state[0] = rooted
	for i, w := range words {
		if int(w.Head) > len(words) {
			s.fail(s.lines[i], outside(w.Head, int32(len(words))), "give the number of a word, or 0 for the root")
			return
		}
	}
	for i := range words {
		at := int32(i + 1)
		for ; at > 0 && s.state[at] == unseen; at = words[at-1].Head {
			s.state[at] = onPath
		}
		if at > 0 && s.state[at] == onPath {
			s.fail(s.lines[at-1], fmt.Sprintf("the heads form a cycle through word %d", at), "attach one of its words to a word outside it")
			return
		}
		for at = int32(i + 1); at > 0 && s.state[at] == onPath; at = words[at-1].Head {
			s.state[at] = rooted
		}
	}
}
