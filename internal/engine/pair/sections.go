package pair

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/mistake"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/scratch"
)

// This file holds the stored form of the long lists of numbers. Each writer returns
// data that is yet to be compressed, and each reader takes it compressed.

// GoldCounts are the Counts.Gold of a corpus, for each of its samplings and units.
// They are nearly always the same for all parsers, and so are stored only once.
type GoldCounts [][]int

// Bytes returns the content of Corpus.Gold.
func (g GoldCounts) Bytes() []byte { return store.Encode(g.code) }

func readGoldCounts(s store.Section) GoldCounts {
	return *store.Decode(s.Inflate(), (*GoldCounts).code)
}

func (g *GoldCounts) code(c store.Coder) {
	store.Each(c, g, func(column *[]int) { store.Each(c, column, c.Number) })
}

// Runs are a parser's counts on one metric, as in a significance.System.
type Runs = [][]compare.Counts

// A column of counts is stored as three lists, each of small numbers and often of nothing but zeros.
const (
	goldLessUsual = iota
	predictedLessGold
	goldLessCorrect
	listsInColumn
)

// WriteCounts returns the content of Output.Counts, given the parser's runs for each sampling.
func WriteCounts(gold GoldCounts, samplings []Runs) []byte {
	var w listWriter
	var lists [listsInColumn][]int
	for i, runs := range samplings {
		w.Number(len(runs))
		for _, column := range runs {
			w.Number(len(column))
			for list := range lists {
				lists[list] = scratch.Sized(lists[list], len(column))
			}
			for unit, counts := range column {
				lists[goldLessUsual][unit] = counts.Gold - gold[i][unit]
				lists[predictedLessGold][unit] = counts.Predicted - counts.Gold
				lists[goldLessCorrect][unit] = counts.Gold - counts.Correct
			}
			for _, list := range lists {
				w.write(list)
			}
		}
	}
	return w.Bytes()
}

// readCounts returns a parser's runs for each sampling. A parser without output has none.
func readCounts(gold GoldCounts, s store.Section) []Runs {
	samplings := make([]Runs, len(gold))
	if len(s) == 0 {
		return samplings
	}
	r := &listReader{Reader: store.NewReader(s.Inflate())}
	for i := range samplings {
		samplings[i] = make(Runs, r.Number())
		for run := range samplings[i] {
			samplings[i][run] = readColumn(r, gold[i])
		}
	}
	return samplings
}

// readColumn returns nil for a run without counts.
func readColumn(r *listReader, usual []int) []compare.Counts {
	units := r.Number()
	var lists [listsInColumn][]int
	for list := range lists {
		lists[list] = r.read(units)
	}
	if units == 0 {
		return nil
	}
	column := make([]compare.Counts, units)
	for unit := range column {
		gold := usual[unit] + lists[goldLessUsual][unit]
		column[unit] = compare.Counts{
			Gold: gold, Predicted: gold + lists[predictedLessGold][unit], Correct: gold - lists[goldLessCorrect][unit],
		}
	}
	return column
}

// WriteErrors returns the content of Output.Errors, given the number of errors in each sentence.
func WriteErrors(errors []int) []byte {
	var w store.Writer
	for _, n := range errors {
		w.Number(n)
	}
	return w.Bytes()
}

// countWins returns the number of sentences in which each of two outputs has fewer errors than the other.
func countWins(first, second store.Section) (wins [2]int) {
	a, b := store.NewReader(first.Inflate()), store.NewReader(second.Inflate())
	for a.More() && b.More() {
		lead := b.Number() - a.Number()
		if lead > 0 {
			wins[0]++
		} else if lead < 0 {
			wins[1]++
		}
	}
	return wins
}

// WriteIndex returns the types of a corpus's cases of mistakes, for Corpus.Cases.
func WriteIndex(index mistake.Index) []byte {
	var w, counts store.Writer
	w.Number(len(index))
	for _, cases := range index {
		w.Symbol(cases.Dependent)
		w.Symbol(cases.Correct)
		w.Symbol(cases.Chosen)
		counts.Number(cases.Count)
	}
	w.Append(&counts)
	return w.Bytes()
}

func readIndex(s store.Section) mistake.Index {
	r := store.NewReader(s.Inflate())
	index := make(mistake.Index, r.Number())
	for i := range index {
		index[i].Type = mistake.Type{Dependent: r.Symbol(), Correct: r.Symbol(), Chosen: r.Symbol()}
	}
	counts := r.Part()
	for i := range index {
		index[i].Count = counts.Number()
	}
	return index
}

// WriteRecord returns a parser's mistakes, for Output.Mistakes. Each entry is one
// number, which holds its outcome and how many cases it skips.
func WriteRecord(record mistake.Record) []byte {
	var w store.Writer
	w.Number(len(record))
	next := int32(0)
	for _, entry := range record {
		w.Number(int(entry.Case-next)*int(mistake.Outcomes) + int(entry.Outcome))
		next = entry.Case + 1
	}
	return w.Bytes()
}

func readRecord(s store.Section) mistake.Record {
	r := store.NewReader(s.Inflate())
	record := make(mistake.Record, r.Number())
	next := int32(0)
	for i := range record {
		n := r.Number()
		record[i].Case = next + int32(n/int(mistake.Outcomes))
		record[i].Outcome = mistake.Outcome(n % int(mistake.Outcomes))
		next = record[i].Case + 1
	}
	return record
}
