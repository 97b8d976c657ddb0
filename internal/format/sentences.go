package format

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// sentences collects dependency sentences word by word, for the formats that
// list every word, and checks that each is a tree.
type sentences struct {
	out        *part[tree.Sentence]
	role       Role
	mustBeTree bool // a sentence that is no tree is an error, as in CoNLL-U gold

	// Of the sentence that is being read:
	open    bool
	current tree.Sentence
	faults  problem.List // at most one of each severity
	lines   []int        // of its words
	blanks  []int32      // the numbers of its tokens of white space
	edges   []edge
	state   []uint8

	spellings [][]byte   // the form and the lemma of each of its words, which are interned together at its end
	symbols   []tree.Sym // of the spellings

	// The sentences are slices of these arrays. The current one starts at the given places.
	words           []tree.Word
	arcs            []tree.Arc
	first, firstArc int
}

func (r *Reader) newSentences() sentences {
	return sentences{role: r.options.Role, mustBeTree: r.options.Role == Gold && r.format == CoNLLU}
}

// reset starts on a chunk, in the memory of the last one.
func (s *sentences) reset(out *part[tree.Sentence], text []byte) {
	lines := bytes.Count(text[:min(len(text), 4*usualChunk)], newline) + 1
	out.Sentences = slices.Grow(out.Sentences, lines/12)
	s.out, s.words, s.arcs = out, slices.Grow(s.words[:0], lines), s.arcs[:0]
	s.first, s.firstArc = 0, 0
	const longSentence = 64 // words
	s.lines, s.spellings = slices.Grow(s.lines[:0], longSentence), slices.Grow(s.spellings[:0], 2*longSentence)
}

// count returns the number of words in the current sentence.
func (s *sentences) count() int { return len(s.words) - s.first }

func (s *sentences) begin(line int) {
	s.end()
	s.open, s.current = true, tree.Sentence{Line: line}
	s.faults, s.lines, s.blanks, s.edges = s.faults[:0], s.lines[:0], s.blanks[:0], s.edges[:0]
}

// add adds a word, whose form and lemma must stay as they are until the sentence ends.
func (s *sentences) add(line int, w tree.Word, form, lemma []byte) {
	s.words, s.lines = append(s.words, w), append(s.lines, line)
	s.spellings = append(s.spellings, form, lemma)
}

// spell gives the words of the current sentence their forms and lemmas.
func (s *sentences) spell() {
	s.symbols = tree.InternAll(s.symbols[:0], s.spellings)
	words := s.words[s.first:]
	for i := range words {
		words[i].Form, words[i].Lemma = s.symbols[2*i], s.symbols[2*i+1]
	}
	clear(s.spellings) // They must not keep the chunk's text alive.
	s.spellings = s.spellings[:0]
}

func (s *sentences) multiword(line int, form tree.Sym, length int32) {
	start, earlier := int32(s.count()), s.current.Multiwords
	switch {
	case length > maxTokenWords:
		s.out.err = problem.Problem{
			Line: line, Cause: fmt.Sprintf("this multiword token stands for over %d words", maxTokenWords),
			Fix: "mend its range",
		}
	case length < 1 || len(earlier) > 0 && earlier[len(earlier)-1].End > start:
		s.fail(line, "the multiword token's range is backwards or overlaps the last one", "mend the range")
	default:
		s.current.Multiwords = append(earlier, tree.Multiword{Form: form, Start: start, End: start + length})
	}
}

const headFix = "give the number of a word, or 0 for the root"

func (s *sentences) readHead(line int, text []byte) int32 {
	head := number(text)
	switch {
	case head >= 0:
	case isEmptyColumn(text):
		s.flaw(tree.FaultHeads, line, fmt.Sprintf("the word has no head, only %q", bytes.TrimSpace(text)), headFix)
	default:
		s.flaw(tree.FaultHeads, line, "the head is not a number from 0 up", headFix)
	}
	return head
}

// report notes a problem of the current sentence.
func (s *sentences) report(severity problem.Severity, line int, cause, fix string) {
	s.faults = append(s.faults, problem.Problem{Severity: severity, Line: line, Cause: cause, Fix: fix})
}

// fail makes the current sentence a failed parse. Only the first such fault is told.
func (s *sentences) fail(line int, cause, fix string) {
	if !s.current.Failed {
		s.current.Failed, s.current.Fault, s.faults = true, tree.FaultNoParse, s.faults[:0]
		s.report(problem.Error, line, cause, fix)
	}
}

// flaw notes that the current sentence is no tree, though its words can be scored one by one.
func (s *sentences) flaw(fault tree.Fault, line int, cause, fix string) {
	if s.current.Fault != tree.NoFault {
		return
	}
	s.current.Fault = fault
	if s.mustBeTree {
		s.report(problem.Error, line, cause, fix)
	} else {
		s.report(problem.Warning, line, cause+", so the sentence is no tree", fix)
	}
}

