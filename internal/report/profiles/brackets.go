package profiles

import (
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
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
		t := Type{Key: string(kind), Title: kind.Title(), Meaning: kind.Meaning(), Mark: mark.Error(kind), Heading: headings[kind]}
		if what, ok := kind.Attaches(); ok {
			t.Heading, t.group = what, "Attachment"
		}
		all = append(all, t)
		if tally[kind].Occurrences > 0 {
			occurring = append(occurring, t)
		}
	}
	return occurring, all
}

// AddResults adds a profile's rows to results.tsv. Each item starts with that of row.
func AddResults(r *page.Report, row page.Result, types []Type, p Pool) {
	for _, t := range types {
		add := r.ResultsOf(row.Analysis, row.Corpus, row.Parser, row.Item+t.Key)
		add("occurrences", p.Occurrences(t))
		add("brackets", p.Brackets(t))
		add("per_sentence", p.Rate(t, PerSentence))
		add("per_word", p.Rate(t, PerWord))
	}
}

// Labels returns the label sets that name the errors on a gold, or nil if they have no types.
func Labels(gold *constituency.Gold, settings manifest.Errors) *repair.Labels {
	if gold.Rules.Unlabelled {
		return nil
	}
	if settings.Preset == "" {
		settings.Preset = repair.PresetFor(gold.Trees)
	}
	labels, _ := repair.NewLabels(settings.Preset, settings.Labels) // the manifest has checked their names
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
