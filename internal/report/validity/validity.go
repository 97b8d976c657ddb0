// Package validity reports how many of each parser's answers are well-formed
// parses of the gold's words, and what is wrong with the others.
//
// A language model may refuse, leave brackets open, drop words or attach them in
// a circle. Its score mixes such slips with errors of syntax, and this page tells
// them apart: it counts the sentences by their fault, and gives the score on the
// valid ones alone.
package validity

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis.
func New() analysis.Analysis {
	tallies := new(analysis.ByOutput[tally])
	return analysis.Analysis{
		Name: "validity", Skippable: analysis.Always,
		Observe: func(d *study.Data) {
			lined := list.Filter(d.Outputs, func(o *study.Output) bool { return o.Parses != nil })
			tallies.Observe(lined, func(o *study.Output) tally { return count(o.Outcome) })
		},
		Report: func(s *study.Results, r *page.Report) { validity{s, tallies}.report(r) },
	}
}

// A tally is what is kept of one output.
type tally struct {
	sentences [len(align.Validities)]int // by Validity
	onValid   compare.Totals             // over the valid sentences alone
}

func count(o *structure.Outcome) tally {
	var t tally
	var valid compare.Slice
	for i := range o.Parses.Len() {
		v := o.Parses.Validity(i)
		t.sentences[v]++
		if v == align.Valid {
			valid.Sentences = append(valid.Sentences, i)
		}
	}
	t.onValid = o.Totals
	if t.faulty() > 0 {
		t.onValid = o.Table.TotalsOf(valid)
	}
	return t
}

func (t tally) valid() int  { return t.sentences[align.Valid] }
func (t tally) faulty() int { return t.all() - t.valid() }

func (t tally) all() int {
	sum := 0
	for _, n := range t.sentences {
		sum += n
	}
	return sum
}

// with returns the function that counts a tally's sentences of one validity.
func with(v align.Validity) func(tally) int { return func(t tally) int { return t.sentences[v] } }

// columns heads the count of each validity.
var columns = map[align.Validity]page.Column{
	align.Valid:     {Title: "Valid", Meaning: "A well-formed parse of the gold's words"},
	align.NoParse:   {Title: "No parse", Meaning: "A refusal, a mark of failure, or nothing that can be read as a parse"},
	align.Brackets:  {Title: "Unbalanced", Meaning: "The brackets do not balance"},
	align.Words:     {Title: "Words", Meaning: "Words are dropped or added"},
	align.Respelled: {Title: "Respelled", Meaning: "As many words as the gold has, some spelled otherwise"},
	align.Cycle:     {Title: "Cycle", Meaning: "The heads form a cycle"},
	align.Heads:     {Title: "Heads", Meaning: "A head is missing or out of range"},
	align.Roots:     {Title: "Roots", Meaning: "There are several roots"},
}

// faults are the validities but Valid, in the order of a table's columns.
var faults = align.Validities[1:]

var flagValidOnly = page.Flag{
	Sign:    "o",
	Meaning: "On the parser's valid sentences only. These tend to be the easy ones, so this is no score to compare parsers by.",
}

type validity struct {
	*study.Results
	tallies *analysis.ByOutput[tally]
}

func (a validity) report(r *page.Report) {
	found := false
	for _, kind := range compare.Kinds {
		for _, p := range a.faulty(a.OfKind(kind), a.Corpora) {
			a.rows(r, p)
			analysis.ParserPage(r, p).Add("validity", "Validity", a.parserTable(p))
		}
		parsers := a.faulty(a.Ranked(kind), a.Corpora)
		if len(parsers) == 0 {
			continue
		}
		found = true
		corpora := analysis.WithGold(a.Corpora, kind)
		tested := analysis.PreferTested(corpora)
		view := func(idSuffix string, corpora []*study.Corpus) []page.Block {
			return []page.Block{a.table("validity-"+kind.ID+idSuffix, parsers, corpora)}
		}
		blocks := analysis.CorpusTabs("All", tested, corpora, view)
		r.Page(page.Validity).Add(kind.ID, kind.Parsers, blocks...)
		a.finding(r, parsers, tested)
	}
	if found {
		r.Page(page.Validity).Lead = page.Plain("How many sentences get a well-formed parse of the gold's words, and what is " +
			"wrong with the others? Parsers without a fault are not listed.")
		r.Methods = append(r.Methods, method())
	}
}

