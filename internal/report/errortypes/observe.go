package errortypes

import (
	"fmt"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// detail is what is kept of a parser's errors beside its profile.
type detail struct {
	surface  map[surfaceError]int
	examples map[repair.Type]example // the clearest of each type
	untyped  int                     // wrong brackets that no step mends
}

// An example is one step of the repair of a case.
type example struct {
	study.Case
	step    int
	clutter int
}

func newDetail() detail {
	return detail{surface: map[surfaceError]int{}, examples: map[repair.Type]example{}}
}

func (e *detail) merge(other detail) {
	if e.surface == nil {
		*e = newDetail()
	}
	for key, n := range other.surface {
		e.surface[key] += n
	}
	for kind, example := range other.examples {
		if e.wants(kind, example.clutter) {
			e.examples[kind] = example
		}
	}
	e.untyped += other.untyped
}

func (e *detail) wants(kind repair.Type, clutter int) bool {
	best, ok := e.examples[kind]
	return !ok || clutter < best.clutter
}

// clutterOf is low for a step that makes a clear example: the only one of a
// short, well-tagged sentence, over a few words, and a plain move where the type can be one.
func clutterOf(step *repair.Step, steps int, tags compare.Counts) int {
	const clearWidth, clearLength = 6, 8
	start, end := step.Node.Start, step.Node.End
	if step.Op == repair.Move {
		start, end = min(step.From.Start, step.To.Start), max(step.From.End, step.To.End)
	}
	width := int(end - start)
	clutter := 8*(steps-1) + 10*(tags.Gold-tags.Correct) + 2*max(0, step.Gain-3) +
		2*max(width-clearWidth, clearWidth-width) + max(tags.Gold-clearLength, clearLength-tags.Gold)
	if step.Op != repair.Move || step.Created.End > 0 || step.From.Start == step.To.Start && step.From.End == step.To.End {
		clutter += 12
	}
	return clutter
}

// repairOutput repairs every parse of an output.
func repairOutput(d *study.Data, o *study.Output, labels *repair.Labels) (profile profiles.Profile, details detail) {
	const block = 300
	blocks := (len(o.Trees) + block - 1) / block
	counts, parts := make([]profiles.Profile, blocks), make([]detail, blocks)
	par.Blocks(len(o.Trees), block, func(start, end int) {
		counts[start/block], parts[start/block] = repairBlock(d, o, labels, start, end)
	})
	for i := range blocks {
		profile.Merge(counts[i])
		details.merge(parts[i])
	}
	return profile, details
}

func repairBlock(d *study.Data, o *study.Output, labels *repair.Labels, start, end int) (profile profiles.Profile, details detail) {
	details = newDetail()
	scorer, repairer := bracket.NewScorer(d.Study.Rules), repair.New(labels)
	for i := start; i < end; i++ {
		diff := scorer.Compare(d.Treebank.Trees[i], o.Trees[i])
		steps := profile.AddRepair(repairer, diff)
		surfaceErrors(diff, steps, func(e surfaceError) { details.surface[e]++ })
		details.untyped += o.Errors(i) - diff.Labelled.Errors()
		if !o.Failed(i) && repair.TooLarge(diff.Gold, diff.Parse) {
			details.untyped += diff.Labelled.Errors()
			d.Warn(problem.Problem{
				Severity: problem.Note, File: o.File, Line: o.Trees[i].Line, Sentence: i + 1,
				Cause: fmt.Sprintf("this tree is scored, but left out of the error types, for it has over %d words or %d brackets", repair.MaxWords, repair.MaxBrackets),
			})
		}
		for s := range steps {
			if clutter := clutterOf(&steps[s], len(steps), diff.Tags); !d.Corpus.Hidden && details.wants(steps[s].Type, clutter) {
				details.examples[steps[s].Type] = example{d.Case(o, i), s, clutter}
			}
		}
	}
	return profile, details
}
