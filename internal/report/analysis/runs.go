package analysis

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
)

// ByOutput keeps what an analysis counts in each run of each parser on each
// corpus. The zero value is ready to use.
type ByOutput[T any] struct {
	runs map[outputKey][]T
}

type outputKey struct {
	entry  *study.Entry
	corpus *study.Corpus
}

// Observe counts the outputs on all cores, and keeps the counts.
func (b *ByOutput[T]) Observe(outputs []*study.Output, count func(*study.Output) T) {
	for i, counts := range par.Map(outputs, count) {
		b.Add(outputs[i].Entry, outputs[i].Corpus, counts)
	}
}

// ObserveParses is ByOutput.Observe for the outputs of one structure: the one whose parses count takes.
func ObserveParses[P structure.Parses, T any](b *ByOutput[T], d *study.Data, count func(*study.Output, P) T) {
	outputs, _ := study.With[P](d.Outputs)
	b.Observe(outputs, func(o *study.Output) T { return count(o, o.Parses.(P)) })
}

// Add keeps the counts of a parser's next run on a corpus.
func (b *ByOutput[T]) Add(e *study.Entry, c *study.Corpus, counts T) {
	if b.runs == nil {
		b.runs = map[outputKey][]T{}
	}
	key := outputKey{e, c}
	b.runs[key] = append(b.runs[key], counts)
}

// Has reports whether anything is kept of a parser on a corpus.
func (b *ByOutput[T]) Has(p *study.Parser, c *study.Corpus) bool {
	return b.runs[outputKey{p.Entry, c}] != nil
}

// Pool returns the counts of the parsers on the corpora.
func (b *ByOutput[T]) Pool(corpora []*study.Corpus, parsers ...*study.Parser) compare.Pool[T] {
	var pool compare.Pool[T]
	for _, p := range parsers {
		for _, c := range corpora {
			if runs := b.runs[outputKey{p.Entry, c}]; runs != nil {
				pool = append(pool, runs)
			}
		}
	}
	return pool
}

// Mean returns a parser's average over the corpora of a score of each run. As in
// all scores, an invalid run counts as 0, and so does a corpus without any run.
func (b *ByOutput[T]) Mean(p *study.Parser, corpora []*study.Corpus, score func(T) float64) float64 {
	return study.Mean(corpora, func(c *study.Corpus) (mean float64) {
		runs := b.runs[outputKey{p.Entry, c}]
		for _, run := range runs {
			mean += score(run) / float64(len(runs)+len(p.On(c).With(study.Invalid)))
		}
		return mean
	})
}

// FirstRunNotes returns the note for a table that can count only one run of each
// parser, if any of the parsers has several.
func FirstRunNotes(parsers ...*study.Parser) []page.Text {
	var names []page.Span
	for _, p := range parsers {
		if p.HasRuns {
			names = append(names, ParserName(p))
		}
	}
	if names == nil {
		return nil
	}
	return []page.Text{page.Textf("Only the first run is counted here, not the mean of the runs, for %v.", page.Join(names, ", "))}
}
