package study

import (
	"bytes"
	"slices"

	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/tree"
)

// unseenRanges are the values of a slicing by unseen words.
var unseenRanges = [...]string{"0", "1", "2", "3 or more"}

// A vocabulary is the words of some training files, with the Treebank's escapes undone.
// Corpora often share their training data, so the last one that was read is kept.
type vocabulary struct {
	files []manifest.File
	words tree.Set
}

// countUnseen returns, for each sentence of the corpus, the range of the number
// of its words that the training files lack.
func (v *vocabulary) countUnseen(d *Data, training []manifest.File) ([]string, error) {
	if !slices.Equal(training, v.files) {
		*v = vocabulary{files: training}
		for _, file := range training {
			if err := v.read(d, file); err != nil {
				return nil, err
			}
		}
	}
	gold := d.golds()[0]
	values := make([]string, gold.Facts().Sentences)
	for i := range values {
		unseen := 0
		for _, word := range gold.Words(i) {
			if !v.words.Has(tree.Plain.Of(word)) {
				unseen++
			}
		}
		values[i] = unseenRanges[min(unseen, len(unseenRanges)-1)]
	}
	return values, nil
}

// read adds the words of a treebank in any format, or of text with spaces between its words.
func (v *vocabulary) read(d *Data, file manifest.File) error {
	f := format.Sniff(file.Path)
	if f == format.Unknown {
		d.run.files.hash(file)
		text, err := format.ReadText(file.Path, file.Name)
		for word := range bytes.FieldsSeq(text) {
			v.words.Add(tree.Plain.Of(tree.InternBytes(word)))
		}
		return err
	}
	source := structure.Source{Files: d.run.files.gold([]manifest.File{file})}
	treebank, problems := catalog.StructureOf(structure.KindOf(f), f, d.Scoring).Load(d.Scoring, source)
	if problems.Err() != nil {
		return problems.Err()
	}
	for i := range treebank.Facts().Sentences {
		for _, word := range treebank.Words(i) {
			v.words.Add(tree.Plain.Of(word))
		}
	}
	return nil
}
