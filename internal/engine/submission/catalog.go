package submission

import (
	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/page"
)

// CatalogFile is the name by which the page asks for the Catalog.
const CatalogFile = "your-parser/catalog"

// A Catalog is what the page knows of a study before any file is dropped.
type Catalog struct {
	Corpora []Corpus // in the order of the store's catalog
	Entries []Entry  // the listed ones of each kind from the best down, and then the rest
	// RankBy holds the name of the ranking metric of each of compare.Kinds, or "".
	RankBy []string
	// HeadRules is the text of the table by which Dep is measured, or "" if it is not.
	HeadRules string
	// HasTests says that the site has the files of package pair.
	HasTests bool
}

// A Corpus is the zero value if no file can be scored on it.
type Corpus struct {
	Clues     []string // see Clues
	MeanGroup string   // within which it is averaged first
	Dev       bool
	Stanford  bool // parsers are scored on Stanford Dependencies there, and each of its golds is stored
}

// An Entry is a parser of the study.
type Entry struct {
	ID, Name string
	Kind     string // the id of what it produces
	Track    string
	Flags    []page.Flag
	Ranked   bool // it takes a place in its track
	Reported bool // it has only published scores
}

// Bytes returns the content of the CatalogFile.
func (catalog *Catalog) Bytes() []byte { return store.Encode(catalog.code) }

func (catalog *Catalog) code(c store.Coder) {
	store.Each(c, &catalog.Corpora, func(corpus *Corpus) {
		c.Texts(&corpus.Clues)
		c.Text(&corpus.MeanGroup)
		c.Flag(&corpus.Dev)
		c.Flag(&corpus.Stanford)
	})
	store.Each(c, &catalog.Entries, func(e *Entry) {
		for _, text := range []*string{&e.ID, &e.Name, &e.Kind, &e.Track} {
			c.Text(text)
		}
		pair.CodeFlags(c, &e.Flags)
		c.Flag(&e.Ranked)
		c.Flag(&e.Reported)
	})
	c.Texts(&catalog.RankBy)
	c.Text(&catalog.HeadRules)
	c.Flag(&catalog.HasTests)
}

// A Benchmark is what it takes, beside the stored gold, to score and place an output of one kind on one corpus.
type Benchmark struct {
	Kind      string        // its id
	Rest      store.Section // see engine.WriteRest
	Documents []int         // the number of each sentence's document; nil if sentences are resampled
	Metrics   []Scores
}

// Scores are those of all entries on one metric.
type Scores struct {
	Metric  string    // its name
	ByEntry []float64 // in the catalog's order
}

// NoScore stands in Scores.ByEntry for an entry that lacks the metric.
const NoScore = -1

// Bytes returns the content of store.Layer.Benchmark.
func (b *Benchmark) Bytes() []byte { return store.Encode(b.code) }

func (b *Benchmark) code(c store.Coder) {
	c.Text(&b.Kind)
	c.Section(&b.Rest)
	store.Each(c, &b.Documents, c.Number)
	store.Each(c, &b.Metrics, func(s *Scores) {
		c.Text(&s.Metric)
		store.Each(c, &s.ByEntry, func(score *float64) { c.Floats(score) })
	})
}

// scores returns nil if the corpus does not have the metric.
func (b *Benchmark) scores(metric string) []float64 {
	for _, s := range b.Metrics {
		if s.Metric == metric {
			return s.ByEntry
		}
	}
	return nil
}
