// Package subjects opens the page of each parser and corpus, and draws each parser's worst sentences.
package subjects

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/convert/stanford"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis that opens the page of each parser and each corpus, for later ones to add to.
func New() analysis.Analysis {
	return analysis.Analysis{Report: func(s *study.Results, r *page.Report) { subjects{s}.report(r) }}
}

type subjects struct{ *study.Results }

func (a subjects) report(r *page.Report) {
	for _, p := range a.Parsers {
		analysis.ParserPage(r, p).Add("about", "", a.parserFacts(p))
		if !p.Listed() {
			analysis.ParserPage(r, p).List = "Other settings"
			analysis.ParserPage(r, p).Add("about", "", page.Textf("This setting is not ranked, as the best one, %v, "+
				"stands for them all. %v compares the settings.",
				analysis.ParserName(p.Grid.Best), page.To(page.At(page.Grids, ""), "Grids")))
		}
		if p.Description != "" {
			analysis.ParserPage(r, p).Add("about", "", page.Markdown{Source: p.Description, File: a.Manifest.File, Line: p.Line, Dir: a.Manifest.Dir})
		}
	}
	for _, c := range a.Corpora {
		analysis.CorpusPage(r, c).Add("about", "", a.corpusFacts(c))
	}
}

func (a subjects) parserFacts(p *study.Parser) page.Facts {
	var f page.Facts
	f.Add("Output", p.Kind.Output)
	for _, framework := range a.Manifest.Frameworks {
		if framework.ID == p.Framework {
			f = append(f, page.Fact{Name: "Converted from", Value: page.Text{page.To(page.At(page.Frameworks, ""), framework.Name)}})
		}
	}
	f.Add("Series", p.Series)
	var params []string
	for _, param := range p.Params {
		params = append(params, param.Name+" = "+param.Value)
	}
	f.Add("Settings", strings.Join(params, ", "))
	f.Add("Track", p.Track)
	if p.Unofficial {
		f.Add("Entry", "Unofficial")
	}
	f.Add("Scores published in", p.Source)
	if p.URL != "" {
		f = append(f, page.Fact{Name: "Link", Value: page.Text{page.To(page.Link{URL: p.URL}, "Home page")}})
	}
	return f
}

func (a subjects) corpusFacts(c *study.Corpus) page.Facts {
	var f page.Facts
	var gold []string
	shown := structure.Size{}
	for _, kind := range compare.Kinds {
		if !c.Has(kind) {
			continue
		}
		gold = append(gold, kind.ID)
		if size := c.Size(kind); size.Sentences != shown.Sentences || size.Words != shown.Words {
			of := ""
			if shown.Sentences > 0 {
				of = " with " + kind.ID
			}
			f = append(f, page.Fact{Name: "Sentences" + of, Value: page.Text{page.To(analysis.SizeLink(a.Results, c, kind), numeral.Of(size.Sentences))}})
			f.Add("Words"+of, numeral.Of(size.Words))
			f.Add("Words per sentence"+of, page.Decimal1.Text(float64(size.Words)/float64(size.Sentences)))
			shown = size
		}
	}
	f.Add("Gold", strings.Join(gold, " and "))
	f.Add("Scheme", stanford.Scheme(c.Scheme).Name())
	var groups []string
	for _, group := range a.Manifest.Groups {
		if slices.Contains(group.Corpora, c.ID) {
			groups = append(groups, group.Name)
		}
	}
	f.Add("Group", strings.Join(groups, ", "))
	if c.Dev {
		f.Add("Role", "Development: in no average")
	}
	if c.Hidden {
		f.Add("Text", "Hidden")
	}
	for _, kind := range compare.Kinds {
		if n := c.Size(kind).LeftOut; n > 0 {
			f.Add(fmt.Sprintf("Unscored punctuation (%s)", kind), numeral.Counted(n, "word", "words"))
		}
	}
	return f
}
