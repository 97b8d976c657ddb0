package tex

import "testing"

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"plain, text.": "plain, text.",
		`\input{x}`:    `\textbackslash{}input\textbraceleft{}x\textbraceright{}`,
		"5% of $_&#":   `5\% of \$\_\&\#`,
		"^^5c [a]*":    `\textasciicircum{}\textasciicircum{}5c {[}a{]}{*}`,
		"a--b\n\nc":    "a-{}-b  c",
		"Hajič, ví":    `Haji{\v{c}}, v{\'{\i}}`,
		"e\u0301":      `{\'{e}}`,
		"ệ":            `{\ifdefined\Umathchar{}ệ\else{\^{\d{e}}}\fi}`,
		"ớ":            `{\ifdefined\Umathchar{}ớ\else{\'{o}\kern-.12em{'}\kern-.1em}\fi}`,
		"Δ ≤ 1":        `\ensuremath{\Delta} \ensuremath{\leq} 1`,
		"中文 μα":        `{\ifdefined\Umathchar{}中文\else\texttt{U+4E2D.6587}\fi} {\ifdefined\Umathchar{}μα\else\texttt{U+03BC.03B1}\fi}`,
	} {
		if got := Escape(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
