package combination

import (
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/combine"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/study"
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
	if _, parses := study.With[*constituency.Parses](outputs); parses != nil {
		return bracketVoters(parses), true
	}
	if outputs, parses := study.With[*dependency.Parses](outputs); parses != nil {
		return arcVoters(outputs, parses), true
	}
	return voters{}, false
}

func bracketVoters(parses []*constituency.Parses) voters {
	gold := parses[0].Gold
	brackets := combine.NewBrackets(gold.Rules, gold.Trees, list.Map(parses, (*constituency.Parses).Trees))
	return voters{brackets.Record, func(series []string) (*structure.Outcome, *structure.Outcome, int) {
		equal, weighted := brackets.Vote(series)
		return gold.CountTrees("vote", equal.Parses), gold.CountTrees("vote", weighted.Parses), weighted.Voted
	}}
}

func arcVoters(outputs []*study.Output, parses []*dependency.Parses) voters {
	gold, labelled := parses[0].Gold, false
	arcs := combine.Arcs{Rules: gold.Rules}
	for i, p := range parses {
		arcs.Parses, arcs.Counts = append(arcs.Parses, p.Pairs), append(arcs.Counts, outputs[i].Table[dependency.UAS])
		labelled = labelled || p.Labelled
	}
	score := func(verdict combine.Verdict[attach.Pair]) *structure.Outcome {
		return (&dependency.Parses{Gold: gold, Rules: gold.Rules, Pairs: verdict.Parses, Labelled: labelled}).Count()
	}
	return voters{arcs.Record, func(series []string) (*structure.Outcome, *structure.Outcome, int) {
		equal, weighted := arcs.Vote(series)
		return score(equal), score(weighted), weighted.Voted
	}}
}
