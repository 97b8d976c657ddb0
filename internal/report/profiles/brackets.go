package profiles

import (
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/study"
)

// headings shortens the titles that would make a column wide.
var headings = map[repair.Type]string{repair.Coordination: "Coord.", repair.Mislabelled: "Label", repair.SingleWord: "One word"}

// BracketTypes returns the types that occur in a profile of bracket errors, in the order of tables.
func BracketTypes(p Profile) (occurring, all []Type) {
	tally := repair.Tally{}
	for key, count := range p.ByType {
		tally[repair.Type(key)] = count
	}
	for _, kind := range tally.Types() {
		t := Type{Key: string(kind), Title: kind.Title(), Meaning: kind.Meaning(), Mark: Mark(kind), Heading: headings[kind]}
		if what, ok := kind.Attaches(); ok {
			t.Heading, t.group = what, "Attachment"
		}
		if all = append(all, t); tally[kind].Occurrences > 0 {
			occurring = append(occurring, t)
		}
	}
	return occurring, all
}

// AddResults adds a profile's rows to results.tsv. Each item starts with that of row.
func AddResults(r *page.Report, row page.Result, types []Type, p Profile) {
	for _, t := range types {
		c := p.ByType[t.Key]
		add := r.ResultsOf(row.Analysis, row.Corpus, row.Parser, row.Item+t.Key)
		add("occurrences", float64(c.Occurrences))
		add("brackets", float64(c.Brackets))
		add("per_sentence", PerSentence.Rate(p, c.Brackets))
		add("per_word", PerWord.Rate(p, c.Brackets))
	}
}

// Labels returns the label sets for a corpus, or nil if its errors have no types.
func Labels(d *study.Data) *repair.Labels {
	if d.Treebank == nil || d.Study.Rules.Unlabelled {
		return nil
	}
	settings := d.Study.Manifest.Analyses.Errors
	if settings.Preset == "" {
		settings.Preset = repair.PresetFor(d.Treebank.Trees)
	}
	labels, err := repair.NewLabels(settings.Preset, settings.Labels)
	if err != nil {
		d.Warn(problem.Problem{File: d.Study.Manifest.File, Cause: err.Error(), Fix: "mend analyses.errors"})
	}
	return labels
}

// AddRepair repairs one compared parse, counts it, and returns the steps.
func (p *Profile) AddRepair(r *repair.Repairer, diff bracket.Diff) []repair.Step {
	if diff.Parse.Failed() {
		p.Failed++
		return nil
	}
	if !repair.TooLarge(diff.Gold, diff.Parse) {
		p.Sentences, p.Words = p.Sentences+1, p.Words+len(diff.Gold.Words)
	}
	steps := r.Repair(diff.Gold, diff.Parse)
	for i := range steps {
		p.Count(string(steps[i].Type), repair.Count{Occurrences: 1, Brackets: steps[i].Gain})
	}
	return steps
}

// Mark is the key of the sentences that have a type of error.
func Mark(kind repair.Type) string { return "error:" + string(kind) }
