package study

import (
	"slices"

	"github.com/corral/corral/internal/list"
)

// A Grid is a series that was expanded from grid:, or that varies in two
// parameters or more. Only its best member is listed with the other parsers.
type Grid struct {
	Series  string
	Members []*Parser
	Varying []string // the names of the parameters that differ between members
	Best    *Parser  // nil until Each has ended
	OnTest  bool     // Best was picked on the test corpora, for want of one with role: dev
}

func (s *Study) findGrids() {
	seen := map[string]bool{"": true}
	for _, p := range s.Parsers {
		if seen[p.Series] {
			continue
		}
		seen[p.Series] = true
		g := &Grid{Series: p.Series, Members: list.Filter(s.Parsers, func(q *Parser) bool { return q.Series == p.Series && q.Kind == p.Kind })}
		g.findVarying()
		if len(g.Members) > 1 && (len(g.Varying) > 1 || slices.ContainsFunc(g.Members, func(q *Parser) bool { return q.InGrid })) {
			s.Grids = append(s.Grids, g)
			for _, member := range g.Members {
				member.Grid = g
			}
		}
	}
}

func (g *Grid) findVarying() {
	for _, p := range g.Members {
		for _, param := range p.Params {
			differs := func(q *Parser) bool { return !slices.Contains(q.Params, param) }
			if !slices.Contains(g.Varying, param.Name) && slices.ContainsFunc(g.Members, differs) {
				g.Varying = append(g.Varying, param.Name)
			}
		}
	}
}

func (s *Study) pickBest(g *Grid) {
	kind := g.Members[0].Kind
	metric := s.RankBy(kind)
	corpora := list.Filter(s.Corpora, func(c *Corpus) bool { return c.Dev && c.Measures(kind, metric) })
	if g.OnTest = len(corpora) == 0; g.OnTest {
		corpora = s.Tested()
	}
	g.Best = BestFirst(g.Members, metric, corpora)[0]
}
