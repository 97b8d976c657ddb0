package attach

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// A Pair is a gold sentence with what a parser made of its words. It holds all
// that any metric needs of that sentence, and may share memory with both files.
// Its words have their full relations; see GoldRelation for those that are compared.
type Pair struct {
	Gold []tree.Word
	// Parse has a word for each gold word, with heads numbered as the gold's
	// words. Head is tree.Unaligned where the parser has no such word, and
	// tree.NoHead where the parse failed or its head is not a word of this sentence.
	Parse []tree.Word
	// Stray holds the parser's words that start in this sentence and stand for
	// no gold word. Their heads are numbered like those of Parse.
	Stray []tree.Word
	// StrayLinks says, for each word of Stray, how it stands among the others.
	StrayLinks []StrayLink

	// GoldGraph and Graph are the enhanced or collapsed dependencies of each side,
	// or nil. In Graph, an end that is no word of this sentence is tree.NoHead.
	GoldGraph, Graph []tree.Arc

	// Tokens and Sentences count those that start in this sentence.
	Tokens, Sentences compare.Counts

	Line      int // in the output
	Validity  align.Validity
	Written   string // see align.Link.Written
	Universal bool   // relations are compared without their subtypes
	SameSplit bool   // the parser has exactly this sentence, in exactly these words
	Failed    bool   // a failed parse keeps its words and tags, and has no heads

	// GoldBroken and ParseBroken say that a side is no tree, as it has a cycle or
	// lacks a head. Analyses that need a tree pass over it.
	GoldBroken, ParseBroken bool

	// spoiled holds the numbers of the words to which the parser attached a
	// function word of another gold sentence.
	spoiled []int32
}

// A StrayLink is what a stray word needs, besides its head, to be put back into the parse.
type StrayLink struct {
	// After is the number of the last aligned word before it, or 0.
	After int32
	// Dependents are the words of this sentence that hang on it, and so have tree.NoHead.
	// Strays are numbered on from the gold's words: Stray[k] is len(Gold)+1+k.
	Dependents []int32
}

// RightHead reports whether word i, from 0, has the gold's head.
func (p *Pair) RightHead(i int) bool {
	return p.Parse[i].Head == p.Gold[i].Head && p.Parse[i].Head >= 0
}

// Right reports whether word i has the gold's head, and its relation as that is compared.
func (p *Pair) Right(i int) bool {
	return p.RightHead(i) && (p.Parse[i].Relation == p.Gold[i].Relation || p.ParseRelation(i) == p.GoldRelation(i))
}

// GoldRelation returns the gold's relation of word i as it is compared.
func (p *Pair) GoldRelation(i int) tree.Sym { return compared(p.Gold[i].Relation, p.Universal) }

// ParseRelation returns the parser's relation of word i as it is compared.
func (p *Pair) ParseRelation(i int) tree.Sym { return compared(p.Parse[i].Relation, p.Universal) }

// Clone returns a copy that shares no memory with p.
func (p *Pair) Clone() Pair {
	c := *p
	c.Gold, c.Parse, c.Stray = slices.Clone(p.Gold), slices.Clone(p.Parse), slices.Clone(p.Stray)
	c.GoldGraph, c.Graph, c.spoiled = slices.Clone(p.GoldGraph), slices.Clone(p.Graph), slices.Clone(p.spoiled)
	c.StrayLinks = slices.Clone(p.StrayLinks)
	for k, link := range c.StrayLinks {
		c.StrayLinks[k].Dependents = slices.Clone(link.Dependents)
	}
	return c
}

// PairOf pairs a gold sentence with a parse of the same words, such as two
// converted trees. A failed parse may have no words.
func PairOf(gold, parse tree.Sentence) Pair {
	if len(parse.Words) != len(gold.Words) {
		parse = withGoldWords(parse, &gold)
	}
	var pair Pair
	pair.setSame(&gold, &parse, align.Link{Line: parse.Line}, false)
	return pair
}

// setSame sets p to a gold sentence and a parse of the same tokens and words.
func (p *Pair) setSame(gold, parse *tree.Sentence, link align.Link, universal bool) {
	tokens := len(gold.Words)
	for _, m := range gold.Multiwords {
		tokens -= int(m.End-m.Start) - 1
	}
	*p = Pair{
		Gold: gold.Words, Parse: parse.Words, GoldGraph: gold.Graph, Graph: parse.Graph,
		Tokens: compare.Of(tokens, tokens), Sentences: compare.Hit(true),
		Line: link.Line, Validity: validity(link, gold, parse), Universal: universal,
		SameSplit: true, Failed: parse.Failed, GoldBroken: !gold.IsTree(), ParseBroken: !parse.IsTree(),
	}
}

