// Package widget is the Sentences page: what it shows for an address, as HTML, and
// where each control leads. It runs in the page's worker, and the scripts in
// assets/widgets only pass events in and put the HTML in its places.
package widget

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/engine"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/svg"
)

// A Widget is the state of the page. All of it follows from the address, and from
// how far the search has come.
type Widget struct {
	*engine.Engine
	query  query.Query
	search *engine.Search

	// open is the query with the open sentence and its parser filled in.
	open    query.Query
	view    *engine.View // nil if nothing is drawn
	viewErr error

	sent   map[string]markup // what each region of the page holds
	staged *engine.View      // the view that the region of the drawings holds
}

// manyCorpora is the most corpora that an empty address searches. A larger site
// opens on its first, so that a passing visit does not load them all.
const manyCorpora = 12

// New returns the widget for the content of a site's catalog. Call Show next.
func New(catalog []byte) *Widget {
	return &Widget{Engine: engine.New(catalog), sent: map[string]markup{}}
}

// Show goes to an address.
func (w *Widget) Show(address string) {
	q := query.Parse(address)
	if here := w.corporaHere(); q == (query.Query{}) && len(here) > manyCorpora {
		q.Corpus = here[0]
	}
	w.goTo(q)
}

// Restart is Show for when the engine's parses have changed.
func (w *Widget) Restart(address string) {
	w.search, w.view, w.viewErr = nil, nil, nil
	w.Show(address)
}

