package pair

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/mistake"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
)

// Mistakes returns the types of wrong head that most set the two apart on the chosen
// corpora, and the number of types that were tested.
func (c *Comparison) Mistakes() (rows []mistake.Row, types int) {
	const fewest, most = 8, 25
	if c.mistakes == nil {
		c.mistakes = c.tally().Test()
	}
	rows = c.mistakes[:min(most, len(c.mistakes))]
	// Past the first few, a type that is not significant even on its own is noise.
	for len(rows) > fewest && rows[len(rows)-1].P >= significance.Level {
		rows = rows[:len(rows)-1]
	}
	return rows, len(c.mistakes)
}

func (c *Comparison) tally() mistake.Tally {
	tally, scale := mistake.Tally{}, c.ranking().HeadScale
	for _, corpus := range c.scope().Corpora {
		first := onScale(c.sides[0].Outputs[corpus].Mistakes, scale)
		second := onScale(c.sides[1].Outputs[corpus].Mistakes, scale)
		if first != nil && second != nil {
			index := readIndex(onScale(c.catalog.Corpora[corpus].Cases, scale))
			tally.Add(index, readRecord(first), readRecord(second))
		}
	}
	return tally
}

func (c *Comparison) mistakesTable(id string, rows []mistake.Row, types int) *page.Table {
	where := c.scope().Words
	if len(c.scope().Corpora) > 1 {
		where = numeral.Counted(len(c.scope().Corpora), "corpus", "corpora") + " pooled"
	}
	table := &page.Table{
		ID: id, Title: c.Title() + ": who makes which mistake, " + where,
		Caption: page.Textf("Each row is a type of wrong head, named by the gold tags of the word and of the two heads. "+
			"Of %s, those with the lowest p by McNemar's test are shown. The counts are of words where only one parser "+
			"makes the mistake, and the higher is bold if the difference is significant. "+
			"Mis-tagged is the percentage of those words where the parser also has one of the three tags wrong.",
			numeral.Counted(types, "type", "types")),
		Columns: slices.Concat(
			[]page.Column{{Title: "Word"}, {Title: "Correct head"}, {Title: "Chosen head"}},
			c.sideColumns("Made only by", page.Count),
			c.sideColumns("Mis-tagged, %", page.Count),
			[]page.Column{PColumn, page.AdjustedColumn}),
	}
	if c.hasRuns() {
		table.Notes = []page.Text{page.Plain("Only each parser's first run is counted here, not the mean of its runs.")}
	}
	for _, row := range rows {
		table.Add(
			page.Str(row.Dependent.String()), page.Str(row.Correct.String()), page.Str(row.Chosen.String()),
			c.madeCell(row, 0), c.madeCell(row, 1), c.misTaggedCell(row, 0), c.misTaggedCell(row, 1),
			page.PCell(row.P), page.PCell(row.Adjusted))
	}
	return table.DropEmptyColumns()
}

// madeCell counts the words on which only one side makes a mistake, and leads to them.
func (c *Comparison) madeCell(row mistake.Row, side int) page.Cell {
	only := row.Sides[side].Only
	cell := page.Num(only)
	cell.Strong = row.Adjusted < significance.Level && only > row.Sides[1-side].Only
	if only > 0 {
		q := c.query(side, c.scope().Selection, c.ranking().HeadScale)
		q.Mark, q.Wins = mark.Mistake(row.Type), query.AnyWins
		cell.Link = q.Link()
	}
	return cell
}

func (c *Comparison) misTaggedCell(row mistake.Row, side int) page.Cell {
	made := row.Sides[side]
	hasTags := func(corpus int) bool { return c.sides[side].Outputs[corpus].Tagged }
	if made.Only == 0 || !slices.ContainsFunc(c.scope().Corpora, hasTags) {
		return page.Cell{}
	}
	return page.Num(compare.Percent(made.MisTagged, made.Only))
}
