package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// How many megabytes the heap may grow to before its first collection. A command
// on single files holds only a few batches, and a study holds a whole corpus.
const (
	heapForFiles = 24
	heapForStudy = 128
)

// delayCollection puts off the first collection, which is otherwise due at 4 MB.
// Most of what a short run allocates stays in use to its end.
func delayCollection(megabytes int) {
	const usualPercent, usualMegabytes = 100, 4
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(usualPercent * megabytes / usualMegabytes)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
	}
}
