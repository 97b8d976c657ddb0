package study

import (
	"slices"
	"sync"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/evalb"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// NewScoring prepares a manifest's scoring section, and reads its parameter file.
func NewScoring(section manifest.Scoring) (*structure.Scoring, error) {
	settings := structure.Settings{
		Preset: section.Preset, Labels: section.Labels, Strict: section.StrictTrees,
		Punctuation: section.Punctuation.Rule, PunctuationTags: section.Punctuation.Tags,
	}
	if prm := section.Prm; prm.Path != "" {
		text, err := format.ReadText(prm.Path, prm.Name)
		if err != nil {
			return nil, err
		}
		params, err := evalb.ParseParams(string(text), prm.Name)
		if err != nil {
			return nil, err
		}
		settings.Prm = &params
	}
	return structure.NewScoring(settings), nil
}

// An Input is a file that a study has read, as it lies on disk.
type Input struct {
	Name string
	format.Checksum
}

// An inputLog opens files and records their checksums. It is safe for concurrent
// use. A nil log only opens them.
type inputLog struct {
	mutex  sync.Mutex
	inputs []Input

	comments bool // gold keeps its comments
}

func (l *inputLog) record(file manifest.File, sum format.Checksum, err error) {
	if err == nil { // whoever reads the file tells why it cannot be read
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.inputs = append(l.inputs, Input{file.Name, sum})
	}
}

// hash records files that are not read through the log.
func (l *inputLog) hash(files ...manifest.File) {
	for _, file := range files {
		if l != nil && file.Path != "" {
			sum, err := format.ChecksumOf(file.Path)
			l.record(file, sum, err)
		}
	}
}

// file returns the way to read a file of sentences.
func (l *inputLog) file(file manifest.File, options format.Options) structure.File {
	options.Checksum = l != nil
	return func(read func(*format.Reader) error) error {
		reader, err := format.Open(file.Path, file.Name, options)
		if err != nil {
			l.hash(file)
			return err
		}
		defer reader.Close()
		err = read(reader)
		if l != nil {
			sum, sumErr := reader.Checksum()
			l.record(file, sum, sumErr)
		}
		return err
	}
}

// gold returns the way to read the files of a gold.
func (l *inputLog) gold(files []manifest.File) []structure.File {
	ways := make([]structure.File, len(files))
	for i, file := range files {
		ways[i] = l.file(file, format.Options{Comments: l != nil && l.comments})
	}
	return ways
}

// unlogged reads files whose checksums nobody needs.
var unlogged *inputLog

// ReadTrees reads and joins files of gold trees, as they are written. The error is a problem.List.
func ReadTrees(files []manifest.File) ([]tree.Tree, error) {
	treebank, problems := structure.ReadTreebank(unlogged.gold(files), (*format.Reader).Trees)
	return checkGoldTrees(treebank.Sentences, treebank.Parts, problems)
}

// ReadTaggedWords is ReadTrees for trees that may be discontinuous. It leaves out their phrases.
func ReadTaggedWords(files []manifest.File) ([]tree.Tree, error) {
	treebank, problems := structure.ReadTreebank(unlogged.gold(files), (*format.Reader).Discontinuous)
	flat := make([]tree.Tree, len(treebank.Sentences))
	for i, t := range treebank.Sentences {
		flat[i] = tree.Tree{Words: t.InSentenceOrder(nil, t.Nested.Words), Tags: t.InSentenceOrder(nil, t.Nested.Tags), Line: t.Nested.Line}
	}
	return checkGoldTrees(flat, treebank.Parts, problems)
}

// checkGoldTrees returns the trees, unless one has failed or the problems hold an error.
func checkGoldTrees(trees []tree.Tree, parts align.Parts, problems problem.List) ([]tree.Tree, error) {
	if i := slices.IndexFunc(trees, tree.Tree.Failed); i >= 0 {
		return nil, problem.List{constituency.NoGoldTree(parts, i, trees[i].Line)}
	}
	return trees, problems.Err()
}

// ReadDependencies is ReadTrees for gold dependencies.
func ReadDependencies(files []manifest.File) ([]tree.Sentence, error) {
	treebank, problems := structure.ReadTreebank(unlogged.gold(files), (*format.Reader).Dependencies)
	return treebank.Sentences, problems.Err()
}
