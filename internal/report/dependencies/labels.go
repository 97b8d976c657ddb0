package dependencies

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// labelDimension returns a dimension over the commonest of the labels.
func labelDimension(by labelling, heading string, of breakdowns) dimension {
	const mostShown = 12
	labels := slices.DeleteFunc(of.labels(by), func(label tree.Sym) bool { return label == 0 })
	return dimension{
		Axis: by.Axis, heading: heading, caption: "Only the commonest " + by.ID + "s are shown.", chart: page.Bars,
		buckets: tree.Strings(labels[:min(len(labels), mostShown)]),
		cell:    func(b *factor.Breakdown, i int) factor.Cell { return by.cell(b, labels[i]) },
	}
}

func (a dependencies) reportLabels(r *page.Report, parsers []*study.Parser) {
	p, first := r.Page(page.Dependencies), a.arcs(parsers[0])
	tags := labelDimension(byTag, "Gold tag of the dependent", first)
	if len(tags.buckets) > 0 {
		p.Add("tag", "By tag", a.show(tags, parsers)...)
	}
	labelled := list.Without(parsers, func(p *study.Parser) bool { return a.unlabelled[p.Entry] })
	relations := labelDimension(byRelation, "Relation", first)
	if len(relations.buckets) > 0 && len(labelled) > 0 {
		p.Add("relation", "By relation", a.show(relations, labelled)...)
		r.Page(page.Scores).Add("arcs", "", a.figure("scores-arcs-by-relation", relations, recall, "Recall", labelled),
			page.Textf("%v has precision too, the other factors, and the values.", page.To(page.At(page.Dependencies, ""), "The Dependencies page")))
		a.addConfusions(r, labelled)
	}
	for _, parser := range a.Having(a.Study.Parsers, a.Corpora()) {
		a.addLabelsToParser(r, parser)
	}
}

// addConfusions gives the relations that the parsers confuse, on all corpora together and on each.
func (a dependencies) addConfusions(r *page.Report, parsers []*study.Parser) {
	pooled := func(id string, corpora []*study.Corpus, elsewhere string) []page.Block {
		counts := breakdowns{a.breakdowns.Pool(corpora, parsers...)}.confusions(byRelation)
		if len(counts) == 0 {
			return []page.Block{page.Plain("No word has a wrong relation.")}
		}
		q := analysis.PooledQuery(a.Study, parsers, corpora)
		table := confusionTable(id, "all parsers, "+analysis.Pooled(corpora), byRelation, counts, q)
		table.Notes = append(table.Notes, page.Aside("%s", elsewhere))
		return []page.Block{table}
	}
	all := a.Covered(a.Study.Corpora, parsers...)
	tabs := analysis.CorpusTabs("All", a.Corpora(), all, func(suffix string, on []*study.Corpus) []page.Block {
		return pooled("relation-confusions"+suffix, on, "The page of each corpus and of each parser has its own matrix.")
	})
	r.Page(page.Dependencies).Add("confusions", "Confused relations", tabs...)
	for i, c := range all {
		blocks := pooled("corpus-"+c.ID+"-relation-confusions", all[i:i+1], "Each parser's page has its own matrix.")
		analysis.CorpusPage(r, c).Add("confusions", "Confused relations", blocks...)
	}
}

func (a dependencies) addLabelsToParser(r *page.Report, p *study.Parser) {
	b, q, own := a.arcs(p), a.query(p), analysis.ParserPage(r, p)
	var tables, matrices []page.Tab
	if !a.unlabelled[p.Entry] {
		tables = append(tables, page.Tab{Title: "Relations", Blocks: []page.Block{a.labelTable(r, p, byRelation, b.labels(byRelation))}})
	}
	if tags := b.labels(byTag); len(tags) > 1 {
		tables = append(tables, page.Tab{Title: "Tags", Blocks: []page.Block{a.labelTable(r, p, byTag, tags)}})
	}
	matrix := func(title string, by labelling) {
		if counts := b.confusions(by); len(counts) > 0 {
			table := confusionTable(fmt.Sprintf("parser-%s-%s-confusions", p.ID, by.ID), p.Name, by, counts, q)
			matrices = append(matrices, page.Tab{Title: title, Blocks: []page.Block{table}})
		}
	}
	matrix("Relations", byRelation)
	matrix("Tags", byTag)
	if len(tables) > 0 {
		own.Add("by-label", "Arcs by relation and tag", analysis.Choice("Labels", tables)...)
	}
	if len(matrices) > 0 {
		own.Add("confusions", "Confused relations and tags", analysis.Choice("Labels", matrices)...)
	}
}

