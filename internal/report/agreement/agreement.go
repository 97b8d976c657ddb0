// Package agreement reports how alike the parsers are: each is scored against every other, and the runs of one parser
// against each other. The gold only lines the outputs up, and says what is punctuation.
package agreement

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// mostInMatrix is the most parsers that the matrix shows.
const mostInMatrix = 30

// SelfColumn heads the agreement of a parser's runs.
var SelfColumn = page.Column{
	Title: "Own runs", Meaning: "Self-agreement: the mean score of one of the parser's runs against another", Format: page.Score,
}

// New returns the analysis, which fills the scores.
func New(scores *Scores) analysis.Analysis {
	return analysis.Analysis{
		Name: "agreement", Page: page.Agreement, Skippable: analysis.Always,
		Needs:   "two `parsers` of one kind with output, or one with several runs",
		Observe: scores.observe,
		Report:  scores.report,
	}
}

func (s *Scores) report(results *study.Results, r *page.Report) {
	for _, kind := range compare.Kinds {
		var tabs []page.Tab
		for _, m := range metrics[kind] {
			v := s.newView(results, kind, m)
			v.addSelfResults(r)
			if len(v.parsers) == 0 {
				continue
			}
			tab := page.Tab{Title: m.Title, Blocks: v.blocks(r)}
			if m == results.RankBy(kind) {
				tabs = slices.Insert(tabs, 0, tab)
			} else {
				tabs = append(tabs, tab)
			}
		}
		if tabs != nil {
			p := r.Page(page.Agreement)
			question := "How alike are the parsers?"
			if slices.ContainsFunc(results.Parsers, func(p *study.Parser) bool { return p.HasRuns }) {
				question = "How alike are the parsers, and how alike are the runs of one parser?"
			}
			p.Lead = page.Textf("%s Here one output takes the place of the gold.", question)
			p.Add("agreement-"+kind.ID, kind.Parsers, analysis.Choice("Metric", tabs)...)
		}
	}
	if r.Find(page.Agreement, "") != nil {
		r.Methods = append(r.Methods, method())
	}
}

// A view is the agreement of the parsers of one kind in one metric, averaged over the test corpora.
type view struct {
	*study.Results
	scores  *Scores
	kind    *compare.Kind
	metric  *compare.Metric
	corpora []*study.Corpus
	parsers []*study.Parser // the listed ones that can be set against any other or themselves, the best first
}

func (s *Scores) newView(results *study.Results, kind *compare.Kind, m *compare.Metric) view {
	v := view{Results: results, scores: s, kind: kind, metric: m, corpora: study.Measuring(results.Tested(), kind, m)}
	ranked := results.Ranked(kind)
	v.parsers = list.Filter(ranked, func(p *study.Parser) bool {
		return slices.ContainsFunc(ranked, func(other *study.Parser) bool { return v.between(p, other).IsNumber })
	})
	return v
}

func (v view) between(a, b *study.Parser) page.Cell {
	return analysis.BareCell(v.scores.Between(a, b, v.metric, v.corpora...))
}

func (v view) compareLink(a, b *study.Parser) page.Link {
	return analysis.CompareOn(a, b, v.metric, v.Averages[0])
}

func (v view) addSelfResults(r *page.Report) {
	for _, p := range v.OfKind(v.kind) {
		for _, scope := range v.Scopes() {
			if self := v.scores.Between(p, p, v.metric, scope.Corpora...); self.Known {
				r.Result("agreement", scope.ID, p.ID, v.metric.Name, "self", self.Value)
			}
		}
	}
}

func (v view) blocks(r *page.Report) []page.Block {
	id := "agreement-" + v.kind.ID + "-" + v.metric.Name
	blocks := []page.Block{v.summary(r, id)}
	if len(v.parsers) > 2 {
		blocks = append(blocks, v.matrix(r, id+"-pairs"))
	}
	return blocks
}

