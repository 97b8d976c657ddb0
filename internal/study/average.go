package study

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
)

// This file says which corpora an average is over, and what each of them weighs.
//
// Every average is a mean over groups of the means over their corpora. By default
// all corpora form one group, which gives the plain mean. Under "average: groups"
// the groups are the manifest's, and a corpus that is in none is a group by itself.

// A Scope is a named part of a study that is scored, ranked and tested as one:
// a corpus, a group of corpora, or all of them. Its score is the [Mean] of the
// scores on its corpora.
type Scope struct {
	ID      string // the corpus column of results.tsv
	Name    string
	Corpora []*Corpus
}

// Overall is the id of the average over all test corpora. That of a group's
// average is Overall followed by the group's name.
const Overall = "*"

// Scope returns the corpus as a scope of its own.
func (c *Corpus) Scope() Scope { return Scope{c.ID, c.Name, []*Corpus{c}} }

// Mean returns the average of a value over corpora, or 0 if there are none.
func Mean(corpora []*Corpus, value func(*Corpus) float64) float64 {
	return AverageOver(corpora).Of(list.Map(corpora, value))
}

// AverageOver returns how the corpora are averaged.
func AverageOver(corpora []*Corpus) compare.Average {
	return list.Map(corpora, func(c *Corpus) string { return c.MeanGroup })
}

// meanGroupOf returns the id of the scope within which a corpus is averaged first.
func meanGroupOf(m *manifest.Manifest, c manifest.Corpus) string {
	if !m.Scoring.AveragesGroups() {
		return Overall
	}
	for _, group := range m.Groups {
		if slices.Contains(group.Corpora, c.ID) {
			return Overall + group.Name
		}
	}
	return c.ID
}

// ScopeOf returns the corpus or the average that is exactly the given corpora. It
// also reports whether they are all that the study has. The study must have been run.
func ScopeOf(corpora []*Corpus) (scope Scope, found, whole bool) {
	if len(corpora) == 0 {
		return Scope{}, false, false
	}
	results := corpora[0].study
	whole = len(corpora) == len(results.Corpora)
	if len(corpora) == 1 {
		return corpora[0].Scope(), true, whole
	}
	for _, average := range results.Averages {
		if slices.Equal(average.Corpora, corpora) {
			return average, true, whole
		}
	}
	return Scope{}, false, whole
}

// averagesOf returns the ids of the averages in which a corpus counts. An average
// leaves out its development corpora, unless it has no others.
func averagesOf(m *manifest.Manifest, c manifest.Corpus) (ids []string) {
	countsAmong := func(isMember func(id string) bool) bool {
		isTestSet := func(other manifest.Corpus) bool { return !other.Dev && isMember(other.ID) }
		return isMember(c.ID) && (!c.Dev || !slices.ContainsFunc(m.Corpora, isTestSet))
	}
	if countsAmong(func(string) bool { return true }) {
		ids = append(ids, Overall)
	}
	for _, group := range m.Groups {
		if countsAmong(func(id string) bool { return slices.Contains(group.Corpora, id) }) {
			ids = append(ids, Overall+group.Name)
		}
	}
	return ids
}
