package format

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A layout says which column holds what, counted from 0; -1 is none.
type layout struct {
	id, form, lemma, tag, fineTag, features, head, relation, graph, misc int
	spareTag                                                             int // for a word that has no other

	width  int  // the number of columns that a line usually has
	exact  bool // a line with more is at fault
	dashes bool // an empty column may be -, as some CoNLL-X files have it
	piped  bool // the columns stand between bars, as in Markdown
	header bool // lines that name the columns may come between the sentences
}

// The columns of each format, in the names of layoutNamed.
const (
	conllColumns      = "id form lemma upos xpos feats head deprel deps misc"
	maltColumns       = "form tag head deprel"
	numberedColumns   = "id form head deprel"
	coreNLPColumns    = "id form lemma tag _ head deprel"
	conll2008Columns  = "id _ _ tag _ form lemma ppos head deprel"
	official2009      = "id form lemma _ tag ppos feats _ head _ deprel"
	official2009Tags  = "id form _ lemma _ tag _ feats head _ deprel"
	predicted2009     = "id form _ lemma _ tag _ feats _ head _ deprel"
	globalColumnsName = "# global.columns"
)

// layoutNamed returns the layout of columns with the given names, in any case. Unknown names are of ignored columns.
func layoutNamed(names []string) layout {
	l := layout{
		id: -1, form: -1, lemma: -1, tag: -1, fineTag: -1, features: -1, head: -1, relation: -1, graph: -1, misc: -1,
		spareTag: -1, width: len(names),
	}
	for i, name := range slices.Backward(names) {
		for _, column := range l.columnsNamed(name) {
			*column = i
		}
	}
	return l
}

func (l *layout) columnsNamed(name string) []*int {
	bare := func(r rune) rune {
		if strings.ContainsRune(" _-*`", r) {
			return -1
		}
		return unicode.ToLower(r)
	}
	switch strings.Map(bare, name) {
	case "id", "index", "idx", "no", "#", "tokenid", "wordid":
		return []*int{&l.id}
	case "form", "word", "token", "text":
		return []*int{&l.form}
	case "lemma":
		return []*int{&l.lemma}
	case "upos", "upostag", "cpos", "cpostag":
		return []*int{&l.tag}
	case "xpos", "xpostag":
		return []*int{&l.fineTag}
	case "tag", "pos", "postag":
		return []*int{&l.tag, &l.fineTag}
	case "ppos":
		return []*int{&l.spareTag}
	case "feats", "feat", "features", "morph":
		return []*int{&l.features}
	case "head", "headid", "headindex", "parent", "governor":
		return []*int{&l.head}
	case "deprel", "relation", "rel", "dep", "label", "dependency", "dependencyrelation":
		return []*int{&l.relation}
	case "deps":
		return []*int{&l.graph}
	case "misc":
		return []*int{&l.misc}
	}
	return nil
}

func layoutOf(columns string) layout { return layoutNamed(strings.Fields(columns)) }

// CheckColumns returns an error unless the names can be those of Options.Columns.
// They are CoNLL-U's, or tag for a column that is both UPOS and XPOS, or _ for one to ignore.
func CheckColumns(names []string) error {
	l := layoutNamed(names)
	if l.form < 0 || l.head < 0 {
		return errors.New("the columns must include form and head")
	}
	return nil
}

// headerLayout returns the layout that a line names, if it is the header of a table.
func headerLayout(line []byte) (layout, bool) {
	const longest = 1 << 10
	if len(line) > longest || len(line) > 0 && number(line[:1]) >= 0 {
		return layout{}, false
	}
	var names []string
	for _, column := range splitRow(line) {
		if number(column) >= 0 {
			return layout{}, false
		}
		names = append(names, string(column))
	}
	l := layoutNamed(names)
	l.header = true
	const fewest = 3
	return l, l.form >= 0 && l.head >= 0 && len(names) >= fewest && (l.id == 0 || l.form == 0)
}

// isPiped reports whether a line is a row of a table with bars between its columns.
func isPiped(line []byte) bool {
	return !bytes.Contains(line, tab) && !bytes.Contains(line, bars) &&
		(bytes.HasPrefix(line, []byte("|")) || bytes.Count(line, []byte(" | ")) > 1)
}

// isRule reports whether a line is the rule under a table's header.
func isRule(line []byte) bool { return len(line) > 2 && len(bytes.Trim(line, "|-:+= \t")) == 0 }

