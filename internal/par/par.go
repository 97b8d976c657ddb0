// Package par spreads independent pieces of work over all cores.
package par

import (
	"runtime"
	"sync"
	"sync/atomic"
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
	var taken atomic.Int64
	work := func() {
		for {
			i := int(taken.Add(1)) - 1
			if i >= n {
				return
			}
			f(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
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
