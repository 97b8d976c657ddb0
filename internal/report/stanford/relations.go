package stanford

import (
	"cmp"
	"maps"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// relationCounts holds, by parser, the counts of each basic relation over all test corpora.
type relationCounts []map[tree.Sym]compare.Counts

func (s relationCounts) observe(d *study.Data) {
	scored := d.Study.ScoredInStanford()
	for p, o := range d.Outputs {
		if o == nil || o.Scores[compare.Basic] == nil {
			continue
		}
		if s[p] == nil {
			s[p] = map[tree.Sym]compare.Counts{}
		}
		add := func(relation tree.Sym, more compare.Counts) {
			more.Add(s[p][relation])
			s[p][relation] = more
		}
		for _, pair := range o.Common.Basic {
			for i, w := range pair.Gold {
				switch {
				case !scored(w):
				case pair.Right(i):
					add(w.Relation, compare.Hit(true))
				default:
					add(w.Relation, compare.Counts{Gold: 1})
					add(pair.Parse[i].Relation, compare.Counts{Predicted: 1})
				}
			}
		}
	}
}

// table returns the F1 of the parsers on the commonest relations, or nil if none has relations.
func (s relationCounts) table(parsers []*study.Parser) *page.Table {
	const most = 20
	parsers = slices.DeleteFunc(slices.Clone(parsers), func(p *study.Parser) bool { return s[p.Index] == nil })
	if len(parsers) == 0 {
		return nil
	}
	gold := s[parsers[0].Index]
	relations := slices.SortedFunc(maps.Keys(gold), func(a, b tree.Sym) int {
		return cmp.Or(cmp.Compare(gold[b].Gold, gold[a].Gold), cmp.Compare(a.String(), b.String()))
	})
	relations = slices.DeleteFunc(relations[:min(len(relations), most)], func(r tree.Sym) bool { return gold[r].Gold == 0 })
	table := &page.Table{
		ID: "scores-stanford-relations", Title: "Labelled F1 by basic relation", Matrix: true, Columns: []page.Column{analysis.ParserColumn},
		Caption: page.Plain("The commonest relations come first, and a stronger colour is a higher score. The test corpora are pooled; missing and invalid outputs are left out."),
	}
	for _, relation := range relations {
		table.Columns = append(table.Columns, page.Column{
			Title: relation.String(), Meaning: page.Counted(gold[relation].Gold, "gold arc", "gold arcs"), Format: page.Decimal1, Shade: page.Heat,
		})
	}
	for _, p := range parsers {
		cells := []page.Cell{analysis.ParserCell(p)}
		for _, relation := range relations {
			cells = append(cells, page.Num(s[p.Index][relation].F1()))
		}
		table.Add(cells...)
	}
	return table
}
