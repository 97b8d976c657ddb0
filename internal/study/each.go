package study

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
)

// Each reads and scores the corpora and calls visit on each, in order. The next
// corpus is read meanwhile. Once there is an error, the rest are only checked.
// The error is the problem.List of all problems.
func (s *Study) Each(visit func(*Data)) error {
	loaded := make(chan *Data)
	go func() {
		defer close(loaded)
		for _, c := range s.Corpora {
			loaded <- s.load(c)
		}
	}()
	for d := range loaded {
		if d != nil && !s.failed() {
			visit(d)
		}
	}
	for _, g := range s.Grids {
		s.pickBest(g)
	}
	if !s.failed() {
		s.checkRankBy()
	}
	return s.Problems().Err()
}

// load returns a corpus with its outputs, or nil if its gold is bad.
func (s *Study) load(c *Corpus) *Data {
	d := &Data{Study: s, Corpus: c, Outputs: make([]*Output, len(s.Parsers))}
	if err := d.readGold(); err != nil {
		d.Warn(problem.From(err)...)
		return nil
	}
	par.For(len(s.Parsers), func(i int) { d.Outputs[i] = d.loadOutput(s.Parsers[i]) })
	if c.Hidden {
		d.maskLabels()
	}
	d.noteMetrics()
	return d
}

// noteMetrics records what the corpus measures. The main metrics count even if
// every output is missing, so that the corpus stays in the averages.
func (d *Data) noteMetrics() {
	c := d.Corpus
	c.metrics = [len(Kinds)]map[compare.Metric]bool{{}, {}}
	for _, p := range d.Study.Parsers {
		r := p.Results[c.Index]
		for m := range r.Totals {
			c.metrics[p.Kind][m] = true
		}
		for m := range r.reported {
			c.metrics[p.Kind][m] = true
		}
	}
	for _, kind := range Kinds {
		if len(d.Scored(kind)) == 0 && c.Has(kind) {
			for _, m := range d.dueMetrics(kind) {
				c.metrics[kind][m] = true
			}
		}
	}
}

// dueMetrics returns the metrics that a full output of the given kind would get.
func (d *Data) dueMetrics(kind Kind) []compare.Metric {
	lacking := func(p *Parser) bool {
		status := p.Results[d.Corpus.Index].Status
		return p.Kind == kind && (status == Missing || status == Invalid)
	}
	if first(d.Study.Parsers, lacking) == nil {
		return nil
	}
	due := []compare.Metric{compare.F1, compare.UF1, compare.SentenceF1, compare.Complete, compare.Tagging, compare.Dep}
	if kind == Dependencies {
		due = []compare.Metric{compare.UAS, compare.LAS, compare.Root, compare.UCM, compare.LCM}
	}
	if kind == Dependencies && d.Corpus.Universal {
		due = append(due, compare.Tokens, compare.Sentences, compare.Words, compare.UPOS, compare.XPOS, compare.UFeats,
			compare.AllTags, compare.Lemmas, compare.CLAS, compare.MLAS, compare.BLEX)
	}
	if d.Corpus.Scheme == "stanford" && d.Dependencies != nil {
		due = append(due, compare.BasicUAS, compare.Basic, compare.Collapsed)
	}
	return due
}
