package format

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A scanner turns brackets into trees, which are slices of its three arrays.
type scanner struct {
	style    pennStyle
	labels   *shortLabels
	text     []byte
	at, line int

	words, tags []tree.Sym
	nodes       []tree.Node
	spellings   [][]byte // scratch, for words that are interned together

	// Of the tree that is being read:
	leaves                      leafStyle
	open                        []int32          // the unclosed nodes, by index in nodes
	unbalanced                  bool             // that is its fault
	untagged                    bool             // it has words that seem to lack the tags of the file's others
	mayTakeBracket, tookBracket bool             // for a word, after a tag
	lone                        *problem.Problem // about the first bracket that may hold a word and no tag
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
	at, line := s.at, s.line
	s.mayTakeBracket, s.tookBracket = true, false
	t, fault := s.treeWith(s.style.leaves, flush)
	if s.unbalanced && s.tookBracket {
		// (X )) may be the word ")", or an empty bracket at the end of a phrase.
		s.at, s.line, s.mayTakeBracket = at, line, false
		t, fault = s.treeWith(s.style.leaves, flush)
	}
	if !s.untagged || s.style.known == nil {
		return t, fault
	}
	// An output may leave out the tags of only some sentences.
	endAt, endLine := s.at, s.line
	s.at, s.line = at, line
	again, faultAgain := s.treeWith(bareLeaves, flush)
	if faultAgain == nil || s.unbalanced {
		return again, faultAgain
	}
	s.at, s.line = endAt, endLine
	return t, fault
}

func (s *scanner) treeWith(leaves leafStyle, flush bool) (tree.Tree, *problem.Problem) {
	first, firstNode, line := len(s.words), len(s.nodes), s.line
	s.leaves, s.open, s.unbalanced, s.untagged, s.lone = leaves, s.open[:0], false, false, nil
	fault := s.brackets(first, firstNode, flush)
	if fault == nil && len(s.words) > first {
		fault = s.lone
	}
	if fault != nil || len(s.words) == first {
		s.words, s.tags, s.nodes = s.words[:first], s.tags[:first], s.nodes[:firstNode]
		if s.unbalanced {
			return tree.Tree{Line: line, Fault: tree.FaultBrackets}, fault
		}
		return noParse(line), fault
	}
	t := tree.Tree{
		Words: slices.Clip(s.words[first:]), Tags: slices.Clip(s.tags[first:]), Nodes: slices.Clip(s.nodes[firstNode:]),
		Line: line,
	}
	return s.style.finish(t, leaves), nil
}

// parse reads a tree that is the whole of text, which starts on the given line. It
// leaves the scanner's place as it was.
func (s *scanner) parse(text []byte, line int) (tree.Tree, *problem.Problem) {
	defer func(text []byte, at, line int) { s.text, s.at, s.line = text, at, line }(s.text, s.at, s.line)
	text = bytes.TrimSpace(text)
	if len(text) == 0 || isFailureMark(text) {
		return noParse(line), nil
	}
	s.text, s.at, s.line = text, 0, line
	return s.tree(false)
}

// mended takes the text of a tree with a fault. If the style allows, and adding or dropping
// closing brackets at its end removes the fault, it returns that tree and a note.
func (s *scanner) mended(text []byte, t tree.Tree, fault *problem.Problem) (tree.Tree, *problem.Problem) {
	if !s.style.mend {
		return t, fault
	}
	body := bytes.TrimRight(text, ") \t\r\n")
	open := bytes.Count(body, []byte("(")) - bytes.Count(body, []byte(")"))
	whole, faultAgain := s.parse(slices.Concat(body, bytes.Repeat([]byte(")"), max(open, 0))), t.Line)
	if faultAgain != nil || whole.Failed() {
		return t, fault
	}
	whole.Fault = tree.FaultBrackets
	return whole, &problem.Problem{
		Severity: problem.Note, Line: t.Line, Cause: "the closing brackets at the end of the tree were mended",
	}
}

