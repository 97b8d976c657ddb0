package align

import "math"

// An anchor is a place ahead where the files are in step: gold sentence g and
// parse p have the same words, or both files end there.
type anchor struct {
	found bool
	// If none was found, g and p are where another search becomes worthwhile.
	g, p int
}

// findAnchor returns the nearest anchor. A search serves until its result is
// passed, so that a long stretch of damage takes linear time.
func (l *linker) findAnchor() anchor {
	last := l.anchor
	if last.g < l.g || last.p < l.p || last.g == l.g && last.p == l.p {
		l.anchor = l.searchAnchor()
	}
	return l.anchor
}

func (l *linker) searchAnchor() anchor {
	// The first sentence with each text, among those that the search has passed.
	golds, parses := map[string]int{}, map[string]int{}
	goldEnd, parseEnd := math.MaxInt, math.MaxInt

	for distance := 1; distance <= lookAhead; distance++ {
		g, p := l.g+distance, l.p+distance
		gold, parse := l.gold.at(g), l.output.at(p)
		if gold == nil {
			goldEnd = min(goldEnd, g)
		}
		if parse == nil {
			parseEnd = min(parseEnd, p)
		}
		if gold == nil && parse == nil {
			return anchor{found: true, g: goldEnd, p: parseEnd}
		}
		if l.canAnchor(g, p) && (distance == 1 || len(gold.text(folded)) >= telling || l.agreement(g, p) > 1) {
			return anchor{found: true, g: g, p: p}
		}

		candidates := [4]anchor{{found: true, g: g, p: l.p}, {found: true, g: l.g, p: p}}
		if gold != nil {
			remember(golds, gold, g)
			earlier, ok := parses[gold.text(folded)]
			candidates[2] = anchor{found: ok, g: g, p: earlier}
		}
		if parse != nil {
			remember(parses, parse, p)
			earlier, ok := golds[parse.text(folded)]
			candidates[3] = anchor{found: ok, g: earlier, p: p}
		}
		for _, a := range candidates {
			if a.found && l.confirms(a) {
				return a
			}
		}
	}
	return anchor{g: l.g + lookAhead/2, p: l.p + lookAhead/2}
}

func remember(first map[string]int, e *entry, i int) {
	if _, ok := first[e.text(folded)]; !ok {
		first[e.text(folded)] = i
	}
}

// agree reports whether a parse is surely of a gold sentence. Either may be nil.
func (l *linker) agree(gold, parse *entry) bool {
	if gold == nil || parse == nil || len(parse.Words) == 0 {
		return false
	}
	return l.fit(gold, parse).isCertain() || gold.text(folded) == parse.text(folded)
}

// canAnchor reports whether parse p is of gold sentence g, and not as well of a repeat that follows it.
func (l *linker) canAnchor(g, p int) bool {
	parse := l.output.at(p)
	return l.agree(l.gold.at(g), parse) && (!l.agree(l.gold.at(g+1), parse) || l.agree(l.gold.at(g+1), l.output.at(p+1)))
}

// confirms reports whether the files go on in step from a candidate anchor, and
// clearly more so than if neither had more sentences before it. One equal sentence
// proves little, since corpora repeat some, and a parser may print one for another.
func (l *linker) confirms(a anchor) bool {
	return l.canAnchor(a.g, a.p) && l.agreement(a.g, a.p) > 1+l.agreement(l.g+a.p-l.p, a.p)
}

// agreement counts how many of the next few sentences agree, from gold sentence
// g and parse p on. It counts one more if both files end among them.
func (l *linker) agreement(g, p int) int {
	const steps = 6
	count := 0
	for range steps {
		gold, parse := l.gold.at(g), l.output.at(p)
		if l.gold.endsAt(g) && l.output.endsAt(p) {
			return count + 1
		}
		if gold == nil || parse == nil {
			break
		}
		goldEnd, parseEnd, ok := l.sameText(g, p, folded, nearby)
		if !ok {
			goldEnd, parseEnd, ok = g+1, p+1, l.agree(gold, parse)
		}
		if ok {
			count++
		}
		g, p = goldEnd, parseEnd
	}
	return count
}

// A shift is a place where the output lacks sentences, or has extra ones.
type shift struct {
	g, p           int // the gold sentence that is due, and the parse that stands in its place
	missing, extra int // one of them is 0
}

// findShift takes the unequal numbers of gold sentences and parses before an
// anchor. It returns nil if the next parse is a damaged one of the next gold
// sentence, so that the sentences which make the difference come later.
func (l *linker) findShift(golds, parses int) *shift {
	s := &shift{g: l.g, p: l.p}
	switch {
	case parses == 0 || golds == 0:
		s.missing, s.extra = golds, parses
	case golds > parses:
		s.missing = closest(l.output.at(l.p), l.gold, l.g, golds-parses)
	default:
		s.extra = closest(l.gold.at(l.g), l.output, l.p, parses-golds)
	}
	if s.missing+s.extra == 0 {
		return nil
	}
	return s
}
