package mark

import (
	"cmp"
	"strings"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/tree"
)

// A Surface is a wrong bracket as it stands before any repair, or a label that a repair changes.
type Surface struct {
	Gold, Parsed tree.Sym // an extra bracket has no gold label, and a missing one no parsed label
	Crossing     bool     // a missing bracket crosses one of the parse
}

// WrongBrackets calls found with each extra and missing bracket of a parse, and with its
// index among the prepared nodes of the side that has it. A failed parse has none.
func WrongBrackets(diff bracket.Diff, found func(s Surface, node int)) {
	if diff.Parse.Failed() {
		return
	}
	for i, state := range diff.GoldStates {
		if state < bracket.Matched {
			missing := diff.Gold.Nodes[i]
			found(Surface{Gold: missing.Label, Crossing: crossesAny(missing, diff.Parse.Nodes)}, i)
		}
	}
	for i, state := range diff.ParseStates {
		if state < bracket.Matched {
			found(Surface{Parsed: diff.Parse.Nodes[i].Label}, i)
		}
	}
}

// crossesAny takes nodes in pre-order.
func crossesAny(n tree.Node, nodes []tree.Node) bool {
	for _, other := range nodes {
		if other.Start >= n.End {
			break
		}
		if n.Crosses(other) {
			return true
		}
	}
	return false
}

// Relabelling returns the change of label that a step makes, if that is all it does.
func Relabelling(step *repair.Step) (s Surface, ok bool) {
	return Surface{Gold: step.To.Label, Parsed: step.Node.Label}, step.Op == repair.Relabel
}

// IsRelabelling reports whether s is a change of label.
func (s Surface) IsRelabelling() bool { return s.Gold != 0 && s.Parsed != 0 }

// Title names s: "Extra NP", "Missing NP", "Crossing NP" or "ADVP for PP".
func (s Surface) Title() string {
	state := "Missing "
	switch {
	case s.IsRelabelling():
		return inPlaceOf(s.Parsed, s.Gold)
	case s.Gold == 0:
		state = "Extra "
	case s.Crossing:
		state = "Crossing "
	}
	return state + cmp.Or(s.Gold, s.Parsed).String()
}

// Key returns the key of the mark.
func (s Surface) Key() string { return SurfaceKind.Of(s.Title()) }

// ParseSurface reads the argument of a Key.
func ParseSurface(argument string) (s Surface, ok bool) {
	if c, confused := ParseConfusion(argument); confused {
		return Surface{Gold: c.Gold, Parsed: c.Parsed}, true
	}
	state, label, _ := strings.Cut(argument, " ")
	switch state {
	case "Extra":
		return Surface{Parsed: tree.Intern(label)}, true
	case "Missing", "Crossing":
		return Surface{Gold: tree.Intern(label), Crossing: state == "Crossing"}, true
	}
	return s, false
}
