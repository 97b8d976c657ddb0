// Package perceptron is the averaged perceptron (Collins 2002) behind the built-in parsers and the learned converter.
//
// A perceptron scores a class by summing the weights of an example's features. After a mistake it raises those weights
// for the right class and lowers them for the wrong one. What is kept in the end is each weight's average over all
// steps, which does better on new data than its last value. All of this is in integers, so every machine learns the
// same model.
//
// [Train] learns to classify examples one by one. A caller that decodes whole structures runs its own loop over a
// [Model], or over a table of [Weight]s if it has only a few classes.
package perceptron

import "slices"

// A Weight is a weight in training, with what it takes to average it.
type Weight struct {
	Now  int64
	late int64 // the sum of each change times the step at which it came
}

// Add changes the weight at the given step.
func (w *Weight) Add(change, step int64) {
	w.Now += change
	w.late += change * step
}

// total returns the sum of the weight's values over all steps.
func (w Weight) total(steps int64) int64 { return w.Now*steps - w.late }

// Mean returns the weight's average over all steps.
func (w Weight) Mean(steps int64) float32 { return float32(float64(w.total(steps)) / float64(steps)) }

// A Model has a row of weights for each feature, where features are numbered from 0. Most features meet few classes,
// so a row holds only the classes that were ever updated.
type Model [][]classWeight

type classWeight struct {
	class int32
	Weight
}

// Score sets scores, which has a place for each class.
func (m Model) Score(features []int32, scores []int64) {
	clear(scores)
	for _, f := range features {
		row := m[f]
		for i := range row {
			scores[row[i].class] += row[i].Now
		}
	}
}

// Update learns from a mistake at the given step.
func (m Model) Update(features []int32, right, wrong int, step int64) {
	for _, f := range features {
		m.weight(f, right).Add(1, step)
		m.weight(f, wrong).Add(-1, step)
	}
}

func (m Model) weight(feature int32, class int) *Weight {
	i := slices.IndexFunc(m[feature], func(w classWeight) bool { return int(w.class) == class })
	if i < 0 {
		i = len(m[feature])
		m[feature] = append(m[feature], classWeight{class: int32(class)})
	}
	return &m[feature][i].Weight
}

// Average ends training. Each weight becomes its average times the number of steps, which ranks classes as the
// average does and is still exact.
func (m Model) Average(steps int64) {
	for _, row := range m {
		for i := range row {
			row[i].Weight = Weight{Now: row[i].total(steps)}
		}
	}
}

// Best returns the index of the first of the highest scores.
func Best[T int32 | int64 | float32](scores []T) int {
	best, top := 0, scores[0]
	for i, score := range scores {
		if score > top {
			best, top = i, score
		}
	}
	return best
}
