package learned

import (
	"math/rand/v2"
	"slices"
)

// The settings of training.
const (
	passes = 10
	margin = 20 // by which the right class must win
)

// A class is what a candidate may become.
type class int32

// none is the class of a candidate that is left alone.
const none class = 0

// A weight belongs to one feature and one class.
type weight struct {
	class class
	value int64
	drift int64 // the sum of each change times the step at which it was made
}

// A perceptron gives classes to the candidates under one node, so that no two
// chosen runs cross. Its weights are whole numbers, so scores are exact.
type perceptron struct {
	classes int
	weights [][]weight // by feature; only the classes that were ever updated
}

// An example is the candidates under one node, with the right class of each.
type example struct {
	candidates []candidate
	right      []class
	settled    int // the number of updates at which it was last decoded without fault, plus 1
}

// train runs the averaged perceptron. The same example may be listed many times.
func train(examples []*example, features, classes int) *perceptron {
	p := &perceptron{classes, make([][]weight, features+1)}
	random := rand.New(rand.NewPCG(1, 1))
	var d decoder
	step, updates := int64(0), 0
	for range passes {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for _, e := range examples {
			if e.settled != updates+1 {
				if chosen := d.decode(p, e.candidates, e.right); slices.Equal(chosen, e.right) {
					e.settled = updates + 1
				} else {
					p.correct(e, chosen, step)
					updates++
				}
			}
			step++
		}
	}
	for _, row := range p.weights {
		for i, w := range row {
			row[i].value = w.value*step - w.drift // the average, times the number of steps
		}
	}
	return p
}

func (p *perceptron) correct(e *example, chosen []class, step int64) {
	for i, c := range e.candidates {
		if chosen[i] != e.right[i] {
			for _, f := range c.features {
				p.change(f, e.right[i], 1, step)
				p.change(f, chosen[i], -1, step)
			}
		}
	}
}

func (p *perceptron) change(f feature, c class, by, step int64) {
	at := slices.IndexFunc(p.weights[f], func(w weight) bool { return w.class == c })
	if at < 0 {
		at, p.weights[f] = len(p.weights[f]), append(p.weights[f], weight{class: c})
	}
	p.weights[f][at].value += by
	p.weights[f][at].drift += by * step
}

// A decoder holds the memory that decoding reuses.
type decoder struct {
	scores []int64
	chosen []class
	chart  []cell
}

// A cell is the best way of bracketing one run of children.
type cell struct {
	gain  int64
	split int32
	used  bool
}

// decode returns the class of each candidate. In training, right holds the
// classes that have to win by the margin; otherwise it is nil.
func (d *decoder) decode(p *perceptron, candidates []candidate, right []class) []class {
	d.scores = slices.Grow(d.scores[:0], p.classes)[:p.classes]
	d.chosen, d.chart = d.chosen[:0], d.chart[:0]
	runs := 0 // the longer runs that are better than none
	for i, c := range candidates {
		scores := d.scores
		clear(scores)
		for _, f := range c.features {
			row := p.weights[f]
			for j := range row {
				scores[row[j].class] += row[j].value
			}
		}
		if right != nil {
			scores[right[i]] -= margin
		}
		best, top := none, scores[none]
		for other, score := range scores {
			if score > top {
				best, top = class(other), score
			}
		}
		if best != none && c.run.end-c.run.start > 1 {
			runs++
		}
		d.chosen, d.chart = append(d.chosen, best), append(d.chart, cell{gain: top - scores[none]})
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
