// Package methods writes the Methods page: warnings, definitions, inputs and references.
package methods

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis that says how everything else was made. It must report last.
func New() analysis.Analysis { return analysis.Analysis{Report: report} }

func report(s *study.Results, r *page.Report) {
	p := r.Page(page.Methods)
	p.Lead = page.Plain("How was each number computed, and from which files?")
	if problems := r.Problems.Sorted(); len(problems) > 0 {
		p.Add("warnings", "Warnings", problemBlocks(problems)...)
	}
	var cited []page.Citation
	for _, method := range r.Methods {
		for _, paragraph := range method.Paragraphs {
			p.Add(method.ID, method.Title, paragraph)
		}
		if len(method.Terms) > 0 {
			p.Add(method.ID, method.Title, method.Terms)
		}
		if len(method.Citations) > 0 {
			p.Add(method.ID, method.Title, sources(method.Citations))
		}
		cited = append(cited, method.Citations...)
	}
	if leftOut := omitted(r); len(leftOut) > 0 {
		p.Add("left-out", "Pages left out", leftOut)
	}
	p.Add("inputs", "Input files", inputBlocks(s.Inputs)...)
	if len(cited) > 0 {
		p.Add("references", "References", references(cited))
	}
	p.Add("downloads", "Downloads", page.Downloads{})
}

func omitted(r *page.Report) page.List {
	var list page.List
	for _, omission := range r.Omissions {
		list = append(list, page.Textf("%v needs %v.", page.As(page.Strong, omission.Page.String()), omission.Needs))
	}
	for _, name := range r.SwitchedOff {
		list = append(list, page.Textf("%v is switched off under %v.", page.As(page.Code, name), page.As(page.Code, "analyses")))
	}
	return list
}

func problemBlocks(problems problem.List) []page.Block {
	table := &page.Table{
		ID: "warnings-list", Title: "Warnings and notes about the inputs",
		Caption: page.Plain("A warning marks a result; a note only informs. Files are named as in the manifest."),
		Columns: []page.Column{{Title: "Place"}, {Title: "Level"}, {Title: "Message"}},
	}
	for _, p := range problems {
		table.Add(page.Str(p.Place()), page.Str(p.Severity.String()), page.Str(p.Message()))
	}
	var counts []string
	for _, severity := range []problem.Severity{problem.Warning, problem.Note} {
		if n := problems.Count(severity); n > 0 {
			counts = append(counts, numeral.Counted(n, severity.String(), severity.String()+"s"))
		}
	}
	return foldIfLong(strings.Join(counts, " and "), table)
}

func inputBlocks(inputs []study.Input) []page.Block {
	table := &page.Table{
		ID: "input-files", Title: "Input files",
		Caption: page.Textf("Each file as it lies on disk; %v prints the same checksum.", page.As(page.Code, "sha256sum")),
		Columns: []page.Column{{Title: "File"}, {Title: "Bytes", Format: page.Count}, {Title: "SHA-256"}},
	}
	for _, in := range inputs {
		table.Add(page.Str(in.Name), page.Num(int(in.Size)), page.Str(hex.EncodeToString(in.SHA256[:])))
	}
	return foldIfLong("Checksums of "+numeral.Counted(len(inputs), "file", "files"), table)
}

// foldIfLong returns a short table as it is, and a long one closed under the title.
func foldIfLong(title string, table *page.Table) []page.Block {
	const most = 6
	if len(table.Rows) <= most {
		return []page.Block{table}
	}
	return []page.Block{page.Folded{Title: title, Blocks: []page.Block{table}}}
}

func sources(citations []page.Citation) page.Text {
	var names []page.Span
	for _, c := range citations {
		family := func(author int) string {
			name, _, _ := strings.Cut(c.Authors[author], ",")
			return name
		}
		who := family(0)
		if len(c.Authors) == 2 {
			who += " and " + family(1)
		} else if len(c.Authors) > 2 {
			who += " et al."
		}
		names = append(names, page.To(page.At(page.Methods, "references"), fmt.Sprintf("%s (%d)", who, c.Year)))
	}
	return page.Textf("After %v.", page.Join(names, "; "))
}

func references(citations []page.Citation) page.List {
	var list page.List
	for _, c := range citations {
		list = append(list, reference(c))
	}
	slices.SortFunc(list, func(x, y page.Text) int {
		return strings.Compare(strings.ToLower(x.String()), strings.ToLower(y.String()))
	})
	return slices.CompactFunc(list, func(x, y page.Text) bool { return x.String() == y.String() })
}

// reference prints a source, with a link from its title.
func reference(c page.Citation) page.Text {
	link := page.Link{URL: c.URL}
	if c.DOI != "" {
		link.URL = "https://doi.org/" + c.DOI
	}
	// The italics are for what a library holds: the journal or the proceedings, or else the work itself.
	title, venue := page.To(link, c.Title), page.As(page.Emphasis, c.Venue)
	if c.Type != "" && c.Type != "article" {
		title.Style, venue.Style = page.Emphasis, page.Regular
	}
	text := page.Textf("%s (%d). %v.", strings.Join(c.Authors, "; "), c.Year, title)
	if c.Venue == "" {
		return text
	}
	var place string
	if c.Volume != "" {
		place = fmt.Sprintf(" %s(%s)", c.Volume, c.Number)
	}
	if c.Pages != "" {
		place += ", " + c.Pages
	}
	return page.Textf("%v %v%s.", text, venue, place)
}
