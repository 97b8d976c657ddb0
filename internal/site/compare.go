package site

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/page"
)

// compareFiles returns what the Compare page must know of the site, to link the tables that it makes itself.
func (s *site) compareFiles() []page.Attachment {
	if s.byKey[leafKey{page.Compare, ""}] == nil {
		return nil
	}
	var links pair.Links
	if s.sentences != nil {
		links.Sentences = &s.sentences.Catalog
	}
	for _, l := range s.leaves {
		if slices.Contains([]page.Kind{page.Parser, page.Corpus, page.Compare, page.Sentences}, l.Kind) {
			const state = "state"
			before := strings.TrimSuffix(s.address(l, state), state)
			links.Pages = append(links.Pages, pair.Address{Page: l.Kind, Subject: l.Subject, Href: s.address(l, ""), Before: before})
		}
	}
	return []page.Attachment{page.AttachBytes(pair.LinksFile, links.Bytes())}
}
