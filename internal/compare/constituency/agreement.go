package constituency

import (
	"github.com/corral/corral/internal/compare/agreement"
	"github.com/corral/corral/internal/compare/bracket"
)

// Lister implements agreement.Output. The parts of a tree are its brackets, as they are scored.
func (p *Parses) Lister() agreement.Lister {
	scorer := bracket.NewScorer(p.Gold.Rules)
	return func(parts []agreement.Part, i int) ([]agreement.Part, agreement.Status) {
		d := scorer.Compare(p.Gold.Trees[i], p.Sentences[i].Tree)
		switch {
		case !p.Gold.Rules.InMean(len(d.Gold.Words)):
			return parts, agreement.NotInMean
		case p.Failed(i):
			return parts, agreement.Failed
		}
		for k, node := range d.Parse.Nodes {
			if d.ParseStates[k] != bracket.Ignored {
				parts = append(parts, agreement.Part{Place: uint64(node.Start)<<32 | uint64(node.End), Label: node.Label})
			}
		}
		return parts, agreement.Parsed
	}
}
