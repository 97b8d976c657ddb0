package rankings

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/mistake"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

var pColumn = page.Column{Title: "p", Meaning: "Two-sided, for this one comparison alone", Format: page.PValue}

const leastMistakes = 8

// A duel is the comparison of two parsers, the better one first.
type duel struct {
	all      *comparison
	contest  *contest
	overall  *standing
	sides    [2]*study.Parser
	contrast mistake.Contrast
}

// newDuel returns nil if the two have no ranking metric in common.
func (a *comparison) newDuel(c *contest, first, second *study.Parser, contrast mistake.Contrast) *duel {
	st := a.common(c, first, second)
	if st == nil {
		return nil
	}
	if st.of(first).Value < st.of(second).Value {
		first, second = second, first
		for i := range contrast.Rows {
			slices.Reverse(contrast.Rows[i].Sides[:])
		}
	}
	// Past the first few, a type that is not significant even on its own is noise.
	for len(contrast.Rows) > leastMistakes && contrast.Rows[len(contrast.Rows)-1].P >= significance.Level {
		contrast.Rows = contrast.Rows[:len(contrast.Rows)-1]
	}
	return &duel{a, c, st, [2]*study.Parser{first, second}, contrast}
}

func (d *duel) title() string { return d.sides[0].Name + " against " + d.sides[1].Name }

func duelTableID(pair, what string) string { return "compare-" + pair + "-" + what }

// verdict says in a sentence what the test shows.
func (d *duel) verdict() page.Text {
	st := d.overall
	difference, _ := st.between(d.sides[0], d.sides[1])
	first, second, title := analysis.ParserName(d.sides[0]), analysis.ParserName(d.sides[1]), st.metric.Title
	if difference.Real() {
		return page.Textf("%v is ahead of %v in %s, %s, by %s.", first, second, title, where(st.Scope), analysis.MarginText(difference))
	}
	return page.Textf("%v and %v cannot be told apart in %s, %s%s. The difference is %s.", first, second, title, where(st.Scope), adjustedOver(st), analysis.MarginText(difference))
}

// tables returns the duel's tables, with ids that hold the given name of the pair.
func (d *duel) tables(pair string) []*page.Table {
	tables := []*page.Table{d.byCorpus(duelTableID(pair, "corpora"))}
	if len(d.contrast.Rows) > 0 {
		tables = append(tables, d.mistakes(duelTableID(pair, "mistakes")))
	}
	if len(d.contest.metrics) > 1 {
		tables = append(tables, d.byMetric(duelTableID(pair, "measures")))
	}
	return tables
}

// differenceColumns head the cells of differenceCells.
func (d *duel) differenceColumns(first page.Column) []page.Column {
	return []page.Column{
		first, {Title: d.sides[0].Name, Format: page.Score}, {Title: d.sides[1].Name, Format: page.Score},
		{Title: "Difference", Meaning: "The first score less the second", Format: page.Signed, Shade: page.Interval}, pColumn, analysis.AdjustedColumn,
	}
}

// differenceCells returns both scores and their difference, or nil if it was not tested.
func (d *duel) differenceCells(st *standing) (cells []page.Cell) {
	difference, tested := st.between(d.sides[0], d.sides[1])
	if !tested {
		return nil
	}
	for _, p := range d.sides {
		cell := st.cell(p)
		cell.Low, cell.High, cell.Link = 0, 0, page.Link{}
		cells = append(cells, cell)
	}
	return append(cells, analysis.MarginCell(difference), analysis.PCell(difference.P), analysis.AdjustedCell(difference))
}

func (d *duel) byCorpus(id string) *page.Table {
	m := d.overall.metric
	table := &page.Table{
		ID: id, Title: d.title() + ": " + m.Title + " on each corpus", Columns: d.differenceColumns(analysis.CorpusColumn),
		Caption: page.Plain("Percentages, and their difference with its 95% interval. The difference is bold if it is significant, allowing for all pairs of parsers."),
	}
	if len(d.all.Corpora) == 1 {
		table.Title = d.title() + ": " + m.Title + " " + where(d.overall.Scope)
	}
	errors := "errors"
	if d.scale() == query.Stanford {
		errors = "errors of basic Stanford Dependencies"
	}
	table.Caption = page.Textf("%v A parser wins a sentence if it makes fewer %s in it.", table.Caption, errors).Aside("Each count links to those sentences.")
	if slices.ContainsFunc(d.sides[:], func(p *study.Parser) bool { return p.HasRuns }) {
		table.Notes = append(table.Notes, page.Plain("Scores are means over runs, but the sentences won are those of each parser's first run."))
	}
	for _, p := range d.sides {
		table.Columns = append(table.Columns, page.Column{Title: p.Name, Group: "Sentences won", Format: page.Count})
	}
	for _, s := range d.all.ranks.Scopes() {
		st := d.contest.on(s, m)
		cells := d.differenceCells(st)
		if cells == nil || s.ID == page.Average && len(d.all.Corpora) == 1 {
			continue
		}
		cells = append(cells, d.winsCell(d.sides[0], d.sides[1], st.Corpora), d.winsCell(d.sides[1], d.sides[0], st.Corpora))
		table.Rows = append(table.Rows, scopeRow(s, cells...))
	}
	return table.DropEmptyColumns()
}

// scale returns that on which the two parsers' errors are counted.
func (d *duel) scale() string {
	if d.overall.metric.Common {
		return query.Stanford
	}
	return d.sides[0].Kind.ID
}

