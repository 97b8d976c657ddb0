package explorer

import (
	"fmt"

	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/study"
)

// FromFile returns sentence n of a file, counted from 1, as it is written: with
// its function tags and empty elements. Faults in other sentences are warnings.
func FromFile(from manifest.File, n int) (panels []diagram.Panel, warnings problem.List, err error) {
	file, err := format.Read(from.Path, from.Name, format.Output)
	if err != nil {
		return nil, nil, err
	}
	for _, p := range file.Problems {
		if p.Sentence == n && p.Severity == problem.Error {
			return nil, nil, p
		}
	}
	warnings = file.Problems.AtMost(problem.Warning)
	if err := checkNumber(from.Name, n, file.Len()); err != nil {
		return nil, warnings, err
	}
	var panel diagram.Panel
	switch isTree := len(file.Trees) > 0; {
	case isTree && file.Trees[n-1].Failed(), !isTree && file.Sentences[n-1].Failed:
		return nil, warnings, problem.Problem{
			File: from.Name, Sentence: n, Cause: "the parse failed, so there is nothing to draw", Fix: "add --gold to see what it missed",
		}
	case isTree:
		panel.Tree = diagram.FromTree(file.Trees[n-1])
	case file.Format == format.Typed:
		panel.Arcs = diagram.FromGraph(file.Sentences[n-1])
	default:
		panel.Arcs = diagram.FromWords(file.Sentences[n-1].Words)
	}
	return []diagram.Panel{panel}, warnings, nil
}

// FromPair returns gold sentence n of a pair, counted from 1, beside its parse.
func FromPair(pair *study.Pair, n int) ([]diagram.Panel, error) {
	if err := checkNumber(pair.Gold.Name, n, pair.Gold.Sentences); err != nil {
		return nil, err
	}
	return pair.Parses.Draw(n-1, "Parse"), nil
}

func checkNumber(file string, n, sentences int) error {
	if n <= sentences {
		return nil
	}
	return problem.Problem{
		File: file, Cause: fmt.Sprintf("there is no sentence %d: the file has %s", n, numeral.Counted(sentences, "sentence", "sentences")),
		Fix: "give a lower --sentence",
	}
}
