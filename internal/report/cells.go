package report

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// The footnote marks that tables share.
var (
	flagMissing    = page.Flag{Sign: "m", Meaning: "Output is missing and counts as 0."}
	flagInvalid    = page.Flag{Sign: "x", Meaning: "Output is invalid and counts as 0."}
	flagRejected   = page.Flag{Sign: "!", Meaning: "Scored as it stands; the official scorer rejects the file. See Methods."}
	flagAligned    = page.Flag{Sign: "a", Meaning: "Tokens or sentence breaks differ from the gold's; trees were aligned by characters."}
	flagConverted  = page.Flag{Sign: "c", Meaning: "Converted from another grammar framework by a learned converter."}
	flagReported   = page.Flag{Sign: "r", Meaning: "Scores as published; not recomputed, and in no test."}
	flagUnofficial = page.Flag{Sign: "u", Meaning: "Unofficial: shown, but not ranked."}
	flagOnTest     = page.Flag{Sign: "t", Meaning: "The best of a grid, picked on the test data, so its score is flattering."}
)

func parserLink(p *study.Parser) page.Link { return page.Link{Page: page.Parser, Subject: p.ID} }
func corpusLink(c *study.Corpus) page.Link { return page.Link{Page: page.Corpus, Subject: c.ID} }

// parserName is a parser's linked name, for running text.
func parserName(p *study.Parser) page.Span { return page.To(parserLink(p), p.Name) }

// corpusName is a corpus's linked name, for running text.
func corpusName(c *study.Corpus) page.Span { return page.To(corpusLink(c), c.Name) }

func parserPage(r *page.Report, p *study.Parser) *page.Page {
	return r.PageAbout(page.Parser, p.ID, p.Name)
}

func corpusPage(r *page.Report, c *study.Corpus) *page.Page {
	return r.PageAbout(page.Corpus, c.ID, c.Name)
}

// The columns that name a row.
var (
	parserColumn = page.Column{Title: "Parser"}
	corpusColumn = page.Column{Title: "Corpus"}
)

// parserCell names a parser, with the flags that hold wherever it stands.
func parserCell(p *study.Parser) page.Cell {
	cell := page.Str(p.Name).Linked(parserLink(p))
	cell.Flags = flagsIf([]page.Flag{flagConverted, flagReported, flagUnofficial, flagOnTest},
		p.Converted(), p.IsReported(), p.Unofficial, p.Grid != nil && p.Grid.Best == p && p.Grid.OnTest)
	return cell
}

func corpusCell(c *study.Corpus) page.Cell { return page.Str(c.Name).Linked(corpusLink(c)) }

// statusFlags returns the flags that the parser's result has on any of the corpora.
func statusFlags(p *study.Parser, corpora ...*study.Corpus) []page.Flag {
	some := func(is func(*study.Result) bool) bool {
		return slices.ContainsFunc(corpora, func(c *study.Corpus) bool { return is(p.Results[c.Index]) })
	}
	return flagsIf([]page.Flag{flagMissing, flagInvalid, flagRejected, flagAligned},
		some(func(r *study.Result) bool { return r.Status == study.Missing || r.MissingRuns > 0 }),
		some(func(r *study.Result) bool { return r.InvalidRuns > 0 }),
		some(func(r *study.Result) bool { return r.Rejected }),
		some(func(r *study.Result) bool { return r.Aligned }))
}

// flagsIf returns the flags whose conditions, given in the same order, hold.
func flagsIf(flags []page.Flag, conditions ...bool) []page.Flag {
	var kept []page.Flag
	for i, holds := range conditions {
		if holds {
			kept = append(kept, flags[i])
		}
	}
	return kept
}

// valueCell is a parser's score on one corpus, or its macro-average over
// several, with its spread over runs. It is empty if the score is absent.
func valueCell(p *study.Parser, m compare.Metric, corpora ...*study.Corpus) page.Cell {
	score := p.Score(m, corpora...)
	return page.Cell{Value: score.Value, Spread: score.Spread, IsNumber: score.Known}
}

// scoreCell is valueCell with the flags of the results behind it. The score on
// one corpus links to its sentences.
func scoreCell(p *study.Parser, m compare.Metric, corpora ...*study.Corpus) page.Cell {
	cell := valueCell(p, m, corpora...).Flagged(statusFlags(p, corpora...)...)
	if len(corpora) == 1 && p.Results[corpora[0].Index].Status == study.Scored {
		cell.Link = page.Query{Corpus: corpora[0].ID, Parser: p.ID}.Link()
	}
	return cell
}

func metricColumn(m compare.Metric) page.Column {
	d := m.Definition()
	return page.Column{Title: d.Title, Meaning: d.Meaning, Format: page.Score, Best: page.Highest}
}

// choice returns the tabs as one block, or the blocks of the only tab.
func choice(label string, tabs []page.Tab) []page.Block {
	switch len(tabs) {
	case 0:
		return nil
	case 1:
		return tabs[0].Blocks
	}
	return []page.Block{page.Tabs{Label: label, Tabs: tabs}}
}
