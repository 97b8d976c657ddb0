// Package problem describes what is wrong with an input, as data.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Severity says what a problem does to the work.
type Severity int

const (
	Error   Severity = iota // stops it
	Warning                 // marks a result, and fails a strict build
	Note                    // only informs
)

func (s Severity) String() string { return [...]string{"error", "warning", "note"}[s] }

// A Problem is one fault in an input. Words of a corpus may stand only in
// Quote, which is dropped where the corpus is hidden.
type Problem struct {
	Severity Severity
	File     string // as the user wrote it; "" if no one file is at fault
	Line     int    // from 1; 0 for the whole file
	Sentence int    // from 1; 0 if no one sentence is at fault
	Cause    string // lower case, without a full stop
	Quote    string // the text in question
	Fix      string // a way out; lower case, without a full stop

	// GoldQuote is Quote without any text of an output. It is never printed, but
	// takes Quote's place where the gold may be quoted and outputs may not.
	GoldQuote string
}

// Place returns "file:line", or as much of it as is known.
func (p Problem) Place() string {
	if p.Line > 0 {
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return p.File
}

// Message returns everything but the place and the severity.
func (p Problem) Message() string {
	text := p.Cause
	if p.Sentence > 0 {
		text = fmt.Sprintf("sentence %d: %s", p.Sentence, text)
	}
	if p.Quote != "" {
		text += " (" + p.Quote + ")"
	}
	if p.Fix != "" {
		text += "; " + p.Fix
	}
	return text
}

func (p Problem) Error() string {
	text := p.Severity.String() + ": " + p.Message()
	if p.File != "" {
		text = p.Place() + ": " + text
	}
	return text
}

// A List is the problems of one run, in the order found. It is an error.
type List []Problem

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, p := range l {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Has reports whether some problem has the given severity.
func (l List) Has(s Severity) bool { return l.Count(s) > 0 }

// Count returns how many problems have the given severity.
func (l List) Count(s Severity) int {
	n := 0
	for _, p := range l {
		if p.Severity == s {
			n++
		}
	}
	return n
}

// Folded returns the list without the many repeats of a warning or note: after
// a dozen with one cause, one entry counts the rest.
func (l List) Folded() List {
	const most = 12
	all, seen := map[string]int{}, map[string]int{}
	for _, p := range l {
		all[p.Cause]++
	}
	var out List
	for _, p := range l {
		seen[p.Cause]++
		if p.Severity == Error || seen[p.Cause] <= most || all[p.Cause] == most+1 {
			out = append(out, p)
		} else if seen[p.Cause] == most+1 {
			cause := fmt.Sprintf("in %d more places: %s", all[p.Cause]-most, p.Cause)
			out = append(out, Problem{Severity: p.Severity, Cause: cause, Fix: "the Methods page lists them all"})
		}
	}
	return out
}

// Err returns the list if it holds an error, and otherwise nil.
func (l List) Err() error {
	if l.Has(Error) {
		return l
	}
	return nil
}

// AtMost returns a copy in which nothing is more severe than s.
func (l List) AtMost(s Severity) List {
	out := slices.Clone(l)
	for i := range out {
		out[i].Severity = max(out[i].Severity, s)
	}
	return out
}

// From returns the problems that err stands for.
func From(err error) List {
	if err == nil {
		return nil
	}
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if p, ok := errors.AsType[Problem](err); ok {
		return List{p}
	}
	return List{{Cause: err.Error()}}
}

// Sorted returns the problems without repeats, the gravest first and then by place.
func (l List) Sorted() List {
	sorted := slices.SortedFunc(slices.Values(l), func(a, b Problem) int {
		order := cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
		if order != 0 {
			return order
		}
		return cmp.Compare(a.Message(), b.Message())
	})
	return slices.Compact(sorted)
}
