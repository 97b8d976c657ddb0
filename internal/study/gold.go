package study

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A Treebank is gold trees, ready for scoring outputs.
type Treebank struct {
	Trees []tree.Tree // clean
	Name  string
	Parts align.Parts

	scoring *Scoring
	raw     []tree.Tree // as written; kept only for a .prm file
	labels  labelSet
}

// Place returns "file:line" of tree i.
func (t *Treebank) Place(i int) string { return t.Parts.Place(t.Name, i, t.Trees[i].Line) }

// A DependencyGold is gold dependencies, with the rules by which outputs are scored on them.
type DependencyGold struct {
	attach.Rules
	Name      string
	Parts     align.Parts
	Sentences []tree.Sentence
}

// ReadTreebank reads and joins files of gold trees. The error is a problem.List.
func (s *Scoring) ReadTreebank(files []manifest.File) (*Treebank, error) {
	gold, parts, err := ReadGold(files, Trees)
	if err != nil {
		return nil, err
	}
	return s.newTreebank(gold, parts), nil
}

func (s *Scoring) newTreebank(gold *format.File, parts []align.Part) *Treebank {
	t := &Treebank{Trees: gold.Trees, Name: gold.Name, Parts: parts, scoring: s}
	if s.ByPrm {
		t.raw = cloneAll(t.Trees)
	}
	s.clean(t.Trees)
	t.labels = treeLabels(t.Trees, s.Rules.Merge)
	return t
}

// ReadGold reads files that must be faultless and of the given kind, and joins
// them in order. Trees are as written. The error is a problem.List.
func ReadGold(files []manifest.File, kind Kind) (*format.File, []align.Part, error) {
	read, faults := make([]*format.File, len(files)), make([]problem.List, len(files))
	par.For(len(files), func(i int) {
		f, err := format.Read(files[i].Path, files[i].Name, format.Gold)
		if err == nil {
			err = checkGold(f, kind)
		}
		read[i], faults[i] = f, problem.From(err)
	})
	if err := slices.Concat(faults...).Err(); err != nil {
		return nil, nil, err
	}
	all, parts := read[0], []align.Part{{Name: read[0].Name}}
	for _, f := range read[1:] {
		parts = append(parts, align.Part{Name: f.Name, Start: all.Len()})
		all.Trees, all.Sentences = append(all.Trees, f.Trees...), append(all.Sentences, f.Sentences...)
		all.Problems = append(all.Problems, f.Problems...)
		all.Gold = format.JoinGold(all.Gold, f.Gold)
		if f.Format == format.CoNLLU {
			all.Format = f.Format
		}
	}
	return all, parts, nil
}

func checkGold(f *format.File, kind Kind) error {
	switch {
	case kindOf(f) != kind:
		return problem.Problem{
			File: f.Name, Cause: fmt.Sprintf("this file holds %s where %s are due", kindOf(f), kind),
			Fix: fmt.Sprintf("name it under %s", kindOf(f)),
		}
	case f.Problems.Has(problem.Error):
		return f.Problems
	case f.Len() == 0:
		return problem.Problem{File: f.Name, Cause: "the file holds no sentence", Fix: "check that it was written in full"}
	case f.Format == format.Typed && slices.ContainsFunc(f.Sentences, isGraphOnly):
		return problem.Problem{
			File: f.Name, Cause: "gold dependencies must give each word a head, which collapsed dependencies do not",
			Fix: "give basic dependencies",
		}
	}
	if i := slices.IndexFunc(f.Trees, tree.Tree.Failed); i >= 0 {
		return problem.Problem{
			File: f.Name, Line: f.Trees[i].Line, Sentence: i + 1, Cause: "the gold has no tree for this sentence",
			Fix: "give it one, and check that the gold and the output are not swapped",
		}
	}
	return nil
}

func isGraphOnly(s tree.Sentence) bool {
	return slices.ContainsFunc(s.Words, func(w tree.Word) bool { return w.Head < 0 })
}

func (d *Data) readGold() error {
	files := [len(Kinds)][]manifest.File{d.Corpus.Trees, d.Corpus.Dependencies}
	var faults [len(Kinds)]problem.List
	par.For(len(Kinds), func(i int) {
		if len(files[i]) == 0 {
			return
		}
		gold, parts, err := ReadGold(files[i], Kinds[i])
		if faults[i] = problem.From(err); err == nil {
			d.setGold(gold, parts)
		}
	})
	if err := slices.Concat(faults[:]...).Err(); err != nil {
		return err
	}
	return d.prepareCommon()
}

// setGold takes over a sound gold file.
func (d *Data) setGold(gold *format.File, parts []align.Part) {
	s, c, kind := d.Study, d.Corpus, kindOf(gold)
	d.GoldInfo[kind] = gold.Gold
	d.Warn(gold.Problems...)
	size, leavesOut := Size{Sentences: gold.Len()}, false
	if kind == Trees {
		d.Treebank, leavesOut = s.newTreebank(gold, parts), len(s.Rules.Punctuation) > 0
		for _, t := range d.Treebank.Trees {
			size.Words += len(t.Words)
			for _, tag := range t.Tags {
				if s.punctuation.Has(tag) {
					size.LeftOut++
				}
			}
		}
	} else {
		c.Universal = c.Scheme == "ud" || gold.Format == format.CoNLLU
		rules := s.attachment(c.Universal)
		d.Dependencies, leavesOut = &DependencyGold{rules, gold.Name, parts, gold.Sentences}, !rules.ScoresAll()
		for _, sentence := range gold.Sentences {
			size.Words += len(sentence.Words)
			for _, w := range sentence.Words {
				d.relations.add(rules.Relation(w.Relation))
				if !rules.Scored(w) {
					size.LeftOut++
				}
			}
		}
	}
	c.Size[kind] = size
	// A few sentences may simply have no punctuation, so a default rule is doubted only on more.
	if leavesOut && size.LeftOut == 0 && (s.settings.Punctuation.Rule != "" || size.Words >= 100) {
		d.Warn(problem.Problem{
			Severity: problem.Warning, File: gold.Name, Cause: "the punctuation rule matches no word of this gold, so every word is scored",
			Fix: "name the gold's own punctuation tags under scoring.punctuation, or set it to keep",
		})
	}
}
