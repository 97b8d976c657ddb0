package frameworks

import (
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// A scope is one corpus, or the corpora of the average.
type scope struct {
	id, title string
	corpora   []corpus
}

// A figure is one number of a score.
type figure struct {
	metric string
	column page.Column
	of     func(score) float64
}

var (
	bracketFigures = []figure{
		{"precision", page.Column{Title: "Precision", Meaning: "Labelled precision", Format: page.Score}, func(s score) float64 { return s.brackets.Precision() }},
		{"recall", page.Column{Title: "Recall", Meaning: "Labelled recall", Format: page.Score}, func(s score) float64 { return s.brackets.Recall() }},
		f1Figure,
	}
	f1Figure = figure{
		"f1", page.Column{Title: "F1", Meaning: "Labelled bracket F1", Format: page.Score}, func(s score) float64 { return s.brackets.F1() },
	}
	depFigure = figure{
		"dep", page.Column{Title: "Dep", Meaning: "Words with the right head, by head rules", Format: page.Score}, func(s score) float64 { return s.heads.F1() },
	}
	backOffFigure = figure{
		"back_off", page.Column{Title: "Back-off, %", Meaning: "Input phrases that training did not cover", Format: page.Decimal1},
		func(s score) float64 { return s.backOff.Rate() },
	}
)

// mean is the macro-average of a figure.
func (s scope) mean(figure figure, score func(corpus) score) float64 {
	values := map[*study.Corpus]float64{}
	for _, c := range s.corpora {
		values[c.Corpus] = figure.of(score(c))
	}
	return study.Mean(s.studied(), func(c *study.Corpus) float64 { return values[c] })
}

// hasGold reports whether the scope has gold trees in the framework.
func (s scope) hasGold() bool { return s.corpora[0].alone != nil }

// scopes returns the average, then each corpus. The average is over the test
// corpora that have gold in both formats, if any has.
func (v *framework) scopes() []scope {
	tested := list.Prefer(v.corpora, func(c corpus) bool { return !c.Dev })
	scopes := []scope{{page.Average, "Average", list.Prefer(tested, func(c corpus) bool { return c.alone != nil })}}
	for i, c := range v.corpora {
		scopes = append(scopes, scope{c.ID, c.Name, v.corpora[i : i+1]})
	}
	return scopes
}

func (s scope) studied() (corpora []*study.Corpus) {
	for _, c := range s.corpora {
		corpora = append(corpora, c.Corpus)
	}
	return corpora
}

func (s scope) titled(title string) string { return analysis.Titled(title, s.studied()) }
