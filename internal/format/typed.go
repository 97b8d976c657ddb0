package format

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A typedWord is one end of a typed dependency: Bell-1, or Bell-1' for a copy.
type typedWord struct {
	form   []byte
	number int32
}

func cutTypedWord(text []byte) (w typedWord, ok bool) {
	bare := bytes.TrimRight(text, "'")
	dash := bytes.LastIndexByte(bare, '-')
	if dash < 1 {
		return w, false
	}
	w = typedWord{bare[:dash], number(bare[dash+1:])}
	return w, w.number >= 0
}

// cutTypedLine takes nsubj(makes-8, Bell-1) apart. Words may hold hyphens,
// commas and brackets, so the head ends at the first comma that follows a
// number: one with a space after it, if there is such a comma.
func cutTypedLine(line []byte) (relation []byte, head, dependent typedWord, ok bool) {
	relation, pair, _ := bytes.Cut(line, []byte("("))
	pair, closed := bytes.CutSuffix(pair, []byte(")"))
	relation = bytes.TrimSpace(relation)
	if !closed || len(relation) == 0 || bytes.ContainsAny(relation, " \t") {
		return nil, head, dependent, false
	}
	for _, spaced := range [...]bool{true, false} {
		start := 0 // of the text since the last comma, which holds the head's number
		for at, c := range pair {
			if c != ',' {
				continue
			}
			from := max(start-1, 0)
			start = at + 1
			if spaced != bytes.HasPrefix(pair[start:], []byte(" ")) {
				continue
			}
			if _, numbered := cutTypedWord(pair[from:at]); numbered {
				head, _ = cutTypedWord(bytes.TrimSpace(pair[:at]))
				dependent, ok = cutTypedWord(bytes.TrimSpace(pair[start:]))
				return relation, head, dependent, ok && head.form != nil
			}
		}
	}
	return nil, head, dependent, false
}

// isTypedLine reports whether a line is a typed dependency: nsubj(makes-8, Bell-1).
func isTypedLine(line []byte) bool {
	_, _, _, ok := cutTypedLine(line)
	return ok
}

// scan reads typed dependencies, in which a blank line ends each sentence.
// All arcs go into the sentence's Graph, where a copy counts as its word. Each
// word also gets the head and relation of its arc nearest the root. A word that no arc
// names has no form and no head, and the words after the last one named are not known.
func (r *typedReader) scan(out *part[tree.Sentence], text []byte, firstLine int) {
	*r = typedReader{out: out, room: MaxWords + len(text)}
	for lineNumber := firstLine; len(text) > 0; lineNumber++ {
		var line []byte
		line, text = cutLine(text)
		switch {
		case len(line) == 0 && r.current.Line == 0:
			out.gap(lineNumber)
		case len(line) == 0:
			r.end()
		case isComment(line):
		case isMarkup(line), isFence(line):
			r.end()
		case isFailureMark(line):
			r.end()
			r.current, r.marked = tree.Sentence{Line: lineNumber, Failed: true, Fault: tree.FaultNoParse}, true
		case line[0] == '(': // the parser printed its tree as well
		default:
			r.arc(line, lineNumber)
		}
	}
	r.end()
}

type typedReader struct {
	out     *part[tree.Sentence]
	current tree.Sentence // its Line is 0 between sentences
	marked  bool          // the current sentence is only a mark of failure
	room    int           // for words in the whole chunk, which high numbers alone must not fill memory with
}

func newTypedScanner() chunkScanner[tree.Sentence] { return new(typedReader) }

func (r *typedReader) arc(line []byte, lineNumber int) {
	if r.marked {
		r.end()
	}
	s := &r.current
	if s.Line == 0 {
		s.Line = lineNumber
	}
	relation, head, dependent, ok := cutTypedLine(line)
	switch {
	case s.Failed:
	case !ok:
		r.fail(problem.Problem{
			Line: lineNumber, Cause: "this line is not a typed dependency", Quote: Snippet(string(line)),
			Fix: "write it as relation(head-2, dependent-1)",
		})
	case dependent.number == 0:
		r.fail(problem.Problem{
			Line: lineNumber, Cause: "the dependent is word 0", Fix: "number the words from 1; 0 is the root",
		})
	case r.name(head, lineNumber) && r.name(dependent, lineNumber):
		s.Graph = append(s.Graph, tree.Arc{Head: head.number, Dependent: dependent.number, Relation: tree.InternBytes(relation)})
	}
}

