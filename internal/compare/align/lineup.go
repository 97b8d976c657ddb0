// Package align lines up a parser's output with the gold, for any kind of
// sentence. It says which sentences belong together, how their words
// correspond, and what went wrong if the files cannot be lined up.
//
// [LineUp] reads both files once and joins their sentences in links. Most links
// join one gold sentence with one parse of the same words. Where the words differ,
// it tries these explanations in turn:
//
//  1. The same characters are split into other tokens or sentences, as the CoNLL
//     2018 scorer allows.
//  2. The words are the gold's, but for escapes, case, stand-ins such as UNK, or
//     punctuation that only one side has.
//  3. The sentence is damaged, or a sentence is missing or extra.
//
// To tell the last two apart it looks ahead for an anchor: the next sentence that
// both files have. If both reach it after equally many sentences, those before it
// are damaged, and each costs only itself. If not, and no sentence break of the
// parser's own accounts for the difference, the output is invalid.
//
// A [Layout] then says which parsed word of a link stands for which gold word. A
// [Projector] uses it for trees, and package attach for dependencies.
package align

import (
	"cmp"
	"math"
	"slices"

	"github.com/corral/corral/internal/tree"
)

// Options say what an output may leave out.
type Options struct {
	// Punctuation holds the tags of the words that one side may lack.
	Punctuation tree.Set
	// Partial says that a parse may name only some of its words, as typed
	// dependencies do. The others have no form, or are missing from the end.
	Partial bool
	// Mend keeps the structure over the words that align, where a parse that
	// drops or adds words would otherwise fail.
	Mend bool
}

// Relation is how the parses of a link stand to its gold sentences.
type Relation uint8

const (
	Same        Relation = iota // the same words, letter for letter
	Escaped                     // the same words, some escaped
	ByPosition                  // as many words, some spelled otherwise
	Partial                     // the gold's words in their places, some left unnamed
	Punctuation                 // the same words, but for punctuation that only one side has
	Resplit                     // the same characters, in other tokens or sentences
	Mended                      // words dropped or added, under Options.Mend
	Mismatch                    // words dropped or added, or another sentence: a failed parse
	Failed                      // no parse, and no words
)

// A Link joins Gold[GoldStart:GoldEnd] of a batch with Parses[ParseStart:ParseEnd].
// It has one sentence on each side unless its relation is Resplit.
type Link struct {
	GoldStart, GoldEnd   int
	ParseStart, ParseEnd int
	Relation             Relation
	Line                 int  // of the first parse
	Blank                bool // the parse is a blank line, which the output's stream gave as a tree.Gap

	respelled bool          // some word is not spelled as in the gold
	byTokens  bool          // the positions that correspond are those of tokens, not of words
	partners  []int32       // for Punctuation, each parsed word's gold word, or -1
	spelling  *tree.Mapping // for Resplit, the spelling in which both sides have the same characters
	edits     []edit        // for Resplit, the places where they do not
	mend      bool          // the parses that hold those places are kept
}

// isSingle reports whether the link has no more than one sentence on either side.
func (link Link) isSingle() bool {
	return link.GoldEnd-link.GoldStart == 1 && link.ParseEnd-link.ParseStart <= 1
}

// isBalanced reports whether the link has as many parses as gold sentences.
func (link Link) isBalanced() bool {
	return link.GoldEnd-link.GoldStart == link.ParseEnd-link.ParseStart
}

// A Batch is a run of gold sentences with their parses. Each gold sentence and
// each parse is in exactly one link, and the links are in order.
type Batch[T any] struct {
	// First and FirstParse count the sentences of all earlier batches.
	First, FirstParse int

	Gold []T
	// Parses has a zero T for each blank line that stands for a failed parse.
	Parses []T
	Links  []Link
}

const (
	batchSize = 256  // gold sentences; a Resplit link may take a batch beyond it
	lookAhead = 1000 // how many sentences are searched for an anchor
	lookBack  = 200  // how many earlier gold sentences a parse is compared with
)

