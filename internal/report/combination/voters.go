package combination

import (
	"slices"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/combine"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// voters are the outputs on one corpus, ready to be combined.
type voters struct {
	// record returns what one of them has right.
	record func(output int) combine.Record
	// vote takes the series of each, and returns both votes, scored like any
	// output, and the number of sentences that the weighted one decided.
	vote func(series []string) (equal, weighted *structure.Outcome, voted int)
}

// newVoters returns false if there are no outputs, or no way to combine their structure.
func newVoters(outputs []*study.Output) (voters, bool) {
	if len(outputs) == 0 {
		return voters{}, false
	}
	switch first := outputs[0].Parses.(type) {
	case *constituency.Parses:
		return bracketVoters(first.Gold, outputs), true
	case *dependency.Parses:
		return arcVoters(first.Gold, outputs), true
	}
	return voters{}, false
}

func bracketVoters(gold *constituency.Gold, outputs []*study.Output) voters {
	parses := make([][]tree.Tree, len(outputs))
	for i, o := range outputs {
		parses[i] = o.Parses.(*constituency.Parses).Trees()
	}
	brackets := combine.NewBrackets(gold.Rules, gold.Trees, parses)
	score := func(verdict combine.Verdict[tree.Tree]) *structure.Outcome {
		projections := make([]align.Projection, len(verdict.Parses))
		for i, t := range verdict.Parses {
			projections[i].Tree = t
		}
		return gold.Count("vote", projections)
	}
	return voters{brackets.Record, func(series []string) (*structure.Outcome, *structure.Outcome, int) {
		equal, weighted := brackets.Vote(series)
		return score(equal), score(weighted), weighted.Voted
	}}
}

func arcVoters(gold *dependency.Gold, outputs []*study.Output) voters {
	arcs := combine.Arcs{Rules: gold.Rules}
	for _, o := range outputs {
		arcs.Parses, arcs.Counts = append(arcs.Parses, o.Arcs.Pairs), append(arcs.Counts, o.Table[dependency.UAS])
	}
	score := func(verdict combine.Verdict[attach.Pair]) *structure.Outcome {
		labelled := slices.ContainsFunc(outputs, func(o *study.Output) bool { return o.Arcs.Labelled })
		return (&dependency.Parses{Gold: gold, Rules: gold.Rules, Pairs: verdict.Parses, Labelled: labelled}).Count()
	}
	return voters{arcs.Record, func(series []string) (*structure.Outcome, *structure.Outcome, int) {
		equal, weighted := arcs.Vote(series)
		return score(equal), score(weighted), weighted.Voted
	}}
}
