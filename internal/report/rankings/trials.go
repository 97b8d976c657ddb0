package rankings

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// trials runs the paired bootstrap while the corpora go by. Its systems are the
// study's parsers, by their Index.
type trials struct {
	averages map[trialKey]*significance.Average
	corpora  map[trialKey]*corpusTrial
}

type trialKey struct {
	scope  string
	metric *compare.Metric
}

// A corpusTrial is what is kept of one corpus's sample.
type corpusTrial struct {
	scores []significance.Estimate
	pairs  map[*field]*significance.Pairs // for each field that the metric ranks
}

func newTrials() *trials {
	return &trials{map[trialKey]*significance.Average{}, map[trialKey]*corpusTrial{}}
}

func (t *trials) observe(d *study.Data) {
	metrics, jobs := jobsOf(d)
	for i, sample := range significance.ResampleAll(d.Corpus.ID, jobs) {
		t.keep(d, metrics[i], sample)
	}
}

func enteredFields(s *study.Study) []*field {
	return list.Filter(fields, func(f *field) bool { return f.entered(s) })
}

// jobsOf returns the metrics on which a corpus is resampled, and the job of each.
func jobsOf(d *study.Data) (metrics []*compare.Metric, jobs []significance.Job) {
	entered := enteredFields(d.Study)
	for _, m := range catalog.Metrics() {
		if !slices.ContainsFunc(entered, func(f *field) bool { return f.measures(d.Corpus, m) }) {
			continue
		}
		ranks := slices.ContainsFunc(entered, func(f *field) bool { return slices.Contains(f.choices(d.Study, d.Corpus), m) })
		job := significance.Job{Bootstrap: analysis.Bootstrap(d.Study, ranks)}
		job.Systems, job.Units = systemsOf(d, m)
		metrics, jobs = append(metrics, m), append(jobs, job)
	}
	return metrics, jobs
}

// systemsOf returns every parser's counts on a metric, and how many sentences or documents they cover.
func systemsOf(d *study.Data, m *compare.Metric) (systems []significance.System, sentences int) {
	systems = make([]significance.System, len(d.Entries))
	columns := map[*study.Entry]map[int][]compare.Counts{} // by run
	for _, o := range d.Outputs {
		if column := o.Table[m]; column != nil {
			if columns[o.Entry] == nil {
				columns[o.Entry] = map[int][]compare.Counts{}
			}
			columns[o.Entry][o.Run], sentences = column, max(sentences, len(column))
		}
	}
	for e, byRun := range columns {
		systems[e.Index].ID = e.ID
		for i, run := range d.Corpus.Result(e).Runs {
			if run.Status != study.Missing {
				systems[e.Index].Runs = append(systems[e.Index].Runs, byRun[i])
			}
		}
	}
	return analysis.InUnits(d.Corpus, systems, sentences)
}

func (t *trials) keep(d *study.Data, m *compare.Metric, sample *significance.Sample) {
	trial := &corpusTrial{make([]significance.Estimate, len(d.Entries)), map[*field]*significance.Pairs{}}
	par.For(len(d.Entries), func(i int) { trial.scores[i] = sample.Score(i) })
	for _, f := range enteredFields(d.Study) {
		members := list.Filter(d.Entries, func(e *study.Entry) bool { return slices.Contains(f.kinds, e.Kind) && !e.IsReported() })
		if mayRank(d, f, members, m) {
			indexes := make([]int, len(members))
			for i, e := range members {
				indexes[i] = e.Index
			}
			// Only one setting of a grid will be ranked, though it is not yet known which.
			mayMeet := func(a, b int) bool { return !d.InOneGrid(d.Entries[a], d.Entries[b]) }
			trial.pairs[f] = sample.SomePairs(indexes, mayMeet)
		}
	}
	t.corpora[trialKey{d.Corpus.ID, m}] = trial
	for _, average := range d.Corpus.Averages {
		key := trialKey{average, m}
		if t.averages[key] == nil {
			t.averages[key] = new(significance.Average)
		}
		t.averages[key].Add(d.Corpus.MeanGroup, sample)
	}
}

