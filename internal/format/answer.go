package format

import (
	"bytes"
	"slices"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// An answer is the parse in what a language model said, without fences and chatter.
type answer struct {
	text   []byte // nil if there is none
	size   int    // in opening brackets or in rows
	isTree bool   // text is on one line, in round brackets
	square bool   // its brackets were square; see swapBrackets
}

// findAnswer returns the parse in a text, of either kind.
func findAnswer(text []byte, columns []string) answer {
	brackets, table := findTree(text), findTable(text, columns)
	if table.size > 0 && 2*table.size >= brackets.size {
		return table
	}
	return brackets
}

// afterThinking drops the reasoning that some models print before their answer.
func afterThinking(text []byte) []byte {
	const end = "</think>"
	if at := bytes.LastIndex(text, []byte(end)); at >= 0 {
		return text[at+len(end):]
	}
	return text
}

// finalAnswer picks the last of the parses that are about as large as the largest.
// Earlier ones are drafts, and small ones are pieces that the model explains.
func finalAnswer(found []answer) answer {
	largest := 0
	for _, a := range found {
		largest = max(largest, a.size)
	}
	for _, a := range slices.Backward(found) {
		if 5*a.size >= 4*largest {
			return a
		}
	}
	return answer{}
}

// findTree returns the tree in a text, in round or square brackets.
func findTree(text []byte) answer {
	text = bytes.TrimSpace(afterThinking(text))
	round := finalAnswer(treesIn(text))
	if bytes.Count(text, []byte("[")) <= round.size || jsonTableIn(text) != nil {
		return round
	}
	square := finalAnswer(treesIn(swapBrackets(bytes.Clone(text))))
	if square.size <= round.size {
		return round
	}
	square.square = true
	return square
}

// treesIn returns each stretch of text that has a bracket within a bracket, or that is all of the text.
func treesIn(text []byte) []answer {
	var found []answer
	for at := 0; at < len(text); at++ {
		if text[at] != '(' || !mayOpenTree(text, at) {
			continue
		}
		end := treeEnd(text, at)
		size := bytes.Count(text[at:end], []byte("("))
		if size > 1 || end-at == len(text) {
			found = append(found, answer{text: bytes.Join(bytes.Fields(text[at:end]), []byte(" ")), size: size, isTree: true})
		}
		at = end - 1
	}
	return found
}

// mayOpenTree tells the bracket at a place from one in prose: it starts a line,
// or its label is followed by another bracket or is in capitals.
func mayOpenTree(text []byte, at int) bool {
	before := bytes.TrimRight(text[:at], " \t")
	if len(before) == 0 || before[len(before)-1] == '\n' {
		return true
	}
	end := tokenEnd(text, at+1)
	label, next := text[at+1:end], bytes.TrimLeft(text[end:], " \t\r\n")
	capitals := !bytes.Equal(bytes.ToLower(label), label) && bytes.Equal(bytes.ToUpper(label), label)
	return capitals || bytes.HasPrefix(next, []byte("("))
}

// treeEnd returns where the tree that starts at a place ends, whether or not its brackets balance.
func treeEnd(text []byte, at int) int {
	for depth := 0; at < len(text); at++ {
		switch text[at] {
		case '(':
			depth++
			continue
		case ')':
			depth--
		case '\n':
		default:
			continue
		}
		// Surplus closing brackets and further fragments belong to the tree. Prose after a blank line or a fence does not.
		next := bytes.TrimLeft(text[at+1:], " \t\r\n")
		lines := bytes.Count(text[at:len(text)-len(next)], newline)
		switch {
		case len(next) == 0, next[0] == '`' && (text[at] == ')' || isFence(next[:min(len(next), 3)])):
			return at + 1
		case depth <= 0 && next[0] != ')' && (next[0] != '(' || lines > 0 || !opensPhrase(next)):
			return at + 1
		case lines > 0 && !delimiter[next[0]] && (lines > 1 || text[len(text)-len(next)-1] == '\n'):
			return at + 1
		}
		at = len(text) - len(next) - 1
	}
	return len(text)
}

// opensPhrase reports whether the bracket that text starts with has a label without small letters.
func opensPhrase(text []byte) bool {
	label := text[1:tokenEnd(text, 1)]
	return bytes.Equal(bytes.ToUpper(label), label)
}

// jsonTableIn returns the JSON list of words in a text as a table, or nil.
func jsonTableIn(text []byte) []byte {
	start, end := bytes.IndexByte(text, '['), bytes.LastIndexByte(text, ']')
	if start < 0 || end < start {
		return nil
	}
	return jsonTable(text[start : end+1])
}

// findTable returns the dependencies in a text: rows of words with their header, if any, or typed dependencies.
func findTable(text []byte, columns []string) answer {
	text = afterThinking(text)
	if table := jsonTableIn(text); table != nil {
		text = table
	}
	var found []answer
	var current answer
	var header []byte
	known := layoutNamed(columns)
	words := 0 // in the current table
	for len(text) > 0 {
		var line []byte
		line, text = cutLine(text)
		named, isHeader := headerLayout(line)
		row := splitRow(line)
		isRow := isTypedLine(line) || isWordRow(row, known)
		restarts := isRow && words > 0 && (string(row[0]) == "1" || bytes.HasPrefix(row[0], []byte("1-")))
		interrupts := !isRow && !isRule(line) && (len(line) > 0 || words == 0)
		if current.size > 0 && (restarts || interrupts) {
			found, current, words = append(found, current), answer{}, 0
		}
		switch {
		case isHeader && len(columns) == 0:
			known, header = named, slices.Concat(line, newline)
		case isRow:
			if current.text == nil {
				current.text = bytes.Clone(header)
			}
			current.text = append(append(current.text, line...), '\n')
			current.size++
			if number(row[0]) >= 0 && (known.id == 0 || known.form < 0) {
				words++
			}
		}
	}
	return finalAnswer(append(found, current))
}

// isWordRow tells a row of a table from prose. The layout is that of no columns if they are not known.
func isWordRow(row [][]byte, known layout) bool {
	if known.form >= 0 && known.id != 0 {
		return known.head < len(row) && len(row) <= known.width && mayBeHead(row[known.head])
	}
	const fewest = 3
	from, _, _ := bytes.Cut(row[0], []byte("-"))
	isRange := len(from) < len(row[0]) && number(from) > 0 && number(row[0][len(from)+1:]) > 0
	return len(row) >= fewest && (isRange || readNode(row[0]).word >= 0) &&
		slices.ContainsFunc(row[2:], mayBeHead)
}

func mayBeHead(column []byte) bool { return number(column) >= 0 || isEmptyColumn(column) }

// layout returns the columns of a table. Typed dependencies need none.
func (a answer) layout(columns []string) (layout, *problem.Problem) {
	format := Detect(a.text)
	if format == Typed {
		return layout{}, nil
	}
	table := sampleTable(a.text)
	if format == MaltTab && len(columns) == 0 && table.named == nil {
		return layoutOf(numberedColumns), nil
	}
	return table.layout(format, columns)
}

// An answerScanner turns each answer into one sentence, which it appends to out.
type answerScanner[T any] interface {
	// read returns the length of the parse that it found in the text. If that is 0, it has appended nothing.
	read(out *part[T], text []byte, line int) int
	// failed returns the failed parse that stands for an answer.
	failed(text []byte, line int) T
	key(sentence T) sentenceKey
}

type treeAnswers struct{ scanner }

func (r *Reader) newTreeAnswers() answerScanner[tree.Tree] {
	return &treeAnswers{scanner{style: r.style, labels: new(shortLabels)}}
}

func (s *treeAnswers) read(out *part[tree.Tree], text []byte, line int) int {
	a := findTree(text)
	if a.text == nil {
		return 0
	}
	s.style.square = a.square
	t, fault := s.parse(a.text, line)
	if fault != nil {
		t, fault = s.mended(a.text, t, fault)
		t.Written = s.style.excerpt(a.text)
		fault.Sentence = len(out.Sentences) + 1
		if fault.Severity == problem.Error && t.Fault == tree.FaultBrackets && !s.style.mend {
			fault.Fix = "to score it all the same, set the parser's mend, or give --mend"
		}
		out.report(*fault)
	}
	out.Sentences = append(out.Sentences, t)
	return len(a.text)
}

func (s *treeAnswers) failed(text []byte, line int) tree.Tree {
	return tree.Tree{Line: line, Fault: tree.FaultNoParse, Written: excerpt(text)}
}

func (s *treeAnswers) key(t tree.Tree) sentenceKey { return treeKey(t) }

type tableAnswers struct {
	columnScanner
	names []string // see Options.Columns
}

func (r *Reader) newTableAnswers() answerScanner[tree.Sentence] {
	return &tableAnswers{columnScanner{sentences: r.newSentences()}, r.options.Columns}
}

func (s *tableAnswers) read(out *part[tree.Sentence], text []byte, line int) int {
	a := findTable(text, s.names)
	if a.text == nil {
		return 0
	}
	before := len(out.Sentences)
	s.out = out
	l, fault := a.layout(s.names)
	switch {
	case fault != nil:
		fault.Line, fault.Sentence = line, before+1
		out.report(*fault)
	case l == layout{}:
		s.typed(a.text, line)
	default:
		s.layout, s.boundary = l, false
		for row := range bytes.Lines(a.text) {
			s.line(bytes.TrimSpace(row), line)
		}
		s.end()
	}
	// The answer is one sentence, even if its rows made none or several.
	if len(out.Sentences) == before {
		out.Sentences = append(out.Sentences, s.failed(nil, line))
	}
	out.Sentences = out.Sentences[:before+1]
	if out.Sentences[before].Failed {
		out.Sentences[before].Written = excerpt(a.text)
	}
	return len(a.text)
}

// typed reads typed dependencies as a basic tree over the words that they name.
func (s *tableAnswers) typed(text []byte, line int) {
	r := typedReader{out: s.out, room: len(text)}
	for row := range bytes.Lines(text) {
		r.arc(bytes.TrimSpace(row), line)
	}
	r.end()
	parse := &s.out.Sentences[len(s.out.Sentences)-1]
	parse.Graph = nil
	for i, w := range parse.Words {
		if w.Form == 0 {
			parse.Words[i].Form = tree.Intern("_")
		}
		if !hasHead(w) {
			parse.Fault = tree.FaultHeads
		}
	}
}

func (s *tableAnswers) failed(text []byte, line int) tree.Sentence {
	return tree.Sentence{Line: line, Failed: true, Fault: tree.FaultNoParse, Written: excerpt(text)}
}

func (s *tableAnswers) key(sentence tree.Sentence) sentenceKey { return keyOf("", sentence.Forms()) }
