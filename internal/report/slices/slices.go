// Package slices scores, ranks and tests the parsers on sets of sentences that the
// manifest defines, and shows where the ranking differs from that on all sentences.
//
// Package study divides each corpus and sums the counts of each slice. Here a slice
// is treated like a corpus. Where several corpora have it, its sentences are pooled:
// a mean over corpora would give one corpus's two questions the weight of another's
// two hundred. Which metric ranks, and which corpora have a slice, is known only at
// the end, so each sentence's counts are kept until then.
package slices

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/rankings"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis.
func New() analysis.Analysis {
	var columns analysis.Columns
	var slicings []*slicing
	return analysis.Analysis{
		Name: "slices", Page: page.Slices, Skippable: analysis.Always,
		Needs: "`slices`, which divide the sentences by a comment, a file, a pattern or unseen words",
		Observe: func(d *study.Data) {
			if d.Corpus.Divisions != nil {
				columns.Observe(d)
			}
		},
		Finish: func(s *study.Results) {
			for i := range s.Manifest.Slicings {
				slicings = append(slicings, newSlicing(s, &s.Manifest.Slicings[i], &columns))
			}
			columns = analysis.Columns{}
		},
		Report: func(s *study.Results, r *page.Report) {
			for _, one := range slicings {
				one.report(r)
			}
			addToParsers(r, slicings)
			p := r.Find(page.Slices, "")
			if p != nil {
				p.Lead = page.Plain("Does the ranking hold on every kind of sentence?")
				r.Methods = append(r.Methods, method(s.Study, slicings))
			}
		},
	}
}

// A slicing is one of the manifest's ways of dividing the sentences, with all that it shows.
type slicing struct {
	*manifest.Slicing
	study     *study.Results
	corpora   []*study.Corpus // those that it divides
	divisions map[*study.Corpus]study.Division
	values    []string // in the order of tables
	resamples int

	overall  []*comparison // for each league, on the test corpora together
	byCorpus []*comparison // for each league and corpus, if there are several
}

func newSlicing(results *study.Results, listed *manifest.Slicing, columns *analysis.Columns) *slicing {
	s := &slicing{Slicing: listed, study: results, divisions: map[*study.Corpus]study.Division{}}
	s.values = results.SliceValues(listed)
	sets := 0
	for _, c := range results.Corpora {
		division, found := c.Division(listed)
		if found {
			s.corpora, s.divisions[c] = append(s.corpora, c), division
			sets += len(division.Slices)
		}
	}
	tests := tester{columns, analysis.BootstrapOver(results.Study, sets)}
	s.resamples = tests.Resamples
	for _, league := range rankings.Leagues(results) {
		corpora := list.Filter(s.corpora, func(c *study.Corpus) bool { return s.applies(league, c) })
		if len(corpora) == 0 {
			continue
		}
		s.overall = append(s.overall, s.compare(tests, league, analysis.PreferTested(corpora)))
		for i := 0; len(corpora) > 1 && i < len(corpora); i++ {
			s.byCorpus = append(s.byCorpus, s.compare(tests, league, corpora[i:i+1]))
		}
	}
	isEmpty := func(c *comparison) bool { return len(c.slices) == 0 }
	s.overall, s.byCorpus = list.Without(s.overall, isEmpty), list.Without(s.byCorpus, isEmpty)
	return s
}

// applies reports whether a league's metric is measured on the sentences that were divided.
func (s *slicing) applies(league rankings.League, c *study.Corpus) bool {
	return !slices.ContainsFunc(league.Parsers, func(p *study.Parser) bool {
		otherSentences := !league.Metric.Common && c.Size(p.Kind).Sentences != s.divisions[c].Sentences
		return otherSentences || !c.Measures(p.Kind, league.Metric)
	})
}

// parts returns what each of the corpora has of the slice with the given value.
func (s *slicing) parts(value string, corpora []*study.Corpus) (parts []analysis.Part) {
	name := study.SliceName(s.Slicing, value)
	for _, c := range corpora {
		division := s.divisions[c]
		at := slices.IndexFunc(division.Slices, func(slice compare.Slice) bool { return slice.Name == name })
		if at >= 0 {
			parts = append(parts, analysis.Part{Corpus: c, Sentences: division.Slices[at].Sentences, Of: division.Sentences})
		}
	}
	return parts
}

func corporaOf(parts []analysis.Part) []*study.Corpus {
	return list.Map(parts, func(part analysis.Part) *study.Corpus { return part.Corpus })
}

func sizeOf(parts []analysis.Part) (sentences int) {
	for _, part := range parts {
		sentences += len(part.Sentences)
	}
	return sentences
}

