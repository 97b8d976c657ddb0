package explorer

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/engine"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/study"
)

// NewStore puts the packed corpora together. They are in the order of the study, with nil for a hidden one.
func NewStore(r *study.Results, corpora []*Corpus, additions store.Additions) *store.Store {
	s := &store.Store{Layers: make([][]store.Layer, len(corpora))}
	marks := []store.Mark{{Key: mark.Failed, Title: mark.FailedTitle, Group: engine.ScoringMarks}}
	for i, c := range r.Corpora {
		s.Corpora = append(s.Corpora, store.Corpus{ID: c.ID, Name: c.Name, Hidden: c.Hidden})
		if corpora[i] != nil {
			s.Layers[i] = corpora[i].layers
			s.Corpora[i].Unparsed = len(corpora[i].layers) == 0
			marks = append(marks, corpora[i].marks...)
		}
	}
	s.Sets, s.Scales, s.Parsers = setsOf(r), scalesOf(s), parsersOf(r, s)
	s.Slices = sliceNames(r, s)
	additions.Marks = append(marks, additions.Marks...)
	s.Add(additions)
	return s
}

// setsOf returns the averages, but for one over all corpora, which needs no name.
func setsOf(r *study.Results) (sets []store.Set) {
	for _, average := range r.Averages {
		set := store.Set{ID: average.ID, Name: average.Name}
		for _, c := range average.Corpora {
			set.Corpora = append(set.Corpora, c.ID)
		}
		if average.ID == study.Overall {
			set.Name = "Test corpora"
		}
		if average.ID != study.Overall || len(set.Corpora) < len(r.Corpora) {
			sets = append(sets, set)
		}
	}
	return sets
}

// sliceNames lists the slices that the store has, and so none that only a hidden corpus has.
func sliceNames(r *study.Results, s *store.Store) (names []string) {
	stored := map[string]bool{}
	for _, layer := range slices.Concat(s.Layers...) {
		for _, slice := range layer.Slices {
			stored[slice.Name] = true
		}
	}
	for i := range r.Manifest.Slicings {
		slicing := &r.Manifest.Slicings[i]
		for _, value := range r.SliceValues(slicing) {
			if name := study.SliceName(slicing, value); stored[name] {
				names = append(names, name)
			}
		}
	}
	return names
}

func scalesOf(s *store.Store) (used []store.Scale) {
	layers := slices.Concat(s.Layers...)
	for _, candidate := range scales() {
		if slices.ContainsFunc(layers, func(l store.Layer) bool { return l.Scale == candidate.ID }) {
			used = append(used, candidate.Scale)
		}
	}
	return used
}

// parsersOf lists the parsers that have an output in the store: the ranked ones
// with the kinds taking turns, so that a cut keeps the best of each, and then the rest.
func parsersOf(r *study.Results, s *store.Store) (parsers []store.Parser) {
	runs := map[string]int{}
	for _, layer := range slices.Concat(s.Layers...) {
		for _, o := range layer.Outputs {
			runs[o.Parser] = max(runs[o.Parser], o.Run)
		}
	}
	add := func(p *study.Parser, group string) {
		if runs[p.ID] > 0 {
			parsers = append(parsers, store.Parser{
				ID: p.ID, Name: p.Name, Kind: p.Kind.ID, Group: group, Ranked: p.Listed(), Runs: runs[p.ID],
			})
		}
	}
	var ranked [][]*study.Parser
	for _, kind := range compare.Kinds {
		ranked = append(ranked, r.Ranked(kind))
	}
	for rank := range r.Parsers {
		for _, ofKind := range ranked {
			if rank < len(ofKind) {
				add(ofKind[rank], ofKind[rank].Kind.Parsers)
			}
		}
	}
	for _, p := range r.Parsers {
		if !p.Listed() {
			add(p, "Other settings of grids")
		}
	}
	return parsers
}
