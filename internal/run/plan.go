package run

import (
	"maps"
	"slices"
	"strings"

	"github.com/corral/corral/internal/baseline"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/timing"
)

// Plan returns the jobs of a manifest, parser by parser, and the faults in the
// settings of parsers, which get no job. It reads no file and runs nothing.
func Plan(m *manifest.Manifest) (jobs []Job, faults problem.List) {
	for i := range m.Parsers {
		p := &m.Parsers[i]
		if p.Run.Builtin == "" && len(p.Run.Command) == 0 {
			continue
		}
		own, err := jobsOf(m, p)
		jobs = append(jobs, own...)
		for _, fault := range problem.From(err) {
			fault.File, fault.Line = m.File, p.Line
			if !slices.Contains(faults, fault) { // a grid repeats its faults
				faults = append(faults, fault)
			}
		}
	}
	return jobs, faults
}

func jobsOf(m *manifest.Manifest, p *manifest.Parser) ([]Job, error) {
	base := Job{Parser: p, goldTags: p.Run.Input == tagged || p.Run.Input == conll}
	if p.Run.Builtin != "" {
		params := settingsOf(m, p)
		if base.goldTags {
			params = slices.Insert(params, 0, manifest.Param{Name: "tags", Value: timing.GoldTags})
		}
		b, err := baseline.New(p.Run.Builtin, params, len(p.NBest) > 0)
		if err != nil {
			return nil, err
		}
		base.builtin, base.goldTags = &b, b.GoldTags
	} else if p.Run.Input == conll && slices.Contains(p.Params, manifest.Param{Name: "tags", Value: timing.OwnTags}) {
		base.goldTags = false
	}
	var jobs []Job
	for i := range m.Corpora {
		j := base
		j.Corpus = &m.Corpora[i]
		outputs := p.Outputs[j.Corpus.ID]
		if len(outputs) == 0 || !j.applies() {
			continue
		}
		j.output = outputs[0]
		if j.builtin != nil || j.names(nbestField) {
			j.nbest = p.NBest[j.Corpus.ID]
		}
		if err := j.check(); err != nil {
			return nil, err
		}
		jobs = append(jobs, j)
	}
	return jobs, nil
}

// settingsOf returns a built-in parser's params without those that only pick its
// training files, as the size in a learning curve does.
func settingsOf(m *manifest.Manifest, p *manifest.Parser) []manifest.Param {
	trainsOtherwise := list.Filter(m.Parsers, func(other manifest.Parser) bool {
		return p.Series != "" && other.Series == p.Series && !maps.EqualFunc(p.Run.Train, other.Run.Train, slices.Equal)
	})
	return list.Filter(p.Params, func(param manifest.Param) bool {
		hasIt := func(other manifest.Parser) bool { return slices.Contains(other.Params, param) }
		return baseline.Sets(param.Name) || list.All(trainsOtherwise, hasIt)
	})
}

// applies reports whether the output could be scored. What a command prints is not known.
func (j Job) applies() bool {
	c := j.Corpus
	if j.builtin == nil {
		return true
	}
	if j.builtin.WritesTrees() {
		return len(c.Trees) > 0 || c.Scheme == "stanford"
	}
	return len(c.Dependencies) > 0
}

func (j Job) check() error {
	untrained := len(j.train()) == 0
	switch {
	case j.builtin != nil && j.Parser.Run.Input == raw:
		return problem.Problem{Cause: "a built-in parser cannot split raw text", Fix: "remove input"}
	case untrained && j.builtin != nil && j.builtin.Learns():
		return problem.Problem{Cause: j.builtin.Name + " has no treebank to learn from", Fix: "name one under train"}
	case untrained && j.names(trainField):
		return problem.Problem{Cause: "the command names {train}, which has no value", Fix: "name a file under train"}
	case j.names(nbestField) && j.nbest.Path == "":
		return problem.Problem{Cause: "the command names {nbest}, which has no value", Fix: "give a path under nbest"}
	}
	return nil
}

func (j Job) train() []manifest.File { return j.Parser.Run.Train[j.Corpus.ID] }

// names reports whether the command holds the given field.
func (j Job) names(field string) bool {
	return slices.ContainsFunc(j.Parser.Run.Command, func(arg string) bool { return strings.Contains(arg, field) })
}
