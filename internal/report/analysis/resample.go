package analysis

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/study"
)

// largeStudy is the number of parsers times test sets past which side issues get fewer resamples.
const largeStudy = 100

// Bootstrap returns the study's bootstrap. For what does not rank the parsers
// of a large study, that is only its first tenth.
func Bootstrap(s *study.Study, ranks bool) significance.Bootstrap {
	if ranks {
		return BootstrapOver(s, 0)
	}
	return BootstrapOver(s, len(s.Manifest.Corpora))
}

// BootstrapOver returns the bootstrap for a side issue that has so many corpora or slices to resample.
func BootstrapOver(s *study.Study, sets int) significance.Bootstrap {
	settings := s.Manifest.Analyses.Significance
	b := significance.Bootstrap{Resamples: settings.Resamples, Seed: settings.Seed}
	if len(s.Entries)*sets > largeStudy {
		b.Resamples = max(b.Resamples/10, min(b.Resamples, 1000))
	}
	return b
}

// InUnits returns the systems with a row for each unit that a resample of the corpus
// draws, and the number of rows. They come with a row for each of so many sentences.
func InUnits(c *study.Corpus, systems []significance.System, sentences int) ([]significance.System, int) {
	if c.Documents == nil || len(c.Documents) != sentences {
		return systems, sentences
	}
	units := Whole(c, sentences).Units()
	return list.Map(systems, func(s significance.System) significance.System {
		s.Runs = list.Map(s.Runs, units.Sum)
		return s
	}), len(units)
}

// A Part is some sentences of a corpus.
type Part struct {
	Corpus    *study.Corpus
	Sentences []int // in order
	Of        int   // the size of the gold in which they are numbered
}

// Whole returns the part that is all the sentences of a gold.
func Whole(c *study.Corpus, sentences int) Part {
	all := make([]int, sentences)
	for i := range all {
		all[i] = i
	}
	return Part{c, all, sentences}
}

// ByDocument reports whether a resample draws the part's documents.
func (p Part) ByDocument() bool { return len(p.Corpus.Documents) == p.Of }

// Units returns what a resample of the part draws: its sentences, or what it has of each document.
func (p Part) Units() significance.Units {
	if p.ByDocument() {
		return significance.UnitsOf(p.Sentences, p.Corpus.Documents)
	}
	return significance.UnitsOf(p.Sentences, nil)
}

// Columns keeps each sentence's counts on the metrics that may come to rank the
// parsers. It is for analyses that can only tell after the last corpus which
// sentences to resample. The zero value is ready to use.
type Columns struct {
	columns map[columnKey][]compare.Counts
}

type columnKey struct {
	outputKey
	run    int
	metric *compare.Metric
}

// Observe keeps the columns of a corpus, unless the study has no tests.
func (k *Columns) Observe(d *study.Data) {
	if d.Manifest.Analyses.Off["significance"] {
		return
	}
	if k.columns == nil {
		k.columns = map[columnKey][]compare.Counts{}
	}
	for _, o := range d.Outputs {
		// LAS may rank the study although this corpus's own gold prefers full labels.
		for _, m := range append(d.RankChoices(o.Entry.Kind, d.Corpus), dependency.LAS) {
			k.columns[columnKey{outputKey{o.Entry, d.Corpus}, o.Run, m}] = o.Table[m]
		}
	}
}

// Resample draws from the parts as if they were one corpus with the given id. Its
// systems are the parsers, each with the runs of its result. The sample is nil if
// the counts were not kept, or if there is only one unit to draw.
func (k *Columns) Resample(b significance.Bootstrap, id string, parts []Part, m *compare.Metric,
	parsers []*study.Parser, results []*study.Result) *significance.Sample {
	units, size := make([]significance.Units, len(parts)), 0
	for i, part := range parts {
		units[i] = part.Units()
		size += len(units[i])
	}
	if k.columns == nil || size < 2 {
		return nil
	}
	systems := make([]significance.System, len(parsers))
	for i, p := range parsers {
		systems[i].ID = p.ID
		for n, run := range results[i].Runs {
			var counts []compare.Counts
			for j := 0; run.Status == study.Scored && j < len(parts); j++ {
				column := k.columns[columnKey{outputKey{p.Entry, parts[j].Corpus}, n, m}]
				if len(column) != parts[j].Of {
					return nil
				}
				counts = append(counts, units[j].Sum(column)...)
			}
			if run.Status != study.Missing {
				systems[i].Runs = append(systems[i].Runs, counts)
			}
		}
	}
	return b.Resample(id, size, [][]significance.System{systems})[0]
}
