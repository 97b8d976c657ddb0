package align

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Diagnose returns one problem.Problem if the links leave sentences over, if
// sentences are out of step, or if more than the given share of them differ in
// text. It returns nil if the output can be scored.
func Diagnose(gold, parse Side, links []Link, share float64) error {
	var wrong []Link
	var g, p int
	for _, link := range links {
		if link.Relation == Mismatch {
			wrong = append(wrong, link)
		}
		g, p = g+int(link.Gold), p+int(link.Parse)
	}
	leftOver := g < gold.Len || p < parse.Len
	if len(wrong) == 0 && !leftOver {
		return nil
	}
	if len(wrong) == 0 {
		return endsApart(gold, parse, g, p)
	}
	if isForeign(gold, parse) {
		first := Differs(gold, parse, wrong[0])
		return problem.Problem{
			File: parse.Name, Line: first.Line, Quote: first.Quote, Fix: "check the path",
			Cause: fmt.Sprintf("this output is for the wrong corpus: its sentences are not those of %s", gold.Name),
		}
	}
	tolerated := !leftOver && float64(len(wrong)) <= share*float64(len(links))
	searched := wrong[:min(len(wrong), 50)]
	if share == 0 {
		searched = wrong[:1]
	}
	for _, link := range searched {
		if fault, found := findShift(gold, parse, link, wrong, leftOver); found {
			return fault
		}
	}
	if tolerated {
		return nil
	}
	fault := Differs(gold, parse, wrong[0])
	if gold.Len != parse.Len && share > 0 {
		fault.Cause += fmt.Sprintf(", and the output has %d sentences for the gold's %d", parse.Len, gold.Len)
	}
	return fault
}

func endsApart(gold, parse Side, g, p int) problem.Problem {
	fault := problem.Problem{File: parse.Name, Fix: "give one parse for each sentence, and (()) or an empty line for a failure"}
	if g < gold.Len {
		if p > 0 {
			fault.Line = parse.At(p - 1).Line
		}
		fault.Cause = fmt.Sprintf("the output has fewer sentences than the gold, %d for %d: it ends before sentence %d, at %s",
			parse.Len, gold.Len, g+1, gold.Place(g))
		return fault
	}
	fault.Line, fault.Sentence = parse.At(p).Line, p+1
	fault.Cause = fmt.Sprintf("the output has more sentences than the gold, %d for %d: %s ends before this one", parse.Len, gold.Len, gold.Name)
	fault.Fix = "remove the extra ones, or check that both files are of the same corpus"
	return fault
}

// isForeign reports whether the files share hardly a pair of neighbouring words.
func isForeign(gold, parse Side) bool {
	const sample = 200
	pairs := func(s Side, most int, visit func([2]tree.Sym)) {
		for i := range min(s.Len, most) {
			words := s.At(i).Words
			for j := 1; j < len(words); j++ {
				visit([2]tree.Sym{tree.Lower.Of(words[j-1]), tree.Lower.Of(words[j])})
			}
		}
	}
	inGold, known, all := map[[2]tree.Sym]bool{}, 0, 0
	pairs(gold, 5*sample, func(pair [2]tree.Sym) { inGold[pair] = true })
	pairs(parse, sample, func(pair [2]tree.Sym) {
		if all++; inGold[pair] {
			known++
		}
	})
	for i := range min(gold.Len, parse.Len, 3) {
		if alike(gold.At(i), parse.At(i)) {
			return false // the same text in very different tokens
		}
	}
	return 3*known < all
}

// alike reports whether two sentences are the same, or start alike for long.
func alike(gold, parse Sentence) bool {
	const enough = 30
	if len(parse.Words) == 0 {
		return false
	}
	a, b := gold.text(), parse.text()
	return a == b || min(len(a), len(b)) >= enough && a[:enough] == b[:enough] || fit(gold, parse, tree.Set{}) != Mismatch
}

