package errortypes

import (
	"fmt"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// An observer repairs the parses of each corpus.
type observer struct {
	set      *profiles.Set
	labels   map[*study.Corpus]*repair.Labels
	details  analysis.ByOutput[detail]
	examples map[*study.Entry]examples // from the test corpora that may be shown

	candidates map[*study.Output]candidates // on the present corpus
}

// candidates are an output's clearest steps, whose sentences are still in its parses.
type candidates struct {
	examples
	parses *constituency.Parses
}

// A detail is what is kept of an output's errors beside its profile.
type detail struct {
	surface map[mark.Surface]int
	untyped int // wrong brackets that no step mends
}

// examples holds the clearest step of each type.
type examples map[repair.Type]example

// An example is one step of the repair of a sentence.
type example struct {
	sentence, step int // from 0
	clutter        int

	// These are set once the sentence is kept.
	parser      *study.Entry
	corpus      *study.Corpus
	gold, parse tree.Tree
}

func (e examples) wants(kind repair.Type, clutter int) bool {
	best, ok := e[kind]
	return !ok || clutter < best.clutter
}

func (e examples) merge(other examples) {
	for kind, example := range other {
		if e.wants(kind, example.clutter) {
			e[kind] = example
		}
	}
}

func (a *observer) observe(d *study.Data) {
	a.candidates = map[*study.Output]candidates{}
	gold, hasTrees := study.GoldOf[*constituency.Gold](d)
	if !hasTrees {
		return
	}
	labels := profiles.Labels(gold, d.Manifest.Analyses.Errors)
	if labels == nil {
		return
	}
	a.labels[d.Corpus] = labels
	outputs, parses := study.With[*constituency.Parses](d.Outputs)
	all := par.Map(parses, func(p *constituency.Parses) repairs { return repairAll(p, labels) })
	for i, o := range outputs {
		a.set.Add(o.Entry, o.Corpus, all[i].profile)
		a.details.Add(o.Entry, o.Corpus, all[i].detail)
		d.Warn(all[i].tooLarge(o.File)...)
		a.candidates[o] = candidates{all[i].examples, parses[i]}
	}
}

// quote keeps the sentences of the steps that make clearer examples than any so far.
func (a *observer) quote(text study.Text) {
	if !text.Corpus.Tested() {
		return
	}
	for _, o := range study.FirstRuns(text.Outputs) {
		if a.examples[o.Entry] == nil {
			a.examples[o.Entry] = examples{}
		}
		parses := a.candidates[o].parses
		for kind, candidate := range a.candidates[o].examples {
			if a.examples[o.Entry].wants(kind, candidate.clutter) {
				candidate.parser, candidate.corpus = o.Entry, o.Corpus
				candidate.gold = parses.Gold.Trees[candidate.sentence].Clone()
				candidate.parse = parses.Sentences[candidate.sentence].Tree.Clone()
				a.examples[o.Entry][kind] = candidate
			}
		}
	}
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

// repairs are what the repairs of some parses show.
type repairs struct {
	detail
	profile   profiles.Profile
	examples  examples     // with only the index of their sentence
	oversized problem.List // the places of the trees that are too large to repair
}

func newRepairs() repairs {
	return repairs{detail: detail{surface: map[mark.Surface]int{}}, examples: examples{}}
}

// repairAll repairs every parse of an output.
func repairAll(parses *constituency.Parses, labels *repair.Labels) repairs {
	const block = 300
	parts := make([]repairs, (parses.Len()+block-1)/block)
	par.Blocks(parses.Len(), block, func(start, end int) { parts[start/block] = repairSome(parses, labels, start, end) })
	all := newRepairs()
	for _, part := range parts {
		all.profile.Merge(part.profile)
		all.examples.merge(part.examples)
		all.untyped += part.untyped
		all.oversized = append(all.oversized, part.oversized...)
		for e, n := range part.surface {
			all.surface[e] += n
		}
	}
	return all
}

func repairSome(parses *constituency.Parses, labels *repair.Labels, start, end int) repairs {
	r := newRepairs()
	scorer, repairer := bracket.NewScorer(parses.Gold.Rules), repair.New(labels)
	for i := start; i < end; i++ {
		parse := parses.Sentences[i]
		diff := scorer.Compare(parses.Gold.Trees[i], parse.Tree)
		steps := r.profile.AddRepair(repairer, diff)
		mark.WrongBrackets(diff, func(wrong mark.Surface, _ int) { r.surface[wrong]++ })
		r.untyped += parse.Stray
		if !parse.Tree.Failed() && repair.TooLarge(diff.Gold, diff.Parse) {
			r.untyped += diff.Labelled.Errors()
			r.oversized = append(r.oversized, problem.Problem{Line: parse.Tree.Line, Sentence: i + 1})
		}
		for s := range steps {
			if change, relabels := mark.Relabelling(&steps[s]); relabels {
				r.surface[change]++
			}
			if clutter := clutterOf(&steps[s], len(steps), diff.Tags); r.examples.wants(steps[s].Type, clutter) {
				r.examples[steps[s].Type] = example{sentence: i, step: s, clutter: clutter}
			}
		}
	}
	return r
}

// tooLarge notes the trees of the named file that were not repaired.
func (r repairs) tooLarge(file string) (notes problem.List) {
	for _, note := range r.oversized {
		note.Severity, note.File = problem.Note, file
		note.Cause = fmt.Sprintf("this tree is scored, but left out of the error types, for it has over %d words or %d brackets",
			repair.MaxWords, repair.MaxBrackets)
		notes = append(notes, note)
	}
	return notes
}
