package heads

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

//go:embed collins.rules
var collinsTable string

// Collins returns the rules of Collins (1999) for the Penn Treebank.
var Collins = sync.OnceValue(func() *Rules {
	r, err := Parse(collinsTable, "built-in head rules")
	if err != nil {
		panic(err)
	}
	return r
})

// Read reads the table at path, which messages call name. The empty path stands
// for Collins's table. The error is a problem.Problem or a problem.List.
func Read(path, name string) (*Rules, error) {
	if path == "" {
		return Collins(), nil
	}
	text, err := format.ReadText(path, name)
	if err != nil {
		return nil, err
	}
	return Parse(string(text), name)
}

// maxFaults is how many faulty lines are listed before a file is given up.
const maxFaults = 10

// Parse reads a table in the form that collins.rules describes. The error is a
// problem.List with every faulty line.
func Parse(text, name string) (*Rules, error) {
	r := &Rules{Table: text, searches: map[tree.Sym][]search{}}
	var faults problem.List
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i := 0; i < len(lines) && len(faults) < maxFaults; i++ {
		fields := strings.Fields(lines[i])
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		if cause, fix := r.add(withoutComment(fields)); cause != "" {
			faults = append(faults, problem.Problem{File: name, Line: i + 1, Cause: cause, Fix: fix})
		}
	}
	if faults == nil && len(r.searches) == 0 && r.other == nil {
		faults = problem.List{{File: name, Cause: "the file holds no head rule", Fix: exampleLine}}
	}
	if faults != nil {
		return nil, faults
	}
	return r, nil
}

// withoutComment cuts a line at a # that prose follows. Among labels, which
// are in capitals, # is the tag of the pound sign.
func withoutComment(fields []string) []string {
	for i, field := range fields {
		if field[0] == '#' && (field != "#" || strings.ContainsFunc(strings.Join(fields[i:], ""), unicode.IsLower)) {
			return fields[:i]
		}
	}
	return fields
}

const exampleLine = "write a parent, a search and labels, as in: PP right IN TO"

// add takes in one line, or says what is wrong with it.
func (r *Rules) add(fields []string) (cause, fix string) {
	if len(fields) < 2 {
		return format.Snippet(fields[0]) + " has no search after it", exampleLine
	}
	name, how, labels := fields[0], strings.ToLower(fields[1]), fields[2:]
	if how == "=" {
		return r.set(name, labels)
	}
	end, anyLabel := strings.CutSuffix(how, "-any")
	s := search{fromRight: end == "right" || end == "r"}
	if !s.fromRight && end != "left" && end != "l" {
		return fmt.Sprintf("%s is not a search", format.Snippet(fields[1])),
			"write left, right, left-any or right-any after the parent's label"
	}
	if anyLabel {
		s.wanted = []tree.Set{tree.NewSet(labels...)}
	} else {
		s.wanted = list.Map(labels, func(label string) tree.Set { return tree.NewSet(label) })
	}
	for parent := range strings.SplitSeq(name, ",") {
		label := tree.Intern(parent)
		if parent == "*" {
			r.other = append(r.other, s)
		} else {
			r.searches[label] = append(r.searches[label], s)
		}
	}
	return "", ""
}

func (r *Rules) set(name string, labels []string) (cause, fix string) {
	switch name {
	case "conjunctions":
		r.conjunctions = tree.NewSet(labels...)
	case "punctuation":
		r.punctuation = tree.NewSet(labels...)
	default:
		return format.Snippet(name) + " is not a setting", "write conjunctions or punctuation before ="
	}
	return "", ""
}
