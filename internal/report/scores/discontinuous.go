package scores

import (
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/discontinuous"
	"github.com/corral/corral/internal/compare/gaps"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// withGaps returns the corpora whose trees are scored as discontinuous.
func withGaps(corpora []*study.Corpus) []*study.Corpus {
	return list.Filter(corpora, func(c *study.Corpus) bool { return c.Measures(compare.Trees, discontinuous.DiscF1) })
}

// reportGaps breaks the brackets of discontinuous trees down by their number of gaps.
func (a scores) reportGaps(r *page.Report, ranked []*study.Parser) {
	corpora := withGaps(a.Tested())
	parsers := list.Filter(ranked, func(p *study.Parser) bool { return len(a.breakdowns.Pool(corpora, p)) > 0 })
	if len(parsers) == 0 {
		return
	}
	r.Page(page.Scores).Add("by-gaps", "Brackets with gaps", a.gappedTable(corpora, parsers))
	names := gaps.Ranges.Names()
	r.Page(page.Scores).Add("by-gaps", "", a.showOn(r, corpora, parsers, axisOfBrackets{
		id: "by-gaps", title: "F1 by number of gaps", axis: "Gaps in the bracket", names: names,
		caption: "A gap is a run of scored words that lies inside a bracket and does not belong to it.",
		counts:  func(of *gaps.Breakdown, i int) compare.Counts { return of.ByGaps[i] },
		query:   func(i int) page.Query { return page.Query{Mark: mark.GapsKind.Of(names[i])} },
	})...)
}

// gappedTable gives the counts behind DiscF1.
func (a scores) gappedTable(corpora []*study.Corpus, parsers []*study.Parser) *page.Table {
	table := &page.Table{
		ID: "gapped-brackets", Title: "Brackets with gaps, " + analysis.Pooled(corpora),
		Caption: page.Plain("Counts and percentages. Errors are extra and missing brackets.").
			Aside("Each count of errors links to its sentences."),
		Columns: bracketCountColumns(analysis.ParserColumn),
	}
	for _, p := range parsers {
		counts := a.breakdowns.Pool(corpora, p).Rates(func(of *gaps.Breakdown) compare.Counts { return compare.Sum(of.ByGaps[1:]) })
		table.Add(bracketCountCells(analysis.ParserCell(p), counts, analysis.Query(p, corpora), mark.GapsKind.Of(mark.AnyGaps))...)
	}
	return table
}

// treeMethod says how trees are scored, whether continuous, discontinuous or some of each.
func treeMethod(s *study.Results) page.Method {
	gapped := withGaps(s.Corpora)
	method := page.Method{Title: "Bracket scores"}
	if len(gapped) < len(analysis.WithGold(s.Corpora, compare.Trees)) || len(gapped) == 0 {
		method = bracketMethod(s)
	}
	if len(gapped) > 0 {
		method.Paragraphs = append(method.Paragraphs, gapsParagraphs(s, gapped)...)
		method.Citations = append(method.Citations, analysis.DiscoDOP)
	}
	return method
}

func gapsParagraphs(s *study.Results, corpora []*study.Corpus) []page.Text {
	rules := s.Gaps()
	var names []string
	for _, c := range corpora {
		names = append(names, c.Name)
	}
	origin := page.Plain("its usual parameters")
	if s.Prm != nil {
		origin = page.Textf("the parameter file %v", page.As(page.Code, s.Manifest.Scoring.Prm.Name))
	} else if len(rules.Words) == 0 || rules.Unlabelled {
		origin = page.Plain("the settings below")
	}
	definition := page.Textf("The trees of %s are scored as discontinuous, with the counts that disco-dop gives under %v. "+
		"A bracket is a label and a set of words, and brackets are matched as multisets. "+
		"Empty elements, function tags, secondary edges and the wrapper above the sentence are removed first. "+
		"A failed parse stays in the totals, with all its gold brackets missed.", strings.Join(names, ", "), origin)

	var more page.Text
	add := func(holds bool, sentence page.Text) {
		if holds {
			more = append(more, sentence...)
		}
	}
	code := func(items []string) page.Span { return page.As(page.Code, strings.Join(items, " ")) }
	tags := rules.Punctuation()
	add(len(tags) > 0, page.Textf("Words whose gold tag is one of %v are left out on both sides. ", code(tags)))
	add(len(rules.Words) > 0, page.Textf("The words %v are left out whatever their tags. ", code(rules.Words)))
	add(rules.LeavesOutWords(), page.Plain("A phrase that skips only such words has no gap. "))
	add(!rules.LeavesOutWords(), page.Plain("Punctuation is scored. "))
	add(rules.Unlabelled, page.Plain("Labels are ignored. "))
	add(rules.NoTrivial, page.Plain("Brackets of one word and of the whole sentence are left out, and a repeated one counts once. "))
	add(rules.OnlyGapped, page.Plain("Only brackets with a gap are scored, and only their sentences can be complete. "))
	leftOut := page.Plain("Error types, bias, constructions, votes, oracles, crossing brackets and conversions are left out " +
		"for these trees: each of those methods takes a phrase to be an unbroken run of words.")
	return []page.Text{definition, more, leftOut}
}
