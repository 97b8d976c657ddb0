package align_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/tree"
)

// A text is the sentences of a file, one to a line. A sentence without words is
// a failed parse, and one with the single word <blank> is a blank line.
type text [][]string

const blank = "<blank>"

// textOf reads sentences that are set apart by |.
func textOf(sentences string) text {
	var t text
	for sentence := range strings.SplitSeq(sentences, "|") {
		t = append(t, strings.Fields(sentence))
	}
	return t
}

// A result has a line for each gold sentence that shows all that the parser made of it.
type result struct {
	align.Summary
	sentences []string
	validity  []align.Validity
	failed    []bool
}

// A structure lines up two texts as one kind of sentence.
type structure func(t testing.TB, gold, output text, o align.Options) (result, error)

var structures = map[string]structure{"trees": asTrees, "dependencies": asDependencies}

var punctuation = tree.NewSet(".")

func tagOf(word string) tree.Sym {
	if strings.Trim(word, ".,:;?!`'-") == "" && word != "'" {
		return tree.Intern(".")
	}
	return tree.Intern(fmt.Sprint("T", len(word)%3))
}

// treeOf returns a balanced tree over the words.
func treeOf(words []string, line int) tree.Tree {
	t := tree.Tree{Line: line}
	for _, word := range words {
		t.Words, t.Tags = append(t.Words, tree.Intern(word)), append(t.Tags, tagOf(word))
	}
	var divide func(start, end int32)
	divide = func(start, end int32) {
		if end-start > 1 {
			t.Nodes = append(t.Nodes, tree.Node{Label: tree.Intern("X"), Start: start, End: end})
			divide(start, (start+end)/2)
			divide((start+end)/2, end)
		}
	}
	if len(words) > 0 {
		t.Nodes = []tree.Node{{Label: tree.Root, End: int32(len(words))}}
		divide(0, int32(len(words)))
	}
	return t
}

// sentenceOf returns a sentence in which each word depends on the one before.
// A word such as du=de+le is a multiword token.
func sentenceOf(tokens []string, line int) tree.Sentence {
	s := tree.Sentence{Line: line, Failed: len(tokens) == 0}
	for _, token := range tokens {
		form, parts, isMultiword := strings.Cut(token, "=")
		words := []string{token}
		if isMultiword {
			words = strings.Split(parts, "+")
			start := int32(len(s.Words))
			s.Multiwords = append(s.Multiwords, tree.Multiword{Form: tree.Intern(form), Start: start, End: start + int32(len(words))})
		}
		for _, word := range words {
			w := tree.Word{Form: tree.Intern(word), Tag: tagOf(word), Relation: tree.Intern("dep"), Head: int32(len(s.Words))}
			s.Words = append(s.Words, w)
			s.Graph = append(s.Graph, tree.Arc{Head: w.Head, Dependent: w.Head + 1, Relation: w.Relation})
		}
	}
	return s
}

// A stream gives a text in small blocks, and spoils those that are recycled.
type stream[T any] struct {
	text           text
	build          func(words []string, line int) T
	spoil          func(*T)
	line, sentence int
	held, mostHeld int // blocks that are not recycled
}

const blockSize = 7

func (s *stream[T]) Next() (*tree.Block[T], error) {
	if s.line == len(s.text) {
		return nil, io.EOF
	}
	block := new(tree.Block[T])
	for _, words := range s.text[s.line:min(len(s.text), s.line+blockSize)] {
		s.line++
		if slices.Equal(words, []string{blank}) {
			block.Gaps = append(block.Gaps, tree.Gap{Before: s.sentence, Line: s.line})
			continue
		}
		block.Sentences = append(block.Sentences, s.build(words, s.line))
		s.sentence++
	}
	s.held++
	s.mostHeld = max(s.mostHeld, s.held)
	return block, nil
}

func (s *stream[T]) Recycle(block *tree.Block[T]) {
	s.held--
	for i := range block.Sentences {
		s.spoil(&block.Sentences[i])
	}
}

func treeStream(t text) *stream[tree.Tree] {
	return &stream[tree.Tree]{text: t, build: treeOf, spoil: func(t *tree.Tree) { clear(t.Words) }}
}

