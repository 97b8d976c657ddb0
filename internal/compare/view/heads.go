package view

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/problem"
)

var headMeasures structure.Measures[dependency.Comparison]

// Dep is the metric of the view Heads.
var Dep = headMeasures.Declare(&compare.Metric{
	Name: "Dep", Title: "Dep", Meaning: "Words whose head, by head rules, is the same as in the gold tree",
	Sum: compare.Share, Role: compare.Headline, ReadsTags: true, Row: compare.Row{Analysis: "heads", Score: "accuracy"},
}, structure.NoLayers, dependency.CountHeads)

// Heads sees trees as the unlabelled dependencies that head rules find in them.
type Heads struct {
	rules *heads.Rules
	gold  *dependency.Gold
	arcs  attach.Rules

	goldLacksRules bool // then it is no news that an output does too
}

// NewHeads returns the view of a gold, with a warning if the rules do not cover its labels.
func NewHeads(rules *heads.Rules, gold *constituency.Gold) (*Heads, problem.List) {
	h := &Heads{rules: rules, gold: convertGold(gold, rules.Sentence), arcs: attach.Rules{SkipTags: gold.Unscored}}
	for i, part := range gold.Parts {
		trees := gold.Trees
		if i+1 < len(gold.Parts) {
			trees = trees[:gold.Parts[i+1].Start]
		}
		if warning := rules.Check(part.Name, trees[part.Start:]); warning != nil {
			h.goldLacksRules = true
			return h, warning
		}
	}
	return h, nil
}

// Metrics implements View.
func (h *Heads) Metrics(kind *compare.Kind) []*compare.Metric {
	if kind != compare.Trees {
		return nil
	}
	return headMeasures.Metrics()
}

// Score implements View.
func (h *Heads) Score(name string, parses structure.Parses) *structure.Outcome {
	own, ok := parses.(*constituency.Parses)
	if !ok {
		return nil
	}
	trees := own.Trees()
	converted := &dependency.Parses{Gold: h.gold, Rules: h.arcs, Pairs: pairUp(h.gold, convertAll(trees, h.rules.Sentence))}
	outcome := converted.CountOn(headMeasures)
	if !h.goldLacksRules {
		outcome.Problems = h.rules.Check(name, trees)
	}
	return outcome
}
