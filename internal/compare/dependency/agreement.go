package dependency

import "github.com/corral/corral/internal/compare/agreement"

// Lister implements agreement.Output. The parts of a parse are the arcs of its scored words. An arc has a place only if
// both its ends are words of one gold sentence, so others are left out.
func (p *Parses) Lister() agreement.Lister {
	all := p.Rules.ScoresAll()
	return func(parts []agreement.Part, i int) ([]agreement.Part, agreement.Status) {
		pair := &p.Pairs[i]
		for w := range pair.Parse {
			head := pair.Parse[w].Head
			if head >= 0 && (all || p.Rules.Scored(pair.Gold[w])) {
				parts = append(parts, agreement.Part{Place: uint64(w)<<32 | uint64(head), Label: pair.ParseRelation(w)})
			}
		}
		if pair.Failed {
			return parts, agreement.Failed
		}
		return parts, agreement.Parsed
	}
}
