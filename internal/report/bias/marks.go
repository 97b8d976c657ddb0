package bias

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare/bias"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// nameMarks gives each linked finding its mark. Parsers that lean the same
// way from the gold share one, and the filter offers those that are drawn.
func nameMarks(minings []*mining) {
	marks := map[string]*explorer.Mark{}
	for _, m := range minings {
		for i, f := range m.linked {
			meaning := fmt.Sprint(m.parser.Kind, f.Over(), f.Pattern)
			if m.versus != nil {
				meaning += m.id()
			}
			if marks[meaning] == nil {
				marks[meaning] = &explorer.Mark{
					Key: fmt.Sprintf("bias:%d", len(marks)+1), Title: m.leaning(f.Over()) + ": " + f.Pattern.Explain(), InGold: m.versus == nil && !f.Over(),
				}
			}
			if m.marks = append(m.marks, marks[meaning]); m.versus == nil && i < len(m.lead()) {
				m.marks[i].Group = "Bias patterns"
			}
		}
	}
}

// shownOn returns the parser on whose sentences a finding is marked. Of two
// parsers, it is the one with more matches.
func (m *mining) shownOn(f bias.Finding) *study.Parser {
	if m.versus != nil && !f.Over() {
		return m.versus
	}
	return m.parser
}

// link leads to the sentences that speak for one of the linked findings.
func (m *mining) link(f bias.Finding) page.Link {
	return page.Query{Parser: m.shownOn(f).ID, Mark: m.marks[indexOf(m.linked, f.Pattern)].Key}.Link()
}

func indexOf(findings []bias.Finding, pattern bias.Tree) int {
	return slices.IndexFunc(findings, func(f bias.Finding) bool { return f.Pattern.Equal(pattern) })
}

// Annotate marks the sentences that speak for a finding: the validation
// sentences that were counted and, if those are a sample, the ones outside it.
func (a *miner) Annotate(c study.Case) (notes explorer.Notes) {
	sample := a.samples[c.Parser.Kind]
	at, sampled := sample.find(c)
	if sampled && bias.Trains(at) {
		return notes
	}
	var sentence *drawnSentence
	if sampled {
		sentence = &sample.sentences[at]
	} else {
		sentence = a.sentenceOf(c)
	}
	for _, m := range slices.Concat(a.parsers, a.pairs) {
		if m.parser != c.Parser && m.versus != c.Parser {
			continue
		}
		other := sentence.gold
		if m.versus != nil {
			other = sentence.parses[m.versus.Index]
		}
		pair := bias.Pair{Gold: sample.tree(sentence, other), Parsed: sample.tree(sentence, sentence.parses[m.parser.Index])}
		if pair.Gold != nil && pair.Parsed != nil && !pair.Gold.Equal(pair.Parsed) {
			notes.Marks = append(notes.Marks, a.marks(c, m, pair)...)
		}
	}
	return notes
}

// sentenceOf returns a sentence with only the case's parse.
func (a *miner) sentenceOf(c study.Case) *drawnSentence {
	s := &drawnSentence{corpus: c.Corpus, index: c.Index, parses: make([]structure, len(a.Parsers))}
	if c.Pair != nil {
		s.setWords(c.Pair.Gold)
		s.parses[c.Parser.Index] = parsedHeads(c.Pair)
	} else {
		scorer := bracket.NewScorer(a.Rules)
		s.setTree(scorer, c.Gold)
		s.parses[c.Parser.Index] = parsedBrackets(scorer, c.Gold, c.Parse)
	}
	return s
}

func (a *miner) marks(c study.Case, m *mining, pair bias.Pair) (marks []explorer.Mark) {
	for i, f := range m.linked {
		more, fewer := pair.Parsed, pair.Gold
		if !f.Over() {
			more, fewer = fewer, more
		}
		match := more.Surplus(f.Pattern, fewer)
		if match == nil || m.shownOn(f) != c.Parser {
			continue
		}
		mark := *m.marks[i]
		for _, n := range match {
			switch {
			case n.Kind == bias.Phrase:
				mark.Nodes = append(mark.Nodes, int(n.Source))
			case n.Kind != bias.Top && !n.Kind.IsLeaf():
				mark.Words = append(mark.Words, int(n.Source))
			}
		}
		if c.Pair == nil {
			a.restorePunctuation(&mark, c)
		}
		marks = append(marks, mark)
	}
	return marks
}

// restorePunctuation turns places in a tree as it is scored into places in the whole tree.
func (a *miner) restorePunctuation(mark *explorer.Mark, c study.Case) {
	t := c.Parse
	if mark.InGold {
		t = c.Gold
	}
	scored := func(tag tree.Sym) bool { return !slices.Contains(a.Rules.Punctuation, tag.String()) }
	var words, nodes []int
	for i, tag := range c.Gold.Tags {
		if scored(tag) {
			words = append(words, i)
		}
	}
	for i, n := range t.Nodes {
		if i == 0 || slices.ContainsFunc(c.Gold.Tags[n.Start:n.End], scored) {
			nodes = append(nodes, i)
		}
	}
	for i, word := range mark.Words {
		mark.Words[i] = words[word]
	}
	for i, node := range mark.Nodes {
		mark.Nodes[i] = nodes[node]
	}
}
