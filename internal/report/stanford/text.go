package stanford

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// find sets the best tree parser against the best dependency parser.
func (a stanford) find(r *page.Report, parsers []*study.Parser, corpora []*study.Corpus) {
	ranked := slices.DeleteFunc(bestFirst(parsers, corpora), func(p *study.Parser) bool {
		return p.Unofficial || p.IsReported() || !p.Score(view.Collapsed, corpora...).Known
	})
	other := slices.IndexFunc(ranked, func(p *study.Parser) bool { return p.Kind != ranked[0].Kind })
	if other < 0 {
		return
	}
	describe := func(p *study.Parser) page.Text {
		kind := strings.TrimSuffix(strings.ToLower(p.Kind.Parsers), "s")
		return page.Textf("the best %s, %v, scores %s", kind, analysis.ParserName(p), page.Score.Text(p.Score(view.Collapsed, corpora...).Value))
	}
	text := page.Textf("On collapsed Stanford Dependencies, %v labelled F1, and %v", describe(ranked[0]), describe(ranked[other]))
	if ceiling, ok := a.ceiling(view.Collapsed, corpora); ok {
		text = page.Textf("%v. Converted gold trees reach %s", text, page.Score.Text(ceiling))
	}
	evidence := page.At(page.Scores, "scores-stanford").Marking(ranked[0].Name, ranked[other].Name, ceilingName)
	r.Findings = append(r.Findings, page.Finding{Text: page.Textf("%v.", text), Evidence: evidence, Weight: 60})
}

// explainAbsence says why parsers of both kinds share no table.
func (a stanford) explainAbsence(r *page.Report) {
	if len(a.Ranked(compare.Trees)) > 0 && len(a.Ranked(compare.Dependencies)) > 0 {
		r.Page(page.Scores).Add("stanford", "Both kinds on one scale", page.Textf("The two kinds of parser are not compared with each other: "+
			"that takes a corpus with gold dependencies in the Stanford scheme, and %v in the manifest. "+
			"Only continuous trees are converted, and to no other scheme.",
			page.As(page.Code, "scheme: stanford")))
	}
}

func method(s *study.Study) page.Method {
	punctuation := "Words that are punctuation in the gold, by relation or by tag, are left out; LAS goes by the word's form, so the two differ a little."
	if s.Manifest.Scoring.Punctuation.Rule != "" {
		punctuation = "The manifest's rule says which punctuation is left out."
	}
	return page.Method{
		ID: "stanford", Title: "Stanford Dependencies",
		Paragraphs: []page.Text{
			page.Plain("Trees are converted to basic Stanford Dependencies by rules written from the scheme's manual: content words are heads, and each arc " +
				"gets its relation from the phrases around it. The rules use no function tags and no empty elements. They are not CoreNLP's, so the " +
				"gold trees are converted too and scored against the gold dependencies; that is the ceiling for a phrase-structure parser."),
			page.Plain("The basic dependencies of every parser and of the gold are then collapsed by the same rules. Prepositions and conjunctions become " +
				"the names of arcs, a relative pronoun gives way to its antecedent, and an infinitive gains its controller as subject. Nothing is " +
				"propagated to conjuncts, and a copy of a word counts as that word."),
			page.Plain("Labelled F1 is over triples of relation, head and dependent. " + punctuation +
				" A failed parse has every arc wrong or missing."),
		},
		Terms:     analysis.Definitions(view.BasicUAS, view.Basic, view.Collapsed),
		Citations: []page.Citation{analysis.StanfordManual, analysis.Cer},
	}
}
