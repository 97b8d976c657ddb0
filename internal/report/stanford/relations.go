package stanford

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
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
	parsers = list.Without(parsers, func(p *study.Parser) bool { return s[p.Index] == nil })
	if len(parsers) == 0 {
		return nil
	}
	gold := map[tree.Sym]int{}
	for relation, counts := range s[parsers[0].Index] {
		if counts.Gold > 0 {
			gold[relation] = counts.Gold
		}
	}
	relations := list.Commonest(gold, tree.Sym.String)[:min(len(gold), most)]
	table := &page.Table{
		ID: "scores-stanford-relations", Title: "Labelled F1 by basic relation", Matrix: true, Columns: []page.Column{analysis.ParserColumn},
		Caption: page.Plain("The commonest relations come first. The test corpora are pooled; missing and invalid outputs are left out.").Aside("A stronger colour is a higher score."),
	}
	for _, relation := range relations {
		table.Columns = append(table.Columns, page.Column{
			Title: relation.String(), Meaning: page.Counted(gold[relation], "gold arc", "gold arcs"), Format: page.Decimal1, Shade: page.Heat,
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
