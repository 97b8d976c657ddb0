// Package discontinuous is the structure of phrase-structure trees whose phrases
// may have gaps, as in the German and Dutch treebanks.
//
// It has the metrics of continuous trees wherever they mean the same, and DiscF1.
// Package gaps does the counting. An output may be continuous: it then simply
// misses every bracket with a gap.
package discontinuous

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/gaps"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Structure implements structure.Structure.
type Structure struct{}

func (Structure) Kind() *compare.Kind { return compare.Trees }

// Scores takes gold in Penn brackets too, if the settings ask for disco-dop's rules.
func (Structure) Scores(f format.Format, s *structure.Scoring) bool {
	return f.Discontinuous() || s.Preset == bracket.Discontinuous || s.Prm != nil && s.Prm.ForDiscoDOP()
}

func (Structure) Metrics() []*compare.Metric { return measures.Metrics() }

func (Structure) Load(s *structure.Scoring, source structure.Source) (structure.Gold, problem.List) {
	treebank, problems := structure.ReadTreebank(source.Files, (*format.Reader).Discontinuous)
	if problems.Err() != nil {
		return nil, problems
	}
	g, more := NewGold(s, treebank)
	return g, append(problems, more...)
}

func (Structure) Stream(
	s *structure.Scoring, gold, output *format.Reader, o structure.Options,
) (*structure.Outcome, *structure.Facts, error) {
	g := newGold(s, align.Parts{{Name: gold.Name()}})
	sentences := structure.Prepare(gold.Discontinuous(), false, g.add)
	scorer := g.newScorer(output.Name(), 0, o)
	err := scorer.lineUp(sentences, output)
	problems := sentences.Drain(gold.Name())
	return structure.Conclude(append(problems, g.finish(problems)...), &g.facts, err, scorer.finish)
}

// Gold is gold trees, ready for scoring outputs.
type Gold struct {
	Scoring *structure.Scoring
	Rules   gaps.Rules
	Trees   []tree.Discontinuous // clean
	Parts   align.Parts

	facts       structure.Facts
	labels      constituency.Inventory
	pruner      tree.DiscontinuousPruner
	punctuation *gaps.Scorer     // only says what is left out, and so may be shared
	absent      *problem.Problem // about the first sentence without a tree
}

func newGold(s *structure.Scoring, parts align.Parts) *Gold {
	rules := s.Gaps()
	facts := structure.Facts{Name: parts[0].Name}
	return &Gold{Scoring: s, Rules: rules, Parts: parts, facts: facts, punctuation: gaps.NewScorer(rules)}
}

// NewGold takes over a treebank that was read without errors.
func NewGold(s *structure.Scoring, treebank structure.Treebank[tree.Discontinuous]) (*Gold, problem.List) {
	g := newGold(s, treebank.Parts)
	g.Trees, g.facts.Info = treebank.Sentences, treebank.Info
	for i := range g.Trees {
		g.add(&g.Trees[i], i)
	}
	return g, g.finish(nil)
}

// Facts implements structure.Gold.
func (g *Gold) Facts() *structure.Facts { return &g.facts }

// Words implements structure.Gold.
func (g *Gold) Words(i int) []tree.Sym {
	return g.Trees[i].InSentenceOrder(nil, g.Trees[i].Nested.Words)
}

// add cleans the next tree of the gold, and takes note of what it holds.
func (g *Gold) add(t *tree.Discontinuous, index int) {
	g.facts.Sentences++
	if t.Failed() && g.absent == nil {
		g.absent = new(constituency.NoGoldTree(g.Parts, index, t.Nested.Line))
	}
	*t = g.pruner.CleanInPlace(*t, g.Scoring.Rules.Category)
	g.labels.Add(t.Nested)
	g.facts.Words += len(t.Places)
	for i, word := range t.Nested.Words {
		if g.punctuation.Punctuation(word, t.Nested.Tags[i]) {
			g.facts.LeftOut++
		}
	}
}

// finish settles the facts after the last tree. It returns the gold's problems beyond those that its reader found.
func (g *Gold) finish(found problem.List) problem.List {
	g.facts.Layers = g.labels.Layers()
	g.facts.Metrics = measuresUnder(g.Rules).Within(g.facts.Layers).Metrics()
	g.facts.RankBy = []*compare.Metric{constituency.F1}
	if g.Rules.NoTrivial {
		g.facts.RankBy = []*compare.Metric{constituency.SentenceF1}
	}
	problems := g.facts.CheckPunctuation(g.Scoring, g.Rules.LeavesOutWords())
	if g.absent != nil && found.Err() == nil {
		problems = slices.Insert(problems, 0, *g.absent)
	}
	return problems
}
