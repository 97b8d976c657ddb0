package study

import "github.com/corral/corral/internal/tree"

// Frameworks holds the study's learned converters.
type Frameworks struct{}

// ConvertedOutput is what is kept of a converted parser's own trees.
type ConvertedOutput struct{}

func (s *Study) openFrameworks() error { return nil }

// convert brings a parser's clean trees, in the order of their file, into the
// gold's framework. The error makes the output invalid.
func (d *Data) convert(o *Output, trees []tree.Tree) ([]tree.Tree, error) { return trees, nil }
