package align

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/corral/corral/internal/tree"
)

// A parser that starts from raw text has tokens and sentence breaks of its own.
// Its sentences are lined up by their characters: a link runs on until both
// sides end a sentence at the same character.

const (
	telling = 16 // how many equal bytes of text are seldom chance
	nearby  = 50 // how many sentences a mere check reads on
)

// resplit links the sentences from the linker's place on, if they have the same characters in a spelling.
func (l *linker) resplit(spelling *tree.Mapping) (Link, bool) {
	link := l.single(Resplit, l.output.at(l.p).Line)
	var ok bool
	link.GoldEnd, link.ParseEnd, ok = l.sameText(l.g, l.p, spelling, math.MaxInt)
	link.spelling = spelling
	return link, ok && (l.ownBreaks || link.isBalanced() || !l.isChance(link))
}

// isChance reports whether an unbalanced link is better explained by damage, as
// when one parse lacks its full stop and the next has nothing else.
func (l *linker) isChance(link Link) bool {
	_, _, leadsOn := l.sameText(link.GoldEnd, link.ParseEnd, link.spelling, math.MaxInt)
	n := max(link.GoldEnd-l.g, link.ParseEnd-l.p)
	return !leadsOn && l.agreement(l.g+n, l.p+n) > l.agreement(link.GoldEnd, link.ParseEnd)
}

// sameText reads on from gold sentence g and parse p until both sides end a
// sentence at the same character, and returns the sentences after that. It
// reports false if the texts part first, or if it takes too many more sentences.
func (l *linker) sameText(g, p int, spelling *tree.Mapping, most int) (goldEnd, parseEnd int, ok bool) {
	var goldRest, parseRest string
	for read := 0; read <= most; read++ {
		if goldRest == "" {
			goldRest, g = textAt(l.gold, g, spelling), g+1
		}
		if parseRest == "" {
			parseRest, p = textAt(l.output, p, spelling), p+1
		}
		n := min(len(goldRest), len(parseRest))
		if n == 0 || goldRest[:n] != parseRest[:n] {
			break
		}
		goldRest, parseRest = goldRest[n:], parseRest[n:]
		if goldRest == "" && parseRest == "" {
			return g, p, true
		}
	}
	return 0, 0, false
}

// textAt returns the text of sentence i, or "" past the end of the file.
func textAt(f *file, i int, spelling *tree.Mapping) string {
	e := f.at(i)
	if e == nil {
		return ""
	}
	return e.text(spelling)
}

// hasSeam reports whether the next sentence of one side holds the text round the
// other side's next sentence break, which shows that the break is not shared.
func (l *linker) hasSeam() bool {
	holds := func(whole *entry, f *file, i int) bool {
		before, after := textAt(f, i, folded), textAt(f, i+1, folded)
		seam := before[max(0, len(before)-telling/2):] + after[:min(len(after), telling/2)]
		return before != "" && after != "" && strings.Contains(whole.text(folded), seam)
	}
	return holds(l.output.at(l.p), l.gold, l.g) || holds(l.gold.at(l.g), l.output, l.p)
}

// hasOwnBreaks reports whether the parser is known to break sentences its own way.
// If no link has shown that yet, it looks ahead for a sentence that is two of the other side's.
func (l *linker) hasOwnBreaks() bool {
	const reach = 200
	if l.ownBreaks || l.g < l.breaksChecked {
		return l.ownBreaks
	}
	joins := func(whole *file, from int, parts *file, partsFrom int) bool {
		texts := map[string]bool{}
		for i := from; i < from+reach; i++ {
			texts[textAt(whole, i, folded)] = true
		}
		for i := partsFrom; i < partsFrom+reach; i++ {
			first, second := textAt(parts, i, folded), textAt(parts, i+1, folded)
			if min(len(first), len(second)) >= telling/2 && texts[first+second] {
				return true
			}
		}
		return false
	}
	l.breaksChecked = l.g + reach/2
	l.ownBreaks = joins(l.gold, l.g, l.output, l.p) || joins(l.output, l.p, l.gold, l.g)
	return l.ownBreaks
}

