package scores

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/discontinuous"
	"github.com/corral/corral/internal/compare/gaps"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// breakdowns are the brackets of each output on a test corpus, by label and by length.
// Only those of discontinuous trees have their ByGaps.
type breakdowns struct {
	analysis.ByOutput[*gaps.Breakdown]
}

func (b *breakdowns) observe(d *study.Data) {
	if !d.Corpus.Tested() {
		return
	}
	analysis.ObserveParses(&b.ByOutput, d, func(_ *study.Output, parses *constituency.Parses) *gaps.Breakdown {
		breakdown, scorer := new(gaps.Breakdown), bracket.NewScorer(d.Rules)
		for i, gold := range parses.Gold.Trees {
			breakdown.Breakdown.Add(scorer.Compare(gold, parses.Sentences[i].Tree), len(gold.Words))
		}
		return breakdown
	})
	analysis.ObserveParses(&b.ByOutput, d, func(_ *study.Output, parses *discontinuous.Parses) *gaps.Breakdown {
		return parses.Breakdown()
	})
}

// testedTrees returns the test corpora that have gold trees.
func (a scores) testedTrees() []*study.Corpus { return analysis.WithGold(a.Tested(), compare.Trees) }

// pooled returns a parser's breakdowns on the test corpora.
func (a scores) pooled(p *study.Parser) compare.Pool[*gaps.Breakdown] {
	return a.breakdowns.Pool(a.Tested(), p)
}

func (a scores) pooledQuery(p *study.Parser) page.Query {
	return analysis.Query(p, a.testedTrees())
}

func (a scores) reportBreakdowns(r *page.Report, ranked []*study.Parser) {
	parsers := list.Filter(ranked, func(p *study.Parser) bool { return len(a.pooled(p)) > 0 })
	if len(parsers) == 0 {
		return
	}
	a.reportGaps(r, parsers)
	scores := r.Page(page.Scores)
	if !a.Rules.Unlabelled {
		const mostShown = 10
		labels := a.labels(parsers)
		shown := labels[:min(mostShown, len(labels))]
		scores.Add("by-label", "Brackets by label", a.show(r, parsers, axisOfBrackets{
			id: "by-label", title: "F1 by label", axis: "Label", names: shown, chart: page.Bars,
			caption: "Only the commonest labels of the gold are shown, in order of frequency.",
			counts:  func(of *gaps.Breakdown, i int) compare.Counts { return of.Label(shown[i]) },
			query:   func(i int) page.Query { return page.Query{Mark: mark.LabelKind.Of(shown[i])} },
		})...)
		for _, p := range parsers {
			analysis.ParserPage(r, p).Add("by-label", "Brackets by label", a.labelTable(r, p, labels))
		}
	}
	scores.Add("by-length", "Brackets by length", a.show(r, parsers, axisOfBrackets{
		id: "by-sentence-length", title: "F1 by sentence length", axis: "Words in the sentence", names: compare.SentenceLengths.Names(),
		caption: "Lengths count punctuation.",
		counts:  func(of *gaps.Breakdown, i int) compare.Counts { return of.BySentence[i] },
		query: func(i int) (q page.Query) {
			q.MinLength, q.MaxLength = compare.SentenceLengths.Range(i)
			return q
		},
	})...)
	scores.Add("by-length", "", a.show(r, parsers, axisOfBrackets{
		id: "by-span-length", title: "F1 by bracket length", axis: "Words in the bracket", names: bracket.SpanLengths.Names(),
		caption: "Lengths count only the words that are scored.",
		counts:  func(of *gaps.Breakdown, i int) compare.Counts { return of.BySpan[i] },
		query:   func(i int) page.Query { return page.Query{Mark: mark.SpanKind.Of(bracket.SpanLengths.Names()[i])} },
	})...)
}

func (a scores) where() string {
	return analysis.Pooled(a.testedTrees())
}

// labels returns every label of the gold or the parsers, the commonest in the gold first.
func (a scores) labels(parsers []*study.Parser) []string {
	gold := map[string]int{}
	for _, p := range parsers {
		own := map[string]int{}
		for _, runs := range a.pooled(p) {
			for run, breakdown := range runs {
				for _, label := range breakdown.Labels() {
					own[label] += compare.Hit(run == 0).Correct * breakdown.Label(label).Gold
				}
			}
		}
		for label, n := range own {
			gold[label] = max(gold[label], n)
		}
	}
	return list.Commonest(gold, func(label string) string { return label })
}

// An axisOfBrackets is one way to break the brackets down.
type axisOfBrackets struct {
	id, title, axis, caption string
	names                    []string
	chart                    page.Chart
	counts                   func(of *gaps.Breakdown, i int) compare.Counts
	query                    func(i int) page.Query
}

