package constituency

import (
	"fmt"
	"slices"
	"sync"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/evalb"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// Score implements structure.Gold.
func (g *Gold) Score(output *format.Reader, o structure.Options) (*structure.Outcome, error) {
	scorer := g.newScorer(output.Name(), len(g.Trees))
	if err := scorer.lineUp(tree.SliceStream(g.Trees), output, o); err != nil {
		return nil, err
	}
	return scorer.finish()
}

// Count scores parses that already stand over the gold's words, such as converted
// ones. It takes them over. Messages call them by the given name.
func (g *Gold) Count(name string, parses []align.Projection) *structure.Outcome {
	scorer := g.newScorer(name, len(g.Trees))
	official := make([]tree.Tree, len(parses))
	for i, parse := range parses {
		scorer.parses.Sentences[i].Projection = parse
		if parse.Resplit || parse.Tree.Failed() {
			continue
		}
		official[i] = parse.Tree
		if g.Prm != nil { // evalb takes it under the gold's own wrappers
			official[i].Nodes = append(g.cleaner.written[i].AppendWrappers(nil, len(parse.Tree.Words)), parse.Tree.Brackets()...)
		}
		scorer.labels.addPhrases(parse.Tree)
	}
	scorer.count(0, g.Trees, scorer.writtenGold(0, g.Trees), official)
	outcome, _ := scorer.finish() // only a file can be refused
	return outcome
}

// CountTrees is Count for trees that were built over the gold's words, such as a baseline's.
func (g *Gold) CountTrees(name string, trees []tree.Tree) *structure.Outcome {
	return g.Count(name, list.Map(trees, func(t tree.Tree) align.Projection { return align.Projection{Tree: t} }))
}

// A scorer scores one output.
type scorer struct {
	gold    *Gold
	name    string
	keep    bool
	parses  *Parses // of all sentences if they are kept, or else of one batch
	counter *structure.Counter[comparison]
	workers sync.Pool

	cleaner cleaner
	labels  Inventory
	options structure.Options
	summary structure.Summary
	layers  structure.Layers

	faults, notes    problem.List // of the reader, and of the line-up
	firstLeftOutLine int
	scoredWrapper    problem.List
}

// newScorer returns a scorer that keeps the given number of sentences, or none.
func (g *Gold) newScorer(name string, sentences int) *scorer {
	s := &scorer{
		gold: g, name: name, keep: sentences > 0, cleaner: cleaner{Scoring: g.Scoring},
		parses:  &Parses{Gold: g, Sentences: make([]Parse, sentences)},
		counter: structure.NewCounter(measuresUnder(g.Rules), sentences),
	}
	s.workers.New = func() any { return newWorker(g.Scoring) }
	return s
}

// lineUp reads an output beside the gold, and counts it batch by batch.
func (s *scorer) lineUp(gold tree.Stream[tree.Tree], output *format.Reader, o structure.Options) error {
	s.options = o
	parses := structure.Prepare(output.Trees(), s.keep, func(t *tree.Tree, _ int) {
		Relabel(s.gold.Scoring, *t)
		s.cleaner.clean(t)
		s.labels.addPhrases(*t)
	})
	var projections []align.Projection
	var official []tree.Tree
	projector := align.Projector{Punctuation: s.gold.Unscored}
	options := align.Options{Punctuation: s.gold.Unscored, Mend: o.Mend}
	summary, err := align.LineUp(s.gold.side(gold), align.Trees(s.name, parses), options, func(batch align.Batch[tree.Tree]) {
		n := len(batch.Gold)
		projections = scratch.Sized(projections, n)
		for _, link := range batch.Links {
			projector.Project(batch, link, projections)
		}
		sentences := s.batch(batch.First, n)
		for i, projection := range projections {
			sentences[i] = Parse{Projection: projection}
		}
		official = s.inFileOrder(official[:0], batch)
		s.count(batch.First, batch.Gold, s.writtenGold(batch.First, batch.Gold), official)
		if o.Visit != nil {
			gold := &Gold{Scoring: s.gold.Scoring, Trees: batch.Gold}
			o.Visit(batch.First, gold, &Parses{Gold: gold, Sentences: sentences})
		}
	})
	s.faults, s.notes = parses.Problems, summary.Problems
	return err
}

// batch returns the place for n parses, from the one with the given index.
func (s *scorer) batch(first, n int) []Parse {
	if s.keep {
		return s.parses.Sentences[first : first+n]
	}
	s.parses.Sentences = scratch.Sized(s.parses.Sentences, n)
	return s.parses.Sentences
}

// writtenGold returns the trees of a batch of the gold as evalb takes them.
func (s *scorer) writtenGold(first int, clean []tree.Tree) []tree.Tree {
	switch {
	case s.gold.Prm == nil:
		return clean
	case s.keep:
		return s.gold.cleaner.written[first : first+len(clean)]
	}
	return s.gold.cleaner.take(clean)
}

// inFileOrder appends, for each gold tree of a batch, the parse that evalb would
// set beside it. evalb goes by position alone, so it has no use for a parse that
// the parser's own sentence breaks have moved.
func (s *scorer) inFileOrder(official []tree.Tree, batch align.Batch[tree.Tree]) []tree.Tree {
	parses := batch.Parses
	if s.gold.Prm != nil {
		parses = s.cleaner.take(parses)
	}
	for i := range batch.Gold {
		var parse tree.Tree
		if at := batch.First + i - batch.FirstParse; at >= 0 && at < len(parses) {
			parse = parses[at]
		}
		official = append(official, parse)
	}
	return official
}

// count counts a batch whose parses are in place. It takes the clean gold trees,
// and both sides as evalb takes them.
func (s *scorer) count(first int, gold, officialGold, official []tree.Tree) {
	const sentencesPerWorker = 64
	parses := s.batch(first, len(gold))
	s.counter.Batch(first, len(gold), func(count func(int, *comparison)) []compare.Slice {
		par.Blocks(len(gold), sentencesPerWorker, func(start, end int) {
			w := s.workers.Get().(*worker)
			defer s.workers.Put(w)
			for i := start; i < end; i++ {
				count(i, w.compare(gold[i], &parses[i], officialGold[i], official[i]))
			}
		})
		short := compare.Slice{Name: compare.Short, Sentences: make([]int, 0, len(gold))}
		for i := range parses {
			if parses[i].short {
				short.Sentences = append(short.Sentences, i)
			}
			s.note(first+i, &parses[i], officialGold[i], official[i])
		}
		return []compare.Slice{short}
	})
}

// note adds what one counted sentence says of the whole output.
func (s *scorer) note(i int, parse *Parse, officialGold, official tree.Tree) {
	s.summary.Aligned = s.summary.Aligned || parse.Resplit
	s.summary.GoldTags = s.summary.GoldTags || parse.goldTags
	if !parse.goldTags && !parse.Tree.Failed() {
		s.layers = structure.Tags
	}
	if parse.LeftOut {
		if s.summary.LeftOut == nil {
			s.firstLeftOutLine = parse.Tree.Line
		}
		s.summary.LeftOut = append(s.summary.LeftOut, i+1)
	}
	prm := s.gold.Prm
	if prm != nil && s.scoredWrapper == nil && (prm.ScoresWrapper(officialGold) || prm.ScoresWrapper(official)) {
		s.scoredWrapper = problem.List{{
			Severity: problem.Warning, File: s.name, Sentence: i + 1, Line: official.Line,
			Cause: "evalb scores the wrapper of this tree or of the gold's as a bracket",
			Fix:   "name the wrapper's label under DELETE_LABEL, or score without the .prm file",
		}}
	}
}

// finish returns the outcome, once the gold has been read to its end.
func (s *scorer) finish() (*structure.Outcome, error) {
	o := s.counter.Outcome(s.gold.facts.Layers, s.layers)
	s.summary.Totals, s.summary.Slices = o.Totals, o.Slices
	o.Summary = s.summary
	if s.keep {
		o.Parses = s.parses
	}
	o.Problems = slices.Concat(s.faults.AtMost(problem.Warning), s.notes, s.evalbTraps())
	if !s.options.OtherLabels {
		o.Problems = append(o.Problems, s.labels.Check(s.name, &s.gold.labels, s.gold.Rules.Merge)...)
	}
	if reason, found := structure.Malformed(s.faults, "tree"); found && s.gold.Strict {
		return nil, o.Reject(s.gold.Scoring, reason)
	}
	return o, nil
}

// evalbTraps points out where evalb's own figures, under a .prm file, mislead.
func (s *scorer) evalbTraps() problem.List {
	leftOut := s.summary.LeftOut
	if s.gold.Prm == nil || len(leftOut) == 0 {
		return s.scoredWrapper
	}
	return append(s.scoredWrapper, problem.Problem{
		Severity: problem.Warning, File: s.name, Sentence: leftOut[0], Line: s.firstLeftOutLine,
		Cause: fmt.Sprintf("evalb leaves out %s from here on, as failed or for their words, which may raise the score",
			numeral.Counted(len(leftOut), "sentence", "sentences")),
		Fix: "score without the .prm file to count them all",
	})
}

// A worker compares one sentence at a time, and reuses its memory.
type worker struct {
	*structure.Scoring
	own        *bracket.Scorer
	official   *evalb.Scorer
	comparison comparison
}

func newWorker(s *structure.Scoring) *worker {
	params := evalb.Like(s.Rules)
	if s.Prm != nil {
		params = *s.Prm
	}
	return &worker{Scoring: s, own: bracket.NewScorer(s.Rules), official: evalb.NewScorer(params), comparison: comparison{rules: &s.Rules}}
}

// compare fills in the rest of a parse. Its result is good until the next call.
func (w *worker) compare(gold tree.Tree, parse *Parse, officialGold, official tree.Tree) *comparison {
	c := &w.comparison
	parse.goldTags = FillTags(parse.Tree.Tags, gold.Tags, func(i int) bool { return w.Unscored.Has(gold.Tags[i]) })
	if w.Rules.NoTrivial && !parse.Tree.Failed() && !slices.Equal(parse.Tree.Tags, gold.Tags) {
		parse.goldTags = true // the tags of an induced tree are dummies, whatever they look like
		copy(parse.Tree.Tags, gold.Tags)
	}
	c.diff, c.failed = w.own.Compare(gold, parse.Tree), parse.Tree.Failed()
	c.Score = c.diff.Score
	c.Labelled.Predicted += parse.Stray
	c.Unlabelled.Predicted += parse.Stray
	parse.Brackets, parse.words = c.Labelled, len(c.diff.Gold.Words)

	c.evalb = evalb.Sentence{Score: c.Score, Length: len(gold.Words)}
	if w.Prm != nil || !w.Rules.NoTrivial && !w.evalbAgrees(gold, official) {
		c.evalb = w.official.Score(officialGold, official)
	}
	parse.LeftOut = c.evalb.Status != evalb.Valid
	parse.short = len(gold.Words) <= w.Rules.Cutoff
	if w.Prm != nil {
		c.Score, c.leftOut = c.evalb.Score, parse.LeftOut
		parse.short = c.evalb.Length <= w.Rules.Cutoff
	}
	if parse.goldTags {
		c.Tags.Correct = 0 // tags that were filled in earn nothing
	}
	return c
}

// evalbAgrees reports whether evalb is sure to give a pair the default's counts.
func (w *worker) evalbAgrees(gold, parse tree.Tree) bool {
	if !slices.Equal(gold.Words, parse.Words) {
		return false
	}
	scored := false
	for i, tag := range gold.Tags {
		punctuation := w.Unscored.Has(tag)
		if parse.Tags[i] != tag && w.Unscored.Has(parse.Tags[i]) != punctuation {
			return false
		}
		scored = scored || !punctuation
	}
	return scored
}
