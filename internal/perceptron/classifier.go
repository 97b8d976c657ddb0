package perceptron

import "math/rand/v2"

// An Example is a list of features and the class that they stand for.
type Example struct {
	Features []Feature
	Class    int
}

// Settings say how to learn.
type Settings struct {
	Passes  int     // at most; see Passes
	Margin  int64   // by how much the right class must win
	Dropout float64 // the share of features hidden at each step, which makes the rest stand in for unknown words
}

// Passes returns how often to go over the given number of examples: as often as asked if they are few, and down to
// three times if they are many.
func Passes(most, examples int) int { return min(most, max(3, 1_000_000/max(examples, 1))) }

// A Classifier is an averaged Model over hashed features, packed for speed. It is safe for concurrent use.
type Classifier struct {
	rows    map[Feature][2]int32 // where each feature's weights start and end
	weights []packedWeight
}

type packedWeight struct {
	class int32
	value float32
}

// Train learns to tell classes 0 … classes-1 apart. Scores come out in margins.
// It overwrites the features of the examples with their numbers.
func Train(examples []Example, classes int, s Settings) *Classifier {
	var known Classes[Feature]
	for _, e := range examples {
		for i, f := range e.Features {
			e.Features[i] = Feature(known.Number(f))
		}
	}
	model, scores := make(Model, len(known.List)), make([]int64, classes)
	random, step := rand.New(rand.NewPCG(1, 1)), int64(1)
	var kept []int32
	for range Passes(s.Passes, len(examples)) {
		for _, i := range random.Perm(len(examples)) {
			e := examples[i]
			kept = kept[:0]
			for _, f := range e.Features {
				if random.Float64() >= s.Dropout {
					kept = append(kept, int32(f))
				}
			}
			model.Score(kept, scores)
			scores[e.Class] -= s.Margin
			rival := Best(scores)
			if rival != e.Class {
				model.Update(kept, e.Class, rival, step)
			}
			step++
		}
	}

	const faint = 0.3 // An averaged weight up to this size is not worth keeping.
	c := &Classifier{rows: map[Feature][2]int32{}}
	for i, row := range model {
		start := len(c.weights)
		for _, w := range row {
			mean := w.Mean(step)
			if mean*mean > faint*faint {
				c.weights = append(c.weights, packedWeight{w.class, mean / float32(s.Margin)})
			}
		}
		if len(c.weights) > start {
			c.rows[known.List[i]] = [2]int32{int32(start), int32(len(c.weights))}
		}
	}
	return c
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
