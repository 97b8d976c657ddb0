package study

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/manifest"
)

// Names returns the words of scoring that a manifest may use. Package report adds those of the analyses.
func Names() manifest.Names {
	names := manifest.Names{
		Presets:   bracket.Presets,
		Analyses:  []string{"stanford", "frameworks"}, // These two decide what a study converts.
		Structure: map[string]string{},
	}
	structures := map[compare.Family]string{compare.OfTrees: "trees", compare.OfDependencies: "dependencies"}
	for _, d := range compare.Definitions {
		names.Metrics = append(names.Metrics, string(d.Metric))
		names.Structure[string(d.Metric)] = structures[d.Family]
	}
	return names
}