// unpiped returns a row that has bars between its columns with tabs there. A bar
// with no space beside it is kept, as in features, unless no bar has one.
func unpiped(line []byte) []byte {
	line = bytes.TrimSuffix(bytes.TrimPrefix(line, []byte("|")), []byte("|"))
	spaced := bytes.Contains(line, []byte(" |"))
	var cells [][]byte
	start := 0
	for i, c := range line {
		tight := i > 0 && line[i-1] != ' ' && i+1 < len(line) && line[i+1] != ' '
		if c == '|' && (i == 0 || line[i-1] != '\\') && !(spaced && tight) {
			cells, start = append(cells, bytes.TrimSpace(line[start:i])), i+1
		}
	}
	cells = append(cells, bytes.TrimSpace(line[start:]))
	return bytes.ReplaceAll(bytes.Join(cells, tab), []byte(`\|`), []byte("|"))
}

// splitRow returns the columns of a line, between bars, tabs or spaces.
func splitRow(line []byte) [][]byte {
	if isPiped(line) {
		line = unpiped(line)
	}
	return splitColumns(line)
}

// A tableSample is what the first lines of a table say about its columns.
type tableSample struct {
	named    *layout // by a header, or by the comment of CoNLL-U Plus
	plus     bool    // by that comment
	piped    bool
	numbered bool       // the first column counts the words
	rows     [][][]byte // those with the commonest number of columns
	line     int        // of the first of them
}

func sampleTable(text []byte) tableSample {
	var s tableSample
	rows, lines := map[int][][][]byte{}, map[int]int{} // by width
	for n, seen := 1, 0; len(text) > 0 && seen < sampleLines; n++ {
		var line []byte
		line, text = cutLine(text)
		if names, found := bytes.CutPrefix(line, []byte(globalColumnsName)); found {
			l := layoutOf(strings.TrimLeft(string(names), " ="))
			s.named, s.plus = &l, true
		}
		if l, isHeader := headerLayout(line); isHeader && seen < sampleLines/4 && s.named == nil {
			s.named = &l
			continue
		}
		if len(line) == 0 || isAside(line) || isRule(line) {
			continue
		}
		seen++
		row := splitRow(line)
		if !slices.ContainsFunc(row, func(column []byte) bool { return number(column) >= 0 }) {
			continue
		}
		if len(rows[len(row)]) == 0 {
			lines[len(row)] = n
		}
		rows[len(row)] = append(rows[len(row)], row)
		if len(rows[len(row)]) > len(s.rows) {
			s.rows, s.line, s.piped = rows[len(row)], lines[len(row)], isPiped(line)
		}
	}
	s.numbered = s.mostly(func(row [][]byte) bool { return number(row[0]) > 0 })
	return s
}

func (s tableSample) width() int {
	if len(s.rows) == 0 {
		return 0
	}
	return len(s.rows[0])
}

func (s tableSample) mostly(holds func(row [][]byte) bool) bool {
	n := 0
	for _, row := range s.rows {
		if holds(row) {
			n++
		}
	}
	return 2*n > len(s.rows)
}

// layout returns the columns of a table in the given format, unless that is CoNLL-2009.
func (s tableSample) layout(format Format, columns []string) (layout, *problem.Problem) {
	var l layout
	switch {
	case len(columns) > 0:
		l = layoutNamed(columns)
	case s.named != nil:
		l = *s.named
	case format == CoNLLX:
		l = layoutOf(conllColumns)
		l.dashes = true
	case format == CoNLL2008:
		l = layoutOf(conll2008Columns)
	case format == CoNLL2009:
		l = layoutOf(official2009)
	case format == CoreNLP:
		l = layoutOf(coreNLPColumns)
	case format == MaltTab && s.numbered && len(s.rows) > 1:
		l = layoutOf(numberedColumns)
	case format == MaltTab:
		l = layoutOf(maltColumns)
	default:
		return l, &problem.Problem{
			Line: s.line, Cause: fmt.Sprintf("this table has %d columns, and nothing says what they hold", s.width()),
			Fix: "name them in a header, or under the parser's columns, such as [id, form, upos, head, deprel]",
		}
	}
	l.piped, l.header = s.piped, s.named != nil && s.named.header
	l.exact = format == MaltTab || format == CoreNLP || s.piped
	l.width = max(min(l.width, 8), s.width())
	if l.form < 0 || l.head < 0 {
		return l, &problem.Problem{
			Line: 1, Cause: "the names of the columns lack FORM or HEAD", Fix: "name a column for each",
		}
	}
	return l, s.checkHeads(l)
}

