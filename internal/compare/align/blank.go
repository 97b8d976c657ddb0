package align

import "github.com/corral/corral/internal/tree"

// Some parsers print a blank line for a failed parse, and many print one after
// every parse. A blank line is therefore a failure only if it is more than the
// file's spacing, and a gold sentence would otherwise be missing at its place.

// blanks are the lines without a sentence before one parse.
type blanks struct {
	count int
	line  int // of the first
}

func (f *file) addBlanks(gaps []tree.Gap) {
	if f.blanks == nil && len(gaps) > 0 {
		f.blanks = map[int]blanks{}
	}
	for _, gap := range gaps {
		run := f.blanks[gap.Before]
		if run.count == 0 {
			run.line = gap.Line
		}
		run.count++
		f.blanks[gap.Before] = run
	}
}

// findSpacing returns the fewest blank lines between any two of the first parses.
func (l *linker) findSpacing() int {
	const sample = 200
	parses := 0
	for parses < sample && l.output.view(parses, &l.parseView) {
		parses++
	}
	spacing := l.output.blanks[1].count
	all := l.output.blanks[0].count + l.output.blanks[parses].count
	for i := 1; i < parses; i++ {
		spacing = min(spacing, l.output.blanks[i].count)
		all += l.output.blanks[i].count
	}
	if parses < 3 || spacing == 0 { // one blank line between two parses sets no pattern
		return 0
	}
	// In a short file every other parse may have failed: then the blank lines make the count match.
	if parses < sample && l.gold.view(parses+all-1, &l.goldView) && !l.gold.view(parses+all, &l.goldView) {
		return 0
	}
	return spacing
}

// spareBlanks returns how many blank lines before parse p may stand for failures.
func (l *linker) spareBlanks(p int) int {
	if len(l.output.blanks) == 0 {
		return 0
	}
	if p == 0 {
		return l.output.blanks[p].count
	}
	return max(0, l.output.blanks[p].count-l.spacing)
}

// spareBlanksUpTo returns how many spare blank lines there are between the next parse and an anchor.
func (l *linker) spareBlanksUpTo(a anchor) int {
	spare := 0
	for p := l.p + 1; a.found && len(l.output.blanks) > 0 && p <= a.p; p++ {
		spare += l.spareBlanks(p)
	}
	return spare
}

// takeBlank links the next gold sentence with a spare blank line, if there is one.
func (l *linker) takeBlank() (Link, bool) {
	spare := l.spareBlanks(l.p)
	if spare == 0 {
		return Link{}, false
	}
	if l.anchor.found && l.anchor.g-l.g <= l.anchor.p-l.p {
		l.anchor = anchor{} // it left no room for this failure, so it was only a repeat
	}
	run := l.output.blanks[l.p]
	link := l.single(Failed, run.line+run.count-spare)
	link.ParseEnd, link.Blank = l.p, true
	l.output.blanks[l.p] = blanks{count: run.count - 1, line: run.line + 1}
	l.reject(link, "a sentence has no parse", "give a parse for each sentence")
	return link, true
}

// blankIsFailure reports whether a blank line stands for the next gold sentence,
// which the next parse does not fit.
func (l *linker) blankIsFailure(a anchor) bool {
	spare := l.spareBlanks(l.p)
	if spare == 0 {
		return false
	}
	if a.found {
		lacking := (a.g - l.g) - (a.p - l.p)
		if l.spareBlanksUpTo(a) < lacking {
			return true
		}
		spare = min(spare, lacking)
	}
	return closest(l.output.at(l.p), l.gold, l.g, min(spare, lookAhead)) > 0
}

// blanksKeepStep reports whether the later parses agree better with the gold if
// the spare blank lines before the next one are failures. That the next parse
// fits either way proves nothing where the gold repeats a sentence.
func (l *linker) blanksKeepStep() bool {
	const decisive, hopeless = 3, 6
	spare := l.spareBlanks(l.p)
	if spare > lookAhead {
		return false
	}
	agrees := func(g, p int) bool {
		return l.agree(l.gold.at(g), l.output.at(p)) || l.gold.endsAt(g) && l.output.endsAt(p)
	}
	lead, misses := 0, 0
	for g, p := l.g, l.p; spare > 0 && p < l.p+lookAhead; p++ {
		with, without := agrees(g+spare, p), agrees(g, p)
		switch {
		case with && without:
			misses = 0
		case with:
			lead++
		case without:
			lead--
		default:
			misses++
		}
		if max(lead, -lead) == decisive || misses == hopeless || l.output.at(p) == nil {
			break
		}
		g += 1 + min(l.spareBlanks(p+1), lookAhead)
	}
	return lead > 0
}
