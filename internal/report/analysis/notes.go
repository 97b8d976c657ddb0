package analysis

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/study"
)

// Markdown returns one of the author's files.
func Markdown(s *study.Study, file manifest.File) page.Markdown {
	return page.Markdown{Source: s.Prose[file], File: file.Name, Dir: filepath.Dir(file.Path)}
}

// addNotes puts each of the author's notes at the head of its page.
func addNotes(s *study.Study, r *page.Report) {
	for _, name := range slices.Sorted(maps.Keys(s.Manifest.Notes)) {
		file, placed := s.Manifest.Notes[name], false
		note := Markdown(s, file)
		for _, p := range r.Pages {
			ofSubject := (p.Kind == page.Parser || p.Kind == page.Corpus) && p.Subject == name
			if ofSubject || p.Subject == "" && strings.EqualFold(p.Kind.String(), name) {
				p.Sections = slices.Insert(p.Sections, 0, &page.Section{ID: "note", Blocks: []page.Block{note}})
				placed = true
			}
		}
		if !placed {
			r.Problems = append(r.Problems, problem.Problem{
				Severity: problem.Warning, File: file.Name, Cause: "this note is for the page " + name + ", which the site lacks",
				Fix: "see the Methods page for what would bring it",
			})
		}
	}
}
