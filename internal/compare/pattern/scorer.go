package pattern

import "github.com/corral/corral/internal/compare"

// A Matcher searches one side of a sentence at a time for a fixed list of
// patterns. G is the type of a gold sentence and P that of a parse.
type Matcher[G, P any] interface {
	// LoadGold makes a gold sentence the side that is searched.
	LoadGold(gold G)

	// LoadParse makes a parse of the last gold sentence the side that is searched.
	LoadParse(parse P)

	// SameAsGold reports whether no pattern can tell the parse from the last
	// gold sentence. It only spares work, so false is always a safe answer.
	SameAsGold(parse P) bool

	// Search starts found and adds the matches of the pattern with the given
	// index. It returns false if it stopped at the Budget.
	Search(pattern int, found *Found) bool
}

// A Scorer counts the matches of a list of patterns, one sentence at a time.
// It searches the gold once, however many parses follow, and allocates nothing
// once its memory has grown. Each goroutine needs its own.
//
// Every error is a *BudgetError, for the first pattern that went past the
// budget. The counts still stand: that pattern has no match in that parse or,
// if it was the gold that took too long, on either side of that sentence.
type Scorer[G, P any] struct {
	matcher Matcher[G, P]
	gold    []Found // by pattern
	parse   Found
	counts  []compare.Counts
}

// NewScorer returns a scorer for a matcher that has the given number of patterns.
func NewScorer[G, P any](matcher Matcher[G, P], patterns int) *Scorer[G, P] {
	return &Scorer[G, P]{matcher: matcher, gold: make([]Found, patterns), counts: make([]compare.Counts, patterns)}
}

// SetGold searches a gold sentence, with which the next parses are compared.
func (s *Scorer[G, P]) SetGold(gold G) error {
	s.matcher.LoadGold(gold)
	var err error
	for i := range s.gold {
		s.search(i, &s.gold[i], &err)
	}
	return err
}

// GoldMatches returns how often a pattern matches the gold sentence.
func (s *Scorer[G, P]) GoldMatches(pattern int) int { return len(s.gold[pattern].order) }

// Count returns the counts of each pattern for a parse of the gold sentence.
// The slice is good until the next call.
func (s *Scorer[G, P]) Count(parse P) ([]compare.Counts, error) {
	if s.matcher.SameAsGold(parse) {
		for i := range s.gold {
			s.counts[i] = compare.Of(s.GoldMatches(i), s.GoldMatches(i))
		}
		return s.counts, nil
	}
	s.matcher.LoadParse(parse)
	var err error
	for i := range s.gold {
		if s.gold[i].stopped {
			s.counts[i] = compare.Counts{}
			continue
		}
		s.search(i, &s.parse, &err)
		s.counts[i] = compare.Counts{
			Correct:   intersect(&s.gold[i], &s.parse),
			Gold:      s.GoldMatches(i),
			Predicted: len(s.parse.order),
		}
	}
	return s.counts, err
}

// Find returns the matches of one pattern in a sentence on its own. Count needs
// a new call of SetGold after it.
func (s *Scorer[G, P]) Find(pattern int, sentence G) ([]Match, error) {
	found := Found{showing: true}
	var err error
	s.matcher.LoadGold(sentence)
	s.search(pattern, &found, &err)
	return found.matches(), err
}

// Matches returns the matches of one pattern on both sides of a sentence. One
// of the gold's that is not Shared is missed, and one of the parse's is false.
// Count needs a new call of SetGold after it.
func (s *Scorer[G, P]) Matches(pattern int, gold G, parse P) (inGold, inParse []Match, err error) {
	goldFound, parseFound := Found{showing: true}, Found{showing: true}
	s.matcher.LoadGold(gold)
	s.search(pattern, &goldFound, &err)
	s.matcher.LoadParse(parse)
	s.search(pattern, &parseFound, &err)
	intersect(&goldFound, &parseFound)
	return goldFound.matches(), parseFound.matches(), err
}

// search fills found from the side that is loaded, and keeps the first error in err.
func (s *Scorer[G, P]) search(pattern int, found *Found, err *error) {
	found.stopped = !s.matcher.Search(pattern, found)
	if !found.stopped {
		found.finish()
		return
	}
	found.clear()
	if *err == nil {
		*err = &BudgetError{Pattern: pattern}
	}
}
