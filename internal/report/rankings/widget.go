package rankings

import (
	"slices"
	"strconv"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// mostWithDownloads bounds the size of the site: a pair's tables have downloads if both parsers are among so many of the best.
const mostWithDownloads = 40

// A choice is an entry in the menus of assets/widgets/compare.js.
type choice struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Group string `json:"group"`
}

// addWidgetData adds the list of parsers and, for each, its duels with the earlier ones.
func addWidgetData(r *page.Report, parsers []*study.Parser, duels [][]*duel) {
	var choices []choice
	for i, p := range parsers {
		choices = append(choices, choice{p.ID, p.Name, p.Kind.Parsers})
		if i == 0 {
			continue
		}
		r.Views = append(r.Views, page.Views{Name: "compare/" + strconv.Itoa(i), Make: func() []*page.View {
			views := make([]*page.View, i)
			for j, d := range duels[i] {
				if d != nil {
					views[j] = d.view()
				}
			}
			return views
		}})
	}
	r.Attachments = append(r.Attachments, page.Attach("compare/parsers", choices))
}

func (d *duel) view() *page.View {
	best := d.contest.entrants[:min(mostWithDownloads, len(d.contest.entrants))]
	return &page.View{
		Lead: d.verdict(), Tables: d.tables(d.sides[0].ID + "-" + d.sides[1].ID),
		Downloads: slices.Contains(best, d.sides[0]) && slices.Contains(best, d.sides[1]),
	}
}
