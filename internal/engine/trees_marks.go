package engine

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/induction"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

func (treeCodec) offers(parses structure.Parses, o Options) (marks []store.Mark) {
	const group, mostLabels = "Bracket error", 12
	if o.ErrorLabels == nil {
		return nil
	}
	types := slices.Clone(repair.Types)
	if o.ErrorLabels.Preset == repair.Generic { // Each label that moves names its own type.
		var labels tree.Counter
		for _, t := range parses.(*constituency.Parses).Gold.Trees {
			for _, n := range t.Brackets() {
				labels.Add(n.Label, 1)
			}
		}
		types = slices.DeleteFunc(types, func(t repair.Type) bool {
			_, attaches := t.Attaches()
			return attaches
		})
		commonest := labels.Commonest()
		types = append(types, list.Map(commonest[:min(mostLabels, len(commonest))], repair.AttachmentOf)...)
	}
	marks = append(marks, store.Mark{Key: mark.ErrorKind.Of(mark.All), Title: allBracketErrors, Group: group})
	for _, t := range types {
		marks = append(marks, store.Mark{Key: mark.Error(t), Title: t.Title(), Group: group})
	}
	return marks
}

const allBracketErrors = "Bracket errors of all types"

func (b *treeBank) filters() filters {
	all := bracketFilters(b.bracketFilter)
	all[mark.ErrorKind] = b.errorFilter
	all[mark.MissedKind] = b.missedFilter
	all[mark.SurfaceKind] = b.surfaceFilter
	return all
}

func (b *treeBank) errorFilter(argument string) (*filter, error) {
	if argument == mark.All {
		return b.stepFilter(allBracketErrors, func(*repair.Step) bool { return true })
	}
	wanted := repair.Type(argument)
	_, attaches := wanted.Attaches()
	if !attaches && !slices.Contains(repair.Types, wanted) {
		return nil, errUnknownMark
	}
	return b.stepFilter(wanted.Title(), func(step *repair.Step) bool { return step.Type == wanted })
}

func (b *treeBank) steps(p parse) []repair.Step {
	return b.repairer.Repair(b.scorer.Prepare(b.trees(p)))
}

func (b *treeBank) errorTypes(o *output) ErrorCounts {
	if b.repairer == nil {
		return nil
	}
	counts := ErrorCounts{}
	for sentence := range b.gold {
		for _, step := range b.steps(o.parse(sentence)) {
			counts.Add(ErrorType{mark.Error(step.Type), step.Type.Title()}, Counts{1, float64(step.Gain)})
		}
	}
	return counts
}

// stepFilter counts steps of the repair, and lights the brackets that they mend.
func (b *treeBank) stepFilter(title string, wanted func(*repair.Step) bool) (*filter, error) {
	if b.repairer == nil {
		return nil, errUnknownMark
	}
	return &filter{title: title, unit: unitError, find: func(p parse, _ *parse, h *hit) {
		steps := b.steps(p)
		for i := range steps {
			if wanted(&steps[i]) {
				h.count++
				h.brackets += steps[i].Gain
				h.steps = append(h.steps, i)
			}
		}
		if h.placed && h.count > 0 {
			gold, parsed := b.trees(p)
			lightSteps(b.repairer.Replay(b.scorer, gold, parsed), h)
		}
	}}, nil
}

func lightSteps(replay *repair.Replay, h *hit) {
	for _, step := range h.steps {
		missing, extra := replay.Mended(step)
		h.gold.Nodes = append(h.gold.Nodes, missing...)
		h.parse.Nodes = append(h.parse.Nodes, extra...)
		if len(missing)+len(extra) > 0 {
			continue
		}
		// The step mends only what earlier ones have spoiled, so its words must stand for it.
		nodes, words := replay.Subject(step, false)
		stage := replay.Stage(step)
		for _, node := range nodes {
			for word := stage.Nodes[node].Start; word < stage.Nodes[node].End; word++ {
				words = append(words, int(word))
			}
		}
		h.parse.Words = append(h.parse.Words, words...)
	}
}

// bracketFilters returns the filters by label and by length, given a structure's way to count wrong brackets.
func bracketFilters(counting func(title string, wanted func(tree.Node) bool) *filter) filters {
	return filters{
		mark.LabelKind: func(argument string) (*filter, error) {
			label := tree.Intern(argument)
			return counting("Extra or missing "+argument, func(n tree.Node) bool { return n.Label == label }), nil
		},
		mark.SpanKind: func(argument string) (*filter, error) {
			bucket := slices.Index(bracket.SpanLengths.Names(), argument)
			if bucket < 0 {
				return nil, errUnknownMark
			}
			wanted := func(n tree.Node) bool { return bracket.SpanLengths.Of(int(n.End-n.Start)) == bucket }
			return counting("Extra or missing brackets of length "+argument, wanted), nil
		},
	}
}

// bracketFilter counts extra and missing brackets, which it sees as they are scored. A failed parse misses all.
func (b *treeBank) bracketFilter(title string, wanted func(tree.Node) bool) *filter {
	wrong := func(t tree.Tree, states []bracket.State) (nodes []int) {
		for i, state := range states {
			if state < bracket.Matched && wanted(t.Nodes[i]) {
				nodes = append(nodes, i)
			}
		}
		return nodes
	}
	return &filter{title: title, unit: unitBracket, find: func(p parse, _ *parse, h *hit) {
		gold, parsed := b.trees(p)
		diff := b.scorer.Compare(gold, parsed)
		h.gold.Nodes, h.parse.Nodes = wrong(diff.Gold, diff.GoldStates), wrong(diff.Parse, diff.ParseStates)
		h.countScoredNodes()
	}}
}

// missedFilter counts the spans that lower the recall of a label in grammar induction.
func (b *treeBank) missedFilter(argument string) (*filter, error) {
	label, scorer := tree.Intern(argument), bracket.NewScorer(induction.WithLabels(b.rules))
	return &filter{title: "Missed " + argument + " spans", unit: unitBracket, find: func(p parse, _ *parse, h *hit) {
		gold, parsed := scorer.Prepare(b.trees(p))
		for _, i := range induction.Spans(gold) {
			if gold.Nodes[i].Label == label && !induction.Has(parsed, gold.Nodes[i]) {
				h.gold.Nodes = append(h.gold.Nodes, i)
			}
		}
		h.countScoredNodes()
	}}, nil
}

func (b *treeBank) surfaceFilter(argument string) (*filter, error) {
	wanted, ok := mark.ParseSurface(argument)
	if !ok {
		return nil, errUnknownMark
	}
	if wanted.IsRelabelling() {
		return b.stepFilter(wanted.Title(), func(step *repair.Step) bool {
			s, relabels := mark.Relabelling(step)
			return relabels && s == wanted
		})
	}
	return &filter{title: wanted.Title(), unit: unitBracket, find: func(p parse, _ *parse, h *hit) {
		gold, parsed := b.trees(p)
		side := &h.gold
		if wanted.Gold == 0 {
			side = &h.parse
		}
		mark.WrongBrackets(b.scorer.Compare(gold, parsed), func(s mark.Surface, node int) {
			if s == wanted {
				side.Nodes = append(side.Nodes, node)
			}
		})
		h.countScoredNodes()
	}}, nil
}

// countScoredNodes counts the nodes of a hit, which are those of the trees as they are scored.
func (h *hit) countScoredNodes() {
	h.count = len(h.gold.Nodes) + len(h.parse.Nodes)
	h.asScored = true
}
