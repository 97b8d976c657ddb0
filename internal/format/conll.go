package format

import (
	"bytes"
	"fmt"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// noRelation holds what parsers without labels print, besides _.
var noRelation = tree.NewSet("-", "<no-type>")

// startsSentence takes the first line of a sentence: a comment or word 1, after a
// blank line or the row of a word. A comment stays with the sentence after it.
func (l layout) startsSentence(before, line []byte) bool {
	blank := afterBlankLine(before, line)
	if l.id != 0 {
		return blank || isMarkup(lastLine(before))
	}
	line, _ = cutLine(line[:min(len(line), 16)])
	id := bytes.TrimLeft(line, "| ")
	first := len(id) > 1 && id[0] == '1' && (id[1] <= ' ' || id[1] == '-' || id[1] == '|')
	if !first && !(blank && isComment(line)) {
		return false
	}
	previous := bytes.TrimRight(before, " \t\r\n")
	previous, _ = cutLine(previous[bytes.LastIndexByte(previous, '\n')+1:])
	return number(splitRow(previous)[0]) > 0 || blank && !isComment(previous) || isMarkup(previous) || isRule(previous)
}

// A columnScanner reads the formats that give each word a line. A sentence ends where
// word 1 comes again, so blank lines matter only in a format without numbers.
type columnScanner struct {
	layout
	sentences
	keepComments bool
	universal    bool // something was read that only CoNLL-U has

	columns  columns
	dashed   bool           // on this line, - is an empty column
	boundary bool           // a blank line came after the last word
	nextID   string         // for the next sentence
	comments []tree.Comment // for the next sentence
}

func (r *Reader) newColumnScanner() chunkScanner[tree.Sentence] {
	return &columnScanner{layout: r.layout, sentences: r.newSentences(), keepComments: r.options.Comments}
}

func (r *columnScanner) scan(out *part[tree.Sentence], text []byte, lineNumber int) {
	r.reset(out, text)
	r.nextID, r.comments, r.boundary = "", nil, false
	for ; len(text) > 0; lineNumber++ {
		var line []byte
		line, text = cutLine(text)
		r.line(line, lineNumber)
	}
	r.end()
}

func (r *columnScanner) line(line []byte, lineNumber int) {
	switch {
	case len(line) == 0:
		r.boundary = true
	case line[0] == '#' && (r.id == 0 || !bytes.Contains(line, tab)):
		r.comment(line)
	case line[0] > '9' && (isMarkup(line) || isFence(line)), r.header && r.isHeader(line):
		r.boundary = true
		r.out.strays++
	case r.piped:
		r.row(unpiped(line), lineNumber)
	default:
		r.row(line, lineNumber)
	}
}

func (r *columnScanner) isHeader(line []byte) bool {
	_, named := headerLayout(line)
	return named || isRule(line)
}

func (r *columnScanner) comment(line []byte) {
	key, value, hasValue := bytes.Cut(line[1:], []byte("="))
	key, value = bytes.TrimSpace(key), bytes.TrimSpace(value)
	switch string(key) {
	case "sent_id":
		r.nextID, r.universal = string(value), true
	case "text":
		r.universal = true
	}
	const most = 1000
	if r.keepComments && len(r.comments) < most && (hasValue || string(key) == "newdoc" || string(key) == "newpar") {
		r.comments = append(r.comments, tree.Comment{Key: string(key), Value: string(value)})
	}
}

// start begins a sentence with the comments before it.
func (r *columnScanner) start(line int) {
	r.begin(line)
	r.current.ID, r.current.Comments = r.nextID, r.comments
	r.nextID, r.comments = "", nil
}

func (r *columnScanner) row(line []byte, lineNumber int) {
	r.columns.split(line)
	id, last := int32(r.count()+1), int32(0)
	switch {
	case r.id < 0 && r.boundary:
		id = 1
	case r.id < 0:
	case r.columns.len() <= max(r.id, r.form):
		id = -1
	default:
		id = number(r.columns.at(r.id))
		if id < 0 && r.emptyNode(lineNumber) {
			return
		}
		if id < 0 {
			from, to, _ := bytes.Cut(r.columns.at(r.id), []byte("-"))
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
		r.start(lineNumber)
	}
	r.boundary = false
	if int(id) != r.count()+1 {
		r.fail(lineNumber, fmt.Sprintf("word %d stands where word %d is due", id, r.count()+1),
			"number the words of each sentence from 1")
	}
	if r.keepComments {
		r.spacing(max(id, last))
	}
	if last > 0 {
		r.universal = true
		r.multiword(lineNumber, tree.InternBytes(r.columns.at(r.form)), last-id+1)
		return
	}
	r.word(lineNumber)
}

// spacing notes whether a space follows the line's token, which ends with the given word.
func (r *columnScanner) spacing(end int32) {
	if r.misc < 0 || r.misc >= r.columns.len() || !bytes.Contains(r.columns.at(r.misc), []byte("SpaceAfter=No")) {
		return
	}
	known := r.current.Unspaced
	if len(known) == 0 || known[len(known)-1] < end {
		r.current.Unspaced = append(known, end)
	}
}

// emptyNode reads the row of an empty node, such as 5.1, if this is one.
func (r *columnScanner) emptyNode(line int) bool {
	node := readNode(r.columns.at(r.id))
	if !node.isEmpty() {
		return false
	}
	if !r.open || node.word == 0 && r.count() > 0 {
		r.start(line)
	}
	r.universal = true
	r.enhanced(node, line)
	return true
}

func (r *columnScanner) word(line int) {
	columns := &r.columns
	n := columns.len()
	if n != r.width {
		r.checkWidth(line)
	}
	form := columns.at(r.form)
	r.dashed = r.dashes && (n > 8 && isDash(columns.at(8)) || n == 8 && isDash(columns.at(5)))
	w := tree.Word{
		Tag: r.symbol(r.tag), FineTag: r.symbol(r.fineTag),
		Features: r.symbol(r.features), Relation: r.symbol(r.relation), Head: tree.NoHead,
	}
	if r.spareTag >= 0 && w.Tag == 0 && w.FineTag == 0 {
		w.Tag = r.symbol(r.spareTag)
		w.FineTag = w.Tag
	}
	if noRelation.Has(w.Relation) {
		w.Relation = 0
	}
	if r.head < n {
		w.Head = r.readHead(line, columns.at(r.head))
	}
	lemma := r.text(r.lemma)
	if r.dashed && isDash(form) && r.lemma >= 0 && r.lemma < n && isDash(columns.at(r.lemma)) {
		lemma = form // This dash is no empty column.
	}
	r.add(line, w, form, lemma)
	if len(form) == 0 || mayStartSpace[form[0]] {
		r.checkBlank(line, w)
	}
	r.enhanced(graphNode{word: int32(r.count())}, line)
	if !r.universal && r.misc >= 0 && r.misc < n && bytes.Contains(columns.at(r.misc), []byte("SpaceAfter=")) {
		r.universal = true
	}
}

// checkWidth fails the sentence if the line's unusual number of columns puts its heads in doubt.
func (r *columnScanner) checkWidth(line int) {
	n := r.columns.len()
	switch {
	case n <= r.head, n > r.width && r.exact:
		r.fail(line, fmt.Sprintf("the line has %d columns, not %d", n, r.width), "separate the columns with single tabs")
	case r.dashes && n >= 2*r.width-1:
		r.fail(line, fmt.Sprintf("the line has %d columns, as if it held two words", n),
			"end each file with a newline before you join them")
	}
}

// mayStartSpace holds the first bytes of white space in UTF-8, and of how spaCy's users write it.
var mayStartSpace = [256]bool{
	' ': true, '\r': true, '\v': true, '\f': true, 0xC2: true, 0xE2: true, 0xE3: true, '_': true, '\\': true,
}

// checkBlank marks the last word as no word if it is a token of white space.
func (r *columnScanner) checkBlank(line int, w tree.Word) {
	form := r.columns.at(r.form)
	switch {
	case isSpaceTag(w.Tag), isSpaceTag(w.FineTag), len(form) > 0 && isBlank(form):
		r.blanks = append(r.blanks, int32(r.count()))
	case len(form) == 0:
		r.fail(line, "the word is empty", "give each word a form")
	}
}

func isDash(column []byte) bool { return len(column) == 1 && column[0] == '-' }

// text returns what a column of the line holds, or nil if it is empty or missing.
func (r *columnScanner) text(column int) []byte {
	if column < 0 || column >= r.columns.len() {
		return nil
	}
	text := r.columns.at(column)
	if len(text) == 1 && (text[0] == '_' || text[0] == '-' && r.dashed) {
		return nil
	}
	return text
}

func (r *columnScanner) symbol(column int) tree.Sym {
	text := r.text(column)
	if len(text) == 0 {
		return 0
	}
	return tree.InternBytes(text)
}

// enhanced reads the line's DEPS column, which gives the heads of a word or an empty node.
func (r *columnScanner) enhanced(dependent graphNode, line int) {
	if r.graph < 0 || r.graph >= r.columns.len() || len(r.columns.at(r.graph)) < len("0:x") {
		return
	}
	for arc := range bytes.SplitSeq(r.columns.at(r.graph), []byte("|")) {
		head, relation, ok := bytes.Cut(arc, []byte(":"))
		if !ok {
			return // CoNLL-X keeps a projective head here
		}
		r.universal = true
		r.edges = append(r.edges, edge{readNode(head), dependent, tree.InternBytes(relation), line})
	}
}
