package format

import (
	"bytes"
	"fmt"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Negra's export format gives a line to each word and then to each phrase. The
// columns are the word or the phrase's number, in version 4 the lemma, the tag or
// label, morphology, function and parent. Further pairs are secondary edges.
//
//	#BOS 1
//	Er     PPER   --  SB  500
//	lacht  VVFIN  --  HD  500
//	#500   S      --  --  0
//	#EOS 1

// firstPhraseNumber is where the numbers of phrases start.
const firstPhraseNumber = 500

// isKeyword reports whether a line starts with a keyword such as #BOS.
func isKeyword(line []byte, keyword string) bool {
	rest, found := bytes.CutPrefix(line, []byte(keyword))
	return found && (len(rest) == 0 || rest[0] <= ' ')
}

func startsExportSentence(_, line []byte) bool { return isKeyword(line, "#BOS") }

// isExport reports whether a sentence or a table of the export format comes before any other text but comments.
func isExport(text []byte) bool {
	for len(text) > 0 {
		var line []byte
		line, text = cutLine(text)
		if isKeyword(line, "#BOS") || isKeyword(line, "#BOT") {
			return true
		}
		if len(line) > 0 && line[0] != '#' && line[0] != '%' {
			break
		}
	}
	return false
}

// An exportRow is the line of a word or a phrase.
type exportRow struct {
	first, label []byte
	parent       int32
	line         int
	handle       int32
}

type exportScanner struct {
	nester  tree.Nester
	fields  [][]byte
	rows    []exportRow
	phrases map[int32]int32 // handles by number

	start int // the line of the open sentence's #BOS, or 0
	fault *problem.Problem
}

func newExportScanner() chunkScanner[tree.Discontinuous] {
	return &exportScanner{phrases: map[int32]int32{}}
}

func (s *exportScanner) scan(out *part[tree.Discontinuous], text []byte, at int) {
	s.nester.Reset()
	inTable := false // between #BOT and #EOT, which list tags and the like
	stray := false   // the line before belongs to no sentence
	for ; len(text) > 0; at++ {
		var line []byte
		line, text = cutLine(text)
		switch {
		case len(line) == 0 || bytes.HasPrefix(line, []byte("%%")):
		case isKeyword(line, "#BOS"):
			s.endUnfinished(out)
			s.start, inTable, stray = at, false, false
		case isKeyword(line, "#EOS") && s.start > 0:
			s.end(out)
		case s.start > 0:
			s.addRow(line, at)
		case isKeyword(line, "#BOT"), isKeyword(line, "#EOT"):
			inTable = isKeyword(line, "#BOT")
		case inTable || isKeyword(line, "#FORMAT"):
		default:
			out.strays++
			if !stray {
				out.report(problem.Problem{
					Line: at, Cause: "this line is outside any sentence", Quote: Snippet(string(line)),
					Fix: "remove it, or put a #BOS line before it",
				})
			}
			stray = true
		}
	}
	s.endUnfinished(out)
}

// split cuts a line at its runs of tabs or, if those give too few columns, of spaces too. It drops a comment.
func (s *exportScanner) split(line []byte) {
	if comment := bytes.Index(line, []byte("%%")); comment > 0 && line[comment-1] <= ' ' {
		line = line[:comment]
	}
	s.fields = s.fields[:0]
	for field := range bytes.SplitSeq(line, tab) {
		if trimmed := bytes.Trim(field, " "); len(trimmed) > 0 {
			s.fields = append(s.fields, trimmed)
		}
	}
	if s.parent() < 0 {
		s.fields = append(s.fields[:0], bytes.FieldsFunc(line, func(r rune) bool { return r <= ' ' })...)
	}
}

// labelColumn tells the versions apart: with a lemma, the number of columns is even.
func (s *exportScanner) labelColumn() int { return 2 - len(s.fields)%2 }

// parent returns the number in the parent's column, or -1.
func (s *exportScanner) parent() int32 {
	if len(s.fields) < 5 {
		return -1
	}
	return number(s.fields[s.labelColumn()+3])
}

func (s *exportScanner) addRow(line []byte, at int) {
	if s.fault != nil {
		return
	}
	s.split(line)
	if s.parent() < 0 {
		s.fault = &problem.Problem{
			Line: at, Cause: "this line has no number in the column of its parent", Quote: Snippet(string(line)),
			Fix: "give the word, maybe a lemma, the tag, morphology, function and parent, with -- for an empty column",
		}
		return
	}
	s.rows = append(s.rows, exportRow{first: s.fields[0], label: s.fields[s.labelColumn()], parent: s.parent(), line: at})
}

// endUnfinished ends the open sentence, if there is one, as a failed parse.
func (s *exportScanner) endUnfinished(out *part[tree.Discontinuous]) {
	if s.start > 0 {
		s.fault = &problem.Problem{
			Line: s.start, Cause: "the sentence that starts here has no #EOS line",
			Fix: "add it, and check that the file was written in full",
		}
		s.end(out)
	}
}

func (s *exportScanner) end(out *part[tree.Discontinuous]) {
	var t tree.Discontinuous
	if s.fault == nil {
		t, s.fault = s.tree()
	}
	addDiscontinuous(out, t, s.start, s.fault)
	clear(s.rows)
	s.start, s.fault, s.rows = 0, nil, s.rows[:0]
}

// phraseNumber returns the number in a phrase's first column, or -1.
func phraseNumber(first []byte) int32 {
	if n := number(first[1:]); first[0] == '#' && n >= firstPhraseNumber {
		return n
	}
	return -1
}

func (s *exportScanner) tree() (tree.Discontinuous, *problem.Problem) {
	// A word may look like a phrase's number, but the phrases come last.
	words := len(s.rows)
	for words > 0 && phraseNumber(s.rows[words-1].first) >= 0 {
		words--
	}
	s.nester.Start()
	clear(s.phrases)
	s.phrases[0] = tree.Top
	for i := range s.rows {
		row := &s.rows[i]
		if i < words {
			row.handle = s.nester.Word(internWord(row.first), tree.InternBytes(row.label))
			continue
		}
		n := phraseNumber(row.first)
		if _, taken := s.phrases[n]; taken {
			return tree.Discontinuous{}, &problem.Problem{
				Line: row.line, Cause: fmt.Sprintf("a second phrase has the number %d", n), Fix: "give each phrase its own",
			}
		}
		row.handle = s.nester.Phrase(tree.InternBytes(row.label))
		s.phrases[n] = row.handle
	}
	for _, row := range s.rows {
		parent, known := s.phrases[row.parent]
		if !known {
			return tree.Discontinuous{}, &problem.Problem{
				Line: row.line, Cause: fmt.Sprintf("the parent %d is no phrase of the sentence", row.parent),
				Fix: fmt.Sprintf("add a line for #%d after the words, or give 0 for the top", row.parent),
			}
		}
		s.nester.Attach(row.handle, parent)
	}
	return nestedTree(&s.nester, s.start)
}
