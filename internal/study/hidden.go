package study

import (
	"slices"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
)

// This file is the gate for corpora with "text: hidden", of which no word may
// reach the site. Words could get there in four ways, and each is closed here:
// as sentences (Text), inside labels (hideLabels), as the values of slices (censor.go),
// and in the quotes of problems (Warn).

// Text is the data of a corpus whose words may be shown. Code that keeps words
// for a page takes a Text, and so is never run on a hidden corpus.
type Text struct{ *Data }

// Text returns the data as a Text, unless its corpus is hidden.
func (d *Data) Text() (Text, bool) {
	if d.Corpus.Hidden {
		return Text{}, false
	}
	return Text{d}, true
}

// HasHidden reports whether any corpus is hidden. Then no output's own words may
// be shown, even on another corpus: a team may have swapped its files.
func (s *Study) HasHidden() bool {
	return slices.ContainsFunc(s.Manifest.Corpora, func(c manifest.Corpus) bool { return c.Hidden })
}

// hideLabels leaves an output on a hidden corpus only the labels that its gold
// uses, since a parser may build others from words, as NP[dog] and prep_of are.
func (d *Data) hideLabels(o *Output) {
	if !d.Corpus.Hidden {
		return
	}
	if o.Parses != nil {
		o.Parses.HideLabels()
	} else if o.Stanford != nil {
		o.Stanford.HideLabels()
	}
	if o.NBest != nil {
		for _, picks := range o.NBest.Picks {
			picks.HideLabels()
		}
	}
}

// Warn records problems of any severity; an error stops the build. It is safe for
// concurrent use. In a study with a hidden corpus, a problem keeps only what it
// quotes of a gold that is shown.
func (d *Data) Warn(problems ...problem.Problem) {
	for _, p := range problems {
		switch {
		case d.Corpus.Hidden:
			p.Quote = ""
		case d.HasHidden():
			p.Quote = p.GoldQuote
		}
		p.GoldQuote = ""
		d.run.warn(p)
	}
}

// warnOfGold is Warn for problems that quote nothing but the corpus's gold.
func (d *Data) warnOfGold(problems ...problem.Problem) {
	for _, p := range problems {
		p.GoldQuote = p.Quote
		d.Warn(p)
	}
}
