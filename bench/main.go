//go:build linux

// Command bench times every command of gen, whole process, beside its peers.
// It prints Markdown tables. Run it from the repository's root on an idle machine;
// docs/performance.md names the variables that point it to data and peers.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// The variables that name data and peers.
const (
	reference = "CORRAL_REFERENCE"
	fullTask  = "CORRAL_FULL_TASK"
	evalb     = "CORRAL_EVALB"
	conll18   = "CORRAL_CONLL18"
	analyser  = "CORRAL_ANALYSER"
	tregex    = "CORRAL_TREGEX"
	discodop  = "CORRAL_DISCODOP"
	released  = "CORRAL_RELEASED"
)

// A bench is one run of the benchmark.
type bench struct {
	dir, gen string // the scratch folder, and the binary in it
	only     *regexp.Regexp
	sample   int
	made     int // how many scratch names are taken
}

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "run only the rows whose work and input match this regular `expression`")
	sample := flag.Int("sample", 1, "time the official script on every `n`th file of the full task, and scale by bytes")
	flag.Parse()
	dir, err := os.MkdirTemp("", "corral-bench")
	check(err)
	defer os.RemoveAll(dir)
	b := &bench{dir: dir, gen: filepath.Join(dir, "gen"), only: regexp.MustCompile(*only), sample: *sample}
	build := exec.Command("go", "build", "-o", b.gen, "./cmd/gen")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	check(build.Run())

	var lacking []string
	for _, name := range []string{reference, fullTask, evalb, conll18, analyser, tregex, discodop, released} {
		if !has(name) {
			lacking = append(lacking, name)
		}
	}
	if len(lacking) > 0 {
		fmt.Printf("Not set, so left out: %s\n\n", strings.Join(lacking, ", "))
	}
	fmt.Println("| Work | Input | Time | Peak memory | Beside | Its time | Ratio |\n|---|---|--:|--:|---|--:|--:|")
	b.pairs()
	b.sites()
	b.baselines()
	b.scaling()
	b.analyses()
	b.pages()
}

func has(variable string) bool { return os.Getenv(variable) != "" }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// scratch returns a new path in the scratch folder.
func (b *bench) scratch(suffix string) string {
	b.made++
	return filepath.Join(b.dir, fmt.Sprint(b.made, suffix))
}

func (b *bench) wants(work, input string) bool { return b.only.MatchString(work + " " + input) }
