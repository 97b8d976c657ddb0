package report

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

var dependencyAxes = sync.OnceValue(func() (axes [factor.Factors]dependencyAxis) {
	for f := range factor.Factors {
		axes[f] = dependencyAxisOf(f)
	}
	return axes
})

// A dependencyPlace is a bucket on one side, by name.
type dependencyPlace struct {
	predicted        bool
	id, name, bucket string
}

func (p dependencyPlace) mark() explorer.Mark {
	m, what := dependencyRecall, "Missed"
	if p.predicted {
		m, what = dependencyPrecision, "Wrong"
	}
	return explorer.Mark{Key: m.mark(p.id, p.bucket), Title: what + " arc with " + p.name + " " + p.bucket}
}

// Annotate marks each wrong word with its kind of error, its buckets and its confusions.
func (a *dependencyErrors) Annotate(c study.Case) (notes explorer.Notes) {
	if c.Pair == nil {
		return notes
	}
	at := map[dependencyPlace]int{}
	for _, f := range factor.Explain(c.Pair, c.Rules, c.Labelled) {
		add := func(key, group, title string) {
			notes.Marks = append(notes.Marks, explorer.Mark{Key: key, Group: group, Title: title, Words: []int{f.Word}})
		}
		confused := func(axis string, c *factor.Confusion) {
			if c != nil {
				add(dependencyConfusionMark(axis, *c), "", fmt.Sprintf("The %s %s for %s", axis, c.Parsed, c.Gold))
			}
		}
		confused(dependencyByRelation, f.Relation)
		if confused(dependencyByTag, f.Tag); !f.WrongArc {
			continue
		}
		if f.Kind < factor.Kinds {
			add(dependencyKindMark(f.Kind), "Dependency error", factor.Descriptions[f.Kind].Title)
		}
		dependencyPlaces(f, c.Pair.Gold[f.Word], c.Pair.Parse[f.Word], func(place dependencyPlace) {
			i, seen := at[place]
			if !seen {
				i, at[place] = len(notes.Marks), len(notes.Marks)
				notes.Marks = append(notes.Marks, place.mark())
			}
			notes.Marks[i].Words = append(notes.Marks[i].Words, f.Word)
		})
	}
	return notes
}

// dependencyPlaces yields every bucket in which a wrong arc is counted.
func dependencyPlaces(f factor.Fault, gold, parsed tree.Word, yield func(dependencyPlace)) {
	label := func(predicted bool, axis string, label tree.Sym) {
		yield(dependencyPlace{predicted, axis, axis, cmp.Or(label.String(), "_")})
	}
	label(false, dependencyByRelation, gold.Relation)
	label(false, dependencyByTag, gold.AnyTag())
	if parsed.Relation != 0 {
		label(true, dependencyByRelation, parsed.Relation)
	}
	for i, by := range dependencyAxes() {
		if f.Gold[i] != factor.NoBucket {
			yield(dependencyPlace{false, by.id, by.name, by.buckets[f.Gold[i]]})
		}
		if f.Parse[i] != factor.NoBucket {
			yield(dependencyPlace{true, by.id, by.name, by.buckets[f.Parse[i]]})
		}
	}
}
