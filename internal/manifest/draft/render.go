package draft

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/corral/corral/internal/list"
)

const head = `# A study for Corral. "gen" builds its site, and "gen check" only lists its problems.
# Paths are relative to this file. A line that starts with # is an option that you can switch on.
# "gen init --schema" prints a JSON Schema, with which an editor can complete and check the keys.

title: Parser evaluation
# authors: [First Author, Second Author]
# intro: intro.md   # Markdown that opens the Overview
`

const corpusOptions = `    # name: The name on pages
    # scheme: stanford   # of the gold dependencies: stanford or ud
    # role: dev          # keeps it out of the averages
    # text: hidden       # keeps the words of a licensed corpus out of the site
`

const parserOptions = `    # name: The name on pages
    # description: A line of *Markdown*
    # sentences_per_second: 100   # brings the Speed page
`

const tail = `
# scoring:
#   preset: collins       # for trees; or spmrl, or unlabelled
#   rank_by: [F1, LAS]    # one metric for each kind of parser
#   labels: {ROOT: root}  # maps a parser's labels to the gold's

# analyses:
#   bias: false           # switches one analysis off
`

func render(corpora []*corpus, parsers []*parser) []byte {
	var out strings.Builder
	out.WriteString(head + "\ncorpora:\n")
	for i, c := range corpora {
		fmt.Fprintf(&out, "  - id: %s\n", quoted(c.id))
		writeGold(&out, "trees", c.trees)
		writeGold(&out, "dependencies", c.dependencies)
		if i == 0 {
			out.WriteString(corpusOptions)
		}
	}
	out.WriteString("\nparsers:\n")
	for i, p := range parsers {
		fmt.Fprintf(&out, "  - id: %s\n", quoted(p.id))
		writeOutputs(&out, "output", p.outputs, len(corpora))
		writeOutputs(&out, "nbest", p.lists, len(corpora))
		if i == 0 {
			out.WriteString(parserOptions)
		}
	}
	return []byte(out.String() + tail)
}

func writeGold(out *strings.Builder, key string, files []*file) {
	if len(files) == 1 {
		fmt.Fprintf(out, "    %s: %s\n", key, quoted(files[0].name))
	} else if len(files) > 1 {
		fmt.Fprintf(out, "    %s:   # joined in this order\n", key)
		for _, f := range files {
			fmt.Fprintf(out, "      - %s\n", quoted(f.name))
		}
	}
}

// writeOutputs writes one path, or one pattern, or else a path for each corpus.
func writeOutputs(out *strings.Builder, key string, files []*file, corpora int) {
	fitsPattern := func(f *file) bool { return f.pattern == files[0].pattern && f.pattern != f.name }
	switch {
	case len(files) == 0:
	case corpora == 1:
		fmt.Fprintf(out, "    %s: %s\n", key, quoted(files[0].name))
	case (key == "output" || len(files) == corpora) && list.All(files, fitsPattern):
		fmt.Fprintf(out, "    %s: %s\n", key, quoted(files[0].pattern))
	default:
		fmt.Fprintf(out, "    %s:\n", key)
		for _, f := range files {
			fmt.Fprintf(out, "      %s: %s\n", quoted(f.corpus.id), quoted(f.name))
		}
	}
}

var plainScalar = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL./][\pL\pN_./{}+-]*$`) })

// quoted returns text as a YAML scalar, in quotes unless it is plainly safe without.
func quoted(text string) string {
	if plainScalar().MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}
