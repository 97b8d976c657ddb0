package align

import "github.com/corral/corral/internal/tree"

// Relation is how a run of parsed sentences stands to a run of gold ones.
type Relation uint8

const (
	Same        Relation = iota // the same words, letter for letter
	Escaped                     // the same words, some escaped
	StandIns                    // as many words, some replaced by a class or in another case
	Punctuation                 // the same words, but for punctuation that only one side has
	Resplit                     // the same characters, in other tokens or sentences
	Failed                      // no parse
	Mismatch                    // another text
)

// A Link joins Gold sentences from GoldStart with Parse sentences from
// ParseStart. Both numbers are 1 unless the relation is Resplit or Failed.
type Link struct {
	GoldStart, ParseStart int32
	Gold, Parse           int32
	Relation              Relation
}

// LineUp walks both files and links their sentences until one of them ends.
// Words with the given tags are punctuation. See Diagnose for whether the links
// can be used.
func LineUp(gold, parse Side, punctuation tree.Set) []Link {
	links := make([]Link, 0, gold.Len)
	for g, p := 0, 0; g < gold.Len && p < parse.Len; {
		link := Link{int32(g), int32(p), 1, 1, Relate(gold.At(g), parse.At(p), punctuation)}
		if link.Relation == Mismatch || link.Relation == Punctuation {
			if gEnd, pEnd, ok := sameText(gold, parse, g, p); ok {
				link.Gold, link.Parse, link.Relation = int32(gEnd-g), int32(pEnd-p), Resplit
			}
		} else if link.Relation == Failed && gold.Len-g != parse.Len-p {
			link.Gold = int32(failedRun(gold, parse, g, p, links))
		}
		links = append(links, link)
		g, p = g+int(link.Gold), p+int(link.Parse)
	}
	return links
}

// Relate says how one parsed sentence stands to one gold sentence, word by word.
// It is never Resplit.
func Relate(gold, parse Sentence, punctuation tree.Set) Relation {
	if len(parse.Words) == 0 {
		return Failed
	}
	relation := fit(gold, parse, punctuation)
	if relation == Mismatch && gold.Tags != nil {
		g, _ := withoutPunctuation(gold, punctuation)
		p, _ := withoutPunctuation(parse, punctuation)
		if len(g.Words) > 0 && (fit(g, p, punctuation) != Mismatch || fit(g, parse, punctuation) != Mismatch) {
			return Punctuation
		}
	}
	return relation
}

// sameText reads on from the given sentences until both sides end a sentence at
// the same character, and returns the sentences after that. If the texts part
// first, it returns the sentences in which they do. A failed parse may stand
// for the rest of a gold sentence.
func sameText(gold, parse Side, g, p int) (gEnd, pEnd int, ok bool) {
	a, b := gold.At(g).text(), parse.At(p).text()
	for {
		n := min(len(a), len(b))
		if a[:n] != b[:n] {
			return g, p, false
		}
		a, b = a[n:], b[n:]
		switch {
		case a == "" && b == "":
			return g + 1, p + 1, true
		case a == "" && g+1 < gold.Len:
			g++
			a = gold.At(g).text()
		case b == "" && p+1 < parse.Len:
			p++
			if b = parse.At(p).text(); b == "" {
				return g + 1, p + 1, true
			}
		default:
			return g, p, false
		}
	}
}

// failedRun returns how many gold sentences a failed parse stands for: one,
// unless the parser is known to split sentences its own way and its next parse
// starts a few sentences on.
func failedRun(gold, parse Side, g, p int, earlier []Link) int {
	const longest = 5
	ownBreaks := false
	for i := len(earlier) - 1; i >= max(0, len(earlier)-1000) && !ownBreaks; i-- {
		ownBreaks = earlier[i].Relation == Resplit && earlier[i].Gold != earlier[i].Parse
	}
	for n := 1; ownBreaks && n <= longest && g+n < gold.Len && p+1 < parse.Len; n++ {
		if _, _, ok := sameText(gold, parse, g+n, p+1); ok {
			return n
		}
	}
	return 1
}
