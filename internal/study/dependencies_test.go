package study_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/study"
)

var (
	barks    = rows("dogs/2/nsubj bark/0/root ./2/punct")
	costs    = rows("it/2/nsubj costs/0/root $/2/obj 5/3/nummod")
	goldArcs = barks + costs
)

func universal(text string) string { return "# sent_id = s1\n" + text }

func TestDependenciesThatAreScored(t *testing.T) {
	twoRoots := rows("dogs/0/root bark/0/root ./2/punct") + costs
	for name, c := range map[string]struct {
		gold, output, more    string
		right, due, predicted int
		rejected              bool
		said                  string
	}{
		"CoNLL-X leaves out punctuation": {goldArcs, goldArcs, "", 6, 6, 6, false, ""},
		"unless told to keep it":         {goldArcs, goldArcs, "scoring: {punctuation: keep}", 7, 7, 7, false, ""},
		"CoNLL-U counts it":              {universal(goldArcs), goldArcs, "", 7, 7, 7, false, ""},
		"subtypes":                       {universal(goldArcs), strings.ReplaceAll(goldArcs, "nsubj", "nsubj:pass"), "", 7, 7, 7, false, ""},
		"several roots":                  {goldArcs, twoRoots, "", 5, 6, 6, false, ""},
		"several roots against CoNLL-U":  {universal(goldArcs), twoRoots, "", 6, 7, 7, true, "out:1: warning: sentence 1: the official scorer rejects"},
		"a cycle":                        {goldArcs, rows("dogs/2/nsubj bark/1/root ./2/punct") + costs, "", 5, 6, 6, false, "cycle through word 1, so the sentence is no tree"},
		"stand-ins":                      {goldArcs, strings.Replace(goldArcs, "\t5\t", "\t<num>\t", 1), "", 6, 6, 6, false, "note: in 1 sentence, some words are not spelled"},
		"escapes":                        {rows("a/0/root (b/1/obj"), rows("a/0/root -LRB-b/1/obj"), "", 2, 2, 2, false, ""},
		"other tokens":                   {universal(goldArcs), barks + rows("it/2/nsubj costs/0/root $5/2/obj"), "", 5, 7, 6, false, ""},
		"ROOT for root":                  {goldArcs, strings.ReplaceAll(goldArcs, "root", "ROOT"), "", 4, 6, 6, false, "never uses (ROOT)"},
		"mapped labels":                  {goldArcs, strings.ReplaceAll(goldArcs, "root", "ROOT"), "scoring: {labels: {ROOT: root}}", 6, 6, 6, false, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := scorePair(t, c.gold, c.output, c.more)
			s.check(t, study.Scored, c.said)
			if got, want := s.Totals[dependency.LAS], (compare.Counts{Correct: c.right, Gold: c.due, Predicted: c.predicted}); got != want || s.Rejected != c.rejected {
				t.Errorf("LAS %v, rejected %v; want %v, %v", got, s.Rejected, want, c.rejected)
			}
		})
	}
	scorePair(t, universal(goldArcs), twoRoots, "scoring: {strict_trees: true}").check(t, study.Invalid, "several roots")
}

func TestDependenciesThatAreInvalid(t *testing.T) {
	for said, output := range map[string]string{
		"one sentence is missing here":           costs,
		"for the wrong corpus":                   rows("cats/2/nsubj purr/0/root softly/2/advmod") + rows("birds/2/nsubj sing/0/root"),
		"fewer sentences than the gold":          barks,
		"holds trees where dependencies are due": goldTrees,
	} {
		scorePair(t, universal(goldArcs), output, "").check(t, study.Invalid, said)
	}
}

// One system of the 2018 shared task gave a whole treebank as one sentence.
func TestOneSentenceForAWholeCorpus(t *testing.T) {
	const words = 10_001
	var output strings.Builder
	for i := range words {
		fmt.Fprintf(&output, "%d\tgo\t_\tT\tT\t_\t%d\troot\t_\t_\n", i+1, i)
	}
	s := scorePair(t, universal(strings.Repeat(rows("go/0/root"), words)), output.String(), "")
	s.check(t, study.Scored, "")
	if got := s.Totals[dependency.LAS]; got != compare.Of(1, words) {
		t.Error(got)
	}
}

func TestNoLabelsMeansNoLAS(t *testing.T) {
	without := func(blank string) string { return rows(strings.ReplaceAll("dogs/2/? bark/0/? ./2/?", "?", blank)) }
	for _, pair := range [][2]string{{barks, without("_")}, {barks, without("-")}, {barks, without("<no-type>")}, {without("_"), barks}} {
		s := scorePair(t, pair[0], pair[1], "")
		s.check(t, study.Scored, "")
		if _, has := s.Totals[dependency.LAS]; has || s.Totals[dependency.UAS].F1() != 100 {
			t.Error(pair, s.Totals)
		}
	}
}

// A function word that the parser takes from the next sentence spoils its head for MLAS.
func TestMLASAcrossSentences(t *testing.T) {
	s := scorePair(t, universal(rows("go/0/root")+rows("the/2/det end/0/root")), rows("go/0/root the/1/det end/1/obj"), "")
	if clas, mlas := s.Totals[dependency.CLAS].Correct, s.Totals[dependency.MLAS].Correct; clas != 1 || mlas != 0 {
		t.Errorf("CLAS %d and MLAS %d, want 1 and 0", clas, mlas)
	}
}
