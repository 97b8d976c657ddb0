package pattern

import (
	"sync/atomic"

	"github.com/corral/corral/internal/tree"
)

// A Test is a yes-or-no question about a label, a word or a column, answered
// once for each symbol. It is safe for concurrent use.
//
// It keeps two bits for a symbol where a tree.Mapping keeps 32, because a study
// may have a hundred tests and a million symbols.
type Test struct {
	ask func(string) bool

	// An answer that is stored while another goroutine grows the table is lost,
	// and only asked for again.
	answers atomic.Pointer[[]atomic.Uint32]
}

// The two bits of an answer, and how many answers share a cell of the table.
const (
	known   = 1
	yes     = 2
	perCell = 16
)

// NewTest memoises ask, which must be pure.
func NewTest(ask func(string) bool) *Test {
	t := &Test{ask: ask}
	t.answers.Store(new([]atomic.Uint32))
	return t
}

// Passes returns the answer for s.
func (t *Test) Passes(s tree.Sym) bool {
	answers := *t.answers.Load()
	if int(s/perCell) < len(answers) {
		answer := answers[s/perCell].Load() >> (s % perCell * 2)
		if answer&known != 0 {
			return answer&yes != 0
		}
	}
	return t.learn(s)
}

func (t *Test) learn(s tree.Sym) bool {
	answers := t.answers.Load()
	cell := int(s / perCell)
	if cell >= len(*answers) {
		larger := make([]atomic.Uint32, 2*cell+64)
		for i := range *answers {
			larger[i].Store((*answers)[i].Load())
		}
		t.answers.CompareAndSwap(answers, &larger)
		answers = &larger
	}
	answer := uint32(known)
	if t.ask(s.String()) {
		answer |= yes
	}
	(*answers)[cell].Or(answer << (s % perCell * 2))
	return answer&yes != 0
}
