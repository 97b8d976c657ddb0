package format

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// delimiter holds the bytes that end a label or a word: brackets, spaces and control codes.
var delimiter = func() (set [256]bool) {
	for c := range set {
		set[c] = c <= ' ' || c == '(' || c == ')'
	}
	return set
}()

// A scanner turns brackets into trees, which are slices of its three arrays.
type scanner struct {
	untagged bool
	text     []byte
	at, line int

	words, tags []tree.Sym
	nodes       []tree.Node
	open        []int32 // the unclosed nodes, by index in nodes
}

func (s *scanner) reserve(words, nodes int) {
	s.words, s.tags, s.nodes = make([]tree.Sym, 0, words), make([]tree.Sym, 0, words), make([]tree.Node, 0, nodes)
}

// scan reads one tree, up to the end of the line that closes it. Fragments on
// one line make one tree, unless each has a wrapper. With flush, a bracket in
// the first column ends the tree. A tree with a fault is a failed parse.
func (s *scanner) scan(flush bool) (tree.Tree, *problem.Problem) {
	first, firstNode, line := len(s.words), len(s.nodes), s.line
	fault := s.brackets(first, firstNode, flush)
	if fault != nil || len(s.words) == first {
		s.words, s.tags, s.nodes = s.words[:first], s.tags[:first], s.nodes[:firstNode]
		return tree.Tree{Line: line}, fault
	}
	end, endNode := len(s.words), len(s.nodes)
	return tree.Tree{
		Words: s.words[first:end:end], Tags: s.tags[first:end:end], Nodes: s.nodes[firstNode:endNode:endNode], Line: line,
	}, nil
}

func (s *scanner) brackets(first, firstNode int, flush bool) *problem.Problem {
	text, at, start := s.text, s.at, s.line
	s.open = s.open[:0]
	defer func() { s.at = at }()
	for at < len(text) {
		switch c := text[at]; {
		case c == ' ':
			at++
		case c == '(':
			if len(s.open) == 0 && len(s.nodes) > firstNode && startsWrapper(text[at:]) {
				return nil
			}
			end := tokenEnd(text, at+1)
			label := tree.InternBytes(text[at+1 : end])
			// The usual word: (TAG word).
			if end+1 < len(text) && text[end] == ' ' && !delimiter[text[end+1]] && !s.untagged {
				if wordEnd := tokenEnd(text, end+1); wordEnd < len(text) && text[wordEnd] == ')' && label != 0 {
					s.words, s.tags = append(s.words, tree.InternBytes(text[end+1:wordEnd])), append(s.tags, label)
					at = wordEnd + 1
					continue
				}
			}
			if label == 0 || end+2 >= len(text) || text[end+1] != '(' || text[end+2] == ')' {
				var isWord bool
				if label, end, isWord = s.unusual(label, end); isWord {
					at = end
					continue
				}
			}
			if len(s.open) >= MaxDepth {
				return &problem.Problem{Line: s.line, Cause: fmt.Sprintf("the tree is nested over %d levels deep", MaxDepth), Fix: "check its brackets"}
			}
			s.open = append(s.open, int32(len(s.nodes)))
			s.nodes = append(s.nodes, tree.Node{Label: label, Start: int32(len(s.words) - first)})
			at = end
		case c == ')':
			if len(s.open) == 0 {
				return &problem.Problem{Line: s.line, Cause: "a ) closes no bracket", Fix: "remove it, or write a bracket inside a word as -RRB-"}
			}
			index := s.open[len(s.open)-1]
			s.open = s.open[:len(s.open)-1]
			node := &s.nodes[index]
			if node.End = int32(len(s.words) - first); node.End == node.Start {
				s.nodes = s.nodes[:index]
			} else if node.End > MaxWords {
				return tooLong(start)
			}
			at++
		case c == '\n':
			at++
			s.line++
			if len(s.open) == 0 {
				return s.checkLength(first, start)
			}
			if at < len(text) && text[at] == '(' && (flush || startsWrapper(text[at:])) {
				return s.unclosed(start)
			}
		case delimiter[c]:
			at++
		default:
			end := tokenEnd(text, at)
			if !s.untagged || len(s.open) == 0 {
				return &problem.Problem{
					Line: s.line, Cause: "a word stands without a tag", Quote: Snippet(string(text[at:end])),
					Fix: "check the brackets before it, and write a bracket inside a word as -LRB- or -RRB-",
				}
			}
			s.words, s.tags = append(s.words, tree.InternBytes(text[at:end])), append(s.tags, 0)
			at = end
		}
	}
	if len(s.open) > 0 {
		return s.unclosed(start)
	}
	return s.checkLength(first, start)
}

// unusual looks past a label, which ends at the given place, for the rarer ways
// to write a node: a space before the label, and a word with odd spacing,
// spaces inside it or a bare bracket for text. If it finds a word it adds it,
// and returns the place after the word's closing bracket.
func (s *scanner) unusual(label tree.Sym, at int) (_ tree.Sym, end int, isWord bool) {
	text := s.text
	if label == 0 {
		start := at
		for start < len(text) && text[start] == ' ' {
			start++
		}
		if start == len(text) || delimiter[text[start]] {
			return 0, at, false
		}
		at = tokenEnd(text, start)
		label = tree.InternBytes(text[start:at])
	}
	if s.untagged {
		return label, at, false
	}
	end = at
	for end < len(text) && text[end] != '(' && text[end] != ')' {
		end++
	}
	word := bytes.TrimSpace(text[at:end])
	if len(word) == 0 && end == at+1 && text[at] == ' ' && end+1 < len(text) && text[end+1] == ')' && !tree.Wrappers.Has(label) {
		word, end = text[end:end+1], end+1
	}
	if len(word) == 0 || end == len(text) || text[end] != ')' || bytes.IndexByte(word, '\n') >= 0 {
		return label, at, false
	}
	s.line += bytes.Count(text[at:end], newline)
	s.words, s.tags = append(s.words, tree.InternBytes(word)), append(s.tags, label)
	return label, end + 1, true
}

func (s *scanner) unclosed(line int) *problem.Problem {
	return &problem.Problem{
		Line: line, Cause: fmt.Sprintf("the tree that starts here lacks %d closing bracket(s)", len(s.open)),
		Fix: "close it, or write a bracket inside a word as -LRB-",
	}
}

func (s *scanner) checkLength(first, line int) *problem.Problem {
	if len(s.words)-first > MaxWords {
		return tooLong(line)
	}
	return nil
}

func tooLong(line int) *problem.Problem {
	return &problem.Problem{Line: line, Cause: fmt.Sprintf("the sentence has over %d words", MaxWords), Fix: "split it"}
}

func tokenEnd(text []byte, at int) int {
	// No delimiter comes after the closing bracket in ASCII, so skip to the first byte that does not.
	if at+8 <= len(text) {
		eight := binary.LittleEndian.Uint64(text[at:])
		at += bits.TrailingZeros64((eight-(')'+1)*ones)&^eight&highs) / 8
	}
	for at < len(text) && !delimiter[text[at]] {
		at++
	}
	return at
}

// startsWrapper reports whether text opens with a wrapper's bracket.
func startsWrapper(text []byte) bool {
	if len(text) == 0 || text[0] != '(' {
		return false
	}
	return tree.Wrappers.Has(tree.InternBytes(text[1:tokenEnd(text, 1)]))
}