// query selects the sentences of one parser, beside the other's.
func (d *duel) query(p, rival *study.Parser, corpora []*study.Corpus) page.Query {
	q := analysis.FirstRunQuery(corpora, p, rival)
	q.Versus = rival.ID
	if d.scale() == query.Stanford {
		q.Scale = query.Stanford
	}
	return q
}

// winsCell counts the sentences on which p does better than its rival.
func (d *duel) winsCell(p, rival *study.Parser, corpora []*study.Corpus) page.Cell {
	var cell page.Cell
	for _, c := range corpora {
		if wins := d.all.wins[scaled{c, d.scale()}]; wins[p.Index] != nil && wins[rival.Index] != nil {
			cell.Value, cell.IsNumber = cell.Value+float64(wins[p.Index][rival.Index]), true
		}
	}
	if cell.Value > 0 {
		cell.Link = d.query(p, rival, corpora).Link()
	}
	return cell
}

// mistakeLink leads to the words on which only one side makes a type of mistake.
func (d *duel) mistakeLink(side int, t mistake.Type) page.Link {
	q := d.query(d.sides[side], d.sides[1-side], d.all.Tested())
	q.Mark, q.Wins = mark.Mistake(t), query.AnyWins
	switch {
	case d.contest.joint():
		q.Scale = query.Stanford
	case d.sides[side].Kind == compare.Trees:
		q.Scale = query.Heads
	default:
		q.Scale = compare.Dependencies.ID
	}
	return q.Link()
}

func (d *duel) byMetric(id string) *page.Table {
	table := &page.Table{
		ID: id, Title: d.title() + ": every measure, " + where(d.overall.Scope), Columns: d.differenceColumns(page.Column{Title: "Measure"}),
		Caption: page.Plain("Percentages, and their difference with its 95% interval. The adjusted p allows for all pairs of parsers."),
	}
	for _, m := range d.contest.metrics {
		if cells := d.differenceCells(d.all.ranks.overall(d.contest, m)); cells != nil {
			table.Add(slices.Insert(cells, 0, page.Str(m.Title))...)
		}
	}
	return table
}

func (d *duel) mistakes(id string) *page.Table {
	table := &page.Table{
		ID: id, Title: d.title() + ": who makes which mistake",
		Caption: page.Textf("Each row is a type of wrong head, named by the gold tags of the word and of the two heads. Of %s, those with the lowest p by McNemar's test are shown. "+
			"The counts are of words where only one parser makes the mistake, and the higher is bold if the difference is significant. "+
			"Mis-tagged is the percentage of those words where the parser also has one of the three tags wrong.",
			numeral.Counted(d.contrast.Types, "type", "types")),
		Columns: []page.Column{{Title: "Word"}, {Title: "Correct head"}, {Title: "Chosen head"}},
		Notes:   analysis.FirstRunNotes(d.sides[:]...),
	}
	for _, column := range []page.Column{{Group: "Made only by", Format: page.Count}, {Group: "Mis-tagged, %", Format: page.Count}} {
		for _, p := range d.sides {
			column.Title = p.Name
			table.Columns = append(table.Columns, column)
		}
	}
	table.Columns = append(table.Columns, pColumn, analysis.AdjustedColumn)
	for _, row := range d.contrast.Rows {
		cells := []page.Cell{
			page.Str(row.Dependent.String()), page.Str(row.Correct.String()), page.Str(row.Chosen.String()),
			{}, {}, {}, {}, analysis.PCell(row.P), analysis.PCell(row.Adjusted),
		}
		for i, side := range row.Sides {
			cells[3+i] = page.Cell{Value: float64(side.Only), IsNumber: true, Strong: row.Adjusted < significance.Level && side.Only > row.Sides[1-i].Only}
			if side.Only > 0 {
				cells[3+i].Link = d.mistakeLink(i, row.Type)
			}
			cells[5+i] = page.Cell{Value: compare.Percent(side.MisTagged, side.Only), IsNumber: side.Only > 0 && d.all.tagged[d.sides[i].Entry]}
		}
		table.Add(cells...)
	}
	return table.DropEmptyColumns()
}

// addResults adds the table of mistakes to results.tsv.
func (d *duel) addResults(r *page.Report) {
	for _, row := range d.contrast.Rows {
		a, b := row.Sides[0], row.Sides[1]
		values := [...]float64{float64(a.Only), float64(b.Only), float64(a.MisTagged), float64(b.MisTagged), row.P, row.Adjusted}
		for i, figure := range []string{"only_first", "only_second", "mistagged_first", "mistagged_second", "p", "p_holm"} {
			r.Result(d.contest.analysis("mistakes"), page.Average, d.sides[0].ID+">"+d.sides[1].ID, row.String(), figure, values[i])
		}
	}
}

// findings names the choice of head that sets the two apart most clearly. As
// words are not independent, it asks for far more than the usual level.
func (d *duel) findings() []page.Finding {
	if len(d.contrast.Rows) == 0 || d.contrast.Rows[0].Adjusted >= analysis.LeastP {
		return nil
	}
	row, worse := d.contrast.Rows[0], 0
	if row.Sides[1].Only > row.Sides[0].Only {
		worse = 1
	}
	return []page.Finding{{
		Text: page.Textf("The mistake that most clearly sets %v and %v apart is %s: only %s makes it on %s words, and only %s on %s.",
			analysis.ParserName(d.sides[0]), analysis.ParserName(d.sides[1]), mark.MistakeTitle(row.Type),
			d.sides[worse].Name, page.Whole(row.Sides[worse].Only), d.sides[1-worse].Name, page.Whole(row.Sides[1-worse].Only)),
		Evidence: page.At(page.Compare, duelTableID(d.contest.id, "mistakes")), Weight: 50,
	}}
}
