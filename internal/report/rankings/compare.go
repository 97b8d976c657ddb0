package rankings

import (
	"slices"

	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// Compare returns the analysis behind the Compare page. It stores what package pair
// needs to compare any two parsers, and itself compares only the best two of each field.
func (g *Group) Compare() analysis.Analysis {
	var corpora []packedCorpus
	return analysis.Analysis{
		Name: "compare", Page: page.Compare, Skippable: analysis.Always,
		Needs: "two `parsers` with output that are scored on the same gold, and the analysis `significance`",
		Observe: func(d *study.Data) {
			if !d.Manifest.Analyses.Off["significance"] && (len(d.Entries) > 1 || testsReaders(d.Study)) {
				corpora = append(corpora, packCorpus(d))
			}
		},
		Report: func(_ *study.Results, r *page.Report) {
			if corpora != nil {
				newPairStore(g.standings, corpora).report(r)
			}
		},
	}
}

// testsReaders reports whether the counts are to be stored even without a pair, for the tests of the page Your parser.
// Those of a hidden corpus would then be given away for nothing.
func testsReaders(s *study.Study) bool {
	off := s.Manifest.Analyses.Off
	return !off["your_parser"] && !off["sentences"] && !s.HasHidden()
}

func (s *pairStore) report(r *page.Report) {
	var shown []*pair.Comparison
	for _, c := range s.contests {
		best := s.bestPair(c)
		if best == nil {
			continue
		}
		for best.Step() {
		}
		blocks := []page.Block{best.Verdict()}
		for _, table := range best.Tables(c.id) {
			blocks = append(blocks, table)
		}
		p := r.Page(page.Compare)
		if shown == nil {
			fallback := page.Plain("Choosing a pair needs JavaScript. The comparison of the best two follows.")
			p.Add("pair", "", slices.Insert(blocks, 0, page.Block(page.Widget{Name: "compare", Fallback: fallback}))...)
		} else {
			p.Add("best", "Other leading pairs", page.Folded{Title: c.title + ": " + best.Title(), Blocks: blocks})
		}
		shown = append(shown, best)
		addMistakes(r, c, best)
	}
	if shown != nil || testsReaders(s.Study) {
		r.Attachments = append(r.Attachments, s.attachments()...)
	}
	if shown == nil {
		return
	}
	analysis.AttachEngine(r)
	r.Attachments = append(r.Attachments, page.Attach("compare/menus", s.menus(shown[0].Choice())))
	// Only heads have types of mistake, and discontinuous trees have none.
	hasMistakes := slices.ContainsFunc(s.catalog.Corpora, func(c pair.Corpus) bool { return c.Cases != nil })
	lead := "How far apart are two parsers, and on which sentences does each win?"
	if hasMistakes {
		lead = "How far apart are two parsers, which mistakes set them apart, and on which sentences does each win?"
	}
	r.Page(page.Compare).Lead = page.Plain(lead)
	r.Methods = append(r.Methods, compareMethod(hasMistakes))
}

// bestPair compares the best two parsers that are compared within a contest unless the reader asks otherwise, or is nil.
func (s *pairStore) bestPair(c *contest) *pair.Comparison {
	var earlier []int
	for second, p := range s.parsers {
		// The other settings of a grid come last, and so are chosen only where it has no rival.
		entered := slices.Contains(c.entrants, p) || p.Grid != nil && slices.Contains(c.entrants, p.Grid.Best)
		if p.IsReported() || !entered {
			continue
		}
		for _, first := range earlier {
			choice := pair.Choice{A: s.parsers[first].ID, B: p.ID}
			comparison, err := s.catalog.Compare(choice, s.results[first], s.results[second])
			if err == nil && comparison.Field() == c.id {
				return comparison
			}
		}
		earlier = append(earlier, second)
	}
	return nil
}

// addMistakes adds a pair's table of mistakes to results.tsv, and its clearest row to the findings.
func addMistakes(r *page.Report, c *contest, best *pair.Comparison) {
	rows, _ := best.Mistakes()
	choice := best.Choice()
	for _, row := range rows {
		add := r.ResultsOf(c.analysis("mistakes"), page.Average, choice.A+">"+choice.B, row.String())
		add("only_first", float64(row.Sides[0].Only))
		add("only_second", float64(row.Sides[1].Only))
		add("mistagged_first", float64(row.Sides[0].MisTagged))
		add("mistagged_second", float64(row.Sides[1].MisTagged))
		add("p", row.P)
		add("p_holm", row.Adjusted)
	}
	// As words are not independent, a finding asks for far more than the usual level.
	if len(rows) == 0 || rows[0].Adjusted >= page.LeastP {
		return
	}
	row, names, worse := rows[0], best.Names(), 0
	if row.Sides[1].Only > row.Sides[0].Only {
		worse = 1
	}
	r.Findings = append(r.Findings, page.Finding{
		Text: page.Textf("The mistake that most clearly sets %v and %v apart is %s. "+
			"%s makes it on %s words where the other does not, and %s on %s.",
			names[0], names[1], mark.MistakeTitle(row.Type),
			names[worse].Text, numeral.Of(row.Sides[worse].Only), names[1-worse].Text, numeral.Of(row.Sides[1-worse].Only)),
		Evidence: page.At(page.Compare, pair.TableID(c.id, pair.MistakesTable)), Weight: 50,
	})
}

// menus are the choices that assets/widgets/compare.js offers. It needs no engine to read them.
type menus struct {
	Parsers []option `json:"parsers"`
	Metrics []option `json:"metrics"`
	Corpora []option `json:"corpora"`
	// Written is the address of the comparison that the page itself holds.
	Written string `json:"written"`
}

type option struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Group string `json:"group,omitempty"`
}

