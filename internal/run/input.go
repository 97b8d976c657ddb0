package run

import (
	"strings"
	"unicode"

	"github.com/corral/corral/internal/baseline"
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// The forms of input other than plain words.
const (
	tagged = "tagged"
	conll  = "conll"
	raw    = "raw"
)

// An input is what a parser may know of a corpus: no head, relation or bracket.
type input struct {
	sentences []tree.Sentence
	raw       []string // each sentence as running text; nil unless the parser gets that
}

type inputKey struct {
	corpus   string
	kind     *compare.Kind
	goldTags bool
	raw      bool
}

// input returns the words for a job. Of a corpus with both kinds of gold, it takes
// those of the kind that the parser is known, or seems, to write.
func (r *Runner) input(j Job) (*input, error) {
	dependencies := j.Parser.Run.Input == conll || strings.Contains(j.output.Name, ".conll")
	if j.builtin != nil {
		dependencies = !j.builtin.WritesTrees()
	}
	key, files := inputKey{j.Corpus.ID, compare.Trees, j.goldTags, j.Parser.Run.Input == raw}, j.Corpus.Trees
	if len(files) == 0 || dependencies && len(j.Corpus.Dependencies) > 0 {
		key.kind, files = compare.Dependencies, j.Corpus.Dependencies
	}
	if r.inputs[key] != nil {
		return r.inputs[key], nil
	}
	sentences, err := readSentences(files, key.kind)
	if err != nil {
		return nil, err
	}
	in := &input{sentences: sentences}
	if key.raw {
		in.raw, err = rawText(in.sentences, files, key.kind == compare.Dependencies)
		if err != nil {
			return nil, err
		}
	}
	for i := range in.sentences {
		s := &in.sentences[i]
		if len(s.Words) == 0 {
			return nil, problem.Problem{File: files[0].Name, Line: s.Line, Sentence: i + 1, Cause: "this sentence has no word to parse", Fix: "remove it"}
		}
		conceal(s, j.goldTags)
	}
	if r.inputs == nil {
		r.inputs = map[inputKey]*input{}
	}
	r.inputs[key] = in
	return in, nil
}

// rawText returns the running text of the gold. Dependencies are read again for it, with their comments and spacing.
func rawText(sentences []tree.Sentence, files []manifest.File, dependencies bool) ([]string, error) {
	if !dependencies {
		return runningText(sentences), nil
	}
	var texts []string
	for i, file := range files {
		gold, err := format.ReadWith(file.Path, file.Name, format.Options{Comments: true})
		if err != nil {
			return nil, err
		}
		if i > 0 {
			texts[len(texts)-1] += "\n" // Each file starts a paragraph.
		}
		texts = append(texts, runningText(gold.Sentences)...)
	}
	return texts, nil
}

// readSentences returns the words and tags of a gold.
func readSentences(files []manifest.File, kind *compare.Kind) ([]tree.Sentence, error) {
	if kind == compare.Dependencies {
		return study.ReadDependencies(files)
	}
	trees, err := study.ReadTaggedWords(files)
	sentences := make([]tree.Sentence, len(trees))
	for i, t := range trees {
		sentences[i] = wordsOf(t)
	}
	return sentences, err
}

func wordsOf(t tree.Tree) tree.Sentence {
	s := tree.Sentence{Line: t.Line}
	t = t.Clean()
	for i, word := range t.Words {
		s.Words = append(s.Words, tree.Word{Form: word, Tag: t.Tags[i], FineTag: t.Tags[i]})
	}
	return s
}

// conceal removes the gold's structure, and its morphology unless that is to stay.
func conceal(s *tree.Sentence, keepTags bool) {
	s.Graph = nil
	for i, w := range s.Words {
		if !keepTags {
			w = tree.Word{Form: w.Form}
		}
		w.Head, w.Relation = tree.NoHead, 0
		s.Words[i] = w
	}
}

// text returns the sentences in the given form: running text, CoNLL, or else one on each line.
func (in *input) text(form string) (out []byte) {
	if form == raw {
		return []byte(strings.TrimSpace(strings.Join(in.raw, "")) + "\n")
	}
	for _, s := range in.sentences {
		if form == conll {
			out = format.AppendCoNLL(out, s)
			continue
		}
		for _, w := range s.Words {
			if out = append(out, strings.Map(unbroken, w.Form.String())...); form == tagged {
				out = append(append(out, '/'), baseline.FinestTag(w).String()...)
			}
			out = append(out, ' ')
		}
		out[len(out)-1] = '\n'
	}
	return out
}

// unbroken keeps a word with spaces in one piece. Many parsers split at a no-break space too.
func unbroken(r rune) rune {
	if unicode.IsSpace(r) {
		return '_'
	}
	return r
}

// shortest returns an input of one sentence, whose parsing costs next to nothing.
func (in *input) shortest() *input {
	best := 0
	for i, s := range in.sentences {
		if len(s.Words) < len(in.sentences[best].Words) {
			best = i
		}
	}
	one := &input{sentences: in.sentences[best : best+1]}
	if in.raw != nil {
		one.raw = in.raw[best : best+1]
	}
	return one
}
