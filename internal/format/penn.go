package format

import (
	"bytes"
	"slices"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A pennStyle is how a file writes its trees.
type pennStyle struct {
	untagged bool
}

func (r *Reader) surveyPenn() error {
	r.style.untagged = Untagged(r.sample)
	if !bytes.Contains(r.sample, []byte(" 0=")) {
		return nil
	}
	return checkContinuous(r.name, scanSample(r, r.newPennScanner()).Sentences)
}

// treeStarts takes a line that opens a wrapper, or any bracket where none is open. In
// a chunk that has grown long, it takes any line that does not seem to be inside a tree.
func treeStarts() startTest {
	const long = 1 << 20
	counted, open := 0, 0
	return func(before, line []byte) bool {
		starts := startsWrapper(line)
		if !starts && line[0] == '(' {
			open += bytes.Count(before[counted:], []byte("(")) - bytes.Count(before[counted:], []byte(")"))
			counted = len(before)
			starts = open == 0
		}
		if !starts && len(before) > long {
			trimmed, _ := cutLine(line)
			starts = line[0] == '(' || len(trimmed) == 0 || trimmed[0] != '(' && trimmed[0] != ')'
		}
		if starts {
			counted, open = 0, 0
		}
		return starts
	}
}

// Untagged reports whether the trees at the start of text give words without
// tags, as in (NP the dog). Tagged words may hold spaces too, as in Vietnamese,
// but they never stand beside a phrase.
func Untagged(text []byte) bool {
	var tagged, bare, besidePhrase int
	for line := range bytes.Lines(text[:min(len(text), 8<<10)]) {
		first := bytes.IndexByte(line, '(')
		if first < 0 || isComment(line) {
			continue
		}
		if last := bytes.LastIndexByte(line, ')'); last > first {
			line = line[:last+1] // a score or a comment may follow
		}
		const closed = 1 << 20
		run, inToken := 0, false // the tokens since the last bracket, counted from closed after a closing one
		for _, c := range line[first:] {
			switch {
			case c == '(':
				if run > 1 && run != closed {
					besidePhrase++
				}
				run = 0
			case c == ')':
				if run == 2 {
					tagged++
				} else if run > closed {
					besidePhrase++
				}
				run = closed
			case !delimiter[c] && !inToken:
				if run++; run > 2 {
					bare++
				}
			}
			inToken = !delimiter[c]
		}
	}
	const enough = 20 // words, for it to mean something that none stands beside a phrase
	return bare > tagged/2 && (tagged+bare < enough || 2*enough*besidePhrase > tagged+bare)
}

func isFailureMark(line []byte) bool {
	return bytes.EqualFold(line, []byte("null")) || string(line) == "SENTENCE_SKIPPED_OR_UNPARSABLE"
}

// isMarkup reports whether a line is SGML, such as <S ID=1> in the Chinese Treebank.
func isMarkup(line []byte) bool { return line[0] == '<' && line[len(line)-1] == '>' }

// checkContinuous refuses the discbracket format, whose words stand out of order, each after its place.
func checkContinuous(name string, trees []tree.Tree) error {
	unplaced := func(word tree.Sym) bool {
		place, _, found := bytes.Cut([]byte(word.String()), []byte("="))
		return !found || number(place) < 0
	}
	i := slices.IndexFunc(trees, func(t tree.Tree) bool { return len(t.Words) > 2 })
	if i < 0 || slices.ContainsFunc(trees[i].Words, unplaced) {
		return nil
	}
	return problem.Problem{
		File: name, Line: trees[i].Line, Cause: "these trees number their words, as discontinuous ones do, and only continuous trees can be scored",
		Fix: "convert them to continuous trees without the numbers",
	}
}

// A pennScanner reads the trees of a chunk, and the lines between them.
type pennScanner struct {
	scanner
	flush bool // a bracket in the first column always starts a tree
}

func (r *Reader) newPennScanner() chunkScanner[tree.Tree] {
	return &pennScanner{scanner: scanner{untagged: r.style.untagged}}
}

// scan reads bracketed trees. Nearly every file starts each tree, and nothing
// else, with a bracket in the first column, which keeps a fault inside its own
// tree. Other files are read by balancing brackets alone.
func (p *pennScanner) scan(out *part[tree.Tree], text []byte, line int) {
	p.tokens = spareTokens.Get().(*shortTokens)
	defer spareTokens.Put(p.tokens)
	p.read(out, text, line, true)
	if faults := out.faults(); faults > 0 {
		p.read(out, text, line, false)
		if out.faults() > 0 && out.faults() >= faults/2 {
			p.read(out, text, line, true)
		}
	}
	p.text = nil
}

func (p *pennScanner) read(f *part[tree.Tree], text []byte, firstLine int, flush bool) {
	f.clear()
	p.text, p.at, p.flush = text, 0, flush
	usual := text[:min(len(text), 4*chunkSize)]
	brackets := bytes.Count(usual, []byte{'('})
	p.reserve(brackets*5/8, brackets/2)
	if cap(f.Sentences) == 0 {
		f.Sentences = make([]tree.Tree, 0, min(len(usual)/64, bytes.Count(usual, []byte("\n("))+1))
	}
	for p.line = firstLine; p.at < len(p.text); {
		line, rest := cutLine(p.text[p.at:])
		if len(line) > 0 && line[0] == '(' {
			p.readTree(f)
			continue
		}
		switch {
		case isComment(line):
		case isFailureMark(line):
			f.Sentences = append(f.Sentences, noParse(p.line))
		case len(line) == 0, isMarkup(line):
			f.gap(p.line)
		default:
			f.gap(p.line)
			f.report(problem.Problem{
				Line: p.line, Cause: "this line is outside any tree", Quote: Snippet(string(line)),
				Fix: "remove it, or check the brackets of the tree before it",
			})
		}
		p.at, p.line = len(p.text)-len(rest), p.line+1
	}
}

func (p *pennScanner) readTree(f *part[tree.Tree]) {
	t, fault := p.tree(p.flush)
	f.Sentences = append(f.Sentences, t)
	if fault == nil {
		return
	}
	fault.Sentence = len(f.Sentences)
	f.report(*fault)
	// Go on from the next line that can start a tree or stand for one.
	for p.at < len(p.text) {
		line, rest := cutLine(p.text[p.at:])
		if p.text[p.at-1] == '\n' && (p.text[p.at] == '(' || len(line) == 0 || isFailureMark(line) || p.flush && startsWrapper(line)) {
			return
		}
		p.at, p.line = len(p.text)-len(rest), p.line+1
	}
}

// A TreeParser reads trees one at a time, for files in which they stand among
// other things. The zero value is ready to use.
type TreeParser struct {
	// Untagged says that words come without tags; see the function Untagged.
	Untagged bool
	scanner  scanner
}

// Parse returns the tree in text, which is on the given line. The error is a
// problem.Problem without a file. Trees share memory until Reset.
func (p *TreeParser) Parse(text []byte, line int) (tree.Tree, error) {
	s := &p.scanner
	if s.tokens == nil {
		s.tokens = new(shortTokens)
	}
	if text = bytes.TrimSpace(text); len(text) == 0 || isFailureMark(text) {
		return noParse(line), nil
	}
	s.text, s.at, s.line, s.untagged = text, 0, line, p.Untagged
	t, fault := s.tree(false)
	if fault != nil {
		return t, *fault
	}
	return t, nil
}

// Reset lets later trees overwrite the earlier ones.
func (p *TreeParser) Reset() {
	s := &p.scanner
	s.words, s.tags, s.nodes = s.words[:0], s.tags[:0], s.nodes[:0]
}
