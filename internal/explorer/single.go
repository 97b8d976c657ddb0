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
	file, err := format.Read(from.Path, from.Name, format.Options{Role: format.Output})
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
	panel, failed := panelOf(file, n-1)
	if failed {
		return nil, warnings, problem.Problem{
			File: from.Name, Sentence: n, Cause: "the parse failed, so there is nothing to draw", Fix: "add --gold to see what it missed",
		}
	}
	return []diagram.Panel{panel}, warnings, nil
}

func panelOf(file *format.File, i int) (_ diagram.Panel, failed bool) {
	switch {
	case file.Format.Trees():
		return diagram.Panel{Tree: diagram.FromTree(file.Trees[i])}, file.Trees[i].Failed()
	case file.Format.Discontinuous():
		return diagram.Panel{Tree: diagram.FromDiscontinuous(file.Discontinuous[i])}, file.Discontinuous[i].Failed()
	case file.Format == format.Typed:
		return diagram.Panel{Arcs: diagram.FromGraph(file.Sentences[i])}, file.Sentences[i].Failed
	}
	return diagram.Panel{Arcs: diagram.FromWords(file.Sentences[i].Words)}, file.Sentences[i].Failed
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
