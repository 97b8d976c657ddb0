package pair

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/mistake"
	"github.com/corral/corral/internal/explorer"
)

func TestCountsAreReadAsWritten(t *testing.T) {
	number := rapid.SampledFrom([]int{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 40, 1_000_000})
	counts := rapid.Custom(func(t *rapid.T) compare.Counts {
		return compare.Counts{Correct: number.Draw(t, "correct"), Gold: number.Draw(t, "gold"), Predicted: number.Draw(t, "predicted")}
	})
	rapid.Check(t, func(t *rapid.T) {
		var gold GoldCounts
		var samplings []Runs
		for _, units := range rapid.SliceOfN(rapid.SampledFrom([]int{1, 30, 30}), 1, 4).Draw(t, "units") {
			gold = append(gold, rapid.SliceOfN(number, units, units).Draw(t, "usual"))
			column := rapid.OneOf(rapid.Just([]compare.Counts(nil)), rapid.SliceOfN(counts, units, units))
			samplings = append(samplings, append(Runs{}, rapid.SliceOfN(column, 0, 3).Draw(t, "runs")...))
		}
		got := readCounts(readGoldCounts(explorer.Deflate(gold.Bytes())), explorer.DeflateNumbers(WriteCounts(gold, samplings)))
		if !reflect.DeepEqual(got, samplings) {
			t.Fatalf("got %v", got)
		}
	})
}

func TestMistakesAreReadAsWritten(t *testing.T) {
	record := mistake.Record{{Case: 0, Outcome: mistake.Excused}, {Case: 1}, {Case: 70_000, Outcome: mistake.MadeMisTagged}}
	if got := readRecord(explorer.DeflateNumbers(WriteRecord(record))); !reflect.DeepEqual(got, record) {
		t.Errorf("got %v", got)
	}
}
