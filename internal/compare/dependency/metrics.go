package dependency

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/structure"
)

// A Comparison is one parse set against its gold sentence: all that a metric may ask of it.
type Comparison struct {
	*attach.Pair
	Words attach.Agreement
}

// The traits of a word whose arc is right.
const (
	rightHead = attach.SameHead
	rightArc  = attach.SameHead | attach.SameRelation
)

// CountHeads counts the scored words that have the right head.
func CountHeads(c *Comparison) compare.Counts { return c.arcs(rightHead) }

// CountArcs counts the scored words that have the right head and relation.
func CountArcs(c *Comparison) compare.Counts { return c.arcs(rightArc) }

func (c *Comparison) arcs(right attach.Traits) compare.Counts {
	return c.Words.Count(attach.Scored, attach.Scored, right)
}

// allWords counts every word, punctuation too.
func allWords(right attach.Traits) func(*Comparison) compare.Counts {
	return func(c *Comparison) compare.Counts { return c.Words.Count(0, 0, right) }
}

// contentWords counts the content words whose arc is right, and more.
func contentWords(right attach.Traits) func(*Comparison) compare.Counts {
	return func(c *Comparison) compare.Counts {
		return c.Words.Count(attach.Scored|attach.GoldContent, attach.Scored|attach.ParsedContent, rightArc|right)
	}
}

// completeMatch counts the sentence as right if all its scored words are.
func completeMatch(right attach.Traits) func(*Comparison) compare.Counts {
	return func(c *Comparison) compare.Counts { return compare.Hit(!c.Failed && c.arcs(right).Errors() == 0) }
}

const (
	universal = structure.Universal
	relations = structure.Relations
)

var measures structure.Measures[Comparison]

// The metrics of the CoNLL 2018 shared task (Zeman et al. 2018) and of IWPT 2020
// (Bouma et al. 2020), and the usual ones beside them.
var (
	Tokens = measures.Declare(&compare.Metric{
		Name: "Tokens", Title: "Tokens", Meaning: "Tokens that span the same characters as a gold token",
	}, universal, func(c *Comparison) compare.Counts { return c.Tokens })

	Sentences = measures.Declare(&compare.Metric{
		Name: "Sentences", Title: "Sentences", Meaning: "Sentences that span the same characters as a gold sentence",
	}, universal, func(c *Comparison) compare.Counts { return c.Sentences })

	Words = measures.Declare(&compare.Metric{
		Name: "Words", Title: "Words", Meaning: "Syntactic words that align with a gold word",
	}, universal, allWords(0))

	UPOS = measures.Declare(&compare.Metric{
		Name: "UPOS", Title: "UPOS", Meaning: "Words with the right universal tag",
	}, universal, allWords(attach.SameTag))

	XPOS = measures.Declare(&compare.Metric{
		Name: "XPOS", Title: "XPOS", Meaning: "Words with the right language-specific tag",
	}, universal, allWords(attach.SameFineTag))

	UFeats = measures.Declare(&compare.Metric{
		Name: "UFeats", Title: "UFeats", Meaning: "Words with the right universal features",
	}, universal, allWords(attach.SameFeatures))

	AllTags = measures.Declare(&compare.Metric{
		Name: "AllTags", Title: "AllTags", Meaning: "Words with UPOS, XPOS and features all right",
	}, universal, allWords(attach.SameTag|attach.SameFineTag|attach.SameFeatures))

	Lemmas = measures.Declare(&compare.Metric{
		Name: "Lemmas", Title: "Lemmas", Meaning: "Words with the right lemma",
	}, universal, allWords(attach.SameLemma))

	UAS = measures.Declare(&compare.Metric{
		Name: "UAS", Title: "UAS", Meaning: "Unlabelled attachment: words with the right head", Role: compare.Headline,
	}, structure.NoLayers, CountHeads)

	LAS = measures.Declare(&compare.Metric{
		Name: "LAS", Title: "LAS", Meaning: "Labelled attachment: words with the right head and relation", Role: compare.Headline,
	}, relations, CountArcs)

	FullLAS = measures.Declare(&compare.Metric{
		Name: "FullLAS", Title: "FullLAS", Meaning: "LAS with the subtype of the relation right as well",
	}, universal|relations, func(c *Comparison) compare.Counts { return c.arcs(rightHead | attach.SameSubtype) })

	CLAS = measures.Declare(&compare.Metric{
		Name: "CLAS", Title: "CLAS", Meaning: "LAS over content words",
	}, universal|relations, contentWords(0))

	MLAS = measures.Declare(&compare.Metric{
		Name: "MLAS", Title: "MLAS", Role: compare.Headline,
		Meaning: "LAS over content words, with their tags, features and function words right as well",
	}, universal|relations, contentWords(attach.SameTag|attach.SameFeatures|attach.SameFunctionWords))

	BLEX = measures.Declare(&compare.Metric{
		Name: "BLEX", Title: "BLEX", Role: compare.Headline,
		Meaning: "LAS over content words, with their lemmas right as well",
	}, universal|relations, contentWords(attach.SameLemma))

	ELAS = measures.Declare(&compare.Metric{
		Name: "ELAS", Title: "ELAS", Meaning: "Arcs of the enhanced graph with the right head and full relation",
	}, universal|structure.Graph, func(c *Comparison) compare.Counts { return c.ELAS() })

	EULAS = measures.Declare(&compare.Metric{
		Name: "EULAS", Title: "EULAS", Meaning: "ELAS with relation subtypes ignored",
	}, universal|structure.Graph, func(c *Comparison) compare.Counts { return c.EULAS() })

	Root = measures.Declare(&compare.Metric{
		Name: "Root", Title: "Root", Meaning: "F1 of the words that are attached to the root",
	}, structure.NoLayers, func(c *Comparison) compare.Counts {
		return c.Words.Count(attach.GoldRoot, attach.ParsedRoot, attach.ParsedRoot)
	})

	UCM = measures.Declare(&compare.Metric{
		Name: "UCM", Title: "UCM", Meaning: "Unlabelled complete match: sentences with every head right", Sum: compare.Share,
	}, structure.NoLayers, completeMatch(rightHead))

	LCM = measures.Declare(&compare.Metric{
		Name: "LCM", Title: "LCM", Meaning: "Labelled complete match: sentences with every head and relation right", Sum: compare.Share,
	}, relations, completeMatch(rightArc))

	_ = measures.Declare(structure.Failed, structure.NoLayers, func(c *Comparison) compare.Counts { return compare.Hit(c.Failed) })
)
