package format

import (
	"bytes"
	"io"
	"strconv"
	"unicode"

	"github.com/corral/corral/internal/problem"
)

// Format is a file format.
type Format int

const (
	Unknown Format = iota
	Empty
	Penn
	TreeRecords // JSON Lines
	NBest
	Discbracket
	Export // Negra's
	TigerXML
	AlpinoXML
	CoNLLU
	CoNLLX
	CoNLL2008
	CoNLL2009
	CoreNLP
	Table // whose columns a header or Options.Columns names
	MaltTab
	MST
	DependencyRecords // JSON Lines
	Typed
)

func (f Format) String() string {
	return [...]string{
		"unknown", "empty", "Penn brackets", "JSON Lines", "n-best list", "discbracket", "Negra export", "TIGER-XML", "Alpino XML",
		"CoNLL-U", "CoNLL-X", "CoNLL-2008", "CoNLL-2009",
		"CoreNLP's CoNLL", "table", "Malt-TAB", "MSTParser", "JSON Lines", "typed dependencies",
	}[f]
}

// Dependencies reports whether the format holds dependencies.
func (f Format) Dependencies() bool { return f >= CoNLLU }

// Trees reports whether the format holds continuous trees, one for each sentence.
func (f Format) Trees() bool { return f == Penn || f == TreeRecords }

// HasRecords reports whether the format is JSON Lines.
func (f Format) HasRecords() bool { return f == TreeRecords || f == DependencyRecords }

// ScoresPunctuation reports whether the official scorer of gold in this format counts every word.
func (f Format) ScoresPunctuation() bool { return f == CoNLLU || f == CoNLL2008 || f == CoNLL2009 }

// hasColumns reports whether the format gives each word a line.
func (f Format) hasColumns() bool { return f >= CoNLLU && f <= MaltTab }

const (
	sampleBytes = 32 << 10
	sampleLines = 60
	maxSurveyed = 1 << 20 // bytes of the sample that are scanned
)

// Sniff returns the format of a file from its start, or Unknown if it cannot be read.
func Sniff(path string) Format {
	s, err := OpenText(path, path)
	if err != nil {
		return Unknown
	}
	defer s.Close()
	start, _ := io.ReadAll(io.LimitReader(s, sampleBytes))
	if bytes.HasPrefix(start, []byte("{")) { // records may be long
		more, _ := io.ReadAll(io.LimitReader(s, maxSurveyed))
		start = append(start, more...)
	}
	return Detect(start)
}

// Detect returns the format that most of the first lines of text are in.
// CoNLL-U counts as CoNLL-X here; a Reader tells them apart.
func Detect(text []byte) Format {
	if format := detectDiscontinuous(text); format != Unknown {
		return format
	}
	start := text
	var votes [Typed + 1]int
	var block [][]byte // the lines since the last blank one
	blocks, mstBlocks, markup := 0, 0, 0
	for seen := 0; len(text) > 0 && seen < sampleLines; {
		var line []byte
		line, text = cutLine(text)
		switch {
		case seen == 0 && isHeader(line), bytes.HasPrefix(line, []byte(globalColumnsName)):
			return Table
		case isMarkup(line), isFence(line):
			markup, line = markup+1, nil
		case len(line) > 0 && (!isComment(line) || len(block) > 0):
			seen++
			votes[lineFormat(line)]++
			block = append(block, line)
		}
		if len(block) > 0 && (len(line) == 0 || len(text) == 0) {
			blocks++
			if isMSTBlock(block) {
				mstBlocks++
			}
			block = block[:0]
		}
	}
	switch {
	case blocks == 0 && len(block) == 0 && markup == 0:
		return Empty
	case 2*mstBlocks > blocks:
		return MST
	case votes[NBest] > 0 && 2*votes[NBest] >= votes[Penn] && votes[CoNLLX]+votes[MaltTab] == 0:
		return NBest
	}
	best := Unknown
	votes[Unknown], votes[NBest] = 0, 0
	for format, n := range votes {
		if n > votes[best] {
			best = Format(format)
		}
	}
	if best == TreeRecords {
		sample := sampleRecords(start, nil)
		return sample.format(sample.candidates())
	}
	return best
}

func isHeader(line []byte) bool {
	_, found := headerLayout(line)
	return found
}

func lineFormat(line []byte) Format {
	if isRecord(line) {
		return TreeRecords // of either kind
	}
	first, last := line[0], line[len(line)-1]
	square := first == '[' && last == ']' && !bytes.Contains(line, []byte(`",`)) // and no JSON list
	if (first == '(' && last == ')' || square) && !bytes.Contains(line, tab) {
		return Penn
	}
	columns := splitRow(line[:min(len(line), 4096)])
	name := nameLength(line)
	_, scoreErr := strconv.ParseFloat(string(columns[0]), 64)
	scored := scoreErr == nil && number(columns[0]) < 0
	if name > 0 && !scored && bytes.Count(line, []byte("(")) > 1 && (last == ')' || last == '>') && !isTypedLine(line) {
		return Penn
	}
	switch format := rowFormat(columns, bytes.Contains(line, tab) || isPiped(line)); {
	case format != Unknown && format != Table:
		return format
	case isTypedLine(line):
		return Typed
	case (len(columns) == 3 || len(columns) == 4) && number(columns[2]) >= 0 && !bytes.Contains(line, bars):
		return MaltTab
	case first == '(' || isFailureMark(line):
		return Penn
	case first == '[' && len(line) > 1 && unicode.IsUpper(rune(line[1])) && !bytes.Contains(line, []byte("]")):
		return Penn // the first line of a tree in square brackets
	case scoreErr == nil && (len(columns) == 1 || last == ')'), isScoreLine(line):
		return NBest
	default:
		return format
	}
}

// rowFormat returns the format of a line that starts with the number of a word.
func rowFormat(columns [][]byte, tabbed bool) Format {
	id, _, _ := bytes.Cut(columns[0], []byte("-"))
	isNumber := func(column int) bool { return column < len(columns) && number(columns[column]) >= 0 }
	switch n := len(columns); {
	case n < 5 || number(id) <= 0:
		return Unknown
	case n >= 8 && isNumber(6) && !isNumber(7):
		return CoNLLX
	case n >= 10 && isNumber(8) && !isNumber(9) && !isEmptyColumn(columns[9]):
		return CoNLL2008
	case n >= 12 && (isNumber(8) || isNumber(9)):
		return CoNLL2009
	case n >= 8 && tabbed:
		return CoNLLX
	case n == 7 && isNumber(5):
		return CoreNLP
	case tabbed:
		return Table
	}
	return Unknown
}

// unusable says why a file of the given format and start cannot be read.
func unusable(name string, format Format, text []byte) problem.Problem {
	p := problem.Problem{File: name}
	switch format {
	case Empty:
		p.Cause, p.Fix = "the file holds no sentence", "check that it was written in full"
	case NBest:
		p.Cause = "this is an n-best list, where one parse for each sentence is due"
		p.Fix = "name it under nbest or, if it has one tree for each sentence, remove the numbers before the trees"
	default:
		line, number := firstLine(text)
		p.Line, p.Quote = number, Snippet(string(line))
		p.Cause = "this is neither bracketed trees nor a known dependency format"
		p.Fix = "give Penn brackets, or CoNLL columns separated by tabs"
	}
	return p
}
