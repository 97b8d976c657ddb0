package domains

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/rankings"
	"github.com/corral/corral/internal/study"
)

// inDomain returns the corpus that the manifest names as in-domain, or nil.
func inDomain(s *study.Results) *study.Corpus {
	for _, c := range s.Corpora {
		if c.ID == s.Manifest.Analyses.Domains.InDomain {
			return c
		}
	}
	return nil
}

// shifts are the differences between a league's scores on the in-domain corpus and on each other.
type shifts struct {
	league  rankings.League
	home    *study.Corpus // the in-domain corpus
	others  []*study.Corpus
	parsers []*study.Parser // those with a score of their own at home, the best there first
	cells   map[shiftKey]shift
	tests   int // how many of the cells have one
}

type shiftKey struct {
	parser *study.Parser
	corpus *study.Corpus
}

// A shift is a parser's score on a corpus less that on the in-domain corpus.
type shift struct {
	significance.Difference
	tested bool
}

// newShifts returns the shifts of each league of one kind that has any.
func newShifts(s *study.Results, columns *analysis.Columns) (all []*shifts) {
	home := inDomain(s)
	if home == nil {
		return nil
	}
	for _, league := range rankings.Leagues(s) {
		if league.Joint() {
			continue
		}
		t := &shifts{league: league, home: home, cells: map[shiftKey]shift{}}
		t.parsers = list.Filter(league.Parsers, func(p *study.Parser) bool { return t.hasScore(p, home) })
		t.parsers = study.BestFirst(t.parsers, league.Metric, []*study.Corpus{home})
		t.others = list.Filter(s.Corpora, func(c *study.Corpus) bool {
			return c != home && slices.ContainsFunc(t.parsers, func(p *study.Parser) bool { return t.hasScore(p, c) })
		})
		if len(t.others) > 0 {
			t.measure(analysis.Bootstrap(s.Study, false), columns)
			all = append(all, t)
		}
	}
	return all
}

// hasScore reports whether a parser has a score on a corpus, other than a 0 for want of output.
func (t *shifts) hasScore(p *study.Parser, c *study.Corpus) bool { return p.On(c).Has(t.league.Metric) }

// measure finds every shift, and adjusts the tests for their number.
func (t *shifts) measure(b significance.Bootstrap, columns *analysis.Columns) {
	m := t.league.Metric
	resample := func(c *study.Corpus) *significance.Sample {
		results := list.Map(t.parsers, func(p *study.Parser) *study.Result { return p.OnSlice("", m, c) })
		whole := analysis.Whole(c, c.Size(t.parsers[0].Kind).Sentences)
		return columns.Resample(b, c.ID, []analysis.Part{whole}, m, t.parsers, results)
	}
	atHome := resample(t.home)
	var tested []shiftKey
	for _, c := range t.others {
		away := resample(c)
		for i, p := range t.parsers {
			if !t.hasScore(p, c) {
				continue
			}
			one := shift{tested: atHome != nil && away != nil && !p.IsReported()}
			if one.tested {
				one.Difference = away.Less(atHome, i)
				tested = append(tested, shiftKey{p, c})
			}
			one.Value = p.Score(m, c).Value - p.Score(m, t.home).Value
			t.cells[shiftKey{p, c}] = one
		}
	}
	t.tests = len(tested)
	for i, adjusted := range significance.Holm(list.Map(tested, func(key shiftKey) float64 { return t.cells[key].P })) {
		one := t.cells[tested[i]]
		one.Adjusted = adjusted
		t.cells[tested[i]] = one
	}
}

// mean returns a parser's average shift over the other test corpora, if it has a score on all of them.
func (t *shifts) mean(p *study.Parser) (float64, bool) {
	corpora := analysis.PreferTested(t.others)
	if len(corpora) < 2 || slices.ContainsFunc(corpora, func(c *study.Corpus) bool { return !t.hasScore(p, c) }) {
		return 0, false
	}
	return study.Mean(corpora, func(c *study.Corpus) float64 { return t.cells[shiftKey{p, c}].Value }), true
}

func (t *shifts) tableID() string { return "domains-shift-" + t.league.ID }

func (t *shifts) report(r *page.Report) {
	kind := t.parsers[0].Kind
	domainsPage(r).Add(kind.ID, kind.Parsers, t.table())
	for _, p := range t.parsers {
		for _, c := range t.others {
			add := r.ResultsOf("domains", c.ID, p.ID, t.league.Metric.Name)
			one, found := t.cells[shiftKey{p, c}]
			if one.tested {
				analysis.AddDifference(add, one.Difference)
			} else if found {
				add("difference", one.Value)
			}
		}
		mean, known := t.mean(p)
		if known {
			r.Result("domains", page.Average, p.ID, t.league.Metric.Name, "difference", mean)
		}
	}
	r.Findings = append(r.Findings, t.findings()...)
}

// mostWithIntervals is the most columns of differences that have room for their intervals.
const mostWithIntervals = 4

