package attach

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/tree"
)

// Traits say where a word stands and what a parser has right about it. Every
// attachment metric counts the words that have certain traits.
type Traits uint16

const (
	InGold  Traits = 1 << iota // it is a word of the gold
	InParse                    // it is a word of the parser's
	Scored                     // it is not left out as punctuation

	GoldRoot
	ParsedRoot
	GoldContent // its gold relation is that of a content word
	ParsedContent

	SameHead
	SameRelation // as relations are compared: without subtypes, under universal rules
	SameSubtype  // the whole relation
	SameTag
	SameFineTag
	SameFeatures // the universal ones
	SameLemma
	SameFunctionWords // both sides attach the same function words to it, with the same tags and features
)

// Agreement holds the traits of each gold word of a pair, and then of each stray word.
type Agreement []Traits

// Count returns how many words have the traits of the gold, how many those of the
// parse, and how many of the gold's are right.
func (a Agreement) Count(gold, parse, right Traits) compare.Counts {
	gold, parse = gold|InGold, parse|InParse
	right |= gold | InParse
	var c compare.Counts
	for _, word := range a {
		c.Gold += compare.One(word&gold == gold)
		c.Predicted += compare.One(word&parse == parse)
		c.Correct += compare.One(word&right == right)
	}
	return c
}

func (t Traits) when(holds bool) Traits { return t * Traits(compare.One(holds)) }

// Agree returns the agreement of a pair, in the memory of an earlier one.
func (r Rules) Agree(p *Pair, reuse Agreement) Agreement {
	a := r.arcTraits(p, reuse)
	if r.Universal {
		a.addUniversal(p)
	}
	return a
}

// arcTraits is Agree for the traits of heads and relations alone.
func (r Rules) arcTraits(p *Pair, reuse Agreement) Agreement {
	a, all := reuse[:0], r.ScoresAll()
	for i := range p.Gold {
		g, w := &p.Gold[i], &p.Parse[i]
		word := InGold | Scored.when(all || r.Scored(*g)) | GoldRoot.when(g.Head == 0)
		if w.Head != tree.Unaligned {
			word |= InParse | ParsedRoot.when(w.Head == 0) | SameHead.when(p.RightHead(i))
			word |= SameSubtype.when(g.Relation == w.Relation)
			word |= SameRelation.when(g.Relation == w.Relation || p.GoldRelation(i) == p.ParseRelation(i))
		}
		a = append(a, word)
	}
	for _, w := range p.Stray {
		a = append(a, InParse|Scored.when(r.Scored(w))|ParsedRoot.when(w.Head == 0))
	}
	return a
}

// addUniversal adds the traits that only the metrics of CoNLL 2018 ask for.
func (a Agreement) addUniversal(p *Pair) {
	for i := range p.Gold {
		g, w := &p.Gold[i], &p.Parse[i]
		a[i] |= SameFunctionWords | GoldContent.when(contentRelations.Has(p.GoldRelation(i)))
		if a[i]&InParse != 0 {
			a[i] |= ParsedContent.when(contentRelations.Has(p.ParseRelation(i))) |
				SameTag.when(g.Tag == w.Tag) | SameFineTag.when(g.FineTag == w.FineTag) |
				SameFeatures.when(sameFeatures(g, w)) | SameLemma.when(g.Lemma == 0 || g.Lemma == w.Lemma)
		}
	}
	// A function word that differs in any way spoils its head on each side.
	spoil := func(w *tree.Word) {
		if w.Head > 0 && functionRelations.Has(tree.BaseRelation.Of(w.Relation)) {
			a[w.Head-1] &^= SameFunctionWords
		}
	}
	const same = SameHead | SameRelation | SameTag | SameFeatures
	for i := range p.Gold {
		if a[i]&same != same {
			spoil(&p.Gold[i])
			spoil(&p.Parse[i])
		}
	}
	for i := range p.Stray {
		a[len(p.Gold)+i] |= ParsedContent.when(contentRelations.Has(tree.BaseRelation.Of(p.Stray[i].Relation)))
		spoil(&p.Stray[i])
	}
	for _, head := range p.spoiled {
		a[head-1] &^= SameFunctionWords
	}
}

func sameFeatures(a, b *tree.Word) bool {
	return a.Features == b.Features || universalFeatures.Of(a.Features) == universalFeatures.Of(b.Features)
}

// Attached counts the scored words of a pair that have the right head and, if
// labelled is set, the right relation.
func (r Rules) Attached(p *Pair, labelled bool) compare.Counts {
	var memory [64]Traits
	return r.arcTraits(p, memory[:]).Count(Scored, Scored, SameHead|SameRelation.when(labelled))
}
