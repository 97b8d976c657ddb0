// Package bias reports the subtrees that each parser over- and under-produces.
package bias

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bias"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

const (
	// mostDrawn is how many of a parser's findings are drawn.
	mostDrawn = 20
	// enoughData is the number of differing validation sentences below which
	// a lack of findings is put down to a lack of data.
	enoughData = 100
)

// New returns the analysis.
func New() analysis.Analysis { return newAnalysis(new(*miner)) }

// newAnalysis returns the analysis, which keeps what it finds in the given place.
func newAnalysis(found **miner) analysis.Analysis {
	samples := map[*compare.Kind]*sample{}
	return analysis.Analysis{
		Name: "bias", Page: page.Bias, Needs: "a parser with an `output`, on a corpus with continuous trees or dependencies",
		Skippable: func(s *study.Study) bool { return len(s.Manifest.Analyses.Bias.Pairs) == 0 },
		Start: func(s *study.Study) {
			for _, kind := range compare.Kinds {
				samples[kind] = newSample(s, kind)
			}
		},
		Observe: func(d *study.Data) {
			for _, sample := range samples {
				sample.observe(d)
			}
		},
		Quote: func(text study.Text) {
			for _, sample := range samples {
				sample.quote(text)
			}
		},
		Finish: func(s *study.Results) { *found = mine(s, samples) },
		Report: func(_ *study.Results, r *page.Report) { (*found).report(r) },
	}
}

// A miner holds the subtrees that each parser over- and under-produces.
type miner struct {
	*study.Results
	samples  map[*compare.Kind]*sample
	parsers  []*mining // against the gold: by kind, the best first
	pairs    []*mining
	matrices map[*compare.Kind]*matrix
	warnings problem.List
}

// A mining is one parser, mined against the gold or another parser.
type mining struct {
	bias.Result
	parser, versus *study.Parser  // versus is nil for the gold
	linked         []bias.Finding // what links lead to: the findings, and cells of the matrix
	marks          []*store.Mark  // of each linked finding
	notation       *notation      // of its sample
}

func mine(s *study.Results, samples map[*compare.Kind]*sample) *miner {
	a := &miner{Results: s, samples: samples, matrices: map[*compare.Kind]*matrix{}}
	settings := a.Manifest.Analyses.Bias
	gold := map[*compare.Kind][]bias.Tree{}
	for _, kind := range compare.Kinds {
		a.samples[kind].close(settings.Words)
		gold[kind] = a.samples[kind].trees(nil)
		for _, p := range a.Ranked(kind) {
			if a.minable(p) {
				a.parsers = append(a.parsers, &mining{parser: p})
			}
		}
	}
	a.choosePairs()
	all := slices.Concat(a.parsers, a.pairs)
	par.For(len(all), func(i int) {
		m := all[i]
		sample, others := a.samples[m.parser.Kind], gold[m.parser.Kind]
		if m.versus != nil {
			others = sample.trees(m.versus)
		}
		m.Result = bias.Mine(sample.pairs(others, m.parser), bias.Settings{Rounds: settings.Rounds, MaxNodes: settings.MaxNodes, MinSupport: settings.MinSupport})
		m.linked = slices.Clone(m.Findings)
		m.notation = &sample.notation
	})
	for _, kind := range compare.Kinds {
		a.matrices[kind] = newMatrix(a.samples[kind], gold[kind], a.matrixColumns(kind))
	}
	nameMarks(all)
	return a
}

// minable reports whether some output of the parser was sampled.
func (a *miner) minable(p *study.Parser) bool { return a.samples[p.Kind].entries[p.Entry] }

func (a *miner) choosePairs() {
	for _, ids := range a.Manifest.Analyses.Bias.Pairs {
		p, q := a.Parser(ids[0]), a.Parser(ids[1])
		switch {
		case p.Kind != q.Kind || !a.minable(p) || !a.minable(q):
			a.warnings = append(a.warnings, problem.Problem{
				Severity: problem.Warning, File: a.Manifest.File, Fix: "take the pair out of analyses.bias.pairs",
				Cause: fmt.Sprintf("%s cannot be mined against %s: both must have output that was scored, and both trees or both dependencies", p.ID, q.ID),
			})
		case !slices.ContainsFunc(a.pairs, func(m *mining) bool { return m.parser == p && m.versus == q }):
			a.pairs = append(a.pairs, &mining{parser: p, versus: q})
		}
	}
}

// matrixColumns returns the parsers of a kind that have enough data for the matrix.
func (a *miner) matrixColumns(kind *compare.Kind) []*mining {
	return list.Without(a.parsers, func(m *mining) bool { return m.parser.Kind != kind || m.lacksData() })
}

