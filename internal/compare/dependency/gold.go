// Package dependency is the structure of dependency trees, scored by attachment.
//
// Gold in CoNLL-U is scored as in the CoNLL 2018 shared task, where a parser may
// split tokens and sentences its own way. Any other gold is scored as eval.pl
// does. Package attach pairs each gold sentence with what the parser made of its
// words, and every metric is then counted from that one pair.
package dependency

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/convert/stanford"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Structure implements structure.Structure.
type Structure struct{}

func (Structure) Kind() *compare.Kind { return compare.Dependencies }

func (Structure) Scores(f format.Format, _ *structure.Scoring) bool { return f.Dependencies() }

func (Structure) Metrics() []*compare.Metric { return measures.Metrics() }

func (Structure) Load(s *structure.Scoring, source structure.Source) (structure.Gold, problem.List) {
	treebank, problems := structure.ReadTreebank(source.Files, (*format.Reader).Dependencies)
	if problems.Err() != nil {
		return nil, problems
	}
	g, more := NewGold(s, treebank, stanford.Scheme(source.Scheme))
	return g, append(problems, more...)
}

func (Structure) Stream(s *structure.Scoring, gold, output *format.Reader, o structure.Options) (*structure.Outcome, *structure.Facts, error) {
	g := newGold(s, align.Parts{{Name: gold.Name()}}, gold.Format(), stanford.Unknown)
	sentences := structure.Prepare(gold.Dependencies(), false, g.add)
	scorer := g.newScorer(output.Name(), 0)
	err := scorer.lineUp(sentences, output, o)
	problems := append(sentences.Drain(gold.Name()), g.finish()...)
	return structure.Conclude(problems, &g.facts, err, scorer.finish)
}

// Gold is gold dependencies, ready for scoring outputs.
type Gold struct {
	Scoring   *structure.Scoring
	Rules     attach.Rules
	Sentences []tree.Sentence
	Parts     align.Parts
	// Scheme is the one that its relations show or, failing that, the one that the user declared.
	Scheme stanford.Scheme
	// Format and Declared are what NewGold was told.
	Format   format.Format
	Declared stanford.Scheme

	facts           structure.Facts
	relations, tags tree.Counter
	faults          problem.List
}

func newGold(s *structure.Scoring, parts align.Parts, f format.Format, scheme stanford.Scheme) *Gold {
	g := &Gold{Scoring: s, Parts: parts, Scheme: scheme, Format: f, Declared: scheme}
	g.facts.Name = parts[0].Name
	g.Rules = s.Attachment(f == format.CoNLLU || scheme == stanford.Universal)
	if s.Punctuation == "" && f.ScoresPunctuation() {
		g.Rules.SkipForms = false
	}
	if g.Rules.Universal {
		g.facts.Layers = structure.Universal
	}
	return g
}

// NewGold takes over a treebank. The scheme is what the user declared, if anything.
func NewGold(s *structure.Scoring, treebank structure.Treebank[tree.Sentence], scheme stanford.Scheme) (*Gold, problem.List) {
	g := newGold(s, treebank.Parts, treebank.Format, scheme)
	g.Sentences, g.facts.Info = treebank.Sentences, treebank.Info
	for i := range g.Sentences {
		g.add(&g.Sentences[i], i)
	}
	return g, g.finish()
}

// Facts implements structure.Gold.
func (g *Gold) Facts() *structure.Facts { return &g.facts }

// Words implements structure.Gold.
func (g *Gold) Words(i int) []tree.Sym {
	return list.Map(g.Sentences[i].Words, func(w tree.Word) tree.Sym { return w.Form })
}

// add takes note of what the next sentence of the gold holds.
func (g *Gold) add(s *tree.Sentence, _ int) {
	g.facts.Sentences++
	g.facts.Words += len(s.Words)
	all := g.Rules.ScoresAll()
	for i := range s.Words {
		w := &s.Words[i]
		g.relations.Add(w.Relation, 1)
		g.tags.Add(w.Tag, 1)
		g.tags.Add(w.FineTag, 1)
		if !all && !g.Rules.Scored(*w) {
			g.facts.LeftOut++
		}
	}
	typed := g.Format == format.Typed
	if !typed && s.Graph != nil {
		g.facts.Layers |= structure.Graph
	}
	if typed && g.faults == nil && slices.ContainsFunc(s.Words, func(w tree.Word) bool { return w.Head < 0 }) {
		g.faults = problem.List{{
			File: g.facts.Name, Cause: "gold dependencies must give each word a head, which collapsed dependencies do not",
			Fix: "give basic dependencies",
		}}
	}
}

// finish settles the facts after the last sentence, and returns the gold's problems.
func (g *Gold) finish() problem.List {
	if g.relations.Of(0) < g.facts.Words {
		g.facts.Layers |= structure.Relations
	}
	if found := stanford.SchemeOf(&g.relations); found != stanford.Unknown {
		g.Scheme = found
	}
	g.facts.Metrics = measures.Within(g.facts.Layers).Metrics()
	g.facts.RankBy = []*compare.Metric{LAS, UAS}
	if g.Rules.Universal && !g.hasUniversalRelations() {
		// LAS ignores subtypes, which in such a scheme as SUD set objects apart from obliques.
		g.facts.RankBy = []*compare.Metric{FullLAS, UAS}
	}
	return append(g.faults, g.facts.CheckPunctuation(g.Scoring, !g.Rules.ScoresAll())...)
}

// hasUniversalRelations reports whether the relations are UD's, but for a slip in one word of a hundred.
func (g *Gold) hasUniversalRelations() bool {
	others := 0
	for _, relation := range g.relations.Commonest() {
		if !tree.UniversalRelations.Has(tree.BaseRelation.Of(relation)) {
			others += g.relations.Of(relation)
		}
	}
	return 100*others <= g.facts.Words
}
