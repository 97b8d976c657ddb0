package convention_test

import (
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/convention"
	"github.com/corral/corral/internal/tree"
)

// words returns "The old goat sleeps in the barn" with the given heads, and the relations of Universal Dependencies.
func words(heads ...int32) []tree.Word {
	var sentence []tree.Word
	for i, relation := range strings.Fields("det amod nsubj root case det obl") {
		sentence = append(sentence, tree.Word{Head: heads[i], Relation: tree.Intern(relation)})
	}
	return sentence
}

func TestOnlyAPlainDifferenceIsReported(t *testing.T) {
	gold, prepositional, poor := words(3, 3, 4, 0, 7, 7, 4), words(3, 3, 4, 0, 4, 7, 5), words(0, 1, 2, 3, 4, 5, 5)
	cases := []struct {
		name         string
		parse        []tree.Word
		times, right int // the sentences with that parse, and with the gold's
		want         string
	}{
		{"prepositions head their phrases", prepositional, 9, 1, "it turns round 90% of the case arcs"},
		{"they do so only at times", prepositional, 5, 5, ""},
		{"too few sentences", prepositional, 4, 0, ""},
		{"most other arcs are wrong too", poor, 10, 0, ""},
	}
	for _, c := range cases {
		var tally convention.Tally
		for range c.times {
			tally.Add(gold, c.parse)
		}
		for range c.right {
			tally.Add(gold, gold)
		}
		got := ""
		for _, p := range tally.Problems("output") {
			got += p.Cause
		}
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: the warning is %q, want %q", c.name, got, c.want)
		}
	}
}
