package engine

import (
	"errors"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/discontinuous"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/tree"
)

// A form is a structure that the page can show.
type form struct {
	name   string                      // stands in each stored layer, and must not change
	writes func(structure.Parses) bool // reports whether parses are of this structure
	codec
}

var forms = []form{
	{"trees", is[*constituency.Parses], treeCodec{}},
	{"discontinuous", is[*discontinuous.Parses], discontinuousCodec{}},
	{"dependencies", is[*dependency.Parses], arcCodec{}},
	{"graphs", is[Graphs], graphCodec{}},
}

func is[P structure.Parses](parses structure.Parses) bool {
	_, ok := parses.(P)
	return ok
}

// A codec writes and reads one structure. But for noParses, its methods take only that structure's gold and parses.
type codec interface {
	// noParses returns parses that hold nothing but a gold, or nil if that is of another structure.
	noParses(structure.Gold) structure.Parses
	// writeGold writes the parses' gold, with all that is needed to score against it.
	writeGold(*store.Writer, structure.Parses, Options)
	// writeParses writes a record for each parse. That of a failed parse may have an empty body.
	writeParses(*store.RecordWriter, structure.Parses, Options)
	// writeRest writes what scoring a new file takes beyond writeGold; see WriteRest.
	writeRest(*store.Writer, structure.Gold, Options)
	// offers lists the marks that the page offers without a link.
	offers(structure.Parses, Options) []store.Mark

	readGold(*store.Reader) treebank
}

// Options say what is stored beside the parses themselves.
type Options struct {
	// ErrorLabels name the steps of a repair. Without them, there are no repairs.
	ErrorLabels *repair.Labels
	// HeadRules is the text of the table by which patterns find heads; "" for Collins's.
	HeadRules string
	// Morphology keeps lemmas and features, and those of the parsers' fine tags that no table needs.
	// Without it, or with OnlyGoldWords, the only feature that is kept is keptFeature.
	Morphology bool
	// OnlyGoldWords leaves out each word and lemma of a parser that the gold sentence does not spell.
	OnlyGoldWords bool
}

// An Encoder writes the sections of one layer, not yet compressed. It may be shared between goroutines.
type Encoder struct {
	form
	sample  structure.Parses
	options Options
}

// NewEncoder returns the encoder of the layer that some parses belong to, or nil
// if the page cannot show their structure.
func NewEncoder(sample structure.Parses, o Options) *Encoder {
	for _, f := range forms {
		if f.writes(sample) {
			return &Encoder{f, sample, o}
		}
	}
	return nil
}

// NewGoldEncoder returns the encoder of a gold's own layer, or nil if the page cannot show its structure.
func NewGoldEncoder(gold structure.Gold, o Options) *Encoder {
	for _, f := range forms {
		sample := f.noParses(gold)
		if sample != nil {
			return &Encoder{f, sample, o}
		}
	}
	return nil
}

// Structure returns the value of store.Layer.Structure.
func (e *Encoder) Structure() string { return e.name }

// Offers lists the marks that the page should offer for the layer.
func (e *Encoder) Offers() []store.Mark { return e.offers(e.sample, e.options) }

// Gold returns the content of store.Layer.Gold.
func (e *Encoder) Gold() []byte {
	var w store.Writer
	e.writeGold(&w, e.sample, e.options)
	return w.Bytes()
}

// Records returns the content of store.Output.Records, in parts that compress best one by one.
func (e *Encoder) Records(parses structure.Parses) [][]byte {
	var w store.RecordWriter
	e.writeParses(&w, parses, e.options)
	return w.Parts()
}

// AbsentRecords returns the records of an absent output, in any structure.
func AbsentRecords(sentences int) [][]byte {
	var w store.RecordWriter
	for range sentences {
		w.End(0, true)
	}
	return w.Parts()
}

// A treebank is the gold of one layer, read back. It decodes, filters and draws the
// parses of its structure. It reuses its memory from one parse to the next.
type treebank interface {
	// words returns the words of a gold sentence, and the tokens that stand for several of them.
	words(sentence int) ([]tree.Sym, []tree.Multiword)
	// errorUnit names what store.Record.Errors counts.
	errorUnit() unit
	// filters lists the kinds of mark that the structure knows.
	filters() filters
	// draw returns the gold with one or two parses of a sentence, and lights their hits.
	draw(parses []drawnParse) []diagram.Panel
	// repair returns the steps that lead from a parse to the gold, or nil if the structure has none.
	repair(p parse) []Step
	// errorTypes counts the errors of an output by type, or returns nil if the structure has no types.
	errorTypes(*output) ErrorCounts
	// readRest reads what writeRest wrote, and returns the gold as it was first read. That uses up the treebank.
	readRest(*store.Reader, origin) structure.Gold
}

// A parse is one record of an output. Its treebank can decode it.
type parse struct {
	store.Record
	sentence int          // from 0
	header   store.Reader // of its output
}

// A drawnParse is a parse on its way into a drawing.
type drawnParse struct {
	parse
	name string
	hit  hit
}

// A Step is one step of a repair.
type Step struct {
	Title string // the type of error
	Lit   bool   // the query's mark is about this step

	summary  string // what it does, in a short sentence
	describe func() string
	draw     func() []diagram.Panel // the parse before and after
}

// filters maps each kind of mark to the function that makes a filter from a key's
// argument. Its error is shown to the reader.
type filters map[mark.Kind]func(argument string) (*filter, error)

// A filter finds one mark in parses. It must count just what the table that links to it counts.
type filter struct {
	title string
	unit  unit // what hit.count counts
	// ofAbsent says that a missing or invalid output counts, as one that finds nothing.
	ofAbsent bool
	find     finder
}

// A finder adds to the hit what it finds in the parse. The rival is nil unless the query has a second parser.
type finder func(p parse, rival *parse, h *hit)

// A hit is what a filter finds in one parse.
type hit struct {
	count    int
	brackets int // the wrong brackets that the counted errors cause
	// gold and parse are the places to light in each. A structure that draws both in one panel lights both there.
	gold, parse diagram.Places
	// asScored says that those places are numbered in trees as they are scored, without their punctuation.
	asScored bool
	steps    []int // of the repair, from 0
	searched []int // the words that the query's text covers
	// matches are the counts of the mark's pattern, if it has one, and overrun says that this went past its budget.
	matches compare.Counts
	overrun bool
	// placed asks for the places and steps. A search needs only the counts.
	placed bool
}

// errUnknownMark is the error of a filter whose argument names nothing.
var errUnknownMark = errors.New("no mark has this key")

func (f filters) parse(key string) (*filter, error) {
	kind, argument := mark.Split(key)
	if f[kind] == nil {
		return nil, errUnknownMark
	}
	return f[kind](argument)
}
