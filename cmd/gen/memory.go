package main

import (
	"runtime"
	"runtime/debug"
)

// delayCollection lets the heap grow to 128 MB before its first collection, in
// place of 4 MB. Most of what a short run allocates stays in use to its end.
func delayCollection() {
	const usual, factor = 100, 32
	if percent := debug.SetGCPercent(usual * factor); percent != usual {
		debug.SetGCPercent(percent) // the user set GOGC
		return
	}
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
