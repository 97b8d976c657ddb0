package study

import (
	"math"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/list"
)

// Status says what became of a parser on a corpus.
type Status int

const (
	NotApplicable Status = iota // the corpus has no gold of its kind, or no score was published
	Scored
	Missing  // there is no file; it scores 0
	Invalid  // the file cannot be read or lined up with the gold; it scores 0
	Reported // published scores stand in for an output
)

func (s Status) String() string {
	return [...]string{"not applicable", "scored", "missing", "invalid", "reported"}[s]
}

// Totals are the counts of a whole corpus, for each metric that applies.
type Totals map[compare.Metric]compare.Counts

// A Result is what is kept of a parser's output on a corpus. With several
// runs, all but Runs describes the first run that could be scored.
type Result struct {
	Status   Status
	Totals   Totals
	Runs     []Totals // one for each run; nil for a run that is missing or invalid, which scores 0
	Failed   int      // the sentences without a parse
	Aligned  bool     // trees in other tokens or sentences than the gold's, aligned by characters
	Rejected bool     // the official scorer would refuse the file
	Brackets Brackets // for trees
	Evalb    Brackets // the same, as evalb gives them
	Dropped  []int    // the sentences, from 1, that evalb leaves out

	MissingRuns, InvalidRuns int

	reported map[compare.Metric]float64
}

// Brackets are the summaries of all sentences, and of those up to the cut-off.
type Brackets struct{ All, Short bracket.Summary }

func (r *Result) has(m compare.Metric) bool {
	_, counted := r.Totals[m]
	_, reported := r.reported[m]
	return counted || reported
}

// A Score is a metric's value, from 0 to 100.
type Score struct {
	Value  float64 // the mean over runs
	Spread float64 // the standard deviation over runs; 0 for one run
	Known  bool    // false: absent, which is not 0
}

// Measures reports whether any parser of the given kind has the metric on the corpus.
func (c *Corpus) Measures(kind Kind, m compare.Metric) bool { return c.metrics[kind][m] }

// Score returns the parser's score on one corpus, or its macro-average over
// those of several that measure the metric. A missing or invalid output counts
// as 0, and so does one that lacks a metric that the parser has elsewhere.
// Published scores are averaged only if all are there. Call it after Each.
func (p *Parser) Score(m compare.Metric, corpora ...*Corpus) Score {
	corpora = list.Filter(corpora, func(c *Corpus) bool { return c.Measures(p.Kind, m) })
	if len(corpora) == 0 || !p.offers(m) {
		return Score{}
	}
	runs := 1
	for _, c := range corpora {
		r := p.Results[c.Index]
		if !r.has(m) && (p.IsReported() || len(corpora) == 1 && r.Status == Scored) {
			return Score{}
		}
		runs = max(runs, len(r.Runs))
	}
	averages := make([]float64, runs)
	for _, c := range corpora {
		r := p.Results[c.Index]
		for run := range averages {
			averages[run] += r.reported[m]
			if run < len(r.Runs) {
				averages[run] += r.Runs[run][m].F1()
			}
		}
	}
	score := Score{Known: true}
	for run := range averages {
		averages[run] /= float64(len(corpora))
		score.Value += averages[run] / float64(runs)
	}
	if runs > 1 {
		for _, average := range averages {
			score.Spread += (average - score.Value) * (average - score.Value)
		}
		score.Spread = math.Sqrt(score.Spread / float64(runs-1))
	}
	return score
}

// offers reports whether the parser has the metric somewhere, or has no score at all.
func (p *Parser) offers(m compare.Metric) bool {
	scored := false
	for _, r := range p.Results {
		if r.has(m) {
			return true
		}
		scored = scored || r.Status == Scored || r.Status == Reported
	}
	return !scored
}
