package rankings

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/list"
)

// Counts in the order of the text would tell where the sentences of a hidden corpus end, and
// which of them a parser has right. Compare needs only to know how often each row of counts
// occurs, so it stores the rows of such a corpus sorted by their values.

// forgetOrder replaces each column with a copy in which the rows are sorted. Columns
// of one length are of the same sentences, and their rows stay together.
func forgetOrder[T any](columns []*[]T, order func(a, b T) int) {
	byLength := map[int][]*[]T{}
	for _, column := range columns {
		if len(*column) > 0 {
			byLength[len(*column)] = append(byLength[len(*column)], column)
		}
	}
	for length, alike := range byLength {
		rows := make([]int, length)
		for i := range rows {
			rows[i] = i
		}
		slices.SortFunc(rows, func(a, b int) int {
			for _, column := range alike {
				if sign := order((*column)[a], (*column)[b]); sign != 0 {
					return sign
				}
			}
			return 0
		})
		for _, column := range alike {
			*column = list.Map(rows, func(row int) T { return (*column)[row] })
		}
	}
}

// columnsOf returns the place of every run's counts in the jobs.
func columnsOf(jobs []significance.Job) (columns []*[]compare.Counts) {
	for _, job := range jobs {
		for _, system := range job.Systems {
			for run := range system.Runs {
				columns = append(columns, &system.Runs[run])
			}
		}
	}
	return columns
}

func compareCounts(a, b compare.Counts) int {
	return cmp.Or(cmp.Compare(a.Gold, b.Gold), cmp.Compare(a.Predicted, b.Predicted), cmp.Compare(a.Correct, b.Correct))
}
