package main

import (
	"bytes"
	"encoding/base64"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/format"
)

var (
	treeWord   = regexp.MustCompile(`(\([^ ()]+ )([^ ()]+\))`)
	columnWord = regexp.MustCompile(`(?m)^(\d+\t)([^\t<])`)
	packedRun  = regexp.MustCompile(`H4sI[A-Za-z0-9+/]+=*`) // gzip, in base64
)

// prefixedStudy builds the site of a study of the example's news in which every word
// starts with the prefix and every name with the given one. It has outputs with faults too.
func prefixedStudy(t *testing.T, prefix, name, corpusKeys string) map[string][]byte {
	inputs := map[string]string{}
	for to, from := range map[string]string{
		"gold.mrg": "gold/news.mrg", "gold.conll": "gold/news.conll", "gold.xbar": "gold/news.xbar.mrg", "a.mrg": "outputs/cj/news.mrg",
		"a.nbest": "outputs/cj/news.nbest.gz", "b.mrg": "outputs/stanford-factored/news.mrg", "x.mrg": "outputs/berkeley-xbar/news.mrg",
		"c.conll": "outputs/malt-eager/news.conll", "d.conll": "outputs/mst1/news.conll",
	} {
		text, err := format.ReadText(fixture.Path(t, "example/"+from), from)
		if err != nil {
			t.Fatal(err)
		}
		with := "${1}" + strings.ReplaceAll(prefix, "$", "$$") + "${2}"
		inputs[to] = columnWord.ReplaceAllString(treeWord.ReplaceAllString(string(text), with), with)
	}
	_, inputs["shifted.mrg"], _ = strings.Cut(inputs["b.mrg"], "\n")
	inputs["faulty.mrg"] = prefix + "log\n" + strings.Replace(inputs["b.mrg"], " "+prefix, " "+prefix+"other", 1)
	inputs["other.conll"] = strings.Replace(inputs["c.conll"], "\t"+prefix, "\t"+prefix+"other", 1)
	inputs["lexical.mrg"] = regexp.MustCompile(`\(NP (\(\S+ ([^ ()]+))`).ReplaceAllString(inputs["b.mrg"], "(NP[$2] $1")
	inputs["lexical.conll"] = regexp.MustCompile(`(?m)^(\d+\t(\S+)\t.*\tprep)\t`).ReplaceAllString(inputs["c.conll"], "${1}_$2\t")
	inputs["experiments.yaml"] = strings.NewReplacer("NAME", strconv.Quote(name), "KEYS", corpusKeys).Replace(`
title: NAME
authors: [NAME]
corpora: [{id: news, name: NAME, trees: gold.mrg, dependencies: gold.conll, scheme: stanford, KEYS}]
parsers:
  - {id: a, name: NAME, output: a.mrg, nbest: a.nbest, sentences_per_second: 4}
  - {id: b, output: b.mrg, nbest: shifted.mrg, series: NAME, params: {size: NAME}, sentences_per_second: 9}
  - {id: x, output: x.mrg, framework: xbar}
  - {id: c, output: c.conll}
  - {id: d, output: d.conll}
  - {id: shifted, output: shifted.mrg}
  - {id: faulty, output: faulty.mrg}
  - {id: other, output: other.conll}
  - {id: heads, output: lexical.mrg}
  - {id: prepositions, output: lexical.conll}
frameworks: [{id: xbar, name: NAME, gold: gold.xbar, train: {source: gold.xbar, target: gold.mrg}}]
`)
	dir := fixture.Folder(t, inputs)
	gen(t, "build", filepath.Join(dir, "experiments.yaml"), "-o", filepath.Join(dir, "site"), "--single-file", filepath.Join(dir, "one.html"))
	site := files(t, filepath.Join(dir, "site"))
	site["one.html"], _ = os.ReadFile(filepath.Join(dir, "one.html"))
	return site
}

// unpacked returns a file's text with all that is packed in it.
func unpacked(content []byte) []byte {
	for _, run := range packedRun.FindAll(content, -1) {
		zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(run)))
		if err != nil {
			continue // four letters by chance
		}
		inner, _ := io.ReadAll(zip)
		content = append(content, unpacked(inner)...)
	}
	return content
}

func TestHiddenTextReachesNoFile(t *testing.T) {
	t.Parallel()
	const secret = "zqxjzqxj"
	holding := func(corpusKeys string) (names []string) {
		for name, content := range prefixedStudy(t, secret, "A name", corpusKeys) {
			if bytes.Contains(unpacked(content), []byte(secret)) {
				names = append(names, name)
			}
		}
		return names
	}
	if names := holding("text: hidden"); len(names) > 0 {
		t.Errorf("hidden words are in %v", names)
	}
	// The search does find the words of a corpus that is shown, packed ones too.
	if names := strings.Join(holding("group: shown"), " "); !strings.Contains(names, "one.html") || !strings.Contains(names, ".js") {
		t.Errorf("shown words are only in %s", names)
	}
}

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	const markup, tex = `<blink>`, `\evil{`
	site := prefixedStudy(t, `=`+markup+`&%$_`+tex, `=1+1 </script>`+markup+` "&%$_ `+tex, "group: g")
	for name, content := range site {
		var raw []string
		switch filepath.Ext(name) {
		case ".html", ".svg":
			raw = []string{markup}
		case ".tex":
			raw = []string{tex, "&%"}
		case ".tsv":
			raw = []string{"\t=", "\n=", "\t\"=", "\n\"="}
		}
		for _, piece := range raw {
			if at := bytes.Index(content, []byte(piece)); at >= 0 {
				t.Errorf("%s holds %q", name, content[max(0, at-40):min(len(content), at+40)])
			}
		}
	}
	if !bytes.Contains(site["parser-a.html"], []byte("&lt;blink&gt;")) {
		t.Error("the parser's page lacks the hostile text")
	}
}
