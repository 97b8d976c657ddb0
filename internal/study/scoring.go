package study

import (
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/evalb"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/tree"
)

// Scoring is the manifest's scoring section, made ready for use.
type Scoring struct {
	// Rules are those of the bracket scores or, under a .prm file, the nearest
	// without evalb's traps. Analyses use them with bracket.NewScorer.
	Rules bracket.Rules
	// ByPrm says that the bracket scores are evalb's own, under a .prm file.
	ByPrm bool

	settings    manifest.Scoring
	evalb       evalb.Params
	punctuation tree.Set
	labels      *tree.Mapping // a parser's labels to the gold's; nil keeps them
}

func newScoring(settings manifest.Scoring) (Scoring, error) {
	s := Scoring{settings: settings, Rules: bracket.Preset(settings.Preset)}
	if len(settings.Labels) > 0 {
		s.labels = bracket.Merging(settings.Labels)
	}
	switch settings.Punctuation.Rule {
	case "keep":
		s.Rules.Punctuation = nil
	case "tags":
		s.Rules.Punctuation = settings.Punctuation.Tags
	}
	s.evalb = evalb.Like(s.Rules)
	if prm := settings.Prm; prm.Path != "" {
		text, err := format.ReadText(prm.Path, prm.Name)
		if err != nil {
			return s, err
		}
		if s.evalb, err = evalb.ParseParams(string(text), prm.Name); err != nil {
			return s, err
		}
		s.Rules, s.ByPrm = s.evalb.Rules(), true
	}
	s.punctuation = tree.NewSet(s.Rules.Punctuation...)
	return s, nil
}

// attachment returns the rules for gold dependencies of one of the two families.
func (s *Scoring) attachment(universal bool) attach.Rules {
	rule := s.settings.Punctuation
	return attach.Rules{
		Universal: universal, Relations: s.labels, SkipTags: tree.NewSet(rule.Tags...),
		SkipForms: rule.Rule == "form" || rule.Rule == "" && !universal,
	}
}
