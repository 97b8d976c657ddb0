package stanford

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// relationCounts holds the counts of each basic relation in each output on a test corpus.
type relationCounts struct {
	analysis.ByOutput[byRelation]
}

type byRelation map[tree.Sym]compare.Counts

func (s *relationCounts) observe(d *study.Data) {
	if d.Corpus.Tested() {
		s.Observe(list.Filter(d.Outputs, func(o *study.Output) bool { return o.Totals.Has(view.Basic) }), countRelations)
	}
}

func countRelations(o *study.Output) byRelation {
	counts := byRelation{}
	add := func(relation tree.Sym, more compare.Counts) {
		more.Add(counts[relation])
		counts[relation] = more
	}
	for _, pair := range o.Stanford.Pairs {
		for i, w := range pair.Gold {
			switch {
			case !o.Stanford.Rules.Scored(w):
			case pair.Right(i):
				add(w.Relation, compare.Hit(true))
			default:
				add(w.Relation, compare.Counts{Gold: 1})
				add(pair.Parse[i].Relation, compare.Counts{Predicted: 1})
			}
		}
	}
	return counts
}

// table returns the F1 of the parsers on the commonest relations, or nil if none has relations.
func (s *relationCounts) table(parsers []*study.Parser, corpora []*study.Corpus) *page.Table {
	const most = 20
	parsers = list.Filter(parsers, func(p *study.Parser) bool { return len(s.Pool(corpora, p)) > 0 })
	if len(parsers) == 0 {
		return nil
	}
	gold := map[tree.Sym]int{}
	for _, runs := range s.Pool(corpora, parsers[0]) {
		for relation, counts := range runs[0] {
			if counts.Gold > 0 {
				gold[relation] += counts.Gold
			}
		}
	}
	relations := list.Commonest(gold, tree.Sym.String)[:min(len(gold), most)]
	table := &page.Table{
		ID: "scores-stanford-relations", Title: "Labelled F1 by basic relation", Matrix: true, Columns: []page.Column{analysis.ParserColumn},
		Caption: page.Plain("The commonest relations come first. The test corpora are pooled; missing and invalid outputs are left out.").Aside("A stronger colour is a higher score, and each links to its missed and wrong arcs."),
	}
	for _, relation := range relations {
		table.Columns = append(table.Columns, page.Column{
			Title: relation.String(), Meaning: numeral.Counted(gold[relation], "gold arc", "gold arcs"), Format: page.Decimal1, Shade: page.Heat,
		})
	}
	for _, p := range parsers {
		cells := []page.Cell{analysis.ParserCell(p)}
		q := analysis.Query(p, corpora)
		q.Scale = query.Stanford
		for _, relation := range relations {
			rates := s.Pool(corpora, p).Rates(func(counts byRelation) compare.Counts { return counts[relation] })
			cells = append(cells, analysis.LinkedCell(rates.F1, rates.Errors(), q, mark.F1Kind.In(mark.ByRelation, relation.String())))
		}
		table.Add(cells...)
	}
	return table
}