// faulty returns those of the parsers that have a fault on the corpora.
func (a validity) faulty(parsers []*study.Parser, corpora []*study.Corpus) []*study.Parser {
	return list.Filter(parsers, func(p *study.Parser) bool { return a.tallies.Pool(corpora, p).Count(tally.faulty) > 0 })
}

// onValid returns a parser's score on its valid sentences: the average over the corpora, and on
// each the mean over the runs, that have any. It is empty if none has.
func (a validity) onValid(p *study.Parser, corpora []*study.Corpus) page.Cell {
	m := a.RankBy(p.Kind)
	runsOn := func(c *study.Corpus) []tally {
		runs := slices.Concat(a.tallies.Pool([]*study.Corpus{c}, p)...)
		return list.Filter(runs, func(t tally) bool { return t.valid() > 0 && t.onValid.Has(m) })
	}
	corpora = list.Filter(corpora, func(c *study.Corpus) bool { return len(runsOn(c)) > 0 })
	mean := study.Mean(corpora, func(c *study.Corpus) float64 {
		return compare.Pool[tally]{runsOn(c)}.Rates(func(t tally) compare.Counts { return t.onValid[m] }).F1
	})
	return page.Cell{Value: mean, IsNumber: len(corpora) > 0}
}

func (a validity) rows(r *page.Report, p *study.Parser) {
	m := a.RankBy(p.Kind)
	for _, c := range a.Corpora {
		if !a.tallies.Has(p, c) {
			continue
		}
		corpus := []*study.Corpus{c}
		for _, v := range align.Validities {
			r.Result("validity", c.ID, p.ID, v.String(), "sentences", a.tallies.Pool(corpus, p).Count(with(v)))
		}
		if score := a.onValid(p, corpus); score.IsNumber {
			r.Result("validity", c.ID, p.ID, m.Name, "on_valid", score.Value)
		}
	}
}

// newTable returns a table whose rows, each from addRow, start with the given column.
func newTable(id, title string, first page.Column, m *compare.Metric) *page.Table {
	t := &page.Table{
		ID: id, Title: title,
		Caption: page.Plain("Each sentence is counted once, under the first fault that it has.").
			Aside("Each count links to its sentences."),
		Columns: []page.Column{
			first,
			{Title: "All", Group: m.Title, Meaning: "The score on all sentences, as on every other page", Format: page.Score},
			{
				Title: "Valid only", Group: m.Title, Meaning: "The score on the valid sentences alone",
				Format: page.Score, Flags: []page.Flag{flagValidOnly},
			},
			{Title: "Sentences", Group: "Valid", Meaning: columns[align.Valid].Meaning, Format: page.Count},
			{Title: "%", Group: "Valid", Meaning: "The share of the sentences that are valid", Format: page.Decimal1},
		},
	}
	for _, v := range faults {
		column := columns[v]
		column.Group, column.Format = "Sentences with a fault", page.Count
		t.Columns = append(t.Columns, column)
	}
	return t
}

func (a validity) addRow(t *page.Table, name page.Cell, p *study.Parser, corpora []*study.Corpus) {
	pool := a.tallies.Pool(corpora, p)
	if len(pool) == 0 {
		return
	}
	cells := []page.Cell{
		name, analysis.ScoreCell(p, a.RankBy(p.Kind), corpora...), a.onValid(p, corpora),
		page.Num(pool.Count(tally.valid)), page.Num(100 * pool.Ratio(tally.valid, tally.all)),
	}
	for _, v := range faults {
		cells = append(cells, analysis.CountCell(pool.Count(with(v)), analysis.Query(p, corpora), mark.Fault(v)))
	}
	t.Add(cells...)
}

// finish drops the columns of faults that nothing has, and says what the others mean.
func finish(t *page.Table) *page.Table {
	var meanings []page.Span
	first := len(t.Columns) - len(faults)
	for i, column := range slices.Backward(slices.Clone(t.Columns[first:])) {
		if slices.ContainsFunc(t.Rows, func(row page.Row) bool { return row.Cells[first+i].Value > 0 }) {
			meanings = slices.Insert(meanings, 0, page.Span{Text: column.Title + ": " + page.LowerFirst(column.Meaning) + "."})
		} else {
			t.DropColumn(first + i)
		}
	}
	if len(meanings) > 0 {
		t.Notes = append(t.Notes, page.Join(meanings, " "))
	}
	return t
}

