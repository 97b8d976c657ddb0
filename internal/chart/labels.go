package chart

import (
	"cmp"
	"math"
	"slices"
)

// mostLabels is how many points of a Scatter are labelled, in the order of its series.
const mostLabels = 120

// A placement is a label's place beside its point.
type placement struct {
	text   string
	point  point
	box    rect
	placed bool // false if no place is free
	leader bool // a line joins it to its point
}

// A labeller finds places for labels that touch no other label and no marker.
type labeller struct {
	bounds   rect
	markers  []point
	segments [][2]point // of lines, which labels avoid if they can
	labels   []placement
}

func (l *layout) labelPoints() {
	b := labeller{bounds: rect{l.plot.left + 2, l.plot.top - edge, l.width - 2, l.plot.bottom - 1}}
	var keys [][2]int
	for i, s := range l.shown {
		at := l.positions(s, 0)
		for j, p := range s.Points {
			if j > 0 && (s.Joined || s.Guide) {
				b.segments = append(b.segments, [2]point{at[j-1], at[j]})
			}
			if s.Guide {
				continue
			}
			b.markers = append(b.markers, at[j])
			if hasInterval(p) {
				b.segments = append(b.segments, [2]point{l.position(p.X, p.Low, 0), l.position(p.X, p.High, 0)})
			}
			if p.Label != "" && len(keys) < mostLabels {
				keys = append(keys, [2]int{i, j})
				b.labels = append(b.labels, placement{text: p.Label, point: at[j]})
			}
		}
	}
	var names []string
	for _, label := range b.labels {
		names = append(names, label.text)
	}
	for i, name := range shorten(names, nameWidth(l.width)+45) {
		b.labels[i].text = name
	}
	b.placeAll()
	l.placed = map[[2]int]placement{}
	var leaders [][]point
	for i, p := range b.labels {
		if p.placed {
			l.placed[keys[i]] = p
			l.write(p.text, p.centre(), centre, plain)
			if p.leader {
				leaders = append(leaders, []point{p.point, p.box.nearest(p.point)})
			}
		}
	}
	l.draw(plain, 0.7, nil, leaders...)
}

func (p placement) centre() point {
	return point{(p.box.left + p.box.right) / 2, (p.box.top + p.box.bottom) / 2}
}

var (
	// directions lists the sides of a point, the preferred first.
	directions = [...]point{
		{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1},
		{1, -0.4}, {-1, -0.4}, {1, 0.4}, {-1, 0.4}, {0.4, -1}, {-0.4, -1}, {0.4, 1}, {-0.4, 1},
	}
	distances = [...]float64{6.5, 15, 24, 34, 46, 60, 78, 100, 130}
)

// placeAll places the labels one by one in each of a few orders, and keeps the outcome that costs least.
func (b *labeller) placeAll() {
	const unplaced = 3000
	fresh, least := b.labels, math.Inf(1)
	var best []placement
	for _, sweep := range []point{{}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
		order := make([]int, len(fresh))
		for i := range order {
			order[i] = i
		}
		along := func(i int) float64 { return sweep.x*fresh[i].point.x + sweep.y*fresh[i].point.y }
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(along(i), along(j)) })
		b.labels = slices.Clone(fresh)
		for _, i := range order {
			b.place(i)
		}
		for _, i := range order { // Now each label knows where all the others went.
			b.place(i)
		}
		total := 0.0
		for _, i := range order {
			total += min(b.place(i), unplaced)
		}
		if total < least {
			best, least = b.labels, total
		}
	}
	b.labels = best
}

// place gives a label the free place that costs least, and returns that cost.
func (b *labeller) place(i int) float64 {
	label := &b.labels[i]
	label.placed = false
	width, best, least := widthOf(label.text)+3, *label, math.Inf(1)
	for _, distance := range distances {
		for rank, d := range directions {
			cost := distance + float64(rank)/2
			if cost >= least {
				break
			}
			step := distance / math.Hypot(d.x, d.y)
			try := *label
			aside := point{d.x*step + sign(d.x)*width/2, d.y*step + sign(d.y)*lineHeight/2}
			try.box = around(point{label.point.x + aside.x, label.point.y + aside.y}, width, lineHeight)
			try.placed, try.leader = true, distance > distances[0]
			if !b.isFree(try.box) {
				continue
			}
			cost += b.clutter(try)
			if cost < least {
				best, least = try, cost
			}
		}
	}
	*label = best
	return least
}

func sign(x float64) float64 { return float64(cmp.Compare(x, 0)) }

func (b *labeller) isFree(box rect) bool {
	if box.left < b.bounds.left || box.top < b.bounds.top || box.right > b.bounds.right || box.bottom > b.bounds.bottom {
		return false
	}
	for _, other := range b.labels {
		if other.placed && other.box.overlaps(box) {
			return false
		}
	}
	for _, at := range b.markers {
		if around(at, 2*dotRadius+1, 2*dotRadius+1).overlaps(box) {
			return false
		}
	}
	return true
}

// misleading is the cost of a place from which a label seems to name another point.
const misleading = 240

// clutter prices what would make a placement hard to read, in pixels of distance.
func (b *labeller) clutter(try placement) (cost float64) {
	foot := try.box.nearest(try.point)
	for _, s := range b.segments {
		if crosses(s[0], s[1], try.box) {
			cost += 20
		}
	}
	for _, at := range b.markers {
		near := try.box.nearest(at)
		switch {
		case at == try.point:
		case try.leader && crosses(try.point, foot, around(at, 2*dotRadius+3, 2*dotRadius+3)):
			cost += misleading // Its line would seem to end at that point.
		case math.Hypot(near.x-at.x, near.y-at.y) >= distances[0]+5:
		case try.leader:
			cost += misleading / 3
		default:
			return math.Inf(1) // Without a line, it could be taken for that point's label.
		}
	}
	for _, other := range b.labels {
		otherFoot := other.box.nearest(other.point)
		switch {
		case !other.placed:
		case try.leader && crosses(try.point, foot, other.box), other.leader && crosses(other.point, otherFoot, try.box):
			cost += 120
		case try.leader && other.leader && separates(try.point, foot, other.point, otherFoot) && separates(other.point, otherFoot, try.point, foot):
			cost += 40
		}
	}
	return cost
}

// crosses reports whether the segment from a to b passes through r.
func crosses(a, b point, r rect) bool {
	if !r.overlaps(rect{min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y)}) {
		return false
	}
	// It misses r only if all four corners lie on one side of it.
	return separates(a, b, point{r.left, r.top}, point{r.right, r.bottom}) || separates(a, b, point{r.right, r.top}, point{r.left, r.bottom})
}

// separates reports whether p and q lie on different sides of the line through a and b.
func separates(a, b, p, q point) bool {
	side := func(p point) float64 { return (b.x-a.x)*(p.y-a.y) - (b.y-a.y)*(p.x-a.x) }
	return side(p)*side(q) < 0
}
