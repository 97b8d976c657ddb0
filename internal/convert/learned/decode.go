package learned

import (
	"math/rand/v2"
	"slices"

	"github.com/corral/corral/internal/perceptron"
)

// The settings of training.
const (
	passes = 10
	margin = 20 // by which the right class must win
)

// A class is what a candidate may become.
type class = int

// none is the class of a candidate that is left alone.
const none class = 0

// An example is the candidates under one node, with the right class of each.
type example struct {
	candidates []candidate
	right      []class
	settled    int // the number of updates at which it was last decoded without fault, plus 1
}

// train learns to give classes to the candidates under a node. The same example may be listed many times.
func train(examples []*example, features, classes int) perceptron.Model {
	model, d := make(perceptron.Model, features+1), newDecoder(classes)
	random := rand.New(rand.NewPCG(1, 1))
	step, updates := int64(0), 0
	for range passes {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for _, e := range examples {
			if e.settled != updates+1 {
				chosen := d.decode(model, e.candidates, e.right)
				if slices.Equal(chosen, e.right) {
					e.settled = updates + 1
				} else {
					e.correct(model, chosen, step)
					updates++
				}
			}
			step++
		}
	}
	model.Average(step)
	return model
}

// correct updates the model for each class that was chosen wrongly.
func (e *example) correct(model perceptron.Model, chosen []class, step int64) {
	for i, c := range e.candidates {
		if chosen[i] != e.right[i] {
			model.Update(c.features, e.right[i], chosen[i], step)
		}
	}
}

// A decoder holds the memory that decoding reuses.
type decoder struct {
	scores []int64
	chosen []class
	chart  []cell
}

func newDecoder(classes int) *decoder { return &decoder{scores: make([]int64, classes)} }

// A cell is the best way of bracketing one run of children.
type cell struct {
	gain  int64
	split int32
	used  bool
}

// decode returns the class of each candidate, so that no two chosen runs cross. In training, right holds the
// classes that have to win by the margin; otherwise it is nil.
func (d *decoder) decode(model perceptron.Model, candidates []candidate, right []class) []class {
	d.chosen, d.chart = d.chosen[:0], d.chart[:0]
	runs := 0 // the longer runs that are better than none
	for i, c := range candidates {
		scores := d.scores
		model.Score(c.features, scores)
		if right != nil {
			scores[right[i]] -= margin
		}
		best := perceptron.Best(scores)
		if best != none && c.run.end-c.run.start > 1 {
			runs++
		}
		d.chosen, d.chart = append(d.chosen, best), append(d.chart, cell{gain: scores[best] - scores[none]})
	}
	if runs > 1 {
		d.uncross(candidates)
	}
	return d.chosen
}

// runIndex is the place of a run among the candidates of a node with width children.
func runIndex(run span, width int32) int32 {
	shorter := run.end - run.start - 1
	return shorter*width - shorter*(shorter-1)/2 + run.start
}

// uncross keeps the non-crossing runs with the greatest sum of gains, by CKY.
func (d *decoder) uncross(candidates []candidate) {
	width := candidates[len(candidates)-1].run.end
	whole := span{0, width}
	if int(runIndex(whole, width)) == len(d.chart) {
		d.chart = append(d.chart, cell{})
	}
	at := func(start, end int32) *cell { return &d.chart[runIndex(span{start, end}, width)] }
	for length := int32(2); length <= width; length++ {
		for start, end := int32(0), length; end <= width; start, end = start+1, end+1 {
			c, best := at(start, end), int64(-1)
			for split := start + 1; split < end; split++ {
				if gain := at(start, split).gain + at(split, end).gain; gain > best {
					best, c.split = gain, split
				}
			}
			c.gain += best
		}
	}
	at(0, width).used = true
	for i := len(d.chart) - 1; i >= int(width); i-- {
		run := whole
		if i < len(candidates) {
			run = candidates[i].run
		}
		if c := d.chart[i]; c.used {
			at(run.start, c.split).used, at(c.split, run.end).used = true, true
		} else {
			d.chosen[i] = none
		}
	}
}
