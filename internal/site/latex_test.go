package site

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/svg"
)

func TestLaTeXHasBarsBoldAndFlags(t *testing.T) {
	_, files := written(t, sample(page.Markdown{}), Options{})
	has(t, files["data/tables/leaders.tex"], `\label{tab:leaders}`, `\toprule`, `\cmidrule(lr){3-4}`,
		`\textbf{91.23}{\corralsmall{} \ensuremath{\pm}0.25 {[}90.00, 92.00{]}}\enspace\corralbar{1.00}{1.00}`,
		`\textbf{1,200}\enspace\corralbar{0.00}{0.00}`, `1,500\enspace\corralbar{0.00}{2.00}`,
		`89.00\corralraised{{\dag}}`, `\ensuremath{-}1.50 & 8.6\ensuremath{\times}10\corralraised{\ensuremath{-}5}`)
	has(t, files["data/methods.bib"], "  pages = {1--21},\n  url = {https://lab.example/paper_1},\n}")
	if entries := strings.Count(files["data/methods.bib"], "@inproceedings{zeman2018,"); entries != 1 {
		t.Errorf("the source has %d entries", entries)
	}
}

func TestAsidesStayOffPaper(t *testing.T) {
	table, r := matrix("m", 2), &page.Report{}
	table.Caption, table.Notes = page.Plain("Percentages.").Aside("Each links to %v.", page.To(page.At(page.Scores, ""), "Scores")), []page.Text{page.Aside("A note.")}
	r.Page(page.Scores).Add("all", "", table)
	_, files := written(t, r, Options{})
	has(t, files["scores.html"], `Percentages. Each links to <a href="scores.html">Scores</a>.`, "A note.")
	has(t, files["data/tables/m.tex"], `\caption{Matrix. Percentages.}`)
	lacks(t, files["data/tables/m.tex"], "A note.")
}

func TestManyBarsStandBeneathTheirNumbers(t *testing.T) {
	table, r := matrix("m", 12), &page.Report{}
	for i := range table.Columns[1:] {
		table.Columns[i+1].Shade = page.Bar
	}
	r.Page(page.Scores).Add("all", "", table)
	_, files := written(t, r, Options{})
	has(t, files["data/tables/m.tex"], `\corralunderbar{2.00}`)
	lacks(t, files["data/tables/m.tex"], `\corralbar`)
}

func TestATableTakesTheNarrowestFloatThatHoldsIt(t *testing.T) {
	r := &page.Report{}
	r.Page(page.Scores).Add("all", "", matrix("small", 3), matrix("wide", 9), matrix("huge", 80))
	_, files := written(t, r, Options{})
	has(t, files["data/tables/small.tex"], `\begin{table}`, "\\end{tabular}}\\par\n}\n\\caption{")
	has(t, files["data/tables/wide.tex"], `\begin{table*}`)
	lacks(t, files["data/tables/wide.tex"], "continued")
	has(t, files["data/tables/huge.tex"], "continued", "corpus cb", "parser cb")
}

func TestEveryExportCompiles(t *testing.T) {
	for _, engine := range []string{"pdflatex", "xelatex"} {
		t.Run(engine, func(t *testing.T) {
			if _, err := exec.LookPath(engine); err != nil && (os.Getenv("CI") == "" || engine != "pdflatex") {
				t.Skip(err)
			}
			t.Parallel()
			dir, files := written(t, sample(page.Markdown{}), Options{})
			if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(paper(files)), 0o666); err != nil {
				t.Fatal(err)
			}
			run := func(name string, args ...string) string {
				cmd := exec.Command(name, args...)
				cmd.Dir = dir
				out, err := cmd.CombinedOutput()
				if err != nil {
					t.Fatalf("%s: %v\n%s", name, err, out[max(0, len(out)-2000):])
				}
				return string(out)
			}
			log := run(engine, "-interaction=nonstopmode", "-halt-on-error", "paper")
			has(t, log, "F1=91.23")
			lacks(t, log, "Float too large")
			run("bibtex", "paper")
			has(t, run(engine, "-interaction=nonstopmode", "-halt-on-error", "paper"), "paper.bbl")
		})
	}
}

// paper returns a LaTeX document that uses every export.
func paper(files map[string]string) string {
	text := `\documentclass{article}\usepackage[a4paper,margin=2.5cm]{geometry}\usepackage{booktabs,graphicx}` + svg.Preamble + `
\input{data/numbers.tex}
\begin{document}\typeout{F1=\corral{best-f1}}\corral{best} \cite{zeman2018}
`
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasSuffix(name, ".pdf") {
			text += `\noindent\includegraphics[width=\linewidth]{` + name + "}\n\n"
		} else if strings.HasSuffix(name, ".tex") && name != "data/numbers.tex" {
			text += `\input{` + name + "}\n\n"
		}
	}
	return text + `\bibliographystyle{plain}\bibliography{data/methods}\end{document}`
}
