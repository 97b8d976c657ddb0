package study

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/pattern/search"
	"github.com/corral/corral/internal/manifest"
)

// Names returns the words of scoring that a manifest may use. Package report adds those of the analyses.
func Names() manifest.Names {
	names := manifest.Names{Presets: bracket.Presets, Structure: map[string]string{}}
	names.Pattern = func(text string) (string, error) {
		p, err := search.Compile(text)
		if err != nil {
			return "", err
		}
		return p.Kind.ID, nil
	}
	for _, m := range catalog.Metrics() {
		names.Metrics = append(names.Metrics, m.Name)
	}
	for _, kind := range compare.Kinds {
		for _, m := range catalog.MetricsOf(kind) {
			if !m.Common {
				names.Structure[m.Name] = kind.ID
			}
		}
	}
	return names
}
