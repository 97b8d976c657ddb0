package engine

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/discontinuous"
	"github.com/corral/corral/internal/compare/gaps"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// discontinuousCodec stores each tree as the order of its words, and its nested tree as treeCodec would.
type discontinuousCodec struct{}

func (discontinuousCodec) noParses(gold structure.Gold) structure.Parses {
	if own, ok := gold.(*discontinuous.Gold); ok {
		return &discontinuous.Parses{Gold: own}
	}
	return nil
}

func (discontinuousCodec) writeGold(w *store.Writer, parses structure.Parses, _ Options) {
	gold := parses.(*discontinuous.Parses).Gold
	codeSettings(w.Coder(), &gold.Scoring.Settings)
	nested := list.Map(gold.Trees, func(t tree.Discontinuous) tree.Tree { return t.Nested })
	codeTrees(w.Coder(), &nested)
	for _, t := range gold.Trees {
		codePlaces(w.Coder(), t.Places)
	}
}

func (discontinuousCodec) readGold(r *store.Reader) treebank {
	var settings structure.Settings
	codeSettings(r.Coder(), &settings)
	bank := &discontinuousBank{scorer: gaps.NewScorer(structure.NewScoring(settings).Gaps())}
	var trees []tree.Tree
	codeTrees(r.Coder(), &trees)
	for _, nested := range trees {
		t := tree.Discontinuous{Nested: nested, Places: make([]int32, len(nested.Words))}
		codePlaces(r.Coder(), t.Places)
		bank.gold = append(bank.gold, t)
		bank.sentences = append(bank.sentences, t.InSentenceOrder(nil, nested.Words))
	}
	return bank
}

func (discontinuousCodec) writeRest(w *store.Writer, gold structure.Gold, _ Options) {
	own := gold.(*discontinuous.Gold)
	writeOrigin(w, own, own.Scoring.Settings, own.Parts)
	codeTreeRest(w.Coder(), len(own.Trees), func(i int) *tree.Tree { return &own.Trees[i].Nested })
}

func (b *discontinuousBank) readRest(r *store.Reader, from origin) structure.Gold {
	codeTreeRest(r.Coder(), len(b.gold), func(i int) *tree.Tree { return &b.gold[i].Nested })
	read := structure.Treebank[tree.Discontinuous]{Sentences: b.gold, Parts: from.parts, Info: from.traits.Info(nil, nil)}
	gold, _ := discontinuous.NewGold(structure.NewScoring(from.settings), read)
	return gold
}

// codePlaces codes how far each word is from where it would stand without a gap, which is mostly 0.
func codePlaces(c store.Coder, places []int32) {
	next := int32(0)
	for i := range places {
		store.Near(c, &places[i], next)
		next = places[i] + 1
	}
}

// reordered returns the gold's words and tags in a parse's order, under the gold's nodes.
// That is no analysis, but the parse differs little from it.
func reordered(gold tree.Discontinuous, places []int32) tree.Tree {
	t, ranks := tree.Tree{Nodes: gold.Nested.Nodes}, gold.Ranks(nil)
	for _, place := range places {
		t.Words = append(t.Words, gold.Nested.Words[ranks[place]])
		t.Tags = append(t.Tags, gold.Nested.Tags[ranks[place]])
	}
	return t
}

func (discontinuousCodec) writeParses(w *store.RecordWriter, parses structure.Parses, _ Options) {
	own := parses.(*discontinuous.Parses)
	for i, gold := range own.Gold.Trees {
		parse := own.Sentences[i].Tree
		if !parse.Failed() {
			codePlaces(w.Coder(), parse.Places)
			writeDifferences(&w.Writer, reordered(gold, parse.Places), parse.Nested)
		}
		w.End(parses.Errors(i), parse.Failed())
	}
}

