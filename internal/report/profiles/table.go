package profiles

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

var flagPartial = page.Flag{Sign: "p", Meaning: "Output is missing or invalid on some corpora. The row covers the others, so it cannot be compared with the rest."}

// A Table has a column of bars for each type of error.
type Table struct {
	*page.Table
	types []Type
	unit  Unit
	first int // the index of the first type's column
}

// NewTable starts a table whose rows begin with the given columns.
func NewTable(id, title, caption string, types []Type, unit Unit, leading ...page.Column) Table {
	const mostTypes = 14
	t := Table{&page.Table{ID: id, Title: title, Columns: leading}, types[:min(len(types), mostTypes)], unit, len(leading)}
	t.Caption = page.Plain(caption)
	if rest := len(types) - mostTypes; rest > 0 {
		t.Notes = append(t.Notes, page.Textf("%s only under All.", numeral.Counted(rest, "rarer type counts", "rarer types count")))
	}
	for _, kind := range t.types {
		t.Columns = append(t.Columns, page.Column{
			Title: cmp.Or(kind.Heading, kind.Title), Group: kind.group, Meaning: kind.Title + ". " + kind.Meaning, Format: unit.Format, Shade: page.Bar,
		})
	}
	t.Columns = append(t.Columns,
		page.Column{Title: "All", Meaning: "All types together, in " + unit.Name, Format: unit.Format},
		page.Column{Title: "Failed", Meaning: "Sentences without a parse, which are in no other column of errors", Format: page.Count})
	return t
}

// AddProfile appends a row, whose numbers link to those of the query's sentences that they count.
func (t Table) AddProfile(p Pool, q page.Query, cells ...page.Cell) {
	for _, kind := range t.types {
		cells = append(cells, analysis.LinkedCell(p.Rate(kind, t.unit), p.Brackets(kind), q, kind.Mark))
	}
	cells = append(cells, analysis.LinkedCell(p.Rate(All, t.unit), p.Brackets(All), q, AllOf(t.types).Mark))
	if p.Count(sentences) == 0 {
		clear(cells[t.first:])
	}
	t.Add(append(cells, analysis.CountCell(p.Failed(), q, mark.Failed))...)
}

// AddChange appends a row with the rates of one pool less those of another.
func (t Table) AddChange(from, to Pool, cells ...page.Cell) {
	for _, kind := range slices.Concat(t.types, []Type{All}) {
		change := to.Rate(kind, t.unit) - from.Rate(kind, t.unit)
		cell := page.Num(change)
		cell.Text = t.unit.Format.Text(math.Abs(change))
		switch {
		case cell.Text == t.unit.Format.Text(0):
		case change > 0:
			cell.Text = "+" + cell.Text
		default:
			cell.Text = "−" + cell.Text
		}
		cells = append(cells, cell)
	}
	t.Add(append(cells, page.Cell{})...)
}

// OfChanges returns a table whose rows came from AddChange.
func (t Table) OfChanges() *page.Table {
	for i := range t.types {
		t.Columns[t.first+i].Shade = page.NoShade
	}
	for _, row := range t.Rows {
		changes := row.Cells[t.first : t.first+len(t.types)]
		largest := slices.MaxFunc(changes, func(a, b page.Cell) int { return cmp.Compare(a.Value, b.Value) })
		for i, cell := range changes {
			changes[i].Strong = cell.Value > 0 && cell.Value == largest.Value
		}
	}
	t.Caption = page.Textf("%v The largest rise in each row is bold.", t.Caption)
	return analysis.DropIfNoneFailed(t.Table)
}

// Bounded returns the table with the least value of each type above its rows and
// the greatest below, and without a column of failures if there are none. Two
// rows would be all bounds, so their bars start at zero instead.
func (t Table) Bounded() *page.Table { return t.BoundedAs("Min errors", "Max errors") }

