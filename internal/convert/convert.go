// Package convert turns a whole file of parses into dependencies, as text. Its
// sub-packages hold the converters themselves.
package convert

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/convert/stanford"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A Form is a kind of dependencies. Its value is its name on the command line.
type Form string

const (
	Heads     Form = "heads"
	Basic     Form = "sd-basic"
	Collapsed Form = "sd-collapsed"
)

// Forms lists every form.
var Forms = []Form{Heads, Basic, Collapsed}

// File takes over a file and returns its text in the given form, in pieces to be
// written in order. A failed parse keeps its place. Only Heads uses the rules.
// If the problems hold an error, there is no text.
func File(f *format.File, to Form, rules *heads.Rules) ([][]byte, problem.List) {
	if f.Format.Dependencies() {
		if fault := unfit(f, to); fault.Cause != "" {
			return nil, problem.List{fault}
		}
		return write(f.Len(), to, func(_ *tree.Pruner, i int) tree.Sentence { return f.Sentences[i] }), nil
	}
	convert, check := stanford.Basic, stanford.Check
	if to == Heads {
		convert, check = rules.Sentence, rules.Check
	}
	clean := make([]tree.Tree, f.Len()) // only the nodes are kept
	text := write(f.Len(), to, func(pruner *tree.Pruner, i int) tree.Sentence {
		t := pruner.Clean(f.Trees[i], tree.Category)
		clean[i] = tree.Tree{Nodes: append(f.Trees[i].Nodes[:0], t.Nodes...), Line: t.Line}
		return convert(t)
	})
	return text, slices.Concat(check(f.Name, clean), untagged(f))
}

func write(sentences int, to Form, sentence func(*tree.Pruner, int) tree.Sentence) [][]byte {
	const block, usualBytes = 128, 800
	pieces := make([][]byte, (sentences+block-1)/block)
	par.Blocks(sentences, block, func(start, end int) {
		var pruner tree.Pruner
		text := make([]byte, 0, (end-start)*usualBytes)
		for i := start; i < end; i++ {
			s := sentence(&pruner, i)
			if to == Collapsed {
				s.Graph = stanford.Collapse(s)
				text = format.AppendTyped(text, s)
			} else {
				text = format.AppendCoNLL(text, s)
			}
		}
		pieces[start/block] = text
	})
	return pieces
}

// unfit says why a file of dependencies cannot be converted; the zero Cause means that it can.
func unfit(f *format.File, to Form) problem.Problem {
	var relations tree.Counter
	labelled := false
	for _, s := range f.Sentences {
		for _, w := range s.Words {
			relations.Add(w.Relation, 1)
			labelled = labelled || w.Relation != 0
		}
	}
	fault := problem.Problem{File: f.Name, Fix: "give Penn trees or basic Stanford Dependencies"}
	switch {
	case to == Heads:
		fault.Cause, fault.Fix = "this file holds dependencies where trees are due", "give Penn trees"
	case stanford.SchemeOf(&relations) == stanford.Universal:
		fault.Cause = fmt.Sprintf("this file is in %s, which cannot be turned into %s",
			stanford.Universal.Name(), stanford.Stanford.Name())
	case f.Format == format.Typed && slices.ContainsFunc(f.Sentences, stanford.IsCollapsed):
		fault.Cause = "these dependencies are already collapsed"
	case !labelled:
		fault.Cause = "these dependencies have no relations"
	}
	return fault
}

// untagged warns of trees without tags, which the rules need.
func untagged(f *format.File) problem.List {
	isBlank := func(tag tree.Sym) bool { return tag == 0 || tag.String() == "XX" }
	i := slices.IndexFunc(f.Trees, func(t tree.Tree) bool { return len(t.Tags) > 1 && list.All(t.Tags, isBlank) })
	if i < 0 {
		return nil
	}
	return problem.List{{
		Severity: problem.Warning, File: f.Name, Line: f.Trees[i].Line, Sentence: i + 1,
		Cause: "the words have no tags, so many heads and relations will be wrong",
		Fix:   "put part-of-speech tags into the trees",
	}}
}

// Unreadable returns a file's faults. The mark of a failed parse is none, and
// dependencies that are no tree are an error.
func Unreadable(f *format.File) problem.List {
	var faults problem.List
	for _, p := range f.Problems {
		var s tree.Sentence
		if p.Sentence > 0 && p.Sentence <= len(f.Sentences) {
			s = f.Sentences[p.Sentence-1]
		}
		if !s.IsTree() {
			p.Severity = problem.Error
		}
		if !s.IsPlaceholder() {
			faults = append(faults, p)
		}
	}
	return faults
}

// StrayGaps notes empty lines that stand between only a few sentences. They
// may be failed parses, which only a gold file could confirm.
func StrayGaps(f *format.File) problem.List {
	inner := list.Without(f.Gaps, func(g tree.Gap) bool { return g.Before == 0 || g.Before == f.Len() })
	if len(inner) == 0 || 2*len(inner) >= f.Len() {
		return nil
	}
	return problem.List{{
		Severity: problem.Note, File: f.Name, Line: inner[0].Line,
		Cause: fmt.Sprintf("%d empty line(s), from this one on, are passed over", len(inner)),
		Fix:   "if one stands for a failed parse, write (()) on it to keep the output in step",
	}}
}
