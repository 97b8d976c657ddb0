package format

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A scanner turns brackets into trees, which are slices of its three arrays.
type scanner struct {
	tokens   *shortTokens
	untagged bool
	text     []byte
	at, line int

	words, tags []tree.Sym
	nodes       []tree.Node
	open        []int32 // the unclosed nodes, by index in nodes
	unbalanced  bool    // that is the fault of the last tree
}

// noParse returns a failed parse on the given line.
func noParse(line int) tree.Tree { return tree.Tree{Line: line, Fault: tree.FaultNoParse} }

// reserve empties the arrays, and makes room in them.
func (s *scanner) reserve(words, nodes int) {
	s.words = slices.Grow(s.words[:0], words)
	s.tags = slices.Grow(s.tags[:0], words)
	s.nodes = slices.Grow(s.nodes[:0], nodes)
}

// tree reads one tree, up to the end of the line that closes it. Fragments on
// one line make one tree, unless each has a wrapper. With flush, a bracket in
// the first column ends the tree. A tree with a fault is a failed parse.
func (s *scanner) tree(flush bool) (tree.Tree, *problem.Problem) {
	first, firstNode, line := len(s.words), len(s.nodes), s.line
	fault := s.brackets(first, firstNode, flush)
	if fault != nil || len(s.words) == first {
		s.words, s.tags, s.nodes = s.words[:first], s.tags[:first], s.nodes[:firstNode]
		if fault != nil && s.unbalanced {
			return tree.Tree{Line: line, Fault: tree.FaultBrackets}, fault
		}
		return noParse(line), fault
	}
	end, endNode := len(s.words), len(s.nodes)
	return tree.Tree{
		Words: s.words[first:end:end], Tags: s.tags[first:end:end], Nodes: s.nodes[firstNode:endNode:endNode], Line: line,
	}, nil
}

func (s *scanner) brackets(first, firstNode int, flush bool) *problem.Problem {
	text, start := s.text, s.line
	s.open, s.unbalanced = s.open[:0], false
	for s.at < len(text) {
		var fault *problem.Problem
		switch c := text[s.at]; {
		case c == '(':
			if len(s.open) == 0 && len(s.nodes) > firstNode && startsWrapper(text[s.at:]) {
				return nil
			}
			fault = s.opening(first)
		case c == ')':
			fault = s.closing(first)
		case c == '\n':
			s.at, s.line = s.at+1, s.line+1
			if len(s.open) == 0 {
				return s.checkLength(first, start)
			}
			if s.at < len(text) && text[s.at] == '(' && (flush || startsWrapper(text[s.at:])) {
				return s.unclosed(start)
			}
		case delimiter[c]:
			s.at++
		default:
			fault = s.bareWord()
		}
		if fault != nil {
			return fault
		}
		s.usual(first)
	}
	if len(s.open) > 0 {
		return s.unclosed(start)
	}
	return s.checkLength(first, start)
}

// opening reads an opening bracket with its label, or a whole word.
func (s *scanner) opening(first int) *problem.Problem {
	label, length := s.tokens.read(s.text[s.at+1:])
	label, end, isWord := s.word(label, s.at+1+length)
	if s.at = end; isWord {
		return nil
	}
	if len(s.open) >= MaxDepth {
		return &problem.Problem{Line: s.line, Cause: fmt.Sprintf("the tree is nested over %d levels deep", MaxDepth), Fix: "check its brackets"}
	}
	s.open = append(s.open, int32(len(s.nodes)))
	s.nodes = append(s.nodes, tree.Node{Label: label, Start: int32(len(s.words) - first)})
	return nil
}

func (s *scanner) closing(first int) *problem.Problem {
	if len(s.open) == 0 {
		s.unbalanced = true
		return &problem.Problem{Line: s.line, Cause: "a ) closes no bracket", Fix: "remove it, or write a bracket inside a word as -RRB-"}
	}
	index := s.open[len(s.open)-1]
	s.at, s.open = s.at+1, s.open[:len(s.open)-1]
	if s.nodes[index].End = int32(len(s.words) - first); s.nodes[index].End == s.nodes[index].Start {
		s.nodes = s.nodes[:index]
	}
	return nil
}

func (s *scanner) bareWord() *problem.Problem {
	word, length := s.tokens.read(s.text[s.at:])
	if !s.untagged || len(s.open) == 0 {
		if len(bytes.TrimSpace(bytes.TrimPrefix(s.text[s.at:s.at+length], orderMark))) == 0 {
			s.at += length // a no-break space or the like
			return nil
		}
		if rest, _, _ := bytes.Cut(s.text[s.at:], newline); len(s.open) == 0 && isRemark(rest) {
			s.at += len(rest)
			return nil
		}
		return &problem.Problem{
			Line: s.line, Cause: "a word stands without a tag", Quote: Snippet(word.String()),
			Fix: "check the brackets before it, and write a bracket inside a word as -LRB- or -RRB-",
		}
	}
	s.words, s.tags, s.at = append(s.words, word), append(s.tags, 0), s.at+length
	return nil
}

// isRemark reports whether what follows a tree on its line is a score or a comment.
func isRemark(rest []byte) bool {
	_, err := strconv.ParseFloat(string(bytes.TrimSpace(rest)), 64)
	return err == nil || rest[0] == '#' && !bytes.ContainsAny(rest, "()")
}

// word looks past a label, which ends at the given place, for a word. It allows
// a space before the label, and a word with odd spacing, spaces inside it or a
// bare bracket for text. If it finds a word it adds it, and returns the place
// after the word's closing bracket.
func (s *scanner) word(label tree.Sym, at int) (_ tree.Sym, end int, isWord bool) {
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
	if label.String() == "$" && at < len(text) && text[at] == '(' { // the German tag for brackets and dashes
		end = tokenEnd(text, at+1)
		label, at = tree.InternBytes(text[at-1:end]), end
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
	s.unbalanced = true
	return &problem.Problem{
		Line: line, Cause: fmt.Sprintf("the tree that starts here lacks %s", numeral.Counted(len(s.open), "closing bracket", "closing brackets")),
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

// startsWrapper reports whether text opens with a wrapper's bracket.
func startsWrapper(text []byte) bool {
	if len(text) == 0 || text[0] != '(' {
		return false
	}
	return tree.Wrappers.Has(tree.InternBytes(text[1:tokenEnd(text, 1)]))
}
