package manifest

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/spell"
)

// reported returns a parser's published scores. In full they are given by
// corpus and metric; a study of one corpus may leave the corpus out, and a
// corpus with one kind of gold the metric that ranks.
func (l *loader) reported(m member) map[string]map[string]float64 {
	reported := m.get("reported")
	if !reported.sound() {
		return nil
	}
	for _, key := range []string{"output", "command", "builtin"} {
		if m.get(key) != nil {
			l.fail(reported.line, "list the published scores as a parser of their own", "a parser cannot have both reported and %s", key)
		}
	}
	if len(reported.all()) == 0 {
		l.fail(reported.line, "write it as {CORPUS: {METRIC: SCORE}}", "reported holds no score")
	}
	scores := map[string]map[string]float64{}
	set := func(corpus string, metric compare.Metric, v *value) {
		if scores[corpus] == nil {
			scores[corpus] = map[string]float64{}
		}
		scores[corpus][string(metric)] = v.float()
		if 0 < v.float() && v.float() < 1 {
			l.warn(v.line, "write a percentage, such as 91.4 for 0.914", "the reported %s of %s is read as under 1%%", metric, v.text())
		}
	}
	for _, e := range reported.all() {
		metric, isMetric := compare.MetricNamed(e.key)
		switch {
		case isMetric && (e.text() != "" || e.faulty) && len(l.m.Corpora) == 1 && l.m.Corpora[0].ID != e.key:
			set(l.m.Corpora[0].ID, metric, e.value)
		case !l.isCorpus(e.key, e.line):
		case e.text() != "":
			set(e.key, l.rankingMetric(e), e.value)
		default:
			for _, score := range e.all() {
				if metric, known := compare.MetricNamed(score.key); known {
					set(e.key, metric, score.value)
				} else {
					l.fail(score.line, spell.Fix(score.key, metricNames()), "there is no metric %q", score.key)
				}
			}
		}
	}
	return scores
}

// rankingMetric returns the metric that a bare score for a corpus stands for.
func (l *loader) rankingMetric(score entry) compare.Metric {
	c := l.m.Corpora[slices.Index(l.corpusIDs(), score.key)]
	family, metric := compare.OfTrees, compare.F1
	if c.Trees == nil {
		family, metric = compare.OfDependencies, compare.LAS
	}
	if c.Trees != nil && (c.Dependencies != nil || l.m.Scoring.Preset == "unlabelled") {
		l.fail(score.line, "name it, as in {F1: "+score.text()+"}", "it is not clear which metric the score for %q is", c.ID)
	}
	for _, name := range l.m.Scoring.RankBy {
		if compare.Metric(name).Definition().Family == family {
			metric = compare.Metric(name)
		}
	}
	return metric
}

// seconds returns a parser's times by corpus. A study of one corpus may give a bare number.
func (l *loader) seconds(m member) map[string]float64 {
	v := m.get("seconds")
	if !v.sound() {
		return nil
	}
	if m.get("sentences_per_second") != nil {
		l.fail(v.line, "remove one", "a parser cannot have both seconds and sentences_per_second")
	}
	seconds := map[string]float64{}
	if v.text() != "" && len(l.m.Corpora) == 1 {
		seconds[l.m.Corpora[0].ID] = v.float()
	} else if v.text() != "" && !l.corporaInDoubt {
		l.fail(v.line, "map each corpus id to its time", "seconds gives one time, but there are %d corpora", len(l.m.Corpora))
	}
	for _, e := range v.all() {
		if l.isCorpus(e.key, e.line) {
			seconds[e.key] = e.float()
		}
	}
	return seconds
}
