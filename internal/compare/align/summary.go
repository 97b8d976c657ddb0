package align

import (
	"fmt"
	"strings"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A Summary describes an output that could be lined up.
type Summary struct {
	// Problems are the notes and warnings on where its words are not simply the gold's.
	Problems  problem.List
	Sentences int  // in the gold
	Resplit   bool // some link is Resplit

	// OfficialText says that the CoNLL 2018 scorer accepts the output's text.
	// If it does not, Rejection has the first place and reason.
	OfficialText bool
	Rejection    problem.Problem
}

// remarks collects what a Summary says.
type remarks struct {
	respelled, multiwords, punctuation, resplit note

	damage    problem.List // the first few warnings
	damaged   int          // how many places there are to warn of
	rejection *problem.Problem
}

// A note stands for all the links of one kind, and names the first.
type note struct {
	first problem.Problem
	count int
}

// add counts a link, and reports whether it is the first.
func (n *note) add(link Link) bool {
	n.count++
	if n.count == 1 {
		n.first.Line = link.Line
	}
	return n.count == 1
}

// remark notes what there is to say of a link at the linker's place.
func (l *linker) remark(link Link) {
	if link.Blank || link.Relation == Same {
		return
	}
	r, gold, parse := &l.remarks, l.gold.at(l.g), l.output.at(l.p)
	if link.respelled && r.respelled.add(link) {
		g, p := l.firstDifference(gold, parse, recasedWord)
		quote(&r.respelled.first, "", snippet(gold.Words, g), snippet(parse.Words, p))
	}
	switch link.Relation {
	case Escaped, ByPosition:
		if len(gold.tokens) != len(parse.tokens) {
			r.multiwords.add(link)
			l.reject(link, "its multiword tokens are not the gold's", "keep the range lines, such as 2-3, with their forms")
		}
	case Punctuation:
		r.punctuation.add(link)
	case Resplit:
		r.resplit.add(link)
		l.warnOfEdits(link)
	case Mended, Mismatch:
		l.warnOfWords(link)
	case Failed:
		l.reject(link, "a sentence has no parse", "give a parse for each sentence")
	}

	isExact := link.spelling == Spaceless || link.Relation == Partial && !link.respelled
	if r.rejection == nil && !isExact && (link.Relation == Resplit || gold.text(Spaceless) != parse.text(Spaceless)) {
		l.reject(link, "some words are not spelled as in the gold", keepWords)
	}
}

const keepWords = "have the parser keep the words as they are"

// reject notes a reason for which the official scorer refuses the output, unless there is an earlier one.
func (l *linker) reject(link Link, cause, fix string) {
	if l.remarks.rejection == nil {
		l.remarks.rejection = &problem.Problem{File: l.output.name, Line: link.Line, Cause: cause, Fix: fix}
	}
}

// warnOfWords warns of a parse whose words are not those of its gold sentence.
func (l *linker) warnOfWords(link Link) {
	gold, parse := l.gold.at(l.g), l.output.at(l.p)
	if parse.Fault == tree.FaultNoParse { // its reader has said why
		return
	}
	result := "so this is a failed parse"
	if link.Relation == Mended {
		result = "so only the words that align are scored"
	}
	l.warn(link, l.g, l.p, result, func() (string, string) {
		// Other tokens hide the place from a comparison of words, and stand-ins from one of characters.
		g, p := l.firstDifference(gold, parse, otherWord)
		offset := commonPrefix(gold.text(folded), parse.text(folded))
		if tokenAt(gold, offset) > g {
			return snippet(gold.tokens, tokenAt(gold, offset)), snippet(parse.tokens, tokenAt(parse, offset))
		}
		return snippet(gold.Words, g), snippet(parse.Words, p)
	})
}

// warnOfEdits warns of each place where the texts of a Resplit link differ.
func (l *linker) warnOfEdits(link Link) {
	for _, e := range link.edits {
		var g, p, goldOffset, parseOffset int
		if len(l.remarks.damage) < mostWarnings {
			g, goldOffset = sentenceAt(l.gold, link.GoldStart, link.GoldEnd, e.gold.Start)
			p, parseOffset = sentenceAt(l.output, link.ParseStart, link.ParseEnd, e.parse.Start)
		}
		l.warn(link, g, p, "so the words at that place count as wrong", func() (string, string) {
			gold, parse := l.gold.at(g), l.output.at(p)
			return snippet(gold.tokens, tokenAt(gold, goldOffset)), snippet(parse.tokens, tokenAt(parse, parseOffset))
		})
	}
}

const mostWarnings = 5

// warn says that parse p differs from gold sentence g. It asks for their quotes only if it shows them.
func (l *linker) warn(link Link, g, p int, result string, quotes func() (gold, output string)) {
	l.reject(link, "the words of a sentence are not the gold's", keepWords)
	l.remarks.damaged++
	if len(l.remarks.damage) == mostWarnings {
		return
	}
	cause := fmt.Sprintf("the text differs from the gold's sentence %d at %s, %s", g+1, l.gold.place(g), result)
	fault := l.problemAt(*l.output.spot(p), cause, keepWords)
	fault.Severity = problem.Warning
	gold, output := quotes()
	quote(&fault, l.gold.at(g).ID, gold, output)
	l.remarks.damage = append(l.remarks.damage, fault)
}

func (l *linker) summary(ownTokens bool) Summary {
	r := &l.remarks
	s := Summary{Sentences: l.g, Resplit: r.resplit.count > 0, OfficialText: r.rejection == nil}
	if r.rejection != nil {
		s.Rejection = *r.rejection
	}
	say := func(n note, unit, cause string) {
		if n.count > 0 {
			n.first.Severity, n.first.File = problem.Note, l.output.name
			n.first.Cause = "in " + numeral.Counted(n.count, unit, unit+"s") + ", " + cause
			s.Problems = append(s.Problems, n.first)
		}
	}
	say(r.respelled, "sentence", "some words are not spelled as in the gold; they are scored by position")
	say(r.multiwords, "sentence", "only one side has the line of a multiword token; its words are scored by position")
	say(r.punctuation, "sentence", "only one side has the punctuation; they are aligned by their other words")
	if !ownTokens {
		say(r.resplit, "place", "the tokens or sentence breaks are not the gold's; they are aligned by characters")
	}
	if r.damaged > mostWarnings {
		later := numeral.Counted(r.damaged-mostWarnings, "later place", "later places")
		r.damage[mostWarnings-1].Cause += ", and it differs in " + later
	}
	s.Problems = append(s.Problems, r.damage...)
	return s
}

// firstDifference returns the first gold word and parsed word that differ at least as much as a likeness says.
// It passes over punctuation that only one side has.
func (l *linker) firstDifference(gold, parse *entry, like likeness) (g, p int) {
	for g < len(gold.Words) && p < len(parse.Words) {
		found := likenessOf(gold.Words[g], parse.Words[p])
		switch {
		case parse.Words[p] == 0 || found < like:
			g, p = g+1, p+1
		case found != otherWord:
			return g, p
		case l.nextWord(gold, g) > g:
			g++
		case l.isPunctuation(parse, p):
			p++
		default:
			return g, p
		}
	}
	return g, p
}

// sentenceAt returns the sentence, from start up to end, that holds a byte of
// their folded text, and the byte's offset in it.
func sentenceAt(f *file, start, end, offset int) (i, within int) {
	for i = start; i < end-1 && offset >= len(f.at(i).text(folded)); i++ {
		offset -= len(f.at(i).text(folded))
	}
	return i, offset
}

// tokenAt returns the token that holds a byte of a sentence's folded text.
func tokenAt(e *entry, offset int) int {
	for i, token := range e.tokens {
		offset -= len(folded.Of(token).String())
		if offset < 0 {
			return i
		}
	}
	return len(e.tokens)
}

// snippet quotes the words round the given one.
func snippet(words []tree.Sym, at int) string {
	from, to := max(0, at-3), min(len(words), at+5)
	text := fmt.Sprintf("%.120s", strings.Join(tree.Strings(words[from:to]), " "))
	if from > 0 {
		text = "… " + text
	}
	if to < len(words) {
		text += " …"
	}
	return "“" + text + "”"
}

// quote gives a problem a snippet of each side, and the gold sentence's id if it has one.
func quote(p *problem.Problem, id, gold, output string) {
	p.GoldQuote = "gold: " + gold
	if id != "" {
		p.GoldQuote = "sent_id " + id + ", " + p.GoldQuote
	}
	p.Quote = p.GoldQuote + ", output: " + output
}
