package structure

import (
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/evalb"
	"github.com/corral/corral/internal/compare/gaps"
	"github.com/corral/corral/internal/tree"
)

// Settings are a user's choices of how to score. They are plain data, so they
// can be stored and sent to a page. The zero value scores as the official scorers do.
type Settings struct {
	Preset string        // one of bracket.Presets; "" for the default
	Prm    *evalb.Params // if not nil, bracket scores are evalb's own under these

	// Punctuation is "keep" to score every word, "form" to leave out words made
	// of punctuation marks, "tags" to leave out PunctuationTags, or "" for each
	// official scorer's own rule.
	Punctuation     string
	PunctuationTags []string

	Labels map[string]string // a parser's labels to the gold's
	Strict bool              // an output with a fault that the official scorer refuses is invalid
}

// Scoring is Settings made ready for use. It may be shared between goroutines.
type Scoring struct {
	Settings

	// Rules are those of the bracket scores or, under a .prm file, the nearest
	// rules without evalb's traps.
	Rules bracket.Rules
	// Unscored holds the gold tags of the words that the bracket scores leave out.
	Unscored tree.Set
	// Relabel maps a parser's labels to the gold's. It is nil if they stay.
	Relabel *tree.Mapping
}

// NewScoring prepares the settings.
func NewScoring(settings Settings) *Scoring {
	s := &Scoring{Settings: settings, Rules: bracket.Preset(settings.Preset)}
	switch {
	case settings.Prm != nil:
		s.Rules = settings.Prm.Rules()
	case settings.Punctuation == "keep":
		s.Rules.Punctuation = nil
	case settings.Punctuation == "tags":
		s.Rules.Punctuation = settings.PunctuationTags
	}
	s.Unscored = tree.NewSet(s.Rules.Punctuation...)
	if len(settings.Labels) > 0 {
		s.Relabel = bracket.Merging(settings.Labels)
	}
	return s
}

// Gaps returns the rules for discontinuous trees: disco-dop's usual ones, as far as the settings say nothing else.
func (s *Scoring) Gaps() gaps.Rules {
	r := gaps.Proper()
	r.Cutoff, r.Unlabelled, r.NoTrivial = s.Rules.Cutoff, s.Rules.Unlabelled, s.Rules.NoTrivial
	switch {
	case s.Prm != nil:
		labelled := *s.Prm
		labelled.Unlabelled = false // Lineages keep their labels.
		r.Labels, r.Words, r.OnlyGapped, r.Merge = s.Prm.Delete, s.Prm.DeleteWords, s.Prm.OnlyGapped, labelled.Rules().Merge
	case s.Preset == "spmrl":
		r = r.WithPunctuation(s.Rules.Punctuation)
		r.Merge = s.Rules.Merge
	case s.Punctuation == "keep", s.Punctuation == "tags":
		r = r.WithPunctuation(s.Rules.Punctuation)
	}
	return r
}

// Attachment returns the rules of the attachment scores: those of the CoNLL 2018
// shared task if universal is set, and otherwise those of eval.pl.
func (s *Scoring) Attachment(universal bool) attach.Rules {
	return attach.Rules{
		Universal: universal,
		Relations: s.Relabel,
		SkipTags:  tree.NewSet(s.PunctuationTags...),
		SkipForms: s.Punctuation == "form" || s.Punctuation == "" && !universal,
	}
}
