package align

import (
	"fmt"
	"math"

	"github.com/corral/corral/internal/problem"
)

// evidence is what the links so far say about the output as a whole. A damaged
// sentence costs only itself, but many together may show that the output is in
// another order, or of another corpus.
type evidence struct {
	own, foreign int // how many parses are plainly of their gold sentence, and how many plainly not

	// lost is the first of the latest foreign parses, or nil if the files have been in step since.
	lost   *suspect
	inStep int // how many own parses have followed the last foreign one

	suspects        []*suspect
	byGold, byParse map[string]*suspect // by a key of either sentence
}

// A suspect is a parse that may be of another gold sentence than the one that is due.
type suspect struct {
	due, parse    spot
	dueText, text string // quoted

	dueAt   *spot // a parse that has the text of the gold sentence that is due, if there is one
	belongs *spot // a gold sentence that has the text of this parse, if there is one
}

// A spot is a sentence's place in its file.
type spot struct{ index, line int }

func (e *evidence) agree() {
	e.own++
	e.inStep++
	if e.inStep == 3 {
		e.lost = nil
	}
}

// weigh adds a link to the evidence.
func (l *linker) weigh(link Link) {
	if link.Relation == Failed {
		return
	}
	gold, parse := l.gold.at(l.g), l.output.at(l.p)
	if link.Relation == Resplit || l.agree(gold, parse) {
		l.evidence.agree()
		return
	}
	s := l.suspect(l.g, l.p)
	switch {
	case similarity(gold, parse) >= 0.5:
		l.evidence.agree()
	case link.Relation == Mismatch && !resembles(gold, parse):
		l.evidence.foreign++
		l.evidence.inStep = 0
		if l.evidence.lost == nil {
			l.evidence.lost = s
		}
	}
}

// suspect notes that parse p stands where gold sentence g is due.
func (l *linker) suspect(g, p int) *suspect {
	const most = 10_000 // enough to show a reordering, and a bound on memory
	e, gold, parse := &l.evidence, l.gold.at(g), l.output.at(p)
	s := &suspect{due: spot{g, gold.Line}, parse: spot{p, parse.Line}}
	s.belongs, s.dueAt = e.seeParse(parse, p), e.seeGold(gold, g)
	s.dueText, s.text = snippet(gold.tokens, 0), snippet(parse.tokens, 0)
	if len(e.suspects) == most {
		return s
	}
	if e.suspects == nil {
		e.byGold, e.byParse = map[string]*suspect{}, map[string]*suspect{}
	}
	e.suspects = append(e.suspects, s)
	goldKeys, parseKeys := keys(gold), keys(parse)
	for i := range goldKeys {
		if goldKeys[i] != parseKeys[i] {
			register(e.byGold, goldKeys[i], s)
			register(e.byParse, parseKeys[i], s)
		}
	}
	return s
}

// keys returns what a sentence is known by when it turns up elsewhere: its text and,
// for an output without punctuation or numbers, its letters.
func keys(e *entry) [2]string { return [2]string{e.text(folded), join(e.tokens, letters)} }

func register(suspects map[string]*suspect, key string, s *suspect) {
	if key != "" && suspects[key] == nil {
		suspects[key] = s
	}
}

func lookUp(suspects map[string]*suspect, e *entry) *suspect {
	if len(suspects) == 0 {
		return nil
	}
	for _, key := range keys(e) {
		if suspects[key] != nil {
			return suspects[key]
		}
	}
	return nil
}

// seeParse looks for the suspect whose gold sentence has the text of parse p, and returns that sentence.
func (e *evidence) seeParse(parse *entry, p int) *spot {
	s := lookUp(e.byGold, parse)
	if s == nil {
		return nil
	}
	if s.dueAt == nil {
		s.dueAt = &spot{p, parse.Line}
	}
	return &s.due
}

