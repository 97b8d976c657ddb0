package engine

import (
	"maps"
	"slices"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/evalb"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/tree"
)

// This file holds the stored form of the rules by which a layer is scored.

func codeSettings(c store.Coder, s *structure.Settings) {
	c.Text(&s.Preset)
	c.Text(&s.Punctuation)
	c.Texts(&s.PunctuationTags)
	c.Flag(&s.Strict)
	codeMap(c, &s.Labels, c.Text)
	store.Optional(c, &s.Prm, func(prm *evalb.Params) {
		codePair := func(pair *[2]string) {
			c.Text(&pair[0])
			c.Text(&pair[1])
		}
		c.Flag(&prm.Unlabelled)
		c.Number(&prm.Cutoff)
		c.Texts(&prm.Delete)
		c.Texts(&prm.DeleteForLength)
		c.Texts(&prm.Quotes)
		c.Texts(&prm.DeleteWords)
		c.Flag(&prm.OnlyGapped)
		store.Each(c, &prm.EqualLabels, codePair)
		store.Each(c, &prm.EqualWords, codePair)
	})
}

// codeErrorLabels codes the fields from which repair.NewLabels makes the same labels again.
func codeErrorLabels(c store.Coder, labels **repair.Labels) {
	store.Optional(c, labels, func(l *repair.Labels) {
		c.Text(&l.Preset)
		codeMap(c, &l.Members, c.Texts)
	})
}

// codeArcRules leaves out the mapping of relations, which the stored parses have been through.
func codeArcRules(c store.Coder, r *attach.Rules) {
	c.Flag(&r.Universal)
	c.Flag(&r.SkipForms)
	for _, set := range []*tree.Set{&r.SkipTags, &r.SkipRelations} {
		members := set.Members()
		c.Texts(&members)
		if c.Reads() {
			*set = tree.NewSet(members...)
		}
	}
}

func codeMap[T any](c store.Coder, m *map[string]T, code func(*T)) {
	keys := slices.Sorted(maps.Keys(*m))
	c.Texts(&keys)
	if c.Reads() && keys != nil {
		*m = map[string]T{}
	}
	for _, key := range keys {
		value := (*m)[key]
		code(&value)
		if c.Reads() {
			(*m)[key] = value
		}
	}
}
