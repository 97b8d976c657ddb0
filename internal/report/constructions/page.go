package constructions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/suite"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/strengths"
	"github.com/corral/corral/internal/study"
)

// enoughMatches is the fewest matches in the gold for which a built-in construction is shown unfolded.
const enoughMatches = 10

var (
	flagFew = page.Flag{
		Sign:    "s",
		Meaning: fmt.Sprintf("The gold has fewer than %d matches, so these scores say little.", enoughMatches),
	}
	flagNever = page.Flag{
		Sign:    "z",
		Meaning: "The output has no match at all. It may lack a label, a subtype or a feature that the pattern asks for.",
	}
)

func report(sets []*set, results *study.Results, r *page.Report) {
	for _, s := range sets {
		hasCounts := func(p *study.Parser) bool { return p.HasScores() && s.tallies.Pool(s.corpora, p) != nil }
		section := section{set: s, parsers: list.Filter(results.Ranked(s.kind), hasCounts)}
		if len(section.parsers) == 0 || s.failed {
			continue
		}
		section.pooled = analysis.PreferTested(s.corpora)
		for _, c := range s.reportedApart() {
			s.addRows(r, results, c.ID, []*study.Corpus{c})
		}
		s.addRows(r, results, page.Average, section.pooled)
		s.noteUnmatched(r, results)
		section.addTo(r)
	}
	p := r.Find(page.Constructions, "")
	if p != nil {
		p.Lead = page.Textf("Which parser gets which construction right? Each is a pattern that is matched in the "+
			"gold and in every parse, and a match is correct if both have it (%v).",
			page.To(page.At(page.Methods, name), "method"))
		r.Methods = append(r.Methods, method())
	}
}

// reportedApart returns the corpora that get rows and a table of their own. For a
// suite on many corpora, those would make up a seventh of the site.
func (s *set) reportedApart() []*study.Corpus {
	const mostForSuite = 12
	if s.builtin && len(s.corpora) > mostForSuite {
		return nil
	}
	return s.corpora
}

// noteUnmatched points out each of the manifest's patterns that no gold sentence matches.
func (s *set) noteUnmatched(r *page.Report, results *study.Results) {
	fix := "check its labels; " + pattern.LanguageFor(s.kind).LabelHint
	for _, c := range s.constructions {
		if !s.builtin && s.goldMatches(c, s.corpora) == 0 {
			r.Problems = append(r.Problems, problem.Problem{
				Severity: problem.Note, File: results.Manifest.File, Line: c.Line,
				Cause: fmt.Sprintf("the pattern of %q matches nothing in the gold", c.ID), Fix: fix,
			})
		}
	}
}

func (s *set) goldMatches(c *construction, corpora []*study.Corpus) int {
	sum := 0
	for _, corpus := range corpora {
		sum += s.gold[corpus][c.index]
	}
	return sum
}

// A section shows one set.
type section struct {
	*set
	parsers []*study.Parser // the best first
	pooled  []*study.Corpus
}

// heading returns the id and the title of the section.
func (s section) heading() (id, title string) {
	if s.builtin {
		return "constructions-" + suite.For[s.kind].ID, "Common constructions: " + suite.For[s.kind].Labels
	}
	return "constructions-" + s.kind.ID, "This study's constructions: " + strings.ToLower(s.kind.Output)
}

func (s section) addTo(r *page.Report) {
	id, title := s.heading()
	isRare := func(c *construction) bool { return s.builtin && s.goldMatches(c, s.pooled) < enoughMatches }
	common, rare := slices.DeleteFunc(slices.Clone(s.constructions), isRare), list.Filter(s.constructions, isRare)

	var blocks []page.Block
	if len(common) > 0 {
		view := func(suffix string, corpora []*study.Corpus) []page.Block {
			return []page.Block{s.overview(id+"-f1"+suffix, common, corpora)}
		}
		blocks = append(analysis.CorpusTabs("All", s.pooled, s.corpora, view), s.details(common)...)
	}
	if len(rare) > 0 {
		blocks = append(blocks, page.Folded{
			Title: fmt.Sprintf("%s with fewer than %d matches in the gold",
				numeral.Counted(len(rare), "construction", "constructions"), enoughMatches),
			Blocks: append([]page.Block{s.overview(id+"-rare", rare, s.pooled)}, s.details(rare)...),
		})
	}
	r.Page(page.Constructions).Add(id, title, blocks...)
	strengths.Add(r, s.breakdown())
	for _, c := range common {
		offer := store.Mark{Key: pattern.All.Mark(c.Pattern), Title: c.Name, Group: "Construction", Kind: s.kind.ID}
		r.ForSentences.Marks = append(r.ForSentences.Marks, offer)
	}

	// Corpora that are too many for tabs have the table on their own pages.
	if len(s.corpora) > analysis.MostTabs && len(common) > 0 {
		for _, c := range s.reportedApart() {
			table := s.overview(id+"-f1-on-"+c.ID, common, []*study.Corpus{c})
			analysis.CorpusPage(r, c).Add(id, title, page.Folded{Title: table.Title, Blocks: []page.Block{table}})
		}
	}
}

