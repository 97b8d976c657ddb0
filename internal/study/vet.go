package study

import (
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
)

// Vet takes over a parser's output and returns why it is of no use on the corpus:
// a build would call it invalid, or it holds not one parse. An output of a kind
// that the corpus has no gold for passes.
func Vet(c manifest.Corpus, output *format.File) error {
	if output.Len() == 0 {
		return problem.Problem{File: output.Name, Cause: "it holds no sentence"}
	}
	m, kind := manifest.Default(), kindOf(output)
	m.Corpora, m.Parsers = []manifest.Corpus{c}, []manifest.Parser{{}}
	s, err := newStudy(m)
	if err != nil || !s.Corpora[0].Has(kind) {
		return err
	}
	gold, parts, err := ReadGold([...][]manifest.File{c.Trees, c.Dependencies}[kind], kind)
	if err != nil {
		return err
	}
	d, sentences := &Data{Study: s, Corpus: s.Corpora[0]}, gold.Len()
	d.setGold(gold, parts)
	s.Parsers[0].Kind = kind
	o, err := d.score(s.Parsers[0], output)
	if err == nil && o.Result.Failed == sentences {
		return problem.Problem{File: output.Name, Cause: "every sentence is a failed parse"}
	}
	return err
}
