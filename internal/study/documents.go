package study

import (
	"slices"

	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// This file reads what the comments of a gold say: where its documents start, and
// which value a key has for each sentence. Only dependencies have comments.

// needsComments reports whether a manifest asks for anything that comments say.
func needsComments(m *manifest.Manifest) bool {
	byComment := func(s manifest.Slicing) bool { return s.Comment != "" }
	return m.Analyses.Significance.ByDocument() || slices.ContainsFunc(m.Slicings, byComment)
}

// findDocuments numbers the corpus's documents, if they are to be resampled.
func (d *Data) findDocuments() {
	if !d.Manifest.Analyses.Significance.ByDocument() || d.Manifest.Analyses.Off["significance"] {
		return
	}
	gold, hasComments := GoldOf[*dependency.Gold](d)
	if hasComments && slices.ContainsFunc(gold.Sentences, hasNewdoc) {
		d.Corpus.Documents = documentsOf(gold)
	}
	if slices.Contains(d.Corpus.Documents, 1) {
		return
	}
	d.Corpus.Documents = nil
	d.Warn(problem.Problem{
		Severity: problem.Note, File: d.Manifest.File, Line: d.Corpus.Line,
		Cause: "the gold of " + d.Corpus.ID + " marks no second document, so its sentences are resampled",
		Fix:   "start each document with the comment # newdoc",
	})
}

func hasNewdoc(s tree.Sentence) bool {
	return slices.ContainsFunc(s.Comments, func(c tree.Comment) bool { return c.Key == "newdoc" || c.Key == "newdoc id" })
}

// documentsOf returns the number of each sentence's document, from 0. A document
// starts at a newdoc comment, and at the start of a file.
func documentsOf(gold *dependency.Gold) []int {
	starts := make([]bool, len(gold.Sentences))
	for _, part := range gold.Parts {
		starts[part.Start] = true
	}
	documents, n := make([]int, len(gold.Sentences)), -1
	for i, sentence := range gold.Sentences {
		if starts[i] || hasNewdoc(sentence) {
			n++
		}
		documents[i] = n
	}
	return documents
}

// commentValues returns the value of a key for each sentence, or "". A comment
// that comes only at the start of documents holds for each whole document.
func commentValues(gold *dependency.Gold, key string) []string {
	values, documents := make([]string, len(gold.Sentences)), documentsOf(gold)
	ofDocuments := true
	for i, sentence := range gold.Sentences {
		at := slices.IndexFunc(sentence.Comments, func(c tree.Comment) bool { return c.Key == key })
		if at >= 0 {
			values[i] = sentence.Comments[at].Value
			ofDocuments = ofDocuments && hasNewdoc(sentence)
		}
	}
	for i := 1; ofDocuments && i < len(values); i++ {
		if documents[i] == documents[i-1] {
			values[i] = values[i-1]
		}
	}
	return values
}
