// Package strengths opens a parser's page with where it beats and trails the field.
//
// An analysis that has a value for each parser on each of some items, such as corpora or
// types of error, hands them to Add. Each parser's page then gets a sentence and a figure
// of its distance from the median of the other parsers. The median is used because a
// shared task has a few failed systems, which would flatter all the rest in a mean.
package strengths

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// A Breakdown is the values of a field of parsers on some items.
type Breakdown struct {
	By     string // what an item is: "corpus", "error type"
	Plural string
	Unit   string // what a lead is counted in: "points of LAS", "errors per 100 words"
	Format page.Format
	Best   page.Direction
	Items  []string // their names

	Subjects []*study.Parser // those whose pages get the breakdown
	Field    []*study.Parser // those that they are set against
	// Value returns a parser's value on an item, if it has one that can be compared.
	Value func(p *study.Parser, item int) (float64, bool)
	// Link leads to what lies behind that value.
	Link func(p *study.Parser, item int) page.Link
}

// A lead is how much better a parser is on an item than the median of the others.
type lead struct {
	name  string
	value float64
	link  page.Link
}

// Add puts a breakdown on the page of each of its subjects that has rivals on two items or more.
func Add(r *page.Report, b Breakdown) {
	values := make([]map[*study.Parser]float64, len(b.Items))
	for item := range b.Items {
		values[item] = map[*study.Parser]float64{}
		for _, p := range b.Field {
			if value, known := b.Value(p, item); known {
				values[item][p] = value
			}
		}
	}
	for _, p := range b.Subjects {
		if leads := b.leads(p, values); len(leads) > 1 {
			figure := b.figure(p, leads)
			show(analysis.ParserPage(r, p), b.sentence(leads), page.Tab{Title: page.UpperFirst(b.By), Blocks: []page.Block{figure}})
		}
	}
}

// leads returns a parser's leads, the greatest first.
func (b Breakdown) leads(p *study.Parser, values []map[*study.Parser]float64) (leads []lead) {
	for item, byParser := range values {
		var others []float64
		for other, value := range byParser {
			if other != p {
				others = append(others, value)
			}
		}
		own, known := byParser[p]
		if !known || len(others) == 0 {
			continue
		}
		margin := own - Median(others)
		if b.Best == page.Lowest {
			margin = -margin
		}
		leads = append(leads, lead{b.Items[item], margin, b.Link(p, item)})
	}
	slices.SortStableFunc(leads, func(x, y lead) int { return cmp.Compare(y.value, x.value) })
	return leads
}

// Median returns the median of one or more values, which it sorts.
func Median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// sentence names the items at both ends.
func (b Breakdown) sentence(leads []lead) page.Text {
	zero := b.Format.Text(0)
	var ahead, behind []lead
	for _, l := range leads {
		switch {
		case b.Format.Text(l.value) == zero:
		case l.value > 0:
			ahead = append(ahead, l)
		default:
			behind = slices.Insert(behind, 0, l)
		}
	}
	opening, all := page.Textf("%v, in %s,", page.As(page.Strong, "By "+b.By), b.Unit), "all "+numeral.Of(len(leads))
	if len(leads) == 2 {
		all = "both"
	}
	switch last := len(leads) - 1; {
	case len(ahead)+len(behind) == 0:
		return page.Textf("%v it is level with the field on %s.", opening, all)
	case len(ahead) == len(leads):
		return page.Textf("%v it is ahead on %s: most on %v, and least on %v.",
			opening, all, b.name(ahead[:1]), b.name(ahead[last:]))
	case len(behind) == len(leads):
		return page.Textf("%v it is behind on %s: least on %v, and most on %v.",
			opening, all, b.name(behind[last:]), b.name(behind[:1]))
	}
	side := func(word string, some []lead) page.Text {
		switch len(some) {
		case 0:
			return page.Textf("%s on none", word)
		case 1, 2:
			return page.Textf("%s on %v", word, b.name(some))
		}
		return page.Textf("%s on %d of %d, most on %v", word, len(some), len(leads), b.name(some[:2]))
	}
	return page.Textf("%v it is %v. It is %v.", opening, side("ahead", ahead), side("behind", behind))
}

// name lists one or two items with their leads.
func (b Breakdown) name(leads []lead) (text page.Text) {
	for i, l := range leads {
		if i > 0 {
			text = append(text, page.Span{Text: " and "})
		}
		value := numeral.TrueMinus(b.Format.Text(l.value))
		if l.value > 0 && !strings.HasPrefix(value, "+") {
			value = "+" + value
		}
		text = append(text, page.Textf("%v (%s)", page.To(l.link, l.name), value)...)
	}
	return text
}

func (b Breakdown) figure(p *study.Parser, leads []lead) *page.Figure {
	const atEachEnd = 7
	caption := page.Plain("The parser is ahead to the right of the dashed line, which is the median of the other parsers. " +
		"The differences are not tested.")
	if len(leads) > 2*atEachEnd {
		caption = page.Textf("%v Of %d %s, these are its %d best and its %d worst.",
			caption, len(leads), b.Plural, atEachEnd, atEachEnd)
		leads = slices.Concat(leads[:atEachEnd], leads[len(leads)-atEachEnd:])
	}
	figure := &page.Figure{
		ID:    "parser-" + p.ID + "-field-by-" + strings.ReplaceAll(b.By, " ", "-"),
		Title: p.Name + " against the field, by " + b.By, Caption: caption,
		Chart: page.Ranked, Y: page.Axis{Title: "Lead, in " + b.Unit, Format: b.Format},
	}
	own := page.Series{Name: p.Name}
	for i, l := range leads {
		figure.X.Categories = append(figure.X.Categories, l.name)
		own.Points = append(own.Points, page.Point{X: float64(i), Y: l.value, Link: l.link})
	}
	figure.Series = []page.Series{own, {Name: "Median of the others", Guide: true, Points: []page.Point{{}}}}
	return figure
}

// show adds a sentence and a tab to the page's section, which follows its ranks.
func show(p *page.Page, sentence page.Text, tab page.Tab) {
	const id = "field"
	at := slices.IndexFunc(p.Sections, func(s *page.Section) bool { return s.ID == id })
	if at < 0 {
		at = 1 + max(0, slices.IndexFunc(p.Sections, func(s *page.Section) bool { return s.ID == "ranking" }))
		section := &page.Section{ID: id, Title: "Against the field", Blocks: []page.Block{
			page.Plain("The field is the median of the other parsers. A plus is always in this parser's favour."),
			page.List{}, page.Tabs{Label: "By"},
		}}
		p.Sections = slices.Insert(p.Sections, min(at, len(p.Sections)), section)
		show(p, sentence, tab)
		return
	}
	blocks := p.Sections[at].Blocks[1:]
	sentences, tabs := blocks[0].(page.List), blocks[1].(page.Tabs)
	tabs.Tabs = append(tabs.Tabs, tab)
	blocks[0], blocks[1] = append(sentences, sentence), tabs
}
