package numeral

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/list"
)

// SortIfNumbers orders items by their values if all of those are numbers, and otherwise leaves them.
func SortIfNumbers[T any](items []T, value func(T) string) {
	number := func(item T) (float64, error) {
		return strconv.ParseFloat(strings.NewReplacer("∞", "inf", ".inf", "inf").Replace(value(item)), 64)
	}
	isNumber := func(item T) bool {
		_, err := number(item)
		return err == nil
	}
	if list.All(items, isNumber) {
		slices.SortStableFunc(items, func(a, b T) int {
			x, _ := number(a)
			y, _ := number(b)
			return cmp.Compare(x, y)
		})
	}
}
