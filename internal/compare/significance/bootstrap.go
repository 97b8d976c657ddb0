package significance

import (
	"hash/fnv"
	"math/bits"
	"math/rand/v2"
	"sync"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/scratch"
)

// Bootstrap is the paired bootstrap over sentences. Which sentences a resample
// holds depends only on the seed, the corpus's id and the resample's number, so
// it is the same for every system and metric. To draw documents, hand it their sums
// in place of the sentences; see [Units].
type Bootstrap struct {
	Resamples, Seed int
}

// A System is one parser's counts on one metric.
type System struct {
	ID string
	// Runs holds the counts of every sentence for each training run. A run
	// without counts scores 0, and so does a system without runs.
	Runs [][]compare.Counts
}

// A ratio is the two columns whose sums give one run's score.
type ratio struct{ correct, total int }

// Resample draws the sentences of a corpus. It takes the systems of each of
// several metrics and returns a sample for each metric.
func (b Bootstrap) Resample(corpus string, sentences int, metrics [][]System) []*Sample {
	t := &table{rows: max(1, sentences), columns: map[string]int{}}
	t.values = make([]uint64, t.rows)
	samples := make([]*Sample, len(metrics))
	var all []scorer
	for m, systems := range metrics {
		samples[m] = newSample(systems, sentences, b.Resamples)
		for i, system := range systems {
			if len(system.Runs) > 0 {
				all = append(all, scorer{t.ratios(system.Runs), b.drawRuns(system), samples[m].systems[i].resampled})
			}
		}
	}
	stream := b.stream("corpus", corpus)
	batch := min(64, 1+(1<<17)/t.rows) // resamples that pass over a strip while it is in the cache
	par.Blocks(b.Resamples, 512, func(start, end int) {
		memory, width := spareMemory.Get().(*resampling), len(t.columns)
		defer spareMemory.Put(memory)
		memory.drawn, memory.sums = scratch.Sized(memory.drawn, batch*t.rows), scratch.Sized(memory.sums, batch*width)
		drawn, sums := memory.drawn, memory.sums
		for first := start; first < end; first += batch {
			n := min(batch, end-first)
			for r := range n {
				draw(stream, first+r, drawn[r*t.rows:][:t.rows], t.rows)
			}
			clear(sums)
			for _, s := range t.strips {
				for r := range n {
					s.sum(drawn[r*t.rows:][:t.rows], sums[r*width:])
				}
			}
			for _, s := range all {
				for r := range n {
					s.score(first+r, sums[r*width:])
				}
			}
		}
	})
	return samples
}

// A resampling is the memory for a batch of resamples: the rows of each, and its sum of every column.
type resampling struct {
	drawn []uint32
	sums  []int64

	differences []fixed // of two systems, in every resample
}

var spareMemory = sync.Pool{New: func() any { return new(resampling) }}

// ratios adds the columns of each run.
func (t *table) ratios(runs [][]compare.Counts) []ratio {
	ratios := make([]ratio, len(runs))
	for r, counts := range runs {
		clear(t.values)
		for i, c := range counts {
			t.values[i] = uint64(c.Correct)
		}
		ratios[r].correct = t.add(t.values)
		for i, c := range counts {
			t.values[i] = uint64(c.Gold + c.Predicted)
		}
		ratios[r].total = t.add(t.values)
	}
	return ratios
}

// A scorer turns the sums of a resample into one system's score.
type scorer struct {
	runs   []ratio
	drawn  []uint32 // the runs of each resample in turn; nil if there is one run
	scores []fixed
}

func (s *scorer) score(resample int, sums []int64) {
	if s.drawn == nil {
		s.scores[resample] = f1(sums[s.runs[0].correct], sums[s.runs[0].total])
		return
	}
	n, sum := len(s.runs)-1, fixed(0)
	for _, run := range s.drawn[resample*n:][:n] {
		sum += f1(sums[s.runs[run].correct], sums[s.runs[run].total])
	}
	s.scores[resample] = sum / fixed(n)
}

// drawRuns draws a system's runs, alike on every corpus, since a run is one
// trained model. It draws one fewer than there are: drawing all k would
// understate the variance of their mean by (k-1)/k, which matters for a small k.
func (b Bootstrap) drawRuns(s System) []uint32 {
	if len(s.Runs) < 2 {
		return nil
	}
	drawn := make([]uint32, b.Resamples*(len(s.Runs)-1))
	draw(b.stream("runs", s.ID), 0, drawn, len(s.Runs))
	return drawn
}

// stream returns the seed of the draws of one corpus or system.
func (b Bootstrap) stream(kind, id string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(kind + " " + id))
	return rand.NewPCG(hash.Sum64(), uint64(b.Seed)).Uint64()
}

// draw fills drawn with numbers below n. A random word yields several of them,
// as its leading digits in base n; its last 16 bits are left, to keep them even.
func draw(stream uint64, resample int, drawn []uint32, n int) {
	random := rand.NewPCG(stream, rand.NewPCG(uint64(resample), stream).Uint64())
	digits := max(1, 48/bits.Len(uint(n)))
	for len(drawn) > 0 {
		word, some := random.Uint64(), drawn[:min(digits, len(drawn))]
		for i := range some {
			var digit uint64
			digit, word = bits.Mul64(word, uint64(n))
			some[i] = uint32(digit)
		}
		drawn = drawn[len(some):]
	}
}
