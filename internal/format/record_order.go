package format

import (
	"bytes"
	"io"
	"slices"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A recordParse is the parse in a record, with what places it among the gold's sentences.
type recordParse[T any] struct {
	parse T
	line  int
	sentenceKey
}

// A sentenceKey is what a record and its gold sentence should have in common.
type sentenceKey struct {
	id      string
	words   int
	longest tree.Sym // word, in lower case, which an answer without the punctuation has too
}

func keyOf(id string, words []tree.Sym) sentenceKey {
	key := sentenceKey{id: id, words: len(words)}
	for _, word := range words {
		if len(word.String()) > len(key.longest.String()) {
			key.longest = tree.Lower.Of(word)
		}
	}
	return key
}

func treeKey(t tree.Tree) sentenceKey { return keyOf("", t.Clean().Words) }

// A recordScanner reads JSON Lines. Each line that opens an object is one sentence.
type recordScanner[T any] struct {
	field   string
	answers answerScanner[T]
}

func (s *recordScanner[T]) scan(out *part[recordParse[T]], text []byte, firstLine int) {
	var parses part[T]
	for n := firstLine; len(text) > 0; n++ {
		var line []byte
		line, text = cutLine(text)
		if len(line) == 0 || line[0] != '{' {
			out.strays++
			if len(line) > 0 && !isAside(line) {
				parses.report(problem.Problem{
					Line: n, Cause: "this line is not a record", Quote: Snippet(string(line)), Fix: "remove it",
				})
			}
			continue
		}
		r, isJSON := readRecord(line)
		length := s.answers.read(&parses, r.texts[s.field], n)
		if length == 0 {
			parses.Sentences = append(parses.Sentences, s.answers.failed(afterThinking(r.texts[s.field]), n))
			fault := problem.Problem{Line: n, Sentence: len(parses.Sentences), Cause: "the answer holds no parse"}
			fault.Quote = Snippet(string(bytes.TrimSpace(r.texts[s.field])))
			if !isJSON {
				fault.Cause, fault.Fix = "this line is not a JSON object", "write each record on one line"
				fault.Quote = Snippet(string(line))
			}
			parses.report(fault)
		}
		// Prompts and reasoning may be far longer than the gold, and are not kept.
		const discount = 100
		out.discounted += max(0, len(line)-length) * (discount - 1) / discount
		parse := parses.Sentences[len(parses.Sentences)-1]
		key := s.answers.key(parse)
		key.id = r.id
		out.Sentences = append(out.Sentences, recordParse[T]{parse, n, key})
	}
	out.Problems, out.unlisted, out.err = parses.Problems, parses.unlisted, parses.err
}

// A recordStream gives the parses of a file of records in the order of the gold, as one block.
type recordStream[T any] struct {
	reader  *Reader
	records tree.Stream[recordParse[T]] // nil once they are read
	failed  T                           // for a sentence without a record
}

func newRecordStream[T any](r *Reader, newAnswers func() answerScanner[T]) tree.Stream[T] {
	anyLine := func(_, _ []byte) bool { return true }
	newScanner := func() chunkScanner[recordParse[T]] { return &recordScanner[T]{r.field, newAnswers()} }
	return &recordStream[T]{r, newStream(r, anyLine, newScanner), newAnswers().failed(nil, 0)}
}

func (s *recordStream[T]) Recycle(*tree.Block[T]) {}

func (s *recordStream[T]) Next() (*tree.Block[T], error) {
	if s.records == nil {
		return nil, io.EOF
	}
	all, err := tree.ReadAll(s.records)
	if err != nil {
		return nil, err
	}
	s.records = nil
	keys := make([]sentenceKey, len(all.Sentences))
	for i, r := range all.Sentences {
		keys[i] = r.sentenceKey
	}
	places, length := placeRecords(keys, s.reader.options.Gold)
	block := &tree.Block[T]{Sentences: slices.Repeat([]T{s.failed}, length), Problems: all.Problems}
	for i := range block.Problems {
		if p := &block.Problems[i]; p.Sentence > 0 {
			p.Sentence = places[p.Sentence-1] + 1
		}
	}
	var unknown, repeated []int // lines
	answered := make([]bool, length)
	for i, r := range all.Sentences {
		if places[i] < 0 {
			unknown = append(unknown, r.line)
			continue
		}
		if answered[places[i]] {
			repeated = append(repeated, r.line)
		}
		block.Sentences[places[i]], answered[places[i]] = r.parse, true
	}
	warn := func(count, line, sentence int, cause, fix string) {
		if count > 1 {
			cause += "; there are " + numeral.Counted(count, "such case", "such cases")
		}
		block.Problems = append(block.Problems, problem.Problem{
			Severity: problem.Warning, File: s.reader.name, Line: line, Sentence: sentence, Cause: cause, Fix: fix,
		})
	}
	if len(unknown) > 0 {
		warn(len(unknown), unknown[0], 0, "this record names no gold sentence, so it is left out",
			"give it the sentence's id")
	}
	if len(repeated) > 0 {
		warn(len(repeated), repeated[0], 0, "this record has the id of an earlier one, and takes its place",
			"keep one record for each sentence")
	}
	if first := slices.Index(answered, false); first >= 0 {
		missing := length - (len(places) - len(unknown) - len(repeated))
		warn(missing, 0, first+1, "no record has this sentence's id, so this is a failed parse", "add one")
	}
	return block, nil
}

// placeRecords returns for each record the index of its sentence, or -1, and the number of sentences.
// An id may be a gold sentence's own, or its number from 0 or from 1, or mean nothing. The reading
// is taken under which the records are most like their sentences.
func placeRecords(records []sentenceKey, info *GoldInfo) (places []int, length int) {
	inOrder := make([]int, len(records))
	for i := range inOrder {
		inOrder[i] = i
	}
	if info == nil || !slices.ContainsFunc(records, func(r sentenceKey) bool { return r.id != "" }) {
		return inOrder, len(records)
	}
	gold := info.keys()
	named := map[string]int{}
	for i, sentence := range gold {
		if sentence.id != "" {
			named[sentence.id] = i + 1
		}
	}
	readings := []func(id string) int{
		func(id string) int { return named[id] - 1 },
		func(id string) int { return int(number([]byte(id))) },
		func(id string) int { return int(number([]byte(id))) - 1 },
	}
	places, length = inOrder, len(records)
	best := agreement(records, gold, inOrder)
	for i, reading := range readings {
		tried, placed := make([]int, len(records)), 0
		for j, r := range records {
			tried[j] = -1
			if at := reading(r.id); at >= 0 && at < len(gold) {
				tried[j], placed = at, placed+1
			}
		}
		// A tie goes to the gold's own ids, and then to a reading that gives each sentence a parse.
		score := agreement(records, gold, tried)
		winsTie := placed == len(records) && (i == 0 || length != len(gold))
		if 2*placed > len(records) && (score > best || score == best && winsTie) {
			places, length, best = tried, len(gold), score
		}
	}
	return places, length
}

// agreement counts what the records have in common with the sentences at the given places.
func agreement(records, gold []sentenceKey, places []int) int {
	n := 0
	for i, at := range places {
		if at < 0 || at >= len(gold) {
			continue
		}
		if records[i].words == gold[at].words {
			n++
		}
		if records[i].longest == gold[at].longest {
			n++
		}
	}
	return n
}

// readKeys returns the key of each of a file's sentences, or nil if it cannot be read.
func readKeys(r *Reader, err error) []sentenceKey {
	if err != nil {
		return nil
	}
	defer r.Close()
	f, err := r.ReadAll()
	if err != nil {
		return nil
	}
	return keysOf(f.Trees, f.Sentences)
}

func keysOf(trees []tree.Tree, sentences []tree.Sentence) []sentenceKey {
	keys := make([]sentenceKey, 0, len(trees)+len(sentences))
	for _, t := range trees {
		keys = append(keys, treeKey(t))
	}
	for _, s := range sentences {
		keys = append(keys, keyOf(s.ID, s.Forms()))
	}
	return keys
}
