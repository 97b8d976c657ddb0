package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
)

// manualPages returns the paths of the README and of every page under docs.
func manualPages(t *testing.T) []string {
	pages, _ := filepath.Glob(fixture.Path(t, "docs/*.md"))
	analyses, _ := filepath.Glob(fixture.Path(t, "docs/*/*.md"))
	return slices.Concat(pages, analyses, []string{fixture.Path(t, "README.md")})
}

var (
	codeBlock     = regexp.MustCompile("(?s)```.*?```")
	anyCode       = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	markdownLink  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	markdownTitle = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor   = regexp.MustCompile(`[^\pL\pN_\- ]`)
)

// anchorsOf returns the anchors that GitHub gives to the headings of a page.
func anchorsOf(page string) (anchors []string) {
	for _, heading := range markdownTitle.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}

func TestLinksOfTheManualLeadSomewhere(t *testing.T) {
	for _, path := range append(manualPages(t), fixture.Path(t, "CHANGELOG.md")) {
		for _, link := range markdownLink.FindAllStringSubmatch(anyCode.ReplaceAllString(read(t, path), ""), -1) {
			if strings.HasPrefix(link[1], "http") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchorsOf(read(t, target)), anchor) {
				t.Errorf("%s links to %s, which is not there", filepath.Base(path), link[1])
			}
		}
	}
}
