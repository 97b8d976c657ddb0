package report

import (
	"strings"

	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// Names returns all the words that a manifest may use.
func Names() manifest.Names {
	names := study.Names()
	names.ErrorPresets, names.ErrorLabels = []string{"penn", "chinese", "generic"}, repair.SetNames()
	for kind := page.Overview; kind <= page.Methods; kind++ {
		names.Pages = append(names.Pages, strings.ToLower(kind.String()))
	}
	for _, a := range analyses() {
		if a.Name != "" {
			names.Analyses = append(names.Analyses, a.Name)
		}
	}
	return names
}
