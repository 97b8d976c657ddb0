package format

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Treebanks in XML are read one sentence's element at a time, and whatever stands
// between those is passed over. So a fault costs only its sentence, files may be
// joined end to end, and a document type is never read: no entity that it
// declares is expanded, and nothing that it names is opened.

// findElement returns where the first element with the given name starts, outside any comment, or -1.
func findElement(text []byte, name string) int {
	for at := 0; ; at++ {
		next := bytes.IndexByte(text[at:], '<')
		if next < 0 {
			return -1
		}
		at += next
		if opens(text[at:], name) {
			return at
		}
		if bytes.HasPrefix(text[at:], []byte("<!--")) {
			length := bytes.Index(text[at:], []byte("-->"))
			if length < 0 {
				return -1
			}
			at += length
		}
	}
}

// opens reports whether text starts with the opening tag of the named element.
func opens(text []byte, name string) bool {
	end := 1 + len(name)
	if len(text) <= end || text[0] != '<' || string(text[1:end]) != name {
		return false
	}
	return text[end] <= ' ' || text[end] == '>' || text[end] == '/'
}

// startsElement returns the startTest of a format whose sentences are the named elements.
func startsElement(name string) startTest {
	return func(before, line []byte) bool {
		if !opens(bytes.TrimLeft(line, " \t"), name) {
			return false
		}
		comment := bytes.LastIndex(before, []byte("<!--"))
		return comment < 0 || bytes.Contains(before[comment:], []byte("-->"))
	}
}

// An xmlSentence makes a tree from the elements of one sentence. A cause that is not "" is a fault.
type xmlSentence interface {
	start()
	open(element xml.StartElement) (cause string)
	close(name string)
	// nest hands the words and phrases to the nester.
	nest(n *tree.Nester) (cause string)
}

type xmlScanner struct {
	element  string // of a sentence
	sentence xmlSentence
	nester   tree.Nester
}

func (s *xmlScanner) scan(out *part[tree.Discontinuous], text []byte, line int) {
	s.nester.Reset()
	for at := findElement(text, s.element); at >= 0; {
		line += bytes.Count(text[:at], newline)
		text = text[at:]
		own := text
		at = findElement(text[1:], s.element)
		if at >= 0 {
			at++
			own = text[:at]
		}
		t, fault := s.tree(own, line)
		addDiscontinuous(out, t, line, fault)
	}
}

// tree reads the element that text starts with, which is on the given line.
func (s *xmlScanner) tree(text []byte, line int) (tree.Discontinuous, *problem.Problem) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	s.sentence.start()
	for depth, closed := 0, false; !closed; {
		token, err := decoder.Token()
		if err != nil {
			return tree.Discontinuous{}, malformedXML(err, line)
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			cause := s.sentence.open(token)
			if depth > MaxDepth {
				cause = fmt.Sprintf("the tree is nested over %d levels deep", MaxDepth)
			}
			if cause != "" {
				within, _ := decoder.InputPos()
				return tree.Discontinuous{}, &problem.Problem{Line: line + within - 1, Cause: cause, Fix: "mend this element"}
			}
		case xml.EndElement:
			depth--
			closed = depth == 0
			s.sentence.close(token.Name.Local)
		}
	}
	s.nester.Start()
	if cause := s.sentence.nest(&s.nester); cause != "" {
		return tree.Discontinuous{}, &problem.Problem{
			Line: line, Cause: "in the sentence that starts here, " + cause, Fix: "mend its elements",
		}
	}
	return nestedTree(&s.nester, line)
}

// malformedXML turns the decoder's error in a sentence that starts on the given line into a problem.
func malformedXML(err error, line int) *problem.Problem {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	if err == io.EOF || isSyntax && syntax.Msg == "unexpected EOF" {
		return &problem.Problem{
			Line: line, Cause: "the sentence that starts here is never closed", Fix: "check that it was written in full",
		}
	}
	fault := &problem.Problem{
		Line: line, Cause: "the XML is malformed", Quote: err.Error(),
		Fix: "check its tags, and write & as &amp; and < as &lt; (no entity that a file declares is expanded)",
	}
	if isSyntax {
		fault.Line, fault.Quote = line+syntax.Line-1, syntax.Msg
	}
	return fault
}

// attribute returns the value of an element's attribute, or "".
func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
