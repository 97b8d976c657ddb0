package significance

import "github.com/corral/corral/internal/compare"

// Units are what a resample draws. Each is a list of sentences that are drawn
// together, as those of a document are.
type Units [][]int

// UnitsOf returns the units that some sentences make, which must be in order. They
// are joined by the number that documents has for each. If it is nil, each stands alone.
func UnitsOf(sentences, documents []int) Units {
	var units Units
	start := 0
	for end := 1; end <= len(sentences); end++ {
		if end == len(sentences) || documents == nil || documents[sentences[end]] != documents[sentences[start]] {
			units = append(units, sentences[start:end])
			start = end
		}
	}
	return units
}

// Sum returns the counts of each unit, given those of each sentence. A run without counts stays so.
func (u Units) Sum(column []compare.Counts) []compare.Counts {
	if column == nil {
		return nil
	}
	sums := make([]compare.Counts, len(u))
	for i, sentences := range u {
		for _, sentence := range sentences {
			sums[i].Add(column[sentence])
		}
	}
	return sums
}
