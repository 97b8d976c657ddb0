package analysis

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

func ParserLink(p *study.Parser) page.Link { return page.Link{Page: page.Parser, Subject: p.ID} }

func CorpusLink(c *study.Corpus) page.Link { return page.Link{Page: page.Corpus, Subject: c.ID} }

// ParserName is a parser's linked name, for running text.
func ParserName(p *study.Parser) page.Span { return page.To(ParserLink(p), p.Name) }

// CorpusName is a corpus's linked name, for running text.
func CorpusName(c *study.Corpus) page.Span { return page.To(CorpusLink(c), c.Name) }

func ParserPage(r *page.Report, p *study.Parser) *page.Page {
	return r.PageAbout(page.Parser, p.ID, p.Name)
}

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
	cell := page.Str(p.Name).Linked(ParserLink(p))
	cell.Flags = FlagsIf([]page.Flag{FlagConverted, flagReported, flagUnofficial, FlagOnTest},
		p.Converted(), p.IsReported(), p.Unofficial, p.Grid != nil && p.Grid.Best == p && p.Grid.OnTest)
	return cell
}

func CorpusCell(c *study.Corpus) page.Cell { return page.Str(c.Name).Linked(CorpusLink(c)) }

// Query selects sentences of a parser, on a corpus if there is only one.
func Query(p *study.Parser, corpora []*study.Corpus) page.Query {
	if len(corpora) == 1 {
		return page.Query{Parser: p.ID, Corpus: corpora[0].ID}
	}
	return page.Query{Parser: p.ID}
}

// Pooled names the corpora of a table, for its title.
func Pooled(corpora []*study.Corpus) string {
	if len(corpora) == 1 {
		return corpora[0].Name
	}
	return page.Counted(len(corpora), "corpus", "corpora") + " pooled"
}

// SortIfNumbers orders items by a parameter's value if all values are numbers, and otherwise leaves them.
func SortIfNumbers[T any](items []T, value func(T) string) {
	number := func(item T) (float64, error) {
		return strconv.ParseFloat(strings.NewReplacer("∞", "inf", ".inf", "inf").Replace(value(item)), 64)
	}
	if !slices.ContainsFunc(items, func(item T) bool { _, err := number(item); return err != nil }) {
		slices.SortStableFunc(items, func(a, b T) int {
			x, _ := number(a)
			y, _ := number(b)
			return cmp.Compare(x, y)
		})
	}
}

// CompareLink opens the Compare page on two parsers.
func CompareLink(a, b *study.Parser) page.Link {
	return page.Link{Page: page.Compare, State: url.Values{"a": {a.ID}, "b": {b.ID}}.Encode()}
}

// Where says in running text which corpora a score is of.
func Where(corpora []*study.Corpus) string {
	if len(corpora) == 1 {
		return "on " + corpora[0].Name
	}
	return "averaged over " + page.Whole(len(corpora)) + " corpora"
}

func RankedCorpusCell(c *study.Corpus) page.Cell {
	return CorpusCell(c).Flagged(FlagsIf([]page.Flag{flagDevelopment}, c.Dev)...)
}

func WithGold(corpora []*study.Corpus, kind study.Kind) []*study.Corpus {
	return slices.DeleteFunc(slices.Clone(corpora), func(c *study.Corpus) bool { return !c.Has(kind) })
}

func ParserIndexes(parsers []*study.Parser) []int {
	indexes := make([]int, len(parsers))
	for i, p := range parsers {
		indexes[i] = p.Index
	}
	return indexes
}

type Facts page.Facts

// Add adds a fact unless it is empty.
func (f *Facts) Add(name, value string) {
	if value != "" {
		*f = append(*f, page.Fact{Name: name, Value: page.Plain(value)})
	}
}
