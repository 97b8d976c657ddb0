package significance

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare"
)

// A corpus is made-up sentences, some harder than others for every parser.
type corpus struct {
	random  *rand.Rand
	lengths []int
	hard    []float64
}

func newCorpus(seed, sentences int) corpus {
	c := corpus{random: rand.New(rand.NewPCG(uint64(seed), 7))}
	for range sentences {
		c.lengths = append(c.lengths, 3+int(15*c.random.ExpFloat64()))
		c.hard = append(c.hard, 0.2*c.random.Float64())
	}
	return c
}

// run returns the counts of a parser that errs on a share of even the easiest words.
func (c corpus) run(errs float64) []compare.Counts {
	counts := make([]compare.Counts, len(c.lengths))
	for i, n := range c.lengths {
		for range n {
			counts[i].Add(compare.Hit(c.random.Float64() > errs+c.hard[i]))
		}
	}
	return counts
}

func (c corpus) systems(errs ...float64) []System {
	systems := make([]System, len(errs))
	for i := range errs {
		systems[i] = System{fmt.Sprint(i), [][]compare.Counts{c.run(errs[i])}}
	}
	return systems
}

func resample(resamples int, id string, systems []System) *Sample {
	return Bootstrap{resamples, 1}.Resample(id, len(systems[0].Runs[0]), [][]System{systems})[0]
}

func firstPair(s *Sample) Difference {
	d, _ := s.Pairs([]int{0, 1}).Between(0, 1)
	return d
}

func TestFalseAlarmsAreAboutOneInTwenty(t *testing.T) {
	const trials = 1000
	for name, sample := range map[string]func(trial int) *Sample{
		"one corpus": func(trial int) *Sample { return resample(1000, "a", newCorpus(trial, 100).systems(0.1, 0.1)) },
		"macro-average": func(trial int) *Sample {
			var s Average
			s.Add("", resample(1000, "a", newCorpus(trial, 40).systems(0.3, 0.3)))
			s.Add("", resample(1000, "b", newCorpus(trials+trial, 80).systems(0.1, 0.1)))
			return s.Sample()
		},
		"runs that vary": func(trial int) *Sample {
			c, systems := newCorpus(trial, 50), []System{{ID: "a"}, {ID: "b"}}
			for i := range 8 {
				systems[i%2].Runs = append(systems[i%2].Runs, c.run(0.25+0.06*c.random.NormFloat64()))
			}
			return resample(1000, "a", systems)
		},
	} {
		alarms := 0
		for trial := range trials {
			if firstPair(sample(trial)).Real() {
				alarms++
			}
		}
		t.Logf("%s: %d false alarms in %d", name, alarms, trials)
		if alarms < 30 || alarms > 70 {
			t.Errorf("%s: want about %d", name, trials/20)
		}
	}
}

func TestPackedSumsEqualPlainOnes(t *testing.T) {
	c := newCorpus(1, 700)
	systems := c.systems(make([]float64, 50)...)
	for i := range c.lengths {
		systems[1].Runs[0][i] = compare.Fraction(1 - float64(i%3)/1e6)
		systems[2].Runs[0][i] = compare.Counts{Correct: 255, Gold: 256, Predicted: 256}
	}
	systems[3].Runs[0][5] = compare.Counts{Correct: 9000, Gold: 10000, Predicted: 9500}
	s, drawn := resample(600, "a", systems), make([]uint32, 700)
	for r := range 600 {
		draw(Bootstrap{Seed: 1}.stream("corpus", "a"), r, drawn, 700)
		for i, system := range systems {
			var sum compare.Counts
			for _, sentence := range drawn {
				sum.Add(system.Runs[0][sentence])
			}
			if got := float64(s.systems[i].resampled[r]) / point; math.Abs(got-sum.F1()) > 1e-8 {
				t.Fatalf("system %d, resample %d: %v, want %v", i, r, got, sum.F1())
			}
		}
	}
}

func TestIntervalOfAProportionIsTheBinomialOne(t *testing.T) {
	counts := make([]compare.Counts, 2000)
	for i := range counts {
		counts[i] = compare.Hit(i%5 > 0)
	}
	got := resample(10000, "a", []System{{Runs: [][]compare.Counts{counts}}}).Score(0)
	low, high := Proportion(1600, 2000)
	if got.Value != 80 || math.Abs(got.Low-low) > 0.1 || math.Abs(got.High-high) > 0.1 {
		t.Errorf("got %+v, want 80 within %.2f to %.2f", got, low, high)
	}
}

