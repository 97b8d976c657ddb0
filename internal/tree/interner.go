package tree

import (
	"encoding/binary"
	"hash/maphash"
)

const cacheBits = 14

// An Interner is one goroutine's cache in front of the symbol table. The zero
// value is ready to use; it is large, so reuse it.
type Interner struct {
	slots [1 << cacheBits]struct {
		key uint64
		sym Sym
	}
}

// Bytes returns the symbol for text, without allocating if it is known.
func (in *Interner) Bytes(text []byte) Sym {
	// A short text is its own key. A longer one is hashed, and checked on a hit.
	short := len(text) < 8 && cap(text) >= 8
	var key uint64
	if short {
		key = binary.LittleEndian.Uint64(text[:8])&(1<<(8*uint(len(text)))-1) | uint64(len(text))<<56
	} else {
		key = maphash.Bytes(seed, text) | 1<<63
	}
	slot := &in.slots[key*0x9E3779B97F4A7C15>>(64-cacheBits)]
	if slot.key != key || !short && slot.sym.String() != string(text) {
		slot.key, slot.sym = key, internBytes(text)
	}
	return slot.sym
}