func (s *slicing) report(r *page.Report) {
	s.addCounts(r)
	if len(s.overall)+len(s.byCorpus) == 0 {
		return
	}
	p, title := r.Page(page.Slices), "By "+s.Name
	several := len(list.Distinct(list.Map(slices.Concat(s.overall, s.byCorpus), (*comparison).leagueID))) > 1
	titleOf := func(c *comparison) string {
		if several {
			return title + ": " + c.league.Noun()
		}
		return title
	}
	p.Add("by-"+s.Name, title, s.introduction())
	for _, c := range s.overall {
		section := "by-" + s.Name
		if several {
			section += "-" + c.league.ID
		}
		p.Add(section, titleOf(c), c.blocks()...)
		r.Findings = append(r.Findings, c.findings()...)
		if !slices.ContainsFunc(s.byCorpus, c.isLike) {
			c.addRanks(r)
		}
	}
	for _, c := range s.byCorpus {
		c.addRanks(r)
		fold := page.Folded{Title: titleOf(c), Blocks: c.briefBlocks()}
		analysis.CorpusPage(r, c.corpora[0]).Add("slices", "Slices", fold)
	}
}

// introduction says how the sentences are divided, and which are left over.
func (s *slicing) introduction() page.Text {
	text := s.definition()
	left, numbered := 0, false
	for _, division := range s.divisions {
		numbered = numbered || division.Numbered
		left += division.Sentences
		for _, slice := range division.Slices {
			left -= len(slice.Sentences)
		}
	}
	if numbered {
		text = page.Textf("%v Values that could give away the text of a hidden corpus are numbered.", text)
	}
	if left > 0 {
		text = page.Textf("%v That leaves %s in no slice.", text, numeral.Counted(left, "sentence", "sentences"))
	}
	if len(s.corpora) < len(s.study.Corpora) {
		text = page.Textf("%v These slices are found in %d of the %d corpora.", text, len(s.corpora), len(s.study.Corpora))
	}
	if len(s.byCorpus) > 0 {
		text = page.Textf("%v The corpora are pooled here, so a slice may be easier just for having more of an "+
			"easy corpus. %v", text, s.corpusLinks())
	}
	return text
}

// corpusLinks leads to the slices of each corpus.
func (s *slicing) corpusLinks() page.Text {
	corpora := list.Distinct(list.Map(s.byCorpus, func(c *comparison) *study.Corpus { return c.corpora[0] }))
	if len(corpora) > analysis.MostTabs {
		return page.Plain("Each corpus's page has its slices alone.")
	}
	links := list.Map(corpora, func(c *study.Corpus) page.Span {
		return page.To(page.Link{Page: page.Corpus, Subject: c.ID, Anchor: "slices"}, c.Name)
	})
	return page.Textf("Each corpus's page has its slices alone: %v.", page.Join(links, ", "))
}

func (s *slicing) definition() page.Text {
	var source page.Text
	switch {
	case s.Pattern != "":
		return page.Textf("Sentences are divided by whether their gold matches %v.", page.As(page.Code, s.Pattern))
	case s.Unseen != nil:
		return page.Textf("Sentences are divided by how many of their words do not occur in %v.",
			s.files(func(c *study.Corpus) []manifest.File { return s.Unseen[c.ID] }, "the training data of their corpus"))
	case s.Files != nil:
		sideFile := func(c *study.Corpus) []manifest.File { return []manifest.File{s.Files[c.ID]} }
		source = page.Textf("their line in %v", s.files(sideFile, "a file for each corpus"))
	default:
		source = page.Textf("the gold's comment %v", page.As(page.Code, "# "+s.Comment))
	}
	if s.Match != nil {
		return page.Textf("Sentences are divided by what %v finds in %v.", page.As(page.Code, s.Match.String()), source)
	}
	return page.Textf("Sentences are divided by %v.", source)
}

// files names the file that the corpora share or, if they have several, describes them.
func (s *slicing) files(of func(*study.Corpus) []manifest.File, description string) page.Span {
	files := slices.Compact(slices.Concat(list.Map(s.corpora, of)...))
	if len(files) == 1 {
		return page.As(page.Code, files[0].Name)
	}
	return page.Span{Text: description}
}

func method(s *study.Study, slicings []*slicing) page.Method {
	m := page.Method{ID: "slices", Title: "Slices", Paragraphs: []page.Text{
		page.Plain("A slice is a set of sentences that is scored and ranked like a corpus, and is in no average. " +
			"Which sentences it holds depends on the gold and the manifest, and never on a parser. Where several " +
			"test corpora have a slice, their counts are added up, and so are those of “all sentences” beside it; a " +
			"parser that lacks a valid output on one of those corpora then has no score. A word is unseen if the " +
			"training data lacks that very form, in that case; punctuation counts, and so does each repetition."),
	}}
	if s.Manifest.Analyses.Off["significance"] {
		return m
	}
	resamples := slices.Min(list.Map(slicings, func(s *slicing) int { return s.resamples }))
	m.Paragraphs = append(m.Paragraphs, page.Textf("Intervals and tests are those of the %v, drawn from the slice "+
		"alone, with at least %s resamples. Two parsers change places significantly if the one that is behind on all "+
		"sentences is ahead on a slice, with an adjusted p that is still below 0.05 when it is multiplied by the "+
		"number of slices that were tested.",
		page.To(page.At(page.Methods, "significance"), "rankings"), numeral.Of(resamples)))
	return m
}