// seeGold looks for the suspect whose parse has the text of gold sentence g, and returns that parse.
func (e *evidence) seeGold(gold *entry, g int) *spot {
	s := lookUp(e.byParse, gold)
	if s == nil {
		return nil
	}
	if s.belongs == nil {
		s.belongs = &spot{g, gold.Line}
	}
	return &s.parse
}

// An ending is the place where the links end, with the lengths of both files.
type ending struct {
	due, parse *spot    // the first gold sentence and parse in no link; nil where a file has ended
	shifted    *suspect // both of them, if neither file has
	dueAt      *spot    // the parse after the extra ones of a shift, if there is one
	lastLine   int      // of the last parse in a link

	golds, parses int
	tooLong       bool // the output was not read to its end
}

// readToEnd reads what is left of both files once no more links are found.
func (l *linker) readToEnd() ending {
	var end ending
	if l.shift != nil {
		l.g, l.p = l.shift.g, l.shift.p
	}
	end.due, end.parse = l.gold.spot(l.g), l.output.spot(l.p)
	if l.p > 0 {
		end.lastLine = l.output.at(l.p - 1).Line
	}
	if end.due != nil && end.parse != nil {
		end.shifted = l.suspect(l.g, l.p)
		end.dueAt = l.output.spot(l.p + l.shift.extra)
	}
	end.golds = l.gold.readOn(l.g, math.MaxInt, l.evidence.seeGold)
	end.parses = l.output.readOn(l.p, l.p+10*end.golds+lookAhead, l.evidence.seeParse)
	end.tooLong = l.output.at(end.parses) != nil
	return end
}

// spot returns the place of sentence i, or nil past the end of the file.
func (f *file) spot(i int) *spot {
	if f.at(i) == nil {
		return nil
	}
	return &spot{i, f.at(i).Line}
}

// readOn shows the sentences from i up to limit to see, and returns the one after the last.
func (f *file) readOn(i, limit int, see func(*entry, int) *spot) int {
	for ; i < limit && f.at(i) != nil; i++ {
		see(f.at(i), i)
		if i%batchSize == 0 {
			f.release(i)
		}
	}
	return i
}

// verdict returns the one problem that makes the output invalid, or nil.
func (l *linker) verdict() error {
	end, e := l.readToEnd(), &l.evidence
	surplus := (end.parses - l.p) - (end.golds - l.g)
	moved := l.firstSwapped()
	if moved == nil && surplus == 0 && l.turnsUpElsewhere(end.shifted) {
		moved = end.shifted
	}
	if moved != nil && (surplus == 0 || l.ownBreaks) {
		return l.reordered(moved)
	}
	if end.shifted != nil && l.shift.missing > 0 {
		return l.missing(end.shifted, l.shift.missing)
	}
	if end.shifted != nil && end.dueAt != nil {
		return l.extra(end.shifted, *end.dueAt)
	}

	// A shift that is too long for the look-ahead shows only now.
	lost := e.lost
	if lost != nil && surplus < 0 && lost.belongs != nil && lost.belongs.index > lost.due.index {
		return l.missing(lost, lost.belongs.index-lost.due.index)
	}
	if lost != nil && surplus > 0 && lost.dueAt != nil && lost.dueAt.index > lost.parse.index {
		return l.extra(lost, *lost.dueAt)
	}
	if e.foreign > 4*e.own {
		return l.wrongCorpus(e.suspects[0])
	}
	if end.due != nil || end.parse != nil {
		return l.endsApart(end)
	}
	return nil
}

// firstSwapped returns the first of the parses that have changed places, or nil.
// It takes two, as one parse that equals another gold sentence is only a failed parse.
func (l *linker) firstSwapped() *suspect {
	var first *suspect
	for _, s := range l.evidence.suspects {
		if s.dueAt == nil || s.belongs == nil {
			continue
		}
		if first != nil {
			return first
		}
		first = s
	}
	return nil
}