// withGoldWords returns a parse with the gold's forms, and without a head for each word that it lacks.
func withGoldWords(parse tree.Sentence, gold *tree.Sentence) tree.Sentence {
	words := make([]tree.Word, len(gold.Words))
	for i := range words {
		words[i].Head = tree.NoHead
		if i < len(parse.Words) {
			words[i] = parse.Words[i]
		}
		words[i].Form = gold.Words[i].Form
	}
	parse.Words = words
	return parse
}

func validity(link align.Link, gold, parse *tree.Sentence) align.Validity {
	v := link.Validity(parse.Fault)
	if parse.Failed {
		return v.And(align.NoParse)
	}
	if parse.Roots() > 1 && gold.Roots() <= 1 {
		return v.And(align.Roots)
	}
	return v
}

// A Pairer makes the pairs of linked sentences. Each goroutine needs its own.
type Pairer struct {
	Rules Rules

	layout align.Layout

	lastAligned []int32 // by gold sentence of the layout: the number of its last word that has a partner so far
	numbers     []int32 // by word of one parse: its number in its pair, as in StrayLink
}

// Pair sets out[link.GoldStart:link.GoldEnd] to the pairs of a link. It takes
// over the link's parses, whose relations it maps in place.
func (p *Pairer) Pair(batch align.Batch[tree.Sentence], link align.Link, out []Pair) {
	gold, parses := batch.Gold[link.GoldStart:link.GoldEnd], batch.Parses[link.ParseStart:link.ParseEnd]
	out = out[link.GoldStart:link.GoldEnd]
	for i := range parses {
		p.Rules.mapRelations(&parses[i])
	}
	switch link.Relation {
	case align.Same:
		out[0].setSame(&gold[0], &parses[0], link, p.Rules.Universal)
	case align.Partial:
		parse := withGoldWords(parses[0], &gold[0])
		out[0].setSame(&gold[0], &parse, link, p.Rules.Universal)
	case align.Failed:
		parse := withGoldWords(tree.Sentence{Failed: true, Fault: parses[0].Fault}, &gold[0])
		out[0].setSame(&gold[0], &parse, link, p.Rules.Universal)
	default:
		align.Lay(&p.layout, batch, link, align.ViewDependencies)
		p.start(gold, out)
		for i := range parses {
			p.addWords(i, &parses[i], validity(link, &gold[0], &parses[i]), out)
			p.addGraph(i, &parses[i], out)
		}
		p.finish(link, out)
	}
	if len(out) == 1 && len(parses) == 1 && out[0].Validity != align.Valid {
		out[0].Written = link.Written(parses[0].Written, parses[0].Forms)
	}
}

// PairAll lines up two files that are kept in memory, and returns a pair for each gold sentence.
func PairAll(gold, output align.Side[tree.Sentence], o align.Options, r Rules) ([]Pair, align.Summary, error) {
	batch, summary, err := align.All(gold, output, o)
	if err != nil {
		return nil, summary, err
	}
	pairer, pairs := Pairer{Rules: r}, make([]Pair, len(batch.Gold))
	for _, link := range batch.Links {
		pairer.Pair(batch, link, pairs)
	}
	return pairs, summary, nil
}

// start sets the pairs of the layout to gold sentences for which nothing is parsed yet.
func (p *Pairer) start(gold []tree.Sentence, out []Pair) {
	l := &p.layout
	words := make([]tree.Word, len(l.Gold.Words))
	p.lastAligned = scratch.Zeroed(p.lastAligned, len(gold))
	for s := range gold {
		parse := slices.Clip(words[l.Gold.First[s]:l.Gold.First[s+1]])
		for i := range parse {
			parse[i] = tree.Word{Form: gold[s].Words[i].Form, Head: tree.Unaligned}
		}
		out[s] = Pair{
			Gold: gold[s].Words, Parse: parse, GoldGraph: gold[s].Graph,
			Universal: p.Rules.Universal, GoldBroken: !gold[s].IsTree(),
		}
		if l.Gold.Damaged[s] {
			out[s].Validity = align.Words
		}
	}
}

// number returns the number, in a gold sentence, of the partner of a parsed word, or tree.NoHead.
func (p *Pairer) number(word int32, sentence int) int32 {
	l := &p.layout
	partner := l.Partners[word]
	if partner < 0 || int(l.Gold.Words[partner].Sentence) != sentence {
		return tree.NoHead
	}
	return partner - l.Gold.First[sentence] + 1
}

