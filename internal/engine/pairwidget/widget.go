// Package pairwidget is the Compare page below its menus: what it shows for an address,
// as HTML. It runs in the page's worker, and assets/widgets/compare.js puts the HTML in its places.
package pairwidget

import (
	"html"
	"slices"
	"strings"

	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/site/markup"
	"github.com/corral/corral/internal/site/sheet"
)

// A Widget is the state of the page below its menus. It does no I/O: its caller
// fetches the files that it Needs, and calls Step until it is no longer Busy.
type Widget struct {
	catalog *pair.Catalog
	links   *pair.Links           // nil until it is loaded
	results map[int]*pair.Results // by the index of the parser

	choice     pair.Choice
	comparison *pair.Comparison // nil while a file is lacking, or if there is a fault
	fault      error

	tables  string            // as HTML; "" if they are to be made again
	regions map[string]string // what each region of the page holds
}

// New returns the widget for the content of a site's pair.CatalogFile. Call Show next.
func New(catalog []byte) *Widget {
	return &Widget{catalog: pair.ReadCatalog(catalog), results: map[int]*pair.Results{}}
}

// Show goes to an address.
func (w *Widget) Show(address string) {
	w.choice = w.catalog.Complete(pair.ParseChoice(address))
	w.comparison, w.tables, w.fault = nil, "", w.catalog.Check(w.choice)
	w.start()
}

// Address returns the address of what is shown, with both parsers named.
func (w *Widget) Address() string { return w.choice.String() }

func (w *Widget) parsers() []int {
	return []int{w.catalog.Parser(w.choice.A), w.catalog.Parser(w.choice.B)}
}

// Needs names the files that the widget waits for.
func (w *Widget) Needs() (files []string) {
	if w.fault != nil || w.choice == (pair.Choice{}) {
		return nil
	}
	if w.links == nil {
		files = append(files, pair.LinksFile)
	}
	for _, parser := range w.parsers() {
		if w.results[parser] == nil {
			files = append(files, pair.ResultsFile(parser))
		}
	}
	return files
}

// Load takes over the content of a file that the widget has needed.
func (w *Widget) Load(name string, data []byte) {
	if name == pair.LinksFile {
		w.links = pair.ReadLinks(data)
	}
	for parser := range w.catalog.Parsers {
		if name == pair.ResultsFile(parser) {
			w.results[parser] = pair.ReadResults(data)
		}
	}
	w.start()
}

func (w *Widget) start() {
	if w.comparison == nil && w.fault == nil && w.choice != (pair.Choice{}) && len(w.Needs()) == 0 {
		parsers := w.parsers()
		w.comparison, w.fault = w.catalog.Compare(w.choice, w.results[parsers[0]], w.results[parsers[1]])
	}
}

// Step does a little of the testing, and returns false if there is nothing that it can do.
func (w *Widget) Step() bool {
	if w.comparison == nil {
		return false
	}
	wasDrawn := w.Drawn()
	worked := w.comparison.Step()
	// Tables that change lose the reader's focus, so they do only with the verdict and at the end.
	if worked && (w.Drawn() != wasDrawn || !w.Busy()) {
		w.tables = ""
	}
	return worked
}

// Busy reports whether more is to come.
func (w *Widget) Busy() bool {
	return w.fault == nil && (w.comparison == nil || w.comparison.Left() > 0)
}

// Drawn reports whether the verdict stands.
func (w *Widget) Drawn() bool { return w.comparison != nil && w.comparison.Verdict() != nil }

// Frame returns the parts of the page that never change. Each of its elements with
// the attribute data-region is a place for Changes.
func (w *Widget) Frame() string {
	return `<div role="status"><p class="failure" data-region="notice"></p><p data-region="verdict"></p></div>` +
		`<p class="muted" data-region="progress"></p><div data-region="tables"></div>`
}

// Changes returns the HTML of each region that has changed since the last call, by name.
// While a file is awaited, the last comparison stays.
func (w *Widget) Changes() map[string]string {
	regions := map[string]string{"notice": "", "verdict": "", "progress": "", "tables": ""}
	switch c := w.comparison; {
	case w.fault != nil:
		regions["notice"] = html.EscapeString(w.fault.Error())
	case c == nil:
		return nil
	default:
		writer := markup.Writer{Href: w.links.Href}
		regions["notice"], regions["verdict"] = html.EscapeString(c.Notice), writer.Text(c.Verdict())
		if c.Left() > 0 {
			regions["progress"] = "Testing the differences: " + numeral.Counted(c.Left(), "corpus", "corpora") + " to go…"
		}
		if w.tables == "" {
			w.tables = w.writeTables(writer)
		}
		regions["tables"] = w.tables
	}
	changes := map[string]string{}
	for name, content := range regions {
		if content != w.regions[name] {
			changes[name] = content
		}
	}
	w.regions = regions
	return changes
}

// sheets returns the tables. Their ids are safe as the names of files, and say what was chosen.
func (w *Widget) sheets() (sheets []*sheet.Sheet) {
	shown := w.comparison.Choice()
	for _, table := range w.comparison.Tables(strings.Join([]string{shown.A, shown.B, w.choice.Metric, w.choice.Corpus}, "-")) {
		table.ID = export.Names{}.Take(table.ID)
		sheets = append(sheets, sheet.New(table))
	}
	return sheets
}

// writeTables offers the downloads only once all tests are done. The href of each is its name for File.
func (w *Widget) writeTables(writer markup.Writer) string {
	var out strings.Builder
	for _, s := range w.sheets() {
		frame := markup.Frame{Title: s.Title, Caption: s.Caption}
		for _, form := range export.TableForms {
			if !w.Busy() {
				frame.Files = append(frame.Files, markup.Download{Label: form.Label, Href: s.ID + form.Extension})
			}
		}
		out.WriteString(writer.Table(frame, s))
	}
	return out.String()
}

// File returns the download with the given href, or nothing if the tables have changed meanwhile.
func (w *Widget) File(href string) (name string, content []byte) {
	if w.comparison == nil {
		return "", nil
	}
	for _, s := range w.sheets() {
		at := slices.IndexFunc(export.TableForms, func(form export.Form) bool { return s.ID+form.Extension == href })
		if at >= 0 {
			return href, export.Table(s, s.ID)[at]
		}
	}
	return "", nil
}
