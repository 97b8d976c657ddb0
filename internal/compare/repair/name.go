package repair

import (
	"slices"

	"github.com/corral/corral/internal/tree"
)

var attachmentOf = tree.NewMapping(func(label string) string { return label + attachment })

// AttachmentOf returns the type of a move of the given label, in a treebank that fits no preset.
func AttachmentOf(label tree.Sym) Type { return Type(attachmentOf.Of(label).String()) }

func anyIn(kids []child, set tree.Set) bool {
	return slices.ContainsFunc(kids, func(kid child) bool { return set.Has(kid.label) })
}

// besideConjunction reports whether a conjunction is next to a run of the parent's children.
func (l *Labels) besideConjunction(t *workTree, run, parent span) bool {
	return l.conjunction.Has(t.sibling(run, parent, left)) || l.conjunction.Has(t.sibling(run, parent, right))
}

// nameMove names the move of a run, which may be beside a conjunction before or after it.
func (l *Labels) nameMove(step Step, run []child, besideConjunction bool) Type {
	switch {
	case besideConjunction || l.conjunction.Has(run[0].label) || l.conjunction.Has(run[len(run)-1].label):
		return Coordination
	case anyIn(run, l.pp):
		return PP
	case anyIn(run, l.np):
		return NP
	case anyIn(run, l.vp):
		return VP
	case anyIn(run, l.clause):
		return Clause
	case anyIn(run, l.modifier):
		return Modifier
	case l.nominal.Has(step.From.Label) && l.nominal.Has(step.To.Label):
		return NPInternal
	case l.Preset != Generic:
		return Other
	}
	// What moved is the run's first phrase or, without one, its first word.
	first := max(0, slices.IndexFunc(run, func(kid child) bool { return kid.node != none }))
	if run[first].label == 0 {
		return Other
	}
	return AttachmentOf(run[first].label)
}

// nameNode names the relabelling, creation or deletion of node i, which is in the tree.
func (l *Labels) nameNode(t *workTree, i int32, op Op) Type {
	n, kids := &t.nodes[i], t.children(i)
	parent := &t.nodes[n.parent]
	isPhrase := func(kid child) bool { return kid.node != none && !l.wordLike.Has(kid.label) }
	switch {
	case len(kids) == 1 && kids[0].node == none:
		return SingleWord
	case op == Relabel:
		return Mislabelled
	case len(kids) == 1 || op == Delete && parent.span == n.span:
		return Unary
	case l.unlike.Has(n.label) || op == Delete && l.conjunction.Has(t.sibling(n.span, parent.span, right)):
		return Coordination
	case anyIn(kids[1:], l.pp):
		return PP
	case anyIn(kids[1:], l.clause):
		return Clause
	case l.npParent.Has(parent.label) && !slices.ContainsFunc(kids, isPhrase):
		return NPInternal
	case l.modifierPhrase.Has(n.label) || anyIn(kids[1:], l.modifierChild):
		return Modifier
	case slices.ContainsFunc(kids, func(kid child) bool { return kid.label != n.label }):
		return Other
	case l.np.Has(n.label):
		return NPInternal
	}
	return Coordination
}
