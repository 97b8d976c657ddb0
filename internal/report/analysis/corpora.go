package analysis

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/study"
)

// WithGold returns those of the corpora that have gold of the kind.
func WithGold(corpora []*study.Corpus, kind *compare.Kind) []*study.Corpus {
	return list.Filter(corpora, func(c *study.Corpus) bool { return c.Has(kind) })
}

// Where says in running text which corpora a score is of.
func Where(corpora []*study.Corpus) string {
	if len(corpora) == 1 {
		return "on " + corpora[0].Name
	}
	if groups := study.AverageOver(corpora).Groups(); groups > 1 {
		return "averaged over " + numeral.Of(groups) + " groups of corpora"
	}
	return "averaged over " + numeral.Of(len(corpora)) + " corpora"
}

// MeanOver says in running text what the average of several corpora is the mean over.
func MeanOver(corpora []*study.Corpus) string {
	if study.AverageOver(corpora).Groups() > 1 {
		return "the mean over the groups of corpora"
	}
	return "the mean over the corpora"
}

// Pooled names the corpora of a table, for its title.
func Pooled(corpora []*study.Corpus) string {
	if len(corpora) == 1 {
		return corpora[0].Name
	}
	return numeral.Counted(len(corpora), "corpus", "corpora") + " pooled"
}

// PreferTested leaves out the development corpora, unless there are no others.
func PreferTested(corpora []*study.Corpus) []*study.Corpus {
	return list.Prefer(corpora, func(c *study.Corpus) bool { return !c.Dev })
}

// Titled ends the title of a table of scores with the corpora that they are of.
func Titled(title string, corpora []*study.Corpus) string {
	if len(corpora) > 1 {
		title += ","
	}
	return title + " " + Where(corpora)
}
