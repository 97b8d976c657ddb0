package significance

import "math"

// Mean returns the mean score of some cases and its normal 95% interval, from 0
// to 100. cases[k] of them score k out of len(cases)-1. Without cases all are 0.
func Mean(cases []int) (mean, low, high float64) {
	var n, sum, squares int
	for score, count := range cases {
		n, sum, squares = n+count, sum+score*count, squares+score*score*count
	}
	if n == 0 {
		return 0, 0, 0
	}
	scale := 100 / float64(len(cases)-1) / float64(n)
	mean = scale * float64(sum)
	if n == 1 {
		return mean, 0, 100
	}
	reach := z95 * scale * math.Sqrt(float64(n*squares-sum*sum)/float64(n-1))
	return mean, max(0, mean-reach), min(100, mean+reach)
}
