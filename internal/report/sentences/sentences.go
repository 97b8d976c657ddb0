// Package sentences makes the Sentences page: the stored parses, and the engine that draws them.
package sentences

import (
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis. It must come after those that add to page.Report.ForSentences.
func New() analysis.Analysis {
	var corpora []*explorer.Corpus
	return analysis.Analysis{
		Name: "sentences", Page: page.Sentences, Skippable: analysis.Always,
		Needs: "a parser's `output` on a corpus without `text: hidden`, and room for it under `analyses.sentences.drawings`",
		Start: func(s *study.Study) { corpora = make([]*explorer.Corpus, len(s.Manifest.Corpora)) },
		Quote: func(text study.Text) { corpora[text.Corpus.Index] = explorer.PackCorpus(text, errorLabels(text)) },
		Report: func(s *study.Results, r *page.Report) {
			report(r, explorer.NewStore(s, corpora, r.ForSentences), s.Manifest.Analyses.Sentences.Drawings)
		},
	}
}

func errorLabels(text study.Text) *repair.Labels {
	gold, hasTrees := study.GoldOf[*constituency.Gold](text.Data)
	if !hasTrees {
		return nil
	}
	return profiles.Labels(gold, text.Manifest.Analyses.Errors)
}

// report adds the page, with at most the given number of parses.
func report(r *page.Report, sentences *store.Store, mostParses int) {
	sentences = sentences.Cut(mostParses, store.Parses, "to keep within analyses.sentences.drawings")
	if sentences.Empty() {
		return
	}
	r.Sentences = sentences
	analysis.AttachEngine(r)
	p := r.Page(page.Sentences)
	p.Lead = page.Plain("What did a parser make of each sentence, and where did it go wrong?")
	p.Add("explorer", "", page.Widget{
		Name:     "sentences",
		Fallback: page.Plain("Browsing the sentences needs JavaScript. Each parser's page shows its worst sentences without it."),
	})
}
