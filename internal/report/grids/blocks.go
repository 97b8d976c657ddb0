package grids

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/speed"
	"github.com/corral/corral/internal/study"
)

var flagBest = page.Flag{Sign: "b", Meaning: "The best setting on the development data; it stands for the grid on the other pages."}

// A group is the members that agree in some parameters.
type group struct {
	label   string
	members []*study.Parser
}

// groupBy splits members by the named parameters, in the order of the first one's values.
func groupBy(members []*study.Parser, names ...string) []group {
	var groups []group
	for _, p := range members {
		label := labelOf(p, names...)
		i := slices.IndexFunc(groups, func(g group) bool { return g.label == label })
		if i < 0 {
			i, groups = len(groups), append(groups, group{label: label})
		}
		groups[i].members = append(groups[i].members, p)
	}
	if len(names) > 0 {
		numeral.SortIfNumbers(groups, func(g group) string { return settingOf(g.members[0], names[0])[0].Value })
	}
	return groups
}

// axes returns the parameters of a table's rows and of its columns, and those left for tabs.
func (g view) axes() (rows, columns, rest []string) {
	one, two := min(1, len(g.Varying)), min(2, len(g.Varying))
	return g.Varying[:one], g.Varying[one:two], g.Varying[two:]
}

// tables returns the grid on the test corpora and, if they picked its best, on the development corpora.
func (g view) tables() []page.Block {
	tabs := []page.Tab{{Title: "Test", Blocks: g.tablesOn(g.id, "test", g.tested)}}
	if len(g.dev) > 0 {
		tabs = append(tabs, page.Tab{Title: "Development", Blocks: g.tablesOn(g.id+"-dev", "development", g.dev)})
	}
	return analysis.Choice("Data", tabs)
}

func (g view) tablesOn(id, data string, corpora []*study.Corpus) []page.Block {
	_, _, rest := g.axes()
	var tabs []page.Tab
	for i, slice := range groupBy(g.Members, rest...) {
		table := g.table(slice.members, corpora)
		table.ID, table.Title = id, fmt.Sprintf("%s: %s on the %s data", g.Series, g.metric.Title, data)
		if len(rest) > 0 {
			table.ID, table.Title = fmt.Sprintf("%s-%d", id, i+1), table.Title+", with "+slice.label
		}
		tabs = append(tabs, page.Tab{Title: slice.label, Blocks: []page.Block{table}})
	}
	return analysis.Choice("Setting", tabs)
}

func (g view) table(members []*study.Parser, corpora []*study.Corpus) *page.Table {
	rowNames, columnNames, _ := g.axes()
	caption := "The chosen setting is bold."
	if g.sized() {
		caption += " The small number is the size of the grammar, in symbols."
	}
	table := &page.Table{Caption: page.Plain(caption).Aside("A stronger colour is a higher score, and each score links to that setting's page."), Columns: []page.Column{{Title: "Setting"}}, Matrix: true}
	columns := groupBy(members, columnNames...)
	for _, column := range columns {
		title := cmp.Or(column.label, g.metric.Title)
		table.Columns = append(table.Columns, page.Column{Title: title, Format: page.Score, Shade: page.Heat})
	}
	for _, row := range groupBy(members, rowNames...) {
		cells := []page.Cell{page.Str(row.label)}
		for _, column := range columns {
			var cell page.Cell
			for _, p := range row.members {
				if slices.Contains(column.members, p) && (!cell.IsNumber || p == g.Best) {
					cell = g.cell(p, corpora)
				}
			}
			cells = append(cells, cell)
		}
		table.Add(cells...)
	}
	return table
}

func (g view) cell(p *study.Parser, corpora []*study.Corpus) page.Cell {
	cell := analysis.ScoreCell(p, g.metric, corpora...).Linked(analysis.ParserLink(p))
	if symbols := g.paces[p].Symbols; symbols > 0 {
		cell.Detail = page.Count.Text(symbols)
	}
	cell.Strong = p == g.Best
	return cell.FlaggedIf(cell.Strong && g.OnTest, analysis.FlagOnTest).FlaggedIf(cell.Strong && !g.OnTest, flagBest)
}

// sized reports whether the size of some member's grammar is known.
func (g view) sized() bool {
	return slices.ContainsFunc(g.Members, func(p *study.Parser) bool { return g.paces[p].Symbols > 0 })
}

// figure plots the score against the grammar's size if that is known, and otherwise along one parameter.
func (g view) figure() *page.Figure {
	rows, along, rest := g.axes()
	if len(along) == 0 {
		rows, along = nil, rows
	}
	metric, steps := g.metric.Title, groupBy(g.Members, along...)
	figure := &page.Figure{ID: g.id + "-figure", Y: page.Axis{Title: metric, Format: page.Score}}
	sized := g.sized()
	if sized {
		figure.Title, figure.Chart = fmt.Sprintf("%s: %s against grammar size", g.Series, metric), page.Scatter
		figure.X = page.Axis{Title: "Symbols in the grammar (log scale)", Log: true, Format: page.Count}
	} else {
		figure.Title = fmt.Sprintf("%s: %s by %s", g.Series, metric, strings.Join(along, ""))
		for _, step := range steps {
			figure.X.Categories = append(figure.X.Categories, step.label)
		}
	}
	figure.Caption = page.Textf("Scores on the test data. Along each line, only %s changes.", strings.Join(along, ""))
	for _, line := range groupBy(g.Members, slices.Concat(rows, rest)...) {
		series := page.Series{Name: cmp.Or(line.label, g.Series), Joined: true}
		for i, step := range steps {
			for _, p := range line.members {
				if score := g.score(p); score.Known && slices.Contains(step.members, p) {
					point := page.Point{X: float64(i), Y: score.Value, Link: analysis.ParserLink(p)}
					if sized {
						point.X, point.Label = g.paces[p].Symbols, step.label
					}
					series.Points = append(series.Points, point)
				}
			}
		}
		figure.Series = append(figure.Series, series)
	}
	return figure
}

// list has a row for each member, with its size and speed where those are known.
func (g view) list() *page.Table {
	table := &page.Table{
		ID: g.id + "-settings", Title: "Every setting of " + g.Series,
		Caption: page.Textf("All %d settings, the best on the test data first. Gap is the difference from the chosen one.", len(g.Members)).
			Aside("Each gap links to the comparison of the two."),
		Columns: []page.Column{
			analysis.ParserColumn, analysis.MetricColumn(g.metric),
			{Title: "Gap", Meaning: "The difference from the chosen setting", Format: page.Signed},
			{Title: "Symbols", Meaning: "The size of the grammar", Format: page.Count}, speed.RateColumn,
		},
	}
	for _, p := range study.BestFirst(g.Members, g.metric, g.tested) {
		table.Add(analysis.ParserCell(p), analysis.ScoreCell(p, g.metric, g.tested...), g.gap(p),
			analysis.PositiveCell(g.paces[p].Symbols), g.paces[p].RateCell())
	}
	return table.DropEmptyColumns()
}

// gap is a member's score less that of the chosen one. It leads to their comparison.
func (g view) gap(p *study.Parser) page.Cell {
	own, best := g.score(p), g.score(g.Best)
	if p == g.Best || !own.Known || !best.Known {
		return page.Cell{}
	}
	cell := page.Num(own.Value - best.Value)
	if p.HasScores() && !p.IsReported() && !g.Best.IsReported() {
		cell.Link = analysis.CompareLink(p, g.Best)
	}
	return cell
}
