package rankings

import (
	"slices"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// A scope is the corpora behind one score: a single one, a group, or all.
type scope struct {
	id      string // the corpus column of results.tsv
	name    string
	corpora []*study.Corpus
}

func corpusScope(c *study.Corpus) scope { return scope{c.ID, c.Name, []*study.Corpus{c}} }

// averageScopes returns the macro-average and then each group. A group leaves
// out its development corpora, unless it has no others.
func averageScopes(s *study.Study) []scope {
	scopes := []scope{{page.Average, "Average", s.Tested()}}
	for _, group := range s.Manifest.Groups {
		members := list.Filter(s.Corpora, func(c *study.Corpus) bool { return slices.Contains(group.Corpora, c.ID) })
		scopes = append(scopes, scope{page.Average + group.Name, group.Name, analysis.PreferTested(members)})
	}
	return scopes
}

// where says in running text what the scores rest on.
func (s scope) where() string {
	if len(s.corpora) == 1 || s.id == page.Average {
		return analysis.Where(s.corpora)
	}
	return "averaged over the " + page.Whole(len(s.corpora)) + " corpora of the group " + s.name
}

// row returns the scope's line of a table. Averages stay above the corpora.
func (s scope) row(cells ...page.Cell) page.Row {
	name, role := page.Str(s.name), page.Header
	if s.id == s.corpora[0].ID {
		name, role = analysis.RankedCorpusCell(s.corpora[0]), page.Body
	}
	return page.Row{Role: role, Cells: append([]page.Cell{name}, cells...)}
}
