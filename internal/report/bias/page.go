package bias

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bias"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// howToRead explains the drawn patterns of some minings.
func (a *miner) howToRead(minings ...*mining) page.Text {
	sentences := "the sentences"
	isSampled := func(m *mining) bool {
		sample := a.samples[m.parser.Kind]
		return len(sample.sentences) < sample.total
	}
	if slices.ContainsFunc(minings, isSampled) {
		sentences = "a sample of the sentences"
	}
	drawn := list.Distinct(list.Map(minings, func(m *mining) string { return legends[m.parser.Kind].drawn }))
	return page.Textf("The patterns are picked on a third of %s, and validated on the other two thirds. "+
		"They are numbered by the strength of their evidence. Other words and phrases may stand between those drawn. "+
		"%sCounts are from the validation sentences, and p is adjusted for the number of patterns tested.", sentences, strings.Join(drawn, ""))
}

// legends say how to read the patterns of each kind: as they are drawn, and written on one line.
var legends = map[*compare.Kind]struct{ drawn, short string }{
	compare.Trees: {short: "In the short form, a phrase is followed by some of its children, in order, in square brackets."},
	compare.Dependencies: {
		drawn: "A number on an arc is the distance to the head, in words. ",
		short: "In the short form, an arrow runs from a word's head to the word, as in the drawings, and down to a root; " +
			"a number on it is their distance. Dependents follow in square brackets.",
	},
}

// sampleText states what was searched, and on which sentences.
func (a *miner) sampleText() []page.Block {
	s := a.Manifest.Analyses.Bias
	blocks := []page.Block{page.Textf("A classifier learns to tell a parser's trees from the gold's by the subtrees that they contain. It trains on a third of the sentences, "+
		"choosing among all patterns of up to %s that occur in at least %s. The other two thirds validate the classifier and each chosen pattern (%v).",
		numeral.Counted(s.MaxNodes, "node", "nodes"), numeral.Counted(s.MinSupport, "tree", "trees"), page.To(page.At(page.Methods, "bias"), "method"))}
	for _, kind := range compare.Kinds {
		if sample := a.samples[kind]; len(sample.sentences) < sample.total {
			blocks = append(blocks, page.Textf("%s are mined on a sample: the same %s of the %s sentences for each parser, drawn at random (seed %d) "+
				"and shared as evenly among the corpora as their sizes allow. %v sets its size. Opened as a pattern, a finding is searched for in all sentences.", sample.kind.Parsers,
				numeral.Of(len(sample.sentences)), numeral.Of(sample.total), s.Seed, page.As(page.Code, "analyses.bias.sample")))
		}
	}
	return blocks
}

func accuracyTable(id, title string, minings []*mining) *page.Table {
	t := &page.Table{ID: id, Title: title, Columns: []page.Column{
		analysis.ParserColumn,
		{Title: "Against"},
		{Group: "Accuracy", Title: "Training", Format: page.Decimal1, Meaning: "Trees put on the right side, in the sentences that were searched"},
		{Group: "Accuracy", Title: "Validation", Format: page.Decimal1, Shade: page.Interval, Meaning: "Trees put on the right side, in the other sentences"},
		{Title: "Findings", Format: page.Count, Meaning: "Patterns that are over- or under-produced, after correction and folding"},
		{Group: "Sentences", Title: "Used", Format: page.Count, Meaning: "Sentences that train or validate"},
		{Group: "Sentences", Title: "Left out", Format: page.Count, Meaning: "Sentences without a parse, or in other tokens than the gold's"},
		{Group: "Sentences", Title: "Same tree, %", Format: page.Decimal1, Meaning: "Used sentences whose two trees are identical"},
	}}
	t.Caption = page.Plain("The percentage of trees that the classifier assigns correctly, with 95% intervals over sentences. Chance is 50: " +
		"the further above it the validation accuracy, the more systematic the differences. Sentences without a parse, or split differently from the gold, are left out.")
	var parsers []*study.Parser
	for _, m := range minings {
		parsers = append(parsers, m.parser)
		against, findings := page.Cell{}, page.Link{Page: page.Parser, Subject: m.parser.ID, Anchor: "bias"}
		if m.versus != nil {
			against, findings = analysis.ParserCell(m.versus), page.Link{}
		}
		training := accuracyCell(m.Train)
		training.Low, training.High = 0, 0 // The classifier has seen these trees, so an interval would mean nothing.
		used, same := m.Train.Sentences()+m.Validation.Sentences(), page.Cell{}
		if used > 0 {
			same = page.Num(compare.Percent(m.Train.Identical+m.Validation.Identical, used))
		}
		t.Add(analysis.ParserCell(m.parser), against, training, accuracyCell(m.Validation), page.Num(len(m.Findings)).Linked(findings),
			page.Num(used), page.Num(m.LeftOut), same)
	}
	t.Notes = analysis.FirstRunNotes(parsers...)
	return t.DropEmptyColumns()
}

