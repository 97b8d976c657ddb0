package analysistest

import (
	"bytes"
	"compress/gzip"
	"io"

	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/page"
)

// Attachment returns the content of one of a report's attachments, or nil if it has none of that name.
func Attachment(r *page.Report, name string) []byte {
	for _, a := range r.Attachments {
		if a.Name == name {
			zip, _ := gzip.NewReader(bytes.NewReader(a.Gzip)) // The report has just compressed it.
			data, _ := io.ReadAll(zip)
			return data
		}
	}
	return nil
}

// StoredPairs is the data of a Compare page, read back from its files.
type StoredPairs struct {
	*pair.Catalog
	Results []*pair.Results
}

// Pairs returns the data of a report's Compare page. It has no parsers if there is no such page.
func Pairs(r *page.Report) StoredPairs {
	catalog := Attachment(r, pair.CatalogFile)
	if r.Find(page.Compare, "") == nil {
		return StoredPairs{Catalog: new(pair.Catalog)}
	}
	s := StoredPairs{Catalog: pair.ReadCatalog(catalog)}
	for i := range s.Parsers {
		s.Results = append(s.Results, pair.ReadResults(Attachment(r, pair.ResultsFile(i))))
	}
	return s
}

// Start starts a comparison as the page does, and runs none of its tests.
func (s StoredPairs) Start(choice pair.Choice) (*pair.Comparison, error) {
	choice = s.Complete(choice)
	err := s.Check(choice)
	if err != nil {
		return nil, err
	}
	return s.Compare(choice, s.Results[s.Parser(choice.A)], s.Results[s.Parser(choice.B)])
}

// sample returns the comparison of every two parsers, and for some of them those on each metric and each corpus.
func (s StoredPairs) sample() (comparisons []*pair.Comparison) {
	add := func(choice pair.Choice) {
		c, err := s.Start(choice)
		if err == nil {
			comparisons = append(comparisons, c)
		}
	}
	for i, b := range s.Parsers {
		for _, a := range s.Parsers[:i] {
			add(pair.Choice{A: a.ID, B: b.ID})
		}
		if i != 1 && i != len(s.Parsers)-1 {
			continue
		}
		for _, ranking := range s.Rankings {
			add(pair.Choice{A: b.ID, Metric: ranking.Metric})
		}
		for _, scope := range s.Scopes {
			add(pair.Choice{A: s.Parsers[0].ID, B: b.ID, Corpus: scope.ID})
		}
	}
	return comparisons
}
