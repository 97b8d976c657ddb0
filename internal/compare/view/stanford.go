package view

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/convert/stanford"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

var stanfordMeasures structure.Measures[dependency.Comparison]

// The metrics of the view Stanford.
var (
	BasicUAS = stanfordMeasures.Declare(&compare.Metric{
		Name: "SD-UAS", Title: "SD UAS", Meaning: "Words with the right head in basic Stanford Dependencies",
		Role: compare.Headline, Common: true, ReadsTags: true, Row: compare.Row{Analysis: "stanford", Item: "unlabelled"},
	}, structure.NoLayers, dependency.CountHeads)

	Basic = stanfordMeasures.Declare(&compare.Metric{
		Name: "SD-basic", Title: "SD basic", Meaning: "Labelled attachment F1 in basic Stanford Dependencies",
		Role: compare.Headline, Common: true, ReadsTags: true, Row: compare.Row{Analysis: "stanford", Item: "basic"},
	}, structure.Relations, dependency.CountArcs)

	Collapsed = stanfordMeasures.Declare(&compare.Metric{
		Name: "SD-collapsed", Title: "SD collapsed", Meaning: "Labelled attachment F1 in collapsed Stanford Dependencies",
		Role: compare.Headline, Common: true, ReadsTags: true, Row: compare.Row{Analysis: "stanford", Item: "collapsed"},
	}, structure.Relations, countGraph)
)

// countGraph counts the arcs to scored words. A word that the gold lacks has one wrong arc.
func countGraph(c *dependency.Comparison) compare.Counts {
	counts := attach.CountGraph(c.GoldGraph, c.Graph, func(word int32) bool { return c.Words[word-1]&attach.Scored != 0 })
	counts.Predicted += c.Words[len(c.Gold):].Count(0, attach.Scored, 0).Predicted
	return counts
}

// Stanford sees parsers of both kinds as Stanford Dependencies, basic and collapsed.
type Stanford struct {
	// Trees is what the outputs of tree parsers must be lined up with: the gold
	// trees or, without any, the words of the gold dependencies. It is nil if
	// tree parsers cannot be scored.
	Trees *constituency.Gold
	// Ceiling scores the gold trees, converted, against the gold dependencies.
	// It is nil unless the corpus has both.
	Ceiling compare.Totals

	gold      *dependency.Gold
	graphs    [][]tree.Arc // the gold, collapsed
	rules     attach.Rules
	noTrees   bool // the corpus has no gold trees
	converted bool // it has no gold dependencies, so its trees stand in for them
}

// NewStanford returns the view of a corpus that has gold trees, gold in basic
// Stanford Dependencies, or both.
func NewStanford(trees *constituency.Gold, arcs *dependency.Gold) (*Stanford, problem.List) {
	v := &Stanford{Trees: trees, gold: arcs}
	switch {
	case arcs == nil:
		v.gold, v.converted = convertGold(trees, stanford.Basic), true
	case trees == nil:
		v.Trees, v.noTrees = wordsOf(arcs), true
	}
	v.rules = v.gold.Scoring.Attachment(false)
	if v.gold.Scoring.Punctuation == "" {
		v.rules = attach.Rules{SkipTags: tree.Punctuation, SkipRelations: tree.NewSet("punct")}
	}
	for _, sentence := range v.gold.Sentences {
		v.graphs = append(v.graphs, stanford.Collapse(sentence))
	}
	if trees == nil || arcs == nil {
		return v, nil
	}
	pairs, err := v.convert(trees.Facts().Name, trees, trees.Trees)
	if err != nil {
		fault := problem.From(err)[0]
		fault.Severity, fault.Fix = problem.Warning, "give gold trees and gold dependencies of the same sentences"
		fault.Cause = "tree parsers get no Stanford score, since these trees, taken as output, do not fit the gold dependencies: " + fault.Cause
		v.Trees = nil
		return v, problem.List{fault}
	}
	v.Ceiling = v.count(pairs, true, false).Totals
	return v, nil
}

