package induction

import (
	"math"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/induction"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/agreement"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

const tableID = "induction"

// shownLabels returns the labels whose recall has a column: those that papers print or, if the gold has fewer than half
// of them, its commonest.
func shownLabels(gold induction.Recall) []string {
	usual := list.Filter(induction.Labels, func(label string) bool { return gold[label].Gold > 0 })
	if 2*len(usual) >= len(induction.Labels) {
		return usual
	}
	spans := map[string]int{}
	for label, counts := range gold {
		spans[label] = counts.Gold
	}
	if len(spans) < 2 { // the gold has no labels to speak of
		return nil
	}
	commonest := list.Commonest(spans, func(label string) string { return label })
	return commonest[:min(len(commonest), len(induction.Labels))]
}

// A column knows how to fill its cells. If baseline is nil, those of the baselines stay empty.
type column struct {
	page.Column
	parser   func(*study.Parser) page.Cell
	baseline func(*baseline) page.Cell
}

// columns returns all that the table may have. Papers print one decimal.
func (a results) columns(corpora []*study.Corpus) []column {
	head := func(group, title, meaning string) page.Column {
		return page.Column{Group: group, Title: title, Meaning: meaning, Format: page.Decimal1, Best: page.Highest}
	}
	scores := func(head page.Column, m *compare.Metric) column {
		return column{
			Column:   head,
			parser:   func(p *study.Parser) page.Cell { return analysis.BareCell(p.Score(m, corpora...)) },
			baseline: func(b *baseline) page.Cell { return page.Num(a.baselineScore(b, m, corpora)) },
		}
	}
	sentence, kim := constituency.SentenceF1, constituency.KimF1

	mean := scores(head(sentence.Title, "Mean", sentence.Meaning), sentence)
	mean.parser = func(p *study.Parser) page.Cell { return analysis.ScoreCell(p, sentence, corpora...) }
	columns := []column{mean}
	if slices.ContainsFunc(a.models(), func(p *study.Parser) bool { return p.HasRuns }) {
		columns = append(columns, column{
			Column: head(sentence.Title, "Best", "The run with the best score on these very sentences"),
			parser: func(p *study.Parser) page.Cell {
				score := p.Score(sentence, corpora...)
				return page.Cell{Value: max(score.Best, score.Value), IsNumber: score.Known && !p.IsReported()}
			},
		}, column{
			Column: head(sentence.Title, "Self", agreement.SelfColumn.Meaning),
			parser: func(p *study.Parser) page.Cell {
				return analysis.BareCell(a.agreements.Between(p, p, sentence, corpora...))
			},
		})
	}
	if a.kimDiffers(corpora) {
		columns = append(columns, scores(head(sentence.Title, "Kim", kim.Meaning), kim))
	}
	columns = append(columns, scores(head("", "Corpus F1", constituency.F1.Meaning), constituency.F1))

	pooled := induction.Recall{}
	for _, c := range corpora {
		for label, counts := range a.baselines[c][upperBound].recall {
			counts.Add(pooled[label])
			pooled[label] = counts
		}
	}
	for _, label := range shownLabels(pooled) {
		columns = append(columns, column{
			Column:   head("Recall", label, "The gold's "+label+" spans that the parser has"),
			parser:   func(p *study.Parser) page.Cell { return a.linkedRecall(p, label, corpora) },
			baseline: func(b *baseline) page.Cell { return a.baselineRecall(b, label, corpora) },
		})
	}
	return columns
}

// linkedRecall is a parser's recall, which leads to the spans that it missed, if there are any.
func (a results) linkedRecall(p *study.Parser, label string, corpora []*study.Corpus) page.Cell {
	cell := a.parserRecall(p, label, corpora)
	missed := a.recall.Pool(corpora, p).Count(func(r induction.Recall) int { return r[label].Gold - r[label].Correct })
	cell.Link = analysis.CountCell(missed, analysis.Query(p, corpora), mark.MissedKind.Of(label)).Link
	return cell
}

// kimDiffers reports whether any parser's KimF1 is far enough from its SentenceF1 to show.
func (a results) kimDiffers(corpora []*study.Corpus) bool {
	for _, p := range a.models() {
		kim := p.Score(constituency.KimF1, corpora...)
		if kim.Known && math.Abs(kim.Value-p.Score(constituency.SentenceF1, corpora...).Value) >= 0.05 {
			return true
		}
	}
	return false
}

func (a results) table(id string, corpora []*study.Corpus) *page.Table {
	table := &page.Table{ID: id, Title: analysis.Titled("Unlabelled F1 and recall by label", corpora), Columns: []page.Column{{Title: "Model"}}}
	columns := a.columns(corpora)
	for _, c := range columns {
		table.Columns = append(table.Columns, c.Column)
	}
	addBaseline := func(b *baseline, role page.Role) {
		cells := make([]page.Cell, 1+len(columns))
		cells[0] = page.Str(b.name)
		for i, c := range columns {
			if c.baseline != nil {
				cells[1+i] = c.baseline(b)
			}
		}
		table.Rows = append(table.Rows, page.Row{Cells: cells, Role: role})
	}
	addBaseline(leftBranching, page.Header)
	addBaseline(rightBranching, page.Header)
	for _, p := range study.BestFirst(a.models(), constituency.SentenceF1, corpora) {
		cells := []page.Cell{analysis.ParserCell(p)}
		for _, c := range columns {
			cells = append(cells, c.parser(p))
		}
		table.Add(cells...)
	}
	addBaseline(upperBound, page.Footer)
	table.Caption = caption(table.DropEmptyColumns())
	return table
}

// caption explains the short titles of the columns that the table has.
func caption(table *page.Table) page.Text {
	explanations := map[string]string{
		"Best": " Mean is over runs, with the standard deviation, and Best is the best run.",
		"Self": " Self is the mean score of one run against another.",
		"Kim":  " Kim is the mean as the script of Kim, Dyer and Rush (2019) counts it.",
	}
	text := "Percentages, without spans of one word or of the whole sentence."
	for _, c := range table.Columns {
		if c.Group == constituency.SentenceF1.Title {
			text += explanations[c.Title]
		}
	}
	text += " The upper bound is a binary tree that holds every gold span."
	return page.Plain(text).Aside("Each recall leads to the spans that were missed. %v has the rules.", page.To(page.At(page.Methods, "induction-method"), "Methods"))
}

// addFinding gives the scale of the scores, from the better of the branching trees to the upper bound.
func (a results) addFinding(r *page.Report, corpora []*study.Corpus) {
	m := constituency.SentenceF1
	score := func(b *baseline) float64 { return a.baselineScore(b, m, corpora) }
	branching := rightBranching
	if score(leftBranching) > score(rightBranching) {
		branching = leftBranching
	}
	r.Findings = append(r.Findings, page.Finding{
		Text: page.Textf("For scale, %s trees score %s %s, and no binary tree can score over %s.", strings.ToLower(branching.name),
			page.Decimal1.Text(score(branching)), m.Title, page.Decimal1.Text(score(upperBound))),
		Evidence: page.At(page.Scores, tableID).Marking(branching.name, upperBound.name), Weight: 90,
	})
}

func method() page.Method {
	return page.Method{ID: "induction-method", Title: "Grammar induction", Paragraphs: []page.Text{
		page.Plain("The recall of a label is the share of the gold's distinct spans with that label that the parse has. " +
			"Left- and right-branching trees are built over the words that are scored. The upper bound is the score of a binary tree " +
			"that holds every gold span: with g such spans and n words, a sentence scores 2g / (g + n − 2), or 100% if n is 2. " +
			"A tree that is not binary can score more. The best run is picked on the sentences that it is scored on, so its score is optimistic."),
		page.Plain("The script of Kim, Dyer and Rush (2019) drops only the topmost bracket over the whole sentence, so a second one " +
			"counts as a span, and it passes over sentences of more than 150 words. Its score is shown where it differs from Sentence F1."),
	}, Citations: []page.Citation{analysis.KimDyerRush}}
}
