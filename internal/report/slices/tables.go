package slices

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

const (
	allSentences = "All sentences"

	fewUnits         = 20 // With fewer sentences or documents, a bootstrap's interval is too narrow.
	mostInFigure     = 12 // slices
	mostWithWhiskers = 3  // parsers in a figure
	mostRankings     = 12 // slices that get a table of their own
	mostReversals    = 15 // rows
)

var (
	flagFew  = page.Flag{Sign: "s", Meaning: "Fewer than 20 sentences or documents to resample, so intervals are too narrow."}
	flagTied = page.Flag{Sign: "j", Meaning: "In joint first place."}
	flagOne  = page.Flag{Sign: "z", Meaning: "Only one sentence or document to resample, so there is no interval and no test."}
)

// blocks returns all that the Slices page shows of the comparison.
func (c *comparison) blocks() []page.Block {
	id := "slices-" + c.Name + "-" + c.league.ID
	blocks := c.opening(id)
	if len(c.parsers) == 1 {
		return blocks
	}
	tabs := c.matrices(id)
	if len(c.slices) > 1 && len(c.slices) <= mostInFigure {
		tabs = append(tabs, page.Tab{Title: "Chart", Blocks: []page.Block{c.figure(id + "-chart")}})
	}
	blocks = append(blocks, analysis.Choice("Show", tabs)...)
	return append(blocks, c.leaderboards(id))
}

// briefBlocks returns what a corpus's page shows of the comparison.
func (c *comparison) briefBlocks() []page.Block {
	id := "corpus-" + c.corpora[0].ID + "-slices-" + c.Name + "-" + c.league.ID
	if len(c.parsers) == 1 {
		return c.opening(id)
	}
	return append(c.opening(id), analysis.Choice("Show", c.matrices(id))...)
}

// opening says whether the ranking changes, and shows where.
func (c *comparison) opening(id string) (blocks []page.Block) {
	if len(c.all.ranked()) > 1 {
		blocks = append(blocks, c.verdict())
	}
	blocks = append(blocks, c.summary(id))
	if len(c.reversals) > 0 {
		blocks = append(blocks, c.reversalTable(id+"-reversals"))
	}
	return blocks
}

func (c *comparison) verdict() page.Text {
	changed := list.Filter(c.slices, func(slice *ranking) bool { return len(c.swaps(slice)) > 0 })
	if len(changed) == 0 {
		return page.Plain("The parsers stand in the same order on every slice as on all sentences.")
	}
	text := fmt.Sprintf("The order of the parsers changes on %d of %s",
		len(changed), numeral.Counted(len(c.slices), "slice", "slices"))
	if len(changed) == len(c.slices) {
		text = "The order of the parsers changes on every slice"
	}
	switch {
	case len(c.tested()) == 0:
		return page.Textf("%s, but that has not been tested.", text)
	case len(c.reversals) == 0:
		return page.Textf("%s, but no change of places is significant.", text)
	}
	return page.Textf("%s, and %s significant.", text,
		numeral.Counted(len(c.reversals), "change of places is", "changes of places are"))
}

// findings names the significant change of places that is nearest the top of the ranking.
func (c *comparison) findings() []page.Finding {
	if len(c.reversals) == 0 {
		return nil
	}
	v, weight := c.reversals[0], 48
	if c.all.of(v.behind).rank == 1 {
		weight = 72
	}
	overall := "though on all sentences the two cannot be told apart"
	if v.overall.Real() {
		overall = "though on all sentences it is behind"
	}
	return []page.Finding{{
		Text: page.Textf("On the %v, %v is ahead of %v in %s by %s, %s.",
			page.To(c.sentencesLink(v.slice), "sentences with "+c.Name+" = "+v.slice.value), analysis.ParserName(v.ahead),
			analysis.ParserName(v.behind), c.league.Metric.Title, page.MarginText(v.here), overall),
		Evidence: page.At(page.Slices, "slices-"+c.Name+"-"+c.league.ID+"-reversals").Marking(v.slice.value), Weight: weight,
	}}
}

// title names a table of the comparison.
func (c *comparison) title(what string) string {
	return fmt.Sprintf("%s by %s: %s, %s", c.league.Title, c.Name, what, c.where())
}

func (c *comparison) where() string { return "on " + analysis.Pooled(c.corpora) }

func (r *ranking) title() string {
	if r.value == "" {
		return allSentences
	}
	return r.value
}

