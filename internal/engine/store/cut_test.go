package store

import (
	"reflect"
	"testing"

	"github.com/corral/corral/internal/engine/query"
)

// sample has the parsers a, b and c on corpora of 100, 10 and 20 sentences, and a hidden corpus.
func sample() *Store {
	s := &Store{Catalog: Catalog{Scales: []Scale{{ID: "trees"}}}}
	for _, id := range []string{"a", "b", "c"} {
		s.Parsers = append(s.Parsers, Parser{ID: id, Name: id, Ranked: true, Runs: 1})
	}
	for i, id := range []string{"big", "small", "middle"} {
		layer := Layer{Scale: "trees", Structure: "trees", Sentences: []int{100, 10, 20}[i], Gold: Section("gold")}
		for _, p := range s.Parsers {
			note := Note{Key: "k", Sentence: 3, Words: []int{1, 200}, InGold: true}
			layer.Outputs = append(layer.Outputs, Output{Parser: p.ID, Run: 1, Records: Section(p.ID), Notes: []Note{note}})
		}
		s.Corpora = append(s.Corpora, Corpus{ID: id, Name: id})
		s.Layers = append(s.Layers, []Layer{layer})
	}
	s.Corpora = append(s.Corpora, Corpus{ID: "secret", Name: "secret", Hidden: true})
	s.Layers = append(s.Layers, nil)
	return s
}

func TestFilesAreReadBack(t *testing.T) {
	s := sample()
	files := s.Files()
	if got := ReadCatalog(files[CatalogFile]); !reflect.DeepEqual(*got, s.Catalog) {
		t.Errorf("the catalog is read back as %+v", got)
	}
	if got := ReadLayers(files[CorpusFile(1)]); !reflect.DeepEqual(got, s.Layers[1]) {
		t.Errorf("a corpus is read back as %+v", got)
	}
	if len(files) != 4 {
		t.Errorf("there are %d files for a catalog and three shown corpora", len(files))
	}
}

func TestACutKeepsWholeParsersOrCorpora(t *testing.T) {
	const all = "It holds the full text and gold of big, small and middle. Hidden: secret."
	for _, c := range []struct {
		budget, parses int
		coverage       string
		opens, closed  query.Query
	}{
		{390, 390, all, query.Query{Parser: "c"}, query.Query{Corpus: "secret"}},
		{389, 260, all + " The parses of c are left out for room.", query.Query{Parser: "b"}, query.Query{Parser: "a", Versus: "c"}},
		{
			259, 90, "It holds the full text and gold of small and middle. Hidden: secret. The other corpora are left out for room.",
			query.Query{Corpus: query.List("small", "middle"), Mark: "failed"}, query.Query{Parser: "a"},
		},
		{
			19, 10, "It holds the full text and gold of small. Hidden: secret. The other corpora are left out for room. " +
				"It has the parses of a; the others are left out for room.",
			query.Query{Corpus: "small", Parser: "a"}, query.Query{Corpus: "small", Mark: "failed"},
		},
	} {
		whole := sample()
		cut := whole.Cut(c.budget, Parses, "for room")
		if got := cut.Coverage("It"); got != c.coverage || cut.Total(Parses) != c.parses {
			t.Errorf("a budget of %d keeps %d parses: %s", c.budget, cut.Total(Parses), got)
		}
		if !cut.Opens(c.opens) || cut.Opens(c.closed) {
			t.Errorf("with a budget of %d, %q should open and %q should not", c.budget, c.opens, c.closed)
		}
		if !reflect.DeepEqual(whole, sample()) {
			t.Errorf("a budget of %d changes the store that is cut", c.budget)
		}
	}
	if !sample().Cut(9, Parses, "").Empty() {
		t.Error("a budget below the smallest output keeps something")
	}
}
