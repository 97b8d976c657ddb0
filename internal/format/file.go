package format

import (
	"bytes"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A File is the whole of a treebank or a parser's output: one of its three lists of sentences is filled.
type File struct {
	Name          string
	Format        Format
	Gold          *GoldInfo            // see Reader.Gold
	Trees         []tree.Tree          // as written; see tree.Tree.Clean
	Discontinuous []tree.Discontinuous // likewise
	Sentences     []tree.Sentence
	Gaps          []tree.Gap   // see tree.Block
	Problems      problem.List // see tree.Block
}

// Len returns the number of sentences.
func (f *File) Len() int { return len(f.Trees) + len(f.Discontinuous) + len(f.Sentences) }

// Read reads the whole file at path, which messages call name.
func Read(path, name string, options Options) (*File, error) {
	r, err := Open(path, name, options)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.ReadAll()
}

// Parse is Read on text that is in memory.
func Parse(text []byte, name string, role Role) (*File, error) {
	r, err := NewReader(bytes.NewReader(text), name, Options{Role: role})
	if err != nil {
		return nil, err
	}
	return r.ReadAll()
}

// ReadAll reads the whole file, of any kind.
func (r *Reader) ReadAll() (*File, error) {
	f := &File{Name: r.name, Format: r.format, Gold: r.info}
	var err error
	switch {
	case r.format.Dependencies():
		var all tree.Block[tree.Sentence]
		all, err = tree.ReadAll(r.Dependencies())
		f.Sentences, f.Gaps, f.Problems = all.Sentences, all.Gaps, all.Problems
	case r.format.Discontinuous():
		var all tree.Block[tree.Discontinuous]
		all, err = tree.ReadAll(r.Discontinuous())
		f.Discontinuous, f.Gaps, f.Problems = all.Sentences, all.Gaps, all.Problems
	default:
		var all tree.Block[tree.Tree]
		all, err = tree.ReadAll(r.Trees())
		f.Trees, f.Gaps, f.Problems = all.Sentences, all.Gaps, all.Problems
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}
