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
	Best    *Parser
	OnTest  bool // Best was picked on the test corpora, for want of one with role: dev
}

// InOneGrid reports whether the manifest alone shows that two entries will be members of the same Grid.
func (s *Study) InOneGrid(a, b *Entry) bool {
	if a.Series == "" || a.Series != b.Series || a.Kind != b.Kind || !a.InGrid {
		return false
	}
	first := slices.IndexFunc(s.Entries, func(e *Entry) bool { return e.Series == a.Series })
	return s.Entries[first].Kind == a.Kind
}

func (r *Results) findGrids() {
	seen := map[string]bool{"": true}
	for _, p := range r.Parsers {
		if seen[p.Series] {
			continue
		}
		seen[p.Series] = true
		g := &Grid{Series: p.Series, Members: list.Filter(r.OfKind(p.Kind), func(q *Parser) bool { return q.Series == p.Series })}
		g.findVarying()
		expanded := slices.ContainsFunc(g.Members, func(q *Parser) bool { return q.InGrid })
		if len(g.Members) > 1 && (len(g.Varying) > 1 || expanded) {
			r.pickBest(g)
			r.Grids = append(r.Grids, g)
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

func (r *Results) pickBest(g *Grid) {
	kind := g.Members[0].Kind
	metric := r.RankBy(kind)
	corpora := list.Filter(Measuring(r.Corpora, kind, metric), func(c *Corpus) bool { return c.Dev })
	if len(corpora) == 0 {
		g.OnTest, corpora = true, r.Tested()
	}
	g.Best = BestFirst(g.Members, metric, corpora)[0]
	for _, member := range g.Members {
		member.Grid = g
	}
}
