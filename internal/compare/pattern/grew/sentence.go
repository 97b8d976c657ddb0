package grew

import (
	"slices"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// A sentence is one side of a pair, as requests see it.
//
// A parse has the parser's own words for the gold sentence, in their order. If
// the parser split the text elsewhere, a word's head may lie in another gold
// sentence. Such a head is an outside word: it has no features and no place,
// but the arc from it counts, and is never correct.
type sentence struct {
	gold []tree.Word // of the pair, whichever side is loaded

	words []word // from 1: first those of the sentence, then the outside ones
	size  int32  // how many are of the sentence

	own    []int32 // scratch: the index in words of each word of a pair
	marked bool    // markCrossed has been at work
}

// none is no word: the head of a root, or the end of a list.
const none = 0

type word struct {
	columns  [columns]tree.Sym
	gold     int32 // the number of the gold word that it stands for; 0 if there is none
	attached bool  // an arc leads to it, be it from the root
	crossed  bool  // that arc may cross another; see markCrossed

	head, firstDependent, lastDependent, nextSister int32
}

func (s *sentence) reset() {
	s.words = append(s.words[:0], word{})
	s.size = 0
	s.marked = false
}

// add appends a word that stands for the gold word with the given number, or for none, and returns its index.
func (s *sentence) add(w *tree.Word, gold int) int32 {
	var goldTag, goldFineTag tree.Sym
	if gold > 0 {
		goldTag, goldFineTag = s.gold[gold-1].Tag, s.gold[gold-1].FineTag
	}
	s.words = append(s.words, word{})
	own := &s.words[len(s.words)-1] // Filling it in place spares a slow copy.
	own.columns[features], own.columns[upos], own.columns[xpos] = w.Features, w.Tag, w.FineTag
	own.columns[lemma], own.columns[form], own.columns[relation] = w.Lemma, w.Form, w.Relation
	own.columns[goldUPOS], own.columns[goldXPOS] = goldTag, goldFineTag
	own.gold, own.attached, own.head = int32(gold), w.Head >= 0, w.Head
	s.size++
	return s.size
}

// loadWords loads the gold, or a parse with a word for each of the gold's.
func (s *sentence) loadWords(words []tree.Word) {
	s.reset()
	for i := range words {
		s.add(&words[i], i+1)
	}
	s.link()
}

// loadParse loads the parser's words. A failed parse has none.
func (s *sentence) loadParse(pair *attach.Pair) {
	s.reset()
	if pair.Failed {
		return
	}
	lacksHead := func(w tree.Word) bool { return w.Head < 0 }
	if len(pair.Stray) == 0 && !slices.ContainsFunc(pair.Parse, lacksHead) {
		s.loadWords(pair.Parse)
	} else {
		s.loadOwnWords(pair)
	}
}

// loadOwnWords merges the parser's aligned and stray words, and renumbers their heads.
func (s *sentence) loadOwnWords(pair *attach.Pair) {
	// The pair numbers the strays on from the gold's words.
	s.own = scratch.Zeroed(s.own, 1+len(pair.Parse)+len(pair.Stray))
	strays := s.own[1+len(pair.Parse):]
	next := 0
	for number := 0; number <= len(pair.Parse); number++ {
		if number > 0 && pair.Parse[number-1].Head != tree.Unaligned {
			s.own[number] = s.add(&pair.Parse[number-1], number)
		}
		for ; next < len(strays) && int(pair.StrayLinks[next].After) <= number; next++ {
			strays[next] = s.add(&pair.Stray[next], 0)
		}
	}

	for i := range s.words {
		if s.words[i].head > 0 {
			s.words[i].head = s.own[s.words[i].head]
		}
	}
	for k, link := range pair.StrayLinks {
		for _, dependent := range link.Dependents {
			s.words[s.own[dependent]].head = strays[k]
		}
	}
	for i := int32(1); i <= s.size; i++ {
		s.words[i].attached = true
		if s.words[i].head == tree.NoHead {
			s.words[i].head = int32(len(s.words))
			s.words = append(s.words, word{})
		}
	}
	s.link()
}

// link lists the dependents of each word, from left to right.
func (s *sentence) link() {
	for i := s.size; i > 0; i-- {
		w := &s.words[i]
		if w.head <= 0 || int(w.head) >= len(s.words) {
			w.head = none
			continue
		}
		w.nextSister = s.words[w.head].firstDependent
		s.words[w.head].firstDependent = i
		s.words[w.head].lastDependent = max(s.words[w.head].lastDependent, i)
	}
}

// first returns the first word on a step's route from a word, or none.
func (s *sentence) first(st *step, from int32) int32 {
	switch st.route {
	case toHead, toAncestors:
		return s.words[from].head
	case toDependents, toDescendants:
		return s.words[from].firstDependent
	case atOffset:
		at := from + st.offset
		if at < 1 || at > s.size {
			return none
		}
		return at
	default:
		return s.after(st, from, none)
	}
}

// after returns the word that follows at on a step's route, or none. In a
// cycle the route toAncestors never ends, so the caller counts its words.
func (s *sentence) after(st *step, from, at int32) int32 {
	switch st.route {
	case toAncestors:
		return s.words[at].head
	case toDependents:
		return s.words[at].nextSister
	case toDescendants:
		// A word has one head, so the only cycle below from leads back to from.
		if at != from && s.words[at].firstDependent != none {
			return s.words[at].firstDependent
		}
		for s.words[at].nextSister == none {
			at = s.words[at].head
			if at == from {
				return none
			}
		}
		return s.words[at].nextSister
	case toAll:
		if int(at)+1 < len(s.words) {
			return at + 1
		}
	}
	return none
}

// markCrossed finds the words whose arcs cross another between the sentence's words. It
// looks under each arc for a word with an arc that leads out from under it.
func (s *sentence) markCrossed() {
	if s.marked {
		return
	}
	s.marked = true
	for dependent := int32(1); dependent <= s.size; dependent++ {
		head := s.words[dependent].head
		if head == none || head > s.size {
			continue
		}
		left, right := min(head, dependent), max(head, dependent)
		for under := left + 1; under < right; under++ {
			w := &s.words[under]
			headIsOutside := w.head != none && (w.head < left || w.head > right)
			if headIsOutside || w.firstDependent != none && (w.firstDependent < left || w.lastDependent > right) {
				s.words[dependent].crossed = true
				break
			}
		}
	}
}