// BoundedAs is Bounded with other names for the two rows.
func (t Table) BoundedAs(least, greatest string) *page.Table {
	analysis.DropIfNoneFailed(t.Table)
	isBody := func(r page.Row) bool { return r.Role == page.Body }
	body, scale := list.Filter(t.Rows, isBody), "Each column's bars run from its lowest value to its highest."
	if len(body) > 2 {
		t.Rows = slices.Concat([]page.Row{t.extremes(least, body, page.Header, -1)}, body,
			[]page.Row{t.extremes(greatest, body, page.Footer, 1)}, list.Without(t.Rows, isBody))
	} else {
		scale = "Each column's bars run from zero to its highest value."
		for i := range t.types {
			t.Columns[t.first+i].Shade = page.ZeroBar
		}
	}
	t.Caption = page.Textf("%v %s", t.Caption, scale).Aside("Each number links to its sentences.")
	return t.Table
}

func (t Table) extremes(name string, rows []page.Row, role page.Role, sign int) page.Row {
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

// NameCell names a parser whose errors are pooled over the corpora.
func (e *Set) NameCell(p *study.Parser, corpora []*study.Corpus) page.Cell {
	return analysis.ParserCell(p).FlaggedIf(len(e.Covered(corpora, p)) < len(corpora), flagPartial)
}

// Table returns the table of parsers by types of error.
func (e Report) Table(id, title, caption string, unit Unit, corpora []*study.Corpus) *page.Table {
	metric := e.Study.RankBy(e.Kind)
	if len(corpora) > 1 {
		caption += fmt.Sprintf(" %s is %s.", metric.Title, analysis.MeanOver(corpora))
	}
	t := NewTable(id, fmt.Sprintf("%s, %s", title, analysis.Pooled(corpora)), caption, e.Types, unit, analysis.ParserColumn, analysis.PlainColumn(metric))
	parsers := e.Ranked(corpora)
	whole := func(p *study.Parser) bool { return len(e.Covered(corpora, p)) == len(corpora) }
	for i, p := range parsers {
		t.AddProfile(e.Pooled(corpora, p), analysis.Query(p, corpora), e.NameCell(p, corpora), analysis.ScoreCell(p, metric, corpora...))
		if !whole(p) && slices.ContainsFunc(parsers, whole) {
			t.Rows[i].Role = page.Footer // so that leaving out a hard corpus sets no minimum
		}
	}
	var absent []page.Span
	for _, p := range e.Study.Ranked(e.Kind) {
		if !p.IsReported() && !slices.Contains(parsers, p) {
			absent = append(absent, analysis.ParserName(p))
		}
	}
	if len(absent) > 0 {
		t.Notes = append(t.Notes, page.Textf("No valid output to analyse: %v.", page.Join(absent, ", ")))
	}
	return t.Bounded()
}

// costliest returns the types but Other, those that cost a profile most first.
func (e *Set) costliest(p Pool) []Type {
	types := list.Without(e.Types, func(t Type) bool { return t.Key == "other" || p.Brackets(t) == 0 })
	slices.SortStableFunc(types, func(a, b Type) int { return cmp.Compare(p.Brackets(b), p.Brackets(a)) })
	return types
}

// Finding says which two types cost the listed parsers most, if they have that many.
// The evidence is a table with a row for each type, and its share.
func (e Report) Finding(r *page.Report, what string, evidence page.Link, weight int) {
	corpora := e.Corpora()
	parsers := e.Ranked(corpora)
	all := e.Pooled(corpora, parsers...)
	types := e.costliest(all)
	if len(types) < 2 {
		return
	}
	who, whose := page.Textf("The %s lose", strings.ToLower(e.Kind.Parsers)), "their"
	if len(parsers) == 1 {
		who, whose = page.Textf("%v loses", analysis.ParserName(parsers[0])), "its"
	}
	q := analysis.PooledQuery(e.Study, parsers, corpora)
	r.Findings = append(r.Findings, page.Finding{
		Text: page.Textf("%v most to %v (%.1f%% of %s %s) and %v (%.1f%%).",
			who, types[0].Named(q), all.Share(types[0]), whose, what, types[1].Named(q), all.Share(types[1])),
		Evidence: evidence.Marking(types[0].Title, types[1].Title), Weight: weight,
	})
}

// PairBlocks readies the table of one pair for the terminal.
func PairBlocks(table *page.Table, profile Profile) []page.Block {
	table.Title, table.Caption = "", nil
	if profile.Failed == 0 {
		return []page.Block{table}
	}
	return []page.Block{table, page.Textf("%s left out of this table.", numeral.Counted(profile.Failed, "failed parse is", "failed parses are"))}
}
