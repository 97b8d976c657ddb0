package rankings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// ranksByMetric returns the rank of each parser, in the order of one standing, on every metric.
func (l league) ranksByMetric(id string, s study.Scope, order *standing) *page.Table {
	table := &page.Table{
		ID: id, Title: fmt.Sprintf("%s: ranks on every metric, %s", l.title, where(order.Scope)), Columns: []page.Column{analysis.ParserColumn},
		Matrix:  len(l.metrics) > 8,
		Caption: page.Plain("First places are bold, and tied scores share a rank. A difference in rank need not be significant.").Aside("Each heading links to that metric's scores and tests."),
	}
	for _, m := range l.metrics {
		column := analysis.MetricColumn(m)
		column.Format, column.Best, column.Link = page.Rank, page.Lowest, l.link(m)
		table.Columns = append(table.Columns, column)
	}
	for _, pl := range order.ranked(l) {
		cells := []page.Cell{analysis.FlaggedParserCell(pl.parser, order.Corpora)}
		for _, m := range l.metrics {
			cells = append(cells, l.on(s, m).of(pl.parser).rankCell())
		}
		table.Add(cells...)
	}
	return table.DropEmptyColumns()
}

// A trialCorpus is one corpus's standing, with the places of a league's parsers
// that have a score of their own there: not a 0 for want of output.
type trialCorpus struct {
	*standing
	corpus *study.Corpus
	scored []place
	mean   float64
}

// byDifficulty returns the corpora that measure a metric, the hardest first.
func (a *standings) byDifficulty(l league, m *compare.Metric) []trialCorpus {
	var corpora []trialCorpus
	for _, c := range l.measured(a.Corpora, m) {
		one := trialCorpus{standing: l.on(c.Scope(), m), corpus: c}
		one.scored = list.Without(one.in(l), func(pl place) bool { return pl.parser.On(c).Status.CountsAsZero() })
		for _, pl := range one.scored {
			one.mean += pl.Value / float64(len(one.scored))
		}
		corpora = append(corpora, one)
	}
	slices.SortStableFunc(corpora, func(a, b trialCorpus) int { return cmp.Compare(a.mean, b.mean) })
	return corpora
}

// heatMap returns every score on every corpus. The longer list runs down the page.
func (l league) heatMap(overall *standing, corpora []trialCorpus) *page.Table {
	places := overall.in(l)
	table := &page.Table{
		ID: l.tableID("heat", overall.metric, page.Average), Matrix: true,
		Title: fmt.Sprintf("%s: %s on each corpus", l.title, overall.metric.Title),
		Caption: page.Plain("Percentages. The best parser and the hardest corpus come first, and the best score on each corpus is bold.").
			Aside("A stronger colour is a higher score, and each score links to its sentences."),
	}
	// A line of the map is a name and its scores.
	parserLines, corpusLines := make([][]page.Cell, len(places)), make([][]page.Cell, len(corpora))
	for j, c := range corpora {
		corpusLines[j] = []page.Cell{analysis.CorpusCell(c.corpus)}
	}
	for i, pl := range places {
		parserLines[i] = []page.Cell{analysis.ParserCell(pl.parser)}
		for j, c := range corpora {
			score := analysis.ScoreCell(pl.parser, c.metric, c.corpus)
			score.Strong = c.of(pl.parser).rank == 1 && score.Value > 0
			parserLines[i], corpusLines[j] = append(parserLines[i], score), append(corpusLines[j], score)
		}
	}
	heading, rows, columns := analysis.ParserColumn, parserLines, corpusLines
	if len(corpora) > len(places) {
		heading, rows, columns = analysis.CorpusColumn, corpusLines, parserLines
	}
	table.Columns = []page.Column{heading}
	for _, line := range columns {
		table.Columns = append(table.Columns, analysis.ColumnOf(line[0], page.Score, page.Heat))
	}
	for _, line := range rows {
		table.Add(line...)
	}
	return table
}

// difficulty returns the table of corpora from hard to easy, and adds it to the results.
func (l league) difficulty(s *study.Results, r *page.Report, corpora []trialCorpus) *page.Table {
	m := l.metrics[0]
	title := m.Title
	table := &page.Table{
		ID: "difficulty-" + l.id, Title: l.title + ": the corpora from hard to easy",
		Caption: page.Textf("Ordered by the parsers' mean %s, without missing and invalid outputs.", title),
		Columns: []page.Column{
			analysis.CorpusColumn, {Title: "Sentences", Format: page.Count}, {Title: "Mean", Format: page.Score, Shade: page.Bar}, {Title: "Lowest", Format: page.Score},
			{Title: "Best", Format: page.Score, Shade: page.Interval}, {Title: "Best parser"}, {Title: "Lead", Format: page.Signed},
		},
	}
	for _, c := range corpora {
		if len(c.scored) == 0 {
			continue
		}
		first := max(0, slices.IndexFunc(c.scored, func(pl place) bool { return pl.rank > 0 }))
		best := c.scored[first].parser
		lead, _ := c.leadCells(c.scored[first:], false)
		kind := l.kinds[len(l.kinds)-1]
		size := page.Num(cmp.Or(c.corpus.Size(kind).Sentences, c.corpus.LargestSize().Sentences))
		size.Link = analysis.SizeLink(s, c.corpus, kind)
		table.Add(analysis.CorpusCell(c.corpus), size, page.Num(c.mean), page.Num(c.scored[len(c.scored)-1].Value), c.cell(best), analysis.ParserCell(best), lead)
		r.Result(l.analysis("difficulty"), c.ID, cmp.Or(l.track, page.None), m.Name, "mean", c.mean)
	}
	if corpora[0].pairs != nil {
		table.Caption = page.Textf("%v Lead is the best parser's margin over the next: %s.", table.Caption, page.DifferenceKey)
	}
	return table.DropEmptyColumns()
}
