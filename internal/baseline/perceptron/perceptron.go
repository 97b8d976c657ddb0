// Package perceptron is an averaged perceptron with a margin, over hashed
// features. It learns in integers, so every machine gets the same model.
package perceptron

import (
	"math/rand/v2"
	"slices"
)

// An Example is a list of features and the class that they stand for.
type Example struct {
	Features []Feature
	Class    int
}

// A Classifier scores classes. It is safe for concurrent use.
type Classifier struct {
	rows    map[Feature][2]int32 // where each feature's weights start and end
	weights []weight
}

// A weight joins a feature to a class. Most features meet few classes.
type weight struct {
	class int32
	value float32
}

// Settings say how to learn.
type Settings struct {
	Passes  int     // at most; see Passes
	Margin  int32   // by how much the right class must win
	Dropout float64 // the share of features hidden at each step, which makes the rest stand in for unknown words
}

// A Sum is a weight in training, with what it takes to average it.
type Sum struct {
	Now  int32
	late int64 // each change, times the step at which it came
}

// Add changes the weight at the given step.
func (s *Sum) Add(change int32, step int64) {
	s.Now += change
	s.late += int64(change) * step
}

// Mean returns the weight's average over all steps.
func (s Sum) Mean(steps int64) float32 {
	return float32(float64(int64(s.Now)*steps-s.late) / float64(steps))
}

type learning struct {
	class int32
	Sum
}

// Passes returns how often to go over the given number of examples: as often as
// asked if they are few, and down to three times if they are many.
func Passes(most, examples int) int { return min(most, max(3, 1_000_000/max(examples, 1))) }

// Train learns to tell classes 0 … classes-1 apart. Scores come out in margins.
// It overwrites the features of the examples.
func Train(examples []Example, classes int, s Settings) *Classifier {
	var known Classes[Feature]
	for _, e := range examples {
		for i, f := range e.Features {
			e.Features[i] = Feature(known.Number(f))
		}
	}
	rows, steps := learn(examples, make([][]learning, len(known.List)), make([]int32, classes), s)
	c := &Classifier{rows: map[Feature][2]int32{}}
	for i, row := range rows {
		start := len(c.weights)
		for _, w := range row {
			if mean := w.Mean(steps); mean*mean > faint*faint {
				c.weights = append(c.weights, weight{w.class, mean / float32(s.Margin)})
			}
		}
		if len(c.weights) > start {
			c.rows[known.List[i]] = [2]int32{int32(start), int32(len(c.weights))}
		}
	}
	return c
}

// faint is the size up to which an averaged weight is not worth keeping.
const faint = 0.3

// learn fills the rows, by which features are now numbered, and counts its steps.
func learn(examples []Example, rows [][]learning, scores []int32, s Settings) ([][]learning, int64) {
	random, step := rand.New(rand.NewPCG(1, 1)), int64(1)
	var kept []Feature
	for range Passes(s.Passes, len(examples)) {
		for _, i := range random.Perm(len(examples)) {
			e := examples[i]
			kept = kept[:0]
			clear(scores)
			for _, f := range e.Features {
				if random.Float64() < s.Dropout {
					continue
				}
				kept = append(kept, f)
				for _, w := range rows[f] {
					scores[w.class] += w.Now
				}
			}
			scores[e.Class] -= s.Margin
			if rival := Best(scores); rival != e.Class {
				for _, f := range kept {
					rows[f] = add(add(rows[f], e.Class, 1, step), rival, -1, step)
				}
			}
			step++
		}
	}
	return rows, step
}

func add(row []learning, class int, change int32, step int64) []learning {
	i := slices.IndexFunc(row, func(w learning) bool { return int(w.class) == class })
	if i < 0 {
		i, row = len(row), append(row, learning{class: int32(class)})
	}
	row[i].Add(change, step)
	return row
}

// Score sets scores, which has a place for each class.
func (c *Classifier) Score(features []Feature, scores []float32) {
	clear(scores)
	for _, f := range features {
		row := c.rows[f]
		for _, w := range c.weights[row[0]:row[1]] {
			scores[w.class] += w.value
		}
	}
}

// Best returns the index of the first of the highest scores.
func Best[T int32 | float32](scores []T) int {
	best := 0
	for i, score := range scores {
		if score > scores[best] {
			best = i
		}
	}
	return best
}
