package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/search"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/spell"
)

// This file divides a corpus into slices. Each of the manifest's slicings gives
// every sentence a value or none, and the sentences with one value are a slice.
// Values come from the gold and the manifest's files, and never from an output.

// MaxSlices is the most values that one slicing may have in a study.
const MaxSlices = 500

// A Division is what one slicing makes of one corpus.
type Division struct {
	Slicing *manifest.Slicing
	// Slices are named by SliceName, in the order of their first sentences. None is empty.
	Slices []compare.Slice
	// Sentences is the size of the gold that was divided. The division holds for
	// each table of the corpus with that many rows, whatever its kind.
	Sentences int
	// Numbered says that some values are replaced by numbers, as the corpus is hidden.
	Numbered bool
}

// SliceName returns the name of the slice that has a value: "genre=news".
func SliceName(s *manifest.Slicing, value string) string { return s.Name + "=" + value }

// SliceValues returns the values that a slicing has on any corpus, in the order of
// tables: the manifest's, or else by number if all are numbers, or else the commonest first.
func (r *Results) SliceValues(s *manifest.Slicing) []string {
	sizes := map[string]int{}
	for _, c := range r.Corpora {
		division, _ := c.Division(s)
		for _, slice := range division.Slices {
			sizes[strings.TrimPrefix(slice.Name, SliceName(s, ""))] += len(slice.Sentences)
		}
	}
	listed := listedValues(s)
	if len(listed) > 0 {
		return list.Filter(list.Distinct(listed), func(value string) bool { return sizes[value] > 0 })
	}
	values := list.Commonest(sizes, func(value string) string { return value })
	numeral.SortIfNumbers(values, func(value string) string { return value })
	return values
}

// Division returns what a slicing makes of the corpus, if it finds any slice there.
func (c *Corpus) Division(s *manifest.Slicing) (Division, bool) {
	at := slices.IndexFunc(c.Divisions, func(d Division) bool { return d.Slicing == s })
	if at < 0 {
		return Division{}, false
	}
	return c.Divisions[at], true
}

// listedValues returns the values that a slicing may have, if the manifest settles them.
func listedValues(s *manifest.Slicing) []string {
	switch {
	case s.Pattern != "":
		return []string{matching, notMatching}
	case s.Unseen != nil:
		return unseenRanges[:]
	}
	return list.Map(s.Values, tidyValue)
}

// The values of a slicing by pattern.
const matching, notMatching = "yes", "no"

// A slicer divides the corpora of a run, one after another.
type slicer struct {
	*manifest.Slicing
	values map[string]bool // of all slices so far
	keys   map[string]bool // of the comments that may be shown, to mend a mistyped one
	found  bool            // some sentence had a value, before match and values had their say
	failed bool

	vocabulary vocabulary
	censor     *censor
}

func newSlicers(m *manifest.Manifest) (slicers []*slicer) {
	if m.Analyses.Off["slices"] {
		return nil
	}
	for i := range m.Slicings {
		slicers = append(slicers, &slicer{
			Slicing: &m.Slicings[i], values: map[string]bool{}, keys: map[string]bool{}, censor: newCensor(&m.Slicings[i]),
		})
	}
	return slicers
}

// divide adds the slicing's division to the corpus, if any sentence has a value.
func (s *slicer) divide(d *Data) {
	if s.failed {
		return
	}
	values, err := s.valuesOn(d)
	if err == nil {
		s.pick(values)
		err = s.count(d, values)
	}
	if err != nil {
		s.failed = s.Files == nil || len(s.values) > MaxSlices // Each side file has faults of its own.
		d.Warn(problem.From(err)...)
		return
	}
	s.censor.cover(d, values)
	division, places := Division{Slicing: s.Slicing, Sentences: len(values)}, map[string]int{}
	for i, value := range values {
		if value == "" {
			continue
		}
		at, known := places[value]
		if !known {
			at = len(division.Slices)
			places[value] = at
			division.Slices = append(division.Slices, compare.Slice{Name: SliceName(s.Slicing, value)})
		}
		division.Slices[at].Sentences = append(division.Slices[at].Sentences, i)
	}
	if division.Slices != nil {
		d.Corpus.Divisions = append(d.Corpus.Divisions, division)
		s.checkOtherGolds(d, division)
	}
}

