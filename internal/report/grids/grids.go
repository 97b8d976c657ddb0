// Package grids reports how a parser's score changes with its settings.
package grids

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/speed"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis.
func New() analysis.Analysis {
	return analysis.Analysis{
		Name: "grids", Page: page.Grids, Needs: "a parser with a `grid`, or parsers that share a `series` and differ in two `params`",
		Report: func(s *study.Results, r *page.Report) { grids{s}.report(r) },
	}
}

// grids shows how the score of a series changes with its parameters.
type grids struct{ *study.Results }

// A view is a grid with what its tables and figures need.
type view struct {
	*study.Grid
	id     string
	metric *compare.Metric
	tested []*study.Corpus
	dev    []*study.Corpus // those that picked the best member
	paces  map[*study.Parser]speed.Pace
}

func (a grids) report(r *page.Report) {
	if len(a.Grids) == 0 {
		return
	}
	p := r.Page(page.Grids)
	p.Lead = page.Plain("How much do a parser's settings matter, and which are best?")
	for i, grid := range a.Grids {
		g := a.view(grid)
		p.Add("series-"+numeral.Of(i+1), g.Series, slices.Concat([]page.Block{g.summary(), g.parameters()}, g.tables(),
			[]page.Block{g.figure(), page.Folded{Title: "Every setting", Blocks: []page.Block{g.list()}}})...)
		g.addResults(r)
		r.Findings = append(r.Findings, page.Finding{Text: g.summary(), Evidence: page.At(page.Grids, g.id+"-settings"), Weight: 30})
	}
	r.Methods = append(r.Methods, a.method())
}

func (a grids) view(grid *study.Grid) view {
	kind := grid.Best.Kind
	g := view{Grid: grid, id: "grid-" + grid.Series, metric: a.RankBy(kind), paces: map[*study.Parser]speed.Pace{}}
	g.tested = study.Measuring(a.Tested(), kind, g.metric)
	g.dev = slices.DeleteFunc(study.Measuring(a.Corpora, kind, g.metric), func(c *study.Corpus) bool { return !c.Dev })
	if len(g.tested) == 0 {
		g.tested, g.dev = g.dev, nil
	}
	for _, p := range grid.Members {
		g.paces[p] = speed.PaceOf(a.Results, p)
	}
	return g
}

// settingOf returns a member's values of the named parameters. One that it lacks is "none".
func settingOf(p *study.Parser, names ...string) []manifest.Param {
	setting := make([]manifest.Param, len(names))
	for i, name := range names {
		setting[i] = manifest.Param{Name: name, Value: "none"}
		if at := slices.IndexFunc(p.Params, func(param manifest.Param) bool { return param.Name == name }); at >= 0 {
			setting[i] = p.Params[at]
		}
	}
	return setting
}

// labelOf returns a member's values of the named parameters, as text.
func labelOf(p *study.Parser, names ...string) string {
	return manifest.Setting(settingOf(p, names...))
}

func (g view) score(p *study.Parser) study.Score { return p.Score(g.metric, g.tested...) }

// summary says which setting is best, and how much the choice matters.
func (g view) summary() page.Text {
	scored := slices.DeleteFunc(study.BestFirst(g.Members, g.metric, g.tested), func(p *study.Parser) bool {
		return !g.score(p).Known || slices.Contains(analysis.StatusFlags(p, g.tested...), analysis.FlagMissing)
	})
	if len(scored) == 0 {
		return page.Textf("No setting of %s has all its output yet.", g.Series)
	}
	named := func(p *study.Parser) page.Span { return page.To(analysis.ParserLink(p), labelOf(p, g.Varying...)) }
	where, worst := "development", scored[len(scored)-1]
	if g.OnTest {
		where = "test"
	}
	return page.Textf("Of %d settings of %s, the best on the %s data is %v, with a test %s of %s. The lowest is %s, for %v.",
		len(g.Members), g.Series, where, named(g.Best), g.metric.Title,
		page.Score.Text(g.score(g.Best).Value), page.Score.Text(g.score(worst).Value), named(worst))
}

// builtinParameters says what the settings of the built-in parsers mean.
var builtinParameters = map[string]string{
	"v":           "is the vertical order: a phrase carries its v\u00a0−\u00a01 nearest ancestors, and with ≤ the rare ones carry fewer",
	"h":           "is the horizontal order: a state inside a rule remembers its last h siblings, and with ≤ the rare ones remember fewer",
	"splits":      "names the labels that are split by their context",
	"lexicalised": "says whether each symbol carries its head word",
	"search":      "is either exact or within a beam",
	"decode":      "picks the likeliest derivation (viterbi) or the tree with the most brackets expected to be right (consensus)",
	"tags":        "says whether the parser tags the words itself or is given the gold's tags",
	"passes":      "is the number of passes over the training data",
}

// parameters says what is varied and, as far as Corral or the author's description can tell, what that means.
func (g view) parameters() page.Text {
	var names []page.Span
	var meanings page.Text
	for _, name := range g.Varying {
		names = append(names, page.As(page.Code, name))
		if meaning := builtinParameters[name]; meaning != "" && g.Best.Run.Builtin != "" {
			meanings = page.Textf("%v The parameter %v %s.", meanings, page.As(page.Code, name), meaning)
		}
	}
	text := page.Textf("The settings differ in %v.%v", page.Join(names, " and "), meanings)
	if g.Best.Description != "" {
		text = append(text, page.Textf(" %v describes the parser.", page.To(analysis.ParserLink(g.Best), "The best setting's page"))...)
	}
	return text
}

func (g view) addResults(r *page.Report) {
	for _, p := range g.Members {
		item := strings.ReplaceAll(labelOf(p, g.Varying...), " ", "")
		if score := g.score(p); score.Known {
			r.Result("grid", page.Average, p.ID, item, "f1", score.Value)
		}
		if symbols := g.paces[p].Symbols; symbols > 0 {
			r.Result("grid", page.Average, p.ID, item, "symbols", symbols)
		}
		if p == g.Best {
			r.Result("grid", page.Average, p.ID, item, "best", 1)
		}
	}
}

func (a grids) method() page.Method {
	method := page.Method{ID: "grids", Title: "Grids", Paragraphs: []page.Text{page.Textf(
		"A grid is one parser under many settings. Only its best setting stands with the other parsers. That is picked by the ranking metric on the "+
			"corpora with %v or, if there are none, on the test corpora, which flatters it and is flagged.", page.As(page.Code, "role: dev"))}}
	if slices.ContainsFunc(a.Grids, func(g *study.Grid) bool { return g.Best.Run.Builtin == "pcfg" }) {
		method.Paragraphs = append(method.Paragraphs, page.Textf("In the built-in treebank grammar, v %s. The parameter h %s. "+
			"The grammar's size is its number of symbols.", builtinParameters["v"], builtinParameters["h"]))
		method.Citations = append(method.Citations, analysis.KleinManning)
	}
	return method
}
