//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/timing"
)

// baselines times gen run on one core, and gives the speed that it records.
func (b *bench) baselines() {
	type baseline struct{ study, gold, key, parser string }
	gold, err := filepath.Abs("example/gold")
	check(err)
	baselines := []baseline{
		{"The example", gold + "/*.mrg", "trees", "builtin: pcfg"},
		{"The example", gold + "/*.conll", "dependencies", "builtin: easy-first, input: tagged"},
		{"The example", gold + "/*.conll", "dependencies", "builtin: easy-first"},
	}
	if has(reference) {
		baselines = append(baselines, baseline{"gum", inStudy("gum/gold/*.mrg.gz"), "trees", "builtin: pcfg"})
	}
	if !b.wants("run", "") {
		return
	}
	check(os.Setenv("GOMAXPROCS", "1"))
	defer os.Unsetenv("GOMAXPROCS")
	fmt.Println("\n| `run` on one core | Data | Time | Peak memory | Sentences a second |\n|---|---|--:|--:|--:|")
	for _, c := range baselines {
		files, output := each(c.gold, "train", "news"), b.scratch(".out")
		own, _ := b.measure(time.Second, nil, "run", "--force", b.manifest(
			fmt.Sprintf("corpora: [{id: news, %s: %s}]", c.key, files[1]),
			fmt.Sprintf("parsers: [{id: p, %s, train: %s, output: %s}]", c.parser, files[0], output)))
		record, err := timing.Read(output, output)
		check(err)
		fmt.Printf("| `%s` | %s | %s | %d MB | %s |\n", c.parser, c.study, duration(own.median()), own.peak/1e6,
			page.Rate.Text(float64(record.Sentences)/record.Seconds()))
	}
}
