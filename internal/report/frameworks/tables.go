package frameworks

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// tableID names a table of one scope.
func (v *framework) tableID(name string, s scope) string {
	if s.id == page.Average {
		return name + "-" + v.ID
	}
	return name + "-" + v.ID + "-on-" + s.id
}

// converterTable also adds its figures to the results. It is nil without gold in the framework.
func (v *framework) converterTable(r *page.Report, s scope) *page.Table {
	if !s.hasGold() {
		return nil
	}
	figures := slices.Clone(bracketFigures)
	if v.study.HeadRules != nil {
		figures = append(figures, depFigure)
	}
	figures = append(figures, backOffFigure)
	t := &page.Table{
		ID: v.tableID("converters", s), Title: s.titled("Accuracy of the converters"), Columns: []page.Column{{Title: "Conversion"}, {Title: "Method"}},
		Caption: page.Plain("The gold trees of one framework, converted and scored against the gold of the other: what a perfect parser would get. " +
			"The method in use is bold. Back-off is the share of input phrases that training did not cover. Dep follows the study's head rules, under which a label without a rule takes its first child."),
	}
	for _, figure := range figures {
		t.Columns = append(t.Columns, figure.column)
	}
	for _, c := range converters() {
		from, to := v.names(c.direction)
		cells := []page.Cell{page.Str(from + " → " + to), {Text: methodName(c.method), Strong: c.method == v.InUse}}
		for _, figure := range figures {
			value := s.mean(figure, func(corpus corpus) score { return corpus.alone[c] })
			r.Result("framework", s.id, analysis.Gold, v.item(c.direction), string(c.method)+"_"+figure.metric, value)
			if c.method == v.InUse {
				r.Result("framework", s.id, analysis.Gold, v.item(c.direction), figure.metric, value)
			}
			cells = append(cells, page.Num(value))
		}
		t.Add(cells...)
	}
	return t
}

// parserTable also adds its figures to the results.
func (v *framework) parserTable(r *page.Report, s scope) *page.Table {
	t := &page.Table{
		ID: v.tableID("formats", s), Title: s.titled("Parsers in each framework"), Columns: []page.Column{analysis.ParserColumn},
		Caption: page.Plain("Labelled brackets against the gold of each framework. Compare parsers within a framework: the two have different numbers of brackets. " +
			"A converted score includes the converter's own errors, so a gap smaller than those says little."),
	}
	directions := view.Directions[:1]
	if s.hasGold() {
		directions = view.Directions[:]
	}
	for _, direction := range directions {
		for _, figure := range bracketFigures {
			_, figure.column.Group = v.names(direction)
			figure.column.Best = page.Highest
			t.Columns = append(t.Columns, figure.column)
		}
	}
	for _, p := range v.study.Ranked(compare.Trees) {
		if p.IsReported() {
			continue
		}
		name := analysis.ParserCell(p)
		name.Flags = list.Without(name.Flags, func(f page.Flag) bool { return f == analysis.FlagConverted }) // each score has its own
		cells := []page.Cell{name}
		for _, direction := range directions {
			cells = append(cells, v.parserCells(r, s, p, direction)...)
		}
		t.Add(cells...)
	}
	return t
}

// parserCells scores a parser in the format that the direction leads to.
func (v *framework) parserCells(r *page.Report, s scope, p *study.Parser, direction view.Direction) (cells []page.Cell) {
	mean := func(figure figure) float64 { return v.parsers[direction].Mean(p, s.studied(), figure.of) }
	item, converted := v.item(direction), true
	switch own := p.Framework == v.ID; {
	case own && direction == view.ToFramework:
		item, converted = v.ID, false
	case !own && direction == view.FromFramework:
		item, converted = "ptb", p.Converted()
	default:
		r.Result("framework", s.id, p.ID, item, backOffFigure.metric, mean(backOffFigure))
	}
	for _, figure := range bracketFigures {
		cells = append(cells, page.Num(mean(figure)))
		if item != "ptb" { // those are the parser's bracket scores
			r.Result("framework", s.id, p.ID, item, figure.metric, mean(figure))
		}
	}
	corpora := s.studied()
	f1 := &cells[len(cells)-1]
	*f1 = f1.FlaggedIf(converted, analysis.FlagConverted).Flagged(analysis.StatusFlags(p, corpora...)...)
	if direction == view.FromFramework {
		f1.Link = analysis.ScoreCell(p, constituency.F1, corpora...).Link
	}
	return cells
}
