package manifest

import (
	"math"
	"sync"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/repair"
)

// sparePrefix starts the top-level keys that are ignored, so that they can hold anchors.
const sparePrefix = "x-"

// manifestShape describes every key of a manifest.
var manifestShape = sync.OnceValue(func() *shape {
	return record(
		key{"title", text(), "The title of the site."},
		key{"authors", text().orList(), "The authors' names."},
		key{"intro", filePath(), "A Markdown file that opens the Overview."},
		key{"notes", mapOf(filePath()), "Maps a page's name, or a parser's or corpus's id, to a Markdown file."},
		key{"corpora", listOf(corpusShape()), "The test sets. An entry without an id stands for all that its {corpus} pattern finds."},
		key{"parsers", listOf(parserShape()), "The systems. An entry without an id stands for all that its {parser} pattern finds."},
		key{"frameworks", listOf(frameworkShape()), "Other ways of bracketing the same sentences."},
		key{"groups", mapOf(text().orList()), "Maps a group's name to corpus ids, which may hold * and ?."},
		key{"scoring", scoringShape(), "The rules by which outputs are scored."},
		key{"analyses", analysesShape(), "Switches analyses off and holds their settings; a list names the only ones to run."},
	)
})

func corpusShape() *shape {
	return record(
		key{"id", text(), "The name in paths and in results.tsv."},
		key{"name", text(), "The name on pages."},
		key{"group", text().orList(), "The groups that the corpus belongs to."},
		key{"trees", filePath().orList(), "Gold trees: a file, a glob joined in name order, or a list of these."},
		key{"dependencies", filePath().orList(), "Gold dependencies: a file, a glob joined in name order, or a list of these."},
		key{"scheme", oneOf("stanford", "ud"), "The scheme of the gold dependencies."},
		key{"text", oneOf("shown", "hidden"), "hidden keeps every word of the corpus out of the site."},
		key{"role", oneOf("test", "dev"), "dev keeps the corpus out of the averages, and picks the best of a series on it."},
	)
}

func parserShape() *shape {
	score := number(0, 100)
	return record(
		key{"id", text(), "The name in paths and in results.tsv."},
		key{"name", text(), "The name on pages."},
		key{"description", text(), "Markdown for the parser's page."},
		key{"url", text(), "The parser's home page."},
		key{"output", pathByCorpus(), "The parses: a path with {corpus}, {parser} and {run}, or a path for each corpus id."},
		key{"nbest", pathByCorpus(), "The n-best lists that the output was chosen from."},
		key{"framework", text(), "The id of the framework of the parser's trees."},
		key{"series", text(), "The name of one system that is run under varying params."},
		key{"params", mapOf(text()), "The settings of this member of a series. Each fills in {NAME} in paths and commands."},
		key{"track", text(), "Tracks are ranked apart."},
		key{"official", flag(), "false shows the parser without a rank."},
		key{"reported", mapOf(score.or(mapOf(score))), "Published scores in place of an output, by corpus id and metric."},
		key{"source", text(), "The citation for the reported scores."},
		key{"sentences_per_second", measured(), "The measured speed."},
		key{"seconds", measured().or(mapOf(measured())), "Maps a corpus id to the time that parsing it took."},
		key{"command", text().orList(), "For gen run: the program and its arguments. No shell reads them."},
		key{"builtin", oneOf(append([]string{"pcfg", "easy-first"}, floors...)...), "For gen run: a built-in baseline."},
		key{"train", filePath().orList(), "For gen run: the treebank that a builtin learns from."},
		key{"grid", mapOf(text().orList()), "Maps a parameter to its values; the entry stands for one parser for each combination."},
		key{"input", oneOf("plain", "tagged", "conll"), "For gen run: the form in which the parser gets the words."},
		key{"repeats", whole(1, 1000), "For gen run: how many timed runs the median is taken from."},
		key{"timeout", duration(), "For gen run: the time limit of one run, in seconds or as 90s, 10m, 2h."},
	)
}