// valuesOn returns the value of each sentence, or nil if the slicing does not apply to the corpus.
func (s *slicer) valuesOn(d *Data) ([]string, error) {
	switch {
	case s.Files != nil:
		return s.readSideFile(d)
	case s.Pattern != "":
		return s.matchPattern(d)
	case s.Unseen != nil:
		return s.vocabulary.countUnseen(d, s.Unseen[d.Corpus.ID])
	}
	gold, hasComments := GoldOf[*dependency.Gold](d)
	if !hasComments {
		return nil, nil
	}
	if !s.found && !d.Corpus.Hidden {
		for _, sentence := range gold.Sentences {
			for _, comment := range sentence.Comments {
				s.keys[comment.Key] = true
			}
		}
	}
	return commentValues(gold, s.Comment), nil
}

// readSideFile returns the lines of the corpus's file. Blank lines are passed over
// if the rest fit the gold. Otherwise each is a sentence in no slice.
func (s *slicer) readSideFile(d *Data) ([]string, error) {
	file, listed := s.Files[d.Corpus.ID]
	if !listed {
		return nil, nil
	}
	d.run.files.hash(file)
	text, err := format.ReadText(file.Path, file.Name)
	if err != nil {
		return nil, err
	}
	lines := list.Map(slices.Collect(strings.Lines(string(text))), strings.TrimSpace)
	filled := list.Without(lines, func(line string) bool { return line == "" })
	used := len(lines) // without the blank lines at the end
	for used > 0 && lines[used-1] == "" {
		used--
	}
	for _, gold := range d.golds() {
		n := gold.Facts().Sentences
		if len(filled) == n {
			return filled, nil
		}
		if used <= n && n <= len(lines) {
			return lines[:n], nil
		}
	}
	sentences := d.golds()[0].Facts().Sentences
	fault := problem.Problem{
		File: file.Name, Line: max(1, min(used, sentences+1)),
		Cause: fmt.Sprintf("this file has %s, but the gold of %s has %s", numeral.Counted(used, "line", "lines"),
			d.Corpus.ID, numeral.Counted(sentences, "sentence", "sentences")),
		Fix: "give each sentence one line, in the gold's order; a blank line puts a sentence in no slice",
	}
	if used == sentences+1 {
		fault.Fix = "if the first line is a header, remove it; otherwise " + fault.Fix
	}
	return nil, fault
}

// matchPattern says for each sentence whether the gold matches.
func (s *slicer) matchPattern(d *Data) ([]string, error) {
	compiled, _ := search.Compile(s.Pattern) // The manifest has checked it.
	gold := d.gold[compiled.Kind]
	if gold == nil {
		return nil, nil
	}
	searcher := search.New(gold, []*search.Pattern{compiled}, d.HeadRules)
	if searcher == nil {
		d.Warn(s.fault(d.Manifest, problem.Warning, "", "%q is left out on %s, as patterns need continuous trees",
			s.Name, d.Corpus.ID))
		return nil, nil
	}
	values := make([]string, gold.Facts().Sentences)
	for i := range values {
		if searcher.SetGold(i) != nil {
			return nil, s.fault(d.Manifest, problem.Error, pattern.BudgetFix, "the pattern of %q %s on sentence %d of %s",
				s.Name, pattern.OverBudget, i+1, d.Corpus.ID)
		}
		values[i] = notMatching
		if searcher.GoldMatches(0) > 0 {
			values[i] = matching
		}
	}
	return values, nil
}

// pick cuts each value down to what match finds in it, and clears those that values does not list.
func (s *slicer) pick(values []string) {
	listed := listedValues(s.Slicing)
	for i, value := range values {
		s.found = s.found || value != ""
		if s.Match != nil {
			groups := s.Match.FindStringSubmatch(value)
			value = ""
			if groups != nil {
				value = groups[min(1, len(groups)-1)]
			}
		}
		values[i] = tidyValue(value)
		if len(listed) > 0 && !slices.Contains(listed, values[i]) {
			values[i] = ""
		}
	}
}

// tidyValue gives one form to values that look alike.
func tidyValue(value string) string { return norm.NFC.String(strings.Join(strings.Fields(value), " ")) }

// count takes note of the values of one more corpus, and refuses too many.
func (s *slicer) count(d *Data, values []string) error {
	for _, value := range values {
		if value != "" {
			s.values[value] = true
		}
	}
	if len(s.values) <= MaxSlices {
		return nil
	}
	return s.fault(d.Manifest, problem.Error,
		"use match to pick the part that sentences share, as in match: '^(.+)-', or list the ones you want under values",
		"%q has %s once %s is read, and at most %d can be slices",
		s.Name, numeral.Counted(len(s.values), "value", "values"), d.Corpus.ID, MaxSlices)
}

