package tree

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

func TestEqualTextsShareOneSymbol(t *testing.T) {
	text := func(i int) string { return fmt.Sprint(strings.Repeat("é", i%12), i/12) }
	var symbols [4][50_000]Sym
	var group sync.WaitGroup
	for worker := range symbols {
		group.Go(func() {
			var texts [][]byte
			for i := range symbols[worker] {
				// What follows a token in memory must not matter.
				texts = append(texts, []byte(text(i) + strings.Repeat("x", 10*worker))[:len(text(i))])
			}
			if worker%2 == 1 {
				InternAll(symbols[worker][:0], texts)
				return
			}
			for i, text := range texts {
				symbols[worker][i] = InternBytes(text)
			}
		})
	}
	group.Wait()
	for i, s := range symbols[0] {
		if s.String() != text(i) || s != symbols[1][i] || s != symbols[2][i] || s != symbols[3][i] {
			t.Fatalf("%q has the symbols %d, %d, %d and %d, and reads %q", text(i), s, symbols[1][i], symbols[2][i], symbols[3][i], s)
		}
	}
}

func TestNoTextIsTheZeroSymbol(t *testing.T) {
	if got := InternAll(nil, [][]byte{nil, {}, {0}}); got[0] != 0 || got[1] != 0 || got[2] == 0 || InternBytes(nil) != 0 {
		t.Errorf("got the symbols %d", got)
	}
}
