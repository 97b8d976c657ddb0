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
	rows map[Feature][]weight
}

// A weight joins a feature to a class. Most features meet few classes.
type weight struct {
	class int32
	value float32
}

// Settings say how to learn.
type Settings struct {
	Passes  int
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

// Train learns to tell classes 0 … classes-1 apart. Scores come out in margins.
func Train(examples []Example, classes int, s Settings) *Classifier {
	random := rand.New(rand.NewPCG(1, 1))
	rows := map[Feature][]learning{}
	scores := make([]int32, classes)
	var kept []Feature
	step := int64(1)
	for range s.Passes {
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
	c := &Classifier{rows: make(map[Feature][]weight, len(rows))}
	for f, row := range rows {
		weights := make([]weight, len(row))
		for i, w := range row {
			weights[i] = weight{w.class, w.Mean(step) / float32(s.Margin)}
		}
		c.rows[f] = weights
	}
	return c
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
		for _, w := range c.rows[f] {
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
