package site

import (
	"fmt"
	"html/template"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/prose"
)

// A pageWriter renders the blocks of one page, in order.
type pageWriter struct {
	*site
	leaf      *leaf
	documents []*document       // those still to come
	choices   []string          // the anchors of the tabs and folds still to come
	counts    map[string]int    // the exhibits so far, by kind
	suffix    string            // of their numbers within tabs: the b of "Table 3b"
	folded    bool              // within a fold, where exhibits have no number
	anchored  map[*exhibit]bool // those whose anchor is written
	level     int               // of the next heading within a block
	err       error             // the first
}

// render executes a template. After an error it does nothing.
func render[T any](w *pageWriter, name string, data T) template.HTML {
	var out strings.Builder
	if w.err == nil {
		w.err = w.templates.ExecuteTemplate(&out, name, data)
	}
	return template.HTML(out.String())
}

func (w *pageWriter) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *pageWriter) blocks(blocks []page.Block) []template.HTML {
	out := make([]template.HTML, len(blocks))
	for i, block := range blocks {
		out[i] = w.block(block)
	}
	return out
}

func (w *pageWriter) block(block page.Block) template.HTML {
	switch block := block.(type) {
	case page.Text:
		return render(w, "paragraph", block)
	case page.List:
		return render(w, "list", block)
	case page.Facts:
		return render(w, "facts", block)
	case *page.Table, *page.Figure, *page.Example:
		return w.exhibit(w.byBlock[block], true)
	case page.Gallery:
		var examples []template.HTML
		for _, example := range block {
			examples = append(examples, w.example("card", w.frame(w.byBlock[example], true), example))
		}
		return render(w, "gallery", examples)
	case page.Tabs:
		return w.tabs(block)
	case page.Folded:
		return w.fold(block)
	case page.Markdown:
		return w.markdown()
	case page.Widget:
		return render(w, "widget", block)
	case page.Downloads:
		return render(w, "downloads", w.downloads(w.leaf))
	}
	w.fail(fmt.Errorf("page %s holds a block of type %T", w.leaf.name, block))
	return ""
}

// titled is rendered blocks under a title.
type titled struct {
	Anchor string
	Title  string
	Blocks []template.HTML
}

// nextChoices returns the element ids of the next n tabs or folds.
func (w *pageWriter) nextChoices(n int) []string {
	ids := make([]string, n)
	for i := range ids {
		ids[i] = w.elementID(w.leaf, w.choices[i])
	}
	w.choices = w.choices[n:]
	return ids
}

// fold leaves its exhibits unnumbered, so that the numbers in view have no gaps.
func (w *pageWriter) fold(f page.Folded) template.HTML {
	anchor, outer := w.nextChoices(1)[0], w.folded
	w.folded = true
	blocks := w.blocks(f.Blocks)
	w.folded = outer
	return render(w, "folded", titled{anchor, f.Title, blocks})
}

// fitButtons reports whether tabs get a button each. Those that would fill more than three lines of a phone are chosen from a list.
func fitButtons(tabs []page.Tab) bool {
	const padding, mostLetters = 3, 130
	letters := 0
	for _, tab := range tabs {
		letters += utf8.RuneCountInString(tab.Title) + padding
	}
	return letters <= mostLetters
}

// tabs numbers the exhibits of every tab alike, so that the numbers in view have no gaps.
func (w *pageWriter) tabs(t page.Tabs) template.HTML {
	if len(t.Tabs) == 1 { // There is nothing to choose.
		return render(w, "only-tab", titled{w.nextChoices(1)[0], "", w.blocks(t.Tabs[0].Blocks)})
	}
	view := struct {
		Label   string
		Buttons bool
		Tabs    []titled
	}{Label: t.Label, Buttons: fitButtons(t.Tabs)}
	start, end, suffix := w.counts, maps.Clone(w.counts), w.suffix
	anchors := w.nextChoices(len(t.Tabs))
	for i, tab := range t.Tabs {
		w.counts = maps.Clone(start)
		w.suffix = strings.TrimPrefix(suffix+"."+letters(i), ".")
		view.Tabs = append(view.Tabs, titled{anchors[i], tab.Title, w.blocks(tab.Blocks)})
		for kind, count := range w.counts {
			end[kind] = max(end[kind], count)
		}
	}
	w.counts, w.suffix = end, suffix
	return render(w, "tabs", view)
}

// letters counts a, b … z, aa, ab from 0.
func letters(n int) string {
	if n >= 26 {
		return letters(n/26-1) + letters(n%26)
	}
	return string(rune('a' + n))
}

func (w *pageWriter) markdown() template.HTML {
	d := w.documents[0]
	w.documents = w.documents[1:]
	text, err := d.HTML(prose.Host{
		HeadingLevel: w.level,
		Anchor:       func(heading string) string { return w.elementID(w.leaf, d.anchors[heading]) },
		Href:         func(address string) string { return w.authorHref(w.leaf, address) },
		Source:       w.imageSource,
		Embed: func(embed *prose.Embed) (string, error) {
			if number, ok := w.embeds[embed].(page.Text); ok {
				return string(w.text(number)), nil
			}
			return string(w.exhibit(w.byBlock[w.embeds[embed]], false)), w.err
		},
	})
	w.fail(err)
	return render(w, "prose", template.HTML(text))
}
