package significance

// A Share holds the sums over sentences that give an interval for hits out of
// trials, where one sentence may hold many trials that stand or fall together.
// The sums are whole numbers, so the order of adding does not matter.
type Share struct {
	hits, trials            int64
	hits2, product, trials2 int64
}

// Add takes in one sentence.
func (s *Share) Add(hits, trials int) {
	h, t := int64(hits), int64(trials)
	s.Merge(Share{h, t, h * h, h * t, t * t})
}

// Merge takes in the sentences of another share.
func (s *Share) Merge(other Share) {
	s.hits += other.hits
	s.trials += other.trials
	s.hits2 += other.hits2
	s.product += other.product
	s.trials2 += other.trials2
}

// Interval returns Wilson's 95% interval, from 0 to 100, for as many independent
// trials as would vary as much as the sentences do. That is never more trials
// than there are. Without trials both ends are 0.
func (s Share) Interval() (low, high float64) {
	if s.trials == 0 {
		return 0, 0
	}
	n := float64(s.trials)
	p := float64(s.hits) / n

	// With only hits or only misses, nothing shows that a sentence's trials are independent.
	inflation := float64(s.trials2) / n
	if 0 < s.hits && s.hits < s.trials {
		squares := float64(s.hits2) - 2*p*float64(s.product) + p*p*float64(s.trials2)
		inflation = squares / (n * p * (1 - p))
	}
	n /= max(1, inflation)
	return wilson(p*n, n)
}
