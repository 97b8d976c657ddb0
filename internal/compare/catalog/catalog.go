// Package catalog lists the structures that Corral can score, and through them
// all its metrics. A new structure is one more line in Structures.
package catalog

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/discontinuous"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/format"
)

// Structures lists every structure. Of those that can score a gold, the last does,
// so the most general of each kind comes first.
var Structures = []structure.Structure{
	constituency.Structure{},
	discontinuous.Structure{},
	dependency.Structure{},
}

// StructureOf returns the structure that scores gold of a kind in the given
// format. If the format is of another kind, reading it will say so.
func StructureOf(kind *compare.Kind, f format.Format, s *structure.Scoring) structure.Structure {
	var found structure.Structure
	for _, candidate := range Structures {
		if candidate.Kind() == kind && (found == nil || candidate.Scores(f, s)) {
			found = candidate
		}
	}
	return found
}

// MetricsOf returns the metrics that can rank parsers of a kind, in the order of tables.
func MetricsOf(kind *compare.Kind) []*compare.Metric {
	var metrics []*compare.Metric
	for _, s := range Structures {
		if s.Kind() == kind {
			metrics = appendNew(metrics, s.Metrics())
		}
	}
	return appendNew(metrics, view.MetricsOf(kind))
}

// Metrics returns the metrics of all kinds, with those that they have in common last.
func Metrics() []*compare.Metric {
	var own, common []*compare.Metric
	for _, kind := range compare.Kinds {
		for _, m := range MetricsOf(kind) {
			if m.Common {
				common = appendNew(common, []*compare.Metric{m})
			} else {
				own = append(own, m)
			}
		}
	}
	return append(own, common...)
}

// Metric returns the metric with the given name, in any case, or nil.
func Metric(name string) *compare.Metric {
	for _, m := range Metrics() {
		if strings.EqualFold(name, m.Name) {
			return m
		}
	}
	return nil
}

// appendNew adds the metrics that are not yet in the list, but for tallies. Each
// comes after the one that it follows among the metrics, or else at the end.
func appendNew(list, metrics []*compare.Metric) []*compare.Metric {
	next := len(list)
	for _, m := range metrics {
		if i := slices.Index(list, m); i >= 0 {
			next = i + 1
		} else if m.Role != compare.Tally {
			list = slices.Insert(list, next, m)
			next++
		}
	}
	return list
}