// table has the in-domain scores and every shift. The longer list runs down the page.
func (t *shifts) table() *page.Table {
	m := t.league.Metric
	table := &page.Table{
		ID: t.tableID(), Title: fmt.Sprintf("%s: %s on each corpus, less that on %s", t.league.Title, m.Title, t.home.Name),
		Matrix: min(len(t.parsers), len(t.others)) > mostWithIntervals,
	}
	table.Caption = t.caption(!table.Matrix)
	if len(t.cells) < len(t.parsers)*len(t.others) {
		table.Notes = []page.Text{page.Plain("Where an output is missing or invalid, there is no difference and no average.")}
	}
	homeScore := func(p *study.Parser) page.Cell { return analysis.ScoreCell(p, m, t.home) }
	if len(t.parsers) >= len(t.others) {
		table.Columns = []page.Column{analysis.ParserColumn, analysis.ColumnOf(homeCell(t.home), page.Score, page.NoShade)}
		for _, c := range t.others {
			table.Columns = append(table.Columns, analysis.ColumnOf(analysis.CorpusCell(c), page.Signed, page.Diverging))
		}
		table.Columns = append(table.Columns, page.Column{Title: "Average", Meaning: averageMeaning, Format: page.Signed})
		for _, p := range t.parsers {
			cells := list.Map(t.others, func(c *study.Corpus) page.Cell { return t.cell(p, c, !table.Matrix) })
			table.Add(slices.Concat([]page.Cell{analysis.ParserCell(p), homeScore(p)}, cells, []page.Cell{t.meanCell(p)})...)
		}
		return table.DropEmptyColumns()
	}
	table.Columns = []page.Column{analysis.CorpusColumn}
	for _, p := range t.parsers {
		table.Columns = append(table.Columns, analysis.ColumnOf(analysis.ParserCell(p), page.Signed, page.Diverging))
	}
	addRow := func(role page.Role, name page.Cell, cell func(*study.Parser) page.Cell) {
		table.Rows = append(table.Rows, page.Row{Role: role, Cells: slices.Insert(list.Map(t.parsers, cell), 0, name)})
	}
	addRow(page.Header, homeCell(t.home), func(p *study.Parser) page.Cell {
		cell := homeScore(p)
		cell.Text = page.Score.Text(cell.Value) // A score takes no sign.
		return cell
	})
	for _, c := range t.others {
		addRow(page.Body, analysis.CorpusCell(c), func(p *study.Parser) page.Cell { return t.cell(p, c, !table.Matrix) })
	}
	if slices.ContainsFunc(t.parsers, func(p *study.Parser) bool { return t.meanCell(p).IsNumber }) {
		addRow(page.Footer, page.Str("Average"), t.meanCell)
	}
	return table
}

const averageMeaning = "The average difference on the other test corpora; not tested"

func (t *shifts) caption(withIntervals bool) page.Text {
	text := page.Textf("The score on %s in per cent, and how many points higher (+) or lower (−) "+
		"it is on each other corpus.", t.home.Name)
	if t.tests == 0 {
		return text
	}
	if withIntervals {
		text = page.Textf("%v Differences have 95%% intervals.", text)
	}
	text = page.Textf("%v Those that are not significant, allowing for %s, are marked ≈.",
		text, numeral.Counted(t.tests, "test", "tests"))
	return text
}

func (t *shifts) cell(p *study.Parser, c *study.Corpus, withInterval bool) page.Cell {
	one, found := t.cells[shiftKey{p, c}]
	if !found {
		return page.Cell{}
	}
	cell := page.Num(one.Value)
	if one.tested {
		cell = page.MarginCell(one.Difference)
		cell.Strong = false // Most differences between corpora are significant.
	}
	if !withInterval {
		cell.Low, cell.High = 0, 0
	}
	return cell.Linked(analysis.ScoreCell(p, t.league.Metric, c).Link)
}

func (t *shifts) meanCell(p *study.Parser) page.Cell {
	mean, known := t.mean(p)
	return page.Cell{Value: mean, IsNumber: known}
}

// findings names the corpus on which the best parser loses most, if that loss is significant.
func (t *shifts) findings() []page.Finding {
	// The best in the domain may have been lucky there, which would inflate its loss.
	at := slices.IndexFunc(t.league.Parsers, func(p *study.Parser) bool { return !p.Unofficial && !p.IsReported() })
	if at < 0 {
		return nil
	}
	p, m := t.league.Parsers[at], t.league.Metric
	worst := slices.MinFunc(analysis.PreferTested(t.others), func(a, b *study.Corpus) int {
		return cmp.Compare(t.cells[shiftKey{p, a}].Value, t.cells[shiftKey{p, b}].Value)
	})
	loss := t.cells[shiftKey{p, worst}]
	if !loss.tested || !loss.Real() || loss.Value > 0 {
		return nil
	}
	return []page.Finding{{
		Text: page.Textf("Out of domain, %v loses most on %v: %s points from its %s %s on %v.",
			analysis.ParserName(p), analysis.CorpusName(worst), page.Score.Text(-loss.Value),
			page.Score.Text(p.Score(m, t.home).Value), m.Title, analysis.CorpusName(t.home)),
		Evidence: page.At(page.Domains, t.tableID()).Marking(p.Name, worst.Name), Weight: 56,
	}}
}

func shiftMethod(s *study.Results) page.Method {
	text := page.Textf("%v is the in-domain corpus. A difference from it is given only where a parser has a valid "+
		"output, or a published score, on both corpora.", analysis.CorpusName(inDomain(s)))
	if !s.Manifest.Analyses.Off["significance"] {
		text = page.Textf("%v The two corpora have no sentence in common, so each is resampled on its own, %s times. "+
			"Intervals and p are otherwise those of the %v, and Holm's method adjusts p over all the differences in a table.",
			text, numeral.Of(analysis.Bootstrap(s.Study, false).Resamples),
			page.To(page.At(page.Methods, "significance"), "rankings"))
	}
	return page.Method{ID: "domains", Title: "Domains", Paragraphs: []page.Text{text}}
}
