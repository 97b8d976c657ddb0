package significance

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/corral/corral/internal/compare"
)

// fixed is a score in whole units, so that sums do not depend on their order.
type fixed int64

const point = 1 << 32 // the units in one percentage point

func f1(correct, total int64) fixed {
	return fixed(200 * point * float64(correct) / float64(max(1, total)))
}

// A Sample holds several systems' scores on one metric in every resample of a
// corpus, or of an [Average] of several.
type Sample struct {
	corpora, sentences int
	terms              int      // the corpora or groups whose mean it is
	systems            []scores // summed over the terms
	differ             []uint8  // for each pair, the sentences on which their counts differ, up to plenty
}

// plenty is a number of differing sentences that limits no p-value of interest.
const plenty = 64

type scores struct {
	runs      []fixed // on the corpus as it is
	resampled []fixed
}

func newSample(systems []System, sentences, resamples int) *Sample {
	s := &Sample{corpora: 1, terms: 1, sentences: sentences, systems: make([]scores, len(systems))}
	zeros, noCounts, runs := make([]fixed, resamples), make([]compare.Counts, sentences), make([][][]compare.Counts, len(systems))
	for i, system := range systems {
		s.systems[i].resampled = zeros
		if len(system.Runs) > 0 {
			s.systems[i].resampled = make([]fixed, resamples)
		}
		for _, counts := range system.Runs {
			c := compare.Sum(counts)
			s.systems[i].runs = append(s.systems[i].runs, f1(int64(c.Correct), int64(c.Gold+c.Predicted)))
		}
		runs[i] = filledRuns(system, noCounts)
		for _, earlier := range runs[:i] {
			s.differ = append(s.differ, differing(runs[i], earlier))
		}
	}
	return s
}

// filledRuns returns a system's runs, with the given zeros for any that it lacks.
func filledRuns(s System, zeros []compare.Counts) [][]compare.Counts {
	runs := slices.Repeat([][]compare.Counts{zeros}, max(1, len(s.Runs)))
	for i, counts := range s.Runs {
		if counts != nil {
			runs[i] = counts
		}
	}
	return runs
}

// differing counts the sentences on which the runs of two systems do not all agree.
func differing(a, b [][]compare.Counts) (n uint8) {
	for i := 0; i < len(a[0]) && n < plenty; i++ {
		differs := func(run []compare.Counts) bool { return run[i] != a[0][i] }
		if slices.ContainsFunc(b, differs) || slices.ContainsFunc(a[1:], differs) {
			n++
		}
	}
	return n
}

// An Estimate is a score, or a difference of scores, with its 95% interval.
type Estimate struct{ Value, Low, High float64 }

// Score returns a system's score, which is the mean of its runs.
func (s *Sample) Score(system int) Estimate {
	return s.estimate(spreadOf(s.systems[system].runs).mean, s.systems[system].resampled, spreadOf(s.systems[system].resampled))
}

func (s *Sample) estimate(value float64, resampled []fixed, sp spread) Estimate {
	unit := point * float64(s.terms)
	low, high := percentiles(resampled, sp)
	return Estimate{value / unit, float64(low) / unit, float64(high) / unit}
}

// A Difference is one system's score less another's.
type Difference struct {
	Estimate
	P        float64 // two-sided
	Adjusted float64 // by Holm's method, over all the pairs that were tested together
}

// Real reports whether the difference is significant after adjustment.
func (d Difference) Real() bool { return d.Adjusted < Level }

// difference tests one pair. Its p-value is twice the share of resamples that
// fall on the other side of zero, with two guards. Counting cannot resolve the
// small p that many pairs call for, and is too bold with few sentences or runs;
// so p is at least what Student's t gives for the bootstrap's standard error,
// and that alone once fewer than ten resamples are left to count. And n
// differing sentences cannot show more than n coins that all fall alike.
func (s *Sample) difference(a, b int, scratch []fixed) Difference {
	first, second := s.systems[a], s.systems[b]
	above, below := subtract(scratch, first.resampled, second.resampled)
	sp, value := spreadOf(scratch), spreadOf(first.runs).mean-spreadOf(second.runs).mean
	d := Difference{Estimate: s.estimate(value, scratch, sp)}
	d.P = max(s.student(value, sp.variance, first.runs, second.runs), math.Ldexp(2, -int(s.differ[compare.PairIndex(a, b)])))
	if against := len(scratch) - max(above, below); against >= 10 {
		d.P = max(d.P, 2*float64(against+1)/float64(len(scratch)+1))
	}
	d.P = min(1, d.P)
	return d
}

// subtract sets each difference, and returns how many are above zero and how many below.
func subtract(differences, first, second []fixed) (above, below int) {
	first, second = first[:len(differences)], second[:len(differences)]
	for i := range differences {
		d := first[i] - second[i]
		differences[i] = d
		above += isNegative(-d)
		below += isNegative(d)
	}
	return above, below
}

// Less returns a system's score on this corpus less its score on another. The two
// samples are of the same systems, and were drawn independently. P is not adjusted.
func (s *Sample) Less(other *Sample, system int) Difference {
	here, there := s.systems[system], other.systems[system]
	if len(here.runs) == len(there.runs) {
		// A run is one model on both corpora, so only its difference varies from run to run.
		here.runs = slices.Clone(here.runs)
		for i, score := range there.runs {
			here.runs[i] -= score
		}
		there.runs = nil
	}
	// The smaller corpus limits what can be shown.
	units := min(s.sentences, other.sentences)
	pair := Sample{
		corpora: 1, terms: 1, sentences: units, systems: []scores{here, there}, differ: []uint8{uint8(min(plenty, units))},
	}
	return pair.difference(0, 1, make([]fixed, len(here.resampled)))
}

// student returns the two-sided p of a difference with the given variance. The
// degrees of freedom are Satterthwaite's, from the sentences and each system's runs.
func (s *Sample) student(value, variance float64, runs ...[]fixed) float64 {
	free := float64(s.sentences - s.corpora)
	if value == 0 || free <= 0 {
		return 1
	}
	ofRuns, doubt := 0.0, 0.0
	for _, scores := range runs {
		if k := float64(len(scores)); k > 1 {
			part := spreadOf(scores).variance / k
			ofRuns, doubt = ofRuns+part, doubt+part*part/(k-1)
		}
	}
	ofSentences := max(0, variance-ofRuns) * float64(s.sentences) / free
	variance = ofRuns + ofSentences
	if variance == 0 {
		return 0
	}
	degrees := variance * variance / (doubt + ofSentences*ofSentences/free)
	return mathext.RegIncBeta(degrees/2, 0.5, degrees/(degrees+value*value/variance))
}
