package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

var errorFlagPartial = page.Flag{Sign: "p", Meaning: "Output is missing or invalid on some corpora. The row covers the others, so it cannot be compared with the rest."}

// An errorTable has a column of bars for each type of error.
type errorTable struct {
	*page.Table
	types []errorType
	unit  errorUnit
	first int // the index of the first type's column
}

// newErrorTable starts a table whose rows begin with the given columns.
func newErrorTable(id, title, caption string, types []errorType, unit errorUnit, leading ...page.Column) errorTable {
	const mostTypes = 14
	t := errorTable{&page.Table{ID: id, Title: title, Columns: leading}, types[:min(len(types), mostTypes)], unit, len(leading)}
	t.Caption = page.Plain(caption + " A bar is empty at its column's least value and full at its greatest. Each figure leads to its sentences.")
	if rest := len(types) - mostTypes; rest > 0 {
		t.Notes = append(t.Notes, page.Textf("%s only under All.", page.Counted(rest, "rarer type counts", "rarer types count")))
	}
	for _, kind := range t.types {
		t.Columns = append(t.Columns, page.Column{
			Title: cmp.Or(kind.heading, kind.title), Group: kind.group, Meaning: kind.title + ". " + kind.meaning, Format: unit.format, Shade: page.Bar,
		})
	}
	t.Columns = append(t.Columns,
		page.Column{Title: "All", Meaning: "All types together, in " + unit.name, Format: unit.format},
		page.Column{Title: "Failed", Meaning: "Sentences without a parse, which are in no other column of errors", Format: page.Count})
	return t
}

// add appends a row. The marks of its links start with the prefix.
func (t errorTable) add(p errorProfile, q page.Query, prefix string, cells ...page.Cell) {
	for _, kind := range t.types {
		n := p.byType[kind.key].Brackets
		cells = append(cells, errorCell(t.unit.rate(p, n), n, q, prefix+kind.mark))
	}
	cells = append(cells, page.Num(t.unit.rate(p, p.total().Brackets)).Linked(q.Link()))
	if p.sentences == 0 {
		clear(cells[t.first:])
	}
	t.Add(append(cells, errorCell(p.failed, p.failed, q, prefix+markFailed))...)
}

// bounded returns the table with the least value of each type above its rows and
// the greatest below, and without a column of failures if there are none.
func (t errorTable) bounded(least, greatest string) *page.Table {
	last := len(t.Columns) - 1
	if !slices.ContainsFunc(t.Rows, func(r page.Row) bool { return r.Cells[last].Value > 0 }) {
		t.Columns = t.Columns[:last]
		for i := range t.Rows {
			t.Rows[i].Cells = t.Rows[i].Cells[:last]
		}
	}
	body := slices.DeleteFunc(slices.Clone(t.Rows), func(r page.Row) bool { return r.Role != page.Body })
	if apart := slices.DeleteFunc(slices.Clone(t.Rows), func(r page.Row) bool { return r.Role == page.Body }); len(body) > 1 {
		t.Rows = slices.Concat([]page.Row{t.extremes(least, body, page.Header, -1)}, body, []page.Row{t.extremes(greatest, body, page.Footer, 1)}, apart)
	}
	return t.Table
}

func (t errorTable) extremes(name string, rows []page.Row, role page.Role, sign int) page.Row {
	cells := make([]page.Cell, len(t.Columns))
	cells[0] = page.Str(name)
	for i := t.first; i <= t.first+len(t.types); i++ {
		for _, row := range rows {
			if c := row.Cells[i]; c.IsNumber && (!cells[i].IsNumber || cmp.Compare(c.Value, cells[i].Value) == sign) {
				cells[i] = page.Num(c.Value)
			}
		}
	}
	return page.Row{Cells: cells, Role: role}
}

// errorScoreColumn shows the score that a row's errors explain.
func errorScoreColumn(m compare.Metric) page.Column {
	column := metricColumn(m)
	column.Best = page.Neither
	return column
}

// nameCell names a parser whose errors are pooled over the corpora.
func (e *errorProfiles) nameCell(p *study.Parser, corpora []*study.Corpus) page.Cell {
	return parserCell(p).Flagged(flagsIf([]page.Flag{errorFlagPartial}, len(e.covered(corpora, p)) < len(corpora))...)
}

// table returns the table of parsers by types of error.
func (e *errorProfiles) table(id, title, caption string, unit errorUnit, corpora []*study.Corpus) *page.Table {
	metric := e.study.RankBy(e.kind)
	if len(corpora) > 1 {
		caption += fmt.Sprintf(" %s is the mean over the corpora.", metric.Definition().Title)
	}
	t := newErrorTable(id, fmt.Sprintf("%s, %s", title, errorScope(corpora)), caption, e.types, unit, parserColumn, errorScoreColumn(metric))
	parsers := e.ranked(corpora)
	whole := func(p *study.Parser) bool { return len(e.covered(corpora, p)) == len(corpora) }
	for i, p := range parsers {
		t.add(e.pooled(corpora, p), errorQuery(p, corpora), "", e.nameCell(p, corpora), scoreCell(p, metric, corpora...))
		if !whole(p) && slices.ContainsFunc(parsers, whole) {
			t.Rows[i].Role = page.Footer // so that leaving out a hard corpus sets no minimum
		}
	}
	var absent page.Text
	for _, p := range e.study.Ranked(e.kind) {
		if !p.IsReported() && !slices.Contains(parsers, p) {
			absent = append(absent, page.Span{Text: ", "}, parserName(p))
		}
	}
	if len(absent) > 0 {
		t.Notes = append(t.Notes, page.Textf("No valid output to analyse: %v.", absent[1:]))
	}
	return t.bounded("Min errors", "Max errors")
}

// costliest returns the types but Other, those that cost a profile most first.
func (e *errorProfiles) costliest(p errorProfile) []errorType {
	types := slices.DeleteFunc(slices.Clone(e.types), func(t errorType) bool { return t.key == "other" || p.byType[t.key].Brackets == 0 })
	slices.SortStableFunc(types, func(a, b errorType) int { return p.byType[b.key].Brackets - p.byType[a.key].Brackets })
	return types
}

// finding says which two types cost the listed parsers most, if they have that many.
func (e *errorProfiles) finding(r *page.Report, what string, evidence page.Link, weight int) {
	corpora := e.corpora()
	parsers := e.ranked(corpora)
	all := e.pooled(corpora, parsers...)
	types, whose := e.costliest(all), page.Textf("the %d %s", len(parsers), [...]string{"phrase-structure parsers", "dependency parsers"}[e.kind])
	if len(types) < 2 {
		return
	}
	if len(parsers) == 1 {
		whose = page.Text{parserName(parsers[0])}
	}
	share := func(t errorType) page.Text {
		name := page.To(page.Query{Mark: t.mark}.Link(), t.title)
		return page.Textf("%v (%.0f%%)", name, compare.Percent(all.byType[t.key].Brackets, all.total().Brackets))
	}
	r.Findings = append(r.Findings, page.Finding{
		Text:     page.Textf("The largest shares of the %s of %v fall under %v and %v.", what, whose, share(types[0]), share(types[1])),
		Evidence: evidence, Weight: weight,
	})
}
