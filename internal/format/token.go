package format

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/corral/corral/internal/tree"
)

// delimiter holds the bytes that end a label or a word: brackets, spaces and control codes.
var delimiter = func() (set [256]bool) {
	for c := range set {
		set[c] = c <= ' ' || c == '(' || c == ')'
	}
	return set
}()

func tokenEnd(text []byte, at int) int {
	for at < len(text) && !delimiter[text[at]] {
		at++
	}
	return at
}

// delimitersIn returns a number whose lowest set bit is the top bit of the first delimiter among eight bytes.
func delimitersIn(eight uint64) uint64 {
	spaces := (eight - (' '+1)*ones) &^ eight
	brackets := eight&^ones ^ '('*ones // ( and ) differ in their last bit.
	return (spaces | (brackets-ones)&^brackets) & highs
}

// shortLabels remembers labels of up to seven bytes, which nearly all are.
// Each is filed under its bytes and the delimiter after it.
type shortLabels [1 << shortLabelBits]shortLabel

const shortLabelBits = 10

type shortLabel struct {
	key uint64
	sym tree.Sym
}

var spareLabels = sync.Pool{New: func() any { return new(shortLabels) }}

// find returns the slot and the key of the label that the eight bytes start with, and its length if it is short.
func (t *shortLabels) find(eight uint64) (slot *shortLabel, key uint64, length int) {
	ends := delimitersIn(eight)
	key = eight & (ends ^ (ends - 1))
	return &t[key*0x9E3779B97F4A7C15>>(64-shortLabelBits)], key, bits.TrailingZeros64(ends) >> 3
}

// read returns the label that text starts with, and its length.
func (t *shortLabels) read(text []byte) (tree.Sym, int) {
	end := tokenEnd(text, 0)
	sym := tree.InternBytes(text[:end])
	if len(text) >= 8 && end < 8 {
		slot, key, _ := t.find(binary.LittleEndian.Uint64(text))
		*slot = shortLabel{key, sym}
	}
	return sym, end
}

// usual reads on through what nearly all of a file is: brackets inside a tree,
// with single spaces, known short labels and plain words. It stops before anything else.
func (s *scanner) usual(first int) {
	const window = 32 // holds a short label and most words
	at, words, open := s.at, int32(len(s.words)-first), len(s.open)
	spellings := s.spellings[:0]
	for open > 0 && open < MaxDepth && at+window <= len(s.text) && s.leaves == taggedLeaves {
		text := (*[window]byte)(s.text[at : at+window])
		if text[0] == ')' {
			node := &s.nodes[s.open[open-1]]
			if node.Start == words {
				break
			}
			node.End, open, at = words, open-1, at+1
			continue
		}
		slot, key, length := s.labels.find(binary.LittleEndian.Uint64(text[2:]))
		label, space := slot.sym, 2+length&7
		if string(text[:2]) != " (" || slot.key != key || label == 0 || text[space] != ' ' {
			break
		}
		if text[space+1] == '(' && text[space+2] != ')' {
			s.open = append(s.open[:open], int32(len(s.nodes)))
			s.nodes = append(s.nodes, tree.Node{Label: label, Start: words})
			open, at = open+1, at+space
			continue
		}
		low := bits.TrailingZeros64(delimitersIn(binary.LittleEndian.Uint64(text[space+1:]))) >> 3
		high := bits.TrailingZeros64(delimitersIn(binary.LittleEndian.Uint64(text[space+9:]))) >> 3
		start := at + space + 1
		end := start + low + low>>3*high // The second eight bytes count only if the word fills the first.
		if end == start+16 {
			end = tokenEnd(s.text, end)
		}
		if end == start || end == len(s.text) || s.text[end] != ')' {
			break
		}
		spellings = append(spellings, s.text[start:end])
		s.tags = append(s.tags, label)
		words, at = words+1, end+1
	}
	if len(spellings) > 0 {
		s.words = tree.InternAll(s.words, spellings)
		clear(spellings) // They must not keep the chunk's text alive.
	}
	s.at, s.open, s.spellings = at, s.open[:open], spellings
}