func (s *scanner) brackets(first, firstNode int, flush bool) *problem.Problem {
	text, start := s.text, s.line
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
	if s.rawBracket() || s.leaves == bracketedLeaves && s.bracketedWord() {
		return nil
	}
	label := tree.Sym(0)
	s.at++
	if s.leaves != onlyLeaves {
		label = s.label()
	}
	if s.leaves == taggedLeaves && label != 0 && s.taggedWord(label) {
		return nil
	}
	if len(s.open) >= MaxDepth {
		return &problem.Problem{
			Line: s.line, Cause: fmt.Sprintf("the tree is nested over %d levels deep", MaxDepth),
			Fix: "check its brackets",
		}
	}
	s.open = append(s.open, int32(len(s.nodes)))
	s.nodes = append(s.nodes, tree.Node{Label: label, Start: int32(len(s.words) - first)})
	return nil
}

func (s *scanner) closing(first int) *problem.Problem {
	if len(s.open) == 0 {
		s.unbalanced = true
		return &problem.Problem{
			Line: s.line, Cause: "a ) closes no bracket",
			Fix: "remove it, or write a bracket inside a word as -RRB-",
		}
	}
	index := s.open[len(s.open)-1]
	s.at, s.open = s.at+1, s.open[:len(s.open)-1]
	node := &s.nodes[index]
	node.End = int32(len(s.words) - first)
	if node.End > node.Start {
		return nil
	}
	// A label in capitals with a space after it has lost what it held, as in (COMMENT ).
	label := node.Label.String()
	emptied := s.text[s.at-2] <= ' ' && len(label) > 1 && strings.Trim(label, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-") == ""
	if s.lone == nil && !emptied && !s.isLabel(node.Label) {
		s.lone = withoutTag(s.line, node.Label)
	}
	s.nodes = s.nodes[:index]
	return nil
}

// isLabel reports whether a token that is alone in its bracket is surely no word.
func (s *scanner) isLabel(token tree.Sym) bool {
	known := s.style.known
	return tree.Wrappers.Has(token) || token == tree.EmptyTag || isSpaceTag(token) ||
		isUsualPhrase(token) && tree.Lower.Of(token) != token || known != nil && known.phrases.Has(token)
}

func withoutTag(line int, word tree.Sym) *problem.Problem {
	return &problem.Problem{
		Line: line, Cause: "a word stands without a tag", Quote: Snippet(word.String()),
		Fix: "check the brackets before it, and write a bracket inside a word as -LRB- or -RRB-",
	}
}

func (s *scanner) add(word, tag tree.Sym) {
	s.words, s.tags = append(s.words, word), append(s.tags, tag)
}

// bareWord reads a token that neither starts a bracket nor follows a tag.
func (s *scanner) bareWord() *problem.Problem {
	length := tokenEnd(s.text, s.at) - s.at
	word := tree.InternBytes(s.text[s.at : s.at+length])
	if isBlank(bytes.TrimPrefix(s.text[s.at:s.at+length], orderMark)) {
		s.at += length // a no-break space or the like
		return nil
	}
	if len(s.open) == 0 {
		rest, _, _ := bytes.Cut(s.text[s.at:], newline)
		if !isRemark(bytes.TrimSpace(rest)) {
			return withoutTag(s.line, word)
		}
		s.at += len(rest)
		return nil
	}
	if s.leaves == taggedLeaves {
		s.untagged = true
		return withoutTag(s.line, word)
	}
	s.add(word, 0)
	s.at += length
	return nil
}

// isRemark reports whether what follows a tree on its line is a score, a comment or SGML.
func isRemark(rest []byte) bool {
	_, err := strconv.ParseFloat(string(rest), 64)
	return err == nil || rest[0] == '#' && !bytes.ContainsAny(rest, "()") || isMarkup(rest)
}

// label reads the label after an opening bracket, if there is one. Spaces may come before it.
func (s *scanner) label() tree.Sym {
	text, start := s.text, s.at
	for start < len(text) && text[start] == ' ' {
		start++
	}
	label, length := s.labels.read(text[start:])
	end := start + length
	if length == 1 && text[start] == '$' && end < len(text) && text[end] == '(' { // the German tag for brackets and dashes
		end = tokenEnd(text, end+1)
		label = tree.InternBytes(text[start:end])
	}
	if label != 0 {
		s.at = end
	}
	return label
}

// taggedWord reads the word after a tag and its closing bracket, if a word follows. The word
// may have odd spacing, hold spaces, or be a bare bracket.
func (s *scanner) taggedWord(tag tree.Sym) bool {
	rest := s.text[s.at:]
	end := bytes.IndexAny(rest, "()")
	if end < 0 {
		return false
	}
	word := bytes.TrimSpace(rest[:end])
	if (bytes.HasPrefix(rest, []byte(" ()")) || bytes.HasPrefix(rest, []byte(" ))"))) && s.takesBracket(tag) {
		word, end, s.tookBracket = rest[1:2], 2, true
	}
	if len(word) == 0 || bytes.IndexByte(word, '\n') >= 0 {
		return false
	}
	end += annotationsLength(rest[end:])
	if end == len(rest) || rest[end] != ')' {
		return false
	}
	if s.style.known != nil && s.style.known.hasOnlyAsPhrase(tag) && bytes.IndexByte(word, ' ') >= 0 {
		s.untagged = true
	}
	s.add(tree.InternBytes(word), tag)
	s.at, s.line = s.at+end+1, s.line+bytes.Count(rest[:end], newline)
	return true
}

// takesBracket reports whether a bare bracket after a label is its word, and not the end of an empty phrase.
func (s *scanner) takesBracket(label tree.Sym) bool {
	phrase := tree.Wrappers.Has(label) || isUsualPhrase(label) && label.String() != "X"
	return s.mayTakeBracket && !phrase && !isSpaceTag(label)
}

var lemmaNode = []byte("(lemma ")

// annotationsLength returns the length of the lemma and the like that may follow a word
// inside its bracket, as in the Greynir corpus: (no_ft hundar (lemma hundur)).
func annotationsLength(text []byte) int {
	rest := text
	for bytes.HasPrefix(rest, lemmaNode) || bytes.HasPrefix(rest, []byte("(exp_")) {
		_, rest, _ = bytes.Cut(rest, []byte(")"))
		rest = bytes.TrimLeft(rest, " \t\r\n")
	}
	return len(text) - len(rest)
}

// rawBracket reads a bracket that is printed as it is for a tag: (( () or () )).
func (s *scanner) rawBracket() bool {
	rest := s.text[s.at:]
	if len(s.open) == 0 || len(rest) < 5 || rest[2] != ' ' || rest[1] != '(' && rest[1] != ')' {
		return false
	}
	words := []string{"(", "[", "{", "-LRB-"}
	if rest[1] == ')' {
		words = []string{")", "]", "}", "-RRB-"}
	}
	for _, word := range words {
		if bytes.HasPrefix(rest[3:], []byte(word+")")) {
			s.add(tree.Intern(word), tree.Intern(words[len(words)-1]))
			s.at += len("(( )") + len(word)
			return true
		}
	}
	return false
}

// bracketedWord reads a word that has a bracket to itself: (dog), or (() for a bare bracket.
func (s *scanner) bracketedWord() bool {
	rest := s.text[s.at+1:]
	end := bytes.IndexAny(rest, "()\n")
	if end == 0 && len(rest) > 1 && rest[0] != '\n' && rest[1] == ')' {
		end = 1
	}
	if len(s.open) == 0 || end < 0 || rest[end] != ')' || isBlank(rest[:end]) {
		return false
	}
	// Right under a wrapper, (()) is the mark of a failed parse.
	if end == 1 && delimiter[rest[0]] && tree.Wrappers.Has(s.nodes[s.open[len(s.open)-1]].Label) {
		return false
	}
	s.add(tree.InternBytes(bytes.TrimSpace(rest[:end])), 0)
	s.at += end + 2
	return true
}

func (s *scanner) unclosed(line int) *problem.Problem {
	s.unbalanced = true
	return &problem.Problem{
		Line:  line,
		Cause: fmt.Sprintf("the tree that starts here lacks %s", numeral.Counted(len(s.open), "closing bracket", "closing brackets")),
		Fix:   "close it, or write a bracket inside a word as -LRB-",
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
