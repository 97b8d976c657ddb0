package rankings

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
)

// matrix returns the differences between every two of a league's best parsers,
// and adds them to the results. It is nil for fewer than three, whose board says all.
func (l league) matrix(r *page.Report, id string, st *standing) *page.Table {
	const most = 30
	places := slices.DeleteFunc(st.in(l), func(pl place) bool { return !pl.tested })
	table := &page.Table{
		ID: id, Matrix: true, Columns: []page.Column{analysis.ParserColumn},
		Title: fmt.Sprintf("%s: differences in %s, %s", l.title, st.metric.Title, where(st.Scope)),
		Caption: page.Textf("Above the diagonal, the row's lead over the column, in points: %s. "+
			"Below the diagonal, the pair's adjusted p%s.", page.DifferenceKey, adjustedOver(st)).
			Aside("Each lead links to the comparison of the two."),
	}
	if len(places) > most {
		places, table.Notes = places[:most], []page.Text{page.Textf("Only the best %d parsers are shown.", most).Aside("%v has every pair.", page.To(page.At(page.Compare, ""), "Compare"))}
	}
	for i, pl := range places {
		p := pl.parser
		table.Columns = append(table.Columns, analysis.ColumnOf(analysis.ParserCell(p), page.Score, page.NoShade))
		cells := []page.Cell{analysis.FlaggedParserCell(p, st.Corpora)}
		for j, other := range places {
			switch d, _ := st.between(p, other.parser); {
			case j < i:
				cells = append(cells, page.AdjustedCell(d))
			case j > i:
				cells = append(cells, page.DifferenceCell(d).Linked(st.compareLink(p, other.parser)))
				add := r.ResultsOf(l.analysis("significance"), st.ID, p.ID+">"+other.parser.ID, st.metric.Name)
				analysis.AddDifference(add, d)
			default:
				cells = append(cells, page.Cell{})
			}
		}
		table.Add(cells...)
	}
	if len(places) < 3 {
		return nil
	}
	return table
}
