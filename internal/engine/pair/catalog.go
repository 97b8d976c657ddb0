package pair

import (
	"slices"
	"strconv"

	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/page"
)

// The names by which the page asks for files.
const (
	CatalogFile = "compare/catalog"
	LinksFile   = "compare/links"
)

// ResultsFile names the file of the Results of the parser with the given index in the catalog.
func ResultsFile(parser int) string { return "compare/parser-" + strconv.Itoa(parser+1) }

// A Catalog is all that the comparisons of a study have in common.
type Catalog struct {
	Seed     int      // of the bootstrap
	Parsers  []Parser // the listed ones of each kind from the best down, and then the rest
	Corpora  []Corpus
	Scopes   []Scope // the overall average, the other averages, and then each corpus
	Rankings []Ranking
}

// A Parser is an entry of the manifest, or a setting of a grid.
type Parser struct {
	ID, Name string
	Kind     string // the id of what it produces
	Flags    []page.Flag
	Listed   bool // it stands on the leaderboards
	HasRuns  bool
	Reported bool // it has only published scores, and so no Results
}

// A Corpus holds what the parsers' outputs on one corpus refer to.
type Corpus struct {
	ID        string
	MeanGroup string // within which it is averaged first
	// Samplings are in the order of the columns of Gold and of each Output.Counts.
	Samplings []Sampling
	Gold      store.Section // see GoldCounts
	Cases     []Scaled      // see WriteIndex
}

// A Sampling says how a corpus is resampled on one metric.
type Sampling struct {
	Metric    string
	Units     int // sentences or documents
	Resamples int
}

// A Scaled is a section that belongs to one of the scales of package query.
type Scaled struct {
	Scale   string
	Section store.Section
}

// onScale returns the section of a scale, or nil.
func onScale(sections []Scaled, scale string) store.Section {
	for _, s := range sections {
		if s.Scale == scale {
			return s.Section
		}
	}
	return nil
}

// A Scope is a corpus, or an average of several.
type Scope struct {
	ID, Name  string
	Flags     []page.Flag
	IsAverage bool
	Selection
}

// A Selection is some corpora.
type Selection struct {
	Corpora []int  // indexes in the catalog
	Query   string // what selects just these on the Sentences page
	Words   string // what names them in running text: "on News"
}

// A Ranking is a metric, with the parsers that are tested together on it.
type Ranking struct {
	Metric, Title string
	Field         string // the id of the parsers that are tested together
	// Preference orders, from 1, those of a field's rankings that may be taken if the
	// address names no metric. It is 0 for the others.
	Preference int
	// ErrorScale is that on which sentences are won, and HeadScale that on which mistakes are found.
	ErrorScale, HeadScale string
	Families              []Family // by scope
}

// A Family is the tests of one ranking on one scope.
type Family struct {
	Selection // those of the scope's corpora that have the metric
	// Ranked adjusts the test of two parsers whose scores are both Ranked.
	Ranked significance.Adjustment
	// Listed and All are the numbers of parsers with a score: those that are listed, and all.
	Listed, All int
}

// Parser returns the index of the parser with the given id, or -1.
func (c *Catalog) Parser(id string) int {
	return slices.IndexFunc(c.Parsers, func(p Parser) bool { return p.ID == id })
}

// Scope returns the index of the scope with the given id, or -1.
func (c *Catalog) Scope(id string) int {
	return slices.IndexFunc(c.Scopes, func(s Scope) bool { return s.ID == id })
}

// Bytes returns the content of the CatalogFile.
func (c *Catalog) Bytes() []byte { return store.Encode(c.code) }

// ReadCatalog reads the CatalogFile.
func ReadCatalog(data []byte) *Catalog { return store.Decode(data, (*Catalog).code) }

func (catalog *Catalog) code(c store.Coder) {
	store.Near(c, &catalog.Seed, 0)
	store.Each(c, &catalog.Parsers, func(p *Parser) {
		c.Text(&p.ID)
		c.Text(&p.Name)
		c.Text(&p.Kind)
		CodeFlags(c, &p.Flags)
		c.Flag(&p.Listed)
		c.Flag(&p.HasRuns)
		c.Flag(&p.Reported)
	})
	store.Each(c, &catalog.Corpora, func(corpus *Corpus) {
		c.Text(&corpus.ID)
		c.Text(&corpus.MeanGroup)
		store.Each(c, &corpus.Samplings, func(s *Sampling) {
			c.Text(&s.Metric)
			c.Number(&s.Units)
			c.Number(&s.Resamples)
		})
		c.Section(&corpus.Gold)
		codeScaled(c, &corpus.Cases)
	})
	store.Each(c, &catalog.Scopes, func(s *Scope) {
		c.Text(&s.ID)
		c.Text(&s.Name)
		CodeFlags(c, &s.Flags)
		c.Flag(&s.IsAverage)
		s.Selection.code(c)
	})
	store.Each(c, &catalog.Rankings, func(r *Ranking) { r.code(c) })
}

func (r *Ranking) code(c store.Coder) {
	c.Text(&r.Metric)
	c.Text(&r.Title)
	c.Text(&r.Field)
	c.Number(&r.Preference)
	c.Text(&r.ErrorScale)
	c.Text(&r.HeadScale)
	store.Each(c, &r.Families, func(f *Family) {
		f.Selection.code(c)
		c.Number(&f.Ranked.Tests)
		store.Each(c, &f.Ranked.Steps, func(s *significance.Step) { c.Floats(&s.P, &s.Adjusted) })
		c.Number(&f.Listed)
		c.Number(&f.All)
	})
}

func (s *Selection) code(c store.Coder) {
	store.Each(c, &s.Corpora, c.Number)
	c.Text(&s.Query)
	c.Text(&s.Words)
}

func codeScaled(c store.Coder, sections *[]Scaled) {
	store.Each(c, sections, func(s *Scaled) {
		c.Text(&s.Scale)
		c.Section(&s.Section)
	})
}

// CodeFlags codes the footnote marks of a cell.
func CodeFlags(c store.Coder, flags *[]page.Flag) {
	store.Each(c, flags, func(f *page.Flag) {
		c.Text(&f.Sign)
		c.Text(&f.Meaning)
	})
}