// mayRank reports whether a metric may come to rank a field, as far as one corpus
// shows: most of its members have none of the choices before it.
func mayRank(d *study.Data, f *field, members []*study.Entry, m *compare.Metric) bool {
	for _, choice := range f.choices(d.Study, d.Corpus) {
		if choice == m {
			return true
		}
		if having := list.Filter(members, func(e *study.Entry) bool { return d.Corpus.Result(e).Has(choice) }); 2*len(having) > len(members) {
			return false
		}
	}
	return false
}

// An outcome is what the bootstrap found on one scope and metric. Both fields are
// nil if it did not run there.
type outcome struct {
	average *significance.Sample
	corpus  *corpusTrial
}

func (t *trials) on(s study.Scope, m *compare.Metric) outcome {
	o := outcome{average: t.averages[trialKey{s.ID, m}].Sample()}
	if len(s.Corpora) == 1 { // An average of one corpus has that corpus's tests.
		o.corpus = t.corpora[trialKey{s.Corpora[0].ID, m}]
	}
	return o
}

// estimate returns a parser's score with its interval, if it was resampled.
func (o outcome) estimate(p *study.Parser) (significance.Estimate, bool) {
	switch {
	case o.average != nil:
		return o.average.Score(p.Index), true
	case o.corpus != nil:
		return o.corpus.scores[p.Index], true
	}
	return significance.Estimate{}, false
}

// pairs tests parsers of a field against each other. On a single corpus, only
// the ranking metric has tests; for any other the result is nil.
func (o outcome) pairs(f *field, parsers []*study.Parser) *significance.Pairs {
	switch {
	case o.corpus != nil && o.corpus.pairs[f] != nil:
		return o.corpus.pairs[f].Among(analysis.ParserIndexes(parsers))
	case o.average != nil:
		return o.average.Pairs(analysis.ParserIndexes(parsers))
	}
	return nil
}

func method(s *study.Study) page.Method {
	main, side := analysis.Bootstrap(s, true), analysis.Bootstrap(s, false)
	fewer := ""
	if side != main {
		fewer = "As the study is large, metrics that do not rank the parsers use the first " + numeral.Of(side.Resamples) + ". "
	}
	average := "the mean of their scores on the corpora, without the development corpora."
	if s.Manifest.Scoring.AveragesGroups() {
		average = "the mean over the groups of their mean scores on each group's corpora, without the development " +
			"corpora. Every group thus weighs the same, here and in all other averages, and a corpus that is in no " +
			"group counts as one. Tables that say “pooled” add up counts instead."
	}
	method := page.Method{ID: "significance", Title: "Rankings and significance", Paragraphs: []page.Text{
		page.Textf("Parsers are ranked by %s A missing or invalid output scores 0. "+
			"Scores that are equal to two decimals share a rank.", average),
		page.Textf("Intervals hold the middle 95%% of a paired bootstrap over sentences, with the same %s resamples for every parser and seed %d. %s"+
			"An average is resampled within each corpus. Where a parser splits sentences its own way, its words count with the gold sentence that "+
			"holds their first character. For a parser with k runs, each resample draws k − 1 of them, so that the variance of their mean is not understated.",
			numeral.Of(main.Resamples), main.Seed, fewer),
		page.Plain("A p-value is two-sided: twice the share of resamples in which the difference vanishes or changes sign. It has two lower bounds: the p of Student's t " +
			"for the bootstrap's standard error, which is used alone if there are fewer than ten such resamples, and the lowest p that a sign test " +
			"could give on the sentences where the two parsers differ. Holm's method adjusts it over all pairs of parsers of one kind, and a difference " +
			"is significant if that is below 0.05. Two parsers that cannot be told apart may still differ by less than the test set can show."),
	}}
	if s.Manifest.Analyses.Off["significance"] {
		method.Paragraphs = append(method.Paragraphs[:1], page.Plain("The manifest switches significance off, so no difference in rank has been tested."))
		return method
	}
	if s.Manifest.Analyses.Significance.ByDocument() {
		method.Paragraphs = slices.Insert(method.Paragraphs, 2, page.Plain("Where the gold marks documents, the "+
			"bootstrap draws whole documents in place of sentences, since the sentences of one document tend to be "+
			"hard or easy together. The lower bounds of p then count documents too. The notes above name any corpus "+
			"without such marks."))
	}
	method.Citations = []page.Citation{analysis.EfronTibshirani, analysis.Holm}
	return method
}
