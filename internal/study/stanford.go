package study

import "github.com/corral/corral/internal/format"

// Common is what a study needs to put both kinds of parser on common ground.
// It stays zero in a study of one pair, where neither openCommon nor prepareCommon runs.
type Common struct{}

// CommonGold is a corpus's gold on common ground.
type CommonGold struct{}

// CommonOutput is an output on common ground.
type CommonOutput struct{}

func (s *Study) openCommon() error { return nil }

// prepareCommon runs once the gold is read.
func (d *Data) prepareCommon() error { return nil }

// screenDependencies sees a file of dependencies before it is scored. It may
// mend f, refuse it, or score it itself and say that it is done.
func (d *Data) screenDependencies(o *Output, f *format.File) (done bool, err error) {
	return false, nil
}

// scoreCommon adds to o.Scores after the output's own scores. Without gold
// trees, a tree parser has only f.Trees, which are clean but not lined up.
func (d *Data) scoreCommon(o *Output, f *format.File) error { return nil }
