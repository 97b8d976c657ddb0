package export

import (
	"regexp"
	"strings"
	"sync"

	"github.com/corral/corral/internal/page"
)

// aboutLinks matches the end of a sentence from the clause that says where links lead.
var aboutLinks = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[.;:,] )[^.;:,]*\b(leads? to|opens)\b[^.]*\.`)
})

// onPaper drops from a caption what makes sense only in the site: clauses on
// where links lead, and sentences that start with the name of another page.
func onPaper(caption page.Text) page.Text {
	var kept page.Text
	skipping := false
	for _, span := range caption {
		before := strings.TrimSpace(kept.String())
		if span.Link.Page != 0 && span.Text == span.Link.Page.String() && (before == "" || strings.HasSuffix(before, ".")) {
			skipping = true
		}
		if skipping {
			var ended bool
			_, span.Text, ended = strings.Cut(span.Text, ". ")
			skipping = !ended
		}
		if span.Style == page.Regular {
			span.Text = aboutLinks().ReplaceAllStringFunc(span.Text, func(clause string) string {
				if strings.ContainsAny(clause[:1], ".;:,") {
					return "."
				}
				return ""
			})
		}
		kept = append(kept, span)
	}
	return kept
}
