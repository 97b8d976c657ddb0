package format

import (
	"bytes"
	"slices"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// surveyPenn settles the style of a file of trees.
func (r *Reader) surveyPenn() error {
	r.style = styleOf(r.sample, r.options)
	trees := scanSample(r, r.newPennScanner()).Sentences
	r.info.learn(trees)
	r.style.settle(trees, r.info, r.options)
	if r.info.historical {
		r.notes = append(r.notes, problem.Problem{
			Severity: problem.Note, File: r.name,
			Cause: "these trees are in the Penn-Helsinki style, so ID, CODE and META nodes " +
				"and leaves such as *pro* and 0 are no words",
		})
	}
	return nil
}

// styleOfTrees returns the style of trees that were taken out of a sample, and describes them in own.
func styleOfTrees(text []byte, options Options, own *GoldInfo) pennStyle {
	r := &Reader{sample: text, style: styleOf(text, options)}
	trees := scanSample(r, r.newPennScanner()).Sentences
	own.learn(trees)
	r.style.settle(trees, own, options)
	return r.style
}

// settle completes the style from the trees of the sample, and notes it in own, the file's description.
func (style *pennStyle) settle(trees []tree.Tree, own *GoldInfo, options Options) {
	// Where the gold tells the style, one odd tree of an output must not change how the others are read.
	historical := len(list.Filter(trees, isHistorical))
	own.historical = historical > 0 && (options.Gold == nil || 2*historical > len(trees))
	own.wrappers = wrappersOf(trees)
	style.historical = own.historical
	wrappers := own.wrappers
	if gold := options.Gold; gold != nil {
		style.historical = own.historical || gold.historical
		wrappers = slices.Concat(slices.DeleteFunc(wrappers, gold.phrases.Has), gold.wrappers)
	} else if options.Role != Gold {
		style.known = own
	}
	for _, label := range wrappers {
		style.wrappers.Add(label)
	}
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

// starts returns the startTest for trees in this style.
func (style *pennStyle) starts() startTest {
	switch {
	case style.square:
		return func(_, line []byte) bool { return line[0] == '[' }
	case style.named:
		return func(_, line []byte) bool { return !delimiter[line[0]] }
	}
	return treeStarts()
}

func isFailureMark(line []byte) bool {
	return bytes.EqualFold(line, []byte("null")) || string(line) == skipped
}

// A pennScanner reads the trees of a chunk, and the lines between them.
type pennScanner struct {
	scanner
	flush bool // a bracket in the first column always starts a tree
}

func (r *Reader) newPennScanner() chunkScanner[tree.Tree] {
	return &pennScanner{scanner: scanner{style: r.style}}
}

// scan reads bracketed trees. Nearly every file starts each tree, and nothing
// else, with a bracket in the first column, which keeps a fault inside its own
// tree. Other files are read by balancing brackets alone.
func (p *pennScanner) scan(out *part[tree.Tree], text []byte, line int) {
	p.labels = spareLabels.Get().(*shortLabels)
	defer spareLabels.Put(p.labels)
	text = p.style.normalise(text)
	p.read(out, text, line, true)
	if faults := out.faults(); faults > 0 {
		p.read(out, text, line, false)
		if out.faults() > 0 && out.faults() >= faults/2 {
			p.read(out, text, line, true)
		}
	}
	p.text = nil
}

func (p *pennScanner) read(out *part[tree.Tree], text []byte, firstLine int, flush bool) {
	out.clear()
	p.text, p.at, p.flush = text, 0, flush
	usual := text[:min(len(text), 4*usualChunk)]
	brackets := bytes.Count(usual, []byte{'('})
	p.reserve(brackets*5/8, brackets/2)
	if cap(out.Sentences) == 0 {
		out.Sentences = make([]tree.Tree, 0, min(len(usual)/64, bytes.Count(usual, []byte("\n("))+1))
	}
	for p.line = firstLine; p.at < len(p.text); {
		// Many trees may share a line, so its end is sought only if no tree starts here.
		if p.text[p.at] == '(' {
			p.readTree(out)
			continue
		}
		line, rest := cutLine(p.text[p.at:])
		switch {
		case len(line) > 0 && line[0] == '(':
			p.readTree(out)
			continue
		case len(line) == 0:
			out.gap(p.line)
		case isAside(line):
			out.strays++
		case isFailureMark(line):
			out.Sentences = append(out.Sentences, noParse(p.line))
		default:
			out.gap(p.line)
			out.report(problem.Problem{
				Line: p.line, Cause: "this line is outside any tree", Quote: Snippet(string(line)),
				Fix: "remove it, or check the brackets of the tree before it",
			})
		}
		p.at, p.line = len(p.text)-len(rest), p.line+1
	}
}

func (p *pennScanner) readTree(out *part[tree.Tree]) {
	start := p.at
	t, fault := p.tree(p.flush)
	if fault != nil {
		p.skipTree()
		if p.giveBackLines(start) {
			// What is left shows the tree's own fault, and not one of the lines that it ran into.
			if own, ownFault := p.parse(p.text[start:p.at], t.Line); ownFault != nil {
				t, fault = own, ownFault
			}
		}
		t, fault = p.mended(p.text[start:p.at], t, fault)
		t.Written = p.style.excerpt(p.text[start:p.at])
		fault.Sentence = len(out.Sentences) + 1
		out.report(*fault)
	}
	// Historical treebanks set page numbers and editors' notes between the sentences.
	isWord := func(tag tree.Sym) bool { return tag != tree.EmptyTag }
	if p.style.historical && !t.Failed() && !slices.ContainsFunc(t.Tags, isWord) {
		return
	}
	out.Sentences = append(out.Sentences, t)
}

// skipTree goes on to the next line that can start a tree or stand for one.
func (p *pennScanner) skipTree() {
	for p.at < len(p.text) {
		line, rest := cutLine(p.text[p.at:])
		starts := p.text[p.at] == '(' || len(line) == 0 || isFailureMark(line) || p.flush && startsWrapper(line)
		if starts && p.text[p.at-1] == '\n' {
			return
		}
		p.line += bytes.Count(p.text[p.at:len(p.text)-len(rest)], newline)
		p.at = len(p.text) - len(rest)
	}
}

// giveBackLines goes back over the last lines of a faulty tree that are no part of it, since each may stand
// for a failed parse: blank ones, and messages. It takes the tree's start, and reports whether there were any.
func (p *pennScanner) giveBackLines(start int) bool {
	end := p.at
	for {
		last := start + bytes.LastIndexByte(p.text[start:p.at-1], '\n') + 1
		line := p.text[last:p.at]
		closesNothing := bytes.Count(line, []byte(")")) <= bytes.Count(line, []byte("("))
		isMessage := !delimiter[line[0]] && closesNothing
		if last == start || !isBlank(line) && !isMessage {
			return p.at < end
		}
		p.at, p.line = last, p.line-bytes.Count(line, newline)
	}
}