// breakdown sets each parser against the field, on the constructions that are common enough to tell.
// A parser that lacks an output would trail on all of them for that alone, so it takes no part.
func (s section) breakdown() strengths.Breakdown {
	common := list.Filter(s.constructions, func(c *construction) bool { return s.goldMatches(c, s.pooled) >= enoughMatches })
	whole := list.Filter(s.parsers, func(p *study.Parser) bool { return len(analysis.Absences(p, s.pooled...)) == 0 })
	b := strengths.Breakdown{
		By: "construction", Plural: "constructions", Unit: "points of F1", Format: page.Decimal1, Best: page.Highest,
		Subjects: whole, Field: whole,
		Value: func(p *study.Parser, i int) (float64, bool) {
			score, known := s.scoreOf(common[i], p, s.pooled)
			return score.F1, known
		},
		Link: func(p *study.Parser, i int) page.Link {
			return page.At(page.Constructions, "scores-on-"+s.idOf(common[i])).Marking(p.Name)
		},
	}
	if !s.builtin {
		b.By = "construction of this study"
	}
	for _, c := range common {
		b.Items = append(b.Items, c.Name)
	}
	return b
}

// overview returns the F1 of every parser on each of some constructions.
func (s section) overview(id string, constructions []*construction, corpora []*study.Corpus) *page.Table {
	t := &page.Table{
		ID: id, Title: "F1 by construction, " + analysis.Pooled(corpora), Matrix: len(s.parsers) > 6,
		Caption: page.Plain("Each parser's F1 on the matches of each pattern. The best parsers overall come first.").
			Aside("Each score links to its sentences, and each name to its example, with precision, recall and intervals."),
		Columns: []page.Column{{Title: "Construction"}, {Title: "In the gold", Meaning: "Matches", Format: page.Count}},
	}
	for _, p := range s.parsers {
		t.Columns = append(t.Columns, analysis.ColumnOf(analysis.ParserCell(p), page.Decimal1, page.Heat))
	}
	for _, c := range constructions {
		matches := s.goldMatches(c, corpora)
		cells := []page.Cell{
			page.Str(c.Name).Linked(page.At(page.Constructions, s.idOf(c))),
			analysis.CountCell(matches, analysis.Query(s.parsers[0], corpora), pattern.InGold.Mark(c.Pattern)).
				FlaggedIf(matches < enoughMatches, flagFew),
		}
		for _, p := range s.parsers {
			score, _ := s.scoreOf(c, p, corpora)
			cell := page.Cell{Value: score.F1, IsNumber: score.Gold+score.Predicted > 0}
			cells = append(cells, s.linked(cell, c, p, corpora, score))
		}
		t.Add(cells...)
	}
	return t
}

// linked returns the cell of an F1 with its link and its flags.
func (s section) linked(cell page.Cell, c *construction, p *study.Parser, corpora []*study.Corpus, score score) page.Cell {
	if !cell.IsNumber {
		return cell
	}
	absences := analysis.Absences(p, corpora...)
	never := score.Predicted == 0 && score.Gold >= enoughMatches && len(absences) == 0
	query := analysis.Query(p, corpora)
	query.Mark = pattern.All.Mark(c.Pattern)
	return cell.Linked(query.Link()).Flagged(absences...).FlaggedIf(never, flagNever)
}

func (s section) idOf(c *construction) string { return "construction-" + s.kind.ID + "-" + c.ID }