// turnsUpElsewhere reports whether the other file has, at a later place, the sentence that made a shift.
func (l *linker) turnsUpElsewhere(shifted *suspect) bool {
	return shifted != nil && (l.shift.missing > 0 && shifted.dueAt != nil || l.shift.extra > 0 && shifted.belongs != nil)
}

// goldSentence names a sentence of the gold, as in "sentence 3 (gold.mrg:7)".
func (l *linker) goldSentence(s spot) string {
	return fmt.Sprintf("sentence %d (%s)", s.index+1, l.gold.parts.Place(l.gold.name, s.index, s.line))
}

// problemAt returns a problem at a parse.
func (l *linker) problemAt(parse spot, cause, fix string) problem.Problem {
	return problem.Problem{File: l.output.name, Line: parse.line, Sentence: parse.index + 1, Cause: cause, Fix: fix}
}

func (l *linker) reordered(s *suspect) problem.Problem {
	cause := "the sentences are in another order: "
	if s.dueAt != nil && s.dueAt.index > s.parse.index && (l.shift == nil || l.shift.extra == 0) || s.belongs == nil {
		cause += fmt.Sprintf("the gold's %s is due here, and comes only on line %d", l.goldSentence(s.due), s.dueAt.line)
	} else {
		cause += fmt.Sprintf("this is the gold's %s, where its %s is due", l.goldSentence(*s.belongs), l.goldSentence(s.due))
	}
	return l.problemAt(s.parse, cause, "give the parses in the gold's order")
}

func (l *linker) missing(s *suspect, n int) problem.Problem {
	cause := fmt.Sprintf("%s missing here: this is the gold's sentence %d, where its %s is due, so the rest is shifted by %d",
		sentencesAre(n), s.due.index+n+1, l.goldSentence(s.due), n)
	fault := l.problemAt(s.parse, cause, "give one parse for each sentence, in order, and (()) for a failure in a file of trees")
	fault.Quote = "missing: " + s.dueText
	fault.GoldQuote = fault.Quote
	return fault
}

func (l *linker) extra(s *suspect, dueAt spot) problem.Problem {
	n := dueAt.index - s.parse.index
	cause := fmt.Sprintf("%s extra here: the gold's %s comes only on line %d, so the rest is shifted by %d",
		sentencesAre(n), l.goldSentence(s.due), dueAt.line, n)
	fault := l.problemAt(s.parse, cause, "remove what the gold lacks")
	fault.Quote = "extra: " + s.text
	return fault
}

func sentencesAre(n int) string {
	if n == 1 {
		return "one sentence is"
	}
	return fmt.Sprintf("%d sentences are", n)
}

func (l *linker) wrongCorpus(first *suspect) problem.Problem {
	fault := problem.Problem{
		File: l.output.name, Line: first.parse.line, Fix: "check the path",
		Cause: "this output is for the wrong corpus: its sentences are not those of " + l.gold.name,
	}
	quote(&fault, "", first.dueText, first.text)
	return fault
}

func (l *linker) endsApart(end ending) problem.Problem {
	counts := fmt.Sprintf("%d for %d", end.parses, end.golds)
	if end.tooLong {
		counts = "over " + counts
	}
	var fault problem.Problem
	if end.parse == nil {
		fault = problem.Problem{File: l.output.name, Line: end.lastLine}
		fault.Cause = fmt.Sprintf("the output has fewer sentences than the gold, %s: it ends before sentence %d, at %s",
			counts, end.due.index+1, l.gold.parts.Place(l.gold.name, end.due.index, end.due.line))
		fault.Fix = "give one parse for each sentence, and (()) or an empty line for a failure"
	} else {
		cause := fmt.Sprintf("the output has more sentences than the gold, %s: %s ends before this one", counts, l.gold.name)
		fault = l.problemAt(*end.parse, cause, "remove the extra ones, or check that both files are of the same corpus")
	}
	if l.evidence.lost != nil {
		fault.Cause += fmt.Sprintf(", and the texts have differed since line %d", l.evidence.lost.parse.line)
	}
	return fault
}
