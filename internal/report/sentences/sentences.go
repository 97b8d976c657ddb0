// Package sentences makes the Sentences page, with the other analyses' marks.
package sentences

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// sentences makes the Sentences page.
type sentences struct {
	*study.Results
	*explorer.Collection
	others []analysis.Analysis
}

// New returns the analysis, which shows what the others find in each sentence.
func New(others []analysis.Analysis) analysis.Analysis {
	var collection *explorer.Collection
	return analysis.Analysis{
		Name: "sentences", Page: page.Sentences, Skippable: analysis.Always,
		Needs: "a parser's `output` on a corpus without `text: hidden`, and `analyses.sentences.drawings` no less than the number of parsers",
		Start: func(s *study.Study) { collection = explorer.NewCollection(s.Manifest.Analyses.Sentences.Drawings) },
		Quote: func(text study.Text) { collection.Observe(text) },
		Report: func(s *study.Results, r *page.Report) {
			running := list.Without(others, func(a analysis.Analysis) bool { return s.Manifest.Analyses.Off[a.Name] })
			sentences{s, collection, running}.report(r)
		},
	}
}

func (a sentences) report(r *page.Report) {
	a.Close(a.Results, a.exhibits())
	if kept, _ := a.Size(); kept == 0 {
		return
	}
	p := r.Page(page.Sentences)
	p.Lead = page.Plain("What did a parser make of each sentence, and where did it go wrong?")
	p.Add("explorer", "", page.Widget{
		Name:     "sentences",
		Fallback: page.Plain("Browsing the sentences needs JavaScript. Each parser's page shows its worst sentences without it."),
	})
	coverage := &page.Section{ID: "coverage"}
	p.Sections = append(p.Sections, coverage)
	draw := func(forMore page.Text) {
		r.Attachments = slices.DeleteFunc(r.Attachments, func(old page.Attachment) bool { return strings.HasPrefix(old.Name, explorer.Folder) })
		r.Attachments = append(r.Attachments, a.Attach(a.Results, askAll(a.others))...)
		coverage.Blocks = []page.Block{a.coverage(forMore)}
	}
	draw(page.Textf("To have more, raise %v in the manifest.", page.As(page.Code, "analyses.sentences.drawings")))
	r.Thin = func(share float64) {
		a.Thin(share)
		draw(page.Plain("The sample keeps this file small; the report has more when it is built as a site."))
	}
}

// exhibits takes the exhibitors' cases in turns, so that one with many cannot crowd out the rest.
func (a sentences) exhibits() (cases []explorer.Case) {
	var lists [][]explorer.Case
	for _, e := range a.others {
		if e.Exhibits != nil {
			lists = append(lists, e.Exhibits())
		}
	}
	for len(lists) > 0 {
		if list := lists[0]; len(list) > 0 {
			cases, lists = append(cases, list[0]), append(lists, list[1:])
		}
		lists = lists[1:]
	}
	return cases
}

// askAll returns the function that asks every annotator.
func askAll(annotators []analysis.Analysis) func(explorer.Case) explorer.Notes {
	return func(c explorer.Case) (all explorer.Notes) {
		for _, a := range annotators {
			if a.Annotate == nil {
				continue
			}
			notes := a.Annotate(c)
			if len(notes.Marks) > len(all.Marks) { // the longer list is not copied
				all.Marks, notes.Marks = notes.Marks, all.Marks
			}
			all.Marks, all.Steps = append(all.Marks, notes.Marks...), append(all.Steps, notes.Steps...)
		}
		return all
	}
}

// coverage says which sentences the page has.
func (a sentences) coverage(forMore page.Text) page.Text {
	kept, sampled := a.Size()
	parses := numeral.Counted(kept, "parse", "parses")
	text := page.Textf("Every sentence is here, in %s.", parses)
	if sampled {
		text = page.Textf("This page holds a sample of %s. Each corpus has an even share, filled with the sentences that show the most "+
			"kinds of error, so counts here are lower than in the tables and errors are denser. %v", parses, forMore)
	}
	if len(a.Grids) > 0 {
		text = append(text, page.Textf(" The settings of a grid other than its best have only the %d most telling sentences of each corpus, "+
			"and those that other pages show.", explorer.GridSentences)...)
	}
	if slices.ContainsFunc(a.Corpora, func(c *study.Corpus) bool { return c.Hidden }) {
		text = append(text, page.Textf(" Corpora with %v are left out.", page.As(page.Code, "text: hidden"))...)
	}
	return text
}
