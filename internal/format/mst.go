package format

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/tree"
)

// isMSTBlock reports whether the lines are a sentence in MSTParser's format:
// words, tags, perhaps labels, and heads.
func isMSTBlock(lines [][]byte) bool {
	if len(lines) != 3 && len(lines) != 4 {
		return false
	}
	heads := splitColumns(lines[len(lines)-1])
	return len(heads) == len(splitColumns(lines[0])) &&
		!slices.ContainsFunc(heads, func(head []byte) bool { return number(head) < 0 })
}

// An mstScanner reads MSTParser's format, in which a blank line ends each sentence.
type mstScanner struct{ sentences }

func (r *Reader) newMSTScanner() chunkScanner[tree.Sentence] { return &mstScanner{r.newSentences()} }

func (s *mstScanner) scan(out *part[tree.Sentence], text []byte, firstLine int) {
	const mostKept = 100 // lines, of which a sentence needs 4
	s.reset(out, text)
	var rows [][][]byte
	start := 0
	for lineNumber := firstLine; len(text) > 0 || len(rows) > 0; lineNumber++ {
		var line []byte
		line, text = cutLine(text)
		switch {
		case (len(line) == 0 || isMarkup(line)) && len(rows) > 0:
			s.sentence(rows, start)
			rows = rows[:0]
		case len(line) == 0, isMarkup(line), len(rows) == mostKept:
			out.strays++
		case len(rows) == 0:
			rows, start = append(rows, splitColumns(line)), lineNumber
		default:
			rows = append(rows, splitColumns(line))
		}
	}
	s.end()
}

func (s *mstScanner) sentence(rows [][][]byte, line int) {
	s.begin(line)
	if len(rows) != 3 && len(rows) != 4 {
		s.fail(line, "the sentence does not have 3 or 4 lines",
			"give lines of words, tags, labels if any, and heads, then a blank line")
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			s.fail(line+i, fmt.Sprintf("the line has %d items for %d words", len(row), len(rows[0])),
				"give one for each word")
		}
	}
	whole, last := !s.current.Failed, len(rows)-1
	for i, form := range rows[0] {
		w := tree.Word{Head: tree.NoHead}
		if whole {
			w.Tag = tree.InternBytes(rows[1][i])
			w.FineTag, w.Head = w.Tag, s.readHead(line+last, rows[last][i])
			if relation := tree.InternBytes(rows[2][i]); last == 3 && !noRelation.Has(relation) {
				w.Relation = relation
			}
		}
		s.add(line+last, w, form, nil)
	}
}