// summary has a row for each parser, however many there are.
func (v view) summary(r *page.Report, id string) *page.Table {
	score := func(title, meaning string) page.Column {
		return page.Column{Title: title, Meaning: meaning, Group: v.metric.Title + " against", Format: page.Score}
	}
	table := &page.Table{
		ID: id, Title: analysis.Titled(v.kind.Parsers+": agreement in "+v.metric.Title, v.corpora),
		Caption: page.Plain("Percentages; a score against several parsers is the mean over them. " +
			"Parsers that agree more with each other than with the gold share their mistakes."),
		Columns: []page.Column{
			analysis.ParserColumn, score("The gold", v.metric.Meaning), score(SelfColumn.Title, SelfColumn.Meaning),
			score("The others", "The mean over the other parsers"), score("The closest", "The other parser that it is most like"),
			{Title: "Closest parser"},
		},
	}
	for _, p := range v.parsers {
		cells := []page.Cell{analysis.ParserCell(p), analysis.ScoreCell(p, v.metric, v.corpora...), v.between(p, p)}
		table.Add(append(cells, v.othersCells(r, p)...)...)
	}
	if len(v.parsers) == 2 { // the closest is the only other
		table.DropColumn(5)
		table.DropColumn(4)
		table.Columns[3].Title = "The other"
	}
	return table.DropEmptyColumns()
}

// othersCells returns a parser's mean agreement with the others, and the agreement and name of the closest.
func (v view) othersCells(r *page.Report, p *study.Parser) []page.Cell {
	type neighbour struct {
		*study.Parser
		agreement page.Cell
	}
	var others []neighbour
	sum := 0.0
	for _, other := range v.parsers {
		if agreement := v.between(p, other); other != p && agreement.IsNumber {
			others = append(others, neighbour{other, agreement})
			sum += agreement.Value
		}
	}
	if others == nil {
		return make([]page.Cell, 3)
	}
	mean := sum / float64(len(others))
	closest := slices.MaxFunc(others, func(a, b neighbour) int { return cmp.Compare(a.agreement.Value, b.agreement.Value) })
	r.Result("agreement", page.Average, p.ID, v.metric.Name, "others", mean)
	r.Result("agreement", page.Average, p.ID, v.metric.Name, "closest", closest.agreement.Value)
	return []page.Cell{
		page.Num(mean), closest.agreement.Linked(v.compareLink(p, closest.Parser)),
		analysis.ParserCell(closest.Parser),
	}
}

// matrix has every pair of the best parsers.
func (v view) matrix(r *page.Report, id string) *page.Table {
	parsers := v.parsers[:min(mostInMatrix, len(v.parsers))]
	table := &page.Table{
		ID: id, Matrix: true, Columns: []page.Column{analysis.ParserColumn},
		Title:   analysis.Titled(v.kind.Parsers+": "+v.metric.Title+" between every two parsers", v.corpora),
		Caption: page.Plain("Percentages, which are the same whichever of the two stands for the gold."),
	}
	if slices.ContainsFunc(parsers, func(p *study.Parser) bool { return v.between(p, p).IsNumber }) {
		table.Caption = page.Textf("%v On the diagonal, a parser's runs are scored against each other.", table.Caption)
	}
	table.Caption = table.Caption.Aside("Each score links to the comparison of the two.")
	if len(parsers) < len(v.parsers) {
		table.Notes = []page.Text{page.Textf("Only the best %d parsers are shown.", mostInMatrix)}
	}
	for i, p := range parsers {
		name := analysis.FlaggedParserCell(p, v.corpora)
		table.Columns = append(table.Columns, analysis.ColumnOf(name, page.Decimal1, page.Heat))
		cells := []page.Cell{name}
		for j, other := range parsers {
			agreement := v.between(p, other)
			if i != j && agreement.IsNumber {
				agreement.Link = v.compareLink(p, other)
			}
			if i < j && agreement.IsNumber {
				v.addPairResult(r, p, other, agreement.Value)
			}
			cells = append(cells, agreement)
		}
		table.Add(cells...)
	}
	return table
}

// addPairResult names the two parsers in the manifest's order, so that the row does not move with their ranks.
func (v view) addPairResult(r *page.Report, a, b *study.Parser, value float64) {
	if a.Index > b.Index {
		a, b = b, a
	}
	r.Result("agreement", page.Average, a.ID+"+"+b.ID, v.metric.Name, "f1", value)
}

func method() page.Method {
	return page.Method{ID: "agreement", Title: "Agreement", Paragraphs: []page.Text{
		page.Plain("Two outputs are scored against each other as one is against the gold: by the F1 of the brackets or arcs that " +
			"both have. The gold only lines them up, and says what is punctuation. A failed parse has no brackets or arcs. Where a " +
			"parser has its own words or sentences, what has no place among the gold's is left out."),
		page.Plain("The agreement of two parsers is the mean over all pairs of their runs, and a parser's self-agreement the mean " +
			"over all pairs of its own. In the average of two parsers, a corpus counts as 0 if the output of either is missing or invalid."),
	}}
}
