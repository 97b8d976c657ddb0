package run

import (
	"math"
	"slices"
	"time"

	"github.com/corral/corral/internal/timing"
)

// samples are the costs of the repeats of one piece of work.
type samples []timing.Cost

// enough reports whether to stop repeating. Unless the manifest says how often,
// that is after three runs, or after one that took longer than patience.
func (s samples) enough(repeats int, patience time.Duration) bool {
	if repeats > 0 {
		return len(s) >= repeats
	}
	return len(s) >= 3 || len(s) > 0 && s[0].Wall > patience.Seconds()
}

// sorted returns the wall times and the CPU times, each in order.
func (s samples) sorted() (wall, cpu []float64) {
	for _, c := range s {
		wall, cpu = append(wall, c.Wall), append(cpu, c.CPU)
	}
	slices.Sort(wall)
	slices.Sort(cpu)
	return wall, cpu
}

func (s samples) median() timing.Cost {
	wall, cpu := s.sorted()
	middle := func(x []float64) float64 { return microseconds((x[(len(x)-1)/2] + x[len(x)/2]) / 2) }
	return timing.Cost{Wall: middle(wall), CPU: middle(cpu)}
}

// microseconds rounds seconds, to one at least.
func microseconds(seconds float64) float64 { return max(math.Round(seconds*1e6), 1) / 1e6 }

// swamps reports whether the start-up times s vary by as much as the total exceeds them.
func (s samples) swamps(total timing.Cost) bool {
	wall, _ := s.sorted()
	return total.Wall-s.median().Wall <= wall[len(wall)-1]-wall[0]
}

// watch calls look, at first often, until the function that it returns is called.
func watch(look func()) (stop func()) {
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for pause := time.Millisecond; ; pause = min(pause+pause/2, 50*time.Millisecond) {
			select {
			case <-quit:
				return
			case <-time.After(pause):
				look()
			}
		}
	}()
	return func() {
		close(quit)
		<-done
	}
}
