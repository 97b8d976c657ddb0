package format

import (
	"strconv"
	"strings"

	"github.com/corral/corral/internal/tree"
)

// AppendCoNLL appends a sentence in ten columns and the blank line that ends it.
// That is CoNLL-X, or CoNLL-U if the sentence has an id or multiword tokens.
// A word without a head has _ for one, so a failed parse reads back as failed;
// if it has no words either, one empty row keeps its place.
func AppendCoNLL(out []byte, s tree.Sentence) []byte {
	if s.ID != "" {
		out = append(append(append(out, "# sent_id = "...), s.ID...), '\n')
	}
	if len(s.Words) == 0 {
		s.Words = []tree.Word{{Head: tree.NoHead}}
	}
	for token := range s.Tokens {
		if token.End > token.Start+1 {
			out = append(appendNumber(out, token.Start+1), '-')
			out = appendColumn(appendNumber(out, token.End), token.Form)
			out = append(out, "\t_\t_\t_\t_\t_\t_\t_\t_\n"...)
		}
		for i := token.Start; i < token.End; i++ {
			out = appendRow(out, i+1, s.Words[i])
		}
	}
	return append(out, '\n')
}

func appendRow(out []byte, id int32, w tree.Word) []byte {
	out = appendNumber(out, id)
	for _, column := range [...]tree.Sym{w.Form, w.Lemma, w.Tag, w.FineTag, w.Features} {
		out = appendColumn(out, column)
	}
	out = append(out, '\t')
	if w.Head < 0 {
		out = append(out, '_')
	} else {
		out = appendNumber(out, w.Head)
	}
	return append(appendColumn(out, w.Relation), "\t_\t_\n"...)
}

func appendColumn(out []byte, text tree.Sym) []byte {
	if text == 0 {
		return append(out, "\t_"...)
	}
	return append(append(out, '\t'), text.String()...)
}

func appendNumber(out []byte, n int32) []byte { return strconv.AppendInt(out, int64(n), 10) }

// skipped is what the Stanford Parser prints in place of a parse.
const skipped = "SENTENCE_SKIPPED_OR_UNPARSABLE"

// AppendTyped appends a sentence's Graph as typed dependencies, one on a line,
// and the blank line that ends it. A sentence without arcs is marked as failed.
func AppendTyped(out []byte, s tree.Sentence) []byte {
	if len(s.Graph) == 0 {
		return append(out, skipped+"\n\n"...)
	}
	for _, a := range s.Graph {
		out = append(append(out, strings.ReplaceAll(a.Relation.String(), " ", "_")...), '(')
		out = append(appendTypedWord(out, s, a.Head), ", "...)
		out = appendTypedWord(out, s, a.Dependent)
		if a.Dependent == a.Head {
			out = append(out, '\'') // a copy
		}
		out = append(out, ")\n"...)
	}
	return append(out, '\n')
}

func appendTypedWord(out []byte, s tree.Sentence, word int32) []byte {
	if word == 0 {
		return append(out, "ROOT-0"...)
	}
	return appendNumber(append(append(out, s.Words[word-1].Form.String()...), '-'), word)
}