func (s *sentences) end() {
	if !s.open {
		return
	}
	s.spell()
	s.check()
	c := &s.current
	c.Words = slices.Clip(s.words[s.first:])
	if len(s.arcs) > s.firstArc {
		c.Graph = slices.Clip(s.arcs[s.firstArc:])
	}
	if c.Failed {
		for i := range c.Words {
			c.Words[i].Head = tree.NoHead
		}
	}
	if len(c.Words) > 0 {
		s.out.Sentences = append(s.out.Sentences, *c)
	}
	for _, fault := range s.faults {
		if len(c.Words) > 0 {
			fault.Sentence = len(s.out.Sentences)
		}
		s.out.report(fault)
	}
	s.open, s.first, s.firstArc = false, len(s.words), len(s.arcs)
}

// check finds the faults that show only once the sentence is whole.
func (s *sentences) check() {
	c, words := &s.current, s.words[s.first:]
	if last := len(c.Multiwords) - 1; last >= 0 && int(c.Multiwords[last].End) > len(words) {
		s.fail(c.Line, "a multiword token reaches past the end of the sentence", "mend its range")
		c.Multiwords = c.Multiwords[:last]
	}
	if len(words) > MaxWords && s.role != Submission {
		limit := tooLong(c.Line)
		s.fail(limit.Line, limit.Cause, limit.Fix)
	}
	if c.Fault == tree.FaultHeads && (s.role != Gold || s.mustBeTree) && !slices.ContainsFunc(words, hasHead) {
		s.fail(c.Line, "no word of the sentence has a head", headFix)
	}
	for i := range words {
		if head := words[i].Head; int(head) > len(words) {
			words[i].Head = tree.NoHead
			s.flaw(tree.FaultHeads, s.lines[i], fmt.Sprintf("the head %d is outside the sentence, which has %d words", head, len(words)),
				headFix)
		}
	}
	if c.Fault == tree.NoFault {
		s.checkCycles(words)
	}
	if !c.Failed && len(s.edges) > 0 {
		s.collapseGraph()
	}
	if len(s.blanks) > 0 {
		s.dropBlanks()
	}
}

// checkCycles finds a word that does not lead up to the root, among words that all have heads.
func (s *sentences) checkCycles(words []tree.Word) {
	const unseen, onPath, rooted = 0, 1, 2
	s.state = scratch.Zeroed(s.state, len(words)+1)
	for i := range words {
		at := int32(i + 1)
		for ; at > 0 && s.state[at] == unseen; at = words[at-1].Head {
			s.state[at] = onPath
		}
		if at > 0 && s.state[at] == onPath {
			cause := fmt.Sprintf("the heads form a cycle through word %d", at)
			s.flaw(tree.FaultCycle, s.lines[at-1], cause, "attach one of its words to a word outside it")
			return
		}
		for at = int32(i + 1); at > 0 && s.state[at] == onPath; at = words[at-1].Head {
			s.state[at] = rooted
		}
	}
}

// dropBlanks removes the tokens of white space and renumbers the words. What
// depends on such a token takes the token's head.
func (s *sentences) dropBlanks() {
	words := s.words[s.first:]
	kept := make([]int32, len(words)+1) // by a token's number, how many words there are up to it
	for i, blanks := 1, s.blanks; i <= len(words); i++ {
		kept[i] = kept[i-1] + 1
		if len(blanks) > 0 && int(blanks[0]) == i {
			kept[i], blanks = kept[i-1], blanks[1:]
		}
	}
	blank := func(token int32) bool { return token > 0 && kept[token] == kept[token-1] }
	renumbered := func(head int32) int32 {
		const mostInRow = 100
		for steps := 0; blank(head) && steps < mostInRow; steps++ {
			head = words[head-1].Head
		}
		if head < 0 || blank(head) {
			return tree.NoHead
		}
		return kept[head]
	}
	arcs := slices.DeleteFunc(s.arcs[s.firstArc:], func(a tree.Arc) bool { return blank(a.Dependent) })
	for i, a := range arcs {
		arcs[i].Head, arcs[i].Dependent = renumbered(a.Head), kept[a.Dependent]
	}
	var tokens []tree.Multiword
	for _, token := range s.current.Multiwords {
		token.Start, token.End = kept[token.Start], kept[token.End]
		if token.Start < token.End {
			tokens = append(tokens, token)
		}
	}
	var remaining []tree.Word
	for i, w := range words {
		if blank(int32(i + 1)) {
			continue
		}
		w.Head = renumbered(w.Head)
		if w.Head == tree.NoHead {
			s.flaw(tree.FaultHeads, s.lines[i], "the word hangs from white space alone", headFix)
		}
		remaining = append(remaining, w)
	}
	s.words, s.arcs = append(s.words[:s.first], remaining...), s.arcs[:s.firstArc+len(arcs)]
	s.current.Multiwords = tokens
}
