package study_test

import (
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/study"
)

var (
	one, two, three = flat("dogs bark"), flat("cats purr softly"), flat("birds sing all day")
	goldTrees       = one + two + three
)

func TestTreesThatAreScored(t *testing.T) {
	const quoted = "(TOP (S (NP (N dogs) (POS ')) (VP (V bark)) (. .)))\n"
	long := flat(strings.Repeat("w"+strings.Repeat("o", 100)+" ", 500))
	syllables := strings.Repeat("(S (NP (N Hà Nội)) (V đẹp))\n", 10)
	deep := "(TOP " + strings.Repeat("(X ", 300) + "(N a)" + strings.Repeat(")", 301)
	for name, c := range map[string]struct {
		gold, output, more      string
		matched, due, predicted int
		evalb                   float64
		said                    string
	}{
		"the same":                  {goldTrees, goldTrees, "", 9, 9, 9, 100, ""},
		"another wrapper":           {goldTrees, strings.ReplaceAll(goldTrees, "TOP", "S1"), "", 9, 9, 9, 100, ""},
		"a failure stays":           {goldTrees, one + "(())\n" + three, "", 6, 9, 6, 100, ""},
		"a blank failure":           {goldTrees, one + "\n" + three, "", 6, 9, 6, 100, ""},
		"a blank last failure":      {goldTrees, one + two + "\n", "", 6, 9, 6, 100, ""},
		"blanks between trees":      {goldTrees, one + "\n" + two + "\n" + three + "\n", "", 9, 9, 9, 100, ""},
		"blanks and a failure":      {goldTrees + one, one + "\n\n\n" + three + "\n" + one + "\n", "", 9, 12, 9, 100, ""},
		"a broken tree":             {goldTrees, one + "(TOP (S (N cats)\n" + three, "", 6, 9, 6, 100, "out:2: warning: sentence 2"},
		"one other text":            {goldTrees, one + flat("cats hiss very softly") + three, "", 6, 9, 6, 100, "gold:2, so this is a failed parse"},
		"the gold's punctuation":    {one + quoted, one + strings.Replace(quoted, "POS", "''", 1), "", 6, 6, 6, 100, ""},
		"a bracket twice":           {"(S (NP (NP (N a))) (V b))", "(S (NP (N a)) (V b))", "", 2, 3, 2, 80, ""},
		"particles":                 {"(S (V go) (PRT (RP up)))", "(S (V go) (ADVP (RP up)))", "", 2, 2, 2, 100, ""},
		"escapes":                   {flat(`1\/2 -LSB- a-RRB-`), "(S (NP (N 1/2)) (VP (V [) (V a-RRB-)))", "", 3, 3, 3, 0, ""},
		"loose accents":             {flat("café open"), flat("cafe\u0301 open"), "", 3, 3, 3, 0, ""},
		"stand-ins":                 {one, flat("UNK-LC bark"), "", 3, 3, 3, 0, "note: in 1 sentence, some words are not spelled"},
		"zeros for digits":          {flat("in 1984"), flat("in 0000"), "", 3, 3, 3, 0, "scored by position"},
		"lower case":                {flat("A -LRB- b"), flat("a -lrb- b"), "", 3, 3, 3, 0, "scored by position"},
		"raw text":                  {flat("a `` can not '' -- it 's ..."), flat("a “ cannot ” — it’s …"), "", 3, 3, 3, 0, "aligned by characters"},
		"unknown tags":              {quoted, "(S (NP (UNK dogs) (UNK ')) (VP (UNK bark)) (UNK .))", "", 3, 3, 3, 100, ""},
		"an idle rank_by":           {one, one, "scoring: {rank_by: MLAS}", 3, 3, 3, 100, "no parser has MLAS"},
		"spaces in words":           {syllables, syllables, "", 20, 20, 20, 100, ""},
		"underscores for spaces":    {syllables, strings.ReplaceAll(syllables, "à N", "à_N"), "", 20, 20, 20, 0, ""},
		"a score after each tree":   {goldTrees, strings.ReplaceAll(goldTrees, "\n", "\t-12.5\n"), "", 9, 9, 9, 100, ""},
		"a comment after each tree": {goldTrees, strings.ReplaceAll(goldTrees, "\n", " # ok\n"), "", 9, 9, 9, 100, ""},
		"one cut short":             {goldTrees, one + flat("cats purr") + three, "", 6, 9, 6, 100, "out:2: warning: sentence 2: the text differs"},
		"no tags, at length":        {strings.Repeat(quoted, 10), strings.Repeat("(S (NP dogs ') (VP bark) .)\n", 10), "", 30, 30, 30, 100, ""},
		"no tags":                   {quoted, "(S (NP dogs ') (VP bark) .)", "", 3, 3, 3, 100, ""},
		"blank tags":                {quoted, "(S (NP (XX dogs) (XX ')) (VP (XX bark)) (XX .))", "", 3, 3, 3, 100, ""},
		"other tokens":              {flat("cats can not"), flat("cats cannot"), "", 3, 3, 3, 0, "aligned by characters"},
		"a bracket in a word":       {"(S (N ab) (V c))", "(S (S (N a)) (N b) (V c))", "", 1, 1, 2, 0, "aligned by characters"},
		"joined sentences":          {one + two, "(S " + one[5:len(one)-2] + two[5:], "", 6, 6, 7, 0, "aligned by characters"},
		"500 words":                 {long, long, "scoring: {punctuation: keep}", 3, 3, 3, 100, ""},
		"300 levels":                {deep, deep, "", 300, 300, 300, 100, ""},
		"other labels":              {goldTrees, strings.ReplaceAll(goldTrees, "NP", "DP"), "", 6, 9, 9, 200.0 / 3, "never uses (DP)"},
		"mapped labels":             {goldTrees, strings.ReplaceAll(goldTrees, "NP", "DP"), "scoring: {labels: {DP: NP}}", 9, 9, 9, 100, ""},
		"an idle rule":              {one, one, "scoring: {punctuation: [PU]}", 3, 3, 3, 100, "matches no word"},
		"spmrl":                     {"(S (NP##a=b## (N a)) (X (. .)))", "(S (NP (N a) (. .)))", "scoring: {preset: spmrl}", 1, 3, 2, 40, ""},
		"unlabelled":                {two, "(X (X (N cats)) (X (X (V purr) (V softly))))", "scoring: {preset: unlabelled}", 1, 1, 1, 0, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := scorePair(t, c.gold, c.output, c.more)
			s.check(t, study.Scored, c.said)
			if got, want := s.Totals[constituency.F1], (compare.Counts{Correct: c.matched, Gold: c.due, Predicted: c.predicted}); got != want {
				t.Errorf("counts %v, want %v", got, want)
			}
			if got := s.Totals[constituency.EvalbF1].F1(); got != c.evalb {
				t.Errorf("evalb F1 %v, want %v", got, c.evalb)
			}
		})
	}
}

