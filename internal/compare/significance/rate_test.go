package significance

import (
	"math/rand/v2"
	"testing"
)

func TestRatesDifferAboutAsOftenAsTheyShould(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	corpus := func(rate float64) (sums Rate) {
		for range 200 {
			words := 3 + r.IntN(40)
			sums.Add(int(float64(words)*rate*r.ExpFloat64()), words)
		}
		return sums
	}
	rejections := func(a, b float64) (n int) {
		for range 1000 {
			if corpus(a).Differs(corpus(b)) < Level {
				n++
			}
		}
		return n
	}
	if n := rejections(0.2, 0.2); n < 30 || n > 80 {
		t.Errorf("%d false alarms in 1,000", n)
	}
	if n := rejections(0.2, 0.35); n < 900 {
		t.Errorf("a large difference was found %d times in 1,000", n)
	}
}
