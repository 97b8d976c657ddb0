package analysis

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// ParserLink leads to a parser's page.
func ParserLink(p *study.Parser) page.Link { return page.Link{Page: page.Parser, Subject: p.ID} }

// CorpusLink leads to a corpus's page.
func CorpusLink(c *study.Corpus) page.Link { return page.Link{Page: page.Corpus, Subject: c.ID} }

// ParserName is a parser's linked name, for running text.
func ParserName(p *study.Parser) page.Span { return page.To(ParserLink(p), p.Name) }

// CorpusName is a corpus's linked name, for running text.
func CorpusName(c *study.Corpus) page.Span { return page.To(CorpusLink(c), c.Name) }

// ParserPage returns a parser's page.
func ParserPage(r *page.Report, p *study.Parser) *page.Page {
	return r.PageAbout(page.Parser, p.ID, p.Name)
}

// CorpusPage returns a corpus's page.
func CorpusPage(r *page.Report, c *study.Corpus) *page.Page {
	return r.PageAbout(page.Corpus, c.ID, c.Name)
}

// The columns that name a row.
var (
	ParserColumn = page.Column{Title: "Parser"}
	CorpusColumn = page.Column{Title: "Corpus"}
)

// ParserCell names a parser, with the flags that hold wherever it stands.
func ParserCell(p *study.Parser) page.Cell {
	return page.Str(p.Name).Linked(ParserLink(p)).
		FlaggedIf(p.Converted(), FlagConverted).
		FlaggedIf(p.Mend, flagMended).
		FlaggedIf(p.IsReported(), flagReported).
		FlaggedIf(p.HasRuns, flagRuns).
		FlaggedIf(p.Unofficial, flagUnofficial).
		FlaggedIf(p.Grid != nil && p.Grid.Best == p && p.Grid.OnTest, FlagOnTest)
}

// FlaggedParserCell is ParserCell with the flags of the parser's results, for a row in which no score carries them.
func FlaggedParserCell(p *study.Parser, corpora []*study.Corpus) page.Cell {
	return ParserCell(p).Flagged(StatusFlags(p, corpora...)...)
}

// CorpusCell names a corpus, with a flag if it is for development.
func CorpusCell(c *study.Corpus) page.Cell {
	return page.Str(c.Name).Linked(CorpusLink(c)).FlaggedIf(c.Dev, flagDevelopment)
}

// ColumnOf heads a column with the parser or corpus that a cell names, with its link and its flags.
func ColumnOf(name page.Cell, format page.Format, shade page.Shade) page.Column {
	return page.Column{Title: name.Text, Link: name.Link, Flags: name.Flags, Format: format, Shade: shade}
}

// CompareLink opens the Compare page on two parsers.
func CompareLink(a, b *study.Parser) page.Link {
	return page.Link{Page: page.Compare, State: pair.Choice{A: a.ID, B: b.ID}.String()}
}

// CompareOn opens the Compare page on two parsers, one metric, and a corpus or an average.
func CompareOn(a, b *study.Parser, m *compare.Metric, scope study.Scope) page.Link {
	choice := pair.Choice{A: a.ID, B: b.ID, Metric: m.Name}
	if scope.ID != study.Overall {
		choice.Corpus = scope.ID
	}
	return page.Link{Page: page.Compare, State: choice.String()}
}

// ParserIndexes returns the Index of each parser.
func ParserIndexes(parsers []*study.Parser) []int {
	indexes := make([]int, len(parsers))
	for i, p := range parsers {
		indexes[i] = p.Index
	}
	return indexes
}