// details offers each construction's pattern, example and full scores.
func (s section) details(constructions []*construction) []page.Block {
	var tabs []page.Tab
	for _, c := range constructions {
		blocks := []page.Block{page.Textf("Pattern: %v", page.As(page.Code, c.Pattern))}
		if c.example != nil {
			blocks = append(blocks, &page.Example{
				ID: "example-of-" + s.idOf(c), Title: c.Name, Caption: c.example.caption,
				Panels: []diagram.Panel{c.example.panel},
			})
		}
		tabs = append(tabs, page.Tab{ID: s.idOf(c), Title: c.Name, Blocks: append(blocks, s.scores(c))})
	}
	return []page.Block{page.Tabs{Label: "Construction", Tabs: tabs}}
}

// caveat warns, where the rankings resample whole documents, that the intervals here do not.
func (s section) caveat() string {
	if !slices.ContainsFunc(s.pooled, func(c *study.Corpus) bool { return c.Documents != nil }) {
		return ""
	}
	return " Unlike those of the rankings, they do not allow for documents, and may be too narrow."
}

// scores returns every parser's full scores on one construction.
func (s section) scores(c *construction) *page.Table {
	rate := func(title, meaning string, shade page.Shade) page.Column {
		return page.Column{Title: title, Meaning: meaning, Format: page.Decimal1, Best: page.Highest, Shade: shade}
	}
	t := &page.Table{
		ID: "scores-on-" + s.idOf(c), Title: c.Name + ", " + analysis.Pooled(s.pooled),
		Caption: page.Textf("The gold has %s. Ranges are 95%% intervals, which take the sentences as independent.%s",
			numeral.Counted(s.goldMatches(c, s.pooled), "match", "matches"), s.caveat()).
			Aside("Each number links to its sentences."),
		Columns: []page.Column{
			analysis.ParserColumn,
			rate("Precision", "The share of the parser's matches that the gold has", page.NoShade),
			rate("Recall", "The share of the gold's matches that the parser has", page.NoShade),
			rate("F1", "The harmonic mean of precision and recall", page.Interval),
			{Group: "Matches", Title: "Correct", Meaning: "Both have them", Format: page.Count},
			{Group: "Matches", Title: "Missed", Meaning: "Only the gold has them", Format: page.Count},
			{Group: "Matches", Title: "False", Meaning: "Only the parser has them", Format: page.Count},
		},
	}
	for _, p := range s.parsers {
		score, known := s.scoreOf(c, p, s.pooled)
		if !known {
			t.Add(append([]page.Cell{analysis.ParserCell(p)}, make([]page.Cell, len(t.Columns)-1)...)...)
			continue
		}
		count := func(n float64, subset pattern.Subset) page.Cell {
			return analysis.CountCell(n, analysis.Query(p, s.pooled), subset.Mark(c.Pattern))
		}
		missed, wrong := count(score.Gold-score.Correct, pattern.Missed), count(score.Predicted-score.Correct, pattern.False)
		t.Add(analysis.ParserCell(p), score.precision().Linked(wrong.Link), score.recall().Linked(missed.Link),
			s.linked(score.f1(), c, p, s.pooled, score), count(score.Correct, pattern.Correct), missed, wrong)
	}
	return t
}

func method() page.Method {
	return page.Method{
		ID: name, Title: "Constructions",
		Paragraphs: []page.Text{
			page.Plain("A construction is a pattern, in Tregex for trees and in Grew for dependencies, which is " +
				"matched in the gold and in each parse. In trees, a match is a choice of the pattern's first node and " +
				"of its named ones, each known by its label and its span over the scored words. In dependencies, it " +
				"is the words that the pattern items name. A match is correct if both sides have it. The parser's own " +
				"tags and features count. This measures on running text what Rimell et al. and Nivre et al. measured " +
				"on chosen sentences."),
			page.Plain("Counts are pooled over the corpora. A failed parse and a missing or invalid output miss all " +
				"their matches. Intervals are Wilson's, widened as far as the matches of one sentence stand or fall " +
				"together. Sentences are taken as independent, even those of one document. " +
				"The interval of F1 comes from the share of all matches that are correct. With several runs, scores " +
				"and the ends of intervals are means over the runs. The intervals are not paired tests: two parsers " +
				"may differ though theirs overlap."),
		},
		Citations: []page.Citation{analysis.LevyAndrew, analysis.Guillaume, analysis.Rimell, analysis.NivreUnbounded},
	}
}