func pathByCorpus() *shape { return filePath().or(mapOf(filePath())) }

func frameworkShape() *shape {
	return record(
		key{"id", text(), "The name that a parser's framework key gives."},
		key{"name", text(), "The name on pages."},
		key{"gold", pathByCorpus(), "The corpora's gold trees in this framework: a path with {corpus}, or a path for each corpus id."},
		key{"train", record(
			key{"source", filePath().orList(), "Training trees in this framework."},
			key{"target", filePath().orList(), "The same sentences, bracketed as the corpora's gold is."},
		), "The parallel treebank that the converter learns from."},
		key{"method", oneOf("spans", "grammar"), "The kind of converter."},
	)
}

func scoringShape() *shape {
	return record(
		key{"preset", oneOf(bracket.Presets...), "The rules for scoring brackets."},
		key{"prm", filePath(), "An evalb parameter file, in place of a preset."},
		key{"rank_by", oneOf(metricNames()...).orList(), "The metric that ranks; at most one for each kind of parser."},
		key{"punctuation", oneOf("default", "keep", "form").or(listOf(text())), "Which words are left out of the scores: a rule, or a list of gold tags."},
		key{"labels", mapOf(text()), "Maps a parser's labels to the gold's."},
		key{"strict_trees", flag(), "true makes any file that the official scorer rejects invalid."},
		key{"head_rules", filePath(), "A table of head rules, in place of Collins's."},
	)
}

func metricNames() []string {
	names := make([]string, len(compare.Definitions))
	for i, d := range compare.Definitions {
		names[i] = string(d.Metric)
	}
	return names
}

func analysesShape() *shape {
	seed := key{"seed", whole(0, math.MaxInt32), "The seed of the random numbers."}
	with := func(keys ...key) *shape { return flag().or(record(keys...)) }
	var labelSets []key
	for _, name := range repair.SetNames() {
		labelSets = append(labelSets, key{name, text().orList(), "The labels of this set."})
	}
	switches := record(
		key{"significance", with(
			key{"resamples", whole(100, 1_000_000), "How many bootstrap samples are drawn."},
			seed,
		), "Intervals and paired tests."},
		key{"errors", with(
			key{"preset", oneOf("penn", "chinese", "generic"), "The label sets that name error types."},
			key{"labels", record(labelSets...), "Label sets that replace the preset's, by the set's name."},
		), "Types of bracket error."},
		key{"domains", flag(), "Errors across corpora."},
		key{"reranking", flag(), "Oracles over n-best lists."},
		key{"dependencies", flag(), "Dependency errors by factor."},
		key{"stanford", flag(), "Parsers of both kinds on Stanford Dependencies."},
		key{"speed", flag(), "Speed against accuracy."},
		key{"compare", flag(), "Any two parsers side by side."},
		key{"combination", flag(), "What parsers reach together."},
		key{"bias", with(
			key{"rounds", whole(1, 100_000), "Rounds of boosting."},
			key{"max_nodes", whole(1, 12), "The size of the largest subtree."},
			key{"min_support", whole(1, math.MaxInt32), "How often a subtree must occur."},
			key{"words", whole(0, 1_000_000), "How many of the most frequent words a subtree may name."},
			key{"sample", whole(0, math.MaxInt32), "Sentences for each parser; 0 lets the size of the study decide."},
			seed,
			key{"pairs", listOf(listOf(text())), "Pairs of parser ids to mine against each other."},
		), "Subtrees that a parser over- and under-produces."},
		key{"frameworks", flag(), "Conversion between frameworks."},
		key{"grids", flag(), "Two-parameter tables."},
		key{"sentences", with(
			key{"drawings", whole(0, math.MaxInt32), "How many drawings the site stores."},
		), "The sentence explorer."},
	)
	return switches.or(listOf(oneOf(switches.keyNames()...)))
}
