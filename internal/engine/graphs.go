package engine

import (
	"slices"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/tree"
)

// Graphs are parses taken as the sorted graphs of their pairs, as collapsed Stanford Dependencies are scored.
type Graphs struct{ *dependency.Parses }

// Errors returns the number of extra and missing arcs.
func (g Graphs) Errors(i int) int {
	pair := &g.Pairs[i]
	scored := func(word int32) bool { return word < 1 || g.Rules.Scored(pair.Gold[word-1]) }
	return attach.CountGraph(pair.GoldGraph, pair.Graph, scored).Errors()
}

// graphCodec stores graphs over the words that arcCodec stores. Few parsers give them, so each is written in full.
type graphCodec struct{}

// Graphs are never a kind's own layer, so no file is scored on them and no mark is offered for them.
func (graphCodec) writeRest(*store.Writer, structure.Gold, Options) {}
func (graphCodec) noParses(structure.Gold) structure.Parses         { return nil }
func (graphCodec) offers(structure.Parses, Options) []store.Mark    { return nil }

func codeGraph(c store.Coder, graph *[]tree.Arc) {
	store.Each(c, graph, func(arc *tree.Arc) {
		store.Near(c, &arc.Dependent, 0)
		store.Near(c, &arc.Head, arc.Dependent)
		c.Symbol(&arc.Relation)
	})
}

func (graphCodec) writeGold(w *store.Writer, parses structure.Parses, o Options) {
	own := parses.(Graphs).Parses
	arcCodec{}.writeGold(w, own, o)
	for i := range own.Pairs {
		codeGraph(w.Coder(), &own.Pairs[i].GoldGraph)
	}
}

func (graphCodec) readGold(r *store.Reader) treebank {
	bank := &graphBank{basic: arcCodec{}.readGold(r).(*arcBank)}
	bank.graphs = make([][]tree.Arc, len(bank.basic.gold))
	for i := range bank.graphs {
		codeGraph(r.Coder(), &bank.graphs[i])
	}
	return bank
}

func (graphCodec) writeParses(w *store.RecordWriter, parses structure.Parses, _ Options) {
	for i, pair := range parses.(Graphs).Pairs {
		codeGraph(w.Coder(), &pair.Graph)
		w.End(parses.Errors(i), pair.Failed)
	}
}

// A graphBank is gold graphs, read back. Its records are no arcs, so it takes only words and rules from the basic gold.
type graphBank struct {
	basic  *arcBank
	graphs [][]tree.Arc
}

func (b *graphBank) words(sentence int) ([]tree.Sym, []tree.Multiword) {
	return b.basic.words(sentence)
}

func (*graphBank) readRest(*store.Reader, origin) structure.Gold { return nil }
func (*graphBank) errorTypes(*output) ErrorCounts                { return nil }
func (*graphBank) repair(parse) []Step                           { return nil }
func (*graphBank) errorUnit() unit                               { return unit{"wrong arc", "wrong arcs"} }
func (*graphBank) filters() filters                              { return nil }

func (b *graphBank) draw(parses []drawnParse) (panels []diagram.Panel) {
	for _, p := range parses {
		var graph []tree.Arc
		codeGraph(p.Body.Coder(), &graph)
		words, gold := b.basic.gold[p.sentence].Words, b.graphs[p.sentence]
		arcs := diagram.FromWords(words)
		arcs.AboveTitle, arcs.Above = "Gold", b.marked(words, gold, graph, diagram.Missing)
		arcs.BelowTitle, arcs.Below = "Parse", b.marked(words, graph, gold, diagram.Extra)
		arcs.Failed = p.Failed && len(graph) == 0
		panel := diagram.Panel{Title: p.name, Arcs: arcs}
		panels = append(panels, panel.Highlight(diagram.Places{Words: p.hit.searched}))
	}
	return panels
}

// marked returns the arcs of a graph, with a mark on those that the other lacks.
func (b *graphBank) marked(words []tree.Word, graph, other []tree.Arc, lacking diagram.Mark) (arcs []diagram.Arc) {
	for _, arc := range graph {
		if arc.Dependent < 1 { // It is no word of this sentence.
			continue
		}
		head := max(int(arc.Head), diagram.Elsewhere)
		drawn := diagram.Arc{Head: head, Dependent: int(arc.Dependent), Label: arc.Relation.String()}
		if !b.basic.rules.Scored(words[arc.Dependent-1]) {
			drawn.Mark = diagram.Faint
		} else if !slices.Contains(other, arc) {
			drawn.Mark = lacking
		}
		arcs = append(arcs, drawn)
	}
	return arcs
}