// GoldTagsNote is the note on an output that is converted although it lacks tags of its own.
func GoldTagsNote(file string) problem.Problem {
	return problem.Problem{
		Severity: problem.Note, File: file,
		Cause: "some trees have no tags and are converted with the gold's, which raises their scores on Stanford Dependencies",
	}
}

// wordsOf returns the words of gold dependencies as trees without phrases.
func wordsOf(gold *dependency.Gold) *constituency.Gold {
	flat := make([]tree.Tree, len(gold.Sentences))
	for i, s := range gold.Sentences {
		flat[i] = tree.Tree{Words: s.Forms(), Nodes: []tree.Node{{Label: tree.Root, End: int32(len(s.Words))}}, Line: s.Line}
		for _, w := range s.Words {
			flat[i].Tags = append(flat[i].Tags, w.FinestTag())
		}
	}
	trees, _ := constituency.NewGold(gold.Scoring, flat, gold.Parts) // it is scored on no brackets, so its punctuation does not matter
	return trees
}

// Metrics implements View.
func (v *Stanford) Metrics(kind *compare.Kind) []*compare.Metric {
	if kind == compare.Trees && v.Trees == nil || kind != compare.Trees && v.converted {
		return nil
	}
	return stanfordMeasures.Within(v.gold.Facts().Layers).Metrics()
}

// Score implements View.
func (v *Stanford) Score(name string, parses structure.Parses) *structure.Outcome {
	switch own := parses.(type) {
	case *dependency.Parses:
		return v.count(slices.Clone(own.Pairs), own.Labelled, own.Collapsed)
	case *constituency.Parses:
		if v.Trees == nil {
			return nil
		}
		trees := own.Trees()
		pairs, err := v.convert(name, own.Gold, trees)
		if err != nil { // these are the words of the gold trees, which did fit
			return &structure.Outcome{Problems: problem.From(err).AtMost(problem.Warning)}
		}
		outcome := v.count(pairs, true, false)
		if v.noTrees { // nothing else has looked at the labels
			outcome.Problems = stanford.Check(name, trees)
		}
		return outcome
	}
	return nil
}

// convert turns trees over the words of a gold into basic dependencies, and pairs them with the view's gold.
func (v *Stanford) convert(name string, words *constituency.Gold, trees []tree.Tree) ([]attach.Pair, error) {
	sentences := convertAll(trees, stanford.Basic)
	for i, t := range trees {
		if t.Failed() { // a failed parse keeps its words, with every arc wrong
			for _, form := range words.Trees[i].Words {
				sentences[i].Words = append(sentences[i].Words, tree.Word{Form: form, Head: tree.NoHead})
			}
		}
	}
	if v.noTrees || v.converted { // the trees are over the gold's own words
		return pairUp(v.gold, sentences), nil
	}
	return v.gold.LineUp(name, sentences)
}

// count takes over pairs, gives them the collapsed graphs and scores them. With
// collapsed, the pairs have the parser's own graph, and no other score.
func (v *Stanford) count(pairs []attach.Pair, labelled, collapsed bool) *structure.Outcome {
	for i := range pairs {
		pair := &pairs[i]
		pair.GoldGraph = v.graphs[i]
		switch {
		case collapsed:
			pair.Graph = attach.SortArcs(pair.Graph)
			pair.Stray = nil // their arcs are in the graph
		case labelled:
			pair.Graph = stanford.Collapse(tree.Sentence{Words: pair.Parse, Failed: pair.Failed})
		}
	}
	parses := &dependency.Parses{Gold: v.gold, Rules: v.rules, Pairs: pairs, Labelled: labelled, Collapsed: collapsed}
	outcome := parses.CountOn(stanfordMeasures)
	if collapsed {
		outcome.Keep(Collapsed)
	}
	return outcome
}
