//go:build linux

package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report"
)

const example = "experiments.yaml"

// build times the site of a manifest. The peer is made only if the row is wanted.
func (b *bench) build(input, manifest string, peer func() *job) {
	if !b.wants("build", input) {
		return
	}
	var beside *job
	if peer != nil {
		beside = peer()
	}
	site := b.scratch("")
	b.row("build", input, beside, "build", manifest, "-o", site)
	fmt.Fprintf(os.Stderr, "the site of %s takes %s MB\n", input, page.Rate.Text(float64(size(site))/1e6))
	check(os.RemoveAll(site))
}

func size(dir string) (bytes int64) {
	check(filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			bytes += info.Size()
		}
		return err
	}))
	return bytes
}

// sites times the commands that take a manifest.
func (b *bench) sites() {
	b.build("the example", example, func() *job { return b.analyser(b.exampleTrees()) })
	b.row("build --single-file", "the example", nil, "build", example, "--single-file", b.scratch(".html"))
	b.row("check", "the example", nil, "check", example)
	if has(reference) {
		for _, name := range []string{"gum", "gum-ud"} {
			b.build(name, inStudy(name+"/experiments.yaml"), nil)
		}
		b.largerStudies()
		b.bias()
		task := inStudy("conll18/experiments.yaml")
		b.row("check", "conll18", nil, "check", task)
		b.build("conll18", task, func() *job { return b.scriptOnStudy(task, 1) })
		b.besideReleased("conll18", task)
	}
	if task := os.Getenv(fullTask); task != "" {
		b.build("the full 2018 task", task, func() *job { return b.scriptOnStudy(task, b.sample) })
		b.besideReleased("the full 2018 task", task)
	}
}

func (b *bench) besideReleased(input, manifest string) {
	if has(released) {
		b.build(input+", again", manifest, func() *job { return b.releasedBuild(manifest) })
	}
}

func (b *bench) largerStudies() {
	for _, times := range []int{1, 10} {
		if input := fmt.Sprintf("gum-ud as one corpus, × %d", times); b.wants("build", input) {
			all := func(pattern string) string { return b.joined(times, each(inStudy(pattern), genres...)...) }
			b.build(input, b.manifest("corpora: [{id: all, dependencies: "+all("gum-ud/gold/*.conllu.gz")+"}]", "parsers:",
				"- {id: eager, output: "+all("gum-ud/outputs/malt-eager/*.conll.gz")+"}",
				"- {id: standard, output: "+all("gum-ud/outputs/malt-standard/*.conll.gz")+"}"), nil)
		}
	}
	news := "corpora: [{id: news, trees: " + inStudy("gum/gold/news.mrg.gz") + "}]"
	outputs := each(inStudy("gum/outputs/*/news.mrg.gz"), "cj-t50", "berkeley")
	if input := "1,000-best lists for 400 trees"; b.wants("build", input) {
		lists := b.longLists(20, inStudy("gum/outputs/cj-t50/news.nbest.gz"))
		b.build(input, b.manifest(news, "parsers: [{id: p, output: "+outputs[0]+", nbest: "+lists+"}]"), nil)
	}
}

// bias times a build that mines one parser, beside one run of the official script.
func (b *bench) bias() {
	manifest := b.manifest("corpora: [{dependencies: '"+inStudy("gum-ud/gold/{corpus}.conllu.gz")+"'}]",
		"parsers: [{id: p, output: '"+inStudy("gum-ud/outputs/malt-eager/{corpus}.conll.gz")+"'}]", "analyses: [bias]")
	b.build("bias alone, one parser on gum-ud", manifest, func() *job {
		peer := script(b.joined(1, inStudy("conll18/gold/en_ewt.conllu.gz")), b.joined(1, inStudy("conll18/systems/HIT-SCIR-18/en_ewt.conllu.gz")))
		if peer != nil {
			peer.name += " on en_ewt"
		}
		return peer
	})
}

// analyses times builds with one analysis switched on, against one with none.
func (b *bench) analyses() {
	names := report.Names().Analyses
	needs := map[string]string{"compare": ", significance", "your_parser": ", sentences"}
	titles, manifests := []string{"The example"}, []string{example}
	if has(reference) {
		titles = append(titles, "gum", "gum-ud", "conll18")
		manifests = append(manifests, each(inStudy("*/experiments.yaml"), titles[1:]...)...)
	}
	if !b.wants("analyses", "") {
		return
	}
	fmt.Printf("\n| Build with | %s |\n|---|%s\n", strings.Join(titles, " | "), strings.Repeat("--:|", len(titles)))
	for _, on := range append([]string{""}, names...) {
		fmt.Printf("| %s |", cmp.Or(on, "none"))
		for _, manifest := range manifests {
			own, _ := b.measure(300*time.Millisecond, nil, "build", b.variant(manifest, on+needs[on]), "-o", b.scratch(""))
			fmt.Printf(" %s |", duration(own.median()))
		}
		fmt.Println()
	}
}

// pages times loading and clicking in Chromium, through the browser tests' benchmarks.
func (b *bench) pages() {
	for _, manifest := range []string{example, os.Getenv(fullTask)} {
		if manifest == "" || !b.wants("pages", manifest) {
			continue
		}
		site := b.scratch("")
		check(exec.Command(b.gen, "build", manifest, "-o", site).Run())
		fmt.Printf("\nIn Chromium, the site of %s:\n\n", manifest)
		browser := exec.Command("go", "test", "-run", "^$", "-bench", ".", "-benchtime", "5x")
		browser.Dir, browser.Env, browser.Stdout, browser.Stderr = "browser", append(os.Environ(), "CORRAL_SITE="+site), os.Stdout, os.Stderr
		check(browser.Run())
	}
}
