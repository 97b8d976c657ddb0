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

// annotate marks the sentences that speak for a finding: the validation
// sentences that were counted and, if those are a sample, the ones outside it.
func (a *miner) annotate(c explorer.Case) (notes explorer.Notes) {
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
		if m.parser.Entry != c.Parser && (m.versus == nil || m.versus.Entry != c.Parser) {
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
func (a *miner) sentenceOf(c explorer.Case) *drawnSentence {
	var s drawnSentence
	var parse shape
	if c.Pair != nil {
		s, parse = arcSource{[]tree.Sentence{{Words: c.Pair.Gold}}}.sentence(0), parsedHeads(c.Pair)
	} else {
		scorer := bracket.NewScorer(a.Rules)
		s, parse = treeSource{[]tree.Tree{c.Gold}, scorer}.sentence(0), parsedBrackets(scorer, c.Gold, c.Parse)
	}
	s.corpus, s.index, s.parses = c.Corpus, c.Index, make([]shape, len(a.Parsers))
	s.parses[c.Parser.Index] = parse
	return &s
}

func (a *miner) marks(c explorer.Case, m *mining, pair bias.Pair) (marks []explorer.Mark) {
	for i, f := range m.linked {
		more, fewer := pair.Parsed, pair.Gold
		if !f.Over() {
			more, fewer = fewer, more
		}
		match := more.Surplus(f.Pattern, fewer)
		if match == nil || m.shownOn(f).Entry != c.Parser {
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
func (a *miner) restorePunctuation(mark *explorer.Mark, c explorer.Case) {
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
