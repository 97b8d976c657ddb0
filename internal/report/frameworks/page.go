package frameworks

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/convert/learned"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// goldName stands for the framework of the corpora's own gold trees.
const goldName = "Treebank trees"

// A scope is one corpus, or the corpora of the average.
type scope struct {
	id, title string
	corpora   []corpus
}

// A figure is one number of a score.
type figure struct {
	metric string
	column page.Column
	of     func(score) float64
}

var (
	bracketFigures = []figure{
		{"precision", page.Column{Title: "LP", Meaning: "Labelled precision", Format: page.Score}, func(s score) float64 { return s.brackets.Precision() }},
		{"recall", page.Column{Title: "LR", Meaning: "Labelled recall", Format: page.Score}, func(s score) float64 { return s.brackets.Recall() }},
		f1Figure,
	}
	f1Figure = figure{
		"f1", page.Column{Title: "F1", Meaning: "Labelled bracket F1", Format: page.Score}, func(s score) float64 { return s.brackets.F1() },
	}
	depFigure = figure{
		"dep", page.Column{Title: "Dep", Meaning: "Words with the right head, by head rules", Format: page.Score}, func(s score) float64 { return s.heads.F1() },
	}
	backOffFigure = figure{
		"back_off", page.Column{Title: "Back-off, %", Meaning: "Input phrases that training did not cover", Format: page.Decimal1},
		func(s score) float64 { return s.backOff.Rate() },
	}
)

// mean is the macro-average of a figure.
func (s scope) mean(figure figure, score func(corpus) score) float64 {
	sum := 0.0
	for _, c := range s.corpora {
		sum += figure.of(score(c))
	}
	return sum / float64(len(s.corpora))
}

// hasGold reports whether the scope has gold trees in the framework.
func (s scope) hasGold() bool { return s.corpora[0].alone != nil }

// scopes returns the average, then each corpus. The average is over the test
// corpora that have gold in both formats, if any has.
func (v *view) scopes() []scope {
	scopes := []scope{{page.Average, "Average", v.corpora}}
	for _, drop := range []func(corpus) bool{func(c corpus) bool { return c.Dev }, func(c corpus) bool { return c.alone == nil }} {
		if kept := slices.DeleteFunc(slices.Clone(scopes[0].corpora), drop); len(kept) > 0 {
			scopes[0].corpora = kept
		}
	}
	for i, c := range v.corpora {
		scopes = append(scopes, scope{c.ID, c.Name, v.corpora[i : i+1]})
	}
	return scopes
}

// names returns the formats that a direction leads from and to.
func (v *view) names(direction study.Direction) (from, to string) {
	if direction == study.ToFramework {
		return goldName, v.Name
	}
	return v.Name, goldName
}

// item names a direction in results.tsv.
func (v *view) item(direction study.Direction) string {
	return [...]string{study.FromFramework: v.ID + ">ptb", study.ToFramework: "ptb>" + v.ID}[direction]
}

// tableID names a table of one scope.
func (v *view) tableID(name string, s scope) string {
	if s.id == page.Average {
		return name + "-" + v.ID
	}
	return name + "-" + v.ID + "-" + s.id
}

func methodName(method learned.Method) string {
	return map[learned.Method]string{learned.Spans: "span model", learned.Grammar: "synchronous grammar"}[method]
}

func (v *view) report(r *page.Report) {
	var alone, parsers []page.Tab
	scopes := v.scopes()
	for _, s := range scopes {
		shown := s.id != page.Average || len(v.corpora) > 1
		if t := v.converterTable(r, s); shown && t != nil {
			alone = append(alone, page.Tab{Title: s.title, Blocks: []page.Block{t}})
		}
		if t := v.parserTable(r, s); shown && len(t.Rows) > 0 {
			parsers = append(parsers, page.Tab{Title: s.title, Blocks: []page.Block{t}})
		}
	}
	p := r.Page(page.Frameworks)
	add := func(id, title string, blocks ...page.Block) {
		if len(v.study.Frameworks) > 1 {
			title = v.Name + ": " + title
		}
		if len(blocks) > 0 {
			p.Add(id+"-"+v.ID, title, blocks...)
		}
	}
	add("converters", "The converters alone", append(v.introduction(scopes[0]), analysis.Choice("Corpus", alone)...)...)
	add("parsers", "All parsers in each format", analysis.Choice("Corpus", parsers)...)
	add("examples", "What a conversion does", v.drawn()...)
	v.addFinding(r, scopes[0])
}

func (v *view) introduction(average scope) []page.Block {
	blocks := []page.Block{page.Textf("Converters between %v and the corpora's own %v are learned from %s that are bracketed both ways. "+
		"Parsers are converted by the %s (%v).", page.As(page.Emphasis, v.Name), page.As(page.Emphasis, goldName),
		page.Counted(v.Sentences, "sentence", "sentences"), methodName(v.InUse()), page.To(page.At(page.Methods, "frameworks"), "method"))}
	if !average.hasGold() {
		blocks = append(blocks, page.Textf("No corpus has gold trees in this framework, so what conversion costs is not measured. The framework's %v key names them.",
			page.As(page.Code, "gold")))
	}
	overlap := 0
	for _, c := range v.corpora {
		overlap += c.overlap
	}
	if overlap > 0 {
		blocks = append(blocks, page.Textf("%v The converters were trained on %s of the test corpora, so they do better here than on new text.",
			page.As(page.Strong, "Training and test sentences overlap."), page.Counted(overlap, "sentence", "sentences")))
	}
	return blocks
}

