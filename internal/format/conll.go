package format

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A layout says which column holds what; -1 is none.
type layout struct {
	fewest, most                                            int // columns
	id, form, lemma, tag, fineTag, features, head, relation int
}

var (
	conllLayout    = layout{8, 10, 0, 1, 2, 3, 4, 5, 6, 7}
	maltLayout     = layout{3, 4, -1, 0, -1, 1, 1, -1, 2, 3}
	gold2009Layout = layout{12, 1 << 20, 0, 1, 2, 4, 4, 6, 8, 10}
	out2009Layout  = layout{12, 1 << 20, 0, 1, 3, 5, 5, 7, 9, 11}
)

// noRelation holds what parsers without labels print, besides _.
var noRelation = tree.NewSet("-", "<no-type>")

// layoutOf returns the columns to read in a file with the given start.
func layoutOf(format Format, start []byte, role Role) layout {
	line, _ := firstLine(start)
	switch first := splitColumns(line); {
	case format == MaltTab:
		return maltLayout
	case format != CoNLL2009:
		return conllLayout
	case role == Gold, role == Output && len(first) > out2009Layout.head && number(first[out2009Layout.head]) < 0:
		return gold2009Layout
	}
	return out2009Layout
}

// surveyColumns settles the columns, and tells CoNLL-U from CoNLL-X.
func (r *Reader) surveyColumns() error {
	r.layout = layoutOf(r.format, r.sample, r.options.Role)
	scanner := r.newColumnScanner().(*columnReader)
	sample := scanSample(r, scanner).Sentences
	if r.format == CoNLLX && (scanner.universal || usesUniversalRelations(sample)) {
		r.format = CoNLLU
	}
	if r.layout == out2009Layout && !slices.ContainsFunc(sample, func(s tree.Sentence) bool { return !s.Failed }) {
		return problem.Problem{
			File: r.name, Line: 1, Cause: "column 10 of this CoNLL-2009 file holds no predicted heads, and column 9 is the gold's",
			Fix: "put the parser's heads and labels in columns 10 and 12",
		}
	}
	return nil
}

func (r *Reader) newColumnScanner() chunkScanner[tree.Sentence] {
	scanner := &columnReader{layout: r.layout, standard: r.layout == conllLayout}
	scanner.unlimited = r.options.Role == Submission
	return scanner
}

// startsSentence takes the first line of a sentence: a comment or word 1, after a
// blank line or the row of a word. A comment stays with the sentence after it.
func (l layout) startsSentence(before, line []byte) bool {
	if l.id < 0 {
		return afterBlankLine(before, line)
	}
	line, _ = cutLine(line[:min(len(line), 16)])
	blank := afterBlankLine(before, line)
	first := len(line) > 1 && line[0] == '1' && (line[1] <= ' ' || line[1] == '-')
	if !first && !(blank && isComment(line)) {
		return false
	}
	previous := bytes.TrimRight(before, " \t\r\n")
	previous, _ = cutLine(previous[bytes.LastIndexByte(previous, '\n')+1:])
	return number(splitColumns(previous)[0]) > 0 || blank && !isComment(previous)
}

// A columnReader reads one chunk. A sentence ends where word 1 comes again, so
// blank lines matter only in a format without numbers.
type columnReader struct {
	layout
	sentences
	universal bool // something was read that only CoNLL-U has
	standard  bool // the layout is that of CoNLL-X and CoNLL-U
	columns   columns
	dashes    bool   // on this line, - is an empty column
	nextID    string // from a comment, for the next sentence
	boundary  bool   // a blank line came after the last word
}

func (r *columnReader) scan(out *part[tree.Sentence], text []byte, lineNumber int) {
	r.reset(out, text)
	r.nextID, r.boundary = "", false
	for ; len(text) > 0; lineNumber++ {
		var line []byte
		line, text = cutLine(text)
		switch {
		case len(line) == 0:
			r.boundary = true
		case line[0] == '#' && (r.id >= 0 || !bytes.Contains(line, tab)):
			r.comment(line)
		default:
			r.row(line, lineNumber)
		}
	}
	r.end()
}

func (r *columnReader) comment(line []byte) {
	key, value, _ := bytes.Cut(line[1:], []byte("="))
	switch string(bytes.TrimSpace(key)) {
	case "sent_id":
		r.nextID = string(bytes.TrimSpace(value))
		r.sawCoNLLU()
	case "text":
		r.sawCoNLLU()
	}
}

func (r *columnReader) sawCoNLLU() {
	if r.standard {
		r.universal = true
	}
}

