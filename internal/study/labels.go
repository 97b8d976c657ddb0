package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A labelSet counts the labels of a file.
type labelSet struct {
	tree.Counter
}

func (l *labelSet) add(label tree.Sym) { l.Add(label, 1) }

func treeLabels(trees []tree.Tree, merge *tree.Mapping) labelSet {
	var written, merged labelSet
	for _, t := range trees {
		for _, n := range t.Nodes[min(1, len(t.Nodes)):] {
			written.add(n.Label)
		}
	}
	for _, label := range written.Commonest() {
		merged.Add(merge.Of(label), written.Of(label))
	}
	return merged
}

// unknownTo warns of labels that the gold never uses and that are not known to
// be valid. Any parser has a few that a small gold happens to lack, so it takes
// one label in fifty, or one that differs from the gold's only in case.
func (l *labelSet) unknownTo(gold labelSet, valid tree.Set, file string) problem.List {
	goldLabels := gold.Commonest()
	var unknown []string
	all, wrong, recased := 0, 0, false
	for _, label := range l.Commonest() {
		all += l.Of(label)
		if label != 0 && gold.Of(label) == 0 && !valid.Has(label) {
			unknown, wrong = append(unknown, label.String()), wrong+l.Of(label)
			recased = recased || slices.ContainsFunc(goldLabels, func(g tree.Sym) bool { return tree.Lower.Of(g) == tree.Lower.Of(label) })
		}
	}
	if !recased && 50*wrong <= all {
		return nil
	}
	const most = 12
	more := ""
	if len(unknown) > most {
		unknown, more = unknown[:most], fmt.Sprintf(" and %d more", len(unknown)-most)
	}
	slices.SortFunc(unknown, cmp.Compare)
	return problem.List{{
		Severity: problem.Warning, File: file, Cause: "the output has labels that the gold never uses",
		Quote: strings.Join(unknown, ", ") + more, // a malformed file may have words where labels are due
		Fix:   "map them to the gold's under scoring.labels",
	}}
}