// averageNote says what an average is over.
func (s scope) averageNote() []page.Text {
	if s.id != page.Average {
		return nil
	}
	return []page.Text{page.Textf("The macro-average over %s.", page.Counted(len(s.corpora), "corpus", "corpora"))}
}

// converterTable also adds its figures to the results. It is nil without gold in the framework.
func (v *view) converterTable(r *page.Report, s scope) *page.Table {
	if !s.hasGold() {
		return nil
	}
	figures := slices.Clone(bracketFigures)
	if v.study.Common.Heads != nil {
		figures = append(figures, depFigure)
	}
	figures = append(figures, backOffFigure)
	t := &page.Table{
		ID: v.tableID("converters", s), Title: "Gold trees, converted: " + s.title, Columns: []page.Column{{Title: "Conversion"}, {Title: "Method"}},
		Caption: page.Plain("The gold trees of one format, converted and scored against the gold of the other: what a perfect parser would get. " +
			"The method in use is in bold. Dep follows the study's head rules, under which a label without a rule takes its first child."),
		Notes: s.averageNote(),
	}
	for _, figure := range figures {
		t.Columns = append(t.Columns, figure.column)
	}
	for _, c := range converters() {
		from, to := v.names(c.direction)
		cells := []page.Cell{page.Str(from + " → " + to), {Text: methodName(c.method), Strong: c.method == v.InUse()}}
		for _, figure := range figures {
			value := s.mean(figure, func(corpus corpus) score { return corpus.alone[c] })
			r.Result("framework", s.id, "gold", v.item(c.direction), string(c.method)+"_"+figure.metric, value)
			if c.method == v.InUse() {
				r.Result("framework", s.id, "gold", v.item(c.direction), figure.metric, value)
			}
			cells = append(cells, page.Num(value))
		}
		t.Add(cells...)
	}
	return t
}

// parserTable also adds its figures to the results.
func (v *view) parserTable(r *page.Report, s scope) *page.Table {
	t := &page.Table{
		ID: v.tableID("formats", s), Title: "Parsers in each format: " + s.title, Columns: []page.Column{analysis.ParserColumn}, Notes: s.averageNote(),
		Caption: page.Plain("Labelled brackets against the gold of each format. Compare parsers within a format: the two have different numbers of brackets. " +
			"A converted score includes the converter's own errors, so a gap smaller than those says little."),
	}
	directions := study.Directions[:1]
	if s.hasGold() {
		directions = study.Directions[:]
	}
	for _, direction := range directions {
		for _, figure := range bracketFigures {
			_, figure.column.Group = v.names(direction)
			figure.column.Best = page.Highest
			t.Columns = append(t.Columns, figure.column)
		}
	}
	for _, p := range v.study.Ranked(study.Trees) {
		if p.IsReported() {
			continue
		}
		cells := []page.Cell{page.Str(p.Name).Linked(analysis.ParserLink(p))}
		for _, direction := range directions {
			cells = append(cells, v.parserCells(r, s, p, direction)...)
		}
		t.Add(cells...)
	}
	if slices.ContainsFunc(v.study.Parsers, func(p *study.Parser) bool { return p.Kind == study.Trees && len(p.Outputs[s.corpora[0].ID]) > 1 }) {
		t.Notes = append(t.Notes, page.Plain("Of several runs, the first is shown."))
	}
	return t
}

// parserCells scores a parser in the format that the direction leads to.
func (v *view) parserCells(r *page.Report, s scope, p *study.Parser, direction study.Direction) (cells []page.Cell) {
	score := func(c corpus) score { return c.parsers[direction][p.Index] }
	item, converted := v.item(direction), true
	switch own := p.Framework == v.ID; {
	case own && direction == study.ToFramework:
		item, converted = v.ID, false
	case !own && direction == study.FromFramework:
		item, converted = "ptb", p.Converted()
	default:
		r.Result("framework", s.id, p.ID, item, backOffFigure.metric, s.mean(backOffFigure, score))
	}
	for _, figure := range bracketFigures {
		cells = append(cells, page.Num(s.mean(figure, score)))
		if item != "ptb" { // those are the parser's bracket scores
			r.Result("framework", s.id, p.ID, item, figure.metric, s.mean(figure, score))
		}
	}
	var corpora []*study.Corpus
	for _, c := range s.corpora {
		corpora = append(corpora, c.Corpus)
	}
	f1 := &cells[len(cells)-1]
	f1.Flags = append(analysis.FlagsIf([]page.Flag{analysis.FlagConverted}, converted), analysis.StatusFlags(p, corpora...)...)
	if direction == study.FromFramework {
		f1.Link = analysis.ScoreCell(p, compare.F1, corpora...).Link
	}
	return cells
}

// addFinding tells the Overview what conversion costs, if some parser pays it.
func (v *view) addFinding(r *page.Report, average scope) {
	if !average.hasGold() || !slices.ContainsFunc(v.study.Parsers, func(p *study.Parser) bool { return p.Framework == v.ID }) {
		return
	}
	f1 := average.mean(f1Figure, func(c corpus) score {
		return c.alone[converter{study.FromFramework, v.InUse()}]
	})
	r.Findings = append(r.Findings, page.Finding{Weight: 30, Evidence: page.At(page.Frameworks, "converters-"+v.ID), Text: page.Textf(
		"Parses in the framework %v are converted before they are scored. On gold trees, that converter reaches F1 %.2f.", page.As(page.Emphasis, v.Name), f1)})
}
