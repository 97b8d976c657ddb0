package bias

import "math"

// The sides of a sentence. Among the searched trees, tree t is of side t%2.
const (
	goldSide = iota
	parsedSide
)

const (
	// tolerance is the difference below which two gains are the same.
	tolerance = 1e-10
	// maxScale bounds the scales, and with them the rounding error of the sums.
	maxScale = 32
)

// A stump votes on whether a tree is parsed: by vote if the tree contains the
// pattern, and by -vote if not.
type stump struct {
	pattern int32
	vote    float64
}

// A booster runs AdaBoost over a space of patterns (Kudo and Matsumoto 2004).
//
// A round multiplies the weights of each side by one factor where the winner
// occurs and by another elsewhere. The second goes into the side's scale, so
// only the trees with the winner, and the sums of their patterns, are touched.
//
// Products are converted to float64 before they are added, which keeps a
// compiler from fusing the two: the result is the same on every processor.
type booster struct {
	*space
	scale   [2]float64   // by side
	weights []float64    // by tree, to be multiplied by the scale
	total   [2]float64   // by side: the sum of the weights
	sums    [2][]float64 // by side and pattern: the sum over the trees that contain it
	open    []int32      // the patterns that can still be expanded
}

func newBooster(s *space) *booster {
	b := &booster{space: s, scale: [2]float64{1, 1}, weights: make([]float64, len(s.within))}
	for t := range b.weights {
		b.weights[t] = 1 / float64(len(b.weights))
	}
	b.rescale()
	b.adopt()
	return b
}

// run returns the stump of each round.
func (b *booster) run(rounds int) []stump {
	var stumps []stump
	for range rounds {
		p, edge := b.search()
		gain := math.Abs(edge)
		if gain < tolerance {
			break
		}
		vote := math.Copysign(math.Atanh(min(gain, 1-tolerance)), edge)
		stumps = append(stumps, stump{p, vote})
		if gain > 1-tolerance {
			break
		}
		b.reweigh(p, vote)
	}
	return stumps
}

// search returns the pattern with the largest gain of all, and that gain,
// negative if the pattern speaks for the gold. The explored patterns, earlier
// winners among them, set the mark; a pattern is expanded only if its bound
// reaches it.
func (b *booster) search() (best int32, edge float64) {
	gold, parsed := 2*b.scale[goldSide], 2*b.scale[parsedSide]
	d := (float64(parsed*b.total[parsedSide]) - float64(gold*b.total[goldSide])) / 2
	best, mark := -1, 0.0
	weigh := func(from int) {
		inGold, inParsed := b.sums[goldSide], b.sums[parsedSide]
		for p := from; p < len(inGold); p++ {
			e := float64(parsed*inParsed[p]) - float64(gold*inGold[p]) - d
			gain := math.Abs(e)
			if gain >= mark && (best < 0 || gain > mark+2*tolerance || b.before(int32(p), best)) {
				best, edge, mark = int32(p), e, gain-tolerance
			}
		}
	}
	weigh(0)
	kept := 0
	for i := 0; i < len(b.open); i++ {
		p := b.open[i]
		if float64(parsed*b.sums[parsedSide][p])-d < mark && float64(gold*b.sums[goldSide][p])+d < mark {
			b.open[kept] = p
			kept++
			continue
		}
		first := len(b.patterns)
		b.expand(p)
		b.adopt()
		weigh(first)
	}
	b.open = b.open[:kept]
	return best, edge
}

// adopt sums the weights of the patterns that were explored since the last call.
func (b *booster) adopt() {
	for p := len(b.sums[goldSide]); p < len(b.patterns); p++ {
		sum := b.sum(p)
		b.sums[goldSide], b.sums[parsedSide] = append(b.sums[goldSide], sum[goldSide]), append(b.sums[parsedSide], sum[parsedSide])
		if b.patterns[p].ends != nil {
			b.open = append(b.open, int32(p))
		}
	}
}

func (b *booster) sum(p int) (sum [2]float64) {
	for _, t := range b.patterns[p].trees {
		sum[t&1] += b.weights[t]
	}
	return sum
}

// reweigh raises the weights of the trees that the stump gets wrong, and lowers the others.
func (b *booster) reweigh(p int32, vote float64) {
	up, down := math.Exp(vote), math.Exp(-vote)
	growth := [2]float64{goldSide: float64(up*up) - 1, parsedSide: float64(down*down) - 1}
	for _, t := range b.patterns[p].trees {
		change, sums := float64(b.weights[t]*growth[t&1]), b.sums[t&1]
		b.weights[t] += change
		b.total[t&1] += change
		for _, q := range b.within[t] {
			sums[q] += change
		}
	}
	gold, parsed := b.scale[goldSide]*down, b.scale[parsedSide]*up
	all := float64(gold*b.total[goldSide]) + float64(parsed*b.total[parsedSide])
	b.scale = [2]float64{goldSide: gold / all, parsedSide: parsed / all}
	if max(b.scale[0], b.scale[1], 1/b.scale[0], 1/b.scale[1]) > maxScale {
		b.rescale()
	}
}

// rescale moves the scales into the weights, and makes every sum anew.
func (b *booster) rescale() {
	b.total = [2]float64{}
	for t := range b.weights {
		b.weights[t] *= b.scale[t&1]
		b.total[t&1] += b.weights[t]
	}
	b.scale = [2]float64{1, 1}
	for p := range b.sums[goldSide] {
		sum := b.sum(p)
		b.sums[goldSide][p], b.sums[parsedSide][p] = sum[goldSide], sum[parsedSide]
	}
}
