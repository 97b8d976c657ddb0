package study

import (
	"slices"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
)

// OfPair scores one output against one gold file of either kind, as a study of
// one corpus and one parser whose ids are "-". Outputs[0] of the data is that
// output. Unlike in a study of many, an invalid output is an error: a problem.List.
func OfPair(gold, output manifest.File, scoring manifest.Scoring) (*Data, error) {
	m := manifest.Default()
	m.Scoring, m.Corpora = scoring, []manifest.Corpus{{ID: "-", Name: gold.Name}}
	m.Parsers = []manifest.Parser{{ID: "-", Name: output.Name, Outputs: map[string][]manifest.File{"-": {output}}}}
	s, err := newStudy(m)
	if err != nil {
		return nil, err
	}
	d, parser := &Data{Study: s, Corpus: s.Corpora[0]}, s.Parsers[0]
	var parse *format.File
	var faults [2]problem.List
	goldReader, err := format.Open(gold.Path, gold.Name, format.Options{})
	options := format.Options{Role: format.Submission}
	if faults[0] = problem.From(err); err == nil {
		defer goldReader.Close()
		options.Gold = goldReader.Gold()
		faults[0] = problem.From(d.readPairGold(gold, goldReader))
	}
	parse, err = format.ReadWith(output.Path, output.Name, options)
	faults[1] = problem.From(err)
	if err := slices.Concat(faults[:]...).Err(); err != nil {
		return nil, err
	}
	o, err := d.score(parser, parse)
	if s.Warn(problem.From(err)...); err != nil {
		return nil, s.Problems()
	}
	o.Result.Runs, o.Runs = []Totals{o.Result.Totals}, append(o.Runs, o.Scores)
	parser.Results[0], d.Outputs = o.Result, []*Output{o}
	d.noteMetrics()
	return d, nil
}

func (d *Data) readPairGold(file manifest.File, r *format.Reader) error {
	gold, err := r.ReadAll()
	if err != nil {
		return err
	}
	kind := kindOf(gold)
	if err := checkGold(gold, kind); err != nil {
		return err
	}
	if d.Study.Parsers[0].Kind = kind; kind == Trees {
		d.Corpus.Trees = []manifest.File{file}
	} else {
		d.Corpus.Dependencies = []manifest.File{file}
	}
	d.setGold(gold, nil)
	return nil
}
