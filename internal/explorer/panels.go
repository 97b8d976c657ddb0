package explorer

import (
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/study"
)

// Panels returns a parse against its gold, with the errors marked: two panels
// for trees, the gold first, and one for dependencies.
func Panels(c study.Case, rules bracket.Rules) []diagram.Panel {
	if c.Pair != nil {
		return []diagram.Panel{arcs(c)}
	}
	gold, parse := diagram.TreeDiff(bracket.NewScorer(rules), c.Gold, c.Parse)
	return diagram.Versus(gold, parse, c.Parser.Name)
}

func arcs(c study.Case) diagram.Panel {
	return diagram.Panel{Arcs: diagram.ArcDiff(c.Pair, c.Rules, c.Parser.Name)}
}
