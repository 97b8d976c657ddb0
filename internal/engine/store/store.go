// Package store is the form in which a site keeps its sentences.
//
// There is one file for each corpus, and a catalog of them all. A corpus has a
// layer for each scale on which it is scored: its gold trees, its gold
// dependencies, and the conversions of these. A layer holds the gold once, and
// each output as its differences from the gold. What the bytes of a gold or of a
// difference mean is up to the layer's structure, in package engine.
//
// The gold and each output are compressed on their own. The page thus unpacks only
// the parsers that it is asked about, and a store can be cut without unpacking anything.
package store

import (
	"bytes"
	"compress/flate"
	"io"
	"slices"
	"strconv"

	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/list"
)

// A Store is all the sentences of a site.
type Store struct {
	Catalog
	Layers [][]Layer // by index in Corpora; nil for a corpus that is not here
}

// A Catalog names all that a query can ask for. It holds no sentence, and nothing of a hidden corpus
// but its name.
type Catalog struct {
	Corpora []Corpus
	Sets    []Set
	Parsers []Parser // in the order of their ranks, which is also the order in which a cut keeps them
	Scales  []Scale
	Marks   []Mark
	Slices  []string // the names, NAME=VALUE, of those that some layer has, in the order of tables
	// CutFor says why, if anything is cut. It follows the words "are left out".
	CutFor string
}

// A Corpus is an entry of the catalog.
type Corpus struct {
	ID, Name string
	Hidden   bool // its text must not be published
	Cut      bool // it is left out to save room
	Unparsed bool // no parser is due to have output on it
}

// Here reports whether the store has the corpus's sentences.
func (c Corpus) Here() bool { return !c.Hidden && !c.Cut && !c.Unparsed }

// A Set is some corpora that tables pool under one name.
type Set struct {
	ID, Name string
	Corpora  []string
}

// A Parser is anything that has parses: an entry of the manifest, a setting of a
// grid, the picks of an oracle or the outcome of a vote.
type Parser struct {
	ID, Name string
	Kind     string // the id of what it produces; marks and scales carry over among parsers of one kind
	Group    string // the heading under which the page offers it
	Ranked   bool   // it stands in the tables of all parsers, and so counts in a query that names none
	Runs     int    // the highest number of a run
	Beside   string // the parser to draw beside it unless the query names one; often ""
	Cut      bool   // it is left out to save room
}

// A Scale is a way of scoring, which has a layer in some corpora.
type Scale struct {
	ID, Name string
	// Converted says that the parses are converted for it, so it is never a parser's own.
	Converted bool
}

// A Mark describes a key of package mark. A structure's own marks work without
// one, and have one only to be offered in the page's list.
type Mark struct {
	Key, Title string
	Group      string // the heading under which the page offers it; "" if only links lead to it
	Kind       string // of the parsers for which it is offered; "" for all
	Noted      bool   // its sentences are those with a Note of this key
	Remark     bool   // its title is shown with every parse that has such a note
}

// A Layer is a corpus on one scale.
type Layer struct {
	Scale     string
	Structure string // the name of the structure that reads the sections
	Sentences int
	Gold      Section
	Outputs   []Output
	Slices    []Slice
	// Benchmark is what scoring a further output takes beside the Gold; see package
	// submission. It may be nil. Only that page needs it, so it is in the BenchmarkFile.
	Benchmark Section
}

// A Slice is a named set of a layer's sentences.
type Slice struct {
	Name      string
	Sentences []int // from 0, in order
}

// InSlice reports whether a sentence is in the slice with the given name.
func (l *Layer) InSlice(name string, sentence int) bool {
	slice := list.Find(l.Slices, func(s Slice) bool { return s.Name == name })
	if slice == nil {
		return false
	}
	_, found := slices.BinarySearch(slice.Sentences, sentence)
	return found
}

// An Output is one run of one parser on a layer.
type Output struct {
	Parser string
	Run    int // from 1
	// Absent says that the output is missing or invalid. Its records are failed
	// parses, which only the counts of what was not found include.
	Absent  bool
	Records Section
	Notes   []Note
}

// A Note puts a mark on one sentence of an output. It is for what the engine
// cannot tell from the gold and the parse alone.
type Note struct {
	Key      string
	Sentence int // from 0
	// Nodes and Words are what to light, in the parse or InGold. A tree is numbered as it is scored, without punctuation.
	Nodes, Words []int
	InGold       bool
}

// A Section is data that is compressed with DEFLATE.
type Section []byte

// Inflate returns the data. Like a Reader, it panics if the section is damaged.
func (s Section) Inflate() []byte {
	data, err := io.ReadAll(flate.NewReader(bytes.NewReader(s)))
	if err != nil {
		panic(err)
	}
	return data
}

// CatalogFile is the name by which the page asks for the Catalog.
const CatalogFile = "sentences/catalog"

// CorpusFile names the file of the corpus with the given index.
func CorpusFile(index int) string { return "sentences/corpus-" + strconv.Itoa(index+1) }

// BenchmarkFile names the file that holds the Benchmark of those layers of a corpus that have one.
func BenchmarkFile(index int) string { return "sentences/benchmark-" + strconv.Itoa(index+1) }

// ReadBenchmarks reads a BenchmarkFile. The result shares the memory of data.
func ReadBenchmarks(data []byte) []Section { return *Decode(data, (*sections).code) }

