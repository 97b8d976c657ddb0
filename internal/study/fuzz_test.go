package study_test

import (
	"maps"
	"path/filepath"
	"testing"

	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/study"
)

// FuzzPair lines up and scores any two files, under any parameter file.
func FuzzPair(f *testing.F) {
	f.Add(goldTrees, one+"\n"+flat("birdssing all day"), "")
	f.Add("(S (N a) (, ,) (N b))\n(S (N c) (. .))", "(S (X (N a) (N b)) (N c))", "")
	f.Add("(S (N a) (POS '))", "(S (N a) ('' '))", "DELETE_LABEL ''\nQUOTE_LABEL POS\nQUOTE_LABEL ''\nEQ_LABEL S X")
	f.Add(universal("1-2\tab\t_\t_\t_\t_\t_\t_\t_\t_\n"+rows("a/0/root b/1/det")+rows("c/0/root")), rows("ab/2/x c/0/root"), "")
	f.Fuzz(func(t *testing.T, gold, output, prm string) {
		dir := fixture.Folder(t, map[string]string{"gold": gold, "output": output, "prm": prm})
		file := func(name string) manifest.File { return manifest.File{Name: name, Path: filepath.Join(dir, name)} }
		var scoring manifest.Scoring
		if prm != "" {
			scoring.Prm = file("prm")
		}
		rules, err := study.NewScoring(scoring)
		if err != nil {
			return
		}
		streamed, err := study.ScorePair(rules, file("gold"), file("output"), false)
		if err != nil {
			return
		}
		for metric, c := range streamed.Totals {
			if metric != constituency.Crossing && (c.Correct < 0 || c.Correct > min(c.Gold, c.Predicted)) {
				t.Errorf("%s has the counts %+v", metric, c)
			}
		}
		kept, err := study.ScorePair(rules, file("gold"), file("output"), true)
		if err != nil || !maps.Equal(kept.Totals, streamed.Totals) {
			t.Errorf("in memory: %v, %v; as a stream: %v", kept, err, streamed.Totals)
		}
	})
}
