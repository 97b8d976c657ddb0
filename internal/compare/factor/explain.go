package factor

import (
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/tree"
)

// A Fault is what a Breakdown counts against one word.
type Fault struct {
	Word          int  // from 0
	WrongArc      bool // if not, only the tag is wrong
	Kind          Kind // of a wrong arc; Kinds in a failed parse
	Gold, Parse   Place
	Relation, Tag *Confusion // nil if there is none
}

// Explain returns the faults of one sentence.
func Explain(p *attach.Pair, rules attach.Rules, labelled bool) []Fault {
	gold := tree.Sentence{Words: p.Gold}
	if p.GoldBroken {
		gold.Fault = tree.FaultHeads
	}
	g, s := NewGold([]tree.Sentence{gold}, rules), shapes.Get().(*shape)
	defer shapes.Put(s)
	var faults []Fault
	for i, place := range s.measure(nil, p.Parse, !p.ParseBroken) {
		f := Fault{Word: i, WrongArc: !isRight(p, i, labelled), Kind: Kinds, Gold: g.places[i], Parse: place}
		if !unparsed(p, i) {
			f.Kind = sharedClasses().kindOf(p, i, g.kinds[i])
			if c, confused := confusion(p.GoldRelation(i), p.ParseRelation(i)); confused {
				f.Relation = &c
			}
			if c, confused := sharedClasses().tagConfusion(&p.Gold[i], &p.Parse[i]); confused {
				f.Tag = &c
			}
		}
		if g.scored[i] && (f.WrongArc || f.Tag != nil) {
			faults = append(faults, f)
		}
	}
	return faults
}