// A Span is a range of places along a text.
type Span struct{ Start, End int }

// An edit is a place where the texts of a Resplit link differ, in bytes from the start of each.
type edit struct{ gold, parse Span }

// A passage is the folded text of consecutive sentences of a file, read as far as it is needed.
type passage struct {
	file         *file
	first, limit int // it may hold the sentences from first up to limit
	text         []byte
	starts       []int // of each sentence in the text, and last the text's length
}

func newPassage(f *file, first, limit int) *passage {
	return &passage{file: f, first: first, limit: limit, starts: []int{0}}
}

// sentences returns how many sentences have been read.
func (s *passage) sentences() int { return len(s.starts) - 1 }

// has reports whether the passage has a sentence i, counted from its first.
func (s *passage) has(i int) bool {
	for s.sentences() <= i {
		next := s.first + s.sentences()
		if next >= s.limit || s.file.at(next) == nil {
			return false
		}
		s.text = append(s.text, s.file.at(next).text(folded)...)
		s.starts = append(s.starts, len(s.text))
	}
	return true
}

// from returns n bytes of the text from an offset on, or as many as there are.
func (s *passage) from(offset, n int) []byte {
	for len(s.text) < offset+n && s.has(s.sentences()) {
	}
	return s.text[offset:min(offset+n, len(s.text))]
}

// breaks returns the range of the indexes in starts whose offsets lie in a span or at either end of it.
func (s *passage) breaks(span Span) (first, end int) {
	first, _ = slices.BinarySearch(s.starts, span.Start)
	end, _ = slices.BinarySearch(s.starts, span.End+1)
	return first, end
}

// A splicer lines up damaged text whose sentence breaks are not the gold's. It
// places each sound parse where its text stands in the gold, and takes what
// lies between two of them, less its equal start and end, for an edit.
type splicer struct {
	*linker
	golds, parses *passage
	anchored      bool // both passages end at the anchor
	isOwn         bool // the parser is known to have sentence breaks of its own
	edits         []edit
}

// splice returns the link from the linker's place to the next sentence break that
// both sides have. It is told whether the sides have unequally many sentences
// before the anchor. It reports false if nothing points to a break of the parser's
// own, if it finds no link, or if sentences are missing or extra. In the last
// case it sets l.shift, if their place is clear.
func (l *linker) splice(a anchor, isUneven bool) (Link, bool) {
	isOwn := l.hasOwnBreaks()
	if a.found && (a.g == l.g || a.p == l.p) || !isUneven && !isOwn && !l.hasSeam() {
		return Link{}, false
	}
	s := splicer{linker: l, anchored: a.found, isOwn: isOwn || !a.found}
	if !a.found {
		a.g, a.p = math.MaxInt, math.MaxInt
	}
	s.golds, s.parses = newPassage(l.gold, l.g, a.g), newPassage(l.output, l.p, a.p)
	link, ok := s.run()
	if !ok || s.isOwn || link.isSingle() {
		return link, ok
	}
	// This would be the first sign of the parser's own sentence breaks, so it must be a clear one.
	if link.isBalanced() {
		return link, !slices.ContainsFunc(link.edits, func(e edit) bool {
			first, end := s.golds.breaks(e.gold)
			return max(first, 1) < min(end, link.GoldEnd-l.g) // a break inside the link is in an edit
		})
	}
	if link.GoldEnd-link.GoldStart > link.ParseEnd-link.ParseStart {
		return link, isUneven && s.golds.isMatched(link.GoldEnd-l.g, link.edits, func(e edit) Span { return e.gold })
	}
	return link, isUneven && s.parses.isMatched(link.ParseEnd-l.p, link.edits, func(e edit) Span { return e.parse })
}

// isMatched reports whether each of the first n sentences has over a third of its text outside the edits.
func (s *passage) isMatched(n int, edits []edit, side func(edit) Span) bool {
	for i := range n {
		start, end := s.starts[i], s.starts[i+1]
		for len(edits) > 0 && side(edits[0]).End <= start {
			edits = edits[1:]
		}
		outside := end - start
		for _, e := range edits {
			if side(e).Start >= end {
				break
			}
			outside -= min(end, side(e).End) - max(start, side(e).Start)
		}
		if 3*outside <= end-start {
			return false
		}
	}
	return true
}

