package compare

import "testing"

func TestAnAverageWeighsGroupsAlike(t *testing.T) {
	values := []float64{10, 20, 60}
	for _, c := range []struct {
		average Average
		want    float64
	}{
		{Average{"all", "all", "all"}, 30},
		{Average{"news", "news", "web"}, 37.5},
		{Average{"news", "talk", "web"}, 30},
		{nil, 0},
	} {
		if got := c.average.Of(values[:len(c.average)]); got != c.want {
			t.Errorf("over the groups %q the average is %v, want %v", c.average, got, c.want)
		}
	}
}
