package pair

import (
	"slices"

	"github.com/corral/corral/internal/engine/store"
)

// The counts of one output are many lists of small numbers, and most resemble another:
// a sentence's errors in LAS are nearly those in UAS. So each list is stored as its
// difference from the likest earlier one, and that is mostly zeros.

// An item of a difference is stored as one number: its value, and how many zeros, up to mostZeros, go before it.
const (
	zeroBits  = 3
	mostZeros = 1<<zeroBits - 1
)

// A listWriter writes lists among other numbers. The zero value is ready to use.
type listWriter struct {
	store.Writer
	earlier    [][]int
	difference []int // scratch
}

func (w *listWriter) write(list []int) {
	model := w.likest(list)
	w.Signed(model)
	w.difference = append(w.difference[:0], list...)
	difference := w.difference
	for i := 0; model >= 0 && i < len(list); i++ {
		difference[i] -= w.earlier[model][i]
	}
	for len(difference) > 0 && difference[len(difference)-1] == 0 {
		difference = difference[:len(difference)-1]
	}
	w.Number(len(difference))
	zeros := 0
	for _, n := range difference {
		if n == 0 && zeros < mostZeros {
			zeros++
			continue
		}
		w.Signed(n<<zeroBits | zeros)
		zeros = 0
	}
	if len(difference) > 0 {
		w.earlier = append(w.earlier, slices.Clone(list))
	}
}

// likest returns the index of the earlier list that starts most like the given one, or -1 if zeros are as like.
func (w *listWriter) likest(list []int) int {
	const sample, far = 200, 3
	start := list[:min(sample, len(list))]
	var zeros [sample]int
	distance := func(model []int) (sum int) {
		for i, n := range start {
			sum += min(far, max(n-model[i], model[i]-n))
		}
		return sum
	}
	best, least := -1, distance(zeros[:])
	for i := 0; i < len(w.earlier) && least > 0; i++ {
		if len(w.earlier[i]) != len(list) {
			continue
		}
		if d := distance(w.earlier[i]); d < least {
			best, least = i, d
		}
	}
	return best
}

// A listReader reads what a listWriter wrote.
type listReader struct {
	*store.Reader
	earlier [][]int
}

// read returns a list of the given length, which must not be changed.
func (r *listReader) read(length int) []int {
	list := make([]int, length)
	model := r.Signed()
	if model >= 0 {
		copy(list, r.earlier[model])
	}
	end := r.Number()
	for i := 0; i < end; i++ {
		item := r.Signed()
		i += item & mostZeros
		list[i] += item >> zeroBits
	}
	if end > 0 {
		r.earlier = append(r.earlier, list)
	}
	return list
}
