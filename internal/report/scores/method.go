package scores

import (
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// scoringMethod says how parsers of a kind are scored in this study.
func scoringMethod(s *study.Study, kind study.Kind) page.Method {
	method := attachmentMethod(s)
	if kind == study.Trees {
		method = bracketMethod(s)
	}
	method.ID = "scoring-" + kind.String()
	var definitions page.Text
	for _, m := range ownMetrics(s, kind) {
		d := m.Definition()
		definitions = append(definitions, page.Textf("%v %s. ", page.As(page.Strong, d.Title+"."), d.Meaning)...)
	}
	method.Paragraphs = append(method.Paragraphs, definitions)
	return method
}

func bracketMethod(s *study.Study) page.Method {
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
			"whatever its label. Where evalb's own figure differs, it stands beside F1."),
	}
	if s.Rules.NoTrivial {
		paragraphs = append(paragraphs, page.Plain("Labels are ignored, and so are spans of one word, of the whole sentence, and repeated spans."))
	}
	if s.ByPrm {
		paragraphs = []page.Text{page.Textf("Bracket scores are those of evalb with the parameter file %v, on the files as they are. "+
			"Like evalb, they leave out failed parses and sentences whose words differ. The breakdowns and the error analyses keep every sentence, "+
			"and score no wrapper.", page.As(page.Code, settings.Prm.Name))}
	}
	return page.Method{Title: "Bracket scores", Paragraphs: paragraphs, Citations: []page.Citation{
		{
			Key: "black1991procedure", Year: 1991, Venue: "Speech and Natural Language: Proceedings of a Workshop Held at Pacific Grove",
			Title: "A Procedure for Quantitatively Comparing the Syntactic Coverage of English Grammars",
			Authors: []string{
				"Black, E.", "Abney, S.", "Flickinger, D.", "Gdaniec, C.", "Grishman, R.", "Harrison, P.", "Hindle, D.", "Ingria, R.",
				"Jelinek, F.", "Klavans, J.", "Liberman, M.", "Marcus, M.", "Roukos, S.", "Santorini, B.", "Strzalkowski, T.",
			},
		},
		{Key: "sekine1997evalb", Type: "misc", Year: 1997, Title: "Evalb bracket scoring program", Authors: []string{"Sekine, Satoshi", "Collins, Michael"}},
	}}
}

func attachmentMethod(s *study.Study) page.Method {
	method := page.Method{Title: "Attachment scores"}
	var universal, plain, leftOut int
	for _, c := range analysis.WithGold(s.Corpora, study.Dependencies) {
		if leftOut += c.Size[study.Dependencies].LeftOut; c.Universal {
			universal++
		} else {
			plain++
		}
	}
	if universal > 0 {
		method.Paragraphs = append(method.Paragraphs, page.Plain("Against CoNLL-U gold, the measures are those of the CoNLL 2018 shared task. "+
			"A parser may split tokens and sentences its own way: words are aligned by their characters, and each measure is the F1 of the aligned words "+
			"that are right. Relation subtypes and language-specific features are ignored."))
		method.Citations = append(method.Citations, page.Citation{
			Key: "zeman2018conll", Year: 2018, Title: "CoNLL 2018 Shared Task: Multilingual Parsing from Raw Text to Universal Dependencies",
			Venue: "Proceedings of the CoNLL 2018 Shared Task",
			Authors: []string{
				"Zeman, Daniel", "Hajič, Jan", "Popel, Martin", "Potthast, Martin", "Straka, Milan", "Ginter, Filip", "Nivre, Joakim", "Petrov, Slav",
			},
		})
	}
	if plain > 0 {
		method.Paragraphs = append(method.Paragraphs, page.Plain("Against CoNLL-X gold, UAS and LAS are those of eval.pl from the CoNLL-X shared task."))
		method.Citations = append(method.Citations, page.Citation{
			Key: "buchholz2006conll", Year: 2006, Title: "CoNLL-X Shared Task on Multilingual Dependency Parsing",
			Venue: "Proceedings of the Tenth Conference on Computational Natural Language Learning", Authors: []string{"Buchholz, Sabine", "Marsi, Erwin"},
		})
	}
	rule := "Every word counts, punctuation too."
	if tags := s.Manifest.Scoring.Punctuation.Tags; len(tags) > 0 {
		rule = "Words with the gold tags " + strings.Join(tags, " ") + " are left out: " + page.Whole(leftOut) + " in all."
	} else if leftOut > 0 {
		rule = "Words made only of Unicode punctuation are left out: " + page.Whole(leftOut) + " in all."
	}
	method.Paragraphs = append(method.Paragraphs, page.Plain(rule+" A failed parse keeps its words, with every arc wrong."))
	return method
}
