// Package par spreads independent pieces of work over all cores.
package par

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Try calls f(0) … f(n-1), several at once, and returns the error of the
// lowest index, so that the outcome does not depend on timing.
func Try(n int, f func(i int) error) error {
	errs := make([]error, n)
	For(n, func(i int) { errs[i] = f(i) })
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// For calls f(0) … f(n-1), several at once, and waits for them.
func For(n int, f func(i int)) {
	if n == 1 {
		f(0)
		return
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error { f(i); return nil })
	}
	_ = group.Wait() // no function returns an error
}

// Map returns f of each item, in order.
func Map[T, R any](items []T, f func(T) R) []R {
	out := make([]R, len(items))
	For(len(items), func(i int) { out[i] = f(items[i]) })
	return out
}

// Blocks cuts 0 … n into ranges of the given size and calls f on each. It suits
// many small items that share scratch memory. The ranges do not depend on the
// number of cores.
func Blocks(n, size int, f func(start, end int)) {
	For((n+size-1)/size, func(i int) { f(i*size, min(n, (i+1)*size)) })
}
