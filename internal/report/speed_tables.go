package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/timing"
)

const pickRule = "The pick for accuracy has the highest score, and the pick for speed is the fastest. " +
	"The pick for balance does best if ten times the speed is worth half as many errors again."

var rateColumn = page.Column{Title: "Sentences/s", Meaning: "Sentences parsed in a second, start-up left out", Format: page.Rate}

var (
	flagSwamped  = page.Flag{Sign: "s", Meaning: "Parsing was too brief to tell from start-up, so the true speed is higher. Time it on more text."}
	flagGoldTags = page.Flag{Sign: "g", Meaning: "Given the gold's part-of-speech tags, which helps both its score and its speed."}
)

func (p pace) rateCell() page.Cell {
	return positiveCell(p.rate).Flagged(flagsIf([]page.Flag{flagSwamped, flagGoldTags}, p.swamped, p.tags == timing.GoldTags)...)
}

// pickTable lists the Pareto front, and marks the picks on it.
func (a *speed) pickTable(r race) *page.Table {
	score := metricColumn(r.metric)
	score.Best = page.Neither
	table := &page.Table{
		ID: r.id + "-picks", Title: fmt.Sprintf("%s worth choosing, by %s", strings.Replace(r.title, "All p", "P", 1), score.Title),
		Caption: page.Plain("The Pareto front: every other parser is matched or beaten on both counts by one of these. " + pickRule),
		Columns: []page.Column{
			parserColumn, {Title: "Pick for"}, score, rateColumn,
			{Title: "Points lost", Meaning: "Its score below the most accurate parser's", Format: page.Score},
			{Title: "Times as fast", Meaning: "Its speed over the most accurate parser's", Format: page.Rate},
		},
	}
	for _, one := range r.front {
		var needs []string
		for _, pick := range r.picks() {
			if pick.Parser == one.Parser {
				needs = append(needs, pick.need)
			}
		}
		table.Add(parserCell(one.Parser), page.Cell{Text: strings.Join(needs, ", "), Strong: true}, scoreCell(one.Parser, r.metric, a.Tested()...),
			a.paces[one.Index].rateCell(), page.Num(r.front[0].score-one.score), page.Num(one.rate/r.front[0].rate))
	}
	return table
}

// timings lists every timed parser, with the columns of which something is known.
func (a *speed) timings(timed []*study.Parser) *page.Table {
	table := &page.Table{
		ID: "speed-timings", Title: "What each parser costs to run", Columns: []page.Column{parserColumn},
		Caption: page.Plain("The fastest first. Speeds compare only if they come from one machine."),
	}
	timed = slices.SortedStableFunc(slices.Values(timed), func(p, q *study.Parser) int {
		return cmp.Compare(a.paces[q.Index].rate, a.paces[p.Index].rate)
	})
	for _, p := range timed {
		table.Add(parserCell(p))
	}
	add := func(column page.Column, cell func(pace) page.Cell) {
		addKnown(table, column, func(row int) page.Cell { return cell(a.paces[timed[row].Index]) })
	}
	add(rateColumn, pace.rateCell)
	add(page.Column{Title: "Start-up (s)", Meaning: "Loading, or training for a built-in parser", Format: page.Rate},
		func(p pace) page.Cell { return positiveCell(p.startUp) })
	add(page.Column{Title: "Peak memory (MB)", Format: page.Rate}, func(p pace) page.Cell { return positiveCell(float64(p.memory) / 1e6) })
	add(page.Column{Title: "Tags", Meaning: "Where the parser's part-of-speech tags came from"}, func(p pace) page.Cell { return page.Str(tagSource(p)) })
	add(page.Column{Title: "Source"}, func(p pace) page.Cell { return page.Str(a.timer(p)) })
	var untimed []string
	for _, p := range a.Parsers {
		if a.paces[p.Index].rate == 0 && p.Listed() {
			untimed = append(untimed, p.Name)
		}
	}
	if len(untimed) > 0 {
		table.Notes = append(table.Notes, page.Textf("No speed is known for: %s.", strings.Join(untimed, "; ")))
	}
	return table
}

func tagSource(p pace) string {
	return map[string]string{timing.GoldTags: "The gold's", timing.OwnTags: "Its own"}[p.tags]
}

// timer says where a speed comes from.
func (a *speed) timer(p pace) string {
	source := "Stated"
	if p.measured {
		source = "Timed by gen run"
	}
	if p.corpora > 0 && p.corpora < len(a.Corpora) {
		source += fmt.Sprintf(", on %d of %d corpora", p.corpora, len(a.Corpora))
	}
	return source
}

// positiveCell is a number of which 0 means "not known".
func positiveCell(value float64) page.Cell { return page.Cell{Value: value, IsNumber: value > 0} }

// addKnown adds a column to a table unless all its cells would be empty.
func addKnown(table *page.Table, column page.Column, cell func(row int) page.Cell) {
	known := false
	for i := range table.Rows {
		known = known || cell(i).IsNumber || cell(i).Text != ""
	}
	if known {
		table.Columns = append(table.Columns, column)
		for i := range table.Rows {
			table.Rows[i].Cells = append(table.Rows[i].Cells, cell(i))
		}
	}
}
