package combination

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

var flagDerived = page.Flag{Sign: "v", Meaning: "Derived from the parsers' outputs, and so not ranked with them."}

// votings are the ways of voting, in the order of their systems.
var votings = [...]struct{ id, name string }{{"equal", "Equal votes"}, {"weighted", "Weighted votes"}}

// votedOn returns the test corpora on which the votes have the metric.
func (p combined) votedOn(m *compare.Metric) []*study.Corpus {
	return list.Filter(p.tested(), func(c *study.Corpus) bool { return p.totals[c][len(p.Parsers)+1].Has(m) })
}

// average returns a system's average over the corpora on which the votes have the metric.
func (p combined) average(system int, m *compare.Metric) float64 {
	return study.Mean(p.votedOn(m), func(c *study.Corpus) float64 { return p.totals[c][system][m].F1() })
}

func (p combined) reportVotes(r *page.Report) []page.Block {
	metrics := voteMetrics[p.kind]
	if ranking := p.RankBy(p.kind); p.samples[ranking] != nil {
		metrics = list.Distinct(append([]*compare.Metric{ranking}, metrics...))
	}
	metrics = list.Filter(metrics, func(m *compare.Metric) bool { return len(p.votedOn(m)) > 0 })
	score := func(parser *study.Parser) float64 { return p.average(parser.Index, metrics[0]) }
	best := slices.MaxFunc(p.listed(), func(a, b *study.Parser) int { return cmp.Compare(score(a), score(b)) })
	p.addVoteResults(r, metrics)
	p.addSentences(&r.ForSentences, best)
	blocks := []page.Block{p.voteTable(r, metrics, best)}
	if len(p.corpora) > 1 {
		blocks = append(blocks, page.Folded{Title: "The votes on each corpus", Blocks: []page.Block{p.votesByCorpus(metrics[0], best)}})
	}
	return blocks
}

// voteID names a way of voting on the Sentences page.
func (p combined) voteID(voting int) string { return "vote:" + votings[voting].id + ":" + p.kind.ID }

// voteLink leads to the parses of a way of voting.
func (p combined) voteLink(voting int, best *study.Parser, corpora ...*study.Corpus) page.Link {
	q := analysis.Query(best, corpora)
	q.Parser = p.voteID(voting)
	return q.Link()
}

// addSentences gives the Sentences page the votes' parses, to be drawn beside the best parser's.
func (p combined) addSentences(to *store.Additions, best *study.Parser) {
	for v, voting := range votings {
		to.Parsers = append(to.Parsers, store.Parser{
			ID: p.voteID(v), Name: voting.name, Kind: p.kind.ID, Group: p.kind.Parsers + " combined", Runs: 1, Beside: best.ID,
		})
		for c, packed := range p.packed {
			to.AddOutput(c.Index, p.kind.ID, store.Output{Parser: p.voteID(v), Run: 1, Records: packed[v]})
		}
	}
}

// voteResult adds a row about a way of voting to results.tsv.
func (p combined) voteResult(r *page.Report, corpus string, voting int, m *compare.Metric, figure string, value float64) {
	r.Result("combination", corpus, "vote:"+votings[voting].id, m.Name, figure, value)
}

func (p combined) addVoteResults(r *page.Report, metrics []*compare.Metric) {
	for v := range votings {
		for _, m := range metrics {
			for _, c := range p.corpora {
				if counts, measured := p.totals[c][len(p.Parsers)+v][m]; measured {
					if m.Sum != compare.Mean {
						p.voteResult(r, c.ID, v, m, "correct", float64(counts.Correct))
					}
					p.voteResult(r, c.ID, v, m, "f1", counts.F1())
				}
			}
			mean := p.average(len(p.Parsers)+v, m)
			p.voteResult(r, page.Average, v, m, "f1", mean)
		}
	}
}