// LineUp links the sentences of an output with the gold's, and calls visit for
// one batch after another. A batch's slices are reused, and the blocks that hold
// its sentences may be recycled, once visit returns. The problems of the blocks
// are left to the caller.
//
// An error makes the output invalid, whatever has been visited. It is a stream's
// own error, or one problem.Problem.
func LineUp[T any](gold, output Side[T], o Options, visit func(Batch[T])) (Summary, error) {
	return lineUp(gold, output, o, batchSize, visit)
}

// All is LineUp for files that are kept in memory. It returns them as one batch.
func All[T any](gold, output Side[T], o Options) (Batch[T], Summary, error) {
	gold.Stream, output.Stream = kept[T]{gold.Stream}, kept[T]{output.Stream}
	var all Batch[T]
	summary, err := lineUp(gold, output, o, math.MaxInt, func(b Batch[T]) { all = b })
	return all, summary, err
}

// kept is a stream whose blocks are never recycled.
type kept[T any] struct{ tree.Stream[T] }

func (kept[T]) Recycle(*tree.Block[T]) {}

func lineUp[T any](gold, output Side[T], o Options, size int, visit func(Batch[T])) (Summary, error) {
	golds, parses := newQueue(gold), newQueue(output)
	l := &linker{Options: o, gold: &golds.file, output: &parses.file}
	l.spacing = l.findSpacing()

	room := min(size, batchSize) + batchSize/8 // The last link may hold several sentences.
	batch := Batch[T]{Gold: make([]T, 0, room), Parses: make([]T, 0, room), Links: make([]Link, 0, room)}
	flush := func() {
		visit(batch)
		batch.First += len(batch.Gold)
		batch.FirstParse += len(batch.Parses)
		batch.Gold, batch.Parses, batch.Links = batch.Gold[:0], batch.Parses[:0], batch.Links[:0]
		l.gold.release(l.g - lookBack)
		l.output.release(l.p - 1)
	}
	for {
		link, ok := l.next()
		if !ok {
			break
		}
		l.g, l.p = link.GoldEnd, link.ParseEnd
		goldStart, parseStart := len(batch.Gold), len(batch.Parses)
		batch.Gold = golds.appendTo(batch.Gold, link.GoldStart, link.GoldEnd)
		batch.Parses = parses.appendTo(batch.Parses, link.ParseStart, link.ParseEnd)
		if link.Blank {
			batch.Parses = append(batch.Parses, *new(T))
		}
		link.GoldStart, link.GoldEnd = goldStart, len(batch.Gold)
		link.ParseStart, link.ParseEnd = parseStart, len(batch.Parses)
		batch.Links = append(batch.Links, link)
		if len(batch.Gold) >= size {
			flush()
		}
	}
	verdict := l.verdict()
	err := cmp.Or(golds.err, parses.err, verdict)
	if err != nil {
		return Summary{}, err
	}
	if len(batch.Gold) > 0 {
		flush()
	}
	return l.summary(gold.OwnTokens), nil
}

// A linker finds one link after another. Its links count sentences through the whole files.
type linker struct {
	Options
	gold, output *file
	g, p         int // the first gold sentence and the first parse that are in no link yet

	spacing       int    // how many blank lines only set two parses apart
	ownBreaks     bool   // the parser is known to break sentences its own way
	breaksChecked int    // the gold sentence up to which hasOwnBreaks need not look ahead again
	anchor        anchor // the result of the last search
	shift         *shift // where a sentence was found missing or extra, which ends the linking
	evidence      evidence
	remarks       remarks

	goldView, parseView Sentence // scratch space for the usual case
	partners            []int32  // scratch space for fits
}

