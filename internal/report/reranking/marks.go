package reranking

import (
	"fmt"

	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// An outcome is a way in which the reranker's choice can stand to its list.
type outcome struct {
	key, column, title string
	holds              func(*sentence) bool
	ofWholeList        bool // it is about the best candidate, and not the first
}

var outcomes = [...]outcome{
	{"better", "Better", "The reranker beats the first stage", func(s *sentence) bool { return s.better }, false},
	{"worse", "Worse", "The first stage beats the reranker", func(s *sentence) bool { return s.worse }, false},
	{"beaten", "Not the best", "The list holds a better parse", func(s *sentence) bool { return s.beaten }, true},
	{"unlisted", "Not listed", "The output is not in the list", func(s *sentence) bool { return s.unlisted }, true},
}

func (o outcome) mark() string { return "reranking:" + o.key }

// pickID names the picks of one of the reranker's oracles on the Sentences page.
func (p *reranker) pickID(k int) string { return fmt.Sprintf("%s:oracle-%d", p.ID, p.depths[k]) }

// query selects the parses of a choice.
func (p *reranker) query(k int, corpora []*study.Corpus) page.Query {
	q := analysis.FirstRunQuery(corpora, p.Parser)
	if k != ownChoice {
		q.Parser, q.Run = p.pickID(k), 0
	}
	return q
}

// outcomeQuery selects the output, beside the candidate that an outcome compares it with.
func (p *reranker) outcomeQuery(o outcome, corpora []*study.Corpus) page.Query {
	q := p.query(ownChoice, corpora)
	q.Versus, q.Wins = p.pickID(0), query.AnyWins
	if o.ofWholeList {
		q.Versus = p.pickID(p.widest())
	}
	return q
}

// addSentences gives the Sentences page each oracle's picks, and how the output stands to its lists.
func (p *reranker) addSentences(to *store.Additions, corpora []*study.Corpus) {
	for k, depth := range p.depths {
		name := fmt.Sprintf("%s, best of %s", p.Name, numeral.Of(depth))
		if k == 0 {
			name = p.Name + ", first candidate"
		}
		to.Parsers = append(to.Parsers, store.Parser{
			ID: p.pickID(k), Name: name, Kind: p.Kind.ID, Group: "Picks from n-best lists", Runs: 1, Beside: p.ID,
		})
	}
	for _, o := range outcomes {
		to.Marks = append(to.Marks, store.Mark{Key: o.mark(), Title: o.title, Group: "Reranking", Kind: p.Kind.ID, Noted: true})
	}
	for _, c := range corpora {
		l := p.lists[c]
		for k := range p.depths {
			to.AddOutput(c.Index, p.Kind.ID, store.Output{Parser: p.pickID(k), Run: 1, Records: l.choice(k).packed})
		}
		for i := range l.sentences {
			for _, o := range outcomes {
				if o.holds(&l.sentences[i]) {
					to.AddNote(c.Index, p.ID, store.Note{Key: o.mark(), Sentence: i})
				}
			}
		}
	}
}
