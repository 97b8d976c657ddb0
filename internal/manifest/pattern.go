package manifest

import (
	"maps"
	"regexp"
	"strings"
	"sync"
)

// The placeholders that every manifest knows.
const (
	corpusName = "corpus"
	parserName = "parser"
	runName    = "run"
)

// bindings are the values of placeholders, by name.
type bindings map[string]string

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[\pL\pN_.-]+\}`) })

// wildcard matches a placeholder or a piece of a glob.
var wildcard = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(placeholder().String() + `|\*+|\?|\[[^\]]+\]`)
})

func nameIn(braces string) string { return braces[1 : len(braces)-1] }

func holds(pattern, name string) bool { return strings.Contains(pattern, "{"+name+"}") }

func isGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

func (b bindings) with(name, value string) bindings {
	more := bindings{}
	maps.Copy(more, b)
	more[name] = value
	return more
}

// fill replaces the placeholders that b knows, and leaves the rest.
func (b bindings) fill(pattern string) string {
	return placeholder().ReplaceAllStringFunc(pattern, func(braces string) string {
		if value, known := b[nameIn(braces)]; known {
			return value
		}
		return braces
	})
}

// A matcher matches file names against one segment of a path.
type matcher struct {
	regexp *regexp.Regexp
	names  []string // the placeholder of each group
}

// matcher compiles a segment. Known placeholders stand for their values,
// whatever characters those hold, and the others for any text.
func (b bindings) matcher(segment string) matcher {
	var m matcher
	expr, end := "(?s)^", 0
	for _, at := range wildcard().FindAllStringIndex(segment, -1) {
		expr += regexp.QuoteMeta(segment[end:at[0]])
		end = at[1]
		switch piece := segment[at[0]:at[1]]; piece[0] {
		case '*':
			expr += ".*"
		case '?':
			expr += "."
		case '[':
			expr += classExpr(piece)
		default:
			if value, known := b[nameIn(piece)]; known {
				expr += regexp.QuoteMeta(string([]rune(value))) // a file's name need not be UTF-8, but an expression must
			} else {
				expr += "(.+)"
				m.names = append(m.names, nameIn(piece))
			}
		}
	}
	m.regexp = regexp.MustCompile(expr + regexp.QuoteMeta(segment[end:]) + "$")
	return m
}

// classExpr matches one character of a glob's [class], or the brackets as written.
func classExpr(class string) string {
	expr := strings.Replace(class, "[!", "[^", 1)
	if _, err := regexp.Compile(expr); err != nil {
		return regexp.QuoteMeta(class)
	}
	return "(?:" + expr + "|" + regexp.QuoteMeta(class) + ")"
}

// match returns b with the placeholders that a file name fills.
func (m matcher) match(name string, b bindings) (bindings, bool) {
	groups := m.regexp.FindStringSubmatch(name)
	if groups == nil {
		return nil, false
	}
	for i, placeholder := range m.names {
		if earlier, known := b[placeholder]; known && earlier != groups[i+1] {
			return nil, false
		}
		b = b.with(placeholder, groups[i+1])
	}
	return b, true
}
