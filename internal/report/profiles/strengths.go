package profiles

import (
	"strings"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/strengths"
	"github.com/corral/corral/internal/study"
)

// AddStrengths tells each parser's page which types of error it makes more and less often than the field.
// A parser that lacks some corpora is set against the others on those that it has.
func (e Report) AddStrengths(r *page.Report, unit Unit) {
	ranked := e.Ranked(e.Corpora())
	types := list.Without(e.Types, func(t Type) bool { return t.Key == "other" })
	var names []string
	for _, t := range types {
		names = append(names, t.Title)
	}
	coverage := func(p *study.Parser) string {
		var ids []string
		for _, c := range e.Covered(e.Corpora(), p) {
			ids = append(ids, c.ID)
		}
		return strings.Join(ids, "\n")
	}
	alike := map[string][]*study.Parser{}
	for _, p := range ranked {
		key := coverage(p)
		alike[key] = append(alike[key], p)
	}
	for _, subjects := range alike { // Each adds to its own parsers' pages, so the order does not matter.
		corpora := e.Covered(e.Corpora(), subjects[0])
		strengths.Add(r, strengths.Breakdown{
			By: "error type", Plural: "types", Unit: unit.Name, Format: unit.Format, Best: page.Lowest, Items: names,
			Subjects: subjects,
			Field:    list.Filter(ranked, func(p *study.Parser) bool { return len(e.Covered(corpora, p)) == len(corpora) }),
			Value: func(p *study.Parser, i int) (float64, bool) {
				pool := e.Pooled(corpora, p)
				return pool.Rate(types[i], unit), pool.Count(sentences) > 0
			},
			Link: func(p *study.Parser, i int) page.Link {
				return analysis.CountCell(e.Pooled(corpora, p).Brackets(types[i]), analysis.Query(p, corpora), types[i].Mark).Link
			},
		})
	}
}
