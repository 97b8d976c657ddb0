package study

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Data is one corpus with all outputs on it. Analyses read it at the same time,
// so none may change it. Its trees share large arrays: to keep one, take a Case.
type Data struct {
	GoldInfo [len(Kinds)]*format.GoldInfo

	Study        *Study
	Corpus       *Corpus
	Treebank     *Treebank       // the gold trees; nil if the corpus has none
	Dependencies *DependencyGold // the gold dependencies; nil if it has none
	Outputs      []*Output       // by Parser.Index; nil unless the parser's result is Scored
	Common       CommonGold

	relations labelSet
}

// An Output is a parser's work on a corpus, with one entry for each gold
// sentence in every slice. Of several runs, it is the first that could be scored.
type Output struct {
	Parser *Parser
	Result *Result
	File   string // for messages

	Scores compare.Scores
	Runs   []compare.Scores // Scores of each run; nil for one that is missing or invalid

	// For trees, if the corpus has gold trees:
	Trees    []tree.Tree     // clean and over the gold's words, or failed
	Brackets []bracket.Score // by Study.Rules, even where Scores are evalb's
	// Stray counts brackets that fit no span of gold words, and so are not in
	// Trees. It is nil unless Result.Aligned.
	Stray []int
	// Resplit marks the sentences that the parser split its own way. It is nil unless Result.Aligned.
	Resplit []bool

	// For dependencies:
	Pairs []attach.Pair

	Common    CommonOutput
	Converted ConvertedOutput

	gaps []tree.Gap // the blank lines of the file
}

// Scored returns the outputs that were scored against the gold of the given
// kind, in the manifest's order.
func (d *Data) Scored(kind Kind) []*Output {
	return list.Filter(d.Outputs, func(o *Output) bool {
		return o != nil && (kind == Trees && o.Trees != nil || kind == Dependencies && o.Pairs != nil)
	})
}

// Length returns the number of words, punctuation included, in gold sentence i of the given kind.
func (d *Data) Length(kind Kind, i int) int {
	if kind == Trees {
		return len(d.Treebank.Trees[i].Words)
	}
	return len(d.Dependencies.Sentences[i].Words)
}

// Failed reports whether the parser gave no parse for sentence i.
func (o *Output) Failed(i int) bool {
	if o.Trees != nil {
		return o.Trees[i].Failed()
	}
	return o.Pairs[i].Failed
}

// Errors returns how wrong sentence i is: its extra and missing brackets, or
// its words with a wrong head or, if the output has labels, a wrong relation.
func (o *Output) Errors(i int) int {
	if o.Trees != nil {
		return o.Brackets[i].Labelled.Errors()
	}
	counts := o.Scores[compare.LAS]
	if counts == nil {
		counts = o.Scores[compare.UAS]
	}
	return max(counts[i].Gold, counts[i].Predicted) - counts[i].Correct
}

// Warn is Study.Warn, but drops what a problem quotes of a hidden corpus.
func (d *Data) Warn(problems ...problem.Problem) {
	for _, p := range problems {
		if d.Corpus.Hidden {
			p.Quote = ""
		}
		d.Study.Warn(p)
	}
}

// A Case is one parser's analysis of one sentence, copied so that it can be kept.
type Case struct {
	Corpus *Corpus
	Parser *Parser
	Index  int // of the sentence, from 0
	Errors int // see Output.Errors

	Gold, Parse tree.Tree // for trees

	Pair     *attach.Pair // for dependencies; nil for trees
	Rules    attach.Rules
	Labelled bool // the output has relations
}

// Case returns a copy of sentence i of one of the Scored outputs.
func (d *Data) Case(o *Output, i int) Case {
	c := Case{Corpus: d.Corpus, Parser: o.Parser, Index: i, Errors: o.Errors(i)}
	if o.Trees != nil {
		c.Gold, c.Parse = d.Treebank.Trees[i].Clone(), o.Trees[i].Clone()
		return c
	}
	pair := o.Pairs[i].Clone()
	c.Pair, c.Rules, c.Labelled = &pair, d.Dependencies.Rules, o.Scores[compare.LAS] != nil
	return c
}
