// Package frameworks reports on the learned converters, and scores parsers in each framework.
package frameworks

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/convert/learned"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// frameworks measures the learned converters, and scores every
// phrase-structure parser in each framework.
type frameworks struct {
	*analysis.Build
	views []*view
}

// A view is all that is measured for one framework.
type view struct {
	*study.Framework
	study    *study.Study
	corpora  []corpus // those with gold trees
	examples [len(study.Directions)]examples
}

// A corpus holds the counts on one corpus.
type corpus struct {
	*study.Corpus
	overlap int                            // its sentences that are in the parallel treebank
	alone   map[converter]score            // nil without gold in the framework
	parsers [len(study.Directions)][]score // by the format that the direction leads to, and Parser.Index
}

// A converter names one of a framework's four converters.
type converter struct {
	direction study.Direction
	method    learned.Method
}

// converters lists the converters in the order of the tables.
func converters() (all []converter) {
	for _, direction := range study.Directions {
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

// New returns the analysis.
func New(b *analysis.Build) analysis.Analysis {
	a := &frameworks{Build: b}
	for _, f := range b.Frameworks {
		a.views = append(a.views, &view{Framework: f, study: b.Study})
		if len(f.Gold) > 0 {
			for _, c := range converters() {
				go f.Converter(c.direction, c.method) // learns while the first corpus is read
			}
		}
	}
	return a
}

func (a *frameworks) Observe(d *study.Data) {
	if d.Treebank == nil {
		return
	}
	for _, v := range a.views {
		c, gold := corpus{Corpus: d.Corpus, overlap: d.Overlap(v.Framework)}, d.FrameworkGold(v.Framework)
		if gold != nil {
			c.alone = v.scoreConverters(d, gold)
		} else {
			v.examples[study.ToFramework].considerUnscored(d, v.Converter(study.ToFramework, v.InUse()))
		}
		for direction := range c.parsers {
			c.parsers[direction] = make([]score, len(a.Parsers))
		}
		outputs := d.Scored(study.Trees)
		par.For(len(outputs), func(i int) {
			o := outputs[i]
			c.parsers[study.FromFramework][o.Parser.Index] = score{brackets: o.Result.Totals[compare.F1], backOff: o.Converted.BackOff}
			if score := &c.parsers[study.ToFramework][o.Parser.Index]; gold != nil {
				score.brackets, score.backOff = d.ScoreIn(v.Framework, gold, o)
			}
		})
		v.corpora = append(v.corpora, c)
	}
}

// scoreConverters runs each converter on the gold of one format, and scores it against the other's.
func (v *view) scoreConverters(d *study.Data, gold *study.Treebank) map[converter]score {
	scores := map[converter]score{}
	for _, c := range converters() {
		from, to := gold, d.Treebank
		if c.direction == study.ToFramework {
			from, to = to, from
		}
		converted, backOff := v.Converter(c.direction, c.method).ConvertAll(from.Trees)
		scores[c] = score{d.ScoreTrees(to, converted), countHeads(d, to.Trees, converted), backOff}
		if c.method == v.InUse() {
			v.examples[c.direction].consider(d, from.Trees, converted, to.Trees)
		}
	}
	return scores
}

// countHeads counts the words, punctuation apart, that have the same head in both trees.
func countHeads(d *study.Data, gold, converted []tree.Tree) (counts compare.Counts) {
	rules, skipped := d.Study.Common.Heads, d.Study.Common.HeadScoring.SkipTags
	if rules == nil {
		return counts
	}
	for i, t := range gold {
		right, found := rules.Heads(t), rules.Heads(converted[i])
		for j, tag := range d.Treebank.Trees[i].Tags {
			if !skipped.Has(tag) {
				counts.Add(compare.Hit(right[j] == found[j]))
			}
		}
	}
	return counts
}

func (a *frameworks) Report(r *page.Report) {
	if len(a.views) == 0 || len(a.views[0].corpora) == 0 {
		r.Omit(page.Frameworks, page.Textf("an entry under %v with a parallel treebank, and a corpus with gold %v", page.As(page.Code, "frameworks"), page.As(page.Code, "trees")))
		return
	}
	r.Page(page.Frameworks).Lead = page.Plain("How do parsers from different grammar frameworks compare, and how much is lost in converting their trees?")
	for _, v := range a.views {
		v.report(r)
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
