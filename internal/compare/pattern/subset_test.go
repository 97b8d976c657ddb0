package pattern

import (
	"fmt"
	"testing"

	"github.com/corral/corral/internal/compare"
)

func TestSubsets(t *testing.T) {
	inGold := []Match{{Words: []int{1}, Shared: true}, {Words: []int{2}}, {Words: []int{3}}}
	inParse := []Match{{Words: []int{1}, Shared: true}, {Words: []int{4}}}
	for subset, want := range map[Subset]string{
		All: "4 [1 2 3] [1 4]", InGold: "3 [1 2 3] [1]", Correct: "1 [1] [1]", Missed: "2 [2 3] []", False: "1 [] [4]",
	} {
		ofGold, ofParse := subset.Select(inGold, inParse)
		size := subset.Size(compare.Counts{Correct: 1, Gold: 3, Predicted: 2})
		got := fmt.Sprint(size, Union(ofGold).Words, Union(ofParse).Words)
		if got != want {
			t.Errorf("%s gives %s, want %s", subset, got, want)
		}
		parsed, text, ok := ParseMark(subset.Mark("e: X -> Y"))
		if !ok || parsed != subset || text != "e: X -> Y" {
			t.Errorf("the mark of %s reads back as %s and %q", subset, parsed, text)
		}
	}
}
