package constituency

import (
	"slices"

	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// This file deals with labels and tags alone, whatever the shape of the trees, so
// the structure of discontinuous trees uses it too.

// An Inventory counts the labels and tags of a file's clean trees. The zero value is ready to use.
type Inventory struct{ Phrases, Tags tree.Counter }

// Add counts those of a tree.
func (v *Inventory) Add(t tree.Tree) {
	for _, tag := range t.Tags {
		v.Tags.Add(tag, 1)
	}
	v.addPhrases(t)
}

func (v *Inventory) addPhrases(t tree.Tree) {
	for _, node := range t.Nodes[min(1, len(t.Nodes)):] {
		v.Phrases.Add(node.Label, 1)
	}
}

// Layers returns the layers of annotation that the trees have.
func (v *Inventory) Layers() structure.Layers {
	if slices.ContainsFunc(v.Tags.Commonest(), func(tag tree.Sym) bool { return !IsBlank(tag) }) {
		return structure.Tags
	}
	return structure.NoLayers
}

// Check warns of an output's phrase labels that, once merged, are neither the gold's nor among the valid ones.
func (v *Inventory) Check(file string, gold *Inventory, merge *tree.Mapping, valid ...string) problem.List {
	return structure.CheckLabels(file, v.Phrases.Mapped(merge.Of), gold.Phrases.Mapped(merge.Of), tree.NewSet(valid...))
}

// Hider returns a function that replaces, in a parse, each label and tag that this
// gold never uses, but for the phrase labels to keep.
func (v *Inventory) Hider(merge *tree.Mapping, keep ...string) func(tree.Tree) {
	shown := v.Phrases.Mapped(merge.Of)
	for _, label := range keep {
		shown.Add(tree.Intern(label), 1)
	}
	labels, tags := structure.Mask(shown, merge.Of), structure.Mask(&v.Tags, nil)
	return func(t tree.Tree) {
		for n := 1; n < len(t.Nodes); n++ {
			t.Nodes[n].Label = labels.Of(t.Nodes[n].Label)
		}
		for w, tag := range t.Tags {
			t.Tags[w] = tags.Of(tag)
		}
	}
}

// Relabel gives a parser's tree the gold's labels and tags, in place, as the settings
// map them. A label with function tags is looked up whole, and then by its category.
func Relabel(s *structure.Scoring, t tree.Tree) {
	if s.Relabel == nil {
		return
	}
	for i, node := range t.Nodes {
		for _, label := range [...]tree.Sym{node.Label, s.Rules.Category.Of(node.Label)} {
			if mapped := s.Relabel.Of(label); mapped != label {
				t.Nodes[i].Label = mapped
				break
			}
		}
	}
	for i, tag := range t.Tags {
		t.Tags[i] = s.Relabel.Of(tag)
	}
}

var blankTags = tree.NewSet("", "XX", "UNK", "_")

// IsBlank reports whether a tag is what parsers that do not tag print for every word.
func IsBlank(tag tree.Sym) bool { return blankTags.Has(tag) }

// FillTags gives a parse the gold's tags, if it has none of its own on the words
// that are scored. It reports whether it did.
func FillTags(tags, gold []tree.Sym, unscored func(word int) bool) bool {
	blank := false
	for i, tag := range tags {
		if IsBlank(tag) {
			blank = true
		} else if !unscored(i) {
			return false
		}
	}
	if blank {
		copy(tags, gold)
	}
	return blank
}
