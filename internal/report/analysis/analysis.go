// Package analysis says what an analysis is, runs a list of them over a study, and
// holds the cells, flags and blocks that they share.
//
// An analysis works in two phases. First it observes each corpus while that is in
// memory, and keeps counts. Then, given the study's results, it turns those counts
// into tables, figures and rows of results.tsv. It opens no file, and what it needs
// of another analysis is handed to its constructor.
package analysis

import (
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
)

// An Analysis is one line in the list of analyses. Any of its functions may be nil.
type Analysis struct {
	// Name is the key by which a manifest switches it off; "" if none can.
	Name string

	// Page is its own page, if it has one. If the report then lacks that page,
	// Methods says what it Needs. Backquotes in that text set off a manifest's keys.
	Page  page.Kind
	Needs string

	// Skippable reports whether gen check may leave it out, as it is costly and
	// can find no problem in this study.
	Skippable func(*study.Study) bool

	// Start runs before the first corpus.
	Start func(*study.Study)
	// Observe keeps the counts of a corpus. Corpora come one at a time and in
	// order, but all analyses observe each at once.
	Observe func(*study.Data)
	// Quote follows Observe on a corpus whose text may be shown. Only here may an
	// analysis keep words or drawings.
	Quote func(study.Text)
	// Finish does heavy work after the last corpus. All analyses finish at once.
	Finish func(*study.Results)
	// Report adds to the pages, after all analyses that are earlier in the list.
	Report func(*study.Results, *page.Report)
}

// Always is the Skippable of an analysis that never finds a problem.
func Always(*study.Study) bool { return true }

// Run runs the listed analyses that the manifest leaves on, and calls done after
// each corpus. The error is a problem.List, and holds the warnings too.
func Run(s *study.Study, list []Analysis, done func(*study.Corpus)) (*page.Report, error) {
	r := &page.Report{Title: s.Manifest.Title, Authors: s.Manifest.Authors}
	var running []Analysis
	for _, a := range list {
		if s.Manifest.Analyses.Off[a.Name] {
			r.SwitchedOff = append(r.SwitchedOff, a.Name)
			continue
		}
		running = append(running, a)
		if a.Start != nil {
			a.Start(s)
		}
	}
	results, err := s.Run(func(d *study.Data) {
		par.For(len(running), func(i int) { running[i].observe(d) })
		done(d.Corpus)
	})
	if err != nil {
		return nil, err
	}
	par.For(len(running), func(i int) {
		if running[i].Finish != nil {
			running[i].Finish(results)
		}
	})
	r.Problems = results.Problems.Sorted()
	for _, a := range running {
		a.report(results, r)
	}
	addNotes(s, r)
	r.Problems = r.Problems.Sorted()
	return r, r.Problems.Err()
}

func (a Analysis) observe(d *study.Data) {
	if a.Observe != nil {
		a.Observe(d)
	}
	if text, shown := d.Text(); shown && a.Quote != nil {
		a.Quote(text)
	}
}

func (a Analysis) report(results *study.Results, r *page.Report) {
	if a.Report != nil {
		a.Report(results, r)
	}
	if a.Needs == "" || r.Find(a.Page, "") != nil {
		return
	}
	var needs page.Text
	for i, part := range strings.Split(a.Needs, "`") {
		span := page.Span{Text: part}
		if i%2 == 1 {
			span.Style = page.Code
		}
		needs = append(needs, span)
	}
	r.Omissions = append(r.Omissions, page.Omission{Page: a.Page, Needs: needs})
}
