package pair

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/page"
)

// PColumn heads p-values that are not adjusted.
var PColumn = page.Column{Title: "p", Meaning: "Two-sided, for this one comparison alone", Format: page.PValue}

var flagBonferroni = page.Flag{
	Sign: "b",
	Meaning: "Not all pairs were tested here, so p is multiplied by their number (Bonferroni), " +
		"which is stricter than Holm's method.",
}

// The ends of the ids of the tables.
const (
	corporaTable  = "corpora"
	MistakesTable = "mistakes"
	metricsTable  = "measures"
)

// TableID returns the id of one of the tables of the pair with the given name.
func TableID(pair, table string) string { return "compare-" + pair + "-" + table }

// Tables returns the tables, with ids that hold the given name for the pair. Pending tests leave their cells empty.
func (c *Comparison) Tables(pair string) []*page.Table {
	var tables []*page.Table
	rows, types := c.Mistakes()
	if len(rows) > 0 {
		tables = append(tables, c.mistakesTable(TableID(pair, MistakesTable), rows, types))
	}
	if len(c.rankings) > 1 {
		tables = append(tables, c.byMetric(TableID(pair, metricsTable)))
	}
	// The table of a shared task's corpora would push the others out of sight.
	const mostRowsOnTop = 20
	corpora := c.byCorpus(TableID(pair, corporaTable))
	if len(corpora.Rows) > mostRowsOnTop {
		return append(tables, corpora)
	}
	return slices.Insert(tables, 0, corpora)
}

// sideColumns returns a column for each parser.
func (c *Comparison) sideColumns(group string, format page.Format) (columns []page.Column) {
	for _, s := range c.sides {
		columns = append(columns, page.Column{Title: s.Name, Flags: s.Flags, Group: group, Format: format})
	}
	return columns
}

// differenceColumns head the name of a row and its differenceCells.
func (c *Comparison) differenceColumns(name string) []page.Column {
	scores := c.sideColumns("", page.Score)
	difference := page.Column{
		Title: "Difference", Meaning: "The first score less the second", Format: page.Signed, Shade: page.Interval,
	}
	return slices.Concat([]page.Column{{Title: name}}, scores, []page.Column{difference, PColumn, page.AdjustedColumn})
}

// differenceCells returns both scores, their difference and its test.
func (c *Comparison) differenceCells(at place) []page.Cell {
	var cells []page.Cell
	for _, s := range c.sides {
		score := s.score(at)
		cells = append(cells, page.Cell{Value: score.Value, Spread: score.Spread, IsNumber: true, Flags: score.Flags})
	}
	d, tested := c.tests[at]
	if !tested {
		return append(cells, page.Num(cells[0].Value-cells[1].Value), page.Str("…"), page.Str("…"))
	}
	adjustment, isHolm := c.adjustment(at)
	adjusted := page.AdjustedCell(d).FlaggedIf(!isHolm && adjustment.Tests > 1, flagBonferroni)
	return append(cells, page.MarginCell(d), page.PCell(d.P), adjusted)
}

const differencesCaption = "Percentages, and their difference with its 95% interval. " +
	"The difference is bold if it is significant, allowing for all pairs of parsers."

func (c *Comparison) byCorpus(id string) *page.Table {
	ranking := c.ranking()
	table := &page.Table{
		ID: id, Title: c.Title() + ": " + ranking.Title + " on each corpus",
		Caption: page.Textf("%s A sentence is won by the parser with fewer %s.",
			differencesCaption, c.errorsWords()).Aside("Each count links to those sentences."),
		Columns: append(c.differenceColumns("Corpus"), c.sideColumns("Sentences won", page.Count)...),
	}
	if len(c.catalog.Corpora) == 1 {
		table.Title = c.Title() + ": " + ranking.Title + " " + c.scope().Words
	}
	if c.hasRuns() {
		note := "Scores are means over runs, but the sentences won are those of each parser's first run."
		table.Notes = append(table.Notes, page.Plain(note))
	}
	wins := c.wins()
	for _, index := range c.shownScopes() {
		scope, at := &c.catalog.Scopes[index], place{c.chosen.ranking, index}
		name, role := page.Str(scope.Name).Flagged(scope.Flags...), page.Header
		if !scope.IsAverage {
			name, role = name.Linked(page.Link{Page: page.Corpus, Subject: scope.ID}), page.Body
		}
		cells := slices.Concat([]page.Cell{name}, c.differenceCells(at), c.winCells(c.family(at).Selection, wins))
		table.Rows = append(table.Rows, page.Row{Role: role, Cells: cells})
	}
	return table.DropEmptyColumns()
}

// errorsWords says what decides who wins a sentence, which is not the chosen metric.
func (c *Comparison) errorsWords() string {
	for _, kind := range compare.Kinds {
		if kind.ID == c.ranking().ErrorScale {
			return kind.Errors
		}
	}
	return "errors in basic Stanford Dependencies"
}

func (c *Comparison) hasRuns() bool { return c.sides[0].HasRuns || c.sides[1].HasRuns }

// wins returns the sentences that each side wins, for each corpus on which both have output.
func (c *Comparison) wins() map[int][2]int {
	wins := map[int][2]int{}
	for corpus := range c.catalog.Corpora {
		first := onScale(c.sides[0].Outputs[corpus].Errors, c.ranking().ErrorScale)
		second := onScale(c.sides[1].Outputs[corpus].Errors, c.ranking().ErrorScale)
		if first != nil && second != nil {
			wins[corpus] = countWins(first, second)
		}
	}
	return wins
}

func (c *Comparison) winCells(on Selection, wins map[int][2]int) []page.Cell {
	cells := make([]page.Cell, len(c.sides))
	for i := range cells {
		for _, corpus := range on.Corpora {
			won, compared := wins[corpus]
			if compared {
				cells[i] = page.Num(cells[i].Value + float64(won[i]))
			}
		}
		if cells[i].Value > 0 {
			cells[i].Link = c.query(i, on, c.ranking().ErrorScale).Link()
		}
	}
	return cells
}

// query selects the sentences that one side wins, beside the other's.
func (c *Comparison) query(side int, on Selection, scale string) page.Query {
	q := page.Query{Corpus: on.Query, Parser: c.sides[side].ID, Versus: c.sides[1-side].ID}
	if scale != c.sides[side].Kind {
		q.Scale = scale
	}
	if c.hasRuns() {
		q.Run = query.FirstRun
	}
	return q
}

func (c *Comparison) byMetric(id string) *page.Table {
	table := &page.Table{
		ID: id, Title: c.Title() + ": every metric, " + c.family(c.chosen).Words,
		Caption: page.Plain(differencesCaption).Aside("Each metric links to its comparison on each corpus."),
		Columns: c.differenceColumns("Metric"),
	}
	for _, index := range c.rankings {
		ranking, at := &c.catalog.Rankings[index], place{index, c.chosen.scope}
		choice := c.Choice()
		choice.Metric = ranking.Metric
		if c.chosen.scope == 0 {
			choice.Corpus = ""
		}
		name := page.Str(ranking.Title).Linked(page.Link{Page: page.Compare, State: choice.String()})
		if c.family(at).Words != c.family(c.chosen).Words {
			name.Detail = c.family(at).Words
		}
		table.Add(append([]page.Cell{name}, c.differenceCells(at)...)...)
	}
	return table
}
