// Package structure says what Corral needs from a kind of syntactic structure,
// such as continuous trees or dependencies, and holds the code that all share.
//
// A [Structure] reads gold files, lines an output up with them, and counts each
// sentence on its metrics, which it lists as [Measures]. It works through both
// files a batch at a time. [Structure.Stream] then forgets each batch, and so
// needs constant memory. [Structure.Load] keeps the gold, so that many outputs can
// be scored against it, each with its table of counts and its [Parses].
//
// Code that serves every structure uses only these interfaces. An analysis of one
// structure asks once for that structure's own type of Parses.
package structure

import (
	"errors"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A Structure is a way of analysing sentences, with its scorer.
type Structure interface {
	// Kind says which parsers are scored against gold of this structure.
	Kind() *compare.Kind

	// Scores reports whether gold in the given format is of this structure.
	Scores(format.Format, *Scoring) bool

	// Metrics lists all that it can count, in the order of tables.
	Metrics() []*compare.Metric

	// Load reads gold files and joins them in order. If the problems hold an
	// error, there is no gold.
	Load(*Scoring, Source) (Gold, problem.List)

	// Stream scores one output in constant memory. The outcome has no table and
	// no parses. The error is a problem.List, with the faults of either file.
	Stream(s *Scoring, gold, output *format.Reader, o Options) (*Outcome, *Facts, error)
}

// A Source is the files of one gold.
type Source struct {
	Files []File // at least one
	// Scheme is what the user says of its dependencies: "stanford", "ud" or "".
	Scheme string
}

// A File opens a file, hands it to read, and closes it. It returns the first error.
type File func(read func(*format.Reader) error) error

// A Gold is a treebank in memory. It may be shared between goroutines.
type Gold interface {
	Facts() *Facts

	// Words returns the words of sentence i, from 0, punctuation included. The caller must not change them.
	Words(i int) []tree.Sym

	// Score lines an output up with the gold and counts it. An error makes the
	// output invalid, unless it is an Unscorable.
	Score(output *format.Reader, o Options) (*Outcome, error)
}

// Options say how one output is to be taken.
type Options struct {
	// OtherLabels says that its labels are not meant to be the gold's.
	OtherLabels bool
	// Mend scores the structure over the words that align, where some are dropped or added.
	Mend bool
	// Visit, if not nil, sees each batch of sentences once it is counted, as a gold
	// and its parses that hold only that batch and are good until it returns. It is
	// told how many sentences came before.
	Visit func(before int, gold Gold, parses Parses)
}

// Facts are what is known of a gold, whatever is scored against it.
type Facts struct {
	Size
	Name   string // of its first file
	Layers Layers
	// Metrics are those that the gold allows, in the order of tables.
	Metrics []*compare.Metric
	// RankBy holds those of them that rank parsers by default, the preferred first.
	RankBy []*compare.Metric
	// Info helps to read an output whose layout depends on the gold's.
	Info *format.GoldInfo
}

// Size is how much a gold holds.
type Size struct {
	Sentences, Words int
	LeftOut          int // the words that are not scored, as punctuation
}

// Parses are an output that is lined up with its gold: one parse for each gold
// sentence, over the gold's words. Sentences are numbered from 0.
type Parses interface {
	Len() int

	// Length returns the number of words in a sentence, punctuation included.
	Length(i int) int
	// ScoredWords returns how many of them count in the scores.
	ScoredWords(i int) int

	// Validity says what, if anything, is wrong with the form of a parse.
	Validity(i int) align.Validity
	// Failed reports whether the parser gave no parse of the sentence.
	Failed(i int) bool
	// Written returns what the parser wrote where a parse is faulty, or ""; see align.Link.Written.
	Written(i int) string
	// Errors returns how wrong a parse is, in the structure's own unit.
	Errors(i int) int
	// ErrorPhrase returns what follows that number in a sentence: "words are wrong".
	ErrorPhrase() (one, many string)

	// Draw returns a parse beside its gold, with the errors marked. The panels
	// share no memory with the corpus.
	Draw(i int, parser string) []diagram.Panel

	// HideLabels replaces each label and tag that the gold never uses, since an
	// output may have made it from the words. No count changes.
	HideLabels()
}

// A Summary is what remains of an output once its sentences are forgotten.
type Summary struct {
	Totals compare.Totals
	Slices map[string]compare.Totals // by the name of the slice

	Aligned  bool  // it has other tokens or sentences than the gold, where the official scorer wants the same
	Rejected bool  // the official scorer would refuse the file
	GoldTags bool  // it has no tags of its own somewhere, so the gold's stand in
	LeftOut  []int // the sentences, from 1, that the official scorer leaves out
}

// An Outcome is one output, scored.
type Outcome struct {
	Summary
	Table  compare.Table
	Parses Parses

	// Lacks holds the metrics that the gold allows and the output does not, each
	// with the layers that the output would need.
	Lacks    map[*compare.Metric]Layers
	Problems problem.List // warnings and notes
}

// Keep drops all but the given metrics.
func (o *Outcome) Keep(metrics ...*compare.Metric) {
	for m := range o.Totals {
		if !slices.Contains(metrics, m) {
			delete(o.Totals, m)
			delete(o.Table, m)
		}
	}
	o.Slices = nil
}

// Include adds the counts and problems of another view of the same output.
func (o *Outcome) Include(view *Outcome) {
	for m, column := range view.Table {
		o.Table[m], o.Totals[m] = column, view.Totals[m]
	}
	o.Problems = append(o.Problems, view.Problems...)
}

// Reject marks an output that the official scorer would refuse for the given
// reason. That is an error under strict settings, and otherwise a warning.
func (o *Outcome) Reject(s *Scoring, reason problem.Problem) error {
	o.Rejected = true
	reason.Cause = "the official scorer rejects this file, as " + reason.Cause
	if s.Strict {
		return reason
	}
	reason.Severity = problem.Warning
	reason.Cause += ", but here it is scored as it stands"
	o.Problems = append(o.Problems, reason)
	return nil
}

// Malformed returns the reason for Reject if a reader has found errors in an output.
// The unit is what the file is made of, such as "tree".
func Malformed(faults problem.List, unit string) (reason problem.Problem, found bool) {
	i := slices.IndexFunc(faults, func(p problem.Problem) bool { return p.Severity == problem.Error })
	if i < 0 {
		return reason, false
	}
	reason = faults[i]
	reason.Cause = "a " + unit + " is malformed: " + strings.TrimSuffix(reason.Cause, format.FailedParse)
	return reason, true
}

// Unscorable is the error of a sound output that cannot be compared with this
// gold. It gets no score, where an invalid one gets 0.
type Unscorable struct{ problem.Problem }

func (u Unscorable) Unwrap() error { return u.Problem }

// Refusal returns the warnings that stand for an error of Gold.Score, and whether that makes the output invalid.
func Refusal(err error) (warnings problem.List, invalid bool) {
	warnings = problem.From(err).AtMost(problem.Warning)
	_, sound := errors.AsType[Unscorable](err)
	if err == nil || sound {
		return warnings, false
	}
	for i := range warnings {
		warnings[i].Cause = "invalid output, which scores 0: " + warnings[i].Cause
	}
	return warnings, true
}

// KindOf returns the kind of parser that writes a format.
func KindOf(f format.Format) *compare.Kind {
	if f.Dependencies() {
		return compare.Dependencies
	}
	return compare.Trees
}
