package align

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"

	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// A Side is a file of sentences of type T: the gold, or an output.
type Side[T any] struct {
	Name   string // the file's, for messages
	Parts  Parts  // if the sentences were joined from several files
	Stream tree.Stream[T]

	// View sets all fields of s to what t holds. It may reuse the memory that it
	// put into s before, or point into t.
	View func(t *T, s *Sentence)

	// OwnTokens says, of the gold, that its parsers commonly split the text
	// their own way, so that this is not worth a note.
	OwnTokens bool
}

// A Part is a file that holds the sentences from Start on.
type Part struct {
	Name  string
	Start int
}

// Parts are the files that sentences were joined from, in order.
type Parts []Part

// Find returns the file of sentence i, and the sentence's number in it, from 1.
func (parts Parts) Find(i int) (file string, sentence int) {
	for _, part := range parts {
		if part.Start <= i {
			file, sentence = part.Name, i-part.Start+1
		}
	}
	return file, sentence
}

// Place returns "file:line" of sentence i. Without parts, the file has the given name.
func (parts Parts) Place(name string, i, line int) string {
	file, _ := parts.Find(i)
	return fmt.Sprintf("%s:%d", cmp.Or(file, name), line)
}

// A Sentence is what lining up needs to know of one.
type Sentence struct {
	Words      []tree.Sym // none for a failed parse without words
	Tags       []tree.Sym // nil unless one side may lack the punctuation
	Multiwords []tree.Multiword
	Line       int
	ID         string
	Fault      tree.Fault
}

// Trees returns a stream of clean trees as a side.
func Trees(name string, stream tree.Stream[tree.Tree]) Side[tree.Tree] {
	return Side[tree.Tree]{Name: name, Stream: stream, View: ViewTree}
}

// ViewTree is the View of a clean tree.
func ViewTree(t *tree.Tree, s *Sentence) {
	*s = Sentence{Words: t.Words, Tags: t.Tags, Line: t.Line, Fault: t.Fault}
}

// Dependencies returns a stream of dependency sentences as a side.
func Dependencies(name string, stream tree.Stream[tree.Sentence]) Side[tree.Sentence] {
	return Side[tree.Sentence]{Name: name, Stream: stream, View: ViewDependencies, OwnTokens: true}
}

// ViewDependencies is the View of a dependency sentence.
func ViewDependencies(t *tree.Sentence, s *Sentence) {
	*s = Sentence{Words: s.Words[:0], Line: t.Line, ID: t.ID, Fault: t.Fault}
	if t.IsPlaceholder() {
		return
	}
	s.Multiwords = t.Multiwords
	s.Words = scratch.Sized(s.Words, len(t.Words))
	for i := range t.Words {
		s.Words[i] = t.Words[i].Form
	}
}

// surface yields the sentence's tokens: its multiword tokens, and each other word as a token of its own.
func (s *Sentence) surface(yield func(token tree.Multiword, isMultiword bool) bool) {
	multiwords := s.Multiwords
	for i := int32(0); int(i) < len(s.Words); {
		token := tree.Multiword{Form: s.Words[i], Start: i, End: i + 1}
		isMultiword := len(multiwords) > 0 && multiwords[0].Start == i
		if isMultiword {
			token, multiwords = multiwords[0], multiwords[1:]
		}
		if !yield(token, isMultiword) {
			return
		}
		i = token.End
	}
}

// An entry is a sentence that needed a closer look, with what has been worked out about it.
type entry struct {
	Sentence
	tokens   []tree.Sym
	isTagged bool // it has more than one kind of tag

	exactText, foldedText string     // see text; "" until they are asked for
	bag                   []tree.Sym // see sortedWords; nil until it is asked for
}

func (e *entry) findTokens() {
	if len(e.Multiwords) == 0 {
		e.tokens = e.Words
		return
	}
	e.tokens = make([]tree.Sym, 0, len(e.Words))
	for token := range e.surface {
		e.tokens = append(e.tokens, token.Form)
	}
}

// text returns the sentence's tokens run together, in the spelling Spaceless or folded.
func (e *entry) text(spelling *tree.Mapping) string {
	known := &e.foldedText
	if spelling == Spaceless {
		known = &e.exactText
	}
	if *known == "" {
		*known = join(e.tokens, spelling)
	}
	return *known
}