// name gives a word its form, and reports whether that went well.
func (r *typedReader) name(w typedWord, line int) bool {
	s := &r.current
	if w.number > MaxWords || int(w.number)-len(s.Words) > r.room {
		r.fail(problem.Problem{
			Line: line, Cause: fmt.Sprintf("the word number %d is too high", w.number),
			Fix: "number the words of each sentence from 1",
		})
		return false
	}
	for ; len(s.Words) < int(w.number); r.room-- {
		s.Words = append(s.Words, tree.Word{Head: tree.NoHead})
	}
	if w.number == 0 {
		return true
	}
	known, form := &s.Words[w.number-1].Form, tree.InternBytes(w.form)
	if *known != 0 && *known != form {
		r.fail(problem.Problem{
			Line: line, Cause: fmt.Sprintf("word %d has two forms", w.number),
			Quote: Snippet(known.String()) + " and " + Snippet(form.String()), Fix: "put a blank line after each sentence",
		})
		return false
	}
	*known = form
	return true
}

func (r *typedReader) fail(p problem.Problem) {
	p.Sentence = len(r.out.Sentences) + 1
	r.out.report(p)
	r.current = tree.Sentence{Line: r.current.Line, Failed: true, Fault: tree.FaultNoParse}
}

func (r *typedReader) end() {
	if s := &r.current; len(s.Graph) > 0 {
		addRoot(s)
		word := takeHeads(s)
		if word > 0 {
			s.Fault = tree.FaultCycle
			r.out.report(problem.Problem{
				Severity: problem.Warning, Line: s.Line, Sentence: len(r.out.Sentences) + 1,
				Cause: fmt.Sprintf("word %d hangs from a cycle of heads, so the sentence is no tree", word),
				Fix:   "attach a word of the cycle to a word outside it",
			})
		}
		slices.SortStableFunc(s.Graph, func(a, b tree.Arc) int { return cmp.Compare(a.Dependent, b.Dependent) })
	}
	if r.current.Line > 0 {
		r.out.Sentences = append(r.out.Sentences, r.current)
	}
	r.current, r.marked = tree.Sentence{}, false
}

// headless returns the words that govern another and depend on none, in order.
func headless(s *tree.Sentence) []int32 {
	const governs, depends = 1, 2
	roles := make([]uint8, len(s.Words)+1)
	for _, a := range s.Graph {
		roles[a.Head] |= governs
		if a.Head != a.Dependent {
			roles[a.Dependent] |= depends
		}
	}
	var words []int32
	for word, role := range roles {
		if role == governs {
			words = append(words, int32(word))
		}
	}
	return words
}

// addRoot adds the root arc, which early versions of the format leave out.
func addRoot(s *tree.Sentence) {
	if tops := headless(s); len(tops) > 0 && tops[0] != 0 {
		s.Graph = append(s.Graph, tree.Arc{Dependent: tops[0], Relation: tree.Intern("root")})
	}
}

// takeHeads gives the words heads that form no cycle, by walking down the graph.
// A word that the walk does not reach takes its first arc; the first such word is returned, or 0.
func takeHeads(s *tree.Sentence) int32 {
	byHead := func(a tree.Arc, head int32) int { return cmp.Compare(a.Head, head) }
	arcs := slices.SortedStableFunc(slices.Values(s.Graph), func(a, b tree.Arc) int { return byHead(a, b.Head) })
	for queue := headless(s); len(queue) > 0; queue = queue[1:] {
		for i, _ := slices.BinarySearchFunc(arcs, queue[0], byHead); i < len(arcs) && arcs[i].Head == queue[0]; i++ {
			if a, w := arcs[i], &s.Words[arcs[i].Dependent-1]; w.Head == tree.NoHead && a.Head != a.Dependent {
				w.Head, w.Relation = a.Head, a.Relation
				queue = append(queue, a.Dependent)
			}
		}
	}
	unreached := int32(0)
	for _, a := range s.Graph {
		w := &s.Words[a.Dependent-1]
		if w.Head == tree.NoHead && a.Head != a.Dependent {
			w.Head, w.Relation, unreached = a.Head, a.Relation, cmp.Or(unreached, a.Dependent)
		}
	}
	return unreached
}
