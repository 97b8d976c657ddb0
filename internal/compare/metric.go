package compare

import (
	"slices"
	"strings"
)

// A Metric is a score that is the F1 of summed Counts. Its value is its name in
// manifests and in results.tsv.
type Metric string

// Scores holds, for each metric that applies, the counts of every gold sentence.
type Scores map[Metric][]Counts

// Metrics of phrase-structure trees.
const (
	F1         Metric = "F1"
	UF1        Metric = "UF1"
	SentenceF1 Metric = "SentenceF1"
	Complete   Metric = "Complete"
	Tagging    Metric = "Tagging"
	Dep        Metric = "Dep"
)

// Metrics of dependencies.
const (
	Tokens    Metric = "Tokens"
	Sentences Metric = "Sentences"
	Words     Metric = "Words"
	UPOS      Metric = "UPOS"
	XPOS      Metric = "XPOS"
	UFeats    Metric = "UFeats"
	AllTags   Metric = "AllTags"
	Lemmas    Metric = "Lemmas"
	UAS       Metric = "UAS"
	LAS       Metric = "LAS"
	CLAS      Metric = "CLAS"
	MLAS      Metric = "MLAS"
	BLEX      Metric = "BLEX"
	ELAS      Metric = "ELAS"
	EULAS     Metric = "EULAS"
	Root      Metric = "Root"
	UCM       Metric = "UCM"
	LCM       Metric = "LCM"
)

// Metrics of Stanford Dependencies, which parsers of both kinds share.
const (
	BasicUAS  Metric = "SD-UAS"
	Basic     Metric = "SD-basic"
	Collapsed Metric = "SD-collapsed"
)

// Family says which parsers a metric applies to.
type Family int

const (
	OfTrees Family = iota
	OfDependencies
	OfBoth
)

// A Definition explains a metric.
type Definition struct {
	Metric  Metric
	Family  Family
	Title   string // for a column's head
	Meaning string
}

// Definitions lists every metric, in the order in which tables show them.
var Definitions = []Definition{
	{F1, OfTrees, "F1", "Labelled bracket F1, summed over the corpus"},
	{UF1, OfTrees, "Unlabelled F1", "Bracket F1 with labels ignored"},
	{SentenceF1, OfTrees, "Sentence F1", "The mean of each sentence's own bracket F1"},
	{Complete, OfTrees, "Complete", "Sentences with exactly the gold's brackets"},
	{Tagging, OfTrees, "Tagging", "Scored words with the gold's tag"},
	{Dep, OfTrees, "Dep", "Words whose head, by head rules, is the same as in the gold tree"},
	{Tokens, OfDependencies, "Tokens", "Tokens that span the same characters as a gold token"},
	{Sentences, OfDependencies, "Sentences", "Sentences that span the same characters as a gold sentence"},
	{Words, OfDependencies, "Words", "Syntactic words that align with a gold word"},
	{UPOS, OfDependencies, "UPOS", "Words with the right universal tag"},
	{XPOS, OfDependencies, "XPOS", "Words with the right language-specific tag"},
	{UFeats, OfDependencies, "UFeats", "Words with the right universal features"},
	{AllTags, OfDependencies, "AllTags", "Words with UPOS, XPOS and features all right"},
	{Lemmas, OfDependencies, "Lemmas", "Words with the right lemma"},
	{UAS, OfDependencies, "UAS", "Unlabelled attachment: words with the right head"},
	{LAS, OfDependencies, "LAS", "Labelled attachment: words with the right head and relation"},
	{CLAS, OfDependencies, "CLAS", "LAS over content words"},
	{MLAS, OfDependencies, "MLAS", "CLAS with tags, features and function words right as well"},
	{BLEX, OfDependencies, "BLEX", "CLAS with the lemma right as well"},
	{ELAS, OfDependencies, "ELAS", "Arcs of the enhanced graph with the right head and full relation"},
	{EULAS, OfDependencies, "EULAS", "ELAS with relation subtypes ignored"},
	{Root, OfDependencies, "Root", "Gold roots that the parser makes a root"},
	{UCM, OfDependencies, "UCM", "Unlabelled complete match: sentences with every head right"},
	{LCM, OfDependencies, "LCM", "Labelled complete match: sentences with every head and relation right"},
	{BasicUAS, OfBoth, "SD UAS", "Words with the right head in basic Stanford Dependencies"},
	{Basic, OfBoth, "SD basic", "Labelled attachment F1 in basic Stanford Dependencies"},
	{Collapsed, OfBoth, "SD collapsed", "Labelled attachment F1 in collapsed Stanford Dependencies"},
}

// Definition returns what m means.
func (m Metric) Definition() Definition {
	return Definitions[slices.IndexFunc(Definitions, func(d Definition) bool { return d.Metric == m })]
}

// MetricNamed returns the metric with the given name, in any case.
func MetricNamed(name string) (Metric, bool) {
	for _, d := range Definitions {
		if strings.EqualFold(name, string(d.Metric)) {
			return d.Metric, true
		}
	}
	return "", false
}

// MeanScale is the weight of one sentence in a metric that is a mean over
// sentences, whose counts are fractions of it.
const MeanScale = 1_000_000
