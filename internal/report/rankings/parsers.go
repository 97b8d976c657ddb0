package rankings

import (
	"slices"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/strengths"
	"github.com/corral/corral/internal/study"
)

// addToParsers opens each parser's page with its ranks, and with the corpora on which it beats and trails the league.
func (a *standings) addToParsers(r *page.Report, l league) {
	places := a.overall(l.contest, l.metrics[0]).in(l)
	for _, pl := range places {
		blocks := []page.Block{a.placeText(l, pl)}
		if len(l.metrics) > 1 && len(places) > 1 {
			blocks = append(blocks, a.ranksOf(l, pl.parser))
		}
		blocks = append(blocks, page.Folded{Title: "The rank on each corpus", Blocks: []page.Block{a.ranksOnCorpora(l, pl)}})
		if l.joint() && len(a.contests) > 1 { // The parser's own kind comes first.
			blocks = []page.Block{blocks[0], page.Folded{Title: "Its ranks among parsers of both kinds", Blocks: blocks[1:]}}
		}
		rankingFirst(analysis.ParserPage(r, pl.parser)).Add("ranking", "Ranking", blocks...)
	}
	if !l.joint() || len(a.contests) == 1 {
		strengths.Add(r, a.leadsByCorpus(l, places))
	}
}

// ranksOf returns a parser's rank and score on every metric, beside the league's best and median.
func (a *standings) ranksOf(l league, p *study.Parser) *page.Table {
	table := &page.Table{
		ID: "parser-" + p.ID + "-metrics-" + l.id, Title: p.Name + " among the " + l.noun() + ", on every metric",
		Caption: page.Textf("Ranks and percentages, %s. A difference in rank need not be significant.",
			where(a.overall(l.contest, l.metrics[0]).Scope)).
			Aside("Each heading links to that metric's ranking."),
		Columns: []page.Column{{}},
	}
	rank, own := []page.Cell{page.Str("Rank")}, []page.Cell{analysis.ParserCell(p).Linked(page.Link{})}
	median, best := []page.Cell{page.Str("Median")}, []page.Cell{page.Str("Best")}
	for _, m := range l.metrics {
		st := a.overall(l.contest, m)
		ranked := st.ranked(l)
		if st.of(p).parser == nil || len(ranked) == 0 {
			continue
		}
		column := analysis.PlainColumn(m)
		column.Link = l.link(m).Marking(p.Name)
		table.Columns = append(table.Columns, column)
		var scores []float64
		for _, pl := range ranked {
			scores = append(scores, pl.Value)
		}
		place := st.of(p).rankCell()
		if place.IsNumber {
			place.Text, place.Strong = page.Count.Text(place.Value), true
		}
		rank, own = append(rank, place), append(own, analysis.ValueCell(p, m, st.Corpora...))
		median, best = append(median, page.Num(strengths.Median(scores))), append(best, page.Num(ranked[0].Value))
	}
	own[0] = own[0].Flagged(analysis.StatusFlags(p, a.Tested()...)...)
	if !p.Unofficial {
		table.Rows = append(table.Rows, page.Row{Cells: rank, Role: page.Header})
	}
	table.Add(own...)
	table.AddFooter(median...)
	table.AddFooter(best...)
	return table
}

func (a *standings) ranksOnCorpora(l league, pl place) *page.Table {
	p, m := pl.parser, l.metrics[0]
	table := &page.Table{
		ID: "parser-" + p.ID + "-ranks-" + l.id, Title: p.Name + " among the " + l.noun(),
		Caption: intervalsText(pl),
		Columns: []page.Column{
			analysis.CorpusColumn, rankColumn, analysis.IntervalColumn(m),
			{Title: "Best"}, {Title: "Gap", Format: page.Signed}, page.AdjustedColumn,
		},
	}
	tested := false
	for _, s := range a.Scopes() {
		st := l.on(s, m)
		if st.of(p).parser == nil || len(a.Corpora) == 1 && s.ID == page.Average {
			continue
		}
		var best, gap, adjusted page.Cell
		if ranked := st.ranked(l); len(ranked) > 0 && ranked[0].parser != p {
			best = analysis.ParserCell(ranked[0].parser)
			if d, found := st.between(p, ranked[0].parser); found {
				gap, adjusted = page.DifferenceCell(d).Linked(st.compareLink(p, ranked[0].parser)), page.AdjustedCell(d)
				tested = true
			}
		}
		table.Rows = append(table.Rows, scopeRow(st.Scope, st.of(p).rankCell(), st.cell(p), best, gap, adjusted))
	}
	if tested {
		table.Caption = page.Textf("%v Gap is the difference from the best parser: %s.", table.Caption, page.DifferenceKey)
	}
	return table.DropEmptyColumns()
}

func (a *standings) leadsByCorpus(l league, places []place) strengths.Breakdown {
	m := l.metrics[0]
	corpora := list.Filter(l.measured(a.Corpora, m), (*study.Corpus).Tested)
	b := strengths.Breakdown{
		By: "corpus", Plural: "corpora", Unit: "points of " + m.Title, Format: page.Signed, Best: page.Highest,
		Value: func(p *study.Parser, i int) (float64, bool) {
			score, status := p.Score(m, corpora[i]), p.On(corpora[i]).Status
			return score.Value, score.Known && slices.Contains([]study.Status{study.Scored, study.Reported}, status)
		},
		Link: func(p *study.Parser, i int) page.Link {
			link := analysis.CorpusLink(corpora[i])
			link.Anchor = l.corpusTableID(corpora[i], "ranking")
			return link.Marking(p.Name)
		},
	}
	for _, c := range corpora {
		b.Items = append(b.Items, c.Name)
	}
	for _, pl := range places {
		b.Field = append(b.Field, pl.parser)
	}
	b.Subjects = b.Field
	return b
}
