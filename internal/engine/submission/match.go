package submission

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// Clues returns the words by which an output of a corpus is known: the longest near its start.
func Clues(gold structure.Gold) []string {
	const nearStart, most = 150, 12 // words
	var words []string
	for i := 0; i < gold.Facts().Sentences && len(words) < nearStart; i++ {
		// Outputs differ in what they make of a space within a word.
		words = append(words, strings.Fields(strings.Join(tree.Strings(gold.Words(i)), " "))...)
	}
	words = list.Distinct(words[:min(nearStart, len(words))])
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	return words[:min(most, len(words))]
}

// match finds a file's corpus by its name or else by its text. With only one corpus there is no choice.
func (s *Submission) match(f *File) int {
	corpora := s.Corpora()
	if len(corpora) == 1 {
		return corpora[0]
	}
	named := list.Filter(corpora, func(i int) bool { return names(f.Name, s.engine.Corpora[i].ID) })
	if len(named) == 1 {
		return named[0]
	}
	if len(named) > 1 { // One id may be a part of another, as "en" is of "en_ewt".
		corpora = named
	}
	var start []byte
	reader, err := format.NewReader(bytes.NewReader(f.data), f.Name, format.Options{Role: format.Submission})
	if err == nil {
		defer reader.Close()
		start = reader.Sample()
	}
	best, bestShare := NoCorpus, 0.5
	for _, i := range corpora {
		clues := s.catalog.Corpora[i].Clues
		found := list.Filter(clues, func(word string) bool { return bytes.Contains(start, []byte(word)) })
		share := float64(len(found)) / float64(len(clues))
		if share > bestShare {
			best, bestShare = i, share
		}
	}
	return best
}

// names reports whether an id stands in the name of a file as whole words, in any case.
func names(file, id string) bool {
	partsWords := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := func(text string) string {
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), partsWords), " ") + " "
	}
	return strings.Contains(words(file), words(id))
}