func (p combined) voteTable(r *page.Report, metrics []*compare.Metric, best *study.Parser) *page.Table {
	m, sample := metrics[0], p.samples[metrics[0]].Sample()
	systems := []int{len(p.Parsers), len(p.Parsers) + 1, best.Index}
	pairs := sample.Pairs(systems)
	table := &page.Table{
		ID: "votes-" + p.kind.ID, Title: p.kind.Parsers + " combined by voting, " + p.where(),
		Caption: page.Textf("Percentages, with 95%% intervals. Gain is over the best single parser. The weights are learned on sentences other than those scored.").
			Aside("%v says how.", page.To(page.At(page.Methods, "combination"), "Methods")),
		Columns: []page.Column{analysis.ParserColumn, analysis.IntervalColumn(m), {Title: "Gain", Format: page.Signed, Shade: page.Interval}, page.AdjustedColumn},
	}
	for _, other := range metrics[1:] {
		table.Columns = append(table.Columns, analysis.MetricColumn(other))
	}
	var findings []page.Finding
	for v, system := range systems {
		score := sample.Score(system)
		cells := []page.Cell{analysis.ParserCell(best), {Value: score.Value, Low: score.Low, High: score.High, IsNumber: true}, {}, {}}
		if d, isVote := pairs.Between(system, best.Index); isVote {
			cells[0], cells[2], cells[3] = page.Str(votings[v].name).Flagged(flagDerived), page.MarginCell(d), page.AdjustedCell(d)
			cells[1].Link = p.voteLink(v, best, p.tested()...)
			for i, figure := range []string{"low", "high", "gain", "p_holm"} {
				p.voteResult(r, page.Average, v, m, figure, [...]float64{score.Low, score.High, d.Value, d.Adjusted}[i])
			}
			if d.Real() && d.Value > 0 {
				findings = []page.Finding{{
					Text: page.Textf("Combined by %s, the %s reach %s %s, which beats the best of them, %v, by %s.", strings.ToLower(votings[v].name),
						strings.ToLower(p.kind.Parsers), page.Score.Text(score.Value), m.Title, analysis.ParserName(best), page.MarginText(d)),
					Evidence: page.At(page.Combination, table.ID).Marking(votings[v].name, best.Name), Weight: 60,
				}}
			}
		}
		for _, other := range metrics[1:] {
			mean := p.average(system, other)
			cells = append(cells, page.Num(mean))
		}
		table.Add(cells...)
	}
	r.Findings, table.Notes = append(r.Findings, findings...), p.voteNotes(m, best)
	return table
}

func (p combined) voteNotes(m *compare.Metric, best *study.Parser) (notes []page.Text) {
	single := p.average(best.Index, m)
	picked := study.Mean(p.votedOn(m), func(c *study.Corpus) float64 {
		byScore := func(a, b compare.Totals) int { return cmp.Compare(a[m].F1(), b[m].F1()) }
		return slices.MaxFunc(p.totals[c][:len(p.Parsers)], byScore)[m].F1()
	})
	if ranking := p.RankBy(p.kind); m != ranking {
		notes = append(notes, page.Textf("The parsers are ranked by %s, which is not counted for a vote.", ranking.Title))
	}
	if picked > single+0.01 {
		notes = append(notes, page.Textf("For comparison, taking the best parser of each corpus, with hindsight, would give %s.",
			page.Score.Text(picked)))
	}
	if p.voted < p.sentences {
		notes = append(notes, page.Textf("The weighted vote decided %s of %s sentences. The rest keep the best parser's parse: it split them differently from the gold, or they are very long.",
			numeral.Of(p.voted), numeral.Of(p.sentences)))
	}
	if converted := list.Filter(p.Ranked(p.kind), (*study.Parser).Converted); len(converted) > 0 {
		notes = append(notes, page.Textf("Parsers of another framework take no part in the votes and the oracles: %v.",
			page.Join(list.Map(converted, analysis.ParserName), "; ")))
	}
	return append(notes, analysis.FirstRunNotes(p.listed()...)...)
}

func (p combined) votesByCorpus(m *compare.Metric, best *study.Parser) *page.Table {
	column := func(title string) page.Column { return page.Column{Title: title, Format: page.Score} }
	table := &page.Table{
		ID: "votes-" + p.kind.ID + "-by-corpus", Title: p.kind.Parsers + " combined by voting, on each corpus",
		Caption: page.Textf("%s in per cent. Gain is the weighted vote's over %v, the best parser on average; it is not tested here.", m.Title, analysis.ParserName(best)),
		Notes:   analysis.FirstRunNotes(p.listed()...),
		Columns: []page.Column{analysis.CorpusColumn, analysis.ColumnOf(analysis.ParserCell(best), page.Score, page.NoShade), column(votings[0].name), column(votings[1].name), {Title: "Gain", Format: page.Signed, Shade: page.Diverging}},
	}
	for _, c := range p.corpora {
		totals := p.totals[c]
		if weighted, measured := totals[len(p.Parsers)+1][m]; measured {
			single := totals[best.Index][m].F1()
			vote := func(v int) page.Cell {
				return page.Num(totals[len(p.Parsers)+v][m].F1()).Flagged(flagDerived).Linked(p.voteLink(v, best, c))
			}
			table.Add(analysis.CorpusCell(c), page.Num(single).Flagged(analysis.StatusFlags(best, c)...), vote(0), vote(1),
				page.Num(weighted.F1()-single))
		}
	}
	return table
}

func (p combined) where() string { return analysis.Where(p.tested()) }