// sizeCell counts the sentences of a slice, and warns if they are too few for intervals.
func (c *comparison) sizeCell(r *ranking) page.Cell {
	return page.Num(r.sentences).Linked(c.sentencesLink(r)).
		FlaggedIf(r.pairs != nil && r.units < fewUnits, flagFew).
		FlaggedIf(r.units == 1 && c.all.pairs != nil, flagOne)
}

// scoreCell is a parser's score without its interval, linked to its sentences.
func (c *comparison) scoreCell(r *ranking, p *study.Parser) page.Cell {
	pl := r.of(p)
	if !pl.Known {
		return page.Cell{}
	}
	cell := page.Cell{Value: pl.Value, Spread: pl.Spread, IsNumber: true}.Flagged(analysis.StatusFlags(p, r.corpora...)...)
	if r.hasOutput(p) {
		cell.Link = c.parserQuery(r, p).Link()
	}
	return cell
}

func (c *comparison) intervalCell(r *ranking, pl place) page.Cell {
	cell := c.scoreCell(r, pl.parser)
	cell.Low, cell.High = pl.low, pl.high
	return cell
}

// leadCells returns the first place's lead and its p. The lead names its rival if that is not the next place.
func leadCells(r *ranking, places []place) []page.Cell {
	d, over := r.lead(places)
	if over == nil {
		return make([]page.Cell, 2)
	}
	lead := page.DifferenceCell(d)
	if over != places[1].parser {
		lead.Detail = "over " + over.Name
	}
	return []page.Cell{lead, page.AdjustedCell(d)}
}

var leadColumn = page.Column{Title: "Lead", Meaning: "The margin over the next parser", Format: page.Signed}

// intervalsText opens the caption of a table with intervals.
func (c *comparison) intervalsText() page.Text {
	switch {
	case c.all.pairs == nil:
		return page.Plain("Percentages.")
	case c.all.documents:
		return page.Plain("Percentages, with 95% intervals from resampling documents.")
	}
	return page.Plain("Percentages, with 95% intervals.")
}

const leadText = "Lead is the margin over the next parser: " + page.DifferenceKey + "."

// summary has a row for each slice, with its size and its best parser.
func (c *comparison) summary(id string) *page.Table {
	m, several := c.league.Metric, len(c.parsers) > 1
	table := &page.Table{
		ID: id, Title: c.title("the best on each slice"), Caption: c.intervalsText(), Notes: c.absentNotes(),
		Columns: []page.Column{
			{Title: c.Name}, {Title: "Sentences", Format: page.Count}, {Title: "Documents", Format: page.Count},
			{Title: "Best parser"}, analysis.IntervalColumn(m), leadColumn, page.AdjustedColumn,
			{Title: "Swaps", Meaning: "Pairs of parsers that change places", Format: page.Count},
		},
	}
	if !several {
		table.Title = fmt.Sprintf("%s: %s by %s, %s", c.parsers[0].Name, m.Title, c.Name, c.where())
	} else if c.all.pairs != nil {
		table.Caption = page.Textf("%v %s", table.Caption, leadText)
	}
	countsSwaps := len(c.all.ranked()) > 2
	if countsSwaps {
		table.Caption = page.Textf("%v Swaps counts the pairs of parsers whose order is not that on all sentences.",
			table.Caption)
	}
	for _, r := range c.rankings() {
		places := list.Prefer(r.places, func(pl place) bool { return pl.rank > 0 })
		var documents, best, swaps page.Cell
		if r.documents && !slices.ContainsFunc(r.corpora, func(c *study.Corpus) bool { return c.Documents == nil }) {
			documents = page.Num(r.units)
		}
		if several {
			best = analysis.ParserCell(places[0].parser).FlaggedIf(len(places) > 1 && places[1].rank == 1, flagTied)
		}
		if r != c.all && countsSwaps {
			swaps = page.Num(len(c.swaps(r)))
		}
		cells := []page.Cell{
			page.Str(r.title()), c.sizeCell(r), documents, best, c.intervalCell(r, places[0]),
		}
		lead := leadCells(r, r.places[slices.Index(r.places, places[0]):])
		table.Rows = append(table.Rows, c.row(r, slices.Concat(cells, lead, []page.Cell{swaps})))
	}
	return table.DropEmptyColumns()
}

// row returns a ranking's line of a table. That of all sentences stays above the slices.
func (c *comparison) row(r *ranking, cells []page.Cell) page.Row {
	if r == c.all {
		return page.Row{Cells: cells, Role: page.Header}
	}
	return page.Row{Cells: cells}
}