// table has a row for each parser.
func (a validity) table(id string, parsers []*study.Parser, corpora []*study.Corpus) page.Block {
	t := newTable(id, "Valid and faulty parses, "+analysis.Pooled(corpora), analysis.ParserColumn, a.RankBy(parsers[0].Kind))
	for _, p := range parsers {
		a.addRow(t, analysis.ParserCell(p), p, corpora)
	}
	if len(t.Rows) == 0 {
		return page.Plain("None of these parsers has an output here.")
	}
	if len(corpora) > 1 {
		t.Notes = append(t.Notes, page.Plain("Sentences are summed over the corpora, and scores are averaged."))
	}
	return finish(t)
}

// parserTable has a row for each corpus.
func (a validity) parserTable(p *study.Parser) *page.Table {
	t := newTable("parser-"+p.ID+"-validity", p.Name+": valid and faulty parses", analysis.CorpusColumn, a.RankBy(p.Kind))
	for _, c := range a.Corpora {
		a.addRow(t, analysis.CorpusCell(c), p, []*study.Corpus{c})
	}
	return finish(t)
}

// finding tells of the parser with the most broken parses, if they are many. Stand-ins
// for words and several roots are habits of sound parsers, and no news.
func (a validity) finding(r *page.Report, parsers []*study.Parser, corpora []*study.Corpus) {
	const notable = 0.1
	broken := func(t tally) int { return t.faulty() - t.sentences[align.Respelled] - t.sentences[align.Roots] }
	share := func(p *study.Parser) float64 { return a.tallies.Pool(corpora, p).Ratio(broken, tally.all) }
	p := slices.MaxFunc(parsers, func(p, q *study.Parser) int { return cmp.Compare(share(p), share(q)) })
	if share(p) < notable {
		return
	}
	pool := a.tallies.Pool(corpora, p)
	commonest := slices.MaxFunc(faults, func(v, w align.Validity) int { return cmp.Compare(pool.Count(with(v)), pool.Count(with(w))) })
	r.Findings = append(r.Findings, page.Finding{
		Text: page.Textf("%s%% of the parses by %v are valid. The commonest fault: %s.",
			page.Decimal1.Text(100*pool.Ratio(tally.valid, tally.all)), analysis.ParserName(p), page.LowerFirst(columns[commonest].Meaning)),
		Evidence: page.At(page.Validity, "validity-"+p.Kind.ID).Marking(p.Name),
		Weight:   70,
	})
}

func method() page.Method {
	return page.Method{ID: "validity", Title: "Validity", Paragraphs: []page.Text{
		page.Plain("A parse is valid if it is well-formed and has the gold's words, however they are split into tokens. " +
			"Any other is counted under the first of its faults, in this order: no parse, unbalanced brackets, dropped or added " +
			"words, a cycle, a bad head, several roots, respelled words."),
		page.Textf("The first three make a failed parse, and the rest are scored as they stand. For a parser with %v, closing "+
			"brackets are added or dropped at the end of a tree, and the words are aligned with the gold's by edit distance. "+
			"The structure over the aligned words is then scored. Mending never looks at the gold's structure, and a mended parse "+
			"still counts under its fault.", page.As(page.Code, "mend: true")),
	}}
}

// Pair adds the rows of one pair to r, and returns its faults for the terminal. The
// outcome must have its parses. The score on the valid sentences is that of the metric.
func Pair(r *page.Report, o *structure.Outcome, m *compare.Metric) []page.Block {
	t := count(o)
	if t.faulty() == 0 {
		return nil
	}
	table := &page.Table{Columns: []page.Column{{Title: "Validity"}, {Title: "Sentences", Format: page.Count}}}
	for _, v := range align.Validities {
		r.Result("validity", page.None, page.None, v.String(), "sentences", float64(t.sentences[v]))
		if v == align.Valid || t.sentences[v] > 0 {
			table.Add(page.Str(columns[v].Meaning), page.Num(t.sentences[v]))
		}
	}
	if t.valid() == 0 {
		return []page.Block{table}
	}
	score := t.onValid[m].F1()
	r.Result("validity", page.None, page.None, m.Name, "on_valid", score)
	return []page.Block{table, page.Textf("%s on the valid sentences alone: %s", m.Title, page.Score.Text(score))}
}