// id names the mining in anchors and results.tsv.
func (m *mining) id() string {
	if m.versus != nil {
		return m.parser.ID + ":" + m.versus.ID
	}
	return m.parser.ID
}

// against names the other side, for running text.
func (m *mining) against() string {
	if m.versus != nil {
		return m.versus.Name
	}
	return "the gold"
}

func (m *mining) lead() []bias.Finding { return m.Findings[:min(len(m.Findings), mostDrawn)] }

func (a *miner) report(r *page.Report) {
	r.Problems = append(r.Problems, a.warnings...)
	if len(a.parsers) == 0 {
		return
	}
	p := r.Page(page.Bias)
	p.Lead = page.Plain("Which structures does each parser build too often, and which too rarely? These are trends over many sentences, not single errors.")
	var tabs []page.Tab
	for _, m := range a.parsers {
		m.addResults(r)
		analysis.ParserPage(r, m.parser).Add("bias", "Structural bias", a.section(m)...)
	}
	withFindingsFirst := func(m, n *mining) int { return min(1, len(n.Findings)) - min(1, len(m.Findings)) }
	for _, m := range slices.SortedStableFunc(slices.Values(a.parsers), withFindingsFirst) {
		tabs = append(tabs, page.Tab{Title: m.parser.Name, Blocks: m.digest(max(6, 8*mostDrawn/len(a.parsers)))})
	}
	blocks := analysis.Choice("Parser", tabs)
	if found := list.Filter(a.parsers, func(m *mining) bool { return len(m.Findings) > 0 }); len(found) > 0 {
		blocks = slices.Insert(blocks, 0, page.Block(a.howToRead(found...)))
	}
	p.Add("patterns", "Over- and under-produced patterns", blocks...)
	told := a.reportSurest(r)
	for _, kind := range compare.Kinds {
		parsers := list.Filter(a.parsers, func(m *mining) bool { return m.parser.Kind == kind })
		a.matrices[kind].report(r, kind, len(parsers))
		if !a.isInduced(kind) {
			a.matrices[kind].addFinding(r, kind, len(parsers), told)
		}
	}
	p.Add("accuracy", "Can a parse be told from the gold?", a.sampleText()...)
	p.Add("accuracy", "", accuracyTable("bias-accuracy", "Telling parses from gold trees", a.parsers))
	a.reportPairs(r)
	a.addSentences(&r.ForSentences)
	r.Methods = append(r.Methods, a.method())
}

// isInduced reports whether parsers of a kind are scored for grammar induction. Their surest bias is only that their
// trees are binary, which is no news for the Overview.
func (a *miner) isInduced(kind *compare.Kind) bool { return kind == compare.Trees && a.Rules.NoTrivial }

// reportSurest gives the Overview the surest finding of all, and returns its pattern if there is one.
func (a *miner) reportSurest(r *page.Report) (told bias.Tree) {
	var surest *mining
	for _, m := range a.parsers {
		if len(m.Findings) > 0 && (surest == nil || m.Findings[0].P < surest.Findings[0].P) {
			surest = m
		}
	}
	if surest == nil || a.isInduced(surest.parser.Kind) {
		return told
	}
	f := surest.Findings[0]
	r.Findings = append(r.Findings, page.Finding{
		Text: page.Textf("The clearest structural bias is that of %v, which produces one pattern too %s: %s. "+
			"In the sentences tested, its parses have it %s, and the gold %s.",
			analysis.ParserName(surest.parser), howOften(f), f.Pattern.Explain(),
			numeral.Counted(f.Parsed, "time", "times"), numeral.Counted(f.Gold, "time", "times")),
		Evidence: page.At(page.Bias, surest.exampleID(digestPrefix, 0)), Weight: 55,
	})
	return f.Pattern
}

func (a *miner) reportPairs(r *page.Report) {
	if len(a.pairs) == 0 {
		return
	}
	var tabs []page.Tab
	for _, m := range a.pairs {
		m.addResults(r)
		tabs = append(tabs, page.Tab{Title: m.parser.Name + " against " + m.versus.Name, Blocks: a.section(m)})
	}
	p := r.Page(page.Bias)
	p.Add("pairs", "Parser against parser",
		page.Plain("The same search, with a second parser in the place of the gold. It shows how two parsers differ, not which of them is right."),
		accuracyTable("bias-pairs", "Telling one parser from another", a.pairs))
	p.Add("pairs", "", analysis.Choice("Pair", tabs)...)
}