func TestPercentilesOfSkewedScores(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, shape := range []func() float64{random.NormFloat64, random.ExpFloat64, random.Float64} {
		scores := make([]fixed, 999)
		for i := range scores {
			scores[i] = fixed(1000 * shape())
		}
		low, high := percentiles(scores, spreadOf(scores))
		if slices.Sort(scores); low != scores[24] || high != scores[974] {
			t.Errorf("got %d to %d, want %d to %d", low, high, scores[24], scores[974])
		}
	}
}

func TestRealDifferencesSurviveManyPairs(t *testing.T) {
	errs, all := make([]float64, 26), make([]int, 26)
	for i := range errs {
		errs[i], all[i] = 0.05*float64(i/2), i
	}
	pairs := resample(2000, "a", newCorpus(1, 500).systems(errs...)).Pairs(all)
	if d, _ := pairs.Between(0, 2); !d.Real() || d.Low <= 0 {
		t.Errorf("five points among %d pairs: %+v", pairs.Len(), d)
	}
	if d, _ := pairs.Between(0, 1); d.Real() {
		t.Errorf("equal parsers: %+v", d)
	}
}

func TestAFewSentencesProveNothing(t *testing.T) {
	for _, c := range []struct{ sentences, better int }{{1, 1}, {3, 3}, {500, 0}, {500, 5}} {
		a := slices.Repeat([]compare.Counts{compare.Of(5, 10)}, c.sentences)
		b := slices.Clone(a)
		for i := range c.better {
			a[i].Correct = 10
		}
		d := firstPair(resample(2000, "a", []System{{Runs: [][]compare.Counts{a}}, {Runs: [][]compare.Counts{b}}}))
		if !(d.P > Level) {
			t.Errorf("better on %d of %d sentences: %+v", c.better, c.sentences, d)
		}
	}
}

func TestAMissingOutputScoresZeroInTheAverage(t *testing.T) {
	systems := newCorpus(1, 100).systems(0.1, 0.1)
	whole := resample(1000, "a", systems)
	systems[1].Runs = nil
	var s Average
	s.Add("", resample(1000, "b", systems))
	s.Add("", whole)
	if got, want := s.Sample().Score(1), whole.Score(1); got != (Estimate{want.Value / 2, want.Low / 2, want.High / 2}) {
		t.Errorf("got %+v, want half of %+v", got, want)
	}
}

func TestTwoCorporaOfOneKindDifferOnceInTwenty(t *testing.T) {
	const trials = 500
	alarms := 0
	for trial := range trials {
		large := resample(500, "a", newCorpus(trial, 120).systems(0.1))
		small := resample(500, "b", newCorpus(trials+trial, 40).systems(0.1))
		if small.Less(large, 0).P < Level {
			alarms++
		}
	}
	if alarms < trials/50 || alarms > trials/12 {
		t.Errorf("%d false alarms in %d trials", alarms, trials)
	}
	easy, hard := resample(500, "a", newCorpus(1, 120).systems(0.1)), resample(500, "b", newCorpus(2, 40).systems(0.4))
	if d := hard.Less(easy, 0); d.P > 0.001 || d.High > -15 || d.Value != hard.Score(0).Value-easy.Score(0).Value {
		t.Errorf("a much harder corpus gives %+v", d)
	}
}

func TestEachGroupWeighsTheSame(t *testing.T) {
	easy := resample(1000, "a", newCorpus(1, 100).systems(0.1, 0.1))
	hard := resample(1000, "b", newCorpus(2, 100).systems(0.4, 0.3))
	var plain, grouped Average
	plain.Add("", easy)
	plain.Add("", hard)
	for range 3 {
		grouped.Add("easy", easy)
	}
	grouped.Add("hard", hard)
	if got, want := grouped.Sample().Score(1), plain.Sample().Score(1); got != want {
		t.Errorf("with one corpus three times in its group, got %+v, want %+v", got, want)
	}
}

func TestSameOnAnyNumberOfCores(t *testing.T) {
	systems := newCorpus(1, 200).systems(0.1, 0.2)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := resample(3000, "a", systems)
	runtime.GOMAXPROCS(4)
	if !reflect.DeepEqual(one, resample(3000, "a", systems)) {
		t.Error("the samples differ")
	}
}

// BenchmarkCorpus is a typical corpus of a shared task: 26 parsers and five metrics.
func BenchmarkCorpus(b *testing.B) {
	c, all := newCorpus(1, 1200), make([]int, 26)
	metrics := make([][]System, 5)
	for m := range metrics {
		metrics[m] = c.systems(make([]float64, len(all))...)
	}
	for i := range all {
		all[i] = i
	}
	for b.Loop() {
		Bootstrap{10000, 1}.Resample("a", 1200, metrics)[0].Pairs(all)
	}
}
