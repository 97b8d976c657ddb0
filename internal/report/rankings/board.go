package rankings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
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
func (l league) board(id string, st *standing, beside ...compare.Metric) *page.Table {
	places := st.in(l)
	table := &page.Table{
		ID: id, Title: fmt.Sprintf("%s by %s, %s", l.title, st.metric.Definition().Title, st.where()),
		Caption: intervalsText(places...),
		Columns: []page.Column{rankColumn, analysis.ParserColumn, analysis.IntervalColumn(st.metric)},
	}
	table.Columns = append(table.Columns, page.Column{Title: "Lead", Meaning: "The margin over the next tested parser", Format: page.Signed}, analysis.AdjustedColumn)
	for _, m := range beside {
		table.Columns = append(table.Columns, analysis.MetricColumn(m))
	}
	table.Columns = append(table.Columns, page.Column{Title: "Failed", Meaning: "Sentences without a parse", Format: page.Count})
	for i, pl := range places {
		p := pl.parser
		cells := []page.Cell{pl.rankCell(), analysis.ParserCell(p), st.cell(p), {}, {}}
		if d, over := st.lead(places[i:]); over != nil {
			cells[3], cells[4] = analysis.DifferenceCell(d).Linked(analysis.CompareLink(p, over)), analysis.AdjustedCell(d)
		}
		for _, m := range beside {
			cells = append(cells, analysis.ValueCell(p, m, st.corpora...))
		}
		table.Add(append(cells, analysis.FailedCell(p, st.corpora))...)
	}
	if slices.ContainsFunc(table.Rows, func(row page.Row) bool { return row.Cells[3].IsNumber }) {
		table.Caption = page.Textf("%v Lead is the margin over the next parser down: bold where it is real, and marked ≈ where the two cannot be told apart%s.", table.Caption, adjustedOver(st))
	}
	table.Notes = l.boardNotes(st)
	return analysis.WithoutEmptyColumns(table)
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
		runs = runs || p.Score(st.metric, st.corpora...).Spread > 0
	}
	if runs {
		notes = append(notes, page.Plain("A parser with several runs has their mean, ± the standard deviation."))
	}
	if len(absent) > 0 {
		notes = append(notes, page.Textf("No %s here, so not ranked: %s.", st.metric.Definition().Title, strings.Join(absent, "; ")))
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

// matrix returns the differences between every two of a league's best parsers,
// and adds them to the results. It is nil for fewer than three, whose board says all.
func (l league) matrix(r *page.Report, id string, st *standing) *page.Table {
	const most = 30
	places := slices.DeleteFunc(st.in(l), func(pl place) bool { return !pl.tested })
	table := &page.Table{
		ID: id, Matrix: true, Columns: []page.Column{analysis.ParserColumn},
		Title: fmt.Sprintf("%s: differences in %s, %s", l.title, st.metric.Definition().Title, st.where()),
		Caption: page.Textf("Above the diagonal, the row's lead over the column, in points: bold where it is real, and marked ≈ where it is not. "+
			"A lead opens the comparison of the two. Below the diagonal, the pair's adjusted p%s.", adjustedOver(st)),
	}
	if len(places) > most {
		places, table.Notes = places[:most], []page.Text{page.Textf("The best %d parsers; %v has every pair.", most, page.To(page.At(page.Compare, ""), "Compare"))}
	}
	for i, pl := range places {
		p := pl.parser
		table.Columns = append(table.Columns, page.Column{Title: p.Name, Link: analysis.ParserLink(p), Format: page.Score})
		cells := []page.Cell{analysis.ParserCell(p)}
		for j, other := range places {
			switch d, _ := st.between(p, other.parser); {
			case j < i:
				cells = append(cells, analysis.AdjustedCell(d))
			case j > i:
				cells = append(cells, analysis.DifferenceCell(d).Linked(analysis.CompareLink(p, other.parser)))
				addDifference(r, l, st, p, other.parser, d)
			default:
				cells = append(cells, page.Cell{})
			}
		}
		table.Add(cells...)
	}
	if len(places) < 3 {
		return nil
	}
	return table
}

func addDifference(r *page.Report, l league, st *standing, a, b *study.Parser, d significance.Difference) {
	for i, metric := range []string{"difference", "low", "high", "p", "p_holm"} {
		r.Result(l.analysis("significance"), st.id, a.ID+">"+b.ID, string(st.metric), metric, [...]float64{d.Value, d.Low, d.High, d.P, d.Adjusted}[i])
	}
}
