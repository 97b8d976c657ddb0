package study_test

import (
	"math"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/study"
)

func TestAverages(t *testing.T) {
	half := rows("dogs/2/obj bark/0/root ./2/punct")
	unlabelled := rows("dogs/2/_ bark/0/_ ./2/_")
	s := runStudy(t, map[string]string{
		"gold/a": barks, "gold/b": barks, "gold/dev": barks,
		"full/a": barks, "full/b": half, "full/dev": half,
		"missing/a": barks,
		"broken/a":  barks, "broken/b": "rubbish",
		"mixed/a": barks, "mixed/b": unlabelled,
		"bare/a": unlabelled, "bare/b": unlabelled,
		"runs/1/a": barks, "runs/1/b": barks, "runs/2/a": half, "runs/2/b": half,
		"experiments.yaml": `
corpora:
  - {id: a, dependencies: gold/a}
  - {id: b, dependencies: gold/b}
  - {id: dev, dependencies: gold/dev, role: dev}
parsers:
  - {id: full, output: "full/{corpus}"}
  - {id: missing, output: "missing/{corpus}"}
  - {id: broken, output: "broken/{corpus}"}
  - {id: mixed, output: "mixed/{corpus}"}
  - {id: bare, output: "bare/{corpus}"}
  - {id: runs, output: "runs/{run}/{corpus}"}
  - {id: absent, output: "absent/{corpus}"}
  - {id: paper, reported: {a: {LAS: 90}, b: {LAS: 70}}, source: A paper}
  - {id: part, reported: {a: {LAS: 99}}, source: A paper}
`})
	for id, want := range map[string]study.Score{
		"full": {Value: 75, Known: true}, "missing": {Value: 50, Known: true}, "broken": {Value: 50, Known: true},
		"mixed": {Value: 50, Known: true}, "bare": {}, "runs": {Value: 75, Spread: math.Sqrt(1250), Best: 100, Known: true},
		"absent": {Known: true}, "paper": {Value: 80, Known: true}, "part": {},
	} {
		if got := s.Parser(id).Score(dependency.LAS, s.Tested()...); got != want {
			t.Errorf("%s: %+v, want %+v", id, got, want)
		}
	}
	var order []string
	for _, p := range s.Ranked(compare.Dependencies) {
		order = append(order, p.ID)
	}
	if got := strings.Join(order, " "); got != "paper full runs missing broken mixed absent bare part" {
		t.Error(got)
	}
}

func TestGridIsPickedOnDev(t *testing.T) {
	bad := strings.ReplaceAll(one, "(NP (N dogs))", "(N dogs)")
	for role, best := range map[string]string{", role: dev": "y", "": "x"} {
		s := runStudy(t, map[string]string{
			"gold": one, "x/a": one, "x/b": one, "x/d": bad, "y/a": bad, "y/b": bad, "y/d": one,
			"experiments.yaml": "corpora: [{id: a, trees: gold}, {id: b, trees: gold}, {id: d, trees: gold" + role + `}]
parsers:
  - {id: x, output: "x/{corpus}", series: s, params: {v: 1, h: 1}}
  - {id: y, output: "y/{corpus}", series: s, params: {v: 2, h: 2}}
`})
		if listed := s.Ranked(compare.Trees); len(listed) != 1 || listed[0].ID != best || s.Grids[0].OnTest != (role == "") {
			t.Errorf("with %q, the best is %s", role, s.Grids[0].Best.ID)
		}
	}
}
