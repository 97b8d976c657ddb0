// Package bracket scores phrase-structure trees by PARSEVAL, without evalb's
// traps: a failed parse stays in the totals, the gold's tags say what is
// punctuation, and no wrapper is scored.
//
// It takes clean trees (see tree.Tree.Clean), and parses that stand over the
// gold's words or have failed (see package align).
package bracket

import (
	"strings"

	"github.com/corral/corral/internal/tree"
)

// Rules say what is compared.
type Rules struct {
	Category    *tree.Mapping // cuts a label to its category when a tree is cleaned
	Tag         *tree.Mapping // cuts a tag likewise; nil keeps it
	Merge       *tree.Mapping // makes labels equal that count as the same
	Punctuation []string      // the gold tags of words that are left out
	Cutoff      int           // the most words in a short sentence
	Unlabelled  bool          // Merge makes all labels equal
	NoTrivial   bool          // one-word, whole-sentence and repeated spans are left out
}

// InMean reports whether a sentence with so many scored words counts in a mean over sentences. Where spans of one word
// never count, a one-word sentence does not.
func (r *Rules) InMean(words int) bool { return !r.NoTrivial || words > 1 }

// Discontinuous names the preset under which package gaps scores all trees, even continuous ones.
const Discontinuous = "discontinuous"

// Presets are the names that a manifest may give.
var Presets = []string{"collins", "spmrl", "unlabelled", Discontinuous}

// Preset returns the rules with the given name: spmrl, unlabelled, or collins for any other.
func Preset(name string) Rules {
	r := Rules{Category: tree.Category, Merge: Particles, Punctuation: []string{",", ":", ".", "``", "''"}, Cutoff: 40}
	switch name {
	case "spmrl":
		r.Category = tree.NewMapping(func(label string) string {
			return tree.Category.Of(tree.Intern(withoutFeatures(label))).String()
		})
		r.Tag = r.Category
		r.Merge, r.Punctuation, r.Cutoff = Merging(nil), nil, 70
	case "unlabelled":
		r.Punctuation = append(r.Punctuation, "-LRB-", "-RRB-", "$", "#")
		r.Merge, r.Unlabelled, r.NoTrivial = OneLabel(), true, true
	}
	return r
}

// Particles makes particles equal to adverb phrases, as Collins's parameter file does.
var Particles = Merging(map[string]string{"PRT": "ADVP"})

// Merging returns the mapping that replaces the given labels and keeps the rest.
func Merging(labels map[string]string) *tree.Mapping {
	return tree.NewMapping(func(label string) string {
		if other, ok := labels[label]; ok {
			return other
		}
		return label
	})
}

// OneLabel returns the mapping that makes all labels equal.
func OneLabel() *tree.Mapping { return tree.NewMapping(func(string) string { return "X" }) }

// withoutFeatures cuts ##features## from a label.
func withoutFeatures(label string) string {
	before, rest, found := strings.Cut(label, "##")
	if !found || before == "" {
		return label
	}
	_, after, _ := strings.Cut(rest, "##")
	return before + after
}
