package repair

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corral/corral/internal/tree"
)

// Labels are the label sets by which steps are named.
type Labels struct {
	Preset  string
	Members map[string][]string // by the set's name

	conjunction, pp, np, vp, clause, modifier, nominal        tree.Set
	unlike, npParent, wordLike, modifierPhrase, modifierChild tree.Set
}

func (l *Labels) sets() map[string]*tree.Set {
	return map[string]*tree.Set{
		"conjunction": &l.conjunction, "pp": &l.pp, "np": &l.np, "vp": &l.vp, "clause": &l.clause,
		"modifier": &l.modifier, "nominal": &l.nominal, "unlike": &l.unlike, "np_parent": &l.npParent,
		"word_like": &l.wordLike, "modifier_phrase": &l.modifierPhrase, "modifier_child": &l.modifierChild,
	}
}

// SetNames returns the names of the label sets, sorted.
func SetNames() []string { return slices.Sorted(maps.Keys(new(Labels).sets())) }

// NewLabels returns a preset, with the given sets in place of its own.
func NewLabels(name string, overrides map[string][]string) (*Labels, error) {
	base, ok := presets()[name]
	if !ok {
		return nil, fmt.Errorf("no preset of error types is called %q", name)
	}
	l := &Labels{Preset: name, Members: map[string][]string{}}
	for set, members := range base.sets {
		l.Members[set] = strings.Fields(members)
	}
	maps.Copy(l.Members, overrides)
	sets := l.sets()
	for _, set := range slices.Sorted(maps.Keys(l.Members)) {
		if sets[set] == nil {
			return nil, fmt.Errorf("no label set is called %q; the sets are %s", set, strings.Join(SetNames(), ", "))
		}
		*sets[set] = tree.NewSet(l.Members[set]...)
	}
	return l, nil
}

// PresetFor returns the preset that knows most of the phrases of the clean gold
// trees, or Generic if none knows nine in ten.
func PresetFor(gold []tree.Tree) string {
	best, fewest := Generic, 0
	for _, name := range []string{Penn, Chinese} {
		known, all, unknown := tree.SetOf(presets()[name].phrases), 0, 0
		for _, t := range gold {
			for _, n := range t.Brackets() {
				all++
				if !known.Has(n.Label) {
					unknown++
				}
			}
		}
		if 10*unknown <= all && (best == Generic || unknown < fewest) {
			best, fewest = name, unknown
		}
	}
	return best
}
