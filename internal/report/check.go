package report

import (
	"strings"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
)

// SpareForCheck switches off the costly analyses that can find no problem. If
// the author's text embeds or links to anything, all stay, since its ids must be looked up.
func SpareForCheck(m *manifest.Manifest) {
	var texts []string
	read := func(file manifest.File) {
		text, _ := format.ReadText(file.Path, file.Name) // the analyses tell of a file that cannot be read
		texts = append(texts, string(text))
	}
	read(m.Intro)
	for _, note := range m.Notes {
		read(note)
	}
	for _, p := range m.Parsers {
		texts = append(texts, p.Description)
	}
	text := strings.Join(texts, " ")
	if strings.Contains(text, "{{") || strings.Contains(text, "](") || strings.Contains(text, "]:") {
		return
	}
	noted := func(page string) bool { return m.Notes[page].Path != "" }
	off := map[string]bool{
		"significance": !noted("compare"), "compare": !noted("compare"), "combination": !noted("combination"),
		"sentences": !noted("sentences"), "bias": !noted("bias") && len(m.Analyses.Bias.Pairs) == 0,
	}
	for name, isOff := range m.Analyses.Off {
		off[name] = off[name] || isOff
	}
	m.Analyses.Off = off
}
