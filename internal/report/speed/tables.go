package speed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/timing"
)

const pickRule = "The pick for accuracy has the highest score, and the pick for speed is the fastest. " +
	"The pick for balance is the best choice if a tenfold speed-up is worth 50% more errors."

var RateColumn = page.Column{Title: "Sentences/s", Meaning: "Sentences parsed in a second, start-up left out", Format: page.Rate}

var (
	flagSwamped  = page.Flag{Sign: "s", Meaning: "Parsing was too brief to tell from start-up, so the true speed is higher. Time it on more text."}
	flagGoldTags = page.Flag{Sign: "g", Meaning: "Given the gold's part-of-speech tags, which helps both its score and its speed."}
)

func (p Pace) RateCell() page.Cell {
	return analysis.PositiveCell(p.rate).FlaggedIf(p.swamped, flagSwamped).FlaggedIf(p.tags == timing.GoldTags, flagGoldTags)
}

// pickTable lists the Pareto front, and marks the picks on it.
func (a *speed) pickTable(r race) *page.Table {
	score := analysis.PlainColumn(r.metric)
	table := &page.Table{
		ID: r.id + "-picks", Title: fmt.Sprintf("%s worth choosing, by %s", strings.Replace(r.title, "All p", "P", 1), score.Title),
		Caption: page.Textf("The Pareto front of %d timed parsers: any other is matched or beaten on both counts by one of these. %s",
			len(r.runners), pickRule),
		Columns: []page.Column{
			analysis.ParserColumn, {Title: "Pick for"}, score, RateColumn,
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
		table.Add(analysis.ParserCell(one.Parser), page.Cell{Text: strings.Join(needs, ", "), Strong: true}, analysis.ScoreCell(one.Parser, r.metric, a.Tested()...),
			a.paces[one.Index].RateCell(), page.Num(r.front[0].score-one.score), page.Num(one.rate/r.front[0].rate))
	}
	return table
}

// timings lists every timed parser, with the columns of which something is known.
func (a *speed) timings(timed []*study.Parser) *page.Table {
	table := &page.Table{
		ID: "speed-timings", Title: "What each parser costs to run",
		Caption: page.Plain("The fastest comes first. Speeds are comparable only if they were measured on the same machine."),
		Columns: []page.Column{
			analysis.ParserColumn, RateColumn,
			{Title: "Start-up (s)", Meaning: "Loading, or training for a built-in parser", Format: page.Rate},
			{Title: "Peak memory (MB)", Format: page.Rate},
			{Title: "Tags", Meaning: "Where the parser's part-of-speech tags came from"},
			{Title: "Source"},
		},
	}
	timed = slices.SortedStableFunc(slices.Values(timed), func(p, q *study.Parser) int {
		return cmp.Compare(a.paces[q.Index].rate, a.paces[p.Index].rate)
	})
	for _, p := range timed {
		pace := a.paces[p.Index]
		table.Add(analysis.ParserCell(p), pace.RateCell(), analysis.PositiveCell(pace.startUp), analysis.PositiveCell(float64(pace.memory)/1e6),
			page.Str(tagSource(pace)), page.Str(a.timer(pace)))
	}
	table.DropEmptyColumns()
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

func tagSource(p Pace) string {
	return map[string]string{timing.GoldTags: "The gold's", timing.OwnTags: "Its own"}[p.tags]
}

// timer says where a speed comes from.
func (a *speed) timer(p Pace) string {
	source := "Given by the author"
	if p.measured {
		source = "Timed by gen run"
	}
	if p.corpora > 0 && p.corpora < len(a.Corpora) {
		source += fmt.Sprintf(", on %d of %d corpora", p.corpora, len(a.Corpora))
	}
	return source
}