func accuracyCell(a bias.Accuracy) page.Cell {
	mean, low, high := a.Percent()
	return page.Cell{Value: mean, Low: low, High: high, IsNumber: a.Sentences() > 0}
}

func (m *mining) differing() int { return m.Validation.Sentences() - m.Validation.Identical }

func (m *mining) lacksData() bool { return len(m.Findings) == 0 && m.differing() < enoughData }

// verdict sums up a mining, or says why it shows nothing.
func (m *mining) verdict() page.Text {
	differing := m.differing()
	switch {
	case m.Validation.Sentences() > 0 && differing == 0 && m.Train.Identical == m.Train.Sentences():
		return page.Textf("%s has the same trees as %s in every sentence used, so there is nothing to search.", m.parser.Name, m.against())
	case m.lacksData():
		return page.Textf("There is too little data to conclude anything: the trees of %s and %s differ in only %s.",
			m.parser.Name, m.against(), numeral.Counted(differing, "validation sentence", "validation sentences"))
	}
	mean, low, high := m.Validation.Percent()
	text := page.Textf("A classifier tells the trees of %s from those of %s with %.1f%% accuracy on new sentences (95%% interval %.1f to %.1f; chance is 50). ",
		m.parser.Name, m.against(), mean, low, high)
	if len(m.Findings) == 0 {
		return append(text, page.Textf("None of the %s that it chose holds up on the %s that differ, so nothing can be concluded from this search.",
			numeral.Counted(m.Chosen, "pattern", "patterns"), numeral.Counted(differing, "validation sentence", "validation sentences"))...)
	}
	return append(text, page.Textf("It chose %s. Those that hold up on the new sentences come to %s.",
		numeral.Counted(m.Chosen, "pattern", "patterns"), numeral.Counted(len(m.Findings), "distinct finding", "distinct findings"))...)
}

// section shows a mining in full.
func (a *miner) section(m *mining) []page.Block {
	blocks := []page.Block{m.verdict()}
	if len(m.Findings) == 0 {
		return blocks
	}
	if m.versus == nil {
		blocks = append(blocks, page.Textf("%v %v", a.howToRead(m), page.To(page.At(page.Bias, ""), "Compare with the other parsers.")))
	}
	const mostOpen = 4
	open := min(mostOpen, len(m.lead()))
	blocks = append(blocks, m.galleries("bias", 0, open)...)
	if open < len(m.lead()) {
		blocks = append(blocks, page.Folded{Title: "More patterns", Blocks: m.galleries("bias", open, len(m.lead()))})
	}
	return append(blocks, page.Folded{Title: "All findings as a table", Blocks: []page.Block{m.table()}})
}

// digest shows the first findings, and leads to the parser's page for the rest.
func (m *mining) digest(most int) []page.Block {
	shown := m.lead()[:min(most, len(m.lead()))]
	blocks := append([]page.Block{m.verdict()}, m.galleries(digestPrefix, 0, len(shown))...)
	if len(shown) < len(m.Findings) {
		blocks = append(blocks, page.Textf("These are the first %d of %v.", len(shown),
			page.To(page.Link{Page: page.Parser, Subject: m.parser.ID, Anchor: "bias"}, fmt.Sprintf("the %d findings for %s", len(m.Findings), m.parser.Name))))
	}
	return blocks
}

// digestPrefix starts the ids of the examples on the Bias page.
const digestPrefix = "bias-lead"

func (m *mining) exampleID(prefix string, finding int) string {
	return fmt.Sprintf("%s-%s-%d", prefix, m.id(), finding+1)
}

// patternCell says a pattern in words, with its short form beneath.
func patternCell(pattern bias.Tree) page.Cell {
	return page.Cell{Text: page.UpperFirst(pattern.Explain()), Detail: pattern.AsDrawn()}
}

