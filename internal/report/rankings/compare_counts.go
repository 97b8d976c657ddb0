package rankings

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/mistake"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
)

// A packedCorpus is what Compare keeps of a corpus: numbers and tags, and no word.
type packedCorpus struct {
	pair.Corpus
	outputs []pair.Output // by Entry.Index
}

func packCorpus(d *study.Data) packedCorpus {
	c := packedCorpus{pair.Corpus{ID: d.Corpus.ID, MeanGroup: d.Corpus.MeanGroup}, make([]pair.Output, len(d.Entries))}
	c.packCounts(d)
	first := study.FirstRuns(d.Outputs)
	c.packErrors(d.Corpus, first)
	for _, f := range enteredFields(d.Study) {
		c.packMistakes(f, first)
	}
	return c
}

// packCounts keeps just what the bootstrap of the rankings is given, so that the page gets the same resamples.
func (c *packedCorpus) packCounts(d *study.Data) {
	metrics, jobs := jobsOf(d)
	if d.Corpus.Hidden {
		forgetOrder(columnsOf(jobs), compareCounts)
	}
	var gold pair.GoldCounts
	for i, job := range jobs {
		c.Samplings = append(c.Samplings, pair.Sampling{Metric: metrics[i].Name, Units: job.Units, Resamples: job.Resamples})
		gold = append(gold, goldCounts(job))
	}
	c.Gold = explorer.Deflate(gold.Bytes())
	par.For(len(c.outputs), func(entry int) {
		samplings := make([]pair.Runs, len(jobs))
		for i, job := range jobs {
			samplings[i] = job.Systems[entry].Runs
		}
		c.outputs[entry].Counts = explorer.DeflateNumbers(pair.WriteCounts(gold, samplings))
	})
}

// goldCounts returns the Counts.Gold of the first run that has counts.
func goldCounts(job significance.Job) []int {
	gold := make([]int, job.Units)
	for _, system := range job.Systems {
		for _, column := range system.Runs {
			for unit, counts := range column {
				gold[unit] = counts.Gold
			}
			if column != nil {
				return gold
			}
		}
	}
	return gold
}

// packErrors keeps each output's number of errors in each sentence, on each scale that it has.
func (c *packedCorpus) packErrors(corpus *study.Corpus, outputs []*study.Output) {
	type column struct {
		entry  *study.Entry
		scale  string
		errors []int
	}
	var columns []*column
	add := func(o *study.Output, scale string, parses structure.Parses) {
		errors := make([]int, parses.Len())
		for i := range errors {
			errors[i] = parses.Errors(i)
		}
		columns = append(columns, &column{o.Entry, scale, errors})
	}
	for _, o := range outputs {
		if o.Parses != nil {
			add(o, o.Entry.Kind.ID, o.Parses)
		}
		if isBasic(o.Stanford) {
			add(o, query.Stanford, o.Stanford)
		}
	}
	if corpus.Hidden {
		forgetOrder(list.Map(columns, func(c *column) *[]int { return &c.errors }), cmp.Compare)
	}
	for _, column := range columns {
		own, section := &c.outputs[column.entry.Index], explorer.DeflateNumbers(pair.WriteErrors(column.errors))
		own.Errors = append(own.Errors, pair.Scaled{Scale: column.scale, Section: section})
	}
}

// isBasic reports whether there are dependencies, and each word has one head in them.
func isBasic(arcs *dependency.Parses) bool { return arcs != nil && !arcs.Collapsed }

// headScale returns the scale on which the field's parsers choose heads.
func (f *field) headScale() string {
	switch {
	case f.joint():
		return query.Stanford
	case f.kinds[0] == compare.Trees:
		return query.Heads
	}
	return f.kinds[0].ID
}

// arcs returns an output's dependencies on the field's headScale, or nil.
func (f *field) arcs(o *study.Output) *dependency.Parses {
	if f.joint() {
		return o.Stanford
	}
	return o.Arcs
}

func (c *packedCorpus) packMistakes(f *field, outputs []*study.Output) {
	outputs = list.Filter(outputs, func(o *study.Output) bool {
		return slices.Contains(f.kinds, o.Entry.Kind) && isBasic(f.arcs(o))
	})
	if len(outputs) < 2 {
		return
	}
	parses := make([][]attach.Pair, len(outputs))
	for i, o := range outputs {
		parses[i] = f.arcs(o).Pairs
	}
	index, records := mistake.Collect(parses, f.arcs(outputs[0]).Rules.Scored)
	c.Cases = append(c.Cases, pair.Scaled{Scale: f.headScale(), Section: explorer.Deflate(pair.WriteIndex(index))})
	par.For(len(outputs), func(i int) {
		own := &c.outputs[outputs[i].Entry.Index]
		record := explorer.DeflateNumbers(pair.WriteRecord(records[i]))
		own.Mistakes = append(own.Mistakes, pair.Scaled{Scale: f.headScale(), Section: record})
		own.Tagged = own.Tagged || slices.ContainsFunc(parses[i], hasTags)
	})
}

func hasTags(p attach.Pair) bool { return len(p.Parse) > 0 && p.Parse[0].AnyTag() != 0 }
