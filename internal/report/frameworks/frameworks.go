// Package frameworks reports on the learned converters, and scores parsers in each framework.
package frameworks

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/convert/learned"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// New returns the analysis. It measures the learned converters, and scores every
// phrase-structure parser in each framework.
func New() analysis.Analysis {
	var all []*observer
	return analysis.Analysis{
		Name: "frameworks", Page: page.Frameworks, Needs: "an entry under `frameworks` with a parallel treebank, and a corpus with continuous gold `trees`",
		Start: func(s *study.Study) {
			for _, f := range s.Frameworks {
				all = append(all, &observer{Framework: f})
			}
		},
		Observe: func(d *study.Data) {
			for i, parallel := range d.Parallel {
				all[i].observe(d, parallel)
			}
		},
		Quote: func(text study.Text) {
			for i := range text.Parallel {
				all[i].quote(text)
			}
		},
		Report: func(s *study.Results, r *page.Report) { report(s, all, r) },
	}
}

// An observer keeps all that is measured for one framework.
type observer struct {
	*study.Framework
	corpora  []corpus                                       // those with gold trees
	parsers  [len(view.Directions)]analysis.ByOutput[score] // by the bracketing that the direction leads to
	examples [len(view.Directions)]examples

	// converted holds the present corpus's gold trees as the method in use converts them.
	converted [len(view.Directions)]conversions
}

// A framework is what was observed of one, with the results of its study.
type framework struct {
	*observer
	study *study.Results
}

// A corpus holds the counts on one corpus.
type corpus struct {
	*study.Corpus
	overlap int                 // its sentences that are in the parallel treebank
	alone   map[converter]score // nil without gold in the framework
}

// A converter names one of a framework's four converters.
type converter struct {
	direction view.Direction
	method    learned.Method
}

// converters lists the converters in the order of the tables.
func converters() (all []converter) {
	for _, direction := range view.Directions {
		for _, method := range learned.Methods {
			all = append(all, converter{direction, method})
		}
	}
	return all
}

// A score is how well some trees match the gold of one format.
type score struct {
	brackets, heads compare.Counts
	backOff         learned.BackOff
}

func (v *observer) observe(d *study.Data, parallel study.Parallel) {
	trees, _ := study.GoldOf[*constituency.Gold](d)
	c := corpus{Corpus: d.Corpus, overlap: parallel.Overlap}
	analysis.ObserveParses(&v.parsers[view.FromFramework], d, func(o *study.Output, _ *constituency.Parses) score {
		return score{brackets: o.Totals[constituency.F1], backOff: o.BackOff}
	})
	v.converted = [len(view.Directions)]conversions{view.ToFramework: {inputs: trees.Trees}}
	if parallel.Gold != nil {
		c.alone = v.scoreConverters(d, trees, parallel.Gold)
		analysis.ObserveParses(&v.parsers[view.ToFramework], d, func(o *study.Output, parses *constituency.Parses) score {
			return v.scoreOutput(o, parses, parallel.Gold)
		})
	}
	v.corpora = append(v.corpora, c)
}

// scoreOutput scores an output against the framework's gold: the parser's own
// trees if they are of that framework, and otherwise converted ones.
func (v *observer) scoreOutput(o *study.Output, parses *constituency.Parses, gold *constituency.Gold) (s score) {
	var trees []tree.Tree
	if o.Entry.Framework == v.ID {
		trees = o.Unconverted.Trees()
	} else {
		trees, s.backOff = v.Converter(view.ToFramework, v.InUse).ConvertAll(parses.Trees())
	}
	s.brackets = countBrackets(parses.Gold, gold.Trees, trees)
	for _, parse := range parses.Sentences {
		s.brackets.Predicted += parse.Stray
	}
	return s
}

// scoreConverters runs each converter on the gold of one bracketing, and scores it against the other's.
func (v *observer) scoreConverters(d *study.Data, trees, parallel *constituency.Gold) map[converter]score {
	all, scores := converters(), map[converter]score{}
	par.For(len(all), func(i int) { v.Converter(all[i].direction, all[i].method) }) // the first call learns it
	for _, c := range all {
		from, to := parallel.Trees, trees.Trees
		if c.direction == view.ToFramework {
			from, to = to, from
		}
		converted, backOff := v.Converter(c.direction, c.method).ConvertAll(from)
		scores[c] = score{countBrackets(trees, to, converted), countHeads(d.HeadRules, trees, to, converted), backOff}
		if c.method == v.InUse {
			v.converted[c.direction] = conversions{from, converted, to}
		}
	}
	return scores
}

// countBrackets counts the labelled brackets of trees against gold in any
// bracketing. The corpus's own gold says what is punctuation.
func countBrackets(own *constituency.Gold, gold, trees []tree.Tree) (counts compare.Counts) {
	scorer := bracket.NewScorer(own.Rules)
	for i, right := range gold {
		right.Tags = own.Trees[i].Tags
		counts.Add(scorer.Compare(right, trees[i]).Labelled)
	}
	return counts
}

// countHeads counts the words, punctuation apart, that have the same head in both trees.
func countHeads(rules *heads.Rules, own *constituency.Gold, gold, converted []tree.Tree) (counts compare.Counts) {
	if rules == nil {
		return counts
	}
	for i, t := range gold {
		right, found := rules.Heads(t), rules.Heads(converted[i])
		for j, tag := range own.Trees[i].Tags {
			if !own.Unscored.Has(tag) {
				counts.Add(compare.Hit(right[j] == found[j]))
			}
		}
	}
	return counts
}

func report(s *study.Results, all []*observer, r *page.Report) {
	if len(all) == 0 || len(all[0].corpora) == 0 {
		return
	}
	r.Page(page.Frameworks).Lead = page.Plain("How do parsers from different grammar frameworks compare, and how much is lost in converting their trees?")
	for _, observed := range all {
		(&framework{observed, s}).report(r)
	}
	r.Methods = append(r.Methods, method())
}

func method() page.Method {
	return page.Method{ID: "frameworks", Title: "Conversion between frameworks", Paragraphs: []page.Text{
		page.Plain("Converters are learned from a parallel treebank: the same sentences, bracketed in both frameworks. They see labels and tags but no words, " +
			"and they copy words and tags. Every input gets a tree."),
		page.Textf("The %v first removes the phrases that it expects to cross a bracket of the target. Under each remaining phrase, an averaged perceptron "+
			"gives every child and every run of adjacent children a chain of target labels, or none, and the best runs that do not cross are kept. "+
			"Under a phrase of more than %d children it seeks no runs. Its back-off rate is the share of input phrases whose label and children never "+
			"occurred together in training.", page.As(page.Strong, "span model"), learned.MaxChildren),
		page.Textf("The %v is a stochastic synchronous tree substitution grammar. Each pair of training trees is cut into pairs of fragments at the nodes "+
			"that share a span, and an input is converted by its most probable derivation. A phrase that no fragment covers takes its commonest target "+
			"labels, or is removed if that is commoner; the back-off rate is the share of such phrases. In both rates a unary chain is one phrase.",
			page.As(page.Strong, "synchronous grammar")),
	}, Citations: []page.Citation{analysis.MatsuzakiTsujii, analysis.Eisner}}
}
