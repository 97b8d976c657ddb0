package svg

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

// paper has the page and the font of ACL's style. It logs the width of each picture before that is resized.
const paper = `\documentclass[11pt,a4paper,twocolumn]{article}
\usepackage[margin=2.5cm,columnsep=0.6cm]{geometry}
\usepackage{times}
` + Preamble + `
\renewcommand\resizebox[3]{\sbox0{#3}\typeout{picture \the\wd0, line \the\linewidth}\usebox0}
\begin{document}
%s
\end{document}
`

// compile sets a body with pdfLaTeX, and returns the log.
func compile(t *testing.T, body string) string {
	t.Helper()
	if _, err := exec.LookPath("pdflatex"); err != nil || testing.Short() {
		t.Skip("needs pdflatex")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "paper.tex"), fmt.Appendf(nil, paper, body), 0o644); err != nil {
		t.Fatal(err)
	}
	latex := exec.Command("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex")
	latex.Dir = dir
	log, err := latex.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, log[max(len(log)-1500, 0):])
	}
	return string(log)
}

// checkLegible sets panels in one column and across the page, and checks that no text prints under 7 pt.
func checkLegible(t *testing.T, panels []diagram.Panel) {
	t.Helper()
	source := string(LaTeX("", panels))
	log := compile(t, source+`\onecolumn`+source)
	pictures := regexp.MustCompile(`picture ([\d.]+)pt, line ([\d.]+)pt`).FindAllStringSubmatch(log, -1)
	smallest := 8.0
	for _, picture := range pictures {
		width, _ := strconv.ParseFloat(picture[1], 64)
		line, _ := strconv.ParseFloat(picture[2], 64)
		smallest = min(smallest, 8*line/width)
	}
	t.Logf("%d words in %d pictures, from %.1f pt", len(panels[0].Words()), len(pictures), smallest)
	if len(pictures) < 2*len(panels) || smallest < 7 || strings.Contains(log, `Overfull \vbox`) {
		t.Error("the pictures do not fit the paper")
	}
}

func TestHostileWordsCompile(t *testing.T) {
	source := string(LaTeX("a\n\\error", hostilePanels()))
	log := compile(t, source+`\begin{figure*}`+source+`\end{figure*}\mbox{`+source+"}")
	if !strings.Contains(log, "Output written") {
		t.Error(log)
	}
}

// longestTrees returns the longest gold tree of some corpora against its parse.
func longestTrees(t *testing.T, goldFiles, parseFiles []string) []diagram.Panel {
	var gold, parse tree.Tree
	for file := range goldFiles {
		parses := fixture.Trees(t, parseFiles[file])
		for i, candidate := range fixture.Trees(t, goldFiles[file]) {
			if len(candidate.Words) > len(gold.Words) {
				gold, parse = candidate, parses[i]
			}
		}
	}
	g, p := diagram.TreeDiff(bracket.NewScorer(bracket.Preset("collins")), gold, parse)
	return diagram.Versus(g, p, "Parse")
}

// longestArcs returns the longest sentence of a file, with its arcs on both sides of the words.
func longestArcs(t *testing.T, path string) []diagram.Panel {
	sentences := fixture.Read(t, path).Sentences
	longest := slices.MaxFunc(sentences, func(a, b tree.Sentence) int { return len(a.Words) - len(b.Words) })
	arcs := diagram.FromWords(longest.Words)
	arcs.Below = arcs.Above
	return []diagram.Panel{{Arcs: arcs}}
}

func TestLongSentencesAreLegible(t *testing.T) {
	gold, parse := fixture.Path(t, "example/gold/news.mrg"), fixture.Path(t, "example/outputs/berkeley/news.mrg")
	checkLegible(t, longestTrees(t, []string{gold}, []string{parse})[1:])
	checkLegible(t, longestArcs(t, fixture.Path(t, "example/gold/news.conll")))
	words := strings.Fields(strings.Repeat("the words of a long sentence ", 7))
	checkLegible(t, []diagram.Panel{{Tree: dice{rand.New(rand.NewPCG(1, 1))}.gappedTree(words)}})
}

func TestReferenceLongestSentencesAreLegible(t *testing.T) {
	var gold, parses []string
	for _, genre := range []string{"academic", "bio", "court", "interview", "news", "voyage"} {
		gold = append(gold, fixture.Reference(t, "studies/gum/gold/"+genre+".mrg.gz"))
		parses = append(parses, fixture.Reference(t, "studies/gum/outputs/berkeley/"+genre+".mrg.gz"))
	}
	t.Run("gum", func(t *testing.T) { checkLegible(t, longestTrees(t, gold, parses)) })
	longest := func(t *testing.T) []diagram.Panel {
		return longestArcs(t, fixture.Reference(t, "studies/conll18/gold/"+filepath.Base(t.Name())+".conllu.gz"))
	}
	for _, corpus := range []string{"en_ewt", "fi_ftb", "pcm_nsc", "pt_bosque", "vi_vtb"} {
		t.Run(corpus, func(t *testing.T) { checkLegible(t, longest(t)) })
	}
	for _, corpus := range []string{"bxr_bdt", "kk_ktb", "zh_gsd"} { // pdfLaTeX prints their letters as code points.
		t.Run(corpus, func(t *testing.T) { compile(t, string(LaTeX("", longest(t)))) })
	}
}

// wordsOf returns the words of a broken tree, by following the numbers in its triangles.
func wordsOf(all []piece, number int) (words []string) {
	for _, word := range all[number-1].Words() {
		var next int
		if _, err := fmt.Sscanf(word, "(%d)", &next); err == nil {
			words = append(words, wordsOf(all, next)...)
		} else {
			words = append(words, word)
		}
	}
	return words
}

func TestPiecesFitAndLoseNothing(t *testing.T) {
	for seed := range uint64(60) {
		d := dice{rand.New(rand.NewPCG(seed, 3))}
		words := make([]string, 1+d.IntN(150))
		flat, deep := &diagram.Node{Label: "S"}, &diagram.Node{Label: "X", Word: "w0"}
		for i := range words {
			words[i] = fmt.Sprint("w", i)
			flat.Kids = append(flat.Kids, &diagram.Node{Label: "X", Word: words[i]})
			deep = &diagram.Node{Label: "S", Kids: []*diagram.Node{deep}}
		}
		for _, top := range []*diagram.Node{d.tree(words), flat, deep} {
			panel := diagram.Panel{Tree: top}
			all := pieces(panel, columnWidth, false)
			if got := wordsOf(all, 1); !slices.Equal(got, panel.Words()) {
				t.Fatalf("seed %d: the pieces hold %v", seed, got)
			}
			for _, p := range all {
				if width := treeWidth(p.Tree, false); width > columnWidth || depth(p.Tree) > deepestPiece {
					t.Fatalf("seed %d: a piece is %d wide and %d deep", seed, width, depth(p.Tree))
				}
			}
		}
		arcs := 0
		for _, p := range pieces(diagram.Panel{Arcs: d.arcs(words)}, pageWidth, false) {
			arcs += len(p.Arcs.Above) + len(p.Arcs.Below)
			if width := printedWidth(p.Panel); width > pageWidth {
				t.Fatalf("seed %d: a row is %d wide", seed, width)
			}
		}
		if arcs != 2*len(words) {
			t.Fatalf("seed %d: the rows of %d words have %d arcs", seed, len(words), arcs)
		}
	}
}
