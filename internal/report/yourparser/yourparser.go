// Package yourparser makes the page on which readers score their own output. It stores
// what package submission needs for that, beside the gold of the Sentences page.
package yourparser

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/engine/submission"
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// A packedCorpus is what is kept of a corpus whose text may be shown.
type packedCorpus struct {
	clues       []string
	rests       map[*compare.Kind]store.Section
	gappedTrees bool // its gold trees may be discontinuous, so that no view sees them
}

// New returns the analysis. It must come after those of Sentences and Compare.
func New() analysis.Analysis {
	corpora := map[*study.Corpus]packedCorpus{}
	return analysis.Analysis{
		Name: "your_parser", Page: page.YourParser, Skippable: analysis.Always,
		Needs: "the gold that the Sentences page holds, and so a corpus without `text: hidden`",
		Quote: func(text study.Text) {
			if !text.Manifest.Analyses.Off["sentences"] {
				corpora[text.Corpus] = pack(text)
			}
		},
		Report: func(s *study.Results, r *page.Report) {
			if r.Sentences != nil {
				report(s, r, corpora)
			}
		},
	}
}

func pack(text study.Text) packedCorpus {
	c := packedCorpus{rests: map[*compare.Kind]store.Section{}}
	for _, kind := range list.Filter(compare.Kinds, text.Corpus.Has) {
		c.clues, c.rests[kind] = submission.Clues(text.Gold(kind)), explorer.PackRest(text, text.Gold(kind))
	}
	_, continuous := study.GoldOf[*constituency.Gold](text.Data)
	c.gappedTrees = text.Corpus.Has(compare.Trees) && !continuous
	return c
}

func report(s *study.Results, r *page.Report, corpora map[*study.Corpus]packedCorpus) {
	parsers := inOrder(s)
	stored := newCatalog(s, parsers)
	stored.HasTests = slices.ContainsFunc(r.Attachments, func(a page.Attachment) bool { return a.Name == pair.CatalogFile })
	for i, c := range s.Corpora {
		layers, packed := r.Sentences.Layers[i], corpora[c]
		kinds := 0
		for kind, rest := range packed.rests {
			at := slices.IndexFunc(layers, func(l store.Layer) bool { return l.Scale == kind.ID })
			if at >= 0 && rest != nil {
				layers[at].Benchmark = newBenchmark(c, kind, rest, parsers).Bytes()
				kinds++
			}
		}
		if kinds > 0 {
			converts := slices.ContainsFunc(compare.Kinds, func(kind *compare.Kind) bool { return c.Measures(kind, view.BasicUAS) })
			hasGolds := kinds == len(packed.rests) && (!packed.gappedTrees || kinds > 1)
			stored.Corpora[i] = submission.Corpus{Clues: packed.clues, MeanGroup: c.MeanGroup, Dev: c.Dev, Stanford: converts && hasGolds}
		}
	}
	if !slices.ContainsFunc(stored.Corpora, func(c submission.Corpus) bool { return c.Clues != nil }) {
		return
	}
	r.Attachments = append(r.Attachments, page.AttachBytes(submission.CatalogFile, stored.Bytes()))
	addPage(r, s.HasHidden())
}

// inOrder returns the listed parsers of each kind from the best down, and then the rest.
func inOrder(s *study.Results) (parsers []*study.Parser) {
	for _, kind := range compare.Kinds {
		parsers = append(parsers, s.Ranked(kind)...)
	}
	return append(parsers, list.Without(s.Parsers, (*study.Parser).Listed)...)
}

func newCatalog(s *study.Results, parsers []*study.Parser) *submission.Catalog {
	stored := &submission.Catalog{Corpora: make([]submission.Corpus, len(s.Corpora)), RankBy: make([]string, len(compare.Kinds))}
	for _, p := range parsers {
		stored.Entries = append(stored.Entries, submission.Entry{
			ID: p.ID, Name: p.Name, Kind: p.Kind.ID, Track: p.Track, Flags: analysis.ParserCell(p).Flags,
			Ranked: p.Listed() && !p.Unofficial, Reported: p.IsReported(),
		})
	}
	for i, kind := range compare.Kinds {
		if m := s.RankBy(kind); m != nil {
			stored.RankBy[i] = m.Name
		}
	}
	if s.HeadRules != nil {
		stored.HeadRules = s.HeadRules.Table
	}
	return stored
}

func newBenchmark(c *study.Corpus, kind *compare.Kind, rest store.Section, parsers []*study.Parser) *submission.Benchmark {
	b := &submission.Benchmark{Kind: kind.ID, Rest: rest, Documents: c.Documents}
	for _, m := range list.Filter(catalog.MetricsOf(kind), func(m *compare.Metric) bool { return c.Measures(kind, m) }) {
		scores := list.Map(parsers, func(p *study.Parser) float64 {
			score := p.Score(m, c)
			if p.Kind != kind || !score.Known {
				return submission.NoScore
			}
			return score.Value
		})
		b.Metrics = append(b.Metrics, submission.Scores{Metric: m.Name, ByEntry: scores})
	}
	return b
}

func addPage(r *page.Report, hasHidden bool) {
	about := page.Textf("%v The report's own code scores your files here, by the same rules as the entries, "+
		"and forgets them when you close or reload the page. A file may be in any format that the entries may use, and gzipped.",
		page.As(page.Strong, "Nothing leaves your browser."))
	if hasHidden {
		about = append(about, page.Span{Text: " The report holds no gold of a hidden corpus, so no file can be scored on one."})
	}
	p := r.Page(page.YourParser)
	p.Lead = page.Plain("How would your own parser do on these corpora?")
	p.Add("score", "", about, page.Widget{Name: "your-parser", Fallback: page.Plain("Scoring your files needs JavaScript.")})
}
