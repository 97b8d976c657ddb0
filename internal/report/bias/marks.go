package bias

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare/bias"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// nameMarks gives each linked finding its mark. Parsers that lean the same
// way from the gold share one, and the filter offers those that are drawn.
func nameMarks(minings []*mining) {
	marks := map[string]*store.Mark{}
	for _, m := range minings {
		for i, f := range m.linked {
			meaning := fmt.Sprint(m.parser.Kind, f.Over(), f.Pattern)
			if m.versus != nil {
				meaning += m.id()
			}
			if marks[meaning] == nil {
				marks[meaning] = &store.Mark{
					Key: fmt.Sprintf("bias:%d", len(marks)+1), Title: m.leaning(f.Over()) + ": " + f.Pattern.Explain(),
					Kind: m.parser.Kind.ID, Noted: true,
				}
			}
			m.marks = append(m.marks, marks[meaning])
			if m.versus == nil && i < len(m.lead()) {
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
	q := analysis.FirstRunQuery(nil, m.shownOn(f))
	q.Mark = m.marks[indexOf(m.linked, f.Pattern)].Key
	return q.Link()
}

func indexOf(findings []bias.Finding, pattern bias.Tree) int {
	return slices.IndexFunc(findings, func(f bias.Finding) bool { return f.Pattern.Equal(pattern) })
}

// addSentences notes, for the Sentences page, the validation sentences that were counted for each linked finding.
func (a *miner) addSentences(to *store.Additions) {
	minings := slices.Concat(a.parsers, a.pairs)
	for i, notes := range par.Map(minings, a.notes) {
		for _, mark := range minings[i].marks {
			to.Marks = append(to.Marks, *mark)
		}
		for _, n := range notes {
			to.AddNote(n.corpus.Index, n.parser.ID, n.Note)
		}
	}
}

// A note is one match of a pattern, on one parser's sentence.
type note struct {
	store.Note
	corpus *study.Corpus
	parser *study.Parser
}

func (a *miner) notes(m *mining) (notes []note) {
	sample, pairs := a.samples[m.parser.Kind], map[int32]bias.Pair{}
	for i, f := range m.linked {
		for _, at := range f.Evidence() {
			sentence := &sample.sentences[at]
			pair, known := pairs[at]
			if !known {
				pair = m.pairOf(sample, sentence)
				pairs[at] = pair
			}
			more, fewer := pair.Parsed, pair.Gold
			if !f.Over() {
				more, fewer = fewer, more
			}
			n := store.Note{Key: m.marks[i].Key, Sentence: sentence.index, InGold: m.versus == nil && !f.Over()}
			for _, node := range more.Surplus(f.Pattern, fewer) {
				switch {
				case node.Kind == bias.Phrase:
					n.Nodes = append(n.Nodes, int(node.Source))
				case node.Kind != bias.Top && !node.Kind.IsLeaf():
					n.Words = append(n.Words, int(node.Source))
				}
			}
			notes = append(notes, note{n, sentence.corpus, m.shownOn(f)})
		}
	}
	return notes
}

// pairOf returns the two trees of a sentence that were mined.
func (m *mining) pairOf(sample *sample, sentence *drawnSentence) bias.Pair {
	other := sentence.gold
	if m.versus != nil {
		other = sentence.parses[m.versus.Index]
	}
	return bias.Pair{Gold: sample.tree(sentence, other), Parsed: sample.tree(sentence, sentence.parses[m.parser.Index])}
}
