// Package evalb gives the results of Sekine and Collins's evalb, traps included, without its limits on length.
//
// A Scorer gives evalb's counts for a pair of trees, however they were read. Run stands in for the whole program: it
// reads lines as evalb does, and prints the same report and messages, for the scripts that parse them.
package evalb

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Params are the settings of a .prm file.
type Params struct {
	Unlabelled      bool
	Cutoff          int
	Delete          []string
	DeleteForLength []string
	Quotes          []string
	EqualLabels     [][2]string
	EqualWords      [][2]string

	// These are disco-dop's. evalb itself has no use for them.
	DeleteWords []string
	OnlyGapped  bool
}

// ForDiscoDOP reports whether the file asks for something that only disco-dop does.
func (p Params) ForDiscoDOP() bool { return len(p.DeleteWords) > 0 || p.OnlyGapped }

// ParseParams reads the text of the named .prm file. The error is a problem.List.
func ParseParams(text, name string) (Params, error) {
	p := Params{Cutoff: 40}
	var problems problem.List
	empty := true
	for i, line := range strings.Split(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0][0] == '#' {
			continue
		}
		empty = false
		if cause, fix := p.set(fields[0], fields[1:]); cause != "" {
			problems = append(problems, problem.Problem{File: name, Line: i + 1, Cause: cause, Fix: fix})
		}
	}
	if empty {
		problems = problem.List{{File: name, Cause: "the parameter file holds no setting", Fix: "check that it was written in full"}}
	}
	return p, problems.Err()
}

func (p *Params) set(key string, values []string) (cause, fix string) {
	lists := map[string]*[]string{
		"DELETE_LABEL": &p.Delete, "DELETE_LABEL_FOR_LENGTH": &p.DeleteForLength, "QUOTE_LABEL": &p.Quotes,
		"DELETE_WORD": &p.DeleteWords,
	}
	pairs := map[string]*[][2]string{"EQ_LABEL": &p.EqualLabels, "EQ_WORD": &p.EqualWords}
	switch {
	case lists[key] != nil:
		if len(values) != 1 {
			return key + " takes one label", "give each label a line of its own, and comments too"
		}
		*lists[key] = append(*lists[key], values[0])
	case pairs[key] != nil:
		if len(values) != 2 {
			return key + " takes two values", "give each pair a line of its own, and comments too"
		}
		*pairs[key] = append(*pairs[key], [2]string(values))
	case slices.Contains([]string{"LABELED", "CUTOFF_LEN", "DISC_ONLY", "DEBUG", "MAX_ERROR"}, key):
		n, err := strconv.Atoi(append(values, "")[0])
		if err != nil || n < 0 {
			return key + " takes a whole number", "write it after a space, as in " + key + " 1"
		}
		switch key {
		case "LABELED":
			p.Unlabelled = n == 0
		case "CUTOFF_LEN":
			p.Cutoff = n
		case "DISC_ONLY":
			p.OnlyGapped = n != 0
		}
	default:
		return fmt.Sprintf("%q is not a keyword of evalb", key),
			"use LABELED, CUTOFF_LEN, DELETE_LABEL, DELETE_LABEL_FOR_LENGTH, EQ_LABEL, EQ_WORD, QUOTE_LABEL, DELETE_WORD or DISC_ONLY"
	}
	return "", ""
}

// Rules returns the nearest rules without evalb's traps, for the analyses that
// explain a score.
func (p Params) Rules() bracket.Rules {
	merged := map[string]string{}
	for _, pair := range p.EqualLabels {
		if first, ok := merged[pair[0]]; ok {
			pair[0] = first
		}
		merged[pair[1]] = pair[0]
	}
	r := bracket.Rules{Category: tree.Category, Merge: bracket.Merging(merged), Punctuation: p.Delete, Cutoff: p.Cutoff}
	if p.Unlabelled {
		r.Merge, r.Unlabelled = bracket.OneLabel(), true
	}
	return r
}

// Like returns the parameters under which evalb scores clean trees most like the rules.
func Like(r bracket.Rules) Params {
	p := Params{Unlabelled: r.Unlabelled, Cutoff: r.Cutoff, Delete: append([]string{tree.Root.String()}, r.Punctuation...)}
	if merged := r.Merge.Of(tree.Intern("PRT")).String(); merged != "PRT" && !r.Unlabelled {
		p.EqualLabels = [][2]string{{merged, "PRT"}}
	}
	return p
}

// ScoresWrapper reports whether evalb takes the wrapper of t for a bracket.
func (p Params) ScoresWrapper(t tree.Tree) bool {
	return len(t.Brackets()) < len(t.Nodes) && !slices.Contains(p.Delete, t.Nodes[0].Label.String())
}