// absentNotes names the parsers with output that have no score on all sentences.
func (c *comparison) absentNotes() []page.Text {
	absent := list.Filter(c.league.Parsers, func(p *study.Parser) bool { return !p.IsReported() && !c.all.of(p).Known })
	if len(absent) == 0 {
		return nil
	}
	return []page.Text{page.Textf("Left out, for want of a valid output with %s on some corpus: %v.",
		c.league.Metric.Title, page.Join(list.Map(absent, analysis.ParserName), ", "))}
}

func (c *comparison) reversalTable(id string) *page.Table {
	margin := func(title string) page.Column {
		return page.Column{Title: title, Group: "Difference in " + c.league.Metric.Title, Format: page.Signed}
	}
	adjusted := page.AdjustedColumn
	adjusted.Meaning = "Of the difference on the slice; adjusted for all pairs and all slices"
	table := &page.Table{
		ID: id, Title: c.title("significant changes of places"),
		Caption: page.Textf("In each row, one parser is ahead of another on a slice, but behind it on all sentences. "+
			"Differences are in points, with 95%% intervals, and bold if they are significant. The adjusted p allows "+
			"for all pairs of parsers on %s.", numeral.Counted(len(c.tested()), "slice", "slices")),
		Columns: []page.Column{
			{Title: c.Name}, {Title: "Ahead"}, {Title: "Behind"}, margin("On the slice"), margin("On all"), adjusted,
		},
	}
	for _, v := range c.reversals[:min(mostReversals, len(c.reversals))] {
		table.Add(page.Str(v.slice.value), analysis.ParserCell(v.ahead), analysis.ParserCell(v.behind),
			page.MarginCell(v.here).Linked(c.reversalLink(v)),
			page.MarginCell(v.overall), page.AdjustedCell(v.here))
	}
	if len(c.reversals) > mostReversals {
		table.Notes = append(table.Notes, page.Textf(
			"These are the %d nearest the top of the ranking; results.tsv has all %s.",
			mostReversals, numeral.Of(len(c.reversals))))
	}
	return table
}

// matrices returns the tables of every parser on every slice.
func (c *comparison) matrices(id string) []page.Tab {
	scores := c.matrix(page.Score, page.Heat, func(r *ranking, p *study.Parser) page.Cell {
		cell := c.scoreCell(r, p)
		cell.Strong = r.of(p).rank == 1 && cell.Value > 0
		return cell
	})
	scores.ID, scores.Title = id+"-scores", c.title(c.league.Metric.Title)
	scores.Caption = page.Plain("Percentages; the best on each slice is bold.").
		Aside("A stronger colour is a higher score, and each score links to its sentences.")
	tabs := []page.Tab{{Title: "Scores", Blocks: []page.Block{scores}}}
	if len(c.all.ranked()) < 3 { // The summary then says it all.
		return tabs
	}
	moves := c.matrix(page.Count, page.Diverging, c.moveCell)
	moves.ID, moves.Title = id+"-places", c.title("places gained and lost")
	moves.Caption = page.Plain("Each parser's rank on all sentences, and how many places higher (+) or lower (−) it " +
		"stands on each slice. A move need not be significant.")
	if c.parsersRunDown() {
		moves.Columns[1].Title, moves.Columns[1].Format, moves.Columns[1].Shade = "Rank", page.Rank, page.NoShade
	} else {
		moves.Rows[0].Cells[0].Text = "Rank"
	}
	return slices.Insert(tabs, 0, page.Tab{Title: "Places", Blocks: []page.Block{moves}})
}

// moveCell is the places that a parser gains on a slice or, on all sentences, its rank.
func (c *comparison) moveCell(r *ranking, p *study.Parser) page.Cell {
	overall, here := c.all.of(p).rank, r.of(p).rank
	switch {
	case overall == 0 || here == 0:
		return page.Cell{}
	case r == c.all:
		return page.Num(overall)
	}
	cell := page.Num(overall - here)
	if here != overall {
		cell.Text = numeral.TrueMinus(fmt.Sprintf("%+d", overall-here))
	}
	return cell
}

// parsersRunDown reports whether a matrix has a row for each parser. The longer list runs down the page.
func (c *comparison) parsersRunDown() bool { return len(c.parsers) > len(c.slices) }

