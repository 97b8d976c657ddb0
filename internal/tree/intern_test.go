package tree

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

func TestEqualTextsShareOneSymbol(t *testing.T) {
	text := func(i int) string { return fmt.Sprint(strings.Repeat("é", i%12), i/12) }
	var symbols [3][50_000]Sym
	var group sync.WaitGroup
	for worker := range symbols {
		group.Go(func() {
			for i := range symbols[worker] {
				// What follows a token in memory must not matter.
				symbols[worker][i] = InternBytes([]byte(text(i) + strings.Repeat("x", 10*worker))[:len(text(i))])
			}
		})
	}
	group.Wait()
	for i, s := range symbols[0] {
		if s.String() != text(i) || s != symbols[1][i] || s != symbols[2][i] {
			t.Fatalf("%q has the symbols %d, %d and %d, and reads %q", text(i), s, symbols[1][i], symbols[2][i], s)
		}
	}
}