// addWords adds each word of parse s to the pair of its gold sentence.
func (p *Pairer) addWords(s int, parse *tree.Sentence, validity align.Validity, out []Pair) {
	l := &p.layout
	first, aligned := l.Parse.First[s], 0
	words := parse.Words[:l.Parse.First[s+1]-first] // a placeholder has none in the layout
	p.numbers = p.numbers[:0]
	for i, w := range words {
		word := first + int32(i)
		home := l.Home(int(word))
		pair, fails := &out[home], l.Fails(s, home)
		if fails {
			w.Head = tree.NoHead
		}
		if w.Head > 0 {
			w.Head = p.projectHead(w, first, home, out)
		}
		if l.Partners[word] >= 0 {
			at := p.number(word, home) - 1
			w.Form = pair.Gold[at].Form
			pair.Parse[at] = w
			aligned++
			p.lastAligned[home] = at + 1
			p.numbers = append(p.numbers, at+1)
		} else {
			pair.Stray = append(pair.Stray, w)
			pair.StrayLinks = append(pair.StrayLinks, StrayLink{After: p.lastAligned[home]})
			p.numbers = append(p.numbers, int32(len(pair.Gold)+len(pair.Stray)))
		}
		pair.Failed = pair.Failed || fails || parse.Failed
		pair.ParseBroken = pair.ParseBroken || fails || !parse.IsTree()
		pair.Validity = pair.Validity.And(validity)
		if pair.Line == 0 {
			pair.Line = parse.Line
		}
	}
	if aligned < len(words) {
		p.linkStrays(int(first), words, out)
	}
	home := l.Gold.Holding(l.Parse.Sentences[s].Start)
	if l.Parse.Sentences[s] == l.Gold.Sentences[home] {
		out[home].SameSplit = aligned == len(out[home].Gold) && aligned == len(words)
	}
}

// linkStrays notes which words of a parse hang on a stray word of their own gold sentence.
func (p *Pairer) linkStrays(first int, words []tree.Word, out []Pair) {
	l := &p.layout
	for i, w := range words {
		head := first + int(w.Head) - 1
		if w.Head <= 0 || l.Partners[head] >= 0 || l.Home(head) != l.Home(first+i) {
			continue
		}
		pair := &out[l.Home(head)]
		link := &pair.StrayLinks[int(p.numbers[w.Head-1])-len(pair.Gold)-1]
		link.Dependents = append(link.Dependents, p.numbers[i])
	}
}

// projectHead returns the number of a word's head in the word's gold sentence,
// given the first word of its parse.
func (p *Pairer) projectHead(w tree.Word, first int32, home int, out []Pair) int32 {
	head := first + w.Head - 1
	number := p.number(head, home)
	if number == tree.NoHead && p.layout.Partners[head] >= 0 && functionRelations.Has(p.Rules.Relation(w.Relation)) {
		other := p.layout.Home(int(head))
		out[other].spoiled = append(out[other].spoiled, p.number(head, other))
	}
	return number
}

// addGraph adds each arc of the graph of parse s to the pair of its dependent.
func (p *Pairer) addGraph(s int, parse *tree.Sentence, out []Pair) {
	l := &p.layout
	first, words := l.Parse.First[s], l.Parse.First[s+1]-l.Parse.First[s]
	for _, arc := range parse.Graph {
		if arc.Dependent < 1 || arc.Dependent > words {
			continue
		}
		home := l.Home(int(first + arc.Dependent - 1))
		arc.Dependent = p.number(first+arc.Dependent-1, home)
		if arc.Head > words || l.Fails(s, home) {
			arc.Head = tree.NoHead
		} else if arc.Head > 0 {
			arc.Head = p.number(first+arc.Head-1, home)
		}
		out[home].Graph = append(out[home].Graph, arc)
	}
}

// finish counts tokens and sentences, and fails the damaged sentences that no parsed word counts to.
func (p *Pairer) finish(link align.Link, out []Pair) {
	l := &p.layout
	countSpans(&l.Gold, l.Gold.Tokens, l.Parse.Tokens, func(s int) *compare.Counts { return &out[s].Tokens })
	countSpans(&l.Gold, l.Gold.Sentences, l.Parse.Sentences, func(s int) *compare.Counts { return &out[s].Sentences })
	for s := range out {
		if out[s].Line == 0 {
			out[s].Line = link.Line
			out[s].Failed, out[s].ParseBroken = l.Gold.Damaged[s], l.Gold.Damaged[s]
		}
	}
}

// countSpans counts the spans that both sides have, by the gold sentence that holds their first character.
func countSpans(text *align.Text, gold, parse []align.Span, counts func(sentence int) *compare.Counts) {
	for _, span := range gold {
		counts(text.Holding(span.Start)).Gold++
	}
	for _, span := range parse {
		c := counts(text.Holding(span.Start))
		c.Predicted++
		for len(gold) > 0 && gold[0].Start < span.Start {
			gold = gold[1:]
		}
		if len(gold) > 0 && gold[0] == span {
			c.Correct++
			gold = gold[1:]
		}
	}
}
