package run

import (
	"testing"
	"time"

	"github.com/corral/corral/internal/timing"
)

func TestSamples(t *testing.T) {
	s := samples{{Wall: 9, CPU: 1}, {Wall: 2, CPU: 3}, {Wall: 3, CPU: 2}}
	if odd, even := s.median(), s[:2].median(); odd != (timing.Cost{Wall: 3, CPU: 2}) || even != (timing.Cost{Wall: 5.5, CPU: 2}) {
		t.Errorf("the medians are %v and %v", odd, even)
	}
	if !s.swamps(timing.Cost{Wall: 8}) || s.swamps(timing.Cost{Wall: 11}) {
		t.Error("start-up times from 2 to 9 must swamp a total of 8, and not one of 11")
	}
	for _, c := range []struct {
		runs, repeats int
		patience      time.Duration
		want          bool
	}{{0, 0, 0, false}, {1, 0, time.Second, true}, {2, 0, time.Minute, false}, {3, 0, time.Minute, true}, {3, 5, time.Second, false}} {
		if got := s[:c.runs].enough(c.repeats, c.patience); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