func (s *splicer) run() (Link, bool) {
	offset, i := 0, 0 // in the gold's text, and among the parses
	for {
		if s.fitsAt(offset, i) {
			sound := Span{offset, offset + s.parses.starts[i+1] - s.parses.starts[i]}
			s.isOwn = s.isOwn || s.showsOwnBreak(sound)
			offset = sound.End
			i++
		} else {
			nextOffset, next, ok := s.nextSound(offset, i)
			if !ok {
				return Link{}, false
			}
			e := s.editBetween(Span{offset, nextOffset}, i, next)
			if s.isShift(e) {
				return Link{}, false
			}
			s.edits = append(s.edits, e)
			golds, parses, ok := s.sharedBreak(e, next)
			if ok {
				return s.link(golds, parses), true
			}
			if !s.parses.has(next) && next == i { // the parses have run out
				return Link{}, false
			}
			offset, i = nextOffset, next
		}
		golds, isBreak := slices.BinarySearch(s.golds.starts, offset)
		if isBreak && golds > 0 && i > 0 {
			return s.link(golds, i), true
		}
	}
}

// showsOwnBreak reports whether a sound parse, given by its span of the gold's
// text, carries on a gold sentence from another sound one, or runs on into the next.
func (s *splicer) showsOwnBreak(sound Span) bool {
	const margin = telling / 2
	first, end := s.golds.breaks(Span{sound.Start + margin, sound.End - margin})
	return first < end || len(s.edits) == 0 && sound.Start >= margin && sound.End-sound.Start >= margin
}

// fitsAt reports whether the text of parse i stands at an offset of the gold's.
func (s *splicer) fitsAt(offset, i int) bool {
	if !s.parses.has(i) {
		return false
	}
	text := s.parses.text[s.parses.starts[i]:s.parses.starts[i+1]]
	return len(text) > 0 && bytes.Equal(text, s.golds.from(offset, len(text)))
}

// nextSound returns the first parse from i on that starts with text of the gold's
// from an offset on, and where that text stands. Failing that, it returns the anchor.
func (s *splicer) nextSound(offset, i int) (nextOffset, next int, ok bool) {
	const slack = 4096 // bytes that the gold may have beyond twice the parses'
	const more = 256   // bytes that may be compared beyond those that must match
	reach := slack
	next = i
	for tried := 0; tried < nearby && next < i+lookAhead && s.parses.has(next); next++ {
		length := s.parses.starts[next+1] - s.parses.starts[next]
		if length == 0 {
			reach += slack
			continue
		}
		need := telling
		if next == i { // it is in doubt already, so it must fit whole and lead on
			need = max(telling, length+telling/2)
		}
		probe, text := s.parses.from(s.parses.starts[next], need+more), s.golds.from(offset, reach+need+more)
		at := locate(probe, text, need)
		bothEnd := len(probe) < need+more && len(text) < reach+need+more
		if bothEnd && at >= 0 && bytes.HasSuffix(text, probe) {
			at = len(text) - len(probe)
		}
		if at > 0 || at == 0 && next > i {
			return offset + at, next, true
		}
		reach += 2 * length
		tried++
	}
	if s.anchored {
		s.golds.has(math.MaxInt)
		s.parses.has(math.MaxInt)
	}
	s.golds.from(offset, reach)
	bothEnd := !s.golds.has(s.golds.sentences()) && !s.parses.has(s.parses.sentences())
	return len(s.golds.text), s.parses.sentences(), bothEnd
}

// locate returns where the longest start of probe stands in text. It returns -1
// if that is under need bytes, or stands in several places and is not all of probe.
func locate(probe, text []byte, need int) int {
	const tries = 64
	if len(probe) < need {
		return -1
	}
	best, longest := -1, 0
	for from, n := 0, 0; n < tries && longest < len(probe); n++ {
		at := bytes.Index(text[from:], probe[:need])
		if at < 0 {
			break
		}
		length := commonPrefix(probe, text[from+at:])
		if length == longest {
			best = -1
		}
		if length > longest {
			best, longest = from+at, length
		}
		from += at + 1
	}
	return best
}

