package store

import (
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/list"
)

// A Cost says how much of a budget a layer's gold takes, or one of its outputs if that is not nil.
type Cost func(catalog *Catalog, layer *Layer, output *Output) int

// Bytes is the cost in stored bytes.
func Bytes(_ *Catalog, layer *Layer, output *Output) int {
	const perEntry, perNote = 32, 5 // about what names, numbers and places take
	if output == nil {
		return perEntry + len(layer.Gold) + len(layer.Benchmark)
	}
	return perEntry + len(output.Records) + perNote*len(output.Notes)
}

// Parses is the cost in parses. A conversion of a parse does not count as another.
func Parses(catalog *Catalog, layer *Layer, output *Output) int {
	if output == nil || output.Absent || catalog.Scale(layer.Scale).Converted {
		return 0
	}
	return layer.Sentences
}

// Total returns the cost of the whole store.
func (s *Store) Total(cost Cost) int {
	total := 0
	for _, layers := range s.Layers {
		for i := range layers {
			layer := &layers[i]
			total += cost(&s.Catalog, layer, nil)
			for j := range layer.Outputs {
				total += cost(&s.Catalog, layer, &layer.Outputs[j])
			}
		}
	}
	return total
}

// Empty reports whether the store holds no sentence.
func (s *Store) Empty() bool {
	return !slices.ContainsFunc(s.Layers, func(layers []Layer) bool { return len(layers) > 0 })
}

// Cut returns a store within the budget, and leaves s as it is. It never keeps a
// part of an output, so that a count which it can open at all opens in full.
//
// It keeps every corpus with the best parsers, if there is room for two of them,
// since most tables pool the corpora. Otherwise it keeps every parser on the corpora
// that fit or, failing that, the best parsers on the smallest corpus. The result may
// be Empty. The reason follows the words "are left out".
func (s *Store) Cut(budget int, cost Cost, reason string) *Store {
	if s.Total(cost) <= budget {
		return s
	}
	cut, parsers := s.bestParsers(budget, cost)
	if parsers < 2 {
		cut = s.corporaThatFit(budget, cost)
	}
	if cut.Empty() {
		cut, _ = s.smallestCorpus(cost).bestParsers(budget, cost)
	}
	cut.CutFor = reason
	return cut
}

// bestParsers keeps as many of the first parsers as fit, and returns their number.
func (s *Store) bestParsers(budget int, cost Cost) (*Store, int) {
	var order []string
	for _, p := range s.Parsers {
		if !p.Cut {
			order = append(order, p.ID)
		}
	}
	keep := func(n int) *Store {
		return s.only(func(int) bool { return n > 0 }, func(id string) bool { return slices.Contains(order[:n], id) })
	}
	n := 0
	for n < len(order) && keep(n+1).Total(cost) <= budget {
		n++
	}
	return keep(n), n
}

func (s *Store) corpusCost(index int, cost Cost) int {
	return (&Store{Catalog: s.Catalog, Layers: s.Layers[index : index+1]}).Total(cost)
}

func everyParser(string) bool { return true }

func (s *Store) corporaThatFit(budget int, cost Cost) *Store {
	fits := make([]bool, len(s.Corpora))
	for i := range s.Corpora {
		price := s.corpusCost(i, cost)
		if price <= budget {
			fits[i] = true
			budget -= price
		}
	}
	return s.only(func(i int) bool { return fits[i] }, everyParser)
}

func (s *Store) smallestCorpus(cost Cost) *Store {
	smallest := -1
	for i, layers := range s.Layers {
		if len(layers) > 0 && (smallest < 0 || s.corpusCost(i, cost) < s.corpusCost(smallest, cost)) {
			smallest = i
		}
	}
	return s.only(func(i int) bool { return i == smallest }, everyParser)
}

// only returns a copy without the other corpora and parsers. It shares the sections.
func (s *Store) only(keepCorpus func(index int) bool, keepParser func(id string) bool) *Store {
	cut := &Store{Catalog: s.Catalog, Layers: make([][]Layer, len(s.Layers))}
	cut.Corpora = slices.Clone(s.Corpora)
	cut.Parsers = slices.Clone(s.Parsers)
	kept := map[string]bool{}
	for i, p := range s.Parsers {
		kept[p.ID] = !p.Cut && keepParser(p.ID)
		cut.Parsers[i].Cut = !kept[p.ID]
	}
	for i, layers := range s.Layers {
		if !keepCorpus(i) {
			cut.Corpora[i].Cut = s.Corpora[i].Cut || s.Corpora[i].Here()
			continue
		}
		for _, layer := range layers {
			layer.Outputs = list.Filter(layer.Outputs, func(o Output) bool { return kept[o.Parser] })
			cut.Layers[i] = append(cut.Layers[i], layer)
		}
	}
	return cut
}

// Whole reports whether every corpus and every parser is here.
func (catalog *Catalog) Whole() bool {
	return catalog.CutFor == "" && !slices.ContainsFunc(catalog.Corpora, func(c Corpus) bool { return !c.Here() })
}

// Opens reports whether a link to the query should stand: nothing that it counts is
// cut, and not all of it is hidden.
func (catalog *Catalog) Opens(q query.Query) bool {
	countsParses := q.Parser != "" || q.Mark != ""
	if countsParses && catalog.CutFor != "" {
		for _, id := range append(catalog.ParsersOf(q), query.IDs(q.Versus)...) {
			p := catalog.Parser(id)
			if p != nil && p.Cut {
				return false
			}
		}
	}
	shown := false
	for _, id := range catalog.CorporaOf(q) {
		i := catalog.Corpus(id)
		if i < 0 || catalog.Corpora[i].Cut {
			return false
		}
		shown = shown || catalog.Corpora[i].Here()
	}
	return shown
}

// Coverage says in plain sentences whose text, gold and parses the store holds.
// The holder is the subject of the first: "This page".
func (catalog *Catalog) Coverage(holder string) string {
	var here, hidden, cutCorpora, keptParsers, cutParsers []string
	for _, c := range catalog.Corpora {
		switch {
		case c.Hidden:
			hidden = append(hidden, c.Name)
		case c.Cut:
			cutCorpora = append(cutCorpora, c.Name)
		case c.Here():
			here = append(here, c.Name)
		}
	}
	for _, p := range catalog.Parsers {
		if p.Cut {
			cutParsers = append(cutParsers, p.Name)
		} else {
			keptParsers = append(keptParsers, p.Name)
		}
	}
	held := Names(here)
	if len(here) == len(catalog.Corpora) && len(here) > mostNames {
		held = "all " + strconv.Itoa(len(here)) + " corpora"
	} else if len(here) == 0 {
		held = "no corpus"
	}
	text := []string{holder + " holds the full text and gold of " + held + "."}
	if len(hidden) > 0 {
		text = append(text, "Hidden: "+Names(hidden)+".")
	}
	if len(cutCorpora) > 0 {
		text = append(text, "The other corpora are left out "+catalog.CutFor+".")
	}
	if len(cutParsers) > 0 && len(here) > 0 {
		if len(cutParsers) < len(keptParsers) {
			text = append(text, "The parses of "+Names(cutParsers)+" are left out "+catalog.CutFor+".")
		} else {
			text = append(text, "It has the parses of "+Names(keptParsers)+"; the others are left out "+catalog.CutFor+".")
		}
	}
	return strings.Join(text, " ")
}

// mostNames is the most corpora that are named where "all" would do.
const mostNames = 10

// Names joins names for running text.
func Names(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
