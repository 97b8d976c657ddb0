package grew

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/tree"
)

// A Scorer takes the words of a gold sentence, and pairs of that sentence.
type Scorer = pattern.Scorer[[]tree.Word, *attach.Pair]

// NewScorer returns a scorer of the patterns.
func NewScorer(patterns []*Pattern) *Scorer {
	m := &matcher{patterns: patterns}
	for _, p := range patterns {
		if p.variables > len(m.chosen) {
			m.chosen = make([]int32, p.variables)
		}
	}
	return pattern.NewScorer[[]tree.Word, *attach.Pair](m, len(patterns))
}

type matcher struct {
	patterns []*Pattern
	sentence
	starts starts
	failed bool // the side is a failed parse, which not even an empty pattern matches

	// The search that is under way:
	pattern *Pattern
	chosen  []int32 // the word of each variable
	steps   int     // how many are left
	found   *pattern.Found
}

func (m *matcher) LoadGold(gold []tree.Word) {
	m.gold, m.failed = gold, false
	m.loadWords(gold)
	m.starts.find(m.patterns, m.words)
}

func (m *matcher) LoadParse(pair *attach.Pair) {
	m.failed = pair.Failed
	m.loadParse(pair)
	m.starts.find(m.patterns, m.words)
}

func (m *matcher) SameAsGold(pair *attach.Pair) bool {
	return pair.SameSplit && !pair.Failed && slices.Equal(pair.Parse, m.gold)
}

func (m *matcher) Search(index int, found *pattern.Found) bool {
	p := m.patterns[index]
	m.pattern, m.found, m.steps = p, found, pattern.Budget
	found.Start(p.width, p.width)
	if p.crossing {
		m.markCrossed()
	}
	switch {
	case m.failed:
	case p.width == 0:
		m.recordIfKept()
	default:
		for _, at := range m.starts.byPattern[index] {
			if m.steps >= 0 {
				m.try(&p.main, 0, at)
			}
		}
	}
	return m.steps >= 0
}

// run takes the steps of a plan from the given one on, and reports whether it
// reached the end. The main plan never does: it records each match and fails,
// so that every other choice is tried.
func (m *matcher) run(p *plan, index int) bool {
	if index == len(p.steps) {
		if p != &m.pattern.main {
			return true
		}
		m.recordIfKept()
		return false
	}
	s := &p.steps[index]
	from := m.chosen[s.from]
	at := m.first(s, from)
	for left := len(m.words); at != none && left > 0 && m.steps >= 0; left-- {
		if m.try(p, index, at) {
			return true
		}
		at = m.after(s, from, at)
	}
	return false
}

// try is run with a given word for the first step.
func (m *matcher) try(p *plan, index int, at int32) bool {
	s := &p.steps[index]
	m.steps--
	w := &m.words[at]
	if s.crossed && !w.crossed || !w.passes(s.tests) || !m.isFree(s, at) {
		return false
	}
	m.chosen[s.variable] = at
	return m.allHold(s.checks) && m.run(p, index+1)
}

func (w *word) passes(tests []columnTest) bool {
	for _, test := range tests {
		if !test.Passes(w.columns[test.column]) {
			return false
		}
	}
	return true
}

// isFree reports whether a step may take a word.
func (m *matcher) isFree(s *step, at int32) bool {
	for _, other := range s.others {
		if m.chosen[other] == at {
			return false
		}
	}
	return at <= m.size || s.outside
}

func (m *matcher) allHold(clauses []clause) bool {
	for i := range clauses {
		if !m.holds(&clauses[i]) {
			return false
		}
	}
	return true
}

func (m *matcher) holds(c *clause) bool {
	x, y := m.chosen[c.variables[0]], m.chosen[c.variables[len(c.variables)-1]]
	switch c.kind {
	case passes:
		return m.words[x].passes(c.tests)
	case arc:
		return m.words[y].head == x
	case hasHead:
		return m.words[x].attached
	case hasDependent:
		for at := m.words[x].firstDependent; at != none; at = m.words[at].nextSister {
			m.steps--
			if m.words[at].passes(c.tests) {
				return true
			}
		}
		return false
	case dominates:
		for left := len(m.words); left > 0 && y != none; left-- {
			m.steps--
			y = m.words[y].head
			if y == x {
				return true
			}
		}
		return false
	case delta:
		return max(x, y) <= m.size && c.comparison.accepts(cmp.Compare(y-x, c.number))
	case length:
		return max(x, y) <= m.size && c.comparison.accepts(cmp.Compare(max(y-x, x-y), c.number))
	case values:
		a, b := m.words[x].value(c.features[0]), m.words[y].value(c.features[1])
		return a != "" && b != "" && c.comparison.accepts(strings.Compare(a, b))
	default:
		return m.cross(x, m.chosen[c.variables[1]], m.chosen[c.variables[2]], y)
	}
}

func (w *word) value(f feature) string { return f.in(w.columns[f.column].String()) }

// cross reports whether the arc between a and b crosses the one between c and d.
func (m *matcher) cross(a, b, c, d int32) bool {
	first, second := tree.Node{Start: min(a, b), End: max(a, b)}, tree.Node{Start: min(c, d), End: max(c, d)}
	return max(first.End, second.End) <= m.size && first.Crosses(second)
}

// recordIfKept adds the chosen words as a match if the with and without items allow it.
func (m *matcher) recordIfKept() {
	for i := range m.pattern.filters {
		filter := &m.pattern.filters[i]
		met := m.allHold(filter.checks) && m.run(filter, 0)
		if met == filter.forbidden {
			return
		}
	}
	row := m.found.Add()
	m.steps -= len(row) // The budget so bounds memory too.
	for variable := range row {
		at := m.chosen[variable]
		row[variable] = cmp.Or(m.words[at].gold, -at)
	}
	if m.found.Showing() {
		m.found.Show(pattern.Match{Words: m.places(m.pattern.litWords), Arcs: m.places(m.pattern.litArcs)})
	}
}

// places returns where the words of the variables stand in the gold sentence, if they do.
func (m *matcher) places(variables []int) []int {
	var places []int
	for _, variable := range variables {
		number := m.words[m.chosen[variable]].gold
		if number > 0 {
			places = append(places, int(number)-1)
		}
	}
	return places
}
