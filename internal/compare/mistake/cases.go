package mistake

import (
	"slices"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/tree"
)

// A case is one type of mistake on one word, made by at least one parser. The cases of
// a corpus are numbered, and each parser gets a Record of those that concern it. Any
// two parsers can then be contrasted from their two records alone, without the text.

// An Index gives the type of each case of a corpus. The cases are numbered from 0, type by type.
type Index []Cases

// Cases says how many cases a type has.
type Cases struct {
	Type
	Count int
}

// A Record is what one parser did in the cases of a corpus, in the order of their numbers.
// A case in which it chose a head of another type, or the right one, has no entry.
type Record []Entry

// An Entry is what one parser did in one case.
type Entry struct {
	Case    int32
	Outcome Outcome
}

// An Outcome says how a case concerns a parser.
type Outcome uint8

const (
	Made          Outcome = iota // it made the mistake
	MadeMisTagged                // it made the mistake, and has a wrong tag on one of the three words
	Excused                      // it chose no head among the gold's words, so the case counts for neither side

	// Outcomes is the number of outcomes.
	Outcomes
)

// Collect finds the cases of a corpus. It takes the parses of each parser, and which
// of the gold's words are scored, and returns a record for each parser.
func Collect(parses [][]attach.Pair, scored func(tree.Word) bool) (Index, []Record) {
	c := collector{records: make([]Record, len(parses)), types: map[Type]*Cases{}}
	for sentence, first := range parses[0] {
		for word, gold := range first.Gold {
			if scored(gold) {
				c.addWord(parses, sentence, word)
			}
		}
	}
	return c.renumber(), c.records
}

// A collector numbers the cases in the order of the text.
type collector struct {
	records []Record
	cases   []foundCase
	types   map[Type]*Cases
}

type foundCase struct {
	of     *Cases
	makers int
}

func (c *collector) addWord(parses [][]attach.Pair, sentence, word int) {
	first := len(c.cases)
	for parser := range parses {
		pair := &parses[parser][sentence]
		t, found := Of(pair, word)
		if !found {
			continue
		}
		entry := Entry{Case: int32(c.caseOf(t, first))}
		if misTagged(pair, word) {
			entry.Outcome = MadeMisTagged
		}
		c.cases[entry.Case].makers++
		c.records[parser] = append(c.records[parser], entry)
	}
	for parser := range parses {
		if parses[parser][sentence].Parse[word].Head >= 0 {
			continue
		}
		for number := first; number < len(c.cases); number++ {
			c.records[parser] = append(c.records[parser], Entry{int32(number), Excused})
		}
	}
}

// caseOf returns the number of a type's case on the word in hand, whose cases start at first.
func (c *collector) caseOf(t Type, first int) int {
	for number := first; number < len(c.cases); number++ {
		if c.cases[number].of.Type == t {
			return number
		}
	}
	if c.types[t] == nil {
		c.types[t] = &Cases{Type: t}
	}
	c.types[t].Count++
	c.cases = append(c.cases, foundCase{of: c.types[t]})
	return len(c.cases) - 1
}

// renumber orders the cases by type, and those of a type from the commonest to the
// rarest. Records compress better in that order.
func (c *collector) renumber() Index {
	byType := map[*Cases][]int32{}
	for number, found := range c.cases {
		byType[found.of] = append(byType[found.of], int32(number))
	}
	var index Index
	for _, cases := range c.types {
		index = append(index, *cases)
	}
	slices.SortFunc(index, func(a, b Cases) int { return a.compare(b.Type) })
	numbers := make([]int32, len(c.cases))
	next := int32(0)
	for _, cases := range index {
		old := byType[c.types[cases.Type]]
		slices.SortStableFunc(old, func(a, b int32) int { return c.cases[b].makers - c.cases[a].makers })
		for _, number := range old {
			numbers[number] = next
			next++
		}
	}
	par.For(len(c.records), func(parser int) {
		// Setting the outcomes out by their new numbers sorts them.
		const none = Outcomes
		outcomes := slices.Repeat([]Outcome{none}, len(c.cases))
		for _, entry := range c.records[parser] {
			outcomes[numbers[entry.Case]] = entry.Outcome
		}
		record := c.records[parser][:0]
		for number, outcome := range outcomes {
			if outcome != none {
				record = append(record, Entry{int32(number), outcome})
			}
		}
	})
	return index
}
