package site

import (
	"maps"
	"slices"

	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
)

// sentenceFiles returns the data of the Sentences page.
func (s *site) sentenceFiles() []page.Attachment {
	if s.sentences == nil {
		return nil
	}
	files := s.sentences.Files()
	return par.Map(slices.Sorted(maps.Keys(files)), func(name string) page.Attachment {
		return page.AttachBytes(name, files[name])
	})
}

// opens reports whether a link may stand. One to sentences that are hidden or cut must not.
func (s *site) opens(link page.Link) bool {
	if link.Page != page.Sentences || link.State == "" || s.sentences == nil || s.sentences.Whole() {
		return true
	}
	return s.sentences.Opens(query.Parse(link.State))
}