func (w *Widget) corporaHere() (ids []string) {
	for _, c := range w.Corpora {
		if c.Here() {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

func (w *Widget) goTo(q query.Query) {
	w.query = q
	if w.search == nil || w.search.Query != q.Filters() {
		w.search = w.Search(q).WithScores()
	}
	w.refresh()
}

// Address returns the address of what is shown.
func (w *Widget) Address() string { return w.query.String() }

// Edit changes the filter with the given key, as its control does.
func (w *Widget) Edit(key, value string) {
	q := w.query.Filters()
	if key == "parser" || key == "versus" || key == "run" || key == "scale" {
		q = w.pinned()
		q.Show, q.ShowRun, q.Step = "", 0, 0
	}
	q.Fold, q.Zoom = w.query.Fold, w.query.Zoom
	q.Set(key, value)
	if key == "pattern" {
		q.Mark = withPattern(q.Mark, value)
	}
	if key == "parser" {
		w.changeParser(&q)
	}
	if key == "versus" || key == "parser" && q.Versus == "" {
		q.Scale = w.scaleUnlessPaired(q)
	}
	if q.Versus == "" {
		q.Wins = query.FirstWins
	}
	if q == (query.Query{}) {
		q.Sort = query.Clearest // The address must not be empty: see manyCorpora.
	}
	w.goTo(q)
}

// changeParser drops the filters that made sense only for the parser before.
func (w *Widget) changeParser(q *query.Query) {
	before, after := w.Parser(w.query.Parser), w.Parser(q.Parser)
	if q.Parser == "" || q.Parser == q.Versus {
		q.Versus = ""
	}
	if after == nil || after.Runs < q.Run {
		q.Run = 0
	}
	kindBefore := ""
	if scale := w.Scale(q.Scale); scale != nil && !scale.Converted {
		kindBefore = scale.ID
	}
	if before != nil {
		kindBefore = before.Kind
	}
	if after != nil && kindBefore != "" && kindBefore != after.Kind {
		q.Scale, q.Mark = "", ""
	}
}

// scaleUnlessPaired keeps the scale unless a second parser is of another kind, which decides the scale.
func (w *Widget) scaleUnlessPaired(q query.Query) string {
	first, second := w.Parser(q.Parser), w.Parser(q.Versus)
	if first != nil && second != nil && first.Kind != second.Kind {
		return ""
	}
	return q.Scale
}

// Move goes to the next (by 1) or the previous (by -1) "sentence", "parser" or "step", if there is one.
func (w *Widget) Move(what string, by int) {
	switch {
	case what == "sentence":
		if at := w.place() + by; at >= 0 && at < len(w.search.Rows) {
			w.goTo(w.atRow(w.search.Rows[at]))
		}
	case w.view == nil:
	case what == "parser":
		if at := slices.IndexFunc(w.view.Choices(), w.isDrawn) + by; at >= 0 && at < len(w.view.Choices()) {
			w.goTo(w.atChoice(w.view.Choices()[at]))
		}
	case what == "step":
		if at := w.view.Step + by; at >= 0 && at <= len(w.view.Steps) {
			w.goTo(w.atStep(at))
		}
	}
}

func (w *Widget) isDrawn(c engine.Choice) bool {
	return c.Parser == w.view.Drawn[0].Parser && c.Run == w.view.Drawn[0].Run
}

// place returns the index of the open sentence in the list, or -1.
func (w *Widget) place() int { return w.search.Find(w.Corpus(w.open.In), w.open.Sentence-1) }

// short returns a query without the parts that its filters imply.
func (w *Widget) short(q query.Query) query.Query {
	if q.In == q.Corpus {
		q.In = ""
	}
	if parser := w.Parser(q.Show); parser == nil || parser.Runs < 2 || q.ShowRun == q.Run {
		q.ShowRun = 0
	}
	if q.Show == q.Parser {
		q.Show = ""
	}
	return q
}

// pinned returns the query that keeps the open sentence open.
func (w *Widget) pinned() query.Query {
	if w.view == nil {
		return w.query
	}
	return w.short(w.open)
}

func (w *Widget) atRow(row engine.Row) query.Query {
	q := w.query
	q.In, q.Sentence, q.Step = w.Corpora[row.Corpus].ID, row.Sentence+1, 0
	q.Show, q.ShowRun = row.Parser()
	return w.short(q)
}

func (w *Widget) atChoice(c engine.Choice) query.Query {
	q := w.open
	q.Show, q.ShowRun, q.Step = c.Parser, c.Run, 0
	return w.short(q)
}

func (w *Widget) atStep(step int) query.Query {
	q := w.pinned()
	q.Step = step
	return q
}

// opening returns the query with the corpus, the sentence and, if the list tells it, the parser to draw.
// Its Sentence is 0 while there is none.
func (w *Widget) opening() query.Query {
	q := w.query
	if q.Sentence == 0 {
		if len(w.search.Rows) == 0 {
			return q
		}
		q = w.atRow(w.search.Rows[0])
		q.Show, q.Step = cmp.Or(w.query.Show, q.Show), w.query.Step
	}
	if q.In == "" && w.Corpus(q.Corpus) >= 0 {
		q.In = q.Corpus
	} else if q.In == "" && len(w.search.Corpora) > 0 {
		q.In = w.Corpora[w.search.Corpora[0]].ID
	}
	if at := w.search.Find(w.Corpus(q.In), q.Sentence-1); at >= 0 && q.Show == "" && q.ShowRun == 0 {
		q.Show, q.ShowRun = w.search.Rows[at].Parser()
	}
	return q
}

// refresh draws the open sentence, if that has changed and its corpus is loaded.
func (w *Widget) refresh() {
	q := w.opening()
	if q == w.open && (w.view != nil || w.viewErr != nil) {
		return
	}
	w.open, w.view, w.viewErr = q, nil, nil
	corpus := w.Corpus(q.In)
	if q.Sentence > 0 && corpus >= 0 && w.Engine.Needs(corpus) == "" {
		w.view, w.viewErr = w.View(corpus, q)
	}
}

// Needs names the files that the widget waits for, the most urgent first.
func (w *Widget) Needs() []string {
	files := w.search.Needs()
	if corpus := w.Corpus(w.open.In); corpus >= 0 && w.Engine.Needs(corpus) != "" {
		files = slices.Insert(files, 0, w.Engine.Needs(corpus))
	}
	return files
}

// Load takes over the content of a file that the widget Needs.
func (w *Widget) Load(name string, data []byte) {
	w.Engine.Load(name, data)
	w.refresh()
}

// Step does a little of the work that a drawing need not wait for, and returns false if there is nothing that it can do.
func (w *Widget) Step() bool {
	if w.view != nil && w.view.Prepare() {
		return true
	}
	searched := w.search.Searched
	worked := w.search.Step()
	if w.search.Searched > searched {
		w.refresh()
	}
	return worked
}

// Busy reports whether more is to come.
func (w *Widget) Busy() bool {
	return !w.search.Done() || len(w.Needs()) > 0 || w.view != nil && !w.view.Prepared()
}

// Drawn reports whether a sentence is drawn.
func (w *Widget) Drawn() bool { return w.view != nil }

// File returns what is drawn as a file, in the format "svg" or "tex". Something must be Drawn.
func (w *Widget) File(format string) (name string, content []byte) {
	parts := []string{w.open.In, strconv.Itoa(w.open.Sentence)}
	for i, c := range w.view.Drawn {
		if i > 0 && w.view.Step > 0 {
			break
		}
		parts = append(parts, c.Parser)
		if w.Parser(c.Parser).Runs > 1 {
			parts = append(parts, "run", strconv.Itoa(c.Run))
		}
	}
	if w.view.Scale.Converted {
		parts = append(parts, w.view.Scale.ID)
	}
	if w.view.Step > 0 {
		parts = append(parts, "step", strconv.Itoa(w.view.Step))
	}
	name = strings.Map(inFileName, strings.Join(parts, "-"))
	title := w.heading() + ": " + w.view.Drawn[0].Name
	if format == "tex" {
		return name + ".tex", svg.LaTeX(title, w.view.Panels)
	}
	return name + ".svg", svg.Document(title, w.view.Panels)
}

// inFileName replaces the characters that some system does not allow in the name of a file.
func inFileName(r rune) rune {
	if r <= ' ' || strings.ContainsRune(`<>:"/\|?*`, r) {
		return '-'
	}
	return r
}