func join(words []tree.Sym, spelling *tree.Mapping) string {
	var text strings.Builder
	size := 0
	for _, word := range words {
		size += len(word.String())
	}
	text.Grow(size)
	for _, word := range words {
		text.WriteString(spelling.Of(word).String())
	}
	return text.String()
}

// A file is a window on one side, whatever its kind of sentence. Sentences are
// counted through the whole file, and read when they are first asked for.
type file struct {
	name  string
	parts Parts

	// view sets s to sentence i. It reports false past the end of the file.
	view func(i int, s *Sentence) bool
	// recycle gives back the blocks that end before sentence i.
	recycle func(i int)

	first   int            // the first sentence in the window
	entries []*entry       // from the first on; nil where none was asked for
	blanks  map[int]blanks // by the sentence that follows them
}

// at returns sentence i, or nil past the end of the file.
func (f *file) at(i int) *entry {
	place := i - f.first
	if place < len(f.entries) && f.entries[place] != nil {
		return f.entries[place]
	}
	e := new(entry)
	if !f.view(i, &e.Sentence) {
		return nil
	}
	e.findTokens()
	e.isTagged = slices.ContainsFunc(e.Tags, func(tag tree.Sym) bool { return tag != e.Tags[0] })
	for place >= len(f.entries) {
		f.entries = append(f.entries, nil)
	}
	f.entries[place] = e
	return e
}

// endsAt reports whether the file has exactly n sentences, where n is past the start of the window.
func (f *file) endsAt(n int) bool { return f.at(n) == nil && (n == 0 || f.at(n-1) != nil) }

// place returns "file:line" of sentence i.
func (f *file) place(i int) string { return f.parts.Place(f.name, i, f.at(i).Line) }

// release moves the start of the window up to sentence i.
func (f *file) release(i int) {
	if i <= f.first {
		return
	}
	passed := min(i-f.first, len(f.entries))
	clear(f.entries[:passed])
	f.entries = f.entries[passed:]
	for before := f.first; before < i && len(f.blanks) > 0; before++ {
		delete(f.blanks, before)
	}
	f.first = i
	f.recycle(i)
}

// A queue holds the blocks of a file's window.
type queue[T any] struct {
	file
	stream tree.Stream[T]
	held   []heldBlock[T] // none of them empty
	recent heldBlock[T]   // the one that was last looked into
	length int            // how many sentences have been read
	ended  bool
	err    error // why the stream ended early, if it did
}

type heldBlock[T any] struct {
	*tree.Block[T]
	start, end int // its sentences, counted through the file
}

func newQueue[T any](side Side[T]) *queue[T] {
	q := &queue[T]{stream: side.Stream}
	q.file = file{name: side.Name, parts: side.Parts, recycle: q.recycleBefore}
	q.view = func(i int, s *Sentence) bool {
		t := q.sentence(i)
		if t != nil {
			side.View(t, s)
		}
		return t != nil
	}
	return q
}

// sentence returns sentence i, or nil past the end of the file.
func (q *queue[T]) sentence(i int) *T {
	if i < q.recent.start || i >= q.recent.end {
		for i >= q.length && !q.ended {
			q.read()
		}
		if i >= q.length {
			return nil
		}
		q.recent = q.held[sort.Search(len(q.held), func(b int) bool { return q.held[b].end > i })]
	}
	return &q.recent.Sentences[i-q.recent.start]
}

func (q *queue[T]) read() {
	block, err := q.stream.Next()
	if err != nil {
		q.ended = true
		if err != io.EOF {
			q.err = err
		}
		return
	}
	q.addBlanks(block.Gaps)
	if len(block.Sentences) == 0 {
		q.stream.Recycle(block)
		return
	}
	q.held = append(q.held, heldBlock[T]{block, q.length, q.length + len(block.Sentences)})
	q.length += len(block.Sentences)
}

func (q *queue[T]) recycleBefore(i int) {
	for len(q.held) > 0 && q.held[0].end <= i {
		q.stream.Recycle(q.held[0].Block)
		q.held[0] = heldBlock[T]{}
		q.held = q.held[1:]
	}
}

func (q *queue[T]) appendTo(sentences []T, start, end int) []T {
	for i := start; i < end; i++ {
		sentences = append(sentences, *q.sentence(i))
	}
	return sentences
}
