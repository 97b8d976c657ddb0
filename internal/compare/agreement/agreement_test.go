package agreement_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/agreement"
	"github.com/corral/corral/internal/tree"
)

// parses are the parts of each sentence of an output. A nil sentence is a failed parse.
type parses [][]agreement.Part

func (p parses) Lister() agreement.Lister {
	return func(parts []agreement.Part, sentence int) ([]agreement.Part, agreement.Status) {
		if p[sentence] == nil {
			return parts, agreement.Failed
		}
		return append(parts, p[sentence]...), agreement.Parsed
	}
}

func randomOutputs(outputs, sentences, parts int) ([]parses, []agreement.Output) {
	random := rand.New(rand.NewPCG(1, 1))
	all, listers := make([]parses, outputs), make([]agreement.Output, outputs)
	for i := range all {
		all[i] = make(parses, sentences)
		listers[i] = all[i]
		for s := range sentences {
			if random.IntN(10) == 0 {
				continue
			}
			all[i][s] = make([]agreement.Part, random.IntN(1+s%parts))
			for k := range all[i][s] {
				all[i][s][k] = agreement.Part{Place: random.Uint64N(uint64(1 + s%parts)), Label: tree.Sym(random.IntN(3))}
			}
		}
	}
	return all, listers
}

// byDefinition scores one output against another, part by part.
func byDefinition(a, b parses, o agreement.Options) float64 {
	var sum compare.Counts
	mean := 0.0
	for s := range a {
		counts, free := compare.Counts{Gold: len(a[s]), Predicted: len(b[s])}, slices.Clone(b[s])
		for _, part := range a[s] {
			at := slices.IndexFunc(free, func(p agreement.Part) bool { return p == part || o.Unlabelled && p.Place == part.Place })
			if at >= 0 {
				free = slices.Delete(free, at, at+1)
				counts.Correct++
			}
		}
		sum.Add(counts)
		mean += counts.F1()
		if a[s] != nil && b[s] != nil && len(a[s])+len(b[s]) == 0 {
			mean += 100
		}
	}
	if o.Mean {
		return mean / float64(len(a))
	}
	return sum.F1()
}

func TestEveryPairEqualsTheDefinition(t *testing.T) {
	const sentences = 203
	all, outputs := randomOutputs(7, sentences, 90)
	for _, o := range []agreement.Options{{}, {Unlabelled: true}, {Mean: true}} {
		matrix := agreement.Compare(outputs, sentences, o)
		for a := range all {
			for b := range all {
				if a == b {
					continue
				}
				got, want := matrix.Between(a, b).F1(), byDefinition(all[a], all[b], o)
				if math.Abs(got-want) > 1e-4 {
					t.Errorf("with %+v, outputs %d and %d agree by %v, want %v", o, a, b, got, want)
				}
			}
		}
	}
}

func BenchmarkThreeHundredOutputs(b *testing.B) {
	const sentences = 2400
	_, outputs := randomOutputs(300, sentences, 80)
	for b.Loop() {
		agreement.Compare(outputs, sentences, agreement.Options{})
	}
}
