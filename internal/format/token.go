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

// shortTokens remembers tokens of up to seven bytes, which nearly all labels
// and most words are. Each is filed under its bytes and the delimiter after it.
type shortTokens [1 << shortTokenBits]shortToken

const shortTokenBits = 11

type shortToken struct {
	key uint64
	sym tree.Sym
}

var spareTokens = sync.Pool{New: func() any { return new(shortTokens) }}

// find returns the slot and the key of the token that the eight bytes start
// with, and its length if it is short. The last delimiter in ASCII is ")".
func (t *shortTokens) find(eight uint64) (slot *shortToken, key uint64, length int) {
	low := (eight - (')'+1)*ones) &^ eight & highs
	key = eight & (low ^ (low - 1))
	return &t[key*0x9E3779B97F4A7C15>>(64-shortTokenBits)], key, bits.TrailingZeros64(low) >> 3
}

// read returns the token that text starts with, and its length.
func (t *shortTokens) read(text []byte) (tree.Sym, int) {
	if len(text) < 8 {
		end := tokenEnd(text, 0)
		return tree.InternBytes(text[:end]), end
	}
	slot, key, length := t.find(binary.LittleEndian.Uint64(text))
	if slot.key == key && length < 8 && slot.sym != 0 {
		return slot.sym, length
	}
	end := tokenEnd(text, length)
	sym := tree.InternBytes(text[:end])
	if end == length && length < 8 {
		*slot = shortToken{key, sym}
	}
	return sym, end
}

// usual reads on through what nearly all of a file is: brackets inside a tree,
// with single spaces, known short labels and plain words. It stops before anything else.
func (s *scanner) usual(first int) {
	const window = 32 // holds a short label and a short word
	at, words, open := s.at, int32(len(s.words)-first), len(s.open)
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
		slot, key, end := s.tokens.find(binary.LittleEndian.Uint64(text[2:]))
		label := slot.sym
		if end = end&7 + 2; string(text[:2]) != " (" || slot.key != key || label == 0 || text[end] != ' ' {
			break
		}
		if text[end+1] == '(' && text[end+2] != ')' {
			s.open = append(s.open[:open], int32(len(s.nodes)))
			s.nodes = append(s.nodes, tree.Node{Label: label, Start: words})
			open, at = open+1, at+end
			continue
		}
		slot, key, length := s.tokens.find(binary.LittleEndian.Uint64(text[end+1:]))
		word := slot.sym
		if slot.key != key {
			word, length = s.tokens.read(s.text[at+end+1:])
		}
		if end += at + 1 + length; length == 0 || end == len(s.text) || s.text[end] != ')' {
			break
		}
		s.words = append(s.words, word)
		s.tags = append(s.tags, label)
		words, at = words+1, end+1
	}
	s.at, s.open = at, s.open[:open]
}
