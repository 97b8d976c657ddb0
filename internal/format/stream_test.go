package format

import (
	"bytes"
	"crypto/sha256"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/corral/corral/internal/tree"
)

func open(t *testing.T, text string, options Options) *Reader {
	t.Helper()
	r, err := NewReader(strings.NewReader(text), "f", options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// drain reads a stream, recycling each block, and calls visit on each sentence.
func drain[T any](stream tree.Stream[T], visit func(T)) error {
	for {
		block, err := stream.Next()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		for _, sentence := range block.Sentences {
			visit(sentence)
		}
		stream.Recycle(block)
	}
}

func checkRecycling[T any](t *testing.T, path string, stream func(*Reader) tree.Stream[T]) {
	once, _ := ReadText(path, path)
	text := strings.Repeat(string(once), 60)
	kept, err := tree.ReadAll(stream(open(t, text, Options{})))
	if err != nil {
		t.Fatal(err)
	}
	n := 0
	err = drain(stream(open(t, text, Options{})), func(sentence T) {
		if n%7 == 0 && !reflect.DeepEqual(sentence, kept.Sentences[n]) {
			t.Fatalf("%s: sentence %d differs in a recycled block", path, n+1)
		}
		n++
	})
	if err != nil || n != 60*180 {
		t.Fatalf("%s: read %d sentences: %v", path, n, err)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_ = drain(stream(open(t, text, Options{})), func(T) {})
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > uint64(len(text))/2 {
		t.Errorf("%s: %d bytes were allocated for %d of text", path, allocated, len(text))
	}
}

func TestRecycledBlocksAreReused(t *testing.T) {
	checkRecycling(t, "../../example/gold/news.mrg", (*Reader).Trees)
	checkRecycling(t, "../../example/gold/news.conll", (*Reader).Dependencies)
}

func TestProblemsAndGapsCountThroughTheFile(t *testing.T) {
	defer func(size int) { chunkSize = size }(chunkSize)
	chunkSize = 100
	all, err := tree.ReadAll(open(t, strings.Repeat(dogs+"\n\n(ROOT (N a)\n", 30), Options{}).Trees())
	if err != nil || len(all.Sentences) != 60 || len(all.Problems) != maxProblems+1 {
		t.Fatalf("%d trees, %d problems: %v", len(all.Sentences), len(all.Problems), err)
	}
	if gap := all.Gaps[29]; gap != (tree.Gap{Before: 59, Line: 89}) {
		t.Errorf("the last gap is %+v", gap)
	}
	if p := all.Problems[19]; p.Sentence != 40 || p.Line != 60 || p.File != "f" {
		t.Errorf("problem 20 is %v", p)
	}
	if got := all.Problems[20].Error(); !strings.HasPrefix(got, "f:63: error: 10 more faults") {
		t.Errorf("the last problem is %s", got)
	}
	if fault := all.Sentences[59].Fault; fault != tree.FaultBrackets {
		t.Errorf("the last tree's fault is %v", fault)
	}
}

func TestChecksumIsOfTheStoredBytes(t *testing.T) {
	content := packed(strings.Repeat(dogs+"\n", 20_000))
	for _, blocks := range []int{0, 1, 1000} {
		r, _ := NewReader(bytes.NewReader(content), "f", Options{Checksum: true})
		stream := r.Trees()
		for range blocks {
			_, _ = stream.Next()
		}
		got, err := r.Checksum()
		if err != nil || got != (Checksum{sha256.Sum256(content), int64(len(content))}) {
			t.Errorf("after %d blocks: %v, %v", blocks, got, err)
		}
	}
}

func TestTheOtherKindIsNamed(t *testing.T) {
	_, err := open(t, dogs, Options{Role: Output}).Dependencies().Next()
	if err == nil || !strings.Contains(err.Error(), "holds trees where dependencies are due") {
		t.Errorf("got %v", err)
	}
}

// endlessText repeats a text for ever, and counts what was read.
type endlessText struct {
	text string
	read int
}

func (e *endlessText) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestEndlessOutputsAreRefused(t *testing.T) {
	row := tabs("1 a _ N N _ 0 root _ _\n\n")
	gold := open(t, dogs, Options{}).Gold()
	for _, c := range []struct{ start, repeated, want string }{
		{"", "\n", "no sentence ends"},
		{"", "x", "no sentence ends"},
		{"", "loading the model\n", "neither"},
		{strings.Repeat(dogs+"\n", 60), "\n", "belong to no sentence"},
		{strings.Repeat(dogs+"\n", 60), " loading the model\n", "belong to no sentence"},
		{strings.Repeat(dogs+"\n", 60), "(N a) ", "no sentence ends"},
		{strings.Repeat(row, 60), "loading the model\n", "no sentence ends"},
		{"", "(())\n", "many times the size of its gold"},
		{"", row, "many times the size of its gold"},
		{tabs("1-25000 a _ _ _ _ _ _ _ _\n"), row, "stands for over 1000 words"},
	} {
		source := &endlessText{text: c.repeated}
		r, err := NewReader(io.MultiReader(strings.NewReader(c.start), source), "f", Options{Role: Submission, Gold: gold})
		if err == nil {
			_, err = r.ReadAll()
			r.chunks.stop()
		}
		if err == nil || !strings.Contains(err.Error(), c.want) || source.read > 2*maxChunk {
			t.Errorf("%q for ever: after %d bytes, %v", c.repeated, source.read, err)
		}
	}
}
