// Package list picks from slices and maps in the ways that package slices lacks.
// It never changes what it is given.
package list

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// Without returns the items for which drop does not hold.
func Without[S ~[]T, T any](items S, drop func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(items), drop)
}

// Filter returns the items for which keep holds.
func Filter[S ~[]T, T any](items S, keep func(T) bool) S {
	return Without(items, func(item T) bool { return !keep(item) })
}

// Find returns the first item for which is holds, or nil.
func Find[T any](items []T, is func(T) bool) *T {
	i := slices.IndexFunc(items, is)
	if i < 0 {
		return nil
	}
	return &items[i]
}

// All reports whether something holds of every item.
func All[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// Prefer is Filter, but returns all the items rather than none.
func Prefer[S ~[]T, T any](items S, keep func(T) bool) S {
	kept := Filter(items, keep)
	if len(kept) > 0 {
		return kept
	}
	return items
}

// Commonest returns the keys by falling count, and equals in the order of their names.
func Commonest[K comparable, N int | float64](counts map[K]N, name func(K) string) []K {
	return slices.SortedFunc(maps.Keys(counts), func(a, b K) int {
		if counts[a] != counts[b] {
			return cmp.Compare(counts[b], counts[a])
		}
		return cmp.Compare(name(a), name(b))
	})
}

// Distinct returns the items without repeats, each in its first place. It is for short lists.
func Distinct[T comparable](items []T) (distinct []T) {
	for _, item := range items {
		if !slices.Contains(distinct, item) {
			distinct = append(distinct, item)
		}
	}
	return distinct
}

// Runs yields the longest stretches of items that have the same key.
func Runs[T any, K comparable](items []T, key func(T) K) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start, end := 0, 1; start < len(items); end++ {
			if end < len(items) && key(items[end]) == key(items[start]) {
				continue
			}
			if !yield(items[start:end]) {
				return
			}
			start = end
		}
	}
}

// Map returns what a function makes of each item.
func Map[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
