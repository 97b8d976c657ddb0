package analysistest

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
)

// Engine returns the engine of a report's Sentences page, with all corpora loaded.
func Engine(r *page.Report) *engine.Engine {
	files := r.Sentences.Files()
	e := engine.New(files[store.CatalogFile])
	for name, data := range files {
		e.Load(name, data)
	}
	return e
}

// Search runs a search to its end.
func Search(e *engine.Engine, q query.Query) *engine.Search {
	s := e.Search(q)
	for s.Step() {
	}
	return s
}

// A claim is what a link to the Sentences page promises.
type claim struct {
	where    string
	count    float64
	isCount  bool // if not, the link is on a score or a name, and must only find something
	brackets bool // the count is of the brackets that errors cause
}

// Every has FollowLinks leave out no address but those of patterns.
const Every = math.MaxInt

// mostPatterns limits the addresses of patterns. Each matches a whole study again, and a suite makes thousands.
const mostPatterns = 400

// FollowLinks follows the links to the Sentences page that a site would show, as the page does. Of more
// addresses than most, it takes a sample. A count must be the list's total, and the first sentence must be
// drawn with its mark lit. It returns the number of counts that it has followed.
func FollowLinks(t *testing.T, r *page.Report, most int) (counts int) {
	t.Helper()
	if r.Sentences == nil {
		return 0
	}
	claims := claimsOf(r)
	opens := func(address string) bool { return r.Sentences.Opens(query.Parse(address)) }
	isPattern := func(address string) bool { return strings.HasPrefix(query.Parse(address).Mark, "pattern") }
	all := list.Filter(slices.Sorted(maps.Keys(claims)), opens)
	addresses := append(sample(list.Without(all, isPattern), most), sample(list.Filter(all, isPattern), mostPatterns)...)
	for _, address := range addresses {
		counts += len(list.Filter(claims[address], func(c claim) bool { return c.isCount }))
	}
	const perEngine, mostFaults = 2000, 20
	faults := make([]string, len(addresses))
	par.Blocks(len(addresses), perEngine, func(start, end int) {
		e := Engine(r)
		for i := start; i < end; i++ {
			faults[i] = follow(e, query.Parse(addresses[i]), claims[addresses[i]])
		}
	})
	faults = slices.DeleteFunc(faults, func(fault string) bool { return fault == "" })
	if len(faults) > 0 {
		t.Errorf("%d of %d addresses fail:\n%s", len(faults), len(addresses), strings.Join(faults[:min(len(faults), mostFaults)], "\n"))
	}
	return counts
}

// sample returns at most so many of the addresses, evenly spaced.
func sample(addresses []string, most int) []string {
	kept := make([]string, min(most, len(addresses)))
	for i := range kept {
		kept[i] = addresses[i*len(addresses)/len(kept)]
	}
	return kept
}

// follow says what is wrong with a link, or returns "".
func follow(e *engine.Engine, q query.Query, claims []claim) string {
	s := Search(e, q)
	// A list that lacks a corpus says so, and then cannot be held to a pooled count.
	partial := len(s.Corpora) < len(e.CorporaOf(q)) && len(s.Faults) > 0
	for _, c := range claims {
		total := s.Total.Mean.Count
		if c.brackets {
			total = s.Total.Mean.Brackets
		} else if q.Mark == "" && q.Versus == "" {
			total = float64(s.Total.Sentences)
		}
		if !partial && (len(s.Rows) == 0 || len(s.Faults) > 0 || c.isCount && math.Abs(total-c.count) > 1e-6) {
			return fmt.Sprintf("%s: %v opens %q at %s %v", c.where, c.count, s.Summary(), q, s.Faults)
		}
	}
	if len(s.Rows) == 0 {
		return ""
	}
	row := s.Rows[0]
	if q.Sentence == 0 {
		q.Sentence = row.Sentence + 1
		q.Show, q.ShowRun = row.Parser()
	}
	view, err := e.View(row.Corpus, q)
	if err != nil {
		return fmt.Sprintf("%s: %s: %v", claims[0].where, q, err)
	}
	// These marks are about a parse as a whole.
	kind, _ := mark.Split(q.Mark)
	hasPlaces := q.Mark != "" && q.Mark != mark.Failed && (e.Mark(q.Mark) == nil || !e.Mark(q.Mark).Noted || kind == "bias")
	if q.Mark != "" && !view.Drawn[0].Lit || hasPlaces && !slices.ContainsFunc(view.Panels, isLit) {
		return fmt.Sprintf("%s: nothing is lit at %s", claims[0].where, q)
	}
	return ""
}

func isLit(p diagram.Panel) bool {
	if p.Tree != nil {
		return slices.ContainsFunc(slices.Collect(p.Tree.All), func(n *diagram.Node) bool { return n.Highlighted })
	}
	return slices.ContainsFunc(p.Arcs.Words, func(w diagram.Word) bool { return w.Highlighted }) ||
		slices.ContainsFunc(slices.Concat(p.Arcs.Above, p.Arcs.Below), func(a diagram.Arc) bool { return a.Highlighted })
}

// claims holds the claims of a report by the address that they lead to.
type claims map[string][]claim

func claimsOf(r *page.Report) claims {
	all := claims{}
	for _, p := range r.Pages {
		p.Walk(func(block page.Block) { all.addBlock(p.Title, block) })
	}
	for _, finding := range r.Findings {
		all.addText("a finding", finding.Text)
	}
	for _, c := range Pairs(r).sample() {
		for _, table := range c.Tables(c.Choice().String()) {
			all.addTable(table)
		}
	}
	return all
}

func (all claims) add(link page.Link, c claim) {
	if link.Page == page.Sentences && link.State != "" {
		all[link.State] = append(all[link.State], c)
	}
}

func (all claims) addBlock(where string, block page.Block) {
	switch b := block.(type) {
	case page.Text:
		all.addText(where, b)
	case page.Facts:
		for _, fact := range b {
			all.addText(where, fact.Value)
		}
	case *page.Table:
		all.addTable(b)
	case *page.Figure:
		for _, series := range b.Series {
			for _, point := range series.Points {
				all.add(point.Link, claim{where: b.ID})
			}
		}
	case *page.Example:
		all.addText(b.ID, b.Caption)
	}
}

// addText takes a link whose text starts with a number for a count, unless it opens one sentence.
func (all claims) addText(where string, text page.Text) {
	for _, span := range text {
		first, _, _ := strings.Cut(span.Text, " ")
		count, err := strconv.ParseFloat(strings.ReplaceAll(first, ",", ""), 64)
		isCount := err == nil && query.Parse(span.Link.State).Sentence == 0
		all.add(span.Link, claim{where: where, count: count, isCount: isCount})
	}
}

func (all claims) addTable(table *page.Table) {
	for _, row := range table.Rows {
		for i, cell := range row.Cells {
			column := table.Columns[i]
			all.add(cell.Link, claim{table.ID, cell.Value, column.Format == page.Count, column.Title == "Brackets"})
		}
	}
}
