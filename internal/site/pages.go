package site

import (
	"bytes"
	"cmp"
	"html/template"
	"io/fs"
	"slices"
	"strings"

	"github.com/corral/corral/assets"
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
	Sections []section
	assets   []string // the styles and scripts that it needs beyond the common ones
}

type section struct {
	Anchor string
	titled
}

// minContents is the number of headed sections from which a page lists them.
const minContents = 3

func (s *site) article(l *leaf) (*article, error) {
	w := &pageWriter{site: s, leaf: l, documents: l.documents, counts: map[string]int{}, anchored: map[*exhibit]bool{}}
	a := &article{Title: s.title(), Heading: s.title(), Lead: l.Lead}
	if l != s.leaves[0] {
		a.Title, a.Heading = l.Title+" · "+s.title(), l.Title
	} else if !s.Anonymous {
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
		if w.level = 2; part.Title != "" {
			w.level = 3
			a.Contents = append(a.Contents, navLink{Title: part.Title, Href: "#" + anchor})
		}
		a.Sections = append(a.Sections, section{anchor, titled{part.Title, w.blocks(part.Blocks)}})
	}
	if len(a.Contents) < minContents {
		a.Contents = nil
	}
	a.assets = assetsFor(l.widgets, w.hasFigure)
	return a, w.err
}

func (s *site) title() string { return cmp.Or(s.report.Title, "Parser evaluation") }

// assetsFor lists files of assets/, in the order of loading.
func assetsFor(widgets []string, hasFigure bool) []string {
	var patterns, files []string
	if hasFigure {
		patterns = append(patterns, "charts.*")
	}
	for _, name := range widgets {
		patterns = append(patterns, "widgets/"+name+"-*", "widgets/"+name+".*")
	}
	for _, pattern := range patterns {
		matches, _ := fs.Glob(assets.Files, pattern) // the patterns are well formed
		files = append(files, matches...)
	}
	return slices.DeleteFunc(files, func(name string) bool { return !isStyle(name) && !isScript(name) })
}

func isStyle(name string) bool  { return strings.HasSuffix(name, ".css") }
func isScript(name string) bool { return strings.HasSuffix(name, ".js") }

// A shell is one HTML file.
type shell struct {
	Title, Report, Home string
	Menu                menu
	Articles            []*article
	Styles, Scripts     []string      // files to link to
	Inline              *inlineAssets // in their place, in the single file
}

func (s *site) shell(current *leaf, articles ...*article) shell {
	return shell{Title: articles[0].Title, Report: s.title(), Home: s.address(s.leaves[0], ""), Menu: s.menu(current), Articles: articles}
}

func (s *site) execute(file shell) ([]byte, error) {
	var out bytes.Buffer
	size := 1 << 16
	for _, a := range file.Articles {
		for _, part := range a.Sections {
			for _, block := range part.Blocks {
				size += len(block)
			}
		}
	}
	out.Grow(size)
	err := s.templates.ExecuteTemplate(&out, "shell", file)
	return out.Bytes(), err
}

// A menu is the navigation: the main pages, then the long lists, folded.
type menu struct {
	Pages []navLink
	Lists []navList
}

type navLink struct {
	Title, Href string
	Current     bool
	Sub         bool // a sub-page of the one before
}

type navList struct {
	Title string
	Count int
	Open  bool
	Items template.HTML
}

func (s *site) menu(current *leaf) menu {
	var m menu
	for rest := s.leaves; len(rest) > 0; {
		kind := rest[0].Kind
		end := slices.IndexFunc(rest, func(l *leaf) bool { return l.Kind != kind })
		if end < 0 {
			end = len(rest)
		}
		s.addToMenu(&m, rest[:end], current)
		rest = rest[end:]
	}
	return m
}

// maxSubPages is how many sub-pages stand unfolded in the menu.
const maxSubPages = 6

// addToMenu adds the pages of one kind.
func (s *site) addToMenu(m *menu, leaves []*leaf, current *leaf) {
	kind, hasMain := leaves[0].Kind, leaves[0].Subject == ""
	for len(leaves) > 0 && (leaves[0].Subject == "" || kind < page.Parser && len(leaves) <= maxSubPages) {
		l := leaves[0]
		m.Pages = append(m.Pages, navLink{l.Title, s.address(l, ""), l == current, hasMain && l.Subject != ""})
		if leaves = leaves[1:]; len(leaves) > maxSubPages {
			break
		}
	}
	if len(leaves) == 0 {
		return
	}
	// Every page lists every parser and corpus, which is too much for html/template.
	var items strings.Builder
	for _, l := range leaves {
		mark := ""
		if l == current {
			mark = ` aria-current="page"`
		}
		writeAll(&items, `<li><a href="`, s.address(l, ""), `"`, mark, ">", template.HTMLEscapeString(cmp.Or(l.Title, l.Subject)), "</a></li>")
	}
	title := cmp.Or(map[page.Kind]string{page.Parser: "Parsers", page.Corpus: "Corpora"}[kind], kind.String()+" in detail")
	m.Lists = append(m.Lists, navList{title, len(leaves), slices.Contains(leaves, current), template.HTML(items.String())})
}