func (discontinuousCodec) offers(structure.Parses, Options) []store.Mark {
	return list.Map(append([]string{mark.AnyGaps}, gaps.Ranges.Names()...), func(argument string) store.Mark {
		return store.Mark{Key: mark.GapsKind.Of(argument), Title: gapsTitle(argument), Group: "Bracket error"}
	})
}

// A discontinuousBank is gold trees whose phrases may have gaps, read back.
type discontinuousBank struct {
	gold      []tree.Discontinuous
	sentences [][]tree.Sym // the words of each, in order
	scorer    *gaps.Scorer
}

// trees returns the gold tree of a parse's sentence, and the parse.
func (b *discontinuousBank) trees(p parse) (gold, parsed tree.Discontinuous) {
	gold = b.gold[p.sentence]
	if p.Failed {
		return gold, parsed
	}
	parsed.Places = make([]int32, len(gold.Places))
	codePlaces(p.Body.Coder(), parsed.Places)
	parsed.Nested = readDifferences(&p.Body, reordered(gold, parsed.Places))
	return gold, parsed
}

func (b *discontinuousBank) words(sentence int) ([]tree.Sym, []tree.Multiword) {
	return b.sentences[sentence], nil
}

func (*discontinuousBank) errorUnit() unit { return unit{"wrong bracket", "wrong brackets"} }

// The method of repair knows only spans, so there are neither steps nor types of error.
func (*discontinuousBank) repair(parse) []Step            { return nil }
func (*discontinuousBank) errorTypes(*output) ErrorCounts { return nil }

func (b *discontinuousBank) draw(parses []drawnParse) []diagram.Panel {
	gold := b.gold[parses[0].sentence]
	var trees []tree.Discontinuous
	var marked []*diagram.Node
	for _, p := range parses {
		_, parsed := b.trees(p.parse)
		trees = append(trees, parsed)
		marked = append(marked, diagram.MarkGappedParse(b.scorer, gold, parsed))
	}
	return treePanels(diagram.MarkGappedGold(b.scorer, gold, trees...), marked, parses)
}

func (b *discontinuousBank) filters() filters {
	all := bracketFilters(func(title string, wanted func(tree.Node) bool) *filter {
		isWanted := func(v gaps.Verdict) bool { return wanted(tree.Node{Label: v.Label, End: int32(v.Words)}) }
		return b.bracketFilter(title, isWanted)
	})
	all[mark.GapsKind] = b.gapsFilter
	return all
}

func gapsTitle(argument string) string {
	switch argument {
	case mark.AnyGaps:
		return "Extra or missing brackets with gaps"
	case "0":
		return "Extra or missing brackets without a gap"
	case "1":
		return "Extra or missing brackets with 1 gap"
	}
	return "Extra or missing brackets with " + argument + " gaps"
}

func (b *discontinuousBank) gapsFilter(argument string) (*filter, error) {
	bucket := slices.Index(gaps.Ranges.Names(), argument)
	if bucket < 0 && argument != mark.AnyGaps {
		return nil, errUnknownMark
	}
	return b.bracketFilter(gapsTitle(argument), func(v gaps.Verdict) bool {
		return gaps.Ranges.Of(v.Gaps) == bucket || argument == mark.AnyGaps && v.Gaps > 0
	}), nil
}

// bracketFilter counts extra and missing brackets. A failed parse misses all.
func (b *discontinuousBank) bracketFilter(title string, wanted func(gaps.Verdict) bool) *filter {
	wrong := func(verdicts []gaps.Verdict) (nodes []int) {
		for i, v := range verdicts {
			if v.State == bracket.Unmatched && wanted(v) {
				nodes = append(nodes, i)
			}
		}
		return nodes
	}
	return &filter{title: title, unit: unitBracket, find: func(p parse, _ *parse, h *hit) {
		inGold, inParse := b.scorer.Verdicts(b.trees(p))
		h.gold.Nodes, h.parse.Nodes = wrong(inGold), wrong(inParse)
		h.count = len(h.gold.Nodes) + len(h.parse.Nodes)
	}}
}
