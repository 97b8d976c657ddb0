package mistake

import (
	"slices"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/tree"
)

// A Ledger records who made each mistake on each word, in two bytes apiece, so
// that any two parsers can be contrasted later. The zero value is ready to use.
type Ledger struct{ corpora []entries }

// entries are the mistakes on one corpus.
type entries struct {
	present []bool // by parser
	byType  map[Type]*[]maker
}

// A maker is a parser that made a mistake. Those of one word follow each other.
type maker uint16

const (
	opens   maker = 1 << 15 // the first maker on a word
	withTag maker = 1 << 14 // it mis-tagged one of the three words
	excused maker = 1 << 13 // it made no choice among the gold's words, so the word does not count for it

	// MaxParsers is the most parsers that a ledger takes.
	MaxParsers = int(excused)
)

func (m maker) parser() int { return int(m &^ (opens | withTag | excused)) }

// Add records a corpus, given each parser's pairs, or nil where it has none,
// and which of the gold's words are scored.
func (l *Ledger) Add(parses [][]attach.Pair, scored func(tree.Word) bool) {
	e := entries{make([]bool, len(parses)), map[Type]*[]maker{}}
	var parsers []int
	for p, pairs := range parses {
		if e.present[p] = pairs != nil; e.present[p] {
			parsers = append(parsers, p)
		}
	}
	if len(parsers) < 2 {
		return
	}
	var choices []choice
	var absent []maker
	for i, first := range parses[parsers[0]] {
		for w, gold := range first.Gold {
			if !scored(gold) {
				continue
			}
			choices, absent = choices[:0], absent[:0]
			for _, p := range parsers {
				if pair := &parses[p][i]; pair.Parse[w].Head < 0 {
					absent = append(absent, maker(p)|excused)
				} else if !pair.RightHead(w) {
					choices = e.note(choices, pair, w, maker(p))
				}
			}
			for _, c := range choices {
				*c.makers = append(*c.makers, absent...)
			}
		}
	}
	l.corpora = append(l.corpora, e)
}

// A choice is the tag of a wrong head that some parser gave the current word.
type choice struct {
	tag    tree.Sym
	makers *[]maker
}

func (e entries) note(choices []choice, pair *attach.Pair, w int, m maker) []choice {
	if misTagged(pair, w) {
		m |= withTag
	}
	tag := class(pair.Gold, pair.Parse[w].Head)
	at := slices.IndexFunc(choices, func(c choice) bool { return c.tag == tag })
	if at < 0 {
		t, _ := Of(pair, w)
		if e.byType[t] == nil {
			e.byType[t] = new([]maker)
		}
		at, choices, m = len(choices), append(choices, choice{tag, e.byType[t]}), m|opens
	}
	*choices[at].makers = append(*choices[at].makers, m)
	return choices
}
