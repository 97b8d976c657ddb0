//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
)

var exampleCorpora = []string{"news", "fiction", "web"}

// exampleTrees returns the example's gold and one parser's output, 480 trees each.
func (b *bench) exampleTrees() (gold, output string) {
	return b.trees(1, 1, each("example/gold/*.mrg", exampleCorpora...)...), b.trees(1, 1, each("example/outputs/berkeley/*.mrg", exampleCorpora...)...)
}

// pairs times the commands that take files.
func (b *bench) pairs() {
	gold, output := b.exampleTrees()
	b.row("score", "480 trees", b.evalb(gold, output), "score", gold, output)
	b.row("score --errors", "480 trees", b.analyser(gold, output), "score", "--errors", gold, output)
	b.row("convert", "480 trees to sd-basic", nil, "convert", "--to", "sd-basic", gold)
	b.row("draw", "480 trees", nil, "draw", output, "--gold", gold, "--sentence", "400")
	if has(reference) {
		b.gumTrees()
		b.treebanks(inStudy("conll18"), ".conllu.gz",
			"bxr_bdt", "en_ewt", "fi_ftb", "kk_ktb", "pcm_nsc", "pt_bosque", "vi_vtb", "zh_gsd")
		b.discontinuousTrees()
	}
	if has(fullTask) {
		b.treebanks(filepath.Dir(os.Getenv(fullTask)), ".conllu", "he_htb", "ru_taiga", "ko_kaist", "es_ancora")
	}
}

func (b *bench) gumTrees() {
	pair := func(times, perSentence int) (gold, output string) {
		return b.trees(times, perSentence, each(inStudy("gum/gold/*.mrg.gz"), genres...)...),
			b.trees(times, perSentence, each(inStudy("gum/outputs/cj-t50/*.mrg.gz"), genres...)...)
	}
	gold, output := pair(1, 1)
	b.row("score", "2,400 trees", b.evalb(gold, output), "score", gold, output)
	b.row("score --errors", "2,400 trees", b.analyser(gold, output), "score", "--errors", gold, output)
	b.row("convert", "2,400 trees to sd-basic", single("`gen score`", b.gen, "score", gold, output), "convert", "--to", "sd-basic", gold)
	b.row("convert", "2,400 trees to sd-collapsed", nil, "convert", "--to", "sd-collapsed", gold)
	b.options("2,400 trees", gold, output)
	gold, output = pair(10, 1)
	b.options("24,000 trees", gold, output)
	b.row("score", "24,000 trees", b.evalb(gold, output), "score", gold, output)
	b.row("evalb", "24,000 trees", b.evalb(gold, output), "evalb", "-p", b.collinsPrm(), gold, output)
	b.row("score --errors", "24,000 trees", nil, "score", "--errors", gold, output)
	b.row("convert", "24,000 trees to sd-basic", nil, "convert", "--to", "sd-basic", gold)
	b.row("draw", "24,000 trees", nil, "draw", output, "--gold", gold, "--sentence", "20000")
	gold, output = pair(40, 1)
	b.row("score", "96,000 trees", b.evalb(gold, output), "score", gold, output)
	gold, _ = pair(42, 1)
	const relativeClause = "SBAR < (WHNP $+ (S < NP))"
	b.row("find", "100,800 trees", tregexCount(relativeClause, gold), "find", "--count", relativeClause, gold)
	gold, output = pair(1, 20)
	b.row("score", "120 trees of 20 sentences each", nil, "score", gold, output)
	b.row("score --errors", "120 trees of 20 sentences each", nil, "score", "--errors", gold, output)
}

// options times the ways of scoring trees that have no peer.
func (b *bench) options(input, gold, output string) {
	b.row("score", input+", three outputs", nil, "score", gold, output, gold, output)
	b.row("score", input+" as JSON Lines", nil, "score", gold, b.answers(output))
	b.row("score --preset unlabelled", input, nil, "score", "--preset", "unlabelled", gold, output)
	b.row("find --gold", input, nil, "find", "PP > NP", output, "--gold", gold)
}

func (b *bench) discontinuousTrees() {
	for _, times := range []int{1, 10} {
		gold, output := b.joined(times, inStudy("alpino/gold.discbracket.gz")), b.joined(times, inStudy("alpino/split.discbracket.gz"))
		b.row("score", fmt.Sprintf("alpino × %d", times), discodopEval(gold, output), "score", gold, output)
	}
}

func (b *bench) treebanks(study, extension string, names ...string) {
	for _, name := range names {
		gold := b.joined(1, filepath.Join(study, "gold", name+extension))
		output := b.joined(1, filepath.Join(study, "systems", "HIT-SCIR-18", name+extension))
		b.row("score", name, script(gold, output), "score", gold, output)
	}
}
