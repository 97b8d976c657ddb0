package submissionwidget

import (
	"html"
	"strings"

	"github.com/corral/corral/internal/engine/submission"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/site/markup"
	"github.com/corral/corral/internal/site/sheet"
)

// All text passes through html.EscapeString or package markup, since the names and the contents of files can hold anything.

// Frame returns the parts of the page that never change. Each of its elements with
// the attribute data-region is a place for Changes.
func (w *Widget) Frame() string {
	return `<label class="your-drop"><span>Drop your output here, a file for each corpus, or choose the files:</span>` +
		`<input type="file" name="your-files" multiple></label>` +
		`<p class="muted" data-region="your-corpora"></p><div data-region="your-files"></div>` +
		`<div class="your-results"><div data-region="your-controls"></div>` +
		`<div role="status"><p data-region="your-place"></p><p data-region="your-verdict"></p></div>` +
		`<div data-region="your-places"></div><div data-region="your-tests"></div>` +
		`<div data-region="your-counts"></div><div data-region="your-errors"></div></div>` +
		`<div data-region="your-sentences"></div><div class="your-browser">` + w.browser.Frame() + `</div>`
}

// writer leaves each link's query in its href, for assets/widgets/your-parser.js to follow within the page.
var writer = markup.Writer{Href: func(link page.Link) string {
	if link.Page != page.Sentences {
		return ""
	}
	return "#" + link.State
}}

func (w *Widget) render() {
	w.sheets = map[string]*sheet.Sheet{}
	w.regions = map[string]string{"your-corpora": w.corpora(), "your-files": w.files()}
	for _, name := range []string{"controls", "place", "verdict", "places", "tests", "counts", "errors", "sentences"} {
		w.regions["your-"+name] = ""
	}
	st := w.Standing()
	if st == nil {
		return
	}
	w.regions["your-controls"] = controls(st)
	w.regions["your-place"], w.regions["your-verdict"] = writer.Text(st.PlaceVerdict()), "Testing the difference…"
	if verdict := st.TestVerdict(); verdict != nil {
		w.regions["your-verdict"] = writer.Text(verdict)
	}
	w.regions["your-places"], w.regions["your-tests"] = w.table(st.Places()), w.table(st.Tests())
	w.regions["your-counts"] = w.counts(st.Counts())
	if errors := st.Errors(); errors != nil {
		w.regions["your-errors"] = "<h2>Error types</h2>" + w.table(errors)
	}
	if w.browsing() {
		w.regions["your-sentences"] = "<h2>Sentences</h2>"
	}
}

// corpora says which corpora a file can be for.
func (w *Widget) corpora() string {
	const mostNames = 12
	var ids []string
	for _, i := range w.Corpora() {
		ids = append(ids, "<code>"+html.EscapeString(w.browser.Corpora[i].ID)+"</code>")
	}
	switch {
	case len(ids) == 0 && w.Submission.Busy():
		return ""
	case len(ids) == 0:
		return "No file can be scored, as the gold is left out " + html.EscapeString(w.browser.CutFor) + "."
	case len(ids) == 1:
		return "A file is scored on " + html.EscapeString(w.browser.Corpora[w.Corpora()[0]].Name) + "."
	case len(ids) > mostNames:
		ids = append(ids[:mostNames-1], numeral.Counted(len(ids)-mostNames+1, "other", "others"))
	}
	return "A file's corpus is known by the id in its name, or else by its text. The corpora are " +
		strings.Join(ids[:len(ids)-1], ", ") + " and " + ids[len(ids)-1] + "."
}

// A menu is a drop-down list in the making.
type menu struct {
	name    string
	options strings.Builder
}

func (m *menu) add(value, title string, chosen bool) {
	selected := ""
	if chosen {
		selected = " selected"
	}
	markup.WriteAll(&m.options, `<option value="`, html.EscapeString(value), `"`, selected, ">", html.EscapeString(title), "</option>")
}

// labelled returns the menu after its label, which is HTML. By data-tool, it keeps the focus when it is written anew.
func (m *menu) labelled(label string) string {
	name := html.EscapeString(m.name)
	tool := export.Names{}.Take(m.name)
	return "<label>" + label + `<select name="` + name + `" data-tool="` + html.EscapeString(tool) + `">` + m.options.String() + "</select></label>"
}

func (w *Widget) files() string {
	if len(w.Files) == 0 {
		return ""
	}
	var out strings.Builder
	for _, f := range w.Files {
		corpora := menu{name: corpusMenu + f.Name}
		corpora.add("", "No corpus", f.Corpus == submission.NoCorpus)
		for _, i := range w.Corpora() {
			corpora.add(w.browser.Corpora[i].ID, w.browser.Corpora[i].Name, i == f.Corpus)
		}
		status, problems := w.Status(f)
		label := corpora.labelled("<code>" + html.EscapeString(f.Name) + "</code> on ")
		markup.WriteAll(&out, "<li>", label, " <span>", html.EscapeString(status), "</span>", problemList(problems), "</li>")
	}
	return `<ul class="your-files" aria-label="Your files">` + out.String() + "</ul>"
}

// problemList words each problem as gen check does, and folds all but the first few.
func problemList(problems problem.List) string {
	const shown = 4
	list := func(problems problem.List) string {
		var out strings.Builder
		for _, p := range problems {
			markup.WriteAll(&out, `<li class="`, p.Severity.String(), `">`, html.EscapeString(p.Error()), "</li>")
		}
		return `<ul class="your-problems">` + out.String() + "</ul>"
	}
	switch {
	case len(problems) == 0:
		return ""
	case len(problems) <= shown+1:
		return list(problems)
	}
	return list(problems[:shown]) + fold(numeral.Of(len(problems)-shown)+" more problems", list(problems[shown:]))
}

func fold(title, content string) string {
	return "<details><summary>" + html.EscapeString(title) + "</summary>" + content + "</details>"
}

func controls(st *submission.Standing) string {
	metrics, rivals := menu{name: metricMenu}, menu{name: rivalMenu}
	for _, m := range st.Metrics {
		metrics.add(m.Name, m.Title, m == st.Metric)
	}
	for _, e := range st.Rivals {
		rivals.add(e.ID, e.Name, e == st.Rival)
	}
	menus := metrics.labelled("Metric")
	if st.Rival != nil {
		menus += rivals.labelled("Test against")
	}
	return `<h2>Rank and test</h2><div class="controls">` + menus + "</div>"
}

// counts folds all tables but the first.
func (w *Widget) counts(tables []*page.Table) string {
	out := "<h2>Counts</h2>" + w.table(tables[0])
	for _, t := range tables[1:] {
		out += fold(t.Title, w.table(t))
	}
	return out
}

// table returns a table, which may be nil, with its downloads. The href of each is its name for File.
func (w *Widget) table(t *page.Table) string {
	if t == nil {
		return ""
	}
	t.ID = export.Names{}.Take(t.ID)
	s := sheet.New(t)
	w.sheets[t.ID] = s
	frame := markup.Frame{Title: s.Title, Caption: s.Caption}
	for _, form := range export.TableForms {
		frame.Files = append(frame.Files, markup.Download{Label: form.Label, Href: t.ID + form.Extension})
	}
	return writer.Table(frame, s)
}
