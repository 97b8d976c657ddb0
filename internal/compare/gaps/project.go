package gaps

import (
	"math"
	"slices"
	"sort"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/tree"
)

// punctuationTag stands for all that the rules leave out, by tag or by form, while files are lined up.
var punctuationTag = tree.Intern(",")

// Side returns a stream of clean trees for lining up under Options.
func (s *Scorer) Side(name string, stream tree.Stream[tree.Discontinuous]) align.Side[tree.Discontinuous] {
	return align.Side[tree.Discontinuous]{Name: name, Stream: stream, View: s.view}
}

// Options returns the options for lining up two of the scorer's sides.
func (s *Scorer) Options() (o align.Options) {
	if s.rules.LeavesOutWords() {
		o.Punctuation.Add(punctuationTag)
	}
	return o
}

func (s *Scorer) view(t *tree.Discontinuous, into *align.Sentence) {
	words, tags := t.InSentenceOrder(into.Words, t.Nested.Words), t.InSentenceOrder(into.Tags, t.Nested.Tags)
	for i, tag := range tags {
		tags[i] = 0
		if s.Punctuation(words[i], tag) {
			tags[i] = punctuationTag
		}
	}
	*into = align.Sentence{Words: words, Tags: tags, Line: t.Nested.Line, Fault: t.Nested.Fault}
}

// A Projection is what a parser made of the words of one gold tree. Its fields are those of align.Projection.
type Projection struct {
	Tree     tree.Discontinuous
	Stray    int
	Resplit  bool
	Validity align.Validity
	Written  string
}

// A Projector rewrites clean parses over the gold's words, as align.Projector
// does for continuous trees. Each goroutine needs its own.
type Projector struct {
	Scorer *Scorer // says what is punctuation

	layout align.Layout
	words  []tree.Sym
	scored []bool // for each gold word of the layout
}

// Project sets out[link.GoldStart:link.GoldEnd] to the projections of a link's parses.
func (p *Projector) Project(batch align.Batch[tree.Discontinuous], link align.Link, out []Projection) {
	gold, parses := batch.Gold[link.GoldStart:link.GoldEnd], batch.Parses[link.ParseStart:link.ParseEnd]
	out = out[link.GoldStart:link.GoldEnd]
	first := parses[0]
	validity := link.Validity(first.Nested.Fault)
	switch link.Relation {
	case align.Same:
		out[0] = Projection{Tree: first, Validity: validity}
	case align.Escaped, align.ByPosition:
		out[0] = Projection{Tree: first.Clone(), Validity: validity}
		p.words = gold[0].InSentenceOrder(p.words, gold[0].Nested.Words)
		for i, place := range first.Places {
			out[0].Tree.Nested.Words[i] = p.words[place]
		}
	case align.Failed, align.Mismatch:
		failed := tree.Tree{Line: link.Line, Fault: first.Nested.Fault}
		out[0] = Projection{Tree: tree.Discontinuous{Nested: failed}, Validity: validity}
	default:
		align.Lay(&p.layout, batch, link, p.Scorer.view)
		p.scored = p.scored[:0]
		for _, t := range gold {
			for _, rank := range t.Ranks(nil) {
				p.scored = append(p.scored, !p.Scorer.Punctuation(t.Nested.Words[rank], t.Nested.Tags[rank]))
			}
		}
		for s := range gold {
			out[s] = p.onto(link, s, gold[s], parses)
		}
	}
	if len(out) == 1 && len(parses) == 1 && out[0].Validity != align.Valid {
		words := func() []tree.Sym { return first.InSentenceOrder(nil, first.Nested.Words) }
		out[0].Written = link.Written(first.Nested.Written, words)
	}
}

