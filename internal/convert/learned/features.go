package learned

import (
	"slices"

	"github.com/corral/corral/internal/tree"
)

// MaxChildren is the most children among which the span model seeks runs. Under
// a wider phrase it only relabels the children.
const MaxChildren = 100

// A template is a way of extending a feature by one value.
type template uint64

const (
	chainLabel template = iota // one more label of a single child's chain
	chainTag
	isRun
	underParent
	touchingEnds
	justLeft
	justRight
	firstInside
	lastInside
	nextInside // one more label of the sequence inside
	wholeInside
	anyInside
	anyLeft
	anyRight
	labelAlone
)

// A feature is a number that stands for a smaller feature, extended by a value.
type feature = int32

const (
	blank   feature = 0  // what all features extend
	unknown feature = -1 // not met in training, nor is any extension of it
)

// A dictionary numbers features in the order in which training meets them.
type dictionary struct {
	numbers map[uint64]feature
	closed  bool // training is over
}

func (d *dictionary) extend(f feature, t template, value uint32) feature {
	if f == unknown {
		return unknown
	}
	key := uint64(f)<<36 | uint64(t)<<32 | uint64(value)
	number, ok := d.numbers[key]
	if !ok {
		if d.closed {
			return unknown
		}
		number = feature(len(d.numbers) + 1)
		d.numbers[key] = number
	}
	return number
}

// A candidate is a single child or a longer run of children, which gets a class.
type candidate struct {
	run      span
	features []feature
}

// candidates returns n's single children and, if runs is set, its longer runs:
// all short of the whole, which only the wrapper may choose as well. Each comes
// after the shorter ones.
func (d *dictionary) candidates(n *node, runs, isWrapper bool) []candidate {
	width, longest := int32(len(n.kids)), int32(1)
	if runs && width <= MaxChildren {
		longest = width - 1
		if isWrapper {
			longest = width
		}
	}
	e := extractor{dictionary: d, parent: n}
	e.left, e.right = firstOfEach(slices.All(n.kids)), firstOfEach(slices.Backward(n.kids))
	var all []candidate
	for length := int32(1); length <= longest; length++ {
		for start := int32(0); start+length <= width; start++ {
			run := span{start, start + length}
			all = append(all, candidate{run, e.features(run)})
		}
	}
	return all
}

// A sighting is a label, and where among some nodes it is first seen.
type sighting struct {
	label tree.Sym
	at    int32
}

func firstOfEach(nodes func(yield func(int, *node) bool)) []sighting {
	var seen []sighting
	for i, n := range nodes {
		if !slices.ContainsFunc(seen, func(s sighting) bool { return s.label == n.top() }) {
			seen = append(seen, sighting{n.top(), int32(i)})
		}
	}
	return seen
}

// An extractor lists the features of runs under one parent.
type extractor struct {
	*dictionary
	parent      *node
	left, right []sighting // the children's labels, from each end
	contexts    [2]feature // what each value is used with
	out         []feature
}

func (e *extractor) features(run span) []feature {
	kids := e.parent.kids
	e.out = make([]feature, 0, 24)
	inside, x := kids[run.start:run.end], e.extend(blank, isRun, 0)
	if len(inside) == 1 {
		inside, x = inside[0].kids, e.single(inside[0])
	}
	var left, right tree.Sym
	ends := uint32(0)
	if run.start > 0 {
		left, ends = kids[run.start-1].top(), ends|1
	}
	if int(run.end) < len(kids) {
		right, ends = kids[run.end].top(), ends|2
	}
	e.contexts = [2]feature{x, e.extend(e.extend(x, underParent, uint32(e.parent.bottom())), touchingEnds, ends)}
	e.keep(e.contexts[0])
	e.keep(e.contexts[1])
	e.add(justLeft, uint32(left))
	e.add(justRight, uint32(right))
	e.addInside(inside)
	for _, s := range e.left {
		if s.at < run.start {
			e.add(anyLeft, uint32(s.label))
		}
	}
	for _, s := range e.right {
		if s.at >= run.end {
			e.add(anyRight, uint32(s.label))
		}
	}
	return e.out
}

// single adds each label of a child's chain alone, and returns the whole chain.
func (e *extractor) single(kid *node) feature {
	whole := blank
	for _, n := range kid.chain {
		whole = e.extend(whole, chainLabel, uint32(n.Label))
		e.keep(e.extend(blank, labelAlone, uint32(n.Label)))
	}
	if kid.isWord() {
		whole = e.extend(whole, chainTag, uint32(kid.tag))
		e.keep(e.extend(blank, labelAlone, uint32(kid.tag)))
	}
	return whole
}

func (e *extractor) addInside(inside []*node) {
	if len(inside) == 0 {
		return
	}
	e.add(firstInside, uint32(inside[0].top()))
	e.add(lastInside, uint32(inside[len(inside)-1].top()))
	sequence := blank
	for _, n := range inside {
		sequence = e.extend(sequence, nextInside, uint32(n.top()))
	}
	e.add(wholeInside, uint32(sequence))
	for _, s := range firstOfEach(slices.All(inside)) {
		e.add(anyInside, uint32(s.label))
	}
}

// add uses a value with both contexts.
func (e *extractor) add(t template, value uint32) {
	for _, context := range e.contexts {
		e.keep(e.extend(context, t, value))
	}
}

func (e *extractor) keep(f feature) {
	if f != unknown {
		e.out = append(e.out, f)
	}
}
