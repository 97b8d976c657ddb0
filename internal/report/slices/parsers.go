package slices

import (
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/strengths"
	"github.com/corral/corral/internal/study"
)

// A leagueSlice is one slice of any slicing, as a league ranks it.
type leagueSlice struct {
	*comparison
	slice *ranking
}

// addToParsers shows on each parser's page the slices on which it beats and trails the others.
// Small slices are left out, since chance would put them at both ends.
func addToParsers(r *page.Report, slicings []*slicing) {
	var all []leagueSlice
	for _, s := range slicings {
		for _, c := range s.overall {
			for _, slice := range c.slices {
				if !c.league.Joint() && slice.sentences >= fewUnits {
					all = append(all, leagueSlice{c, slice})
				}
			}
		}
	}
	for _, id := range list.Distinct(list.Map(all, leagueSlice.leagueID)) {
		strengths.Add(r, breakdown(list.Filter(all, func(s leagueSlice) bool { return s.league.ID == id })))
	}
}

// breakdown returns the scores of one league on its slices.
func breakdown(items []leagueSlice) strengths.Breakdown {
	league := items[0].league
	return strengths.Breakdown{
		By: "slice", Plural: "slices", Unit: "points of " + league.Metric.Title, Format: page.Score, Best: page.Highest,
		Items:    list.Map(items, func(s leagueSlice) string { return s.Name + " = " + s.slice.value }),
		Subjects: league.Parsers, Field: league.Parsers,
		Value: func(p *study.Parser, item int) (float64, bool) {
			slice := items[item].slice
			return slice.of(p).Value, slice.of(p).Known && slice.hasOutput(p)
		},
		Link: func(p *study.Parser, item int) page.Link { return items[item].parserQuery(items[item].slice, p).Link() },
	}
}
