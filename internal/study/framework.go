package study

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/corral/corral/internal/convert/learned"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Frameworks lists the study's other grammar frameworks, in the manifest's order.
type Frameworks []*Framework

// Direction is the way that a converter goes.
type Direction int

const (
	FromFramework Direction = iota // to the gold's kind of tree
	ToFramework
)

// Directions lists both directions.
var Directions = [...]Direction{FromFramework, ToFramework}

// A Framework is another way of bracketing, with converters from and to the gold's.
type Framework struct {
	manifest.Framework
	Sentences int // in the parallel treebank

	converters [len(Directions)]map[learned.Method]func() *learned.Converter
	texts      map[string]bool // of the parallel treebank's sentences
}

// Converter returns one of the framework's converters. The first call learns it.
func (f *Framework) Converter(direction Direction, method learned.Method) *learned.Converter {
	return f.converters[direction][method]()
}

// InUse returns the method that converts the parsers' outputs.
func (f *Framework) InUse() learned.Method {
	if learned.Method(f.Method) == learned.Grammar {
		return learned.Grammar
	}
	return learned.Spans
}

// ConvertedOutput is what is kept of a converted parser's own trees.
type ConvertedOutput struct {
	BackOff learned.BackOff
	own     []tree.Tree // clean, in the order of their file
}

// openFrameworks reads the parallel treebanks, and starts to learn the
// converters that outputs will wait for.
func (s *Study) openFrameworks() error {
	var faults problem.List
	for _, entry := range s.Manifest.Frameworks {
		f, err := s.readFramework(entry)
		if faults = append(faults, problem.From(err)...); err != nil {
			continue
		}
		s.Frameworks = append(s.Frameworks, f)
		if slices.ContainsFunc(s.Parsers, func(p *Parser) bool { return p.Framework == f.ID }) {
			go f.Converter(FromFramework, f.InUse())
		}
	}
	return faults.Err()
}

func (s *Scoring) readFramework(entry manifest.Framework) (*Framework, error) {
	source, sourceFault := s.ReadTreebank(entry.Source)
	target, targetFault := s.ReadTreebank(entry.Target)
	if err := slices.Concat(problem.From(sourceFault), problem.From(targetFault)).Err(); err != nil {
		return nil, err
	}
	if err := checkParallel(source, target); err != nil {
		return nil, err
	}
	f := &Framework{Framework: entry, Sentences: len(source.Trees), texts: sentenceTexts(target.Trees)}
	for direction, sides := range [...][2]*Treebank{FromFramework: {source, target}, ToFramework: {target, source}} {
		f.converters[direction] = map[learned.Method]func() *learned.Converter{}
		for _, method := range learned.Methods {
			f.converters[direction][method] = sync.OnceValue(func() *learned.Converter {
				return learned.Learn(method, sides[0].Trees, sides[1].Trees)
			})
		}
	}
	return f, nil
}

// convert brings a parser's clean trees, in the order of their file, into the
// gold's framework. The error makes the output invalid.
func (d *Data) convert(o *Output, trees []tree.Tree) ([]tree.Tree, error) {
	f := first(d.Study.Frameworks, func(f *Framework) bool { return f.ID == o.Parser.Framework })
	if f == nil {
		return nil, problem.List{} // the fault of its parallel treebank is on record
	}
	d.Overlap(f)
	converted, backOff := f.Converter(FromFramework, f.InUse()).ConvertAll(d.withTags(trees))
	for i := range converted {
		converted[i].Tags = trees[i].Tags
	}
	o.Converted = ConvertedOutput{backOff, trees}
	return converted, nil
}

// withTags lends the gold's tags to parses without any, since converters read tags.
func (d *Data) withTags(parses []tree.Tree) []tree.Tree {
	if d.Treebank == nil || len(parses) != len(d.Treebank.Trees) {
		return parses
	}
	parses = slices.Clone(parses)
	for i, gold := range d.Treebank.Trees {
		if len(parses[i].Words) == len(gold.Words) {
			parses[i].Tags = slices.Clone(parses[i].Tags)
			fillTags(gold, parses[i])
		}
	}
	return parses
}

// Convert takes over trees as they were read, learns the converter of the
// manifest's framework with the given id, and returns them converted. Failed
// parses stay so. The error is a problem.List.
func Convert(m *manifest.Manifest, id string, direction Direction, trees []tree.Tree) ([]tree.Tree, error) {
	at := slices.IndexFunc(m.Frameworks, func(f manifest.Framework) bool { return f.ID == id })
	if at < 0 {
		return nil, problem.List{noSuchFramework(m, id)}
	}
	scoring, err := newScoring(m.Scoring)
	if err != nil {
		return nil, problem.From(err)
	}
	f, err := scoring.readFramework(m.Frameworks[at])
	if err != nil {
		return nil, problem.From(err)
	}
	scoring.clean(trees)
	trees, _ = f.Converter(direction, f.InUse()).ConvertAll(trees)
	return trees, nil
}

func noSuchFramework(m *manifest.Manifest, id string) problem.Problem {
	fault := problem.Problem{File: m.File, Cause: fmt.Sprintf("the manifest has no framework %q", id), Fix: "add it under frameworks"}
	var ids []string
	for _, f := range m.Frameworks {
		ids = append(ids, f.ID)
	}
	if len(ids) > 0 {
		fault.Fix = "name one of " + strings.Join(ids, ", ")
	}
	return fault
}