func sentenceStream(t text) *stream[tree.Sentence] {
	return &stream[tree.Sentence]{text: t, build: sentenceOf, spoil: func(s *tree.Sentence) { clear(s.Words) }}
}

func asTrees(t testing.TB, gold, output text, o align.Options) (result, error) {
	var r result
	var err error
	o.Punctuation = punctuation
	projector := align.Projector{Punctuation: punctuation}
	golds, parses := align.Trees("gold", treeStream(gold)), align.Trees("out", treeStream(output))
	r.Summary, err = align.LineUp(golds, parses, o, func(batch align.Batch[tree.Tree]) {
		checkLinks(t, batch, len(r.sentences))
		out := make([]align.Projection, len(batch.Gold))
		for _, link := range batch.Links {
			projector.Project(batch, link, out)
		}
		for _, p := range out {
			checkNesting(t, p.Tree)
			r.sentences = append(r.sentences, fmt.Sprintf("%v, %d stray", p.Tree, p.Stray))
			r.validity, r.failed = append(r.validity, p.Validity), append(r.failed, p.Tree.Failed())
		}
	})
	return r, err
}

func asDependencies(t testing.TB, gold, output text, o align.Options) (result, error) {
	var r result
	var err error
	pairer := attach.Pairer{Rules: attach.Rules{Universal: true}}
	golds, parses := align.Dependencies("gold", sentenceStream(gold)), align.Dependencies("out", sentenceStream(output))
	r.Summary, err = align.LineUp(golds, parses, o, func(batch align.Batch[tree.Sentence]) {
		checkLinks(t, batch, len(r.sentences))
		out := make([]attach.Pair, len(batch.Gold))
		for _, link := range batch.Links {
			pairer.Pair(batch, link, out)
		}
		for _, p := range out {
			words, arcs := compare.Counts{Gold: len(p.Gold), Predicted: len(p.Stray)}, 0
			for i, w := range p.Parse {
				if w.Head != tree.Unaligned {
					words.Correct++
					words.Predicted++
				}
				arcs += compare.One(p.Right(i))
			}
			for _, c := range []compare.Counts{p.Tokens, p.Sentences, p.ELAS()} {
				if c.Correct > min(c.Gold, c.Predicted) {
					t.Fatalf("sentence %d has the counts %v", len(r.sentences)+1, c)
				}
			}
			line := fmt.Sprintf("%d arcs, words %v, tokens %v, sentences %v, ELAS %v", arcs, words, p.Tokens, p.Sentences, p.ELAS())
			r.sentences = append(r.sentences, line)
			r.validity, r.failed = append(r.validity, p.Validity), append(r.failed, p.Failed)
		}
	})
	return r, err
}

// checkLinks checks that each sentence of a batch is in exactly one link, in order.
func checkLinks[T any](t testing.TB, batch align.Batch[T], first int) {
	g, p := 0, 0
	for _, link := range batch.Links {
		isSingle := link.GoldEnd == g+1 && link.ParseEnd == p+1
		if link.GoldStart != g || link.ParseStart != p || link.GoldEnd <= g || link.ParseEnd <= p || !isSingle && link.Relation != align.Resplit {
			t.Fatalf("after %d gold sentences and %d parses comes the link %+v", g, p, link)
		}
		g, p = link.GoldEnd, link.ParseEnd
	}
	if batch.First != first || g != len(batch.Gold) || p != len(batch.Parses) {
		t.Fatalf("the batch from %d has links for %d of %d sentences, after %d others", batch.First, g, len(batch.Gold), first)
	}
}

// checkNesting checks that a tree's nodes are in pre-order, and nested.
func checkNesting(t testing.TB, parse tree.Tree) {
	open := []tree.Node{{End: int32(len(parse.Words))}}
	start := int32(0)
	for _, node := range parse.Nodes {
		for len(open) > 1 && open[len(open)-1].End <= node.Start {
			open = open[:len(open)-1]
		}
		if node.Start < start || node.Start >= node.End || node.End > open[len(open)-1].End {
			t.Fatalf("the nodes %v over %v are no tree", parse.Nodes, parse.Words)
		}
		open, start = append(open, node), node.Start
	}
}