// galleries draws a range of the findings: the over-produced patterns, then the under-produced ones.
func (m *mining) galleries(prefix string, start, end int) []page.Block {
	var blocks []page.Block
	for _, over := range []bool{true, false} {
		var gallery page.Gallery
		for i, f := range m.Findings[:end] {
			if i >= start && f.Over() == over {
				gallery = append(gallery, m.example(m.exampleID(prefix, i), i+1, f))
			}
		}
		if len(gallery) > 0 {
			blocks = append(blocks, page.Text{page.As(page.Strong, m.leaning(over))}, gallery)
		}
	}
	return blocks
}

// leaning names the way that a finding leans.
func (m *mining) leaning(over bool) string {
	switch {
	case m.versus != nil && over:
		return "More often in " + m.parser.Name + " than in " + m.versus.Name
	case m.versus != nil:
		return "Less often in " + m.parser.Name + " than in " + m.versus.Name
	case over:
		return "Over-produced"
	}
	return "Under-produced"
}

func (m *mining) example(id string, rank int, f bias.Finding) *page.Example {
	what, size, direction := patternCell(f.Pattern).Text, "never in "+m.against(), "fewer"
	switch {
	case f.Parsed == 0:
		size = "never in " + m.parser.Name
	case f.Gold > 0 && f.Parsed >= 10*f.Gold:
		size = page.Count.Text(float64(f.Parsed)/float64(f.Gold)) + " times as often"
	case f.Gold > 0:
		size = page.Score.Text(float64(f.Parsed)/float64(f.Gold)) + " times as often"
	}
	if f.Over() {
		direction = "more"
	}
	p := "p\u00a0=\u00a0" + page.PValue.Text(f.Adjusted)
	if f.Adjusted < page.LeastP {
		p = "p\u00a0<\u00a0" + page.PValue.Text(page.LeastP)
	}
	return &page.Example{
		ID: id, Title: fmt.Sprintf("No. %d: %s", rank, size), Panels: panels(f.Pattern),
		Caption: page.Textf("%s: %s in %s and %s in %s, with %s in %v (%s).", what,
			numeral.Counted(f.Parsed, "match", "matches"), m.parser.Name, numeral.Of(f.Gold), m.against(), direction,
			page.To(m.link(f), numeral.Counted(len(f.Evidence()), "sentence", "sentences")), p).
			Aside("%v", page.To(m.patternLink(f), "Open as a pattern.")),
	}
}

func (m *mining) table() *page.Table {
	other := "Gold"
	if m.versus != nil {
		other = m.versus.Name
	}
	t := &page.Table{ID: "bias-findings-" + m.id(), Title: fmt.Sprintf("Patterns that set %s apart from %s", m.parser.Name, m.against()), Columns: []page.Column{
		{Title: "No.", Format: page.Count},
		{Title: "Pattern"},
		{Group: "Matches", Title: other, Format: page.Count},
		{Group: "Matches", Title: m.parser.Name, Format: page.Count, Flags: analysis.ParserCell(m.parser).Flags},
		{Group: "Matches", Title: "Ratio", Format: page.Score},
		{Group: "Sentences", Title: "More", Format: page.Count, Meaning: "Sentences in which " + m.parser.Name + " has more matches"},
		{Group: "Sentences", Title: "Fewer", Format: page.Count, Meaning: "Sentences in which " + m.parser.Name + " has fewer matches"},
		{Title: "Adjusted p", Format: page.PValue, Meaning: "Of the sign test, after Benjamini-Hochberg correction"},
		{Title: "Variants", Format: page.Count, Meaning: "Related findings that this one stands for"},
	}}
	t.Caption = page.Textf("Counts in the validation sentences, the surest finding first. A pattern is over-produced if the parser has more matches in more sentences "+
		"than it has fewer; that number is in bold. %s", legends[m.parser.Kind].short).
		Aside("A pattern opens on the Sentences page, where it scores every parser and can be changed.")
	for i, f := range m.Findings {
		pattern, ratio, more, fewer := patternCell(f.Pattern), page.Cell{}, page.Num(len(f.More)), page.Num(len(f.Fewer))
		if f.Gold > 0 {
			ratio = page.Num(float64(f.Parsed) / float64(f.Gold))
		}
		evidence := &fewer
		if f.Over() {
			evidence = &more
		}
		evidence.Strong, evidence.Link = true, m.link(f)
		pattern.Link = m.patternLink(f)
		t.Add(page.Num(i+1), pattern, page.Num(f.Gold), page.Num(f.Parsed), ratio, more, fewer, page.PCell(f.Adjusted), page.Num(f.Folded))
	}
	return t
}