// labelTable gives a parser's scores for every relation or tag, and adds them to results.tsv.
func (a dependencies) labelTable(r *page.Report, p *study.Parser, by labelling, labels []tree.Sym) *page.Table {
	corpora, arcs, axis := a.Corpora(), a.arcs(p), by.ID
	table := &page.Table{
		ID: fmt.Sprintf("parser-%s-by-%s", p.ID, axis), Title: fmt.Sprintf("%s by %s, %s", p.Name, axis, analysis.Pooled(corpora)),
		Caption: page.Plain("Percentages, with the commonest in the gold first.").Aside("Each links to the sentences with a wrong arc."),
		Columns: []page.Column{
			{Title: "Tag"}, {Title: "Gold", Format: page.Count},
			{Title: "Missed", Meaning: "Gold arcs that the parser lacks", Format: page.Count, Shade: page.ZeroBar}, {Title: "Accuracy", Format: page.Decimal1, Shade: page.Interval},
		},
	}
	if axis == byRelation.ID {
		table.Columns[0].Title, table.Columns[3].Title = "Relation", "Recall"
		table.Columns = append(table.Columns,
			page.Column{Title: "Predicted", Format: page.Count}, page.Column{Title: "Precision", Format: page.Decimal1, Shade: page.Interval},
			page.Column{Title: "F1", Format: page.Decimal1})
	}
	if len(a.Covered(corpora, p)) < len(corpora) {
		table.Notes = append(table.Notes, page.Plain("Output is missing or invalid on some corpora, whose arcs all count as missed."))
	}
	for _, label := range labels {
		c, q, name := arcs.label(by, label), a.query(p), cmp.Or(label.String(), mark.NoLabel)
		table.Add([]page.Cell{
			page.Str(name), page.Num(c.recall.all), analysis.CountCell(c.recall.all-c.recall.right, q, recall.kind.In(by.Axis, name)),
			recall.cell(c, q, by.Axis, name), page.Num(c.precision.all), precision.cell(c, q, by.Axis, name), page.Num(c.f1()),
		}[:len(table.Columns)]...)
		addBucket(r, axis, p, name, c)
	}
	return table
}

// confusionTable returns the confusions among the labels that are most often confused.
func confusionTable(id, whose string, by labelling, counts map[factor.Confusion]float64, q page.Query) *page.Table {
	const mostLabels = 16
	axis := by.Name
	involved, total := map[tree.Sym]int{}, 0.0
	for c, n := range counts {
		involved[c.Gold] += int(math.Ceil(n))
		involved[c.Parsed] += int(math.Ceil(n))
		total += n
	}
	labels := list.Commonest(involved, tree.Sym.String)
	labels = labels[:min(len(labels), mostLabels)]
	table := &page.Table{ID: id, Title: fmt.Sprintf("Confused %ss: %s", axis, whose), Matrix: true, Columns: []page.Column{{Title: "Gold"}}}
	for _, label := range labels {
		table.Columns = append(table.Columns, page.Column{Title: label.String(), Group: "The parser's " + axis, Format: page.Count, Shade: page.Heat})
	}
	shown := 0.0
	for _, gold := range labels {
		cells, before := []page.Cell{page.Str(gold.String())}, shown
		for _, parsed := range labels {
			c, cell := factor.Confusion{Gold: gold, Parsed: parsed}, page.Cell{}
			if n := counts[c]; gold != parsed {
				cell, shown = analysis.CountCell(n, q, by.confusion.Confusing(c)), shown+n
			}
			cells = append(cells, cell)
		}
		if shown > before { // A row of zeros, as for a label that only the parsers use, says nothing.
			table.Add(cells...)
		}
	}
	table.Caption = page.Textf("Words with the row's %s in the gold and the column's in the parse, whatever their heads.", axis)
	if len(labels) < len(involved) {
		table.Caption = page.Textf("%v The %d most confused %ss account for %s of the %s confusions.",
			table.Caption, len(labels), axis, page.Count.Text(shown), page.Count.Text(total))
	}
	table.Caption = table.Caption.Aside("Each count links to its sentences.")
	return table
}
