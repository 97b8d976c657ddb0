package site

import (
	"cmp"
	"slices"
	"sync"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/site/prose"
)

// An outline gives every part of a report its name and place. Once made it is
// only read, so pages can be rendered at the same time.
type outline struct {
	report    *page.Report
	anonymous bool
	leaves    []*leaf // in the order of navigation
	byKey     map[leafKey]*leaf
	byName    map[string]*leaf
	exhibits  []*exhibit
	byBlock   map[page.Block]*exhibit // keyed by *Table, *Figure and *Example only
	embeds    map[*prose.Embed]page.Block

	downloadNames func() map[string]bool // made only if the author links to a file
}

type leafKey struct {
	kind    page.Kind
	subject string
}

// A leaf is a page with its names.
type leaf struct {
	*page.Page
	name      string            // of its file, without .html
	anchors   map[string]string // by the id that links give
	sections  []string          // the anchor of each
	places    map[*exhibit]string
	choices   []string    // the anchor of each tab and fold, in the order of the page
	documents []*document // in the order of the page
	widgets   []string
	hasFigure bool // of its own, or embedded in its prose
	taken     export.Names
}

// assets lists the styles and scripts that the page needs beyond the common ones.
func (l *leaf) assets() []string { return assetsFor(l.widgets, l.hasFigure) }

// A document is Markdown on one page.
type document struct {
	*prose.Document
	anchors map[string]string // by heading
}

// An exhibit is a table, figure or example: a block with a number, a caption and downloads.
type exhibit struct {
	block     page.Block
	kind      string // prose.Table, prose.Figure or prose.Example
	id, title string
	caption   page.Text
	name      string // of its files
	home      *leaf  // the first page that shows it
}

func newOutline(r *page.Report, options Options) (*outline, error) {
	o := &outline{
		report: r, anonymous: options.Anonymous, byKey: map[leafKey]*leaf{}, byName: map[string]*leaf{},
		byBlock: map[page.Block]*exhibit{}, embeds: map[*prose.Embed]page.Block{},
	}
	pages := slices.Clone(r.Pages)
	if r.Find(page.Overview, "") == nil {
		pages = append(pages, &page.Page{Kind: page.Overview, Title: page.Overview.String()})
	}
	slices.SortStableFunc(pages, func(a, b *page.Page) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(min(len(a.Subject), 1), min(len(b.Subject), 1)), cmp.Compare(a.List, b.List))
	})
	var problems problem.List
	files, exhibitFiles := export.Names{}, export.Names{}
	for _, p := range pages {
		l := &leaf{Page: p, name: files.Take(pageID(p.Kind, p.Subject)), anchors: map[string]string{}, places: map[*exhibit]string{}, taken: export.Names{}}
		o.leaves = append(o.leaves, l)
		o.byKey[leafKey{p.Kind, p.Subject}], o.byName[l.name] = l, l
		problems = append(problems, o.survey(l)...)
	}
	for _, e := range o.exhibits {
		e.name = exhibitFiles.Take(e.id)
	}
	o.downloadNames = sync.OnceValue(o.listDownloads)
	return o, distinct(slices.Concat(problems, o.resolveEmbeds(), o.checkLinks(options.Folder))).Err()
}

func pageID(kind page.Kind, subject string) string {
	if kind == page.Overview && subject == "" {
		return "index"
	}
	return kind.String() + " " + subject
}

// survey names the sections and blocks of a page.
func (o *outline) survey(l *leaf) (problems problem.List) {
	for _, section := range l.Sections {
		l.sections = append(l.sections, l.anchor(section.ID))
	}
	l.Walk(func(block page.Block) {
		switch block := block.(type) {
		case *page.Table:
			o.place(l, exhibit{block: block, kind: prose.Table, id: block.ID, title: block.Title, caption: block.Caption})
		case *page.Figure:
			l.hasFigure = true
			o.place(l, exhibit{block: block, kind: prose.Figure, id: block.ID, title: block.Title, caption: block.Caption})
		case *page.Example:
			o.place(l, exhibit{block: block, kind: prose.Example, id: block.ID, title: block.Title, caption: block.Caption})
		case page.Widget:
			l.widgets = append(l.widgets, block.Name)
		case page.Markdown:
			problems = append(problems, l.addMarkdown(block, o.anonymous)...)
		}
	})
	l.nameChoices()
	return problems
}

// nameChoices gives each tab and fold an anchor, by which the address says that it is open.
// They are named last, so that none takes the name of a table.
func (l *leaf) nameChoices() {
	for _, section := range l.Sections {
		page.Walk(section.Blocks, func(block page.Block) {
			switch block := block.(type) {
			case page.Tabs:
				for _, tab := range block.Tabs {
					l.choices = append(l.choices, l.anchor(cmp.Or(tab.ID, section.ID+" "+tab.Title)))
				}
			case page.Folded:
				l.choices = append(l.choices, l.anchor(cmp.Or(block.ID, section.ID+" "+block.Title)))
			}
		})
	}
}

// anchor returns a new anchor. Links lead to the first one made for their id.
func (l *leaf) anchor(id string) string {
	name := l.taken.Take(id)
	if l.anchors[id] == "" {
		l.anchors[id] = name
	}
	return name
}

func (o *outline) place(l *leaf, found exhibit) {
	e := o.byBlock[found.block]
	if e == nil {
		found.home = l
		e = &found
		o.byBlock[e.block] = e
		o.exhibits = append(o.exhibits, e)
	}
	if l.places[e] == "" {
		l.places[e] = l.anchor(e.id)
	}
}

func (l *leaf) addMarkdown(m page.Markdown, anonymous bool) problem.List {
	parsed, problems := prose.Parse(m, anonymous)
	d := &document{parsed, map[string]string{}}
	for _, heading := range d.Headings {
		d.anchors[heading] = l.anchor(heading)
	}
	for _, embed := range d.Embeds {
		l.hasFigure = l.hasFigure || embed.What == prose.Figure
	}
	l.documents = append(l.documents, d)
	return problems
}

// distinct drops repeats, which arise when one Markdown file is on several pages.
func distinct(problems problem.List) problem.List {
	seen := map[problem.Problem]bool{}
	return slices.DeleteFunc(problems, func(p problem.Problem) bool {
		repeat := seen[p]
		seen[p] = true
		return repeat
	})
}
