package study

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/convert/stanford"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
)

// Data is one corpus with all outputs on it. Analyses read it at the same time,
// so none may change it. Its sentences share large arrays: clone any that is kept.
type Data struct {
	*Study
	Corpus *Corpus
	// Outputs holds every run that could be scored, by parser and then by run.
	Outputs []*Output
	// Parallel holds the corpus in each of the study's frameworks, if it has gold trees.
	Parallel []Parallel

	run      *run
	gold     map[*compare.Kind]structure.Gold
	heads    *view.Heads    // nil if Dep is not measured
	stanford *view.Stanford // nil if Stanford Dependencies are not
}

// GoldOf returns the corpus's gold of one structure, if it has it.
func GoldOf[G structure.Gold](d *Data) (G, bool) {
	for _, gold := range d.gold {
		if typed, ok := gold.(G); ok {
			return typed, true
		}
	}
	var none G
	return none, false
}

// Gold returns the corpus's gold of one kind, whatever its structure, or nil.
func (d *Data) Gold(kind *compare.Kind) structure.Gold { return d.gold[kind] }

// golds returns the corpus's gold of each kind that it has.
func (d *Data) golds() []structure.Gold {
	return list.Map(list.Filter(compare.Kinds, d.Corpus.Has), func(kind *compare.Kind) structure.Gold { return d.gold[kind] })
}

// Of returns the outputs that were lined up with the gold of the given kind.
func (d *Data) Of(kind *compare.Kind) []*Output {
	return list.Filter(d.Outputs, func(o *Output) bool { return o.Entry.Kind == kind && o.Parses != nil })
}

// With returns those of the outputs whose parses are of the type P, and the parses of each.
// This is how an analysis of one structure asks for it.
func With[P structure.Parses](all []*Output) (outputs []*Output, parses []P) {
	for _, o := range all {
		if own, ok := o.Parses.(P); ok {
			outputs, parses = append(outputs, o), append(parses, own)
		}
	}
	return outputs, parses
}

// FirstRuns returns those of the outputs that stand for their parsers where only one run can.
func FirstRuns(outputs []*Output) []*Output {
	return list.Filter(outputs, func(o *Output) bool { return o.First })
}

// load returns a corpus with its outputs, or nil if its gold is bad.
func (r *run) load(index int) *Data {
	listed := r.Manifest.Corpora[index]
	c := &Corpus{
		Corpus: listed, Index: index, Averages: averagesOf(r.Manifest, listed), results: make([]*Result, len(r.Entries)),
		MeanGroup: meanGroupOf(r.Manifest, listed),
		facts:     map[*compare.Kind]*structure.Facts{}, metrics: map[*compare.Kind][]*compare.Metric{},
	}
	d := &Data{Study: r.Study, Corpus: c, run: r, gold: map[*compare.Kind]structure.Gold{}}
	if !d.readGold() {
		return nil
	}
	d.findDocuments()
	for _, s := range r.slicers {
		s.divide(d)
	}
	d.openViews()
	d.readParallel()
	d.Outputs = slices.Concat(par.Map(r.Entries, d.readEntry)...)
	return d
}

// readGold reads the gold of each kind, and reports whether all is sound.
func (d *Data) readGold() bool {
	golds, faults := make([]structure.Gold, len(compare.Kinds)), make([]problem.List, len(compare.Kinds))
	par.For(len(compare.Kinds), func(i int) {
		golds[i], faults[i] = loadGold(d.Scoring, d.Corpus.Corpus, compare.Kinds[i], &d.run.files)
	})
	problems := slices.Concat(faults...)
	d.warnOfGold(problems...)
	if problems.Err() != nil {
		return false
	}
	for i, kind := range compare.Kinds {
		if golds[i] != nil {
			d.gold[kind], d.Corpus.facts[kind] = golds[i], golds[i].Facts()
			d.Corpus.metrics[kind] = slices.Clone(golds[i].Facts().Metrics)
		}
	}
	return true
}

// loadGold reads a corpus's gold of one kind, as the structure that its first file shows.
// It returns nil if there is none.
func loadGold(s *structure.Scoring, c manifest.Corpus, kind *compare.Kind, log *inputLog) (structure.Gold, problem.List) {
	files := goldFiles(c, kind)
	if len(files) == 0 {
		return nil, nil
	}
	return catalog.StructureOf(kind, format.Sniff(files[0].Path), s).Load(s, structure.Source{Files: log.gold(files), Scheme: c.Scheme})
}

// openViews prepares the views that the gold allows, and adds their metrics to the corpus's.
func (d *Data) openViews() {
	trees, hasTrees := GoldOf[*constituency.Gold](d)
	arcs, hasArcs := GoldOf[*dependency.Gold](d)
	var views []view.View
	var problems problem.List
	if hasTrees && d.HeadRules != nil {
		d.heads, problems = view.NewHeads(d.HeadRules, trees)
		views = append(views, d.heads)
		d.warnOfGold(problems...)
	}
	declared := stanford.Scheme(d.Corpus.Scheme)
	switch {
	case hasArcs && declared != stanford.Unknown && arcs.Scheme != declared:
		d.Warn(problem.Problem{
			Severity: problem.Warning, File: d.Manifest.File, Line: d.Corpus.Line,
			Cause: fmt.Sprintf("%s has scheme %s, but the labels of %s are those of %s, so nothing is converted for it",
				d.Corpus.ID, declared, arcs.Facts().Name, arcs.Scheme.Name()),
			Fix: fmt.Sprintf("set its scheme to %s, or name a gold in %s", arcs.Scheme, declared.Name()),
		})
	case d.convertsToStanford(d.Corpus.Corpus) && (hasTrees || hasArcs):
		d.stanford, problems = view.NewStanford(trees, arcs)
		d.Corpus.Ceiling = d.stanford.Ceiling
		views = append(views, d.stanford)
		d.warnOfGold(problems...)
	}
	for _, v := range views {
		for _, kind := range compare.Kinds {
			d.Corpus.metrics[kind] = append(d.Corpus.metrics[kind], v.Metrics(kind)...)
		}
	}
}