// onto builds the parse of the link's gold sentence s. Each gold word hangs where
// the parsed word that it starts in does, or from the wrapper if there is none.
func (p *Projector) onto(link align.Link, s int, gold tree.Discontinuous, parses []tree.Discontinuous) Projection {
	l := &p.layout
	out := Projection{Resplit: link.Relation == align.Resplit}
	out.Tree.Nested.Line = link.Line
	if l.Gold.Damaged[s] {
		out.Validity = align.Words
	}
	var nester tree.Nester
	nester.Start()
	leaves := map[int][]leaf{} // for each parse that is used
	for place, rank := range gold.Ranks(nil) {
		at := l.Gold.First[s] + int32(place)
		from, to := overlapping(l.Parse.Words, l.Gold.Words[at].Span)
		for _, word := range l.Parse.Words[from:to] {
			number := int(word.Sentence)
			out.Validity = out.Validity.And(link.Validity(parses[number].Nested.Fault))
			if leaves[number] == nil && !l.Fails(number, s) {
				leaves[number] = p.addPhrases(&nester, &out, s, number, parses[number])
			}
		}
		var found leaf
		if from < to && leaves[int(l.Parse.Words[from].Sentence)] != nil {
			number := l.Parse.Words[from].Sentence
			found = leaves[int(number)][int32(from)-l.Parse.First[number]]
			if l.Partners[from] != at {
				found.tag = 0
			}
		}
		if found.tag == 0 && !p.scored[at] {
			found.tag = gold.Nested.Tags[rank]
		}
		nester.Attach(nester.Word(gold.Nested.Words[rank], found.tag), found.parent)
	}
	if len(leaves) > 0 {
		out.Tree, _ = nester.Tree(link.Line)
	}
	return out
}

// A leaf is a parsed word's tag, and the handle of the phrase that it hangs from.
type leaf struct {
	tag    tree.Sym
	parent int32
}

// overlapping returns the range of the words that share some of a span.
func overlapping(words []align.Word, span align.Span) (from, to int) {
	from = sort.Search(len(words), func(i int) bool { return words[i].End > span.Start })
	for from < len(words) && words[from].Start == words[from].End {
		from++
	}
	to = sort.Search(len(words), func(i int) bool { return words[i].Start >= span.End })
	return from, max(from, to)
}

// addPhrases adds the phrases of a parse that fit gold sentence s, and counts the
// others that start in it as stray. It returns the parse's leaves, by their places.
func (p *Projector) addPhrases(nester *tree.Nester, out *Projection, s, number int, parse tree.Discontinuous) []leaf {
	linked := side{Discontinuous: parse, ranks: parse.Ranks(nil)}
	linked.link()
	reaches := p.reaches(number, &linked)
	handles := make([]int32, len(reaches))
	for i := 1; i < len(handles); i++ {
		n, r, parent := parse.Nested.Nodes[i], reaches[i], handles[linked.parents[i]]
		handles[i] = parent
		switch {
		case r.firstSentence != int32(s):
		case r.lastSentence != int32(s) || r.firstWord < n.Start || r.lastWord >= n.End:
			out.Stray++
		default:
			handles[i] = nester.Phrase(n.Label)
			nester.Attach(handles[i], parent)
		}
	}
	leaves := make([]leaf, len(parse.Places))
	for i, place := range parse.Places {
		leaves[place] = leaf{parse.Nested.Tags[i], handles[linked.owners[i]]}
	}
	return leaves
}

// A reach is how far the scored gold words go that a phrase touches: through which
// gold sentences, and over which words of the parse's Nested tree. A phrase fits
// the gold if that is one sentence, and no word beyond its own.
type reach struct{ firstSentence, lastSentence, firstWord, lastWord int32 }

func (r *reach) widen(other reach) {
	r.firstSentence, r.lastSentence = min(r.firstSentence, other.firstSentence), max(r.lastSentence, other.lastSentence)
	r.firstWord, r.lastWord = min(r.firstWord, other.firstWord), max(r.lastWord, other.lastWord)
}

// reaches returns the reach of each node of the link's parse with the given number.
func (p *Projector) reaches(number int, parse *side) []reach {
	l := &p.layout
	reaches := slices.Repeat([]reach{{math.MaxInt32, -1, math.MaxInt32, -1}}, len(parse.Nested.Nodes))
	first := int(l.Parse.First[number])
	for place, rank := range parse.ranks {
		span := l.Parse.Words[first+place].Span
		from, to := overlapping(l.Gold.Words, span)
		for g := from; g < to && span.Start < span.End; g++ {
			if !p.scored[g] {
				continue
			}
			gold := l.Gold.Words[g]
			start, end := overlapping(l.Parse.Words, gold.Span)
			for sharer := start - first; sharer < end-first; sharer++ {
				word := int32(-1) // A word of another parse is beyond any phrase.
				if sharer >= 0 && sharer < len(parse.ranks) {
					word = parse.ranks[sharer]
				}
				reaches[parse.owners[rank]].widen(reach{gold.Sentence, gold.Sentence, word, word})
			}
		}
	}
	for i := len(reaches) - 1; i > 0; i-- {
		reaches[parse.parents[i]].widen(reaches[i])
	}
	return reaches
}
