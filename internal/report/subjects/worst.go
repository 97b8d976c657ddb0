package subjects

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

const (
	worstShown = 3
	worstShort = 16 // words: about what fits a page's width
)

// worst keeps the sentences with the most errors of each parser, the worst first.
type worst struct {
	short, long map[*study.Entry][]drawn
	resplit     map[*study.Entry]bool // some of its sentences were passed over for their tokenisation
}

// A drawn sentence is a parse beside its gold.
type drawn struct {
	corpus   *study.Corpus
	parser   *study.Entry
	sentence int // from 1
	errors   int
	phrase   string // says how many errors there are
	panels   []diagram.Panel
}

// NewWorst returns the analysis that draws each parser's worst sentences on its page.
func NewWorst() analysis.Analysis {
	a := &worst{map[*study.Entry][]drawn{}, map[*study.Entry][]drawn{}, map[*study.Entry]bool{}}
	return analysis.Analysis{Quote: a.quote, Report: a.report}
}

func (a *worst) quote(text study.Text) {
	for _, o := range study.FirstRuns(text.Outputs) {
		if o.Parses != nil {
			a.short[o.Entry] = a.keepWorst(a.short[o.Entry], o, 1, worstShort, worstShown)
			a.long[o.Entry] = a.keepWorst(a.long[o.Entry], o, worstShort+1, math.MaxInt, 1)
		}
	}
}

// keepWorst adds an output's worst sentences in a range of lengths to a list of
// at most n. Failed parses show nothing, so they are passed over. So are parses of other words
// than the gold's, which would fill the list with the tokeniser's mistakes and show no arc.
func (a *worst) keepWorst(list []drawn, o *study.Output, shortest, longest, n int) []drawn {
	for i := range o.Parses.Len() {
		if length := o.Parses.Length(i); length < shortest || length > longest || o.Parses.Failed(i) {
			continue
		}
		if arcs, ok := o.Parses.(*dependency.Parses); ok && !arcs.Pairs[i].SameSplit {
			a.resplit[o.Entry] = true
			continue
		}
		if errors := o.Parses.Errors(i); errors > 0 && (len(list) < n || errors > list[n-1].errors) {
			one, many := o.Parses.ErrorPhrase()
			list = append(list, drawn{o.Corpus, o.Entry, i + 1, errors, numeral.Counted(errors, one, many), o.Parses.Draw(i, o.Entry.Name)})
			slices.SortStableFunc(list, func(x, y drawn) int { return cmp.Compare(y.errors, x.errors) })
			list = list[:min(n, len(list))]
		}
	}
	return list
}

func (a *worst) report(s *study.Results, r *page.Report) {
	const id, title = "worst", "Worst sentences"
	for _, p := range s.Parsers {
		short, long := a.short[p.Entry], a.long[p.Entry]
		if !p.Listed() || len(short)+len(long) == 0 {
			continue
		}
		intro := "The parses with the most errors."
		if len(short) > 0 && len(long) > 0 {
			intro = fmt.Sprintf("The parses with the most errors among sentences of up to %d words, and among longer ones.", worstShort)
		}
		if a.resplit[p.Entry] {
			intro += " Sentences that the parser split differently from the gold are left out."
		}
		if p.HasRuns {
			intro += " These are from the first run."
		}
		more := page.To(page.Query{Parser: p.ID, Sort: query.MostErrors}.Link(), "Sentences")
		analysis.ParserPage(r, p).Add(id, title, page.Textf("%s The %v page has more.", intro, more))
		for i, c := range slices.Concat(short, long) {
			var block page.Block = c.example(i + 1)
			if len(short) > 0 && i == len(short) {
				block = page.Folded{Title: "The worst longer sentence", Blocks: []page.Block{block}}
			}
			analysis.ParserPage(r, p).Add(id, title, block)
		}
	}
}

func (c drawn) example(number int) *page.Example {
	link := page.Query{Corpus: c.corpus.ID, Parser: c.parser.ID, Sentence: c.sentence}.Link()
	caption := page.Textf("%v.", page.To(link, c.phrase))
	if c.panels[0].Arcs != nil {
		caption = page.Textf("%v The gold's arcs are above the words, and the parser's below.", caption)
	}
	return &page.Example{
		ID: fmt.Sprintf("parser-%s-worst-%d", c.parser.ID, number), Title: fmt.Sprintf("%s, sentence %d", c.corpus.Name, c.sentence),
		Caption: caption, Panels: c.panels,
	}
}
