package subjects

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// worst draws the sentences with the most errors on each parser's page.
type worst struct {
	*analysis.Build
	short, long [][]study.Case // by parser, the worst first
}

const (
	worstShown = 3
	worstShort = 16 // words: about what fits a page's width
)

// NewWorst returns the analysis of the worst sentences.
func NewWorst(b *analysis.Build) analysis.Analysis {
	return &worst{b, make([][]study.Case, len(b.Parsers)), make([][]study.Case, len(b.Parsers))}
}

func (a *worst) Observe(d *study.Data) {
	if d.Corpus.Hidden {
		return
	}
	for _, kind := range study.Kinds {
		for _, o := range d.Scored(kind) {
			p := o.Parser.Index
			a.short[p] = keepWorst(a.short[p], d, o, 1, worstShort, worstShown)
			a.long[p] = keepWorst(a.long[p], d, o, worstShort+1, math.MaxInt, 1)
		}
	}
}

// keepWorst adds an output's worst sentences in a range of lengths to a list of
// at most n. Failed parses show nothing, so they are passed over.
func keepWorst(list []study.Case, d *study.Data, o *study.Output, shortest, longest, n int) []study.Case {
	for i := range d.Corpus.Size[o.Parser.Kind].Sentences {
		if length := d.Length(o.Parser.Kind, i); length < shortest || length > longest || o.Failed(i) {
			continue
		}
		if errors := o.Errors(i); errors > 0 && (len(list) < n || errors > list[n-1].Errors) {
			list = append(list, d.Case(o, i))
			slices.SortStableFunc(list, func(x, y study.Case) int { return cmp.Compare(y.Errors, x.Errors) })
			list = list[:min(n, len(list))]
		}
	}
	return list
}

func (a *worst) Report(r *page.Report) {
	const id, title = "worst", "Worst sentences"
	for _, p := range a.Parsers {
		short, long := a.short[p.Index], a.long[p.Index]
		if !p.Listed() || len(short)+len(long) == 0 {
			continue
		}
		intro := page.Textf("The parses with the most errors. The %v page has more.", page.To(page.Query{Parser: p.ID}.Link(), "Sentences"))
		if len(short) > 0 && len(long) > 0 {
			intro = page.Textf("The parses with the most errors among sentences of up to %d words, and among longer ones. The %v page has more.",
				worstShort, page.To(page.Query{Parser: p.ID}.Link(), "Sentences"))
		}
		analysis.ParserPage(r, p).Add(id, title, intro)
		for i, c := range slices.Concat(short, long) {
			var block page.Block = a.example(c, i+1)
			if len(short) > 0 && i == len(short) {
				block = page.Folded{Title: "The worst longer sentence", Blocks: []page.Block{block}}
			}
			analysis.ParserPage(r, p).Add(id, title, block)
		}
	}
}

func (a *worst) example(c study.Case, number int) *page.Example {
	link := page.Query{Corpus: c.Corpus.ID, Parser: c.Parser.ID, Sentence: c.Index + 1}.Link()
	caption := page.Textf("%v.", page.To(link, page.Counted(c.Errors, "bracket is extra or missing", "brackets are extra or missing")))
	if c.Pair != nil {
		caption = page.Textf("%v. The gold's arcs are above the words, and the parser's below.",
			page.To(link, page.Counted(c.Errors, "word is wrong", "words are wrong")))
	}
	return &page.Example{
		ID: fmt.Sprintf("parser-%s-worst-%d", c.Parser.ID, number), Title: fmt.Sprintf("%s, sentence %d", c.Corpus.Name, c.Index+1),
		Caption: caption, Panels: explorer.Panels(c, a.Rules),
	}
}

// Exhibits returns the sentences that are drawn, so that their links lead somewhere.
func (a *worst) Exhibits() []study.Case {
	return slices.DeleteFunc(slices.Concat(slices.Concat(a.short, a.long)...), func(c study.Case) bool { return !c.Parser.Listed() })
}