func (r *columnReader) row(line []byte, lineNumber int) {
	r.columns.split(line)
	id, last := int32(r.count()+1), int32(0)
	if r.id < 0 && r.boundary {
		id = 1
	} else if r.id >= 0 && r.columns.len() > 1 {
		if id = number(r.columns.at(0)); id < 0 {
			from, to, isRange := bytes.Cut(r.columns.at(0), []byte("-"))
			if whole, part, _ := bytes.Cut(r.columns.at(0), []byte(".")); !isRange && number(whole) >= 0 && number(part) >= 0 {
				r.sawCoNLLU()
				return // an empty node
			}
			id, last = number(from), number(to)
		}
	}
	if id < 0 || last < 0 || r.columns.len() <= r.form {
		r.out.strays++
		r.out.report(problem.Problem{
			Line: lineNumber, Cause: "this line is not a word of a sentence", Quote: Snippet(string(line)),
			Fix: "remove it, or start it with # to make it a comment",
		})
		return
	}
	if !r.open || r.count() > 0 && (id == 1 || r.boundary && int(id) != r.count()+1) {
		r.begin(lineNumber, r.nextID)
		r.nextID = ""
	}
	r.boundary = false
	if int(id) != r.count()+1 {
		r.fail(lineNumber, fmt.Sprintf("word %d stands where word %d is due", id, r.count()+1), "number the words of each sentence from 1")
	}
	if last > 0 {
		r.sawCoNLLU()
		r.multiword(lineNumber, tree.InternBytes(r.columns.at(r.form)), last-id+1)
		return
	}
	r.word(lineNumber)
}

func (r *columnReader) word(line int) {
	columns := &r.columns
	n := columns.len()
	if n < r.fewest && n != r.relation || n > r.most && !r.standard {
		r.fail(line, fmt.Sprintf("the line has %d columns, not %d", n, min(r.most, r.fewest+2)), "separate the columns with single tabs")
	}
	if r.standard && n >= 2*r.fewest-1 {
		r.fail(line, fmt.Sprintf("the line has %d columns, as if it held two words", n), "end each file with a newline before you join them")
	}
	form := columns.at(r.form)
	if len(form) == 0 || form[0] == ' ' && len(bytes.TrimSpace(form)) == 0 {
		r.fail(line, "the word is empty", "give each word a form")
	}
	r.dashes = r.standard && (n > 8 && isDash(columns.at(8)) || n == 8 && isDash(columns.at(5)))
	w := tree.Word{
		Form: tree.InternBytes(form), Tag: r.symbol(r.tag), FineTag: r.symbol(r.fineTag),
		Features: r.symbol(r.features), Relation: r.symbol(r.relation), Head: tree.NoHead,
	}
	if noRelation.Has(w.Relation) {
		w.Relation = 0
	}
	if r.lemma >= 0 && r.lemma < n && w.Form != 0 && string(columns.at(r.lemma)) == string(form) && string(form) != "_" {
		w.Lemma = w.Form
	} else {
		w.Lemma = r.symbol(r.lemma)
	}
	if r.head < n {
		w.Head = r.readHead(line, columns.at(r.head))
	}
	r.add(line, w)
	if r.standard && n > 8 && len(columns.at(8)) > 2 {
		r.enhanced(columns.at(8))
	}
	if !r.universal && n > 9 && bytes.Contains(columns.at(9), []byte("SpaceAfter=")) {
		r.sawCoNLLU()
	}
}

func isDash(column []byte) bool { return len(column) == 1 && column[0] == '-' }

func (r *columnReader) symbol(column int) tree.Sym {
	if column < 0 || column >= r.columns.len() {
		return 0
	}
	text := r.columns.at(column)
	if len(text) == 1 && (text[0] == '_' || text[0] == '-' && r.dashes) {
		return 0
	}
	return tree.InternBytes(text)
}

// enhanced reads a DEPS column. Arcs from empty nodes are skipped, as UD's scorer does.
func (r *columnReader) enhanced(column []byte) {
	for arc := range bytes.SplitSeq(column, []byte("|")) {
		head, relation, ok := bytes.Cut(arc, []byte(":"))
		if !ok {
			return // CoNLL-X keeps a projective head here
		}
		r.sawCoNLLU()
		if h := number(head); h >= 0 {
			r.arcs = append(r.arcs, tree.Arc{Head: h, Dependent: int32(r.count()), Relation: tree.InternBytes(relation)})
		}
	}
}
