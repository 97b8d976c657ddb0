package explorer

import (
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// A Case is one parser's analysis of one sentence, copied so that it can be kept.
type Case struct {
	Study  *study.Study
	Corpus *study.Corpus
	Parser *study.Entry
	Index  int // of the sentence, from 0
	Errors int

	Gold, Parse tree.Tree // for trees

	Pair     *attach.Pair // for dependencies; nil for trees
	Rules    attach.Rules
	Labelled bool // the output has relations
}

// CaseOf returns a copy of sentence i of an output.
func CaseOf(text study.Text, o *study.Output, i int) Case {
	c := Case{Study: text.Study, Corpus: o.Corpus, Parser: o.Entry, Index: i, Errors: o.Parses.Errors(i)}
	switch parses := o.Parses.(type) {
	case *constituency.Parses:
		c.Gold, c.Parse = parses.Gold.Trees[i].Clone(), parses.Sentences[i].Tree.Clone()
	case *dependency.Parses:
		pair := parses.Pairs[i].Clone()
		c.Pair, c.Rules, c.Labelled = &pair, parses.Rules, parses.Labelled
	}
	return c
}

func arcs(c Case) diagram.Panel {
	return diagram.Panel{Arcs: diagram.ArcDiff(c.Pair, c.Rules, c.Parser.Name)}
}
