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
	return link, ok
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

// showsOwnBreaks reports whether the parser breaks sentences its own way, before the linker's place or after an anchor.
func (l *linker) showsOwnBreaks(a anchor) bool {
	g, p := a.g, a.p
	for a.found && !l.ownBreaks && g < a.g+lookAhead/2 {
		var ok bool
		g, p, ok = l.sameText(g, p, folded, nearby)
		if !ok {
			break
		}
		if g-a.g != p-a.p {
			return true
		}
	}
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
// both sides have. It reports false if it finds none, or if sentences are missing
// or extra. In the second case it sets l.shift, if their place is clear.
func (l *linker) splice(a anchor, seam bool) (Link, bool) {
	s := splicer{linker: l, anchored: a.found, isOwn: seam || l.showsOwnBreaks(a)}
	if !a.found {
		a.g, a.p = math.MaxInt, math.MaxInt
	}
	s.golds, s.parses = newPassage(l.gold, l.g, a.g), newPassage(l.output, l.p, a.p)

	offset, i := 0, 0 // in the gold's text, and among the parses
	for {
		if s.fitsAt(offset, i) {
			offset += s.parses.starts[i+1] - s.parses.starts[i]
			i++
		} else {
			nextOffset, next, ok := s.nextSound(offset, i)
			if !ok {
				return Link{}, false
			}
			e := s.editBetween(Span{offset, nextOffset}, Span{s.parses.starts[i], s.parses.starts[next]})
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
		at := locate(s.parses.from(s.parses.starts[next], need+256), s.golds.from(offset, reach+need+256), need)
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

// locate returns where the longest start of probe stands in text, or -1 if that is under need bytes.
func locate(probe, text []byte, need int) int {
	const tries = 64
	if len(probe) < need {
		return -1
	}
	best, longest := -1, 0
	for from, n := 0, 0; n < tries; n++ {
		at := bytes.Index(text[from:], probe[:need])
		if at < 0 {
			break
		}
		length := commonPrefix(probe, text[from+at:])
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

// editBetween returns the parts of two spans that are left without their equal start and end.
func (s *splicer) editBetween(gold, parse Span) edit {
	a, b := s.golds.text, s.parses.text
	// Where a side's sentences all stand in the other's text, the rest is whole sentences too.
	if bytes.HasSuffix(a[gold.Start:gold.End], b[parse.Start:parse.End]) {
		return edit{Span{gold.Start, gold.End - (parse.End - parse.Start)}, Span{parse.Start, parse.Start}}
	}
	if bytes.HasSuffix(b[parse.Start:parse.End], a[gold.Start:gold.End]) {
		return edit{Span{gold.Start, gold.Start}, Span{parse.Start, parse.End - (gold.End - gold.Start)}}
	}
	n := commonPrefix(a[gold.Start:gold.End], b[parse.Start:parse.End])
	gold.Start += n
	parse.Start += n
	for gold.Start < gold.End && parse.Start < parse.End && a[gold.End-1] == b[parse.End-1] {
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
	case parses == 1 && e.parse.Start == e.parse.End && s.spareBlanks(at.p) == 0:
		at.missing = golds - 1
	case golds <= 1 && e.gold.Start == e.gold.End:
		at.extra = parses - 1
		at.g += golds - 1 // the sentence that holds the place, if none starts there
	default:
		return !s.isOwn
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
