package widget

import (
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/engine"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/svg"
)

func (w *Widget) heading() string {
	return w.Corpora[w.Corpus(w.open.In)].Name + ", sentence " + strconv.Itoa(w.open.Sentence)
}

func (w *Widget) renderViewer(regions map[string]markup) {
	for _, name := range []string{"sentence", "parsers", "steps", "notes", "tools", "stage", "legend"} {
		regions[name] = ""
	}
	if w.viewErr != nil {
		regions["notes"] = text(w.viewErr.Error())
	}
	v := w.view
	if v == nil {
		return
	}
	about := numeral.Counted(v.Length, "word", "words")
	if v.Scale.Converted {
		about += ", as " + v.Scale.Name
	}
	regions["sentence"] = element("h2", nil, text(w.heading()+" "), element("span", class("muted"), text(about))) +
		element("p", direction(v.Text).with("class", "sentences-text"), text(v.Text))
	regions["parsers"] = w.sent["parsers"] // They stay for a moment, so that the page does not jump.
	if v.Prepared() {
		regions["parsers"] = w.parserChips()
	}
	regions["steps"] = w.stepChips()
	regions["notes"] = text(strings.Join(v.Notes, " "))
	regions["tools"] = w.tools()
	regions["stage"], regions["legend"] = w.sent["stage"], w.sent["legend"]
	if w.staged != v {
		w.staged = v
		regions["stage"], regions["legend"] = w.stage(), markup(svg.InlineLegend(v.Panels))
	}
}

func chip(isChosen, isLit bool) attributes {
	if isLit {
		return pressed(isChosen).with("class", "lit")
	}
	return pressed(isChosen)
}

func (w *Widget) parserChips() markup {
	if len(w.view.Choices()) < 2 {
		return ""
	}
	chips := []markup{element("span", nil, "Errors by parser")}
	for _, c := range w.view.Choices() {
		errors := strconv.Itoa(c.Errors)
		if c.Failed {
			errors = "–"
		}
		count := element("small", attributes{"title", c.Outcome}, text(errors))
		chips = append(chips, button(w.atChoice(c), chip(w.isDrawn(c), c.Lit), text(c.Name+" "), count))
	}
	if slices.ContainsFunc(w.view.Choices(), func(c engine.Choice) bool { return c.Lit }) {
		chips = append(chips, element("span", nil, "Underlined: has what the filter asks for"))
	}
	return join(chips)
}

func (w *Widget) stepChips() markup {
	if len(w.view.Steps) == 0 {
		return ""
	}
	chips := []markup{element("span", nil, "Repair"), button(w.atStep(0), chip(w.view.Step == 0, false), "Gold and parse")}
	for i, step := range w.view.Steps {
		title := strconv.Itoa(i+1) + ". " + step.Title
		chips = append(chips, button(w.atStep(i+1), chip(w.view.Step == i+1, step.Lit), text(title)))
	}
	return join(chips)
}

// zooms are the sizes of a drawing, in per cent.
var zooms = []int{25, 33, 50, 67, 80, 100, 125, 150, 200, 300}

// zoom returns the index of the query's size among the zooms, and whether it names one.
func (w *Widget) zoom() (index int, chosen bool) {
	percent, err := strconv.Atoi(w.query.Zoom)
	if err != nil {
		percent = 100
	}
	index, _ = slices.BinarySearch(zooms, percent)
	return min(index, len(zooms)-1), err == nil
}

func (w *Widget) tools() markup {
	tool := func(name string) attributes { return attributes{"data-tool", name} }
	zoomTo := func(zoom string, a attributes, title markup) markup {
		q := w.pinned()
		q.Zoom = zoom
		return button(q, a, title)
	}
	at, _ := w.zoom()
	zoomBy := func(by int, label string, title markup) markup {
		to := min(max(at+by, 0), len(zooms)-1)
		return zoomTo(strconv.Itoa(zooms[to]), tool(label).with("aria-label", label), title)
	}
	fit, isFitted := "fit", w.query.Zoom == "fit"
	if isFitted {
		fit = ""
	}
	folding := w.pinned()
	folding.Fold = "yes"
	if w.view.Folded {
		folding.Fold = "no"
	}
	save := func(format, title string) markup {
		a := tool(format).with("type", "button").with("data-save", format).with("aria-label", "Save as "+title)
		return element("button", a, text(title))
	}
	return join([]markup{
		button(folding, append(tool("fold"), pressed(w.view.Folded)...), "Fold to the errors"),
		zoomBy(-1, "Zoom out", "−"), zoomBy(1, "Zoom in", "+"),
		zoomTo(fit, append(tool("fit"), pressed(isFitted)...), "Fit"),
		element("span", class("muted"), "Save as"), save("svg", "SVG"), save("tex", "LaTeX"),
	})
}

func (w *Widget) stage() markup {
	size := class("sentences-panel")
	if at, chosen := w.zoom(); chosen {
		size = class("sentences-panel zoomed").with("style", "--zoom:"+strconv.Itoa(zooms[at]))
	} else if w.query.Zoom == "fit" {
		size = class("sentences-panel fitted")
	}
	var panels []markup
	for i, drawing := range svg.InlineAll(w.view.Panels) { // Package svg escapes what it draws.
		title := element("p", class("panel-title"), text(w.view.Panels[i].Title))
		panels = append(panels, element("div", size, title, markup(drawing)))
	}
	return join(panels)
}
