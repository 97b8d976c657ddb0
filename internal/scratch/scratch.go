// Package scratch reuses the memory of slices, for code that works on one sentence after another.
package scratch

import "slices"

// Sized returns a slice of n items, in the given memory if that has room. The items may hold anything.
func Sized[T any](memory []T, n int) []T { return slices.Grow(memory[:0], n)[:n] }

// Zeroed is Sized with every item set to zero.
func Zeroed[T any](memory []T, n int) []T { return append(memory[:0], make([]T, n)...) }