type sections []Section

func (s *sections) code(c Coder) { Each(c, (*[]Section)(s), c.Section) }

// Files returns the content of each of the store's files, by name.
func (s *Store) Files() map[string][]byte {
	files := map[string][]byte{CatalogFile: Encode(s.Catalog.Code)}
	for i, corpus := range s.Corpora {
		if !corpus.Here() {
			continue
		}
		files[CorpusFile(i)] = Encode(func(c Coder) { codeLayers(&s.Layers[i], c) })
		var benchmarks sections
		for _, layer := range s.Layers[i] {
			if layer.Benchmark != nil {
				benchmarks = append(benchmarks, layer.Benchmark)
			}
		}
		if benchmarks != nil {
			files[BenchmarkFile(i)] = Encode(benchmarks.code)
		}
	}
	return files
}

// ReadCatalog reads the CatalogFile.
func ReadCatalog(data []byte) *Catalog { return Decode(data, (*Catalog).Code) }

// ReadLayers reads a CorpusFile. The result shares the memory of data.
func ReadLayers(data []byte) []Layer { return *Decode(data, codeLayers) }

// Code writes or reads the catalog.
func (catalog *Catalog) Code(c Coder) {
	Each(c, &catalog.Corpora, func(corpus *Corpus) {
		c.Text(&corpus.ID)
		c.Text(&corpus.Name)
		c.Flag(&corpus.Hidden)
		c.Flag(&corpus.Cut)
		c.Flag(&corpus.Unparsed)
	})
	Each(c, &catalog.Sets, func(set *Set) {
		c.Text(&set.ID)
		c.Text(&set.Name)
		c.Texts(&set.Corpora)
	})
	Each(c, &catalog.Parsers, func(parser *Parser) {
		c.Text(&parser.ID)
		c.Text(&parser.Name)
		c.Text(&parser.Kind)
		c.Text(&parser.Group)
		c.Flag(&parser.Ranked)
		c.Number(&parser.Runs)
		c.Text(&parser.Beside)
		c.Flag(&parser.Cut)
	})
	Each(c, &catalog.Scales, func(scale *Scale) {
		c.Text(&scale.ID)
		c.Text(&scale.Name)
		c.Flag(&scale.Converted)
	})
	Each(c, &catalog.Marks, func(mark *Mark) {
		c.Text(&mark.Key)
		c.Text(&mark.Title)
		c.Text(&mark.Group)
		c.Text(&mark.Kind)
		c.Flag(&mark.Noted)
		c.Flag(&mark.Remark)
	})
	c.Text(&catalog.CutFor)
	c.Texts(&catalog.Slices)
}

func codeLayers(layers *[]Layer, c Coder) {
	Each(c, layers, func(layer *Layer) {
		c.Text(&layer.Scale)
		c.Text(&layer.Structure)
		c.Number(&layer.Sentences)
		c.Section(&layer.Gold)
		Each(c, &layer.Outputs, func(output *Output) { output.code(c) })
	})
	for i := range *layers {
		Each(c, &(*layers)[i].Slices, func(slice *Slice) {
			c.Text(&slice.Name)
			Each(c, &slice.Sentences, c.Number)
		})
	}
}

func (o *Output) code(c Coder) {
	c.Text(&o.Parser)
	c.Number(&o.Run)
	c.Flag(&o.Absent)
	c.Section(&o.Records)
	Each(c, &o.Notes, func(note *Note) {
		c.Text(&note.Key)
		c.Number(&note.Sentence)
		Each(c, &note.Nodes, c.Number)
		Each(c, &note.Words, c.Number)
		c.Flag(&note.InGold)
	})
}

// Corpus returns the index of the corpus with the given id, or -1.
func (catalog *Catalog) Corpus(id string) int {
	return slices.IndexFunc(catalog.Corpora, func(c Corpus) bool { return c.ID == id })
}

// Set returns the set with the given id, or nil.
func (catalog *Catalog) Set(id string) *Set {
	return list.Find(catalog.Sets, func(s Set) bool { return s.ID == id })
}

// Parser returns the parser with the given id, or nil.
func (catalog *Catalog) Parser(id string) *Parser {
	return list.Find(catalog.Parsers, func(p Parser) bool { return p.ID == id })
}

// Scale returns the scale with the given id, or nil.
func (catalog *Catalog) Scale(id string) *Scale {
	return list.Find(catalog.Scales, func(s Scale) bool { return s.ID == id })
}

// Mark returns the mark with the given key, or nil.
func (catalog *Catalog) Mark(key string) *Mark {
	return list.Find(catalog.Marks, func(m Mark) bool { return m.Key == key })
}

// CorporaOf returns the ids of the corpora that a query selects, whether they are here or not.
func (catalog *Catalog) CorporaOf(q query.Query) []string {
	if set := catalog.Set(q.Corpus); set != nil {
		return set.Corpora
	}
	ids := query.IDs(q.Corpus)
	if ids == nil {
		for _, c := range catalog.Corpora {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// ParsersOf returns the ids of the parsers whose parses a query counts, whether they are here or not.
func (catalog *Catalog) ParsersOf(q query.Query) []string {
	ids := query.IDs(q.Parser)
	if ids == nil {
		for _, p := range catalog.Parsers {
			if p.Ranked && p.ID != q.Versus {
				ids = append(ids, p.ID)
			}
		}
	}
	return ids
}
