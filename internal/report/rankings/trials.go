package rankings

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// trials runs the paired bootstrap while the corpora go by. Its systems are the
// study's parsers, by their Index.
type trials struct {
	*study.Study
	averages []scope
	samples  map[trialKey]*significance.Sample // of the averages
	corpora  map[trialKey]*corpusTrial
}

type trialKey struct {
	scope  string
	metric compare.Metric
}

// A corpusTrial is what is kept of one corpus's sample.
type corpusTrial struct {
	scores []significance.Estimate
	pairs  map[*field]*significance.Pairs // for each field that the metric ranks
}

func newTrials(s *study.Study) *trials {
	return &trials{s, averageScopes(s), map[trialKey]*significance.Sample{}, map[trialKey]*corpusTrial{}}
}

func (t *trials) bootstrap(m compare.Metric) significance.Bootstrap {
	return analysis.Bootstrap(t.Study, slices.ContainsFunc(study.Kinds[:], func(kind study.Kind) bool { return slices.Contains(t.RankChoices(kind), m) }))
}

// off reports whether the manifest asks for rankings without intervals and tests.
func (t *trials) off() bool { return t.Manifest.Analyses.Off["significance"] }

func (t *trials) Observe(d *study.Data) {
	if t.off() {
		return
	}
	// Metrics are resampled together if they have the same resamples.
	type batch struct {
		significance.Bootstrap
		sentences int
		metrics   []compare.Metric
		systems   [][]significance.System
	}
	var batches []*batch
	for _, definition := range compare.Definitions {
		m := definition.Metric
		if !d.Corpus.Measures(study.Trees, m) && !d.Corpus.Measures(study.Dependencies, m) {
			continue
		}
		systems, sentences := systemsOf(d, m)
		at := slices.IndexFunc(batches, func(b *batch) bool { return b.Bootstrap == t.bootstrap(m) && b.sentences == sentences })
		if at < 0 {
			at, batches = len(batches), append(batches, &batch{Bootstrap: t.bootstrap(m), sentences: sentences})
		}
		batches[at].metrics, batches[at].systems = append(batches[at].metrics, m), append(batches[at].systems, systems)
	}
	for _, b := range batches {
		for i, sample := range b.Resample(d.Corpus.ID, b.sentences, b.systems) {
			t.keep(d.Corpus, b.metrics[i], sample)
		}
	}
}

// systemsOf returns every parser's counts on a metric, and how many sentences they cover.
func systemsOf(d *study.Data, m compare.Metric) (systems []significance.System, sentences int) {
	systems = make([]significance.System, len(d.Outputs))
	for i, o := range d.Outputs {
		if o == nil || !slices.ContainsFunc(o.Runs, func(run compare.Scores) bool { return run[m] != nil }) {
			continue
		}
		systems[i].ID = o.Parser.ID
		for _, run := range o.Runs {
			systems[i].Runs, sentences = append(systems[i].Runs, run[m]), max(sentences, len(run[m]))
		}
	}
	return systems, sentences
}

func (t *trials) keep(c *study.Corpus, m compare.Metric, sample *significance.Sample) {
	trial := &corpusTrial{make([]significance.Estimate, len(t.Parsers)), map[*field]*significance.Pairs{}}
	par.For(len(t.Parsers), func(i int) { trial.scores[i] = sample.Score(i) })
	for _, f := range fields {
		if f.rankBy(t.Study, c) == m {
			trial.pairs[f] = sample.Pairs(analysis.ParserIndexes(slices.DeleteFunc(f.parsers(t.Study), (*study.Parser).IsReported)))
		}
	}
	t.corpora[trialKey{c.ID, m}] = trial
	for _, average := range t.averages {
		if key := (trialKey{average.id, m}); slices.Contains(average.corpora, c) {
			if t.samples[key] == nil {
				t.samples[key] = new(significance.Sample)
			}
			t.samples[key].Add(sample)
		}
	}
}

// estimate returns a parser's score with its interval, or zeros if it was not resampled.
func (t *trials) estimate(s scope, m compare.Metric, p *study.Parser) significance.Estimate {
	if sample := t.samples[trialKey{s.id, m}]; sample != nil {
		return sample.Score(p.Index)
	}
	if trial := t.corpora[trialKey{s.id, m}]; trial != nil {
		return trial.scores[p.Index]
	}
	return significance.Estimate{}
}

// pairs tests parsers of a field against each other. On a single corpus, only
// the ranking metric has tests; for any other the result is nil.
func (t *trials) pairs(s scope, m compare.Metric, f *field, parsers []*study.Parser) *significance.Pairs {
	if sample := t.samples[trialKey{s.id, m}]; sample != nil {
		return sample.Pairs(analysis.ParserIndexes(parsers))
	}
	if trial := t.corpora[trialKey{s.id, m}]; trial != nil && trial.pairs[f] != nil {
		return trial.pairs[f].Among(analysis.ParserIndexes(parsers))
	}
	return nil
}

func (t *trials) method() page.Method {
	main, side := analysis.Bootstrap(t.Study, true), analysis.Bootstrap(t.Study, false)
	fewer := ""
	if side != main {
		fewer = "As the study is large, measures that do not rank the parsers use the first " + page.Whole(side.Resamples) + ". "
	}
	method := page.Method{ID: "significance", Title: "Rankings and significance", Paragraphs: []page.Text{
		page.Plain("Parsers are ranked by the mean of their scores on the corpora, without the development corpora. A missing or invalid output scores 0. " +
			"Scores that are equal to two decimals share a rank."),
		page.Textf("Intervals hold the middle 95%% of a paired bootstrap over sentences, with the same %s resamples for every parser and seed %d. %s"+
			"An average is resampled within each corpus. Where a parser splits sentences its own way, its words count with the gold sentence that "+
			"holds their first character. For a parser with k runs, each resample draws k − 1 of them, so that the variance of their mean is not understated.",
			page.Whole(main.Resamples), main.Seed, fewer),
		page.Plain("A p-value is two-sided: twice the share of resamples in which the difference vanishes or changes sign. It has two lower bounds: the p of Student's t " +
			"for the bootstrap's standard error, which is used alone if there are fewer than ten such resamples, and the lowest p that a sign test " +
			"could give on the sentences where the two parsers differ. Holm's method adjusts it over all pairs of parsers of one kind, and a difference " +
			"is significant if that is below 0.05. Two parsers that cannot be told apart may still differ by less than the test set can show."),
	}}
	if t.off() {
		method.Paragraphs = append(method.Paragraphs[:1], page.Plain("The manifest switches significance off, so no difference in rank has been tested."))
		return method
	}
	method.Citations = []page.Citation{analysis.EfronTibshirani, analysis.Holm}
	return method
}
