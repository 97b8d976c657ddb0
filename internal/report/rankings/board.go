package rankings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
)

var rankColumn = page.Column{Title: "Rank", Meaning: "Tied scores share a rank", Format: page.Count}

// intervalsText opens the caption of a table of places.
func intervalsText(places ...place) page.Text {
	if !slices.ContainsFunc(places, func(pl place) bool { return pl.tested }) {
		return page.Plain("Percentages.")
	}
	return page.Textf("Percentages, with 95%% intervals from a %v.", page.To(page.At(page.Methods, "significance"), "paired bootstrap"))
}

// board returns a league's table on one standing, with further metrics beside it.
func (l league) board(id string, st *standing, beside ...*compare.Metric) *page.Table {
	places := st.in(l)
	table := &page.Table{
		ID: id, Title: fmt.Sprintf("%s by %s, %s", l.title, st.metric.Title, where(st.Scope)),
		Caption: intervalsText(places...),
		Columns: []page.Column{rankColumn, analysis.ParserColumn, analysis.IntervalColumn(st.metric)},
	}
	table.Columns = append(table.Columns, page.Column{Title: "Lead", Meaning: "The margin over the next tested parser", Format: page.Signed}, analysis.AdjustedColumn)
	for _, m := range beside {
		table.Columns = append(table.Columns, analysis.MetricColumn(m))
	}
	table.Columns[2].Best = page.Highest
	table.Columns = append(table.Columns, analysis.FailedColumn)
	for i, pl := range places {
		p := pl.parser
		cells := []page.Cell{pl.rankCell(), analysis.ParserCell(p), st.cell(p), {}, {}}
		if d, over := st.lead(places[i:]); over != nil {
			cells[3], cells[4] = analysis.DifferenceCell(d).Linked(analysis.CompareLink(p, over)), analysis.AdjustedCell(d)
		}
		for _, m := range beside {
			cells = append(cells, analysis.ValueCell(p, m, st.Corpora...))
		}
		table.Add(append(cells, analysis.FailedCell(p, st.Corpora))...)
	}
	if slices.ContainsFunc(table.Rows, func(row page.Row) bool { return row.Cells[3].IsNumber }) {
		table.Caption = page.Textf("%v Lead is the margin over the next parser: bold if it is significant and marked ≈ if not%s.",
			table.Caption, adjustedOver(st))
	}
	table.Notes = l.boardNotes(st)
	return analysis.DropIfNoneFailed(table).DropEmptyColumns()
}

func (l league) boardNotes(st *standing) (notes []page.Text) {
	var absent []string
	runs := false
	for _, p := range l.entrants {
		switch {
		case p.Track != l.track:
			continue
		case st.of(p).parser == nil:
			absent = append(absent, p.Name)
		case p.IsReported() && p.Source != "":
			notes = append(notes, page.Textf("%s: as published in %s", p.Name, p.Source))
		}
		runs = runs || p.Score(st.metric, st.Corpora...).Spread > 0
	}
	if runs {
		notes = append(notes, page.Plain("The score of a parser with several runs is their mean ± standard deviation."))
	}
	if len(absent) > 0 {
		notes = append(notes, page.Textf("No %s here, so not ranked: %s.", st.metric.Title, strings.Join(absent, "; ")))
	}
	return notes
}

// adjustedOver ends a sentence with the number of tests, if there are several.
func adjustedOver(st *standing) string {
	if st.pairs == nil || st.pairs.Len() < 2 {
		return ""
	}
	return fmt.Sprintf(", allowing for all %s pairs", page.Whole(st.pairs.Len()))
}
