//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/corral/corral/internal/page"
)

// scaling prints how CPU time grows when a study has ten times the parsers or corpora.
func (b *bench) scaling() {
	if !b.wants("scaling", "") {
		return
	}
	fmt.Println("\n| Work | Smaller | Its CPU time | Ten times that | Ratio |\n|---|---|--:|--:|--:|")
	b.tenfold("build", 30, "parsers", func(n int) []string { return []string{"build", b.grownStudy(n, 1), "-o", b.scratch("")} })
	b.tenfold("check", 80, "corpora", func(n int) []string { return []string{"check", b.grownStudy(3, n)} })
}

func (b *bench) tenfold(work string, n int, unit string, args func(n int) []string) {
	cpu := func(n int) time.Duration {
		own, _ := b.measure(2*time.Second, nil, args(n)...)
		return own.cpu / time.Duration(len(own.times))
	}
	small, large := cpu(n), cpu(10*n)
	fmt.Printf("| `%s` | %d %s | %s | %s | %s× |\n", work, n, unit, duration(small), duration(large), page.Rate.Text(large.Seconds()/small.Seconds()))
}

// grownStudy returns a manifest that repeats the example's news corpus and its tree parsers.
func (b *bench) grownStudy(parsers, corpora int) string {
	example, err := filepath.Abs("example")
	check(err)
	lines := []string{"corpora:"}
	for i := range corpora {
		lines = append(lines, fmt.Sprintf("- {id: c%d, trees: %q}", i, example+"/gold/news.mrg"))
	}
	lines = append(lines, "parsers:")
	names := []string{"berkeley", "charniak", "cj", "cj-t10", "cj-t50", "stanford-factored", "stanford-pcfg"}
	for i := range parsers {
		var outputs []string
		for c := range corpora {
			outputs = append(outputs, fmt.Sprintf("c%d: %q", c, example+"/outputs/"+names[i%len(names)]+"/news.mrg"))
		}
		lines = append(lines, fmt.Sprintf("- {id: p%d, output: {%s}}", i, strings.Join(outputs, ", ")))
	}
	return b.manifest(lines...)
}
