package scores

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// scoringMethod says how parsers of a kind are scored in this study.
func scoringMethod(s *study.Results, kind *compare.Kind) page.Method {
	describe := map[*compare.Kind]func(*study.Results) page.Method{compare.Trees: treeMethod, compare.Dependencies: attachmentMethod}
	method := describe[kind](s)
	method.ID = "scoring-" + kind.ID
	metrics := ownMetrics(s, kind)
	method.Terms = analysis.Definitions(metrics...)
	if slices.Contains(metrics, constituency.LeafAncestor) {
		method.Citations = append(method.Citations, analysis.SampsonBabarczy)
	}
	return method
}

func bracketMethod(s *study.Results) page.Method {
	punctuation := page.Plain("Punctuation is scored.")
	if tags := s.Rules.Punctuation; len(tags) > 0 {
		punctuation = page.Textf("Words whose gold tag is one of %v are left out on both sides.", page.As(page.Code, strings.Join(tags, " ")))
	}
	settings := s.Manifest.Scoring
	paragraphs := []page.Text{
		page.Textf("Brackets are matched as multisets of label, start and end, and summed over the corpus (PARSEVAL, with the %v preset). "+
			"Empty elements, function tags and the wrapper above the sentence are removed first. %v", page.As(page.Code, settings.Preset), punctuation),
		page.Plain("The counts are evalb's but for three choices. A failed parse stays in the totals, with all its gold brackets missed. " +
			"The gold's tags decide what is punctuation, so a mis-tagged quotation mark does not throw a sentence out. No wrapper is scored, " +
			"whatever its label. Where evalb's own score differs, it stands beside F1."),
	}
	if s.Rules.NoTrivial {
		paragraphs = []page.Text{page.Textf("Under the %v preset, a tree is a set of spans. Labels and tags are ignored, and so are "+
			"spans of one word and of the whole sentence. A repeated span counts once. %v A sentence of one word is in no mean, "+
			"one with no span on either side scores 100, and a failed parse scores 0.", page.As(page.Code, settings.Preset), punctuation)}
	}
	if s.Prm != nil {
		paragraphs = []page.Text{page.Textf("Bracket scores are those of evalb with the parameter file %v, on the files as they are. "+
			"Like evalb, they leave out failed parses and sentences whose words differ. The breakdowns and the error analyses keep every sentence, "+
			"and score no wrapper.", page.As(page.Code, settings.Prm.Name))}
	}
	return page.Method{Title: "Bracket scores", Paragraphs: paragraphs, Citations: []page.Citation{analysis.Black, analysis.Evalb}}
}

func attachmentMethod(s *study.Results) page.Method {
	method := page.Method{Title: "Attachment scores"}
	var universal, plain, leftOut int
	for _, c := range analysis.WithGold(s.Corpora, compare.Dependencies) {
		leftOut += c.Size(compare.Dependencies).LeftOut
		if c.Layers(compare.Dependencies).Has(structure.Universal) {
			universal++
		} else {
			plain++
		}
	}
	if universal > 0 {
		method.Paragraphs = append(method.Paragraphs, page.Plain("Against CoNLL-U gold, the metrics are those of the CoNLL 2018 shared task. "+
			"A parser may split tokens and sentences its own way: words are aligned by their characters, and each metric is the F1 of the aligned words "+
			"that are right. Relation subtypes and language-specific features are ignored."))
		method.Paragraphs = append(method.Paragraphs, page.Plain("Where the gold has enhanced graphs, "+
			"ELAS and EULAS are those of the IWPT 2020 shared task."))
		method.Citations = append(method.Citations, analysis.CoNLL2018, analysis.IWPT)
	}
	if plain > 0 {
		method.Paragraphs = append(method.Paragraphs, page.Plain("Against CoNLL-X gold, UAS and LAS are those of eval.pl from the CoNLL-X shared task."))
		method.Citations = append(method.Citations, analysis.BuchholzMarsi)
	}
	rule := "Every word counts, punctuation too."
	if tags := s.Manifest.Scoring.Punctuation.Tags; len(tags) > 0 {
		rule = "Words with the gold tags " + strings.Join(tags, " ") + " are left out: " + numeral.Of(leftOut) + " in all."
	} else if leftOut > 0 {
		rule = "Words made only of Unicode punctuation are left out: " + numeral.Of(leftOut) + " in all."
	}
	method.Paragraphs = append(method.Paragraphs, page.Plain(rule+" A failed parse keeps its words, with every arc wrong."))
	return method
}

// headsMethod explains Dep.
func headsMethod(s *study.Study) page.Method {
	rules := page.Plain("Collins's head rules")
	if file := s.Manifest.Scoring.HeadRules; file.Path != "" {
		rules = page.Textf("The head rules in %v", page.As(page.Code, file.Name))
	}
	return page.Method{
		ID: "heads", Title: "Head dependencies",
		Paragraphs: []page.Text{page.Textf("%v pick a head child for each phrase, with the punctuation in place, and so turn a tree into unlabelled "+
			"dependencies between words. Dep is the share of words whose head is the same in the parse as in the gold tree. It leaves out the punctuation "+
			"that the bracket scores leave out, and every word of a failed parse is wrong.", rules)},
		Citations: []page.Citation{analysis.Collins},
	}
}
