//go:build linux

package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/report"
)

// Each of these returns nil without its peer.

func (b *bench) evalb(gold, output string) *job {
	if !has(evalb) {
		return nil
	}
	return single("evalb", os.Getenv(evalb), "-p", b.collinsPrm(), gold, output)
}

// collinsPrm writes the usual parameter file, without a limit on errors.
func (b *bench) collinsPrm() string {
	return b.write(func(w io.Writer) {
		fmt.Fprintln(w, "MAX_ERROR 1000000\nCUTOFF_LEN 40\nLABELED 1\nDELETE_LABEL_FOR_LENGTH -NONE-\nEQ_LABEL ADVP PRT")
		for _, label := range strings.Fields("TOP -NONE- , : `` '' .") {
			fmt.Fprintln(w, "DELETE_LABEL", label)
		}
	})
}

func tregexCount(pattern, file string) *job {
	if !has(tregex) {
		return nil
	}
	return single("Tregex", "java", "-cp", os.Getenv(tregex), "edu.stanford.nlp.trees.tregex.TregexPattern", "-C", pattern, file)
}

func discodopEval(gold, output string) *job {
	if !has(discodop) {
		return nil
	}
	prm := filepath.Join(os.Getenv(reference), "public-tests", "evalb", "proper.prm")
	return single("disco-dop", os.Getenv(discodop), gold, output, prm, "--goldfmt=discbracket", "--parsesfmt=discbracket", "--la")
}

func (b *bench) releasedBuild(manifest string) *job {
	if !has(released) {
		return nil
	}
	return single("The first release", os.Getenv(released), "build", manifest, "-o", b.scratch(""))
}

func (b *bench) analyser(gold, output string) *job {
	if !has(analyser) {
		return nil
	}
	return single("Berkeley Parser Analyser", "python3", os.Getenv(analyser), gold, output, b.scratch(""))
}

func script(gold, output string) *job {
	if !has(conll18) {
		return nil
	}
	return single("CoNLL 2018 script", "python3", os.Getenv(conll18), "-v", gold, output)
}

// scriptOnStudy scores every nth output of a study with the official script.
func (b *bench) scriptOnStudy(path string, n int) *job {
	if !has(conll18) {
		return nil
	}
	m, err := manifest.Load(path, report.Names())
	check(err)
	j := &job{name: "CoNLL 2018 script, scoring only"}
	var seen, all, timed int64
	for _, c := range m.Corpora {
		gold := b.joined(1, c.Dependencies[0].Path)
		for _, p := range m.Parsers {
			info, err := os.Stat(p.Outputs[c.ID][0].Path)
			if err != nil {
				continue
			}
			all, seen = all+info.Size(), seen+1
			if seen%int64(n) == 0 {
				timed += info.Size()
				j.commands = append(j.commands, script(gold, b.joined(1, p.Outputs[c.ID][0].Path)).commands...)
			}
		}
	}
	j.scale = float64(all) / float64(timed)
	if n > 1 {
		j.name += fmt.Sprintf(", scaled from %d of %d files", len(j.commands), seen)
	}
	return j
}