// next returns the link at the linker's place. It reports false if there is none.
func (l *linker) next() (Link, bool) {
	if !l.gold.view(l.g, &l.goldView) {
		return Link{}, false
	}
	if !l.output.view(l.p, &l.parseView) {
		return l.takeBlank()
	}
	if l.spareBlanks(l.p) == 0 && sameWords(&l.goldView, &l.parseView) {
		l.evidence.agree()
		return l.single(Same, l.parseView.Line), true
	}
	link, ok := l.explain()
	if ok {
		l.ownBreaks = l.ownBreaks || link.edits == nil && !link.isSingle()
		l.weigh(link)
		l.remark(link)
	}
	return link, ok
}

func sameWords(gold, parse *Sentence) bool {
	return len(parse.Words) > 0 && slices.Equal(gold.Words, parse.Words) && slices.Equal(gold.Multiwords, parse.Multiwords)
}

// single returns a link of the next gold sentence with the next parse.
func (l *linker) single(relation Relation, line int) Link {
	return Link{GoldStart: l.g, GoldEnd: l.g + 1, ParseStart: l.p, ParseEnd: l.p + 1, Relation: relation, Line: line}
}

// explain finds the link where the words are not simply the same.
func (l *linker) explain() (Link, bool) {
	gold, parse := l.gold.at(l.g), l.output.at(l.p)
	if l.blanksKeepStep() {
		return l.takeBlank()
	}
	if sameWords(&gold.Sentence, &parse.Sentence) {
		return l.single(Same, parse.Line), true
	}

	link, ok := l.resplit(Spaceless)
	if ok && (!link.isSingle() || len(gold.tokens) != len(parse.tokens)) {
		return link, true
	}
	fit := l.fit(gold, parse)
	if ok && fit.relation != Escaped {
		return link, true
	}
	if fit.isCertain() && fit.relation != Punctuation {
		return l.linkBy(fit), true
	}
	link, ok = l.resplit(folded)
	if ok {
		return link, true
	}
	// A parser with its own sentence breaks may have put the punctuation in a parse of its own.
	if fit.isCertain() && !l.hasOwnBreaks() {
		return l.linkBy(fit), true
	}
	return l.resolve()
}

// resolve finds the link where a sentence is damaged, missing or extra.
func (l *linker) resolve() (Link, bool) {
	anchor := l.findAnchor()
	var golds, parses int // how many sentences come before the anchor
	if anchor.found {
		golds, parses = anchor.g-l.g, anchor.p-l.p
	}
	if golds == 1 && parses == 1 {
		return l.damaged(), true
	}
	if l.blankIsFailure(anchor) {
		return l.takeBlank()
	}

	// Blank lines before the anchor may stand for the parses that are lacking.
	golds -= min(max(0, golds-parses), l.spareBlanksUpTo(anchor))

	link, ok := l.splice(anchor, golds != parses)
	if ok && !link.isSingle() {
		return link, true
	}
	if !ok && l.shift == nil && golds != parses {
		l.shift = l.findShift(golds, parses)
	}
	if l.shift != nil {
		return Link{}, false
	}
	return l.damaged(), true
}

// damaged links the next parse with the next gold sentence, whose words it does not have.
func (l *linker) damaged() Link {
	gold, parse := l.gold.at(l.g), l.output.at(l.p)
	if len(parse.Words) == 0 {
		return l.single(Failed, parse.Line)
	}
	fit := l.fit(gold, parse)
	if !fit.isCertain() && l.isAnotherGold(parse) {
		return l.single(Mismatch, parse.Line)
	}
	if fit.isLikely() {
		return l.linkBy(fit)
	}
	if l.Mend && resembles(gold, parse) {
		return l.single(Mended, parse.Line)
	}
	return l.single(Mismatch, parse.Line)
}

// isAnotherGold reports whether a parse has the text of one of the gold sentences round the next one.
func (l *linker) isAnotherGold(parse *entry) bool {
	text := parse.text(folded)
	for i := max(0, l.g-lookBack); i < l.g+lookAhead; i++ {
		gold := l.gold.at(i)
		if gold == nil {
			break
		}
		if i != l.g && gold.text(folded) == text {
			return true
		}
	}
	return false
}