// findShift looks for sentences that only one side has, at a mismatch.
func findShift(gold, parse Side, link Link, wrong []Link, leftOver bool) (problem.Problem, bool) {
	const farthest = 500
	g, p, _ := sameText(gold, parse, int(link.GoldStart), int(link.ParseStart))
	if alike(gold.At(g), parse.At(p)) {
		return problem.Problem{}, false
	}
	fault := problem.Problem{File: parse.Name, Line: parse.At(p).Line, Sentence: p + 1}
	unpaired := func(is func(Link) bool) bool { return leftOver || slices.ContainsFunc(wrong, is) }
	for n := 1; n <= farthest; n++ {
		switch {
		case g+n < gold.Len && alike(gold.At(g+n), parse.At(p)) && unpaired(func(l Link) bool { return int(l.GoldStart) == g+n }):
			if later := placeOf(gold.At(g), parse, p+1); later >= 0 && gold.Len == parse.Len {
				fault.Cause = fmt.Sprintf("the sentences are in another order: the gold's sentence %d (%s) is due here, and comes only on line %d",
					g+1, gold.Place(g), parse.At(later).Line)
				fault.Fix = "give the parses in the gold's order"
				break
			}
			fault.Cause = fmt.Sprintf("%s missing here: this is the gold's sentence %d, where its sentence %d (%s) is due, so the rest is shifted by %d",
				sentencesAre(n), g+n+1, g+1, gold.Place(g), n)
			fault.Quote = "missing: " + snippet(gold.At(g), 0)
			fault.Fix = "give one parse for each sentence, in order, and (()) for a failure in a file of trees"
		case p+n < parse.Len && alike(gold.At(g), parse.At(p+n)) && unpaired(func(l Link) bool { return int(l.ParseStart) == p+n }):
			fault.Cause = fmt.Sprintf("%s extra here: the gold's sentence %d (%s) comes only on line %d, so the rest is shifted by %d",
				sentencesAre(n), g+1, gold.Place(g), parse.At(p+n).Line, n)
			fault.Quote, fault.Fix = "extra: "+snippet(parse.At(p), 0), "remove what the gold lacks"
		default:
			continue
		}
		return fault, true
	}
	return fault, false
}

// placeOf returns the first parse, from the given one on, that has the words of a gold sentence, or -1.
func placeOf(gold Sentence, parse Side, from int) int {
	for p := from; p < parse.Len; p++ {
		if fit(gold, parse.At(p), tree.Set{}) != Mismatch {
			return p
		}
	}
	return -1
}

func sentencesAre(n int) string {
	if n == 1 {
		return "one sentence is"
	}
	return fmt.Sprintf("%d sentences are", n)
}

// Differs describes where the texts of a mismatched link part.
func Differs(gold, parse Side, link Link) problem.Problem {
	g, p, _ := sameText(gold, parse, int(link.GoldStart), int(link.ParseStart))
	if gNext, pNext := int(link.GoldStart)+1, int(link.ParseStart)+1; gNext < gold.Len && pNext < parse.Len && alike(gold.At(gNext), parse.At(pNext)) {
		g, p = gNext-1, pNext-1 // one is only cut short
	}
	// Both texts start together at the link; count from there to the first difference.
	var a, b strings.Builder
	var aStart, bStart int
	for i := int(link.GoldStart); i <= g; i++ {
		aStart = a.Len()
		a.WriteString(gold.At(i).text())
	}
	for i := int(link.ParseStart); i <= p; i++ {
		bStart = b.Len()
		b.WriteString(parse.At(i).text())
	}
	at := 0
	for at < min(a.Len(), b.Len()) && a.String()[at] == b.String()[at] {
		at++
	}
	quote := fmt.Sprintf("gold: %s, output: %s", snippet(gold.At(g), at-aStart), snippet(parse.At(p), at-bStart))
	if id := gold.At(g).ID; id != "" {
		quote = "sent_id " + id + ", " + quote
	}
	return problem.Problem{
		File: parse.Name, Line: parse.At(p).Line, Sentence: p + 1, Quote: quote,
		Cause: fmt.Sprintf("the text differs from the gold's sentence %d at %s", g+1, gold.Place(g)),
		Fix:   "have the parser keep the words as they are",
	}
}

// snippet quotes the tokens around the given byte of a sentence's text.
func snippet(s Sentence, offset int) string {
	tokens, at := s.tokens(), 0
	for ; at < len(tokens)-1; at++ {
		if offset -= len(Characters.Of(tokens[at]).String()); offset < 0 {
			break
		}
	}
	from, to := max(0, at-3), min(len(tokens), at+5)
	text := fmt.Sprintf("%.120s", strings.Join(tree.Strings(tokens[from:to]), " "))
	if from > 0 {
		text = "… " + text
	}
	if to < len(tokens) {
		text += " …"
	}
	return "“" + text + "”"
}
