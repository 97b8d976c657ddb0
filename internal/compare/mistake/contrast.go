package mistake

import (
	"cmp"
	"maps"
	"slices"

	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/par"
)

// A Side is the words on which one parser of two, and not the other, makes a mistake.
type Side struct {
	Only      int
	MisTagged int // those of Only with a wrong tag on one of the three words
}

// A Row is McNemar's test of one type of mistake.
type Row struct {
	Type
	Sides       [2]Side
	P, Adjusted float64 // Adjusted is by Holm's method, over all the pair's types
}

// A Contrast is what sets two parsers apart, on the words to which both give a head.
type Contrast struct {
	Rows  []Row // the types with the least p, in that order
	Types int   // how many were tested: those that one parser makes where the other does not
}

// Contrasts returns, at [i][j] for every i and j < i, the contrast of parsers[j]
// and parsers[i], with at most so many rows.
func (l *Ledger) Contrasts(parsers []int, rows int) [][]Contrast {
	contrasts := make([][]Contrast, len(parsers))
	for i := range contrasts {
		contrasts[i] = make([]Contrast, i)
	}
	for types := range slices.Chunk(l.types(), 64) {
		sides := par.Map(types, func(t Type) []Side { return l.sides(t, parsers) })
		par.For(len(parsers), func(i int) {
			for j := range i {
				for k, t := range types {
					contrasts[i][j].add(Row{Type: t, Sides: [2]Side{sides[k][j*len(parsers)+i], sides[k][i*len(parsers)+j]}}, rows)
				}
			}
		})
	}
	for _, c := range slices.Concat(contrasts...) {
		c.adjust()
	}
	return contrasts
}

// types returns all types, by name.
func (l *Ledger) types() []Type {
	names := map[Type]string{}
	for _, e := range l.corpora {
		for t := range e.byType {
			if names[t] == "" {
				names[t] = t.String()
			}
		}
	}
	return slices.SortedFunc(maps.Keys(names), func(a, b Type) int { return cmp.Compare(names[a], names[b]) })
}

// sides returns, at i*len(parsers)+j, the side of parsers[i] against parsers[j].
func (l *Ledger) sides(t Type, parsers []int) []Side {
	n := len(parsers)
	sides, place := make([]Side, n*n), slices.Repeat([]int{-1}, len(l.corpora[0].present))
	for i, p := range parsers {
		place[p] = i
	}
	made, innocent := make([]bool, len(place)), make([]int, 0, n)
	for _, e := range l.corpora {
		if e.byType[t] == nil {
			continue
		}
		for makers := *e.byType[t]; len(makers) > 0; {
			end := 1
			for end < len(makers) && makers[end]&opens == 0 {
				end++
			}
			clear(made)
			for _, m := range makers[:end] {
				made[m.parser()] = true
			}
			innocent = innocent[:0]
			for j, p := range parsers {
				if e.present[p] && !made[p] {
					innocent = append(innocent, j)
				}
			}
			for _, m := range makers[:end] {
				if i := place[m.parser()]; i >= 0 && m&excused == 0 {
					blame(sides[i*n:], innocent, int(m&withTag/withTag))
				}
			}
			makers = makers[end:]
		}
	}
	return sides
}

func blame(against []Side, innocent []int, misTagged int) {
	for _, j := range innocent {
		against[j].Only++
		against[j].MisTagged += misTagged
	}
}

func (c *Contrast) add(row Row, most int) {
	if row.Sides[0].Only+row.Sides[1].Only == 0 {
		return
	}
	c.Types++
	row.P = significance.McNemar(row.Sides[0].Only, row.Sides[1].Only)
	at := len(c.Rows)
	for at > 0 && row.before(c.Rows[at-1]) {
		at--
	}
	if at < most {
		c.Rows = slices.Insert(c.Rows[:min(len(c.Rows), most-1)], at, row)
	}
}

// before orders rows by p and, where that is too small to tell, by the gap in counts.
func (r Row) before(other Row) bool {
	gap := func(r Row) int { return max(r.Sides[0].Only-r.Sides[1].Only, r.Sides[1].Only-r.Sides[0].Only) }
	return r.P < other.P || r.P == other.P && gap(r) > gap(other)
}

func (c Contrast) adjust() {
	p := make([]float64, len(c.Rows))
	for i, row := range c.Rows {
		p[i] = row.P
	}
	for i, adjusted := range significance.HolmAmong(p, c.Types) {
		c.Rows[i].Adjusted = adjusted
	}
}
