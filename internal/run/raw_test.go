package run

import (
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func TestTreesBecomePrint(t *testing.T) {
	for tagged, want := range map[string]string{
		"We/PRP did/VBD n't/RB see/VB the/DT crews/NNS '/POS boat/NN ./.":         "We didn't see the crews' boat.",
		"``/`` Go/VB ,/, ''/'' she/PRP said/VBD -LRB-/-LRB- twice/RB -RRB-/-RRB-": `"Go," she said (twice)`,
		"Stay/VB ./. ''/'' He/PRP left/VBD":                                       `Stay." He left`,
		`a/X "/X low/X "/X tide/X`:                                                `a "low" tide`,
		"the/DT `/`` big/JJ '/'' one/NN":                                          "the 'big' one",
		"It/PRP 's/VBZ $/$ 5/CD --/: up/RB 3/CD %/NN year/NN -/HYPH end/NN .../:": "It's $5 -- up 3% year-end...",
		"Er/X sagt/X „/X ja/X “/X dazu/X":                                         "Er sagt „ja“ dazu",
		"¿/X Hay/X pan/X ?/X":                                                     "¿Hay pan?",
		"我/PN 用/VV Go/NR 写/VV ，/PU 2/CD 天/M 。/PU":                                 "我用Go写，2天。",
	} {
		text := "(S"
		for token := range strings.FieldsSeq(tagged) {
			word, tag, _ := strings.Cut(token, "/")
			text += " (" + tag + " " + word + ")"
		}
		got := runningText([]tree.Sentence{wordsOf(fixture.Tree(t, text+")"))})[0]
		if got != want+"\n" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