// show returns a figure, and the table of its values.
func (a scores) show(r *page.Report, parsers []*study.Parser, by axisOfBrackets) []page.Block {
	return a.showOn(r, a.testedTrees(), parsers, by)
}

// showOn is show for some of the test corpora.
func (a scores) showOn(r *page.Report, corpora []*study.Corpus, parsers []*study.Parser, by axisOfBrackets) []page.Block {
	rates := func(p *study.Parser, i int) compare.Rates {
		return a.breakdowns.Pool(corpora, p).Rates(func(of *gaps.Breakdown) compare.Counts { return by.counts(of, i) })
	}
	for len(by.names) > 1 && rates(parsers[0], len(by.names)-1).Gold == 0 {
		by.names = by.names[:len(by.names)-1]
	}
	by.title += ", " + analysis.Pooled(corpora)
	figure := &page.Figure{
		ID: by.id, Title: by.title, Caption: page.Plain(by.caption), Chart: by.chart,
		X: page.Axis{Title: by.axis, Categories: by.names}, Y: page.Axis{Title: "F1", Format: page.Score},
	}
	table := &page.Table{
		ID: by.id + "-values", Title: by.title, Columns: []page.Column{analysis.ParserColumn},
		Caption: page.Textf("Percentages; the last row counts the gold's brackets. %s", by.caption),
	}
	sizes := []page.Cell{page.Str("Gold brackets")}
	for _, name := range by.names {
		table.Columns = append(table.Columns, page.Column{Title: name, Group: by.axis, Format: page.Score, Best: page.Highest})
		sizes = append(sizes, page.Cell{})
	}
	for _, p := range parsers {
		series, row := page.Series{Name: p.Name}, make([]page.Cell, len(by.names)+1)
		row[0] = analysis.ParserCell(p)
		for i, name := range by.names {
			counts, query := rates(p, i), by.query(i)
			if counts.Gold == 0 {
				continue
			}
			query.Parser, query.Corpus = p.ID, analysis.Query(p, corpora).Corpus
			var link page.Link
			if query.Mark == "" || counts.Errors() > 0 {
				link = query.Link()
			}
			series.Points = append(series.Points, page.Point{X: float64(i), Y: counts.F1, Count: int(counts.Gold), Link: link})
			row[i+1] = page.Num(counts.F1).Linked(link)
			if sizes[i+1].Text == "" {
				sizes[i+1] = page.Str(page.Count.Text(counts.Gold))
			}
			if by.chart != page.Bars {
				r.Result("brackets-"+by.id, page.Average, p.ID, name, "f1", counts.F1)
			}
		}
		figure.Series = append(figure.Series, series)
		table.Add(row...)
	}
	table.AddFooter(sizes...)
	return []page.Block{figure, page.Folded{Title: "Values", Blocks: []page.Block{table.DropEmptyColumns()}}}
}

func (a scores) labelTable(r *page.Report, p *study.Parser, labels []string) *page.Table {
	table := &page.Table{
		ID: "parser-" + p.ID + "-labels", Title: p.Name + " by label, " + a.where(),
		Caption: page.Plain("The commonest label of the gold comes first. Errors are extra and missing brackets.").Aside("Each count of errors links to its sentences."),
		Columns: bracketCountColumns(page.Column{Title: "Label"}),
	}
	for _, label := range labels {
		c := a.pooled(p).Rates(func(of *gaps.Breakdown) compare.Counts { return of.Label(label) })
		if c.Gold+c.Predicted == 0 {
			continue
		}
		table.Add(bracketCountCells(page.Str(label), c, a.pooledQuery(p), mark.LabelKind.Of(label))...)
		add := r.ResultsOf("brackets-by-label", page.Average, p.ID, label)
		analysis.AddCounts(add, "matched", c)
		add("f1", c.F1)
	}
	return table
}

// bracketCountColumns returns the columns of a table that counts some kind of bracket in each row.
func bracketCountColumns(name page.Column) []page.Column {
	return []page.Column{
		name, {Title: "Gold", Format: page.Count}, {Title: "Predicted", Format: page.Count},
		{Title: "Errors", Meaning: "Extra and missing brackets", Format: page.Count, Shade: page.ZeroBar},
		{Title: "Precision", Format: page.Score}, {Title: "Recall", Format: page.Score}, {Title: "F1", Format: page.Score},
	}
}

// bracketCountCells returns such a row. Its errors link to the sentences of the query that have the mark with the given key.
func bracketCountCells(name page.Cell, c compare.Rates, q page.Query, key string) []page.Cell {
	return []page.Cell{
		name, page.Num(c.Gold), page.Num(c.Predicted), analysis.CountCell(c.Errors(), q, key),
		{Value: c.Precision, IsNumber: c.Predicted > 0}, {Value: c.Recall, IsNumber: c.Gold > 0}, page.Num(c.F1),
	}
}
