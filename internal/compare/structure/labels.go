package structure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// CheckLabels warns of an output's labels that the gold never uses, unless they
// are known to be valid. Any parser has a few that a small gold happens to lack,
// so it takes one label in fifty, or one that differs from the gold's only in case.
func CheckLabels(file string, used, gold *tree.Counter, valid tree.Set) problem.List {
	goldLabels := gold.Commonest()
	var unknown []string
	all, wrong, recased := 0, 0, false
	for _, label := range used.Commonest() {
		all += used.Of(label)
		if label == 0 || gold.Of(label) > 0 || valid.Has(label) {
			continue
		}
		unknown = append(unknown, label.String())
		wrong += used.Of(label)
		sameLetters := func(g tree.Sym) bool { return tree.Lower.Of(g) == tree.Lower.Of(label) }
		recased = recased || slices.ContainsFunc(goldLabels, sameLetters)
	}
	if !recased && 50*wrong <= all {
		return nil
	}
	const most = 12
	more := ""
	if len(unknown) > most {
		unknown, more = unknown[:most], fmt.Sprintf(" and %d more", len(unknown)-most)
	}
	slices.Sort(unknown)
	return problem.List{{
		Severity: problem.Warning, File: file, Cause: "the output has labels that the gold never uses",
		Quote: strings.Join(unknown, ", ") + more, // a malformed file may have words where labels are due
		Fix:   "map them to the gold's under scoring.labels",
	}}
}

// HiddenLabel stands for a label that may not be shown.
const HiddenLabel = "…"

// Mask returns the mapping behind Parses.HideLabels. It keeps the labels that a
// gold uses, replaces one that is compared as such a label with that label, and
// hides the rest.
func Mask(gold *tree.Counter, compared func(tree.Sym) tree.Sym) *tree.Mapping {
	return tree.NewMapping(func(text string) string {
		label := tree.Intern(text)
		switch {
		case label == 0 || gold.Of(label) > 0:
			return text
		case compared != nil && gold.Of(compared(label)) > 0:
			return compared(label).String()
		}
		return HiddenLabel
	})
}
