// Package induction prints the table of papers on grammar induction, for a study under the unlabelled preset.
package induction

import (
	"maps"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/induction"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/agreement"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// New returns the analysis. It takes the self-agreement of each parser from the given scores.
func New(agreements *agreement.Scores) analysis.Analysis {
	o := &observer{baselines: map[*study.Corpus]map[*baseline]baselineScore{}}
	return analysis.Analysis{
		Skippable: analysis.Always,
		Observe:   o.observe,
		Report:    func(s *study.Results, r *page.Report) { results{s, o, agreements}.report(r) },
	}
}

// A baseline is trees that are made without a parser.
type baseline struct {
	id    string // the metric column of results.tsv
	name  string
	trees func(*induction.Gold) []tree.Tree
}

var (
	leftBranching  = &baseline{"left_branching", "Left-branching", (*induction.Gold).LeftBranching}
	rightBranching = &baseline{"right_branching", "Right-branching", (*induction.Gold).RightBranching}
	upperBound     = &baseline{"upper_bound", "Upper bound", (*induction.Gold).Binarised}

	baselines = []*baseline{leftBranching, rightBranching, upperBound}
)

type baselineScore struct {
	totals compare.Totals
	recall induction.Recall
}

// scoreBaselines scores each baseline like any output.
func scoreBaselines(gold *constituency.Gold, spans *induction.Gold) map[*baseline]baselineScore {
	scores := par.Map(baselines, func(b *baseline) baselineScore {
		trees := b.trees(spans)
		return baselineScore{gold.CountTrees(b.name, trees).Totals, spans.Recall(trees)}
	})
	byBaseline := map[*baseline]baselineScore{}
	for i, b := range baselines {
		byBaseline[b] = scores[i]
	}
	return byBaseline
}

// An observer keeps the counts of each corpus that is scored for grammar induction.
type observer struct {
	recall    analysis.ByOutput[induction.Recall]
	baselines map[*study.Corpus]map[*baseline]baselineScore
}

func (o *observer) observe(d *study.Data) {
	gold, hasTrees := study.GoldOf[*constituency.Gold](d)
	if !hasTrees || !d.Rules.NoTrivial {
		return
	}
	spans := induction.NewGold(gold.Rules, gold.Trees)
	o.baselines[d.Corpus] = scoreBaselines(gold, spans)
	analysis.ObserveParses(&o.recall, d, func(_ *study.Output, parses *constituency.Parses) induction.Recall {
		return spans.Recall(parses.Trees())
	})
}

// results are the counts with the study's results.
type results struct {
	*study.Results
	*observer
	agreements *agreement.Scores
}

// models returns the parsers that the table compares.
func (a results) models() []*study.Parser { return a.Ranked(compare.Trees) }

// observed returns those of the corpora that are scored for grammar induction.
func (a results) observed(corpora []*study.Corpus) []*study.Corpus {
	return list.Filter(corpora, func(c *study.Corpus) bool { return a.baselines[c] != nil })
}

// withLabel returns those of the corpora whose gold has spans with the label.
func (a results) withLabel(corpora []*study.Corpus, label string) []*study.Corpus {
	return list.Filter(corpora, func(c *study.Corpus) bool { return a.baselines[c][upperBound].recall[label].Gold > 0 })
}

// labels returns the labels of the golds' spans, in the order of the alphabet.
func (a results) labels(corpora []*study.Corpus) (labels []string) {
	for _, c := range corpora {
		labels = slices.AppendSeq(labels, maps.Keys(a.baselines[c][upperBound].recall))
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// parserRecall returns a parser's recall of a label. As in its scores, a missing or invalid output counts as 0.
func (a results) parserRecall(p *study.Parser, label string, corpora []*study.Corpus) page.Cell {
	corpora = a.withLabel(corpora, label)
	mean := a.recall.Mean(p, corpora, func(run induction.Recall) float64 { return run[label].Recall() })
	return page.Cell{Value: mean, IsNumber: len(corpora) > 0 && !p.IsReported()}
}

func (a results) baselineRecall(b *baseline, label string, corpora []*study.Corpus) page.Cell {
	corpora = a.withLabel(corpora, label)
	mean := study.Mean(corpora, func(c *study.Corpus) float64 { return a.baselines[c][b].recall[label].Recall() })
	return page.Cell{Value: mean, IsNumber: len(corpora) > 0}
}

func (a results) baselineScore(b *baseline, m *compare.Metric, corpora []*study.Corpus) float64 {
	return study.Mean(corpora, func(c *study.Corpus) float64 { return a.baselines[c][b].totals[m].F1() })
}

func (a results) report(r *page.Report) {
	all := a.observed(a.Corpora)
	if len(all) == 0 {
		return
	}
	for _, scope := range a.Scopes() {
		if corpora := a.observed(scope.Corpora); len(corpora) > 0 {
			a.addResults(r, scope.ID, corpora)
		}
	}
	tested := analysis.PreferTested(all)
	blocks := analysis.CorpusTabs("Average", tested, all, func(suffix string, on []*study.Corpus) []page.Block {
		return []page.Block{a.table(tableID+suffix, on)}
	})
	r.Page(page.Scores).Add("grammar-induction", "Grammar induction", blocks...)
	a.addFinding(r, tested)
	r.Methods = append(r.Methods, method())
}

// baselineMetrics are those of the baselines' rows in results.tsv.
var baselineMetrics = []*compare.Metric{constituency.SentenceF1, constituency.KimF1, constituency.F1}

func (a results) addResults(r *page.Report, scope string, corpora []*study.Corpus) {
	labels := a.labels(corpora)
	for _, p := range a.OfKind(compare.Trees) {
		if kim := p.Score(constituency.KimF1, corpora...); kim.Known {
			addKim(r, scope, p.ID, kim.Value)
		}
		if best := p.Score(constituency.SentenceF1, corpora...).Best; best > 0 {
			r.Result("induction", scope, p.ID, constituency.SentenceF1.Name, "best_run", best)
		}
		for _, label := range labels {
			if recall := a.parserRecall(p, label, corpora); recall.IsNumber {
				r.Result("induction", scope, p.ID, label, "recall", recall.Value)
			}
		}
	}
	for _, b := range baselines {
		for _, m := range baselineMetrics {
			r.Result("induction", scope, page.None, m.Name, b.id, a.baselineScore(b, m, corpora))
		}
		for _, label := range labels {
			r.Result("induction", scope, page.None, label, b.id+"_recall", a.baselineRecall(b, label, corpora).Value)
		}
	}
}

func addKim(r *page.Report, corpus, parser string, score float64) {
	analysis.RowsOf(r, compare.Trees, constituency.KimF1, corpus, parser)(constituency.KimF1.Row.Score, score)
}

// Pair adds the rows of one output to r, and returns its recall for the terminal. It does nothing unless the output
// was scored for grammar induction, and has its parses.
func Pair(r *page.Report, pair *study.Pair) []page.Block {
	parses, areTrees := pair.Parses.(*constituency.Parses)
	if !areTrees || !parses.Gold.Rules.NoTrivial {
		return nil
	}
	addKim(r, page.None, page.None, pair.Totals[constituency.KimF1].F1())
	spans := induction.NewGold(parses.Gold.Rules, parses.Gold.Trees)
	recall := spans.Recall(parses.Trees())
	for _, label := range slices.Sorted(maps.Keys(recall)) {
		r.Result("induction", page.None, page.None, label, "recall", recall[label].Recall())
	}
	scores := scoreBaselines(parses.Gold, spans)
	for _, b := range baselines {
		for _, m := range baselineMetrics {
			r.Result("induction", page.None, page.None, m.Name, b.id, scores[b].totals[m].F1())
		}
	}

	labels := shownLabels(recall)
	table := &page.Table{Columns: []page.Column{{}, {Title: "Sentence F1", Format: page.Score}}}
	for _, label := range labels {
		table.Columns = append(table.Columns, page.Column{Title: label + " recall", Format: page.Score})
	}
	addRow := func(name string, score baselineScore) {
		cells := []page.Cell{page.Str(name), page.Num(score.totals[constituency.SentenceF1].F1())}
		for _, label := range labels {
			cells = append(cells, page.Num(score.recall[label].Recall()))
		}
		table.Add(cells...)
	}
	addRow("This output", baselineScore{pair.Totals, recall})
	for _, b := range baselines {
		addRow(b.name, scores[b])
	}
	return []page.Block{table}
}
