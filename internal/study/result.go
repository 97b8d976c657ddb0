package study

import (
	"math"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/timing"
)

// Status says what became of a parser, or of one of its runs, on a corpus.
type Status int

const (
	NotApplicable Status = iota // the corpus has no gold of its kind, or no score was published
	Missing                     // there is no file
	Invalid                     // the file cannot be read or lined up with the gold
	Scored
	Reported // published scores stand in for an output
)

func (s Status) String() string {
	return [...]string{"not applicable", "missing", "invalid", "scored", "reported"}[s]
}

// CountsAsZero reports whether the score is 0 for want of a valid output.
func (s Status) CountsAsZero() bool { return s == Missing || s == Invalid }

// A Result is what is kept of a parser on a corpus. Its score is the mean over its
// runs. An invalid run scores 0 and a missing one is left out, but with no run at
// all the corpus scores 0.
type Result struct {
	Status Status // the best of its runs'
	Runs   []Run

	reported map[*compare.Metric]float64
}

// A Run is what is kept of one output. Unless it was scored, it has only its status.
type Run struct {
	structure.Summary
	Status Status
	Timing *timing.Record // nil unless gen run made it
}

func (r *Result) settle() {
	for _, run := range r.Runs {
		r.Status = max(r.Status, run.Status)
	}
}

// With returns the runs that have the given status.
func (r *Result) With(status Status) []Run {
	return list.Filter(r.Runs, func(run Run) bool { return run.Status == status })
}

// Any reports whether something holds of any run.
func (r *Result) Any(holds func(Run) bool) bool { return slices.ContainsFunc(r.Runs, holds) }

// Has reports whether the parser has a score of its own on the metric.
func (r *Result) Has(m *compare.Metric) bool {
	_, reported := r.reported[m]
	return reported || r.Any(func(run Run) bool { return run.Totals.Has(m) })
}

// Count returns the mean of a count over the runs that were scored.
func (r *Result) Count(count func(Run) int) float64 {
	sum, scored := 0, r.With(Scored)
	for _, run := range scored {
		sum += count(run)
	}
	return float64(sum) / float64(max(1, len(scored)))
}

// Rate returns the mean of a rate over the runs that exist.
func (r *Result) Rate(rate func(Run) float64) float64 {
	sum, existing := 0.0, 0
	for _, run := range r.Runs {
		if run.Status != Missing {
			sum, existing = sum+rate(run), existing+1
		}
	}
	return sum / float64(max(1, existing))
}

// Score returns the result's score on a metric, with its spread over the runs that exist.
// It is for results that [Parser.OnSlice] gives; that of a corpus is [Parser.Score].
func (r *Result) Score(m *compare.Metric) Score {
	score := Score{Value: r.Rate(func(run Run) float64 { return run.Totals[m].F1() }), Known: len(r.Runs) > 0}
	var values []float64
	for _, run := range r.Runs {
		if run.Status != Missing {
			values = append(values, run.Totals[m].F1())
		}
	}
	score.Spread = Deviation(values, score.Value)
	return score
}

// Deviation returns the standard deviation of some runs' scores about their mean, or 0 for one run.
func Deviation(values []float64, mean float64) float64 {
	if len(values) < 2 {
		return 0
	}
	squares := 0.0
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	return math.Sqrt(squares / float64(len(values)-1))
}

// A Parser is an entry with its results.
type Parser struct {
	*Entry
	Grid *Grid // nil unless it is one setting of many

	// metrics holds those that it has on some corpus. It is empty if none of its files could be used.
	metrics map[*compare.Metric]bool
	scored  bool // it has an output that was scored, or a published score
}

// On returns the parser's result on a corpus.
func (p *Parser) On(c *Corpus) *Result { return c.Result(p.Entry) }

// HasScores reports whether the parser has any score other than a 0 for want of output.
func (p *Parser) HasScores() bool { return p.scored }

// Listed reports whether the parser belongs on leaderboards and in tables of all
// parsers: it is no member of a grid, or the best one.
func (p *Parser) Listed() bool { return p.Grid == nil || p.Grid.Best == p }

// A Score is a metric's value, from 0 to 100.
type Score struct {
	Value  float64 // the mean over runs
	Spread float64 // the standard deviation over runs; 0 for one run
	Best   float64 // the score of the best run; 0 for one run
	Known  bool    // false: absent, which is not 0
}

// Score returns the parser's score on one corpus, or its macro-average over those
// of several that measure the metric. It depends on the parser's own files, the
// gold and the manifest, and never on another entry.
//
// A missing or invalid output counts as 0, and so does one that lacks a metric
// that the parser has elsewhere. Published scores are averaged only if all are there.
func (p *Parser) Score(m *compare.Metric, corpora ...*Corpus) Score {
	return p.average(m, corpora, func(run Run) float64 { return run.Totals[m].F1() })
}

// Rate is Score for another figure of a metric's counts, such as its precision.
// Published scores have none.
func (p *Parser) Rate(m *compare.Metric, corpora []*Corpus, rate func(Run) float64) Score {
	if p.IsReported() {
		return Score{}
	}
	return p.average(m, corpora, rate)
}

func (p *Parser) average(m *compare.Metric, corpora []*Corpus, rate func(Run) float64) Score {
	corpora = Measuring(corpora, p.Kind, m)
	if len(corpora) == 0 || p.scored && !p.metrics[m] {
		return Score{}
	}
	runs := 1
	for _, c := range corpora {
		r := p.On(c)
		if !r.Has(m) && (p.IsReported() || len(corpora) == 1 && r.Status == Scored) {
			return Score{}
		}
		if r.Status != Missing {
			runs = max(runs, len(r.Runs))
		}
	}
	onCorpus := func(c *Corpus) float64 { return p.On(c).reported[m] + p.On(c).Rate(rate) }
	score := Score{Value: Mean(corpora, onCorpus), Known: true}
	if runs == 1 {
		return score
	}
	// For the spread, each run has an average of its own. Where its file is
	// missing, the mean of the other runs stands in.
	var byRun []float64
	for i := range runs {
		exists := func(c *Corpus) bool { return i < len(p.On(c).Runs) && p.On(c).Runs[i].Status != Missing }
		if !slices.ContainsFunc(corpora, exists) {
			continue
		}
		byRun = append(byRun, Mean(corpora, func(c *Corpus) float64 {
			if exists(c) {
				return rate(p.On(c).Runs[i])
			}
			return onCorpus(c)
		}))
	}
	if len(byRun) > 1 {
		score.Spread, score.Best = Deviation(byRun, score.Value), slices.Max(byRun)
	}
	return score
}

// Measuring returns those of the corpora on which parsers of a kind can have a metric.
func Measuring(corpora []*Corpus, kind *compare.Kind, m *compare.Metric) []*Corpus {
	return list.Filter(corpora, func(c *Corpus) bool { return c.Measures(kind, m) })
}
