package align

import (
	"slices"
	"sort"

	"github.com/corral/corral/internal/tree"
)

// A Projection is what a parser made of the words of one gold tree.
type Projection struct {
	// Tree is clean and over the gold's words, or failed. It may share memory with
	// the parse and the gold. A word that the parser has no tag for has none here.
	Tree tree.Tree
	// Stray counts the brackets that end inside a gold word or reach into another
	// gold sentence. They can match nothing, and are not in Tree.
	Stray    int
	Resplit  bool // the parser split the text its own way
	Validity Validity
	Written  string // see Link.Written
}

// A Projector rewrites clean parses over the gold's words. Each goroutine needs its own.
type Projector struct {
	Punctuation tree.Set // as in Options

	layout Layout
	scored []int // the gold words of the layout that are not punctuation
}

// Project sets out[link.GoldStart:link.GoldEnd] to the projections of a link's parses.
func (p *Projector) Project(batch Batch[tree.Tree], link Link, out []Projection) {
	gold, parses := batch.Gold[link.GoldStart:link.GoldEnd], batch.Parses[link.ParseStart:link.ParseEnd]
	out = out[link.GoldStart:link.GoldEnd]
	switch link.Relation {
	case Same, Escaped, ByPosition:
		out[0] = Projection{Tree: parses[0], Validity: link.Validity(parses[0].Fault)}
		out[0].Tree.Words = gold[0].Words
	case Failed, Mismatch:
		out[0] = Projection{Tree: tree.Tree{Line: link.Line, Fault: parses[0].Fault}, Validity: link.Validity(parses[0].Fault)}
	default:
		Lay(&p.layout, batch, link, ViewTree)
		p.projectWords(link, gold, parses, out)
		for i := range parses {
			p.projectBrackets(i, parses[i], out)
		}
	}
	if len(out) == 1 && len(parses) == 1 && out[0].Validity != Valid {
		out[0].Written = link.Written(parses[0].Written, func() []tree.Sym { return parses[0].Words })
	}
}

// Onto projects one clean parse of one sentence, such as a candidate of an n-best list.
func (p *Projector) Onto(gold, parse tree.Tree) Projection {
	if !parse.Failed() && slices.Equal(gold.Words, parse.Words) {
		return Projection{Tree: parse, Validity: Link{}.Validity(parse.Fault)}
	}
	one := func(t tree.Tree) Side[tree.Tree] { return Trees("", tree.SliceStream([]tree.Tree{t})) }
	batch, _, err := All(one(gold), one(parse), Options{Punctuation: p.Punctuation})
	if err != nil {
		return Projection{Tree: tree.Tree{Line: parse.Line}, Validity: Words}
	}
	var out [1]Projection
	p.Project(batch, batch.Links[0], out[:])
	return out[0]
}

// projectWords starts a tree, with the parser's tags, for each gold sentence that some parse has not failed in.
func (p *Projector) projectWords(link Link, gold, parses []tree.Tree, out []Projection) {
	l := &p.layout
	p.scored = p.scored[:0]
	for s, t := range gold {
		out[s] = Projection{Tree: tree.Tree{Line: link.Line}, Resplit: link.Relation == Resplit}
		if l.Gold.Damaged[s] {
			out[s].Validity = Words
		}
		for i, tag := range t.Tags {
			if !p.Punctuation.Has(tag) {
				p.scored = append(p.scored, int(l.Gold.First[s])+i)
			}
		}
	}
	for i, word := range l.Parse.Words {
		parse := &parses[word.Sentence]
		last := max(l.Home(i), l.Gold.Holding(word.End-1)) // a word may reach into later gold sentences
		for s := l.Home(i); s <= last; s++ {
			out[s].Validity = out[s].Validity.And(link.Validity(parse.Fault))
			if out[s].Tree.Failed() && !l.Fails(int(word.Sentence), s) {
				out[s].Tree = p.bare(gold[s], parse)
			}
		}
		home := l.Home(i)
		if l.Partners[i] >= 0 && !l.Fails(int(word.Sentence), home) {
			out[home].Tree.Tags[l.Partners[i]-l.Gold.First[home]] = parse.Tags[int32(i)-l.Parse.First[word.Sentence]]
		}
	}
}

// bare returns a tree over the gold's words with only a wrapper. Punctuation has the gold's tags.
func (p *Projector) bare(gold tree.Tree, parse *tree.Tree) tree.Tree {
	t := tree.Tree{Words: gold.Words, Tags: make([]tree.Sym, len(gold.Tags)), Line: parse.Line, Fault: parse.Fault}
	t.Nodes = append(make([]tree.Node, 0, len(gold.Nodes)), tree.Node{Label: tree.Root, End: int32(len(gold.Words))})
	for i, tag := range gold.Tags {
		if p.Punctuation.Has(tag) {
			t.Tags[i] = tag
		}
	}
	return t
}

// projectBrackets adds the brackets of parse i to the trees. Each keeps the whole gold
// words that it has in one sentence, so brackets that were nested stay nested.
func (p *Projector) projectBrackets(i int, parse tree.Tree, out []Projection) {
	l := &p.layout
	gold := l.Gold.Words
	words := l.Parse.Words[l.Parse.First[i]:l.Parse.First[i+1]]
	starts := spanStarts(words)
	for _, node := range parse.Brackets() {
		span := Span{starts[node.Start], words[node.End-1].End}
		if span.Start >= span.End {
			continue
		}
		// The gold words that the bracket touches. Punctuation is not scored, so
		// only the others decide whether the bracket fits.
		first := sort.Search(len(gold), func(w int) bool { return gold[w].End > span.Start })
		end := sort.Search(len(gold), func(w int) bool { return gold[w].Start >= span.End })
		scored := p.scored[sort.SearchInts(p.scored, first):sort.SearchInts(p.scored, end)]
		left, right := gold[first], gold[end-1]
		if len(scored) > 0 {
			left, right = gold[scored[0]], gold[scored[len(scored)-1]]
		}
		s := int(left.Sentence)
		if l.Fails(i, s) || out[s].Tree.Failed() {
			continue
		}
		if left.Start < span.Start || right.End > span.End || left.Sentence != right.Sentence {
			out[s].Stray += min(len(scored), 1)
			continue
		}

		if gold[first].Start < span.Start {
			first++
		}
		if gold[end-1].End > span.End {
			end--
		}
		offset := l.Gold.First[s]
		node.Start = max(int32(first), offset) - offset
		node.End = min(int32(end), l.Gold.First[s+1]) - offset
		out[s].Tree.Nodes = append(out[s].Tree.Nodes, node)
	}
}

// spanStarts returns where a bracket starts that has each word as its first. It
// passes over words with an empty span, which stand at the end of the word before.
func spanStarts(words []Word) []int {
	starts := make([]int, len(words))
	for i := len(words) - 1; i >= 0; i-- {
		starts[i] = words[i].Start
		if words[i].Start == words[i].End && i+1 < len(words) {
			starts[i] = starts[i+1]
		}
	}
	return starts
}
