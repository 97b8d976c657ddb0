package bias

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bias"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
)

// matrixRows is how many of the most shared patterns the matrix shows, and how many of the least.
const matrixRows = 15

// A matrix is the leading findings of all parsers of a kind, recounted for each of them.
type matrix struct {
	columns []*mining
	rows    []matrixRow // the most widely shared first
	pool    int         // the patterns that the rows were picked from
}

// A matrixRow is one pattern, tested for each column.
type matrixRow struct {
	cells  []bias.Finding
	surest int // of the columns that lean the commoner way, the one with the least p
	shared int // the number of those columns
}

func newMatrix(sample *sample, gold []bias.Tree, minings []*mining) *matrix {
	var patterns []bias.Tree
	for _, m := range minings {
		for _, f := range m.lead() {
			if !slices.ContainsFunc(patterns, f.Pattern.Equal) {
				patterns = append(patterns, f.Pattern)
			}
		}
	}
	if len(minings) < 2 || len(patterns) == 0 {
		return new(matrix)
	}
	columns := par.Map(minings, func(m *mining) []bias.Finding { return bias.Recount(sample.pairs(gold, m.parser), patterns) })
	matrix := &matrix{columns: minings}
	for i := range patterns {
		var row matrixRow
		for j, m := range minings {
			f := columns[j][i]
			if own := indexOf(m.Findings, f.Pattern); own >= 0 {
				f = m.Findings[own]
			}
			row.cells = append(row.cells, f)
		}
		matrix.rows = append(matrix.rows, row.summed())
	}
	matrix.pickRows()
	for _, row := range matrix.rows {
		for j, f := range row.cells {
			if m := minings[j]; f.Holds() && indexOf(m.linked, f.Pattern) < 0 {
				m.linked = append(m.linked, f)
			}
		}
	}
	return matrix
}

// summed finds the way that most parsers lean, and the surest of those.
func (row matrixRow) summed() matrixRow {
	leaning := map[bool]int{}
	for _, f := range row.cells {
		if f.Holds() {
			leaning[f.Over()]++
		}
	}
	for j, f := range row.cells {
		if n := leaning[f.Over()]; f.Holds() && (n > row.shared || n == row.shared && f.P < row.top().P) {
			row.surest, row.shared = j, n
		}
	}
	return row
}

func (row matrixRow) top() bias.Finding { return row.cells[row.surest] }

// pickRows drops the rows that repeat one above them, and keeps the most and
// the least shared of the rest; of equals, the surest.
func (x *matrix) pickRows() {
	by := func(sign int) func(a, b matrixRow) int {
		return func(a, b matrixRow) int { return cmp.Or(sign*(a.shared-b.shared), cmp.Compare(a.top().P, b.top().P)) }
	}
	slices.SortStableFunc(x.rows, by(-1))
	var kept []matrixRow
	for _, row := range x.rows {
		if !slices.ContainsFunc(kept, func(above matrixRow) bool { return row.top().Repeats(above.cells[row.surest]) }) {
			kept = append(kept, row)
		}
	}
	x.rows, x.pool = kept, len(kept)
	if x.pool > 2*matrixRows {
		slices.SortStableFunc(x.rows[matrixRows:], by(1))
		x.rows = slices.Clone(x.rows[:2*matrixRows])
		slices.SortStableFunc(x.rows, by(-1))
	}
}

func matrixID(kind *compare.Kind) string { return "bias-matrix-" + kind.ID }

// report adds the table. The kind has so many parsers, some of which may lack the data for a column.
func (x *matrix) report(r *page.Report, kind *compare.Kind, parsers int) {
	if len(x.rows) == 0 {
		return
	}
	t := &page.Table{ID: matrixID(kind), Title: kind.Parsers + ": over- and under-produced patterns", Matrix: true}
	t.Caption = page.Textf("How much more or less often each parser has a pattern than the gold, in doublings: +1 is twice as often, −1 half as often "+
		"(a half is added to both counts). A number stands where the difference is significant. "+
		"An empty cell is a lack of evidence, not proof that there is no bias. %s", legends[kind].short).Aside("Each number links to its sentences.")
	t.Notes = []page.Text{
		page.Textf("Each of %d parsers is tested on the patterns found for all, "+
			"so it may show a bias here that its own search missed.", len(x.columns)),
		page.Plain("“Shared by” counts the parsers that lean the commoner way."),
	}
	if untested := parsers - len(x.columns); untested > 0 {
		t.Notes = append(t.Notes, page.Textf("There is too little data to test %d of the %d parsers.", untested, parsers))
	}
	if len(x.rows) < x.pool {
		t.Notes = append(t.Notes, page.Textf("Of the %d distinct patterns that lead some parser's findings, these are the %d most widely shared and the %d least.",
			x.pool, matrixRows, matrixRows))
	}
	t.Columns = []page.Column{{Title: "Pattern"}, {Title: "Shared by", Format: page.Count, Meaning: "The most parsers that lean the same way"}}
	for _, m := range x.columns {
		t.Notes = append(t.Notes, analysis.FirstRunNotes(m.parser)...)
		t.Columns = append(t.Columns, analysis.ColumnOf(analysis.ParserCell(m.parser), page.Signed, page.Diverging))
	}
	for _, row := range x.rows {
		cells := []page.Cell{patternCell(row.top().Pattern), page.Num(row.shared)}
		for j, f := range row.cells {
			var cell page.Cell
			if f.Holds() {
				cell = page.Num(math.Log2((float64(f.Parsed) + 0.5) / (float64(f.Gold) + 0.5))).Linked(x.columns[j].link(f))
			}
			cells = append(cells, cell)
		}
		t.Add(cells...)
	}
	if all := len(t.Columns); len(t.DropEmptyColumns().Columns) < all {
		t.Notes = append(t.Notes, page.Plain("Parsers that show none of these biases are left out."))
	}
	r.Page(page.Bias).Add("shared", "Shared biases, and each parser's own", t)
}

// addFinding gives the Overview the most widely shared pattern, other than the one that it has been told of.
func (x *matrix) addFinding(r *page.Report, kind *compare.Kind, parsers int, told bias.Tree) {
	at := slices.IndexFunc(x.rows, func(row matrixRow) bool { return !row.top().Pattern.Equal(told) })
	if at < 0 || x.rows[at].shared < 2 {
		return
	}
	f, shared := x.rows[at].top(), x.rows[at].shared
	who := fmt.Sprintf("%d of the %d", shared, parsers)
	if shared == parsers {
		who = "All " + numeral.Of(shared)
	}
	if parsers == 2 {
		who = "Both"
	}
	r.Findings = append(r.Findings, page.Finding{
		Text: page.Textf("%s %s produce one pattern too %s: %s.",
			who, strings.ToLower(kind.Parsers), howOften(f), f.Pattern.Explain()),
		Evidence: page.At(page.Bias, matrixID(kind)).Marking(patternCell(f.Pattern).Text), Weight: 50,
	})
}

func howOften(f bias.Finding) string {
	if f.Over() {
		return "often"
	}
	return "rarely"
}
