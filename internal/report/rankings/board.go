package rankings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

var rankColumn = page.Column{Title: "Rank", Meaning: "Tied scores share a rank", Format: page.Rank}

// intervalsText opens the caption of a table of places.
func intervalsText(places ...place) page.Text {
	if !slices.ContainsFunc(places, func(pl place) bool { return pl.tested }) {
		return page.Plain("Percentages.")
	}
	return page.Textf("Percentages, with 95%% intervals from a %v.", page.To(page.At(page.Methods, "significance"), "paired bootstrap"))
}

// A boardStyle is what a board shows beyond ranks, scores and leads.
type boardStyle struct {
	beside    []*compare.Metric // further scores
	intervals bool              // of the leads
	against   *study.Parser     // every parser's margin over this one
}

// board returns a league's table on one standing.
func (l league) board(id string, st *standing, style boardStyle) *page.Table {
	places := st.in(l)
	score := analysis.IntervalColumn(st.metric)
	score.Best = page.Highest
	table := &page.Table{
		ID: id, Title: fmt.Sprintf("%s by %s, %s", l.title, st.metric.Title, where(st.Scope)),
		Caption: intervalsText(places...),
		Columns: []page.Column{
			rankColumn, analysis.ParserColumn, score,
			{Title: "Lead", Meaning: "The margin over the next tested parser", Format: page.Signed}, page.AdjustedColumn,
		},
	}
	if style.against != nil {
		table.Columns = append(table.Columns, page.Column{Title: "Against " + style.against.Name, Format: page.Signed})
	}
	for _, m := range style.beside {
		table.Columns = append(table.Columns, analysis.MetricColumn(m))
	}
	table.Columns = append(table.Columns, analysis.FailedColumn)
	var hasLead, hasMargin bool
	for i, pl := range places {
		p := pl.parser
		lead, adjusted := st.leadCells(places[i:], style.intervals)
		cells := []page.Cell{pl.rankCell(), analysis.ParserCell(p), st.cell(p), lead, adjusted}
		if style.against != nil {
			margin := st.marginCell(p, style.against)
			cells, hasMargin = append(cells, margin), hasMargin || margin.IsNumber
		}
		for _, m := range style.beside {
			cells = append(cells, analysis.ValueCell(p, m, st.Corpora...))
		}
		table.Add(append(cells, analysis.FailedCell(p, st.Corpora))...)
		hasLead = hasLead || lead.IsNumber
	}
	if hasLead {
		table.Caption = page.Textf("%v Lead is the margin over the next parser: %s%s.",
			table.Caption, page.DifferenceKey, adjustedOver(st))
	}
	if hasLead && style.intervals && st.pairs.Len() > 1 {
		table.Caption = page.Textf("%v Its interval is not adjusted, so it may exclude 0 where the lead is marked ≈.", table.Caption)
	}
	if hasMargin {
		table.Caption = page.Textf("%v %s is first over all corpora.", table.Caption, style.against.Name)
	}
	table.Notes = l.boardNotes(st)
	if l.joint() {
		table.Notes = append(table.Notes, analysis.Definitions(st.metric)...)
	}
	table.Notes = append(table.Notes, analysis.Definitions(style.beside...)...)
	return analysis.DropIfNoneFailed(table).DropEmptyColumns()
}

// leadCells returns the first place's lead and its p. The lead names its rival if that is not in the next row.
func (st *standing) leadCells(places []place, withInterval bool) (lead, adjusted page.Cell) {
	d, over := st.lead(places)
	if over == nil || places[0].Value == 0 { // Parsers that lack an output have no lead over each other.
		return lead, adjusted
	}
	lead = st.marginCell(places[0].parser, over)
	if !withInterval {
		lead.Low, lead.High = 0, 0
	}
	if over != places[1].parser {
		lead.Detail = "over " + over.Name
	}
	return lead, page.AdjustedCell(d)
}

// marginCell returns a's margin over b with its interval, or nothing if the two were not tested.
func (st *standing) marginCell(a, b *study.Parser) page.Cell {
	d, tested := st.between(a, b)
	if !tested || a == b {
		return page.Cell{}
	}
	return page.MarginCell(d).Linked(st.compareLink(a, b))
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
	if st.pairs == nil {
		return ""
	}
	return page.AllowingFor(st.pairs.Len())
}
