package manifest

// This file is about YAML itself: slips of syntax, aliases and merges.

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
)

// maxSyntaxErrors is how many broken lines are reported before giving up.
const maxSyntaxErrors = 20

// parseYAML returns the one YAML document of text, or nil if there is none to
// check. A line with a common slip is reported and mended, so that the same
// run finds the faults that follow it.
func (l *loader) parseYAML(text []byte) *yaml.Node {
	lines := strings.SplitAfter(unpasted(string(text)), "\n")
	for range maxSyntaxErrors {
		documents, err := decode(lines)
		if err == nil {
			return l.only(documents)
		}
		at := brokenLine(lines, err)
		p, mended := diagnose(at+1, lines[at], err)
		l.add(p)
		if mended == "" {
			break
		}
		lines[at] = mended
	}
	return nil
}

// unpasted undoes what copying from a web page does to a manifest: no-break
// spaces before a line's first value, and a Markdown fence around it all.
func unpasted(text string) string {
	if strings.Contains(text, "\u00a0") {
		lead := regexp.MustCompile(`(?m)^[ \x{a0}-]*([\w.-]+:[ \x{a0}]*)?`)
		text = lead.ReplaceAllStringFunc(text, strings.NewReplacer("\u00a0", " ").Replace)
	}
	if strings.HasPrefix(text, "```") {
		text = regexp.MustCompile("(?m)^```\\w*").ReplaceAllString(text, "")
	}
	return text
}

// decode returns the documents that are not empty.
func decode(lines []string) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(strings.Join(lines, "")))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return nil, err
		}
		if len(document.Content) > 0 && !isNull(document.Content[0]) {
			documents = append(documents, document.Content[0])
		}
	}
}

func (l *loader) only(documents []*yaml.Node) *yaml.Node {
	if len(documents) == 0 {
		l.fail(0, "list corpora and parsers, or let gen init write them", "the manifest is empty")
		return nil
	}
	if len(documents) > 1 {
		l.fail(documents[1].Line, "remove the --- above it", "a second YAML document starts here")
	}
	return documents[0]
}

// brokenLine returns the index of the line at fault. The YAML library names
// the start of the enclosing block, or no line; the fault is on the first line
// by which the text already fails in the same way.
func brokenLine(lines []string, err error) int {
	return sort.Search(len(lines)-1, func(last int) bool {
		_, early := decode(lines[:last+1])
		return early != nil && early.Error() == err.Error()
	})
}

// diagnose explains a broken line. If it knows the slip, it also returns the line without it.
func diagnose(number int, line string, err error) (p problem.Problem, mended string) {
	cause := regexp.MustCompile(`^yaml: (line \d+: )?`).ReplaceAllString(err.Error(), "")
	p = problem.Problem{Line: number, Cause: "this is not valid YAML: " + cause}
	p.Quote = format.Snippet(strings.TrimSpace(line))
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t-"))]
	plain := regexp.MustCompile(`^[\s-]*(?:[\w.-]+: +)?([^\s"'].*?)\s*(?:\s#.*)?\s*$`).FindStringSubmatchIndex(line)
	braced := regexp.MustCompile(`(?:: +|- +|[\[,] *)((?:[^\s,\[\]{}"']*\{[\w-]+\})+[^\s,\[\]{}"']*)`).
		FindStringSubmatchIndex(line)
	quoted := func(at []int) string { return line[:at[2]] + strconv.Quote(line[at[2]:at[3]]) + line[at[3]:] }
	switch {
	case strings.Contains(indent, "\t"):
		p.Cause, p.Fix = "a tab indents this line, which YAML does not allow", "indent with spaces"
	case strings.Contains(cause, "escape") || strings.Contains(cause, "hexdecimal"):
		p.Cause, p.Fix = "a backslash between double quotes starts an escape", "write paths with /, or use single quotes"
		mended = strings.ReplaceAll(line, `\`, "/")
	case braced != nil && (line[braced[2]] == '{' || strings.ContainsAny(line[:braced[2]], "[{")):
		return needsQuotes(number, line[braced[2]:braced[3]]), quoted(braced)
	case plain != nil && strings.Contains("*@`%", line[plain[2]:plain[2]+1]) && !strings.Contains(cause, "unknown anchor"):
		p.Cause, p.Fix = fmt.Sprintf("a value that starts with %c needs quotes", line[plain[2]]), "put it in quotes"
		mended = quoted(plain)
	case plain != nil && strings.Contains(cause, "mapping values") && strings.Contains(line[plain[2]:plain[3]], ": "):
		p.Cause, p.Fix = "a value that holds a colon and a space needs quotes", "put it in quotes"
		mended = quoted(plain)
	case strings.Contains(cause, "unknown anchor"):
		p.Fix = "define the anchor above with &, or put a value that starts with * in quotes"
	default:
		p.Fix = "check the indentation here, and that quotes and brackets are closed"
	}
	return p, mended
}

func needsQuotes(line int, path string) problem.Problem {
	cause := "a path that starts with { needs quotes"
	if !strings.HasPrefix(path, "{") {
		cause = "a path that holds { needs quotes inside [ ] or { }"
	}
	return problem.Problem{Line: line, Cause: cause, Fix: fmt.Sprintf("write %q", path)}
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

type pair struct{ key, value *yaml.Node }

// pairs returns a mapping's own pairs, and then those that it merges in with <<.
func (l *loader) pairs(node *yaml.Node) []pair {
	pairs, done := l.merged[node]
	if done {
		return pairs
	}
	l.merged[node] = nil // A mapping may merge itself.
	var inherited []pair
	lines := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		p := pair{resolved(node.Content[i]), resolved(node.Content[i+1])}
		first := lines[p.key.Value]
		switch {
		case p.key.Tag == "!!merge":
			inherited = append(inherited, l.inherit(p.value)...)
		case p.key.Kind != yaml.ScalarNode:
			l.fail(p.key.Line, "put it in quotes", "a key must be text, not %s", describe(p.key))
		case first > 0:
			l.fail(p.key.Line, `remove one, or start a new item with "- "`,
				"the key %q is given twice, first on line %d", p.key.Value, first)
		default:
			lines[p.key.Value] = p.key.Line
			pairs = append(pairs, p)
		}
	}
	for _, p := range inherited {
		if lines[p.key.Value] == 0 {
			lines[p.key.Value] = p.key.Line
			pairs = append(pairs, p)
		}
	}
	l.merged[node] = pairs
	return pairs
}

func (l *loader) inherit(node *yaml.Node) []pair {
	sources := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		sources = node.Content
	}
	var pairs []pair
	for _, source := range sources {
		source = resolved(source)
		if source.Kind == yaml.MappingNode {
			pairs = append(pairs, l.pairs(source)...)
		} else {
			l.fail(source.Line, "name a mapping's anchor, as in <<: *defaults", "<< cannot merge %s", describe(source))
		}
	}
	return pairs
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

func isBlank(node *yaml.Node) bool { return isNull(node) && node.Value == "" }

// isCutAtNumber reports whether YAML took the end of a text such as Task #3 for a comment.
func isCutAtNumber(node *yaml.Node) bool {
	return node.Style == 0 && len(node.LineComment) > 1 && unicode.IsDigit(rune(node.LineComment[1]))
}

// isBarePlaceholder reports whether node is a {name} that YAML took for a mapping.
func isBarePlaceholder(node *yaml.Node) bool {
	return node.Kind == yaml.MappingNode && node.Style&yaml.FlowStyle != 0 && len(node.Content) == 2 &&
		isBlank(node.Content[1]) && placeholder().MatchString("{"+node.Content[0].Value+"}")
}
