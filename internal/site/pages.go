package site

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/corral/corral/internal/page"
)

// An article is a rendered page, without what surrounds it.
type article struct {
	Name     string // "" unless it shares its file with others
	Kind     string // "Parser" or "Corpus", above the title; otherwise ""
	Title    string
	Heading  string
	Authors  string
	Lead     page.Text
	Contents []navLink
	Sections []titled
}

// size returns the bytes of the article's blocks.
func (a *article) size() (size int) {
	for _, part := range a.Sections {
		for _, block := range part.Blocks {
			size += len(block)
		}
	}
	return size
}

// minContents is the number of headed sections from which a page lists them.
const minContents = 3

func (s *site) article(l *leaf) (*article, error) {
	w := &pageWriter{
		site: s, leaf: l, documents: l.documents, choices: l.choices,
		counts: map[string]int{}, anchored: map[*exhibit]bool{},
	}
	a := &article{Title: s.title(), Heading: s.title(), Lead: l.Lead}
	if l != s.leaves[0] {
		a.Title, a.Heading = l.Title+" · "+s.title(), l.Title
	} else {
		a.Authors = strings.Join(s.report.Authors, ", ")
	}
	if l.Subject != "" {
		a.Kind = l.Kind.String()
	}
	if s.single {
		a.Name = l.name
	}
	for i, part := range l.Sections {
		anchor := s.elementID(l, l.sections[i])
		w.level = 2
		if part.Title != "" {
			w.level = 3
			a.Contents = append(a.Contents, navLink{Title: part.Title, Href: "#" + anchor})
		}
		a.Sections = append(a.Sections, titled{anchor, part.Title, w.blocks(part.Blocks)})
	}
	if len(a.Contents) < minContents {
		a.Contents = nil
	}
	return a, w.err
}

func (s *site) title() string { return cmp.Or(s.report.Title, "Parser evaluation") }

// A shell is one HTML file.
type shell struct {
	Title, Report, Home string
	Menu                menu
	Articles            []*article
	Styles              []string      // the addresses of the styles
	Script              string        // the address of the common script
	Scripts             []string      // the addresses of the page's own scripts
	OnDemand            addresses     // the files that those scripts may load
	Inline              *inlineAssets // in place of all these, in the single file
}

func (s *site) shell(current *leaf, articles ...*article) shell {
	return shell{Title: articles[0].Title, Report: s.title(), Home: s.address(s.leaves[0], ""), Menu: s.menu(current), Articles: articles}
}

func (s *site) execute(file shell) ([]byte, error) {
	var out bytes.Buffer
	size := 1 << 16
	for _, a := range file.Articles {
		size += a.size()
	}
	out.Grow(size)
	err := s.templates.ExecuteTemplate(&out, "shell", file)
	return out.Bytes(), err
}
