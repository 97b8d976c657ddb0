package dependencies

import (
	"maps"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// breakdowns are those that one row of a table takes together.
type breakdowns struct {
	compare.Pool[*factor.Breakdown]
}

// A share is the arcs of one side in a bucket: how many there are, and how many are right.
type share struct {
	all, right float64
	percent    float64
}

// A bucket is the gold's arcs and the parser's that have one trait, such as a relation.
type bucket struct{ recall, precision share }

// f1 returns the harmonic mean of precision and recall.
func (b bucket) f1() float64 {
	sum := b.recall.percent + b.precision.percent
	if sum == 0 {
		return 0
	}
	return 2 * b.recall.percent * b.precision.percent / sum
}

// bucket returns the means over runs of one cell of the breakdowns.
func (b breakdowns) bucket(cell func(*factor.Breakdown) factor.Cell) bucket {
	cells := compare.Map(b.Pool, cell)
	shareOf := func(right, all func(factor.Cell) int) share {
		return share{cells.Count(all), cells.Count(right), 100 * cells.Ratio(right, all)}
	}
	return bucket{
		recall:    shareOf(func(c factor.Cell) int { return c.Found }, func(c factor.Cell) int { return c.Gold }),
		precision: shareOf(func(c factor.Cell) int { return c.Right }, func(c factor.Cell) int { return c.Predicted }),
	}
}

// A labelling is the relations of arcs, or the tags of their dependents.
type labelling struct {
	mark.Axis
	confusion  mark.Kind
	labels     func(*factor.Breakdown) []tree.Sym
	cell       func(*factor.Breakdown, tree.Sym) factor.Cell
	confusions func(*factor.Breakdown) map[factor.Confusion]int
}

var (
	byRelation = labelling{
		mark.ByRelation, mark.RelationKind, (*factor.Breakdown).Relations, (*factor.Breakdown).Relation,
		func(b *factor.Breakdown) map[factor.Confusion]int { return b.RelationConfusions },
	}
	byTag = labelling{
		mark.ByTag, mark.TagKind, (*factor.Breakdown).Tags, (*factor.Breakdown).Tag,
		func(b *factor.Breakdown) map[factor.Confusion]int { return b.TagConfusions },
	}
)

// label returns the arcs with one label.
func (b breakdowns) label(by labelling, label tree.Sym) bucket {
	return b.bucket(func(of *factor.Breakdown) factor.Cell { return by.cell(of, label) })
}

// labels returns the gold's labels, the commonest first, and then those that only the parser uses.
func (b breakdowns) labels(by labelling) []tree.Sym {
	gold, predicted := map[tree.Sym]int{}, map[tree.Sym]int{}
	for _, runs := range b.Pool {
		for run, breakdown := range runs {
			for _, label := range by.labels(breakdown) {
				cell := by.cell(breakdown, label)
				predicted[label] += cell.Predicted
				if run == 0 && cell.Gold > 0 {
					gold[label] += cell.Gold
				}
			}
		}
	}
	maps.DeleteFunc(predicted, func(label tree.Sym, _ int) bool { return gold[label] > 0 })
	return append(list.Commonest(gold, tree.Sym.String), list.Commonest(predicted, tree.Sym.String)...)
}

// confusions returns how often each label is given for each other.
func (b breakdowns) confusions(by labelling) map[factor.Confusion]float64 {
	means := map[factor.Confusion]float64{}
	for _, runs := range b.Pool {
		for _, breakdown := range runs {
			for confusion, n := range by.confusions(breakdown) {
				means[confusion] += float64(n) / float64(len(runs))
			}
		}
	}
	return means
}
