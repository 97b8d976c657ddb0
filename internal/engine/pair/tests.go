package pair

import (
	"slices"

	"github.com/corral/corral/internal/compare/significance"
)

// A pendingTest gathers the samples of the corpora of a place.
type pendingTest struct {
	place
	average significance.Average
	left    int // the corpora that it still lacks
}

// shownScopes returns those on which both parsers have the chosen metric. A study of one corpus has no average.
func (c *Comparison) shownScopes() (scopes []int) {
	for i, s := range c.catalog.Scopes {
		if c.bothHave(place{c.chosen.ranking, i}) && (!s.IsAverage || len(c.catalog.Corpora) > 1) {
			scopes = append(scopes, i)
		}
	}
	return scopes
}

// planTests takes over the stored tests, and lists the others that the tables show.
func (c *Comparison) planTests() {
	for i, own := range c.sides {
		for _, t := range own.Tests {
			if t.Rival != c.sides[1-i].index {
				continue
			}
			if i == 1 {
				t.Difference = t.Reversed()
			}
			c.tests[place{t.Ranking, t.Scope}] = t.Difference
		}
	}
	c.plan(c.chosen)
	for _, ranking := range c.rankings {
		c.plan(place{ranking, c.chosen.scope})
	}
	for _, scope := range c.shownScopes() {
		c.plan(place{c.chosen.ranking, scope})
	}
}

func (c *Comparison) plan(at place) {
	_, stored := c.tests[at]
	if stored || slices.ContainsFunc(c.pending, func(t *pendingTest) bool { return t.place == at }) {
		return
	}
	corpora := c.family(at).Corpora
	c.pending = append(c.pending, &pendingTest{place: at, left: len(corpora)})
	for _, corpus := range corpora {
		if !slices.Contains(c.corpora, corpus) {
			c.corpora = append(c.corpora, corpus)
		}
	}
}

// Left returns the number of corpora that are still to be resampled.
func (c *Comparison) Left() int { return len(c.corpora) }

// Step resamples one corpus, and returns false if none was left. Those of the verdict come first.
func (c *Comparison) Step() bool {
	if len(c.corpora) == 0 {
		return false
	}
	corpus := c.corpora[0]
	c.corpora = c.corpora[1:]
	var waiting []*pendingTest
	var metrics []string
	for _, t := range c.pending {
		if slices.Contains(c.family(t.place).Corpora, corpus) {
			waiting = append(waiting, t)
			metrics = append(metrics, c.catalog.Rankings[t.ranking].Metric)
		}
	}
	samples := c.resample(corpus, metrics)
	for i, t := range waiting {
		t.average.Add(c.catalog.Corpora[corpus].MeanGroup, samples[metrics[i]])
		t.left--
		if t.left == 0 {
			c.finish(t)
		}
	}
	return true
}

func (c *Comparison) finish(t *pendingTest) {
	d, _ := t.average.Sample().Pairs([]int{0, 1}).Between(0, 1)
	adjustment, _ := c.adjustment(t.place)
	d.Adjusted = adjustment.Adjust(d.P)
	c.tests[t.place], t.average = d, significance.Average{}
}

// resample returns the two parsers' samples of a corpus, by the name of the metric.
func (c *Comparison) resample(index int, metrics []string) map[string]*significance.Sample {
	corpus := &c.catalog.Corpora[index]
	gold := readGoldCounts(corpus.Gold)
	var counts [2][]Runs
	for i, s := range c.sides {
		counts[i] = readCounts(gold, s.Outputs[index].Counts)
	}
	var names []string
	var jobs []significance.Job
	for i, s := range corpus.Samplings {
		if slices.Contains(metrics, s.Metric) {
			names = append(names, s.Metric)
			first := significance.System{ID: c.sides[0].ID, Runs: counts[0][i]}
			second := significance.System{ID: c.sides[1].ID, Runs: counts[1][i]}
			jobs = append(jobs, c.catalog.job(s, first, second))
		}
	}
	samples := map[string]*significance.Sample{}
	for i, sample := range significance.ResampleAll(corpus.ID, jobs) {
		samples[names[i]] = sample
	}
	return samples
}

// SampleBeside resamples a corpus for a system that is not in the study, which comes
// first, and for a parser that is. It returns nil if the metric was not resampled there.
func (c *Catalog) SampleBeside(
	own significance.System, id string, rival *Results, index int, metric string,
) *significance.Sample {
	corpus := &c.Corpora[index]
	at := slices.IndexFunc(corpus.Samplings, func(s Sampling) bool { return s.Metric == metric })
	if at < 0 || corpus.Samplings[at].Units == 0 {
		return nil
	}
	runs := readCounts(readGoldCounts(corpus.Gold), rival.Outputs[index].Counts)[at]
	job := c.job(corpus.Samplings[at], own, significance.System{ID: id, Runs: runs})
	return significance.ResampleAll(corpus.ID, []significance.Job{job})[0]
}

func (c *Catalog) job(s Sampling, systems ...significance.System) significance.Job {
	bootstrap := significance.Bootstrap{Resamples: s.Resamples, Seed: c.Seed}
	return significance.Job{Bootstrap: bootstrap, Units: s.Units, Systems: systems}
}

// adjustment returns that of a place's test, and whether it is Holm's. Holm's method needs
// the tests of all pairs, so a test that Rankings has not made is adjusted by Bonferroni's.
func (c *Comparison) adjustment(at place) (a significance.Adjustment, isHolm bool) {
	family := c.family(at)
	if c.sides[0].score(at).Ranked && c.sides[1].score(at).Ranked {
		return family.Ranked, true
	}
	parsers := family.All
	if c.sides[0].Listed && c.sides[1].Listed {
		parsers = family.Listed
	}
	return significance.Adjustment{Tests: parsers * (parsers - 1) / 2}, false
}
