package explorer

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/corral/corral/internal/engine/store"
)

// A compressor keeps its writers, which take longer to set up than most sections take to write.
type compressor struct {
	level   int
	writers sync.Pool
}

var (
	withRepeats = compressor{level: flate.DefaultCompression}
	codesOnly   = compressor{level: flate.HuffmanOnly}
)

// Deflate compresses some parts as one section. A parser's errors hold few repeats, so
// a long output is smallest with a code for each part and nothing else. A short one is not.
func Deflate(parts ...[]byte) store.Section {
	together := withRepeats.compress(bytes.Join(parts, nil))
	apart := codesOnly.compress(parts...)
	if len(apart) < len(together) {
		return apart
	}
	return together
}

// DeflateNumbers compresses small numbers in no order, where looking for repeats only costs time.
func DeflateNumbers(data []byte) store.Section { return codesOnly.compress(data) }

// A packer is a writer with the memory that it writes to.
type packer struct {
	*flate.Writer
	packed bytes.Buffer
}

func (c *compressor) compress(parts ...[]byte) []byte {
	w, reused := c.writers.Get().(*packer)
	if !reused {
		w = new(packer)
		w.Writer, _ = flate.NewWriter(nil, c.level) // The level is valid.
	}
	defer c.writers.Put(w)
	w.packed.Reset()
	w.Reset(&w.packed)
	for i, part := range parts {
		if i > 0 {
			_ = w.Flush() // A bytes.Buffer cannot fail.
		}
		_, _ = w.Write(part)
	}
	_ = w.Close()
	return bytes.Clone(w.packed.Bytes())
}
