// Package submissionwidget is the page Your parser, as HTML. It holds the widget of the Sentences
// page, which it shows once the reader's parses are in the engine. It runs in the page's worker.
package submissionwidget

import (
	"maps"
	"slices"
	"strings"

	"github.com/corral/corral/internal/engine/submission"
	"github.com/corral/corral/internal/engine/widget"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/site/sheet"
)

// A Widget is the state of the page. Its address is that of the sentences, since no address can hold the files.
type Widget struct {
	*submission.Submission
	browser *widget.Widget
	home    string // the address of all the reader's sentences; "" until the browser shows them

	stale   bool                    // the regions are to be made again
	regions map[string]string       // what each region of the page holds, but for the browser's
	sheets  map[string]*sheet.Sheet // the tables in them, by id
}

// New returns the widget for the content of a site's store.CatalogFile.
func New(catalog []byte) *Widget {
	browser := widget.New(catalog)
	return &Widget{Submission: submission.New(browser.Engine), browser: browser, stale: true}
}

func (w *Widget) browsing() bool { return w.home != "" }

// Drop takes over a file; see submission.Submission.Drop.
func (w *Widget) Drop(name string, data []byte, fault string) {
	w.Submission.Drop(name, data, fault)
	w.home, w.stale = "", true
}

// The names of the page's own menus. That of a file's corpus goes on with the name of the file.
const (
	metricMenu = "your-metric"
	rivalMenu  = "your-rival"
	corpusMenu = "your-corpus:"
)

// Edit takes the new value of a control.
func (w *Widget) Edit(key, value string) {
	file, isCorpus := strings.CutPrefix(key, corpusMenu)
	switch {
	case isCorpus:
		w.Assign(file, value)
		w.home, w.stale = "", true
	case key == metricMenu:
		w.ChooseMetric(value)
		w.stale = true
	case key == rivalMenu:
		w.ChooseRival(value)
		w.stale = true
	case w.browsing():
		w.browser.Edit(key, value)
	}
}

// Show goes to an address among the sentences.
func (w *Widget) Show(address string) {
	if address == "" {
		address = w.home
	}
	if w.browsing() {
		w.browser.Show(address)
	}
}

// Move is that of the Sentences page.
func (w *Widget) Move(what string, by int) {
	if w.browsing() {
		w.browser.Move(what, by)
	}
}

// Address returns the address of the sentences that are shown, or "" for all the reader's.
func (w *Widget) Address() string {
	if !w.browsing() || w.browser.Address() == w.home {
		return ""
	}
	return w.browser.Address()
}

// Needs names the files that the widget waits for.
func (w *Widget) Needs() []string {
	if !w.browsing() {
		return w.Submission.Needs()
	}
	return append(w.Submission.Needs(), w.browser.Needs()...)
}

// Load takes over the content of a file that the widget has needed.
func (w *Widget) Load(name string, data []byte) {
	w.Submission.Load(name, data)
	w.stale = true
	if w.browsing() {
		w.browser.Load(name, data)
	}
}

// Step does a little of the work, and returns false if there is nothing that it can do.
func (w *Widget) Step() bool {
	if !w.Submission.Step() {
		return w.browsing() && w.browser.Step()
	}
	w.stale = true
	if w.Admitted() && !w.browsing() {
		w.home = w.Standing().Query().String()
		w.browser.Restart(w.home)
	}
	return true
}

// Busy reports whether more is to come.
func (w *Widget) Busy() bool { return w.Submission.Busy() || w.browsing() && w.browser.Busy() }

// Drawn reports whether the scores stand.
func (w *Widget) Drawn() bool { return w.Scored() }

// Changes returns the HTML of each region that has changed since the last call, by name.
func (w *Widget) Changes() map[string]string {
	changes := map[string]string{}
	if w.stale {
		before := w.regions
		w.render()
		maps.Copy(changes, w.regions)
		maps.DeleteFunc(changes, func(name, content string) bool { return content == before[name] })
		w.stale = false
	}
	if w.browsing() {
		maps.Copy(changes, w.browser.Changes())
	}
	return changes
}

// File returns the table whose download has the given href, or else the drawing in the given format.
func (w *Widget) File(which string) (name string, content []byte) {
	for id, s := range w.sheets {
		at := slices.IndexFunc(export.TableForms, func(form export.Form) bool { return id+form.Extension == which })
		if at >= 0 {
			return which, export.Table(s, id)[at]
		}
	}
	if strings.Contains(which, ".") || !w.browsing() || !w.browser.Drawn() {
		return "", nil
	}
	return w.browser.File(which)
}
