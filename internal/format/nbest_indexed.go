package format

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/problem"
)

// readIndexed reads lines of "index ||| score ||| tree". A first pass finds
// whether indexes start at 0, and whether they are in order; only if they are
// not is the whole file held.
func (r *listReader) readIndexed(path string, items *itemReader) error {
	first, inOrder, err := surveyIndexes(path, items.name, items.gold)
	if err != nil {
		return err
	}
	var held []item
	next := first
	release := func() {
		next = r.flushIndexed(held, next)
		held = held[:0]
	}
	for it := range items.all {
		if it.kind != treeItem || it.number < 0 {
			if it.kind != blankItem && it.kind != commentItem {
				r.fault(problem.Problem{
					Line: it.line, Cause: "this line is not of the form index ||| score ||| tree",
					Fix: "mend or remove it",
				})
			}
			continue
		}
		if inOrder && len(held) > 0 && held[0].number != it.number {
			release()
		}
		r.hold(it)
		it.text = bytes.Clone(it.text)
		held = append(held, it)
	}
	release()
	return nil
}

// maxIndexStep is the widest jump between indexes that is read as sentences without candidates.
const maxIndexStep = 100_000

func surveyIndexes(path, name string, gold *GoldInfo) (first int, inOrder bool, err error) {
	items, err := openItems(path, name, gold)
	if err != nil {
		return 0, false, err
	}
	defer items.Close()
	first, last, lines, inOrder := 1, 0, 0, true
	for it := range items.all {
		if it.kind != treeItem || it.number < 0 {
			continue
		}
		lines++
		if it.number > lines+maxIndexStep {
			return 0, false, problem.Problem{
				File: name, Line: it.line, Cause: fmt.Sprintf("the index %d is far past the other sentences", it.number),
				Fix: "number the sentences from 0 or 1",
			}
		}
		first, inOrder, last = min(first, it.number), inOrder && it.number >= last, it.number
	}
	return first, inOrder, items.err
}

// flushIndexed hands over the lists among the items, each sorted by falling
// score and without repeats, and an empty list for each index that they skip.
// It takes and returns the index that is due next.
func (r *listReader) flushIndexed(items []item, next int) int {
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(b.score, a.score)) })
	for len(items) > 0 {
		index, line, seen := items[0].number, items[0].line, map[string]bool{}
		for ; len(items) > 0 && items[0].number == index; items = items[1:] {
			line = min(line, items[0].line)
			if !seen[string(items[0].text)] {
				seen[string(items[0].text)] = true
				r.add(items[0])
			}
		}
		for ; next < index; next++ {
			r.deliver(List{Line: line})
		}
		r.list.Line, next = line, index+1
		r.flush()
	}
	return next
}