// checkOtherGolds warns if a division cannot be carried over to the corpus's other kind of gold.
func (s *slicer) checkOtherGolds(d *Data, division Division) {
	for _, gold := range d.golds() {
		facts := gold.Facts()
		if facts.Sentences != division.Sentences {
			d.Warn(s.fault(d.Manifest, problem.Warning, "give both golds of the corpus the same sentences",
				"%q divides %s of %s, and so is left out for %s, which has %d", s.Name,
				numeral.Counted(division.Sentences, "sentence", "sentences"), d.Corpus.ID, facts.Name, facts.Sentences))
		}
	}
}

// finish settles the names of the slices once all corpora are read, and returns the slicing's problems.
func (s *slicer) finish(m *manifest.Manifest, corpora []*Corpus) problem.List {
	numbered := s.censor.settle(corpora)
	if numbered == 0 {
		return s.check(m)
	}
	return append(s.check(m), s.fault(m, problem.Note, "list all the values that you want, and that may be shown, under values",
		"%q has %s that could give away hidden text, so pages show a number instead",
		s.Name, numeral.Counted(numbered, "value", "values")))
}

// check returns what is wrong with the slicing as a whole: that it
// found no slice, or not all that it lists.
func (s *slicer) check(m *manifest.Manifest) problem.List {
	switch {
	case len(s.values) > 0:
		absent := list.Without(s.Values, func(value string) bool { return s.values[tidyValue(value)] })
		return list.Map(absent, func(value string) problem.Problem {
			return s.fault(m, problem.Warning, "check its spelling", "no sentence has the value %q of %q", value, s.Name)
		})
	case s.found:
		return problem.List{s.fault(m, problem.Error, "check match and values against the file",
			"%q has no slice, as no sentence's value fits its match or values", s.Name)}
	case s.Comment != "":
		fix := "comments come from gold in CoNLL-U; for any other, give the values in a file"
		if len(s.keys) > 0 {
			fix = spell.Fix(s.Comment, slices.Sorted(maps.Keys(s.keys)))
		}
		return problem.List{s.fault(m, problem.Error, fix,
			"no gold has a comment # %s = …, which %q needs", s.Comment, s.Name)}
	}
	return problem.List{s.fault(m, problem.Warning, "", "%q gives no sentence a value", s.Name)}
}

// fault returns a problem at the slicing's line of the manifest.
func (s *slicer) fault(m *manifest.Manifest, severity problem.Severity, fix, cause string, args ...any) problem.Problem {
	return problem.Problem{Severity: severity, File: m.File, Line: s.Line, Cause: fmt.Sprintf(cause, args...), Fix: fix}
}

// sumSlices adds the totals of each of the corpus's slices to an output.
func (d *Data) sumSlices(o *Output) {
	for _, division := range d.Corpus.Divisions {
		table := maps.Clone(o.Table)
		maps.DeleteFunc(table, func(_ *compare.Metric, column []compare.Counts) bool {
			return len(column) != division.Sentences
		})
		if o.Slices == nil {
			o.Slices = map[string]compare.Totals{}
		}
		for _, slice := range division.Slices {
			o.Slices[slice.Name] = table.TotalsOf(slice)
		}
	}
}

// OnSlice returns a parser's result on the slice with the given name, or on all
// sentences if that is "". It has the counts of one metric.
//
// On several corpora, each run's counts are added up. There is no telling what a
// missing or invalid output would have added. So a run that is missing anywhere
// is left out, and one that is invalid anywhere leaves the parser without a score.
func (p *Parser) OnSlice(name string, m *compare.Metric, corpora ...*Corpus) *Result {
	result := &Result{Runs: make([]Run, len(p.On(corpora[0]).Runs))}
	for i := range result.Runs {
		status, sum := Scored, compare.Counts{}
		for _, c := range corpora {
			run := Run{Status: Missing}
			runs := p.On(c).Runs
			if i < len(runs) {
				run = runs[i]
			}
			totals := run.Totals
			if name != "" {
				totals = run.Slices[name]
			}
			if run.Status == Scored && !totals.Has(m) || run.Status == Invalid && len(corpora) > 1 {
				return new(Result)
			}
			status = min(status, run.Status)
			sum.Add(totals[m])
		}
		result.Runs[i].Status = status
		if status == Scored {
			result.Runs[i].Totals = compare.Totals{m: sum}
		}
	}
	result.settle()
	counted := result.Any(func(run Run) bool { return run.Totals[m] != compare.Counts{} })
	if result.Status == Scored && !counted || result.Status != Scored && len(corpora) > 1 {
		return new(Result)
	}
	return result
}
