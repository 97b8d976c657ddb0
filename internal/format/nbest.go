package format

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A List is the candidate parses of one sentence.
type List struct {
	Line  int
	Trees []tree.Tree // as written, the best first; one that cannot be read is a failed parse
	// Gaps are the spare blank lines before the list, in Berkeley's format. Each
	// may stand for a sentence without candidates.
	Gaps []int
	// End marks what follows the last list: no sentence, but maybe gaps.
	End bool
}

// ReadNBest streams a file of n-best lists in the format of Charniak's, the
// Berkeley or the Stanford parser, or of lines "index ||| score ||| tree". It
// calls visit on each list, which is good until visit returns. The problems are
// faults in single lists; the error, a problem.Problem, means that the file is of no use.
// The gold is as in Options.
func ReadNBest(path, name string, gold *GoldInfo, visit func(List)) (problem.List, error) {
	items, err := openItems(path, name, gold)
	if err != nil {
		return nil, err
	}
	defer items.Close()
	r := &listReader{visit: visit, items: items}
	r.parser = scanner{style: listStyle(items.sample, gold), labels: new(shortLabels)}
	start := bytes.IndexByte(items.sample, '(')
	_, lineNumber := firstLine(items.sample)
	first := newItem(nthLine(items.sample, lineNumber))
	switch kind := Detect(items.sample); {
	case kind == Empty:
		return nil, unusable(name, kind, nil)
	case first.kind == treeItem && first.number >= 0:
		err = r.readIndexed(path, items)
	case kind.Dependencies() || start < 0 && first.kind != headerItem:
		return nil, problem.Problem{
			File: name, Cause: "this is not an n-best list of trees", Fix: "check the path under nbest",
		}
	case first.kind == headerItem:
		r.readCharniak(items.all)
	case bytes.Contains(items.sample, parseNumber):
		r.readStanford(items.all)
	default:
		r.readBerkeley(items.all)
	}
	if err = cmp.Or(err, items.err); err != nil {
		return nil, err
	}
	r.list.End, r.list.Line = true, items.line-1
	visit(r.list)
	return r.faults(name), nil
}

// listStyle returns the style of the trees in a sample of n-best lists.
func listStyle(sample []byte, gold *GoldInfo) pennStyle {
	var text []byte
	for line := range bytes.Lines(sample) {
		if start := bytes.IndexByte(line, '('); start >= 0 && line[0] > ' ' {
			line = line[start:] // without scores
		}
		text = append(text, line...)
	}
	return styleOfTrees(text, Options{Role: Submission, Gold: gold}, new(GoldInfo))
}

// nthLine returns a line of text as it is written, by its number.
func nthLine(text []byte, n int) []byte {
	for line := range bytes.Lines(text) {
		n--
		if n == 0 {
			return line
		}
	}
	return nil
}

// A listReader gathers items into lists.
type listReader struct {
	visit    func(List)
	items    *itemReader
	parser   scanner
	list     List // the open one, if its Line is set
	problems problem.List
	held     int // about how many bytes the open list takes
	more     int // the problems past maxProblems
}

func (r *listReader) fault(p problem.Problem) {
	if len(r.problems) < maxProblems {
		r.problems = append(r.problems, p)
	} else {
		r.more++
	}
}

func (r *listReader) faults(name string) problem.List {
	if r.more > 0 {
		r.problems[maxProblems-1].Cause += fmt.Sprintf("; %d more faults follow", r.more)
	}
	for i := range r.problems {
		r.problems[i].File = name
	}
	return r.problems
}

// add puts a tree in the open list, or opens one with it. Other items are ignored or at fault.
func (r *listReader) add(it item) {
	switch it.kind {
	case treeItem:
		t, fault := r.parser.parse(it.text, it.line)
		if fault != nil {
			fault.Cause += ", so this candidate is a failed parse"
			r.fault(*fault)
		}
		r.hold(it)
		r.list.Trees, r.list.Line = append(r.list.Trees, t), cmp.Or(r.list.Line, it.line)
	case strayItem:
		r.fault(problem.Problem{
			Line: it.line, Cause: "this line is neither a score nor a tree", Quote: Snippet(string(it.text)),
			Fix: "remove it",
		})
	}
}

// hold counts an item that stays in memory until its list is handed over.
func (r *listReader) hold(it item) {
	const overhead, most = 100, 256 << 20
	r.held += overhead + len(it.text)
	if r.held > most {
		r.items.refuse(fmt.Sprintf("over %d MB of candidates come before a list is complete", most>>20),
			"end each list with a blank line, and keep the lists in the order of their sentences")
	}
}

// deliver hands over a list.
func (r *listReader) deliver(list List) {
	r.items.read.sentences++
	r.visit(list)
}

// flush hands over the open list, if there is one.
func (r *listReader) flush() {
	if r.list.Line > 0 {
		r.deliver(r.list)
		r.list = List{Trees: r.list.Trees[:0]}
		r.parser.reserve(0, 0)
		r.held = 0
	}
}

// readCharniak reads lists that each start with a count and an id. The id is no reliable index.
func (r *listReader) readCharniak(items iter.Seq[item]) {
	declared := 0
	finish := func() {
		if found := len(r.list.Trees); found != declared {
			r.fault(problem.Problem{
				Line:  r.list.Line,
				Cause: fmt.Sprintf("this list announces %s and has %d", numeral.Counted(declared, "candidate", "candidates"), found),
				Fix:   "check that the file was written in full",
			})
		}
		r.flush()
	}
	for it := range items {
		r.add(it)
		if it.kind == headerItem {
			finish()
			r.list.Line, declared = it.line, it.number
		}
	}
	finish()
}

// readBerkeley reads lists that each end with a blank line.
func (r *listReader) readBerkeley(items iter.Seq[item]) {
	for it := range items {
		r.add(it)
		if it.kind == blankItem && r.list.Line == 0 {
			r.list.Gaps = append(r.list.Gaps, it.line)
		} else if it.kind == blankItem {
			r.flush()
		}
	}
	r.flush()
}

// readStanford reads lists of numbered trees. Each comes after the best tree,
// unnumbered, which stands alone if there are no others.
func (r *listReader) readStanford(items iter.Seq[item]) {
	numbered, onlyBest := false, false
	for it := range items {
		switch {
		case it.kind == numberItem:
			if onlyBest && !r.list.Trees[0].Failed() {
				r.list.Trees = r.list.Trees[:0]
			} else if it.number == 1 {
				r.flush()
			}
			numbered, onlyBest = true, false
		case it.kind == treeItem && !numbered:
			r.flush()
			onlyBest = true
		case it.kind == treeItem:
			numbered = false
		}
		r.add(it)
	}
	r.flush()
}
