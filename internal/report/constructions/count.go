package constructions

import (
	"errors"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/search"
	"github.com/corral/corral/internal/compare/pattern/suite"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/study"
)

// A tally is the counts of one output on one pattern, with what their intervals need.
type tally struct {
	compare.Counts
	precision, recall significance.Share
	// overlap is the correct matches among those of either side. F1 is a function
	// of it and, unlike F1, it is a share of trials.
	overlap significance.Share
}

// add takes in one sentence.
func (t *tally) add(c compare.Counts) {
	t.Add(c)
	t.precision.Add(c.Correct, c.Predicted)
	t.recall.Add(c.Correct, c.Gold)
	t.overlap.Add(c.Correct, pattern.All.Size(c))
}

func (t *tally) merge(other tally) {
	t.Add(other.Counts)
	t.precision.Merge(other.precision)
	t.recall.Merge(other.recall)
	t.overlap.Merge(other.overlap)
}

// A block is what a run of sentences gives.
type block struct {
	outputs [][]tally // by output, and then by construction
	absent  []tally   // of an output without any match
	overrun *overrun  // the first
}

// An overrun is a place where a pattern went past its budget.
type overrun struct {
	*pattern.BudgetError
	sentence int
	output   *study.Output // nil for the gold
}

func (s *set) newBlock(outputs int) *block {
	b := &block{outputs: make([][]tally, outputs), absent: make([]tally, len(s.patterns))}
	for i := range b.outputs {
		b.outputs[i] = make([]tally, len(s.patterns))
	}
	return b
}

func (b *block) merge(other *block) {
	for c := range b.absent {
		b.absent[c].merge(other.absent[c])
		for o := range b.outputs {
			b.outputs[o][c].merge(other.outputs[o][c])
		}
	}
}

func (b *block) note(err error, sentence int, output *study.Output) {
	budget, isOverrun := errors.AsType[*pattern.BudgetError](err)
	if isOverrun && (b.overrun == nil || output == nil) {
		b.overrun = &overrun{budget, sentence, output}
	}
}

// observe counts the set on a corpus, if it applies there.
func (s *set) observe(d *study.Data) {
	gold := d.Gold(s.kind)
	if gold == nil || s.failed || s.builtin && !suite.For[s.kind].Fits(gold) {
		return
	}
	if search.New(gold, s.patterns, d.HeadRules) == nil {
		d.Warn(problem.Problem{
			Severity: problem.Warning, File: d.Manifest.File, Line: s.constructions[0].Line,
			Cause: "constructions are not scored on " + d.Corpus.ID + ", as patterns need continuous trees",
		})
		return
	}

	const sentencesPerBlock = 256
	outputs, sentences := d.Of(s.kind), gold.Facts().Sentences
	blocks := make([]*block, (sentences+sentencesPerBlock-1)/sentencesPerBlock)
	par.Blocks(sentences, sentencesPerBlock, func(start, end int) {
		blocks[start/sentencesPerBlock] = s.count(search.New(gold, s.patterns, d.HeadRules), outputs, start, end)
	})
	total := s.newBlock(len(outputs))
	for _, b := range blocks {
		total.merge(b)
		if b.overrun != nil && !s.failed {
			s.warn(d, b.overrun)
		}
	}
	s.keep(d, outputs, total)
}

// count counts a range of sentences. Each gold sentence is searched once for all outputs.
func (s *set) count(searcher search.Searcher, outputs []*study.Output, start, end int) *block {
	b := s.newBlock(len(outputs))
	for sentence := start; sentence < end; sentence++ {
		err := searcher.SetGold(sentence)
		b.note(err, sentence, nil)
		if err != nil && !s.builtin {
			break
		}
		for c := range b.absent {
			b.absent[c].add(compare.Counts{Gold: searcher.GoldMatches(c)})
		}
		for o, output := range outputs {
			counts, err := searcher.Count(output.Parses)
			b.note(err, sentence, output)
			for c := range counts {
				if counts[c] != (compare.Counts{}) {
					b.outputs[o][c].add(counts[c])
				}
			}
		}
	}
	return b
}

// warn reports an overrun. Only a pattern of the manifest's on the gold is an
// error: neither one parser's output nor a built-in pattern may stop a build.
func (s *set) warn(d *study.Data, o *overrun) {
	c := s.constructions[o.Pattern]
	p := problem.Problem{Severity: problem.Warning, File: d.Manifest.File, Line: c.Line, Fix: pattern.BudgetFix}
	p.Cause = fmt.Sprintf("the pattern of %q %s on sentence %d of %s",
		c.ID, pattern.OverBudget, o.sentence+1, d.Corpus.ID)
	switch {
	case o.output != nil:
		p.Cause += " as " + o.output.Entry.ID + " parsed it, so that parse has no match"
	case s.builtin:
		p.Cause += ", so that sentence has no match"
	default:
		p.Severity = problem.Error
		s.failed = true
	}
	if s.builtin {
		p.Severity, p.Fix = problem.Note, ""
	}
	d.Warn(p)
}

// keep stores a corpus's totals. As in every score, an invalid run and a parser
// with no file at all miss every match, and a missing run is left out.
func (s *set) keep(d *study.Data, outputs []*study.Output, total *block) {
	if s.gold == nil {
		s.gold = map[*study.Corpus][]int{}
	}
	s.corpora = append(s.corpora, d.Corpus)
	for _, t := range total.absent {
		s.gold[d.Corpus] = append(s.gold[d.Corpus], t.Gold)
	}
	for _, e := range d.Entries {
		result := d.Corpus.Result(e)
		if e.Kind != s.kind {
			continue
		}
		for i, run := range result.Runs {
			at := slices.IndexFunc(outputs, func(o *study.Output) bool { return o.Entry == e && o.Run == i })
			switch {
			case at >= 0:
				s.tallies.Add(e, d.Corpus, total.outputs[at])
			case run.Status == study.Invalid, result.Status == study.Missing && i == 0:
				s.tallies.Add(e, d.Corpus, total.absent)
			}
		}
	}
}
