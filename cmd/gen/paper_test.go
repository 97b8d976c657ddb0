package main

import (
	"encoding/xml"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/svg"
)

// aclLayout has the measures of the ACL's style: A4, two columns of 7.7 cm, and Times of 11 points.
const aclLayout = `\documentclass[11pt,twocolumn]{article}
\usepackage[a4paper,margin=2.5cm,columnsep=0.6cm]{geometry}
\usepackage[T1]{fontenc}\usepackage{times,booktabs,graphicx}\pagestyle{empty}
`

// smallestType is 7 of TeX's points, in those of a PDF and less what rounding may take.
const smallestType = 6.8

// TestEveryExportFitsAPaperOfTwoColumns compiles every table, figure and tree of a study as it stands.
// That takes a while, so it runs only if CORRAL_PAPER names a manifest.
func TestEveryExportFitsAPaperOfTwoColumns(t *testing.T) {
	manifest := os.Getenv("CORRAL_PAPER")
	if manifest == "" {
		t.Skip("CORRAL_PAPER names no manifest")
	}
	site := t.TempDir()
	gen(t, "build", manifest, "-o", site)
	paths, err := fs.Glob(os.DirFS(site), "data/*/*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no exports: %v", err)
	}
	// TeX keeps the name of every node that it has drawn, and has no room for a thousand trees.
	for some := range slices.Chunk(paths, 400) {
		checkPaper(t, site, some)
	}
}

func checkPaper(t *testing.T, site string, paths []string) {
	source, exports := paperOf(paths)
	if err := os.WriteFile(filepath.Join(site, "paper.tex"), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	run := func(name string, args ...string) string {
		command := exec.Command(name, args...)
		command.Dir, command.Env = site, append(os.Environ(), "max_print_line=1000")
		out, err := command.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", name, err, out[max(0, len(out)-2000):])
		}
		return string(out)
	}
	log := run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper")
	run("bibtex", "paper")

	// The log says on which page each export starts, and what does not fit.
	var export string
	startsOn := map[string]string{}
	for _, match := range regexp.MustCompile(`(?m)^EXPORT (\S+) (\d+)|^.*(?:Overfull \\[hv]box|Float too large).*`).FindAllStringSubmatch(log, -1) {
		if match[1] == "" {
			t.Errorf("%s: %s", export, match[0])
		} else {
			export, startsOn[match[2]] = match[1], match[1]
		}
	}
	if len(startsOn) != exports {
		t.Fatalf("%d of %d exports were set", len(startsOn), exports)
	}
	for _, page := range smallestByPage(t, run("pdftohtml", "-xml", "-i", "-stdout", "-zoom", "3", "paper.pdf")) {
		if name := startsOn[page.number]; name != "" {
			export = name
		}
		if page.size < smallestType {
			t.Errorf("%s prints %q at %.1f points", export, page.text, page.size)
		}
	}
}

// paperOf returns a paper with each export among the files on pages of its own, and how many there are.
func paperOf(paths []string) (source string, exports int) {
	var paper strings.Builder
	paper.WriteString(aclLayout + svg.Preamble + "\n\\input{data/numbers.tex}\n\\begin{document}\n")
	for _, path := range paths {
		var use string
		switch {
		case strings.HasSuffix(path, ".tex"):
			use = `\input{%s}`
		case strings.HasSuffix(path, "--column.pdf"):
			use = `\begin{figure}\includegraphics[width=\linewidth]{%s}\end{figure}`
		case strings.HasSuffix(path, ".pdf"):
			use = `\begin{figure*}\includegraphics[width=\linewidth]{%s}\end{figure*}`
		default:
			continue
		}
		fmt.Fprintf(&paper, "\\typeout{^^JEXPORT %s \\thepage}"+use+"\\clearpage\n", path, path)
		exports++
	}
	paper.WriteString(`\nocite{*}\bibliographystyle{plain}\bibliography{data/methods}\end{document}`)
	return paper.String(), exports
}

// smallestText is the text in the smallest type on a page.
type smallestText struct {
	number, text string
	size         float64
}

// smallestByPage reads the output of Poppler's pdftohtml at a zoom of 3.
func smallestByPage(t *testing.T, output string) []smallestText {
	var document struct {
		Pages []struct {
			Number string `xml:"number,attr"`
			Fonts  []struct {
				ID   string  `xml:"id,attr"`
				Size float64 `xml:"size,attr"`
			} `xml:"fontspec"`
			Texts []struct {
				Font string `xml:"font,attr"`
				Text string `xml:",innerxml"`
			} `xml:"text"`
		} `xml:"page"`
	}
	decoder := xml.NewDecoder(strings.NewReader(strings.Map(func(r rune) rune { return max(r, ' ') }, output)))
	decoder.Strict = false
	if err := decoder.Decode(&document); err != nil || len(document.Pages) == 0 {
		t.Fatalf("pdftohtml gave no pages: %v", err)
	}
	sizes := map[string]float64{}
	var pages []smallestText
	for _, page := range document.Pages {
		for _, font := range page.Fonts {
			sizes[font.ID] = font.Size / 3
		}
		smallest := smallestText{number: page.Number, size: 100}
		for _, text := range page.Texts {
			if sizes[text.Font] < smallest.size {
				smallest.text, smallest.size = text.Text, sizes[text.Font]
			}
		}
		pages = append(pages, smallest)
	}
	return pages
}
