package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Scanner reads the text of a pattern for a recursive-descent parser.
//
// It keeps the first fault, and from then on stands at the end of the text. So
// a parser need not check for errors at each call: its loops end by themselves.
type Scanner struct {
	text string
	at   int // in bytes
	err  *Error
}

// NewScanner returns a scanner at the start of text.
func NewScanner(text string) *Scanner {
	s := &Scanner{text: text}
	if utf8.RuneCountInString(text) > MaxLength {
		s.Fail(0, fmt.Sprintf("the pattern is longer than %d characters", MaxLength), "split it into several")
	}
	return s
}

// Offset returns the scanner's place in the text, for Fail.
func (s *Scanner) Offset() int { return s.at }

// Rest returns the text that is not yet read.
func (s *Scanner) Rest() string { return s.text[s.at:] }

// Done reports whether the text is read, or a fault was found.
func (s *Scanner) Done() bool { return s.at == len(s.text) }

// Sees reports whether the rest starts with the token.
func (s *Scanner) Sees(token string) bool { return strings.HasPrefix(s.Rest(), token) }

// Take reads the token if it comes next, and reports whether it did.
func (s *Scanner) Take(token string) bool {
	if !s.Sees(token) {
		return false
	}
	s.at += len(token)
	return true
}

// While reads and returns the next characters that belong.
func (s *Scanner) While(belongs func(rune) bool) string {
	rest := s.Rest()
	length := len(rest) - len(strings.TrimLeftFunc(rest, belongs))
	s.at += length
	return rest[:length]
}

// Space reads and returns any white space.
func (s *Scanner) Space() string { return s.While(unicode.IsSpace) }

// Delimited reads text between two of the given mark, the first of which comes
// next. It returns what is between them as written. A backslash hides a mark.
func (s *Scanner) Delimited(mark byte) string {
	rest := s.Rest()
	for i := 1; i < len(rest) && rest[i] != '\n'; i++ {
		switch rest[i] {
		case '\\':
			i++
		case mark:
			s.at += i + 1
			return rest[1:i]
		}
	}
	s.Fail(s.at, fmt.Sprintf("this %c is never closed", mark), fmt.Sprintf("add a %c", mark))
	return ""
}

// Regexp compiles an expression that was read at the offset. After a fault it
// returns one that is of no use, but not nil.
func (s *Scanner) Regexp(offset int, expression string) *regexp.Regexp {
	compiled, err := regexp.Compile(expression)
	if err == nil {
		return compiled
	}
	cause := "this regular expression is malformed or unsupported"
	fault, ok := errors.AsType[*syntax.Error](err)
	if ok {
		cause = fmt.Sprintf("%s (%s: %s)", cause, fault.Code, fault.Expr)
	}
	s.Fail(offset, cause, "use the syntax of RE2, which has no look-around and no back-references")
	return regexp.MustCompile("")
}

// Fail records a fault at the offset, unless there is an earlier one.
func (s *Scanner) Fail(offset int, cause, fix string) {
	if s.err == nil {
		before := s.text[:offset]
		line := before[strings.LastIndexByte(before, '\n')+1:]
		s.err = &Error{
			Line:   strings.Count(before, "\n") + 1,
			Column: utf8.RuneCountInString(line) + 1,
			Cause:  cause,
			Fix:    fix,
		}
	}
	s.at = len(s.text)
}

// Expected records the fault that something else should have come next.
func (s *Scanner) Expected(what, fix string) {
	next := strings.Fields(s.Rest())
	if len(next) == 0 {
		end := len(strings.TrimRightFunc(s.text, unicode.IsSpace))
		s.Fail(end, "the pattern ends where "+what+" is due", fix)
		return
	}
	s.Fail(s.at, fmt.Sprintf("%.24q stands where %s is due", next[0], what), fix)
}

// Unsupported records the fault that the pattern uses a part of its language
// that is not implemented.
func (s *Scanner) Unsupported(offset int, what, fix string) {
	s.Fail(offset, what+" is not supported", fix)
}

// Close reads the bracket that closes the one at the offset.
func (s *Scanner) Close(offset int, bracket, fix string) {
	if s.Take(bracket) {
		return
	}
	if s.Done() && s.err == nil {
		s.Fail(offset, fmt.Sprintf("this %c is never closed", s.text[offset]), "add a "+bracket)
	}
	s.Expected(bracket, fix)
}

// Err returns the first fault, an *Error, or nil.
func (s *Scanner) Err() error {
	if s.err == nil {
		return nil
	}
	return s.err
}
