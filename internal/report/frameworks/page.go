package frameworks

import (
	"slices"

	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/convert/learned"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// goldName stands for the framework of the corpora's own gold trees.
const goldName = "Treebank trees"

// names returns the formats that a direction leads from and to.
func (v *framework) names(direction view.Direction) (from, to string) {
	if direction == view.ToFramework {
		return goldName, v.Name
	}
	return v.Name, goldName
}

// item names a direction in results.tsv.
func (v *framework) item(direction view.Direction) string {
	return [...]string{view.FromFramework: v.ID + ">ptb", view.ToFramework: "ptb>" + v.ID}[direction]
}

func methodName(method learned.Method) string {
	return map[learned.Method]string{learned.Spans: "span model", learned.Grammar: "synchronous grammar"}[method]
}

func (v *framework) report(r *page.Report) {
	var alone, parsers []page.Tab
	scopes := v.scopes()
	for _, s := range scopes {
		shown := s.id == page.Average || len(v.corpora) > 1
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
	add("parsers", "All parsers in each framework", analysis.Choice("Corpus", parsers)...)
	add("examples", "What a conversion does", v.drawn()...)
	v.addFinding(r, scopes[0])
}

func (v *framework) introduction(average scope) []page.Block {
	blocks := []page.Block{page.Textf("Converters between %v and the corpora's own %v are learned from %s that are bracketed both ways. "+
		"Parses are converted by the %s (%v).", page.As(page.Emphasis, v.Name), page.As(page.Emphasis, goldName),
		numeral.Counted(v.Sentences, "sentence", "sentences"), methodName(v.InUse), page.To(page.At(page.Methods, "frameworks"), "method"))}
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
			page.As(page.Strong, "Training and test sentences overlap."), numeral.Counted(overlap, "sentence", "sentences")))
	}
	return blocks
}

// addFinding tells the Overview what conversion costs, if some parser pays it.
func (v *framework) addFinding(r *page.Report, average scope) {
	if !average.hasGold() || !slices.ContainsFunc(v.study.Parsers, func(p *study.Parser) bool { return p.Framework == v.ID }) {
		return
	}
	f1 := average.mean(f1Figure, func(c corpus) score {
		return c.alone[converter{view.FromFramework, v.InUse}]
	})
	evidence := page.At(page.Frameworks, "converters-"+v.ID).Marking(v.Name + " → " + goldName)
	r.Findings = append(r.Findings, page.Finding{Weight: 30, Evidence: evidence, Text: page.Textf(
		"Parses in the framework %v are converted before they are scored. On gold trees, that converter reaches %.2f F1.", page.As(page.Emphasis, v.Name), f1)})
}
