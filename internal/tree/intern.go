package tree

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Readers look up every token of every file, from all cores, so the one symbol
// table is an open hash table that is read without a lock. It only grows, with
// the vocabulary.
type table struct {
	slots []atomic.Uint32 // symbols, by hash; 0 is free
	keys  []key           // by symbol
	texts []string
}

// A key is a short text itself, with its length in the top byte, or the hash of a long one.
type key struct{ low, high uint64 }

const (
	shortText = 16
	longText  = 0xFF << 56
)

var (
	seed    = maphash.MakeSeed()
	salt    = key{rand.Uint64(), rand.Uint64()}
	current = firstTable()

	adding  sync.Mutex
	lastSym Sym
	store   strings.Builder // holds the newest texts
)

func newTable(symbols int) *table {
	return &table{newCells(4 * symbols), make([]key, symbols), make([]string, symbols)}
}

// newCells returns zeros that will be read before they are written. On a fresh page
// that costs two faults, of which the second stops every core, so it writes them first.
func newCells(n int) []atomic.Uint32 {
	cells := make([]atomic.Uint32, n)
	clear(cells)
	return cells
}

func firstTable() *atomic.Pointer[table] {
	var first atomic.Pointer[table]
	first.Store(newTable(1 << 14))
	return &first
}

// Intern returns the symbol for text.
func Intern(text string) Sym { return InternBytes([]byte(text)) }

// InternBytes returns the symbol for text, without allocating if it is known.
func InternBytes(text []byte) Sym {
	t, k := current.Load(), keyOf(text)
	if s := Sym(t.slots[t.home(k)].Load()); t.keys[s] == k && k.high != longText {
		return s
	}
	return t.intern(k, text)
}

// InternAll appends the symbol of each text. For words, whose places in a large table are
// seldom in the processor's cache, it is quicker than InternBytes: it asks for many places
// before it looks at any, so that the waits for memory overlap.
func InternAll(symbols []Sym, texts [][]byte) []Sym {
	var keys [64]key
	var found [len(keys)]Sym
	var differ [len(keys)]uint64
	for some := range slices.Chunk(texts, len(keys)) {
		t := current.Load()
		for i, text := range some {
			keys[i] = keyOf(text)
		}
		for i := range some {
			found[i] = Sym(t.slots[t.home(keys[i])].Load())
		}
		for i := range some {
			held := t.keys[found[i]]
			differ[i] = (held.low ^ keys[i].low) | (held.high ^ keys[i].high)
		}
		for i, text := range some {
			if differ[i] != 0 || keys[i].high == longText {
				found[i] = t.intern(keys[i], text)
			}
		}
		symbols = append(symbols, found[:len(some)]...)
	}
	return symbols
}

func keyOf(text []byte) key {
	n := uint(len(text))
	if n >= shortText {
		return key{maphash.Bytes(seed, text), longText}
	}
	var padded [shortText]byte
	if cap(text) >= shortText {
		padded = [shortText]byte(text[:shortText])
	} else {
		copy(padded[:], text)
	}
	return key{
		low:  binary.LittleEndian.Uint64(padded[:]) & (1<<(8*n) - 1),
		high: binary.LittleEndian.Uint64(padded[8:])&(1<<(8*(max(n, 8)-8))-1) | uint64(n)<<56,
	}
}

// intern returns the symbol of a text that may not be in its home slot.
func (t *table) intern(k key, text []byte) Sym {
	if s, _ := t.find(k, text); s != 0 || len(text) == 0 {
		return s
	}
	return add(k, text)
}

func (t *table) home(k key) uint64 {
	high, low := bits.Mul64(k.low^salt.low, k.high^salt.high)
	return (high ^ low) & uint64(len(t.slots)-1)
}

// find returns the symbol of a text, or 0 and the slot where it belongs.
func (t *table) find(k key, text []byte) (Sym, *atomic.Uint32) {
	for at := t.home(k); ; at = (at + 1) & uint64(len(t.slots)-1) {
		s := Sym(t.slots[at].Load())
		if s == 0 || t.keys[s] == k && (k.high != longText || t.texts[s] == string(text)) {
			return s, &t.slots[at]
		}
	}
}

func add(k key, text []byte) Sym {
	adding.Lock()
	defer adding.Unlock()
	t := current.Load()
	if int(lastSym)+1 == len(t.keys) {
		t = t.doubled()
		current.Store(t)
	}
	s, slot := t.find(k, text)
	if s != 0 {
		return s
	}
	if store.Cap()-store.Len() < len(text) {
		store.Reset()
		store.Grow(max(len(text), 16<<10))
	}
	store.Write(text)
	lastSym++
	t.texts[lastSym], t.keys[lastSym] = store.String()[store.Len()-len(text):], k
	slot.Store(uint32(lastSym))
	return lastSym
}

func (t *table) doubled() *table {
	larger := newTable(2 * len(t.keys))
	copy(larger.keys, t.keys)
	copy(larger.texts, t.texts)
	for s := Sym(1); s <= lastSym; s++ {
		_, slot := larger.find(t.keys[s], []byte(t.texts[s]))
		slot.Store(uint32(s))
	}
	return larger
}
