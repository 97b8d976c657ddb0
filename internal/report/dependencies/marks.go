package dependencies

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/tree"
)

// side holds the marks of the buckets on the gold's side or the parse's,
// which are asked for too often to be spelled out each time.
type side struct {
	buckets       [factor.Factors][]explorer.Mark
	relation, tag func(tree.Sym) explorer.Mark
}

func newSide(m measure, what string) (side side) {
	title := func(name, bucket string) string { return what + " arc with " + name + " " + bucket }
	for f := range factor.Factors {
		by := dimensionOf(f)
		for _, bucket := range by.buckets {
			side.buckets[f] = append(side.buckets[f], explorer.Mark{Key: m.mark(by.id, bucket), Title: title(by.name, bucket)})
		}
	}
	labels := func(axis string) func(tree.Sym) explorer.Mark {
		texts := tree.NewMapping(func(label string) string {
			return m.mark(axis, cmp.Or(label, "_")) + "\n" + title(axis, cmp.Or(label, "_"))
		})
		return func(label tree.Sym) explorer.Mark {
			key, title, _ := strings.Cut(texts.Of(label).String(), "\n")
			return explorer.Mark{Key: key, Title: title}
		}
	}
	side.relation, side.tag = labels(byRelation.id), labels(byTag.id)
	return side
}

var sides = sync.OnceValues(func() (gold, parse side) {
	return newSide(recall, "Missed"), newSide(precision, "Wrong")
})

// markList gathers the marks of a sentence, each once with all its words.
type markList []explorer.Mark

func (marks *markList) add(mark explorer.Mark, word int) {
	i := slices.IndexFunc(*marks, func(m explorer.Mark) bool { return m.Key == mark.Key })
	if i < 0 {
		i, *marks = len(*marks), append(*marks, mark)
	}
	(*marks)[i].Words = append((*marks)[i].Words, word)
}

func (marks *markList) confusion(axis string, c *factor.Confusion, word int) {
	if c != nil {
		key := confusionMark(axis, *c)
		marks.add(explorer.Mark{Key: key, Title: "The " + strings.Replace(key, ":", " ", 1)}, word)
	}
}

// annotate marks each wrong word with its kind of error, its confusions and every bucket that counts it.
func annotate(c explorer.Case) explorer.Notes {
	if c.Pair == nil {
		return explorer.Notes{}
	}
	faults := factor.Explain(c.Pair, c.Rules, c.Labelled)
	gold, parse := sides()
	marks := make(markList, 0, min(12*len(faults), 64))
	for _, f := range faults {
		marks.confusion(byRelation.id, f.Relation, f.Word)
		if marks.confusion(byTag.id, f.Tag, f.Word); !f.WrongArc {
			continue
		}
		if f.Kind < factor.Kinds {
			marks.add(explorer.Mark{Key: kindMark(f.Kind), Group: "Dependency error", Title: factor.Descriptions[f.Kind].Title}, f.Word)
		}
		marks.add(gold.relation(c.Pair.GoldRelation(f.Word)), f.Word)
		marks.add(gold.tag(c.Pair.Gold[f.Word].AnyTag()), f.Word)
		if relation := c.Pair.ParseRelation(f.Word); relation != 0 {
			marks.add(parse.relation(relation), f.Word)
		}
	}
	marks = gold.appendBuckets(marks, faults, func(f *factor.Fault) factor.Place { return f.Gold })
	marks = parse.appendBuckets(marks, faults, func(f *factor.Fault) factor.Place { return f.Parse })
	return explorer.Notes{Marks: marks}
}

// appendBuckets appends a mark for each bucket that holds a wrong arc on this side.
func (side *side) appendBuckets(marks []explorer.Mark, faults []factor.Fault, place func(*factor.Fault) factor.Place) []explorer.Mark {
	words := make([]int, 0, int(factor.Factors)*len(faults))
	for f, buckets := range side.buckets {
		for bucket, mark := range buckets {
			first := len(words)
			for i := range faults {
				if faults[i].WrongArc && int(place(&faults[i])[f]) == bucket {
					words = append(words, faults[i].Word)
				}
			}
			if mark.Words = slices.Clip(words[first:]); len(mark.Words) > 0 {
				marks = append(marks, mark)
			}
		}
	}
	return marks
}
