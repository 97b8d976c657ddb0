package study_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/study"
)

// Each way of spoiling a tree, given the tree without its newline.
var spoilers = map[string]func(tree string) string{
	"unclosed":       func(tree string) string { return strings.TrimSuffix(tree, ")") },
	"closed twice":   func(tree string) string { return tree + ")" },
	"cut in a word":  func(tree string) string { return tree[:strings.Index(tree, "dog")+2] },
	"cut in a label": func(tree string) string { return tree[:strings.Index(tree, "(VP")+2] },
	"blank":          func(string) string { return "" },
	"message":        func(string) string { return "Error: out of memory" },
	"bracketed note": func(string) string { return "Killed (signal 9)" },
	"null":           func(string) string { return "null" },
	"empty tree":     func(string) string { return "(())" },
}

func TestFaultsSideBySideCostOnlyTheirSentences(t *testing.T) {
	layouts := map[string]func(tree string) string{
		"wrapped":  func(tree string) string { return tree },
		"bare":     func(tree string) string { return strings.TrimSuffix(strings.TrimPrefix(tree, "(TOP "), ")") },
		"indented": func(tree string) string { return strings.ReplaceAll(tree, " (V ", "\n    (V ") },
	}
	const sentences = 12
	for layout, lay := range layouts {
		var gold []string
		for i := range sentences {
			gold = append(gold, lay(strings.TrimSpace(flat(fmt.Sprintf("dog%d chases cat%d round tree%d", i, i, i)))))
		}
		for _, at := range []int{0, 5, sentences - 2} {
			for firstName, first := range spoilers {
				for secondName, second := range spoilers {
					if layout == "bare" && firstName == "unclosed" && secondName == "closed twice" {
						continue // These two lines are one sound tree.
					}
					output := append(append(gold[:at:at], first(gold[at]), second(gold[at+1])), gold[at+2:]...)
					got := scorePair(t, strings.Join(gold, "\n")+"\n", strings.Join(output, "\n")+"\n", "")
					if complete := got.Totals[constituency.Complete].Correct; got.Status != study.Scored || complete != sentences-2 {
						t.Errorf("%s, %s and then %s at %d: %v, with %d complete; %s",
							layout, firstName, secondName, at, got.Status, complete, got.said)
					}
				}
			}
		}
	}
}