// matrix returns a table of parsers and slices.
func (c *comparison) matrix(format page.Format, shade page.Shade, cell func(*ranking, *study.Parser) page.Cell) *page.Table {
	table := &page.Table{Matrix: true}
	addColumn := func(name page.Cell) { table.Columns = append(table.Columns, analysis.ColumnOf(name, format, shade)) }
	if c.parsersRunDown() {
		table.Columns = []page.Column{analysis.ParserColumn}
		for _, r := range c.rankings() {
			addColumn(page.Str(r.title()).Linked(c.sentencesLink(r)))
		}
		for _, p := range c.parsers {
			cells := list.Map(c.rankings(), func(r *ranking) page.Cell { return cell(r, p) })
			table.Add(slices.Insert(cells, 0, analysis.ParserCell(p))...)
		}
		return table
	}
	table.Columns = []page.Column{{Title: c.Name}}
	for _, p := range c.parsers {
		addColumn(analysis.ParserCell(p))
	}
	for _, r := range c.rankings() {
		cells := list.Map(c.parsers, func(p *study.Parser) page.Cell { return cell(r, p) })
		table.Rows = append(table.Rows, c.row(r, slices.Insert(cells, 0, page.Str(r.title()).Linked(c.sentencesLink(r)))))
	}
	return table
}

func (c *comparison) figure(id string) *page.Figure {
	m := c.league.Metric
	figure := &page.Figure{
		ID: id, Title: c.title(m.Title + " across the slices"), Chart: page.Lines,
		Caption: page.Plain("Where two lines cross, those parsers change places."),
		X:       page.Axis{Title: c.Name, Categories: list.Map(c.slices, (*ranking).title)},
		Y:       page.Axis{Title: m.Title, Format: page.Score},
	}
	hasWhiskers := c.all.pairs != nil && len(c.parsers) <= mostWithWhiskers
	if hasWhiskers {
		figure.Caption = page.Textf("%v Whiskers are 95%% intervals.", figure.Caption)
	}
	for _, p := range c.parsers {
		series := page.Series{Name: p.Name}
		for x, slice := range c.slices {
			pl := slice.of(p)
			point := page.Point{X: float64(x), Y: pl.Value, Count: slice.sentences, Link: c.scoreCell(slice, p).Link}
			if hasWhiskers {
				point.Low, point.High = pl.low, pl.high
			}
			if pl.Known {
				series.Points = append(series.Points, point)
			}
		}
		figure.Series = append(figure.Series, series)
	}
	return figure
}

// leaderboards returns the full ranking on each of the largest slices.
func (c *comparison) leaderboards(id string) page.Block {
	largest := slices.SortedStableFunc(slices.Values(c.slices), func(a, b *ranking) int { return b.sentences - a.sentences })
	largest = largest[:min(mostRankings, len(largest))]
	fold := page.Folded{Title: "The ranking on each slice"}
	if len(largest) < len(c.slices) {
		fold.Title = fmt.Sprintf("The ranking on each of the %d largest slices", len(largest))
	}
	var tabs []page.Tab
	for i, slice := range c.slices {
		if slices.Contains(largest, slice) {
			table := c.leaderboard(fmt.Sprintf("%s-ranking-%d", id, i+1), slice)
			tabs = append(tabs, page.Tab{Title: slice.value, Blocks: []page.Block{table}})
		}
	}
	fold.Blocks = analysis.Choice(c.Name, tabs)
	return fold
}

func (c *comparison) leaderboard(id string, slice *ranking) *page.Table {
	table := &page.Table{
		ID: id, Title: c.title("the ranking for “" + slice.value + "”"),
		Columns: []page.Column{
			{Title: "Rank", Format: page.Rank}, analysis.ParserColumn, analysis.IntervalColumn(c.league.Metric),
			leadColumn, page.AdjustedColumn,
			{Title: "Rank on all", Meaning: "The rank on all sentences", Format: page.Rank},
		},
		Caption: page.Plain("Percentages."),
	}
	table.Columns[2].Flags = c.sizeCell(slice).Flags
	if slice.pairs != nil {
		table.Caption = page.Textf("%v %s", c.intervalsText(), leadText)
	}
	rankCell := func(pl place) page.Cell { return analysis.PositiveCell(float64(pl.rank)) }
	for i, pl := range slice.places {
		cells := []page.Cell{rankCell(pl), analysis.ParserCell(pl.parser), c.intervalCell(slice, pl)}
		cells = append(cells, leadCells(slice, slice.places[i:])...)
		table.Add(append(cells, rankCell(c.all.of(pl.parser)))...)
	}
	return table.DropEmptyColumns()
}
