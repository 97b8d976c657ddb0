package study

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// This file is the gate for corpora with "text: hidden", of which no word may
// reach the site. Words could get there in four ways, and each is closed here:
// as sentences (Text), inside labels (hideLabels), as the values of slices (withhold),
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

// withhold numbers the values of a hidden corpus's slices where they could give
// its text away. A value stays if the manifest lists it, or if it is a short label
// that shares no word with the corpus and comes from no comment that is known to be text.
func (s *slicer) withhold(d *Data, values []string) {
	const longestLabel = 40 // characters
	if !d.Corpus.Hidden || len(listedValues(s.Slicing)) > 0 {
		return
	}
	isText := s.Comment == "text" || strings.HasPrefix(s.Comment, "text_") || strings.Contains(s.Comment, "translit")
	words := d.letterRuns()
	withheld := 0
	for i, value := range values {
		inCorpus := slices.ContainsFunc(letterRuns(value), func(run string) bool { return words[run] })
		if value == "" || !isText && !inCorpus && utf8.RuneCountInString(value) <= longestLabel {
			continue
		}
		if s.aliases[value] == "" {
			s.aliases[value] = fmt.Sprintf("hidden %d", len(s.aliases)+1)
		}
		values[i] = s.aliases[value]
		withheld++
	}
	if withheld > 0 {
		d.Warn(s.fault(d.Manifest, problem.Note, "list those that may be shown under values",
			"some values of %q could give away the text of %s, which is hidden, so they are numbered", s.Name, d.Corpus.ID))
	}
}

// letterRuns returns the runs of letters in all the words of the corpus.
func (d *Data) letterRuns() map[string]bool {
	runs, seen := map[string]bool{}, tree.Set{}
	for _, gold := range d.golds() {
		for i := range gold.Facts().Sentences {
			for _, word := range gold.Words(i) {
				if seen.Has(word) {
					continue
				}
				seen.Add(word)
				for _, run := range letterRuns(tidyValue(word.String())) {
					runs[run] = true
				}
			}
		}
	}
	return runs
}

// letterRuns returns the runs of letters in a text, in lower case. In scripts that
// put no space between words, each letter stands alone.
func letterRuns(text string) []string {
	var spaced strings.Builder
	for _, r := range strings.ToLower(text) {
		switch {
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao,
			unicode.Khmer, unicode.Myanmar, unicode.Tibetan):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r) || unicode.IsMark(r):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	return strings.Fields(spaced.String())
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
