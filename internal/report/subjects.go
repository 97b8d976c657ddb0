package report

import (
	"fmt"
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// subjects opens the page of each parser and each corpus, for later analyses to add to.
type subjects struct {
	unobservant
	*build
}

func newSubjects(b *build) analysis { return subjects{build: b} }

func (a subjects) Report(r *page.Report) {
	for _, p := range a.Parsers {
		parserPage(r, p).Add("about", "", a.parserFacts(p))
		if p.Description != "" {
			parserPage(r, p).Add("about", "", page.Markdown{Source: p.Description, File: a.Manifest.File, Line: p.Line, Dir: a.Manifest.Dir})
		}
	}
	for _, c := range a.Corpora {
		corpusPage(r, c).Add("about", "", a.corpusFacts(c))
	}
}

type facts page.Facts

// add adds a fact unless it is empty.
func (f *facts) add(name, value string) {
	if value != "" {
		*f = append(*f, page.Fact{Name: name, Value: page.Plain(value)})
	}
}

func (a subjects) parserFacts(p *study.Parser) page.Facts {
	var f facts
	f.add("Output", [...]string{"Phrase-structure trees", "Dependencies"}[p.Kind])
	for _, framework := range a.Manifest.Frameworks {
		if framework.ID == p.Framework {
			f = append(f, page.Fact{Name: "Converted from", Value: page.Text{page.To(page.At(page.Frameworks, ""), framework.Name)}})
		}
	}
	f.add("Series", p.Series)
	var params []string
	for _, param := range p.Params {
		params = append(params, param.Name+" = "+param.Value)
	}
	f.add("Settings", strings.Join(params, ", "))
	f.add("Track", p.Track)
	if p.Unofficial {
		f.add("Entry", "Unofficial")
	}
	f.add("Scores published in", p.Source)
	if p.URL != "" {
		f = append(f, page.Fact{Name: "Link", Value: page.Text{page.To(page.Link{URL: p.URL}, "Home page")}})
	}
	return page.Facts(f)
}

func (a subjects) corpusFacts(c *study.Corpus) page.Facts {
	var f facts
	var gold []string
	shown := study.Size{}
	for _, kind := range study.Kinds {
		if !c.Has(kind) {
			continue
		}
		gold = append(gold, kind.String())
		if size := c.Size[kind]; size.Sentences != shown.Sentences || size.Words != shown.Words {
			of := ""
			if shown.Sentences > 0 {
				of = " with " + kind.String()
			}
			f = append(f, page.Fact{Name: "Sentences" + of, Value: page.Text{page.To(page.Query{Corpus: c.ID}.Link(), page.Whole(size.Sentences))}})
			f.add("Words"+of, page.Whole(size.Words))
			f.add("Words per sentence"+of, page.Decimal1.Text(float64(size.Words)/float64(size.Sentences)))
			shown = size
		}
	}
	f.add("Gold", strings.Join(gold, " and "))
	f.add("Scheme", map[string]string{"ud": "Universal Dependencies", "stanford": "Stanford Dependencies"}[c.Scheme])
	var groups []string
	for _, group := range a.Manifest.Groups {
		for _, id := range group.Corpora {
			if id == c.ID {
				groups = append(groups, group.Name)
			}
		}
	}
	f.add("Group", strings.Join(groups, ", "))
	if c.Dev {
		f.add("Role", "Development: in no average")
	}
	if c.Hidden {
		f.add("Text", "Hidden")
	}
	for _, kind := range study.Kinds {
		if n := c.Size[kind].LeftOut; n > 0 {
			f.add(fmt.Sprintf("Unscored punctuation (%s)", kind), page.Counted(n, "word", "words"))
		}
	}
	return page.Facts(f)
}