func (s *pairStore) menus(written pair.Choice) menus {
	m := menus{Written: written.String()}
	// The settings of a grid are easier to find in their own order than by rank.
	isListed := (*study.Parser).Listed
	parsers := slices.Concat(list.Filter(s.parsers, isListed), list.Without(s.Parsers, isListed))
	for _, p := range list.Without(parsers, (*study.Parser).IsReported) {
		group := p.Kind.Parsers
		if !p.Listed() {
			group = "Other settings of " + p.Grid.Series
		}
		m.Parsers = append(m.Parsers, option{p.ID, p.Name, group})
	}
	for _, r := range s.rankings {
		if !slices.ContainsFunc(m.Metrics, func(o option) bool { return o.ID == r.metric.Name }) {
			m.Metrics = append(m.Metrics, option{r.metric.Name, r.metric.Title, r.contest.title})
		}
	}
	for i, scope := range s.catalog.Scopes {
		group := ""
		if i > 0 && scope.IsAverage {
			group = "Groups"
		} else if i > 0 && len(s.Averages) > 1 {
			group = "Corpora"
		}
		m.Corpora = append(m.Corpora, option{scope.ID, scope.Name, group})
	}
	if len(s.Corpora) == 1 {
		m.Corpora = []option{{ID: study.Overall, Name: s.Corpora[0].Name}}
	}
	return m
}

func (s *pairStore) attachments() []page.Attachment {
	files := make([]page.Attachment, len(s.parsers))
	par.For(len(files), func(i int) { files[i] = page.AttachBytes(pair.ResultsFile(i), s.results[i].Bytes()) })
	return append(files, page.AttachBytes(pair.CatalogFile, s.catalog.Bytes()))
}

func compareMethod(hasMistakes bool) page.Method {
	method := page.Method{ID: "compare", Title: "Comparing two parsers", Paragraphs: []page.Text{
		page.Plain("Differences are tested by the bootstrap of the rankings, with the same resamples, and a pair that " +
			"Rankings has tested has the same adjusted p here. Rankings has no tests for the settings of a grid other " +
			"than the best, nor on a single corpus for a metric that does not rank the parsers. There, p is multiplied " +
			"by the number of pairs (Bonferroni), which never finds more than Holm's method would."),
	}}
	if !hasMistakes {
		return method
	}
	method.Citations = []page.Citation{analysis.MatsuzakiTsujii, analysis.McNemar}
	method.Paragraphs = append(method.Paragraphs,
		page.Plain("Each wrong head is classed by the gold tags of the word, its correct head and the chosen head. "+
			"Universal tags stay whole, and others are cut to two letters. Trees are first turned into dependencies by "+
			"head rules; parsers of different kinds are compared in basic Stanford Dependencies."),
		page.Plain("For each type, McNemar's test with continuity correction runs on the words where just one of the two "+
			"parsers makes that mistake, pooled over those of the chosen corpora that both have parsed. A word does not "+
			"count if either parse failed, or split the word or its chosen head differently from the gold. Holm's method "+
			"adjusts p over all the pair's types. The test takes words to be independent, which those of one sentence are "+
			"not, so a p near 0.05 should be read with caution. Mistakes and sentences are those of a parser's first run."),
	)
	return method
}
