package format

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Discontinuous reports whether the format holds trees whose phrases may have gaps.
func (f Format) Discontinuous() bool { return f >= Discbracket && f <= AlpinoXML }

// detectDiscontinuous returns the format of discontinuous trees that text starts in, or Unknown.
func detectDiscontinuous(text []byte) Format {
	isXML := bytes.HasPrefix(bytes.TrimLeft(text, " \t\r\n\ufeff"), []byte("<"))
	switch {
	case isXML && findElement(text, alpinoSentence) >= 0:
		return AlpinoXML
	case isXML && findElement(text, tigerSentence) >= 0 && findElement(text, "terminals") >= 0:
		return TigerXML
	case isExport(text):
		return Export
	case isDiscbracket(text):
		return Discbracket
	}
	return Unknown
}

// surveyDiscontinuous learns the labels and words of the sample, which help to read an output in Penn brackets.
func (r *Reader) surveyDiscontinuous() {
	r.style = pennStyle{known: r.options.Gold, mend: r.options.Mend}
	if r.options.Role != Gold {
		return
	}
	_, newScanner := r.discontinuousScanner()
	for _, t := range scanSample(r, newScanner()).Sentences {
		r.info.learn([]tree.Tree{t.Nested})
	}
}

// Discontinuous returns the trees as they are written, from a file in any format
// of trees. Those of Penn brackets simply have no gaps.
func (r *Reader) Discontinuous() tree.Stream[tree.Discontinuous] {
	if !r.format.Trees() && !r.format.Discontinuous() {
		return failedStream[tree.Discontinuous]{r.wrongKind("dependencies", "trees")}
	}
	if r.format == TreeRecords {
		return &answerStream{name: r.name, trees: r.Trees()}
	}
	starts, newScanner := r.discontinuousScanner()
	return newStream(r, starts, newScanner)
}

func (r *Reader) discontinuousScanner() (startTest, func() chunkScanner[tree.Discontinuous]) {
	switch r.format {
	case Export:
		return startsExportSentence, newExportScanner
	case TigerXML:
		return startsElement(tigerSentence), newTigerScanner
	case AlpinoXML:
		return startsElement(alpinoSentence), newAlpinoScanner
	}
	return r.style.starts(), r.newDiscbracketScanner
}

// notContinuous is the error of reading discontinuous trees as continuous ones.
func (r *Reader) notContinuous() problem.Problem {
	p := problem.Problem{
		File:  r.name,
		Cause: fmt.Sprintf("this file holds discontinuous trees (%s) where continuous ones are due", r.format),
		Fix:   "give continuous trees in Penn brackets",
	}
	if r.options.Role == Submission {
		p.Fix = "score it against discontinuous gold, or under the preset discontinuous"
	}
	return p
}

// addDiscontinuous adds a sentence that starts on the given line. With a fault, it is a failed parse.
func addDiscontinuous(out *part[tree.Discontinuous], t tree.Discontinuous, line int, fault *problem.Problem) {
	if fault == nil && len(t.Places) > MaxWords {
		fault = tooLong(line)
	}
	if fault == nil && len(t.Nested.Nodes) > MaxWords+MaxDepth {
		fault = &problem.Problem{Line: line, Cause: fmt.Sprintf("the tree has over %d phrases", MaxWords+MaxDepth), Fix: "split it"}
	}
	if fault != nil {
		t = tree.Discontinuous{Nested: noParse(line)}
		fault.Sentence = len(out.Sentences) + 1
		out.report(*fault)
	}
	out.Sentences = append(out.Sentences, t)
}

// nestedTree ends the sentence of a nester.
func nestedTree(n *tree.Nester, line int) (tree.Discontinuous, *problem.Problem) {
	t, ok := n.Tree(line)
	if !ok {
		return t, &problem.Problem{
			Line: line, Cause: "in the sentence that starts here, a phrase is its own ancestor",
			Fix: "check the parents of its phrases",
		}
	}
	return t, nil
}

// unescapeBrackets undoes the way in which disco-dop writes a bracket inside a word.
func unescapeBrackets(word string) string {
	return strings.ReplaceAll(strings.ReplaceAll(word, "#LRB#", "("), "#RRB#", ")")
}

// internWord returns the symbol of a word of a discontinuous tree.
func internWord(word []byte) tree.Sym {
	if bytes.IndexByte(word, '#') < 0 {
		return tree.InternBytes(word)
	}
	return tree.Intern(unescapeBrackets(string(word)))
}
