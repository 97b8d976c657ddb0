package discontinuous

import (
	"slices"
	"sync"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/gaps"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// Score implements structure.Gold.
func (g *Gold) Score(output *format.Reader, o structure.Options) (*structure.Outcome, error) {
	scorer := g.newScorer(output.Name(), len(g.Trees), o)
	if err := scorer.lineUp(tree.SliceStream(g.Trees), output); err != nil {
		return nil, err
	}
	return scorer.finish()
}

// A scorer scores one output.
type scorer struct {
	gold    *Gold
	name    string
	options structure.Options
	kept    []Parse // nil if only totals are kept
	counter *structure.Counter[comparison]
	workers sync.Pool // of *gaps.Scorer

	labels        constituency.Inventory
	aligned       bool
	goldTags      bool
	layers        structure.Layers
	faults, notes problem.List // of the reader, and of the line-up
}

// newScorer returns a scorer that keeps the given number of sentences, or none.
func (g *Gold) newScorer(name string, sentences int, o structure.Options) *scorer {
	s := &scorer{gold: g, name: name, options: o, counter: structure.NewCounter(measuresUnder(g.Rules), sentences)}
	if sentences > 0 {
		s.kept = make([]Parse, 0, sentences)
	}
	s.workers.New = func() any { return gaps.NewScorer(g.Rules) }
	return s
}

// lineUp reads an output beside the gold, and counts it batch by batch.
func (s *scorer) lineUp(gold tree.Stream[tree.Discontinuous], output *format.Reader) error {
	var pruner tree.DiscontinuousPruner
	prepared := structure.Prepare(output.Discontinuous(), s.kept != nil, func(t *tree.Discontinuous, _ int) {
		constituency.Relabel(s.gold.Scoring, t.Nested)
		*t = pruner.CleanInPlace(*t, s.gold.Scoring.Rules.Category)
		s.labels.Add(t.Nested)
	})
	projector := gaps.Projector{Scorer: s.gold.punctuation}
	goldSide, options := projector.Scorer.Side(s.gold.facts.Name, gold), projector.Scorer.Options()
	goldSide.Parts, options.Mend = s.gold.Parts, s.options.Mend
	var projections []gaps.Projection
	var parses []Parse
	outputSide := projector.Scorer.Side(s.name, prepared)
	summary, err := align.LineUp(goldSide, outputSide, options, func(batch align.Batch[tree.Discontinuous]) {
		projections = scratch.Sized(projections, len(batch.Gold))
		for _, link := range batch.Links {
			projector.Project(batch, link, projections)
		}
		parses = parses[:0]
		for _, projection := range projections {
			parses = append(parses, Parse{Projection: projection})
		}
		s.count(batch.First, batch.Gold, parses)
		if s.options.Visit != nil {
			visited := &Gold{Scoring: s.gold.Scoring, Rules: s.gold.Rules, Trees: batch.Gold}
			s.options.Visit(batch.First, visited, &Parses{Gold: visited, Sentences: parses})
		}
		if s.kept != nil {
			s.kept = append(s.kept, parses...)
		}
	})
	s.faults, s.notes = prepared.Problems, summary.Problems
	return err
}

// count counts a batch that starts at the sentence with the given index, and fills in the rest of its parses.
func (s *scorer) count(first int, gold []tree.Discontinuous, parses []Parse) {
	const sentencesPerWorker = 128
	s.counter.Batch(first, len(gold), func(count func(int, *comparison)) []compare.Slice {
		par.Blocks(len(gold), sentencesPerWorker, func(start, end int) {
			c := comparison{scorer: s.workers.Get().(*gaps.Scorer), rules: &s.gold.Rules}
			defer s.workers.Put(c.scorer)
			for i := start; i < end; i++ {
				c.set(gold[i], &parses[i])
				count(i, &c)
			}
		})
		short := compare.Slice{Name: compare.Short}
		for i, parse := range parses {
			if s.gold.length(gold[i]) <= s.gold.Rules.Cutoff {
				short.Sentences = append(short.Sentences, i)
			}
			s.aligned, s.goldTags = s.aligned || parse.Resplit, s.goldTags || parse.goldTags
			if !parse.goldTags && !parse.Tree.Failed() {
				s.layers = structure.Tags
			}
		}
		return []compare.Slice{short}
	})
}

// length returns how many words of a tree count towards the cut-off for short sentences.
func (g *Gold) length(t tree.Discontinuous) int {
	length, prm := len(t.Places), g.Scoring.Prm
	for i := 0; prm != nil && i < len(t.Places); i++ {
		if slices.Contains(prm.DeleteForLength, gaps.Tag.Of(t.Nested.Tags[i]).String()) {
			length--
		}
	}
	return length
}

// set compares a parse with its gold tree.
func (c *comparison) set(gold tree.Discontinuous, parse *Parse) {
	parse.goldTags = fillTags(gold, parse.Tree, c.scorer)
	c.Diff, c.failed = c.scorer.Compare(gold, parse.Tree), parse.Tree.Failed()
	c.Unlabelled.Predicted += parse.Stray
	c.Labelled.Predicted += parse.Stray
	parse.Brackets, parse.words = c.Labelled, len(c.Gold.Words)
	if parse.goldTags {
		c.Tags.Correct = 0 // Tags that were filled in earn nothing.
	}
}

// fillTags is constituency.FillTags for trees whose words stand in different orders.
func fillTags(gold, parse tree.Discontinuous, scorer *gaps.Scorer) bool {
	if !slices.ContainsFunc(parse.Nested.Tags, constituency.IsBlank) {
		return false
	}
	ranks, tags := gold.Ranks(nil), make([]tree.Sym, len(parse.Places))
	for i, place := range parse.Places {
		tags[i] = gold.Nested.Tags[ranks[place]]
	}
	unscored := func(i int) bool { return scorer.Punctuation(parse.Nested.Words[i], tags[i]) }
	return constituency.FillTags(parse.Nested.Tags, tags, unscored)
}

// finish returns the outcome, once the gold has been read to its end.
func (s *scorer) finish() (*structure.Outcome, error) {
	g := s.gold
	o := s.counter.Outcome(g.facts.Layers, s.layers)
	o.Aligned, o.GoldTags = s.aligned, s.goldTags
	if s.kept != nil {
		o.Parses = &Parses{Gold: g, Sentences: s.kept}
	}
	o.Problems = append(s.faults.AtMost(problem.Warning), s.notes...)
	if !s.options.OtherLabels && !g.Rules.Unlabelled {
		o.Problems = append(o.Problems, s.labels.Check(s.name, &g.labels, g.Rules.Merge, g.Rules.Labels...)...)
	}
	if reason, found := structure.Malformed(s.faults, "tree"); found && g.Scoring.Strict {
		return nil, o.Reject(g.Scoring, reason)
	}
	return o, nil
}
