package run

import (
	"strings"
	"unicode"

	"github.com/corral/corral/internal/baseline"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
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
	corpus                      string
	dependencies, goldTags, raw bool
}

// input returns the words for a job. Of a corpus with both kinds of gold, it takes
// those of the kind that the parser is known, or seems, to write.
func (r *Runner) input(j Job) (*input, error) {
	dependencies := j.Parser.Run.Input == conll || strings.Contains(j.output.Name, ".conll")
	if j.builtin != nil {
		dependencies = !j.builtin.WritesTrees()
	}
	dependencies = len(j.Corpus.Trees) == 0 || dependencies && len(j.Corpus.Dependencies) > 0
	files, read := j.Corpus.Trees, readTaggedWords
	if dependencies {
		files, read = j.Corpus.Dependencies, study.ReadDependencies
	}
	key := inputKey{j.Corpus.ID, dependencies, j.goldTags, j.Parser.Run.Input == raw}
	if r.inputs[key] != nil {
		return r.inputs[key], nil
	}
	sentences, err := read(files)
	if err != nil {
		return nil, err
	}
	in := &input{sentences: sentences}
	if key.raw {
		in.raw, err = rawText(in.sentences, files, dependencies)
		if err != nil {
			return nil, err
		}
	}
	for i := range in.sentences {
		s := &in.sentences[i]
		if len(s.Words) == 0 {
			const cause = "this sentence has no word to parse"
			return nil, problem.Problem{File: files[0].Name, Line: s.Line, Sentence: i + 1, Cause: cause, Fix: "remove it"}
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
		gold, err := format.Read(file.Path, file.Name, format.Options{Comments: true})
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

// readTaggedWords returns the words and tags of gold trees.
func readTaggedWords(files []manifest.File) ([]tree.Sentence, error) {
	trees, err := study.ReadTaggedWords(files)
	return list.Map(trees, wordsOf), err
}

func wordsOf(t tree.Tree) tree.Sentence { return heads.TaggedWords(t.Clean()) }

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
			out = append(out, strings.Map(unbroken, w.Form.String())...)
			if form == tagged {
				out = append(out, "/"+baseline.FinestTag(w).String()...)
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