func TestTreesThatAreInvalid(t *testing.T) {
	for name, c := range map[string]struct{ output, said string }{
		"one missing":  {one + three, "out:2: warning: sentence 2: invalid output, which scores 0: one sentence is missing here"},
		"the shift":    {three, "2 sentences are missing here: this is the gold's sentence 3, where its sentence 1 (gold:1) is due, so the rest is shifted by 2"},
		"one extra":    {one + one + two + three, "one sentence is extra here"},
		"swapped":      {two + one + three, "in another order: the gold's sentence 1 (gold:1) is due here, and comes only on line 2"},
		"too few":      {one + two, "fewer sentences than the gold, 2 for 3"},
		"too many":     {goldTrees + one, "more sentences than the gold, 4 for 3"},
		"wrong corpus": {flat("a b c") + flat("d e f") + flat("g h i"), "wrong corpus"},
		"dependencies": {rows("dogs/2/x bark/0/y"), "holds dependencies where trees are due"},
		"empty":        {"", "holds no sentence"},
	} {
		t.Run(name, func(t *testing.T) {
			s := scorePair(t, goldTrees, c.output, "")
			s.check(t, study.Invalid, c.said)
			if n := strings.Count(s.said, "invalid output"); n != 1 {
				t.Errorf("%d messages: %s", n, s.said)
			}
		})
	}
}

func TestStrictTreesRefusesMalformedOnes(t *testing.T) {
	scorePair(t, goldTrees, one+"(TOP (S (N cats)\n"+three, "scoring: {strict_trees: true}").check(t, study.Invalid, "a tree is malformed")
}

func TestHiddenCorpusIsNotQuoted(t *testing.T) {
	s := runStudy(t, map[string]string{
		"gold": goldTrees, "out": one + flat("cats hiss very softly") + three,
		"experiments.yaml": "corpora: [{id: c, trees: gold, text: hidden}]\nparsers: [{id: p, output: out}]\n",
	})
	if said := s.Problems.Error(); !strings.Contains(said, "the text differs") || strings.Contains(said, "cats") {
		t.Error(said)
	}
}