// checkHeads refuses a layout whose column of heads holds something else.
func (s tableSample) checkHeads(l layout) *problem.Problem {
	other := func(row [][]byte) bool {
		return l.head >= len(row) || number(bytes.TrimPrefix(row[l.head], []byte("-"))) < 0 && !isEmptyColumn(row[l.head])
	}
	if !s.mostly(other) {
		return nil
	}
	fault := &problem.Problem{
		Line: s.line, Cause: fmt.Sprintf("the heads are due in column %d, and the lines have only %d", l.head+1, s.width()),
		Fix: "move them there, or name the columns in a header or under the parser's columns",
	}
	if row := s.rows[slices.IndexFunc(s.rows, other)]; l.head < len(row) {
		fault.Cause = fmt.Sprintf("the heads are due in column %d, which holds no numbers", l.head+1)
		fault.Quote = Snippet(string(row[l.head]))
	}
	return fault
}

func isEmptyColumn(text []byte) bool {
	text = bytes.TrimSpace(text)
	return len(text) == 0 || len(text) == 1 && (text[0] == '_' || text[0] == '-')
}

// surveyColumns settles the columns, and tells CoNLL-U from CoNLL-X.
func (r *Reader) surveyColumns() error {
	table := sampleTable(r.sample)
	var fault *problem.Problem
	r.layout, fault = table.layout(r.format, r.options.Columns)
	if fault == nil && r.format == CoNLL2009 && len(r.options.Columns) == 0 {
		fault = r.choose2009Columns()
	}
	if fault != nil {
		fault.File = r.name
		return *fault
	}
	sample, universal := r.sampleWith(r.layout)
	r.info.sentences = sample
	if table.plus || (r.format == CoNLLX || r.format == Table) && (universal || usesUniversalRelations(sample)) {
		r.format = CoNLLU
	}
	if r.options.Role == Gold && len(sample) > 0 && !hasHeads(sample) {
		return problem.Problem{
			File: r.name, Line: sample[0].Line, Cause: fmt.Sprintf("this gold has no heads in column %d", r.layout.head+1),
			Fix: "give the annotated file, not the one that the parsers read",
		}
	}
	return nil
}

// sampleWith reads the sample in a layout, and reports whether it has something that only CoNLL-U has.
func (r *Reader) sampleWith(l layout) (sample []tree.Sentence, universal bool) {
	scanner := &columnScanner{layout: l}
	return scanSample(r, scanner).Sentences, scanner.universal
}

// choose2009Columns finds the parse in a CoNLL-2009 file. The official scorer reads columns 9 and 11,
// but some parsers write to 10 and 12 and leave the gold in place.
func (r *Reader) choose2009Columns() *problem.Problem {
	with := func(columns string) layout {
		l := layoutOf(columns)
		l.width = r.layout.width
		return l
	}
	predicted, _ := r.sampleWith(with(predicted2009))
	r.info.predicted = predicted
	if r.options.Role == Gold {
		return nil
	}
	// An output's own tags are the predicted ones, if it has any.
	official, _ := r.sampleWith(with(official2009Tags))
	if len(official) > 0 && official[0].Words[0].Tag != 0 {
		r.layout = with(official2009Tags)
	}
	gold := r.options.Gold
	switch {
	case !hasHeads(predicted):
		return nil
	case gold == nil, !hasHeads(official):
	case hasHeads(gold.predicted) && sameArcs(predicted, gold.predicted):
		return nil
	case !sameArcs(official, gold.sentences) && !sameArcs(official, predicted):
		return &problem.Problem{
			Line:  official[0].Line,
			Cause: "columns 9 and 11 and columns 10 and 12 both differ from the gold file's, so either may be the parse",
			Fix: fmt.Sprintf("set the parser's columns to [%s] or to [%s]",
				strings.ReplaceAll(official2009Tags, " ", ", "), strings.ReplaceAll(predicted2009, " ", ", ")),
		}
	}
	r.layout = with(predicted2009)
	return nil
}

// hasHeads reports whether some word has a head.
func hasHeads(sentences []tree.Sentence) bool {
	return slices.ContainsFunc(sentences, func(s tree.Sentence) bool { return slices.ContainsFunc(s.Words, hasHead) })
}

func hasHead(w tree.Word) bool { return w.Head != tree.NoHead }

// sameArcs reports whether two samples have the same heads and relations, in the sentences
// for which they have the same words. A sample's last sentence may be cut short.
func sameArcs(a, b []tree.Sentence) bool {
	sameForm := func(v, w tree.Word) bool { return v.Form == w.Form }
	sameArc := func(v, w tree.Word) bool { return v.Head == w.Head && v.Relation == w.Relation }
	for i := range min(len(a), len(b)) {
		if slices.EqualFunc(a[i].Words, b[i].Words, sameForm) && !slices.EqualFunc(a[i].Words, b[i].Words, sameArc) {
			return false
		}
	}
	return true
}
