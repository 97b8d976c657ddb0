package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/convert/learned"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A Framework is one of the manifest's other grammar frameworks, with its converters.
type Framework struct {
	*view.Framework
	ID, Name string

	listed manifest.Framework
}

// Parallel is a corpus in another framework.
type Parallel struct {
	*Framework
	Gold    *constituency.Gold // nil if the corpus has none in this framework
	Overlap int                // how many of its sentences the converters were trained on
}

// readFrameworks reads the parallel treebanks, and starts to learn the converters
// that the first corpus will wait for.
func (s *Study) readFrameworks(log *inputLog) (faults problem.List) {
	for _, listed := range s.Manifest.Frameworks {
		f, err := readFramework(s.Scoring, listed, log)
		if err != nil {
			faults = append(faults, problem.From(err)...)
			continue
		}
		s.Frameworks = append(s.Frameworks, f)
		if slices.ContainsFunc(s.Entries, func(e *Entry) bool { return e.Framework == f.ID }) {
			go f.Converter(view.FromFramework, f.InUse)
		}
	}
	return faults
}

func readFramework(s *structure.Scoring, listed manifest.Framework, log *inputLog) (*Framework, error) {
	source, sourceFaults := constituency.Load(s, log.gold(listed.Source))
	target, targetFaults := constituency.Load(s, log.gold(listed.Target))
	if err := slices.Concat(sourceFaults, targetFaults).Err(); err != nil {
		return nil, err
	}
	method := learned.Spans
	if learned.Method(listed.Method) == learned.Grammar {
		method = learned.Grammar
	}
	converters, err := view.NewFramework(source, target, method)
	return &Framework{converters, listed.ID, listed.Name, listed}, err
}

// readParallel reads the corpus's gold in each framework.
func (d *Data) readParallel() {
	trees, hasTrees := GoldOf[*constituency.Gold](d)
	for _, f := range d.Frameworks {
		switch {
		case hasTrees:
			d.Parallel = append(d.Parallel, Parallel{f, d.readGoldIn(f, trees), d.overlap(f, trees)})
		case d.stanford != nil:
			d.overlap(f, d.stanford.Trees)
		}
	}
}

// readGoldIn returns the corpus's gold in a framework, or nil if it has none that is sound.
func (d *Data) readGoldIn(f *Framework, trees *constituency.Gold) *constituency.Gold {
	file, listed := f.listed.Gold[d.Corpus.ID]
	if !listed {
		return nil
	}
	gold, problems := constituency.Load(d.Scoring, d.run.files.gold([]manifest.File{file}))
	err := problems.Err()
	if err == nil {
		err = view.CheckParallel(gold, trees)
	}
	if err != nil {
		d.warnOfGold(problem.From(err)...)
		return nil
	}
	return gold
}

// overlap returns how many of the corpus's sentences a framework's converters
// were trained on, and warns of them.
func (d *Data) overlap(f *Framework, test *constituency.Gold) int {
	shared := f.Overlap(test)
	if len(shared) > 0 {
		d.Warn(problem.Problem{
			Severity: problem.Warning, File: f.listed.Target[0].Name, Fix: "take them out of the parallel treebank",
			Cause: fmt.Sprintf("training and test sentences overlap, which flatters the converters of %s: "+
				"%d of the %d sentences of %s are in the parallel treebank, such as the one at %s",
				f.ID, len(shared), len(test.Trees), d.Corpus.ID, test.FaultAt(shared[0]).Place()),
		})
	}
	return len(shared)
}

// convert scores an output in another framework anew, in the gold's.
func (d *Data) convert(o *Output) error {
	at := slices.IndexFunc(d.Frameworks, func(f *Framework) bool { return f.ID == o.Entry.Framework })
	if at < 0 {
		return problem.List{} // the fault of its parallel treebank is on record
	}
	own, areTrees := o.Parses.(*constituency.Parses)
	if !areTrees {
		return problem.Problem{File: o.File, Cause: "only continuous trees can be converted", Fix: "remove framework from this parser"}
	}
	asRead := o.Problems
	o.Unconverted = own
	o.Outcome, o.BackOff = d.Frameworks[at].Score(o.File, own)
	o.Problems = append(asRead, o.Problems...)
	return nil
}

// Convert takes over trees as they were read, learns the converter of the
// manifest's framework with the given id, and returns them converted. Failed
// parses stay so. The error is a problem.List.
func Convert(m *manifest.Manifest, id string, direction view.Direction, trees []tree.Tree) ([]tree.Tree, error) {
	at := slices.IndexFunc(m.Frameworks, func(f manifest.Framework) bool { return f.ID == id })
	if at < 0 {
		return nil, problem.List{noSuchFramework(m, id)}
	}
	scoring, err := NewScoring(m.Scoring)
	if err != nil {
		return nil, problem.From(err)
	}
	f, err := readFramework(scoring, m.Frameworks[at], unlogged)
	if err != nil {
		return nil, problem.From(err)
	}
	constituency.Clean(scoring, trees)
	trees, _ = f.Converter(direction, f.InUse).ConvertAll(trees)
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
