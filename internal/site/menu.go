package site

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/markup"
)

// A menu is the navigation: the main pages under the questions that they answer, then the parsers and the corpora, folded.
type menu struct {
	Groups []navGroup
	Lists  []navList
}

type navGroup struct {
	Question string // "" for none
	Pages    []navLink
}

type navLink struct {
	Title, Href string
	Current     bool
	SubPages    template.HTML // list items, shown while the reader is among them
}

type navList struct {
	Title string
	Count int
	Open  bool
	Items template.HTML
}

// menu returns the navigation of a page or, for nil, of the single file.
func (s *site) menu(current *leaf) menu {
	var m menu
	for leaves := range list.Runs(s.leaves, func(l *leaf) leafKey { return leafKey{l.Kind, l.List} }) {
		first, within := leaves[0], slices.Contains(leaves, current)
		if first.Subject != "" {
			title := cmp.Or(first.List, map[page.Kind]string{page.Parser: "Parsers", page.Corpus: "Corpora"}[first.Kind], first.Kind.String())
			m.Lists = append(m.Lists, navList{title, len(leaves), within, s.menuItems(leaves, current)})
			continue
		}
		link := navLink{Title: first.Title, Href: s.address(first, ""), Current: first == current}
		if within || current == nil {
			link.SubPages = s.menuItems(leaves[1:], current)
		}
		question := first.Kind.Question()
		if len(m.Groups) == 0 || m.Groups[len(m.Groups)-1].Question != question {
			m.Groups = append(m.Groups, navGroup{Question: question})
		}
		group := &m.Groups[len(m.Groups)-1]
		group.Pages = append(group.Pages, link)
	}
	return m
}

// menuItems writes by hand: every page lists every parser and corpus, which is too much for html/template.
func (s *site) menuItems(leaves []*leaf, current *leaf) template.HTML {
	var items strings.Builder
	for _, l := range leaves {
		mark := ""
		if l == current {
			mark = ` aria-current="page"`
		}
		markup.WriteAll(&items, `<li><a href="`, s.address(l, ""), `"`, mark, ">", template.HTMLEscapeString(cmp.Or(l.Title, l.Subject)), "</a></li>")
	}
	return template.HTML(items.String())
}