func commonPrefix[Text string | []byte](a, b Text) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// editBetween returns what is left of a span of the gold's text and of the parses
// from first up to end, without their equal start and end. A failed parse stays in it.
func (s *splicer) editBetween(gold Span, first, end int) edit {
	starts := s.parses.starts
	parse := Span{starts[first], starts[end]}
	failed := Span{parse.End, parse.Start} // from the first failed parse to the last
	for i := first; i < end; i++ {
		if starts[i] == starts[i+1] {
			failed = Span{min(failed.Start, starts[i]), starts[i]}
		}
	}
	a, b := s.golds.text, s.parses.text
	// Parses that stand whole at the end are sound, even if what they follow starts like them.
	isSound := parse.End-parse.Start >= telling && bytes.HasSuffix(a[gold.Start:gold.End], b[parse.Start:parse.End])
	if !isSound {
		n := commonPrefix(a[gold.Start:gold.End], b[parse.Start:failed.Start])
		gold.Start += n
		parse.Start += n
	}
	for gold.Start < gold.End && max(parse.Start, failed.End) < parse.End && a[gold.End-1] == b[parse.End-1] {
		gold.End--
		parse.End--
	}
	return edit{gold, parse}
}

// isShift reports whether an edit holds whole sentences that the other side has nothing for.
func (s *splicer) isShift(e edit) bool {
	goldFirst, goldEnd := s.golds.breaks(e.gold)
	parseFirst, parseEnd := s.parses.breaks(e.parse)
	golds, parses := goldEnd-goldFirst, parseEnd-parseFirst
	if golds == parses || max(golds, parses) < 2 {
		return false
	}
	at := shift{g: s.g + goldFirst, p: s.p + parseFirst}
	switch {
	case !s.isOwn:
		return false // splice judges the whole link
	case parses == 1 && e.parse.Start == e.parse.End && s.spareBlanks(at.p) == 0:
		at.missing = golds - 1
	case golds <= 1 && e.gold.Start == e.gold.End:
		at.extra = parses - 1
		at.g += golds - 1 // the sentence that holds the place, if none starts there
	default:
		return false
	}
	s.shift = &at
	return true
}

// sharedBreak returns the numbers of gold sentences and of parses before the first
// sentence break that both sides have, in an edit or between it and parse next.
func (s *splicer) sharedBreak(e edit, next int) (golds, parses int, ok bool) {
	goldFirst, goldEnd := s.golds.breaks(e.gold)
	parseFirst, parseEnd := s.parses.breaks(e.parse)
	goldFirst, parseFirst = max(goldFirst, 1), max(parseFirst, 1)
	if goldFirst < goldEnd && parseFirst < parseEnd {
		if goldEnd-goldFirst == parseEnd-parseFirst {
			return goldFirst, parseFirst, true
		}
		return goldEnd - 1, parseEnd - 1, true
	}
	for parses = max(parseEnd, 1); parses <= next; parses++ {
		golds, ok = slices.BinarySearch(s.golds.starts, s.parses.starts[parses]-e.parse.End+e.gold.End)
		if ok && golds > 0 {
			return golds, parses, true
		}
	}
	return 0, 0, false
}

// link returns the link of the given numbers of sentences, whose last edit ends with them at the latest.
func (s *splicer) link(golds, parses int) Link {
	link := s.single(Resplit, s.output.at(s.p).Line)
	link.GoldEnd, link.ParseEnd = s.g+golds, s.p+parses
	link.spelling, link.mend = folded, s.Mend
	for _, e := range s.edits {
		e.gold.End = min(e.gold.End, s.golds.starts[golds])
		e.parse.End = min(e.parse.End, s.parses.starts[parses])
		if e.gold.Start < e.gold.End || e.parse.Start < e.parse.End {
			link.edits = append(link.edits, e)
		}
	}
	return link
}
