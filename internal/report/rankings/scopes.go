package rankings

import (
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// where says in running text what the scores of a scope rest on.
func where(s study.Scope) string {
	if len(s.Corpora) == 1 || s.ID == study.Overall {
		return analysis.Where(s.Corpora)
	}
	return "averaged over the " + numeral.Of(len(s.Corpora)) + " corpora of the group " + s.Name
}

// scopeRow returns a scope's line of a table. Averages stay above the corpora.
func scopeRow(s study.Scope, cells ...page.Cell) page.Row {
	name, role := page.Str(s.Name), page.Header
	if s.ID == s.Corpora[0].ID {
		name, role = analysis.CorpusCell(s.Corpora[0]), page.Body
	}
	return page.Row{Role: role, Cells: append([]page.Cell{name}, cells...)}
}
