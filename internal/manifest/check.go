package manifest

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/spell"
)

// faults collects the problems of one manifest.
type faults struct {
	problems problem.List
	seen     map[problem.Problem]bool // a pattern or a grid would repeat its faults
}

func (f *faults) add(p problem.Problem) {
	if f.seen == nil {
		f.seen = map[problem.Problem]bool{}
	}
	if !f.seen[p] {
		f.seen[p] = true
		f.problems = append(f.problems, p)
	}
}

// fail records an error.
func (f *faults) fail(line int, fix, cause string, args ...any) {
	f.add(problem.Problem{Line: line, Cause: fmt.Sprintf(cause, args...), Fix: fix})
}

// warn records a warning.
func (f *faults) warn(line int, fix, cause string, args ...any) {
	f.add(problem.Problem{Severity: problem.Warning, Line: line, Cause: fmt.Sprintf(cause, args...), Fix: fix})
}

// A checker turns YAML into values. It visits an anchored node once for each
// shape, however many aliases name it.
type checker struct {
	*faults
	values map[visit]*value
	merged map[*yaml.Node][]pair
}

type visit struct {
	node  *yaml.Node
	shape *shape
}

// A pair is a key and its value, unchecked.
type pair struct{ key, value *yaml.Node }

func check(root *yaml.Node, f *faults) *value {
	c := checker{f, map[visit]*value{}, map[*yaml.Node][]pair{}}
	return c.value(root, manifestShape(), "the manifest")
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// value checks a node, which messages call name.
func (c checker) value(node *yaml.Node, s *shape, name string) *value {
	node = resolved(node)
	if v, done := c.values[visit{node, s}]; done {
		return v
	}
	v := &value{line: node.Line}
	c.values[visit{node, s}] = v
	switch {
	case isBarePlaceholder(node) && (s.scalar == textScalar || s.scalar == pathScalar):
		v.faulty = true
		c.add(needsQuotes(node.Line, "{"+node.Content[0].Value+"}"))
	case node.Kind == yaml.ScalarNode && s.read(node.Value, v):
		if s.scalar == textScalar && isCutAtNumber(node) {
			c.warn(node.Line, "put the text in quotes, or a space after the #", "%s is only %q, since # starts a comment", name, node.Value)
		}
	case node.Kind == yaml.SequenceNode && s.item != nil:
		c.list(node, s, name, v)
	case node.Kind == yaml.MappingNode && s.allowsMapping():
		c.mapping(node, s, name, v)
	default:
		v.faulty = true
		c.fail(node.Line, s.fix(node), "%s must be %s, not %s", name, s.describe(), describeNode(node))
	}
	return v
}

func (c checker) list(node *yaml.Node, s *shape, name string, v *value) {
	v.items = []*value{}
	for _, child := range node.Content {
		if isNull(child) && child.Value == "" {
			continue // a dash with nothing after it
		}
		if item := c.value(child, s.item, "each item of "+name); item.sound() {
			v.items = append(v.items, item)
		} else {
			v.faulty = true
		}
	}
}

func (c checker) mapping(node *yaml.Node, s *shape, name string, v *value) {
	for _, p := range c.pairs(node) {
		key := p.key.Value
		if s == manifestShape() && strings.HasPrefix(key, sparePrefix) {
			continue
		}
		if s.at(key) == nil {
			// Standing in for the key that was meant spares the errors that its absence would bring.
			if meant, near := c.unknownKey(p.key, s, name); near {
				v.entries = append(v.entries, entry{meant, p.key.Line, &value{line: p.key.Line, faulty: true}})
			}
		} else if !isNull(p.value) || s.entry != nil && p.value.Value != "" {
			v.entries = append(v.entries, entry{key, p.key.Line, c.value(p.value, s.at(key), key)})
		} else if s.entry != nil { // as in {T:210} and {news: 1,200}
			v.faulty = true
			c.fail(p.key.Line, "write key: value, with a space after the colon and no comma in a number", "%q in %s has no value", key, name)
		}
	}
}

func (c checker) unknownKey(key *yaml.Node, s *shape, name string) (meant string, near bool) {
	meant, near = spell.Nearest(key.Value, s.keyNames())
	fix := spell.Fix(key.Value, s.keyNames())
	if before, _, found := strings.Cut(key.Value, ":"); found && s.at(before) != nil {
		fix = "put a space after the colon"
	} else if home := homeOf(key.Value, manifestShape(), "at the top level"); home != "" && !near {
		fix = "it belongs " + home
	}
	c.fail(key.Line, fix, "unknown key %q in %s", key.Value, strings.Replace(name, "each item", "an item", 1))
	return meant, near
}

// homeOf says where under s, which stands at place, a key is known; "" if nowhere.
func homeOf(name string, s *shape, place string) string {
	if s.item != nil && s.keys == nil {
		return homeOf(name, s.item, strings.Replace(place, "under", "in an item of", 1))
	}
	if slices.Contains(s.keyNames(), name) {
		return place
	}
	for _, k := range s.keys {
		if home := homeOf(name, k.shape, "under "+k.name); home != "" {
			return home
		}
	}
	return ""
}

// pairs returns a mapping's own pairs, and then those that it merges in with <<.
func (c checker) pairs(node *yaml.Node) []pair {
	if pairs, done := c.merged[node]; done {
		return pairs
	}
	c.merged[node] = nil // a mapping may merge itself
	var pairs, inherited []pair
	lines := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		p := pair{resolved(node.Content[i]), resolved(node.Content[i+1])}
		switch first := lines[p.key.Value]; {
		case p.key.Tag == "!!merge":
			inherited = append(inherited, c.inherit(p.value)...)
		case p.key.Kind != yaml.ScalarNode:
			c.fail(p.key.Line, "put it in quotes", "a key must be text, not %s", describeNode(p.key))
		case first > 0:
			c.fail(p.key.Line, `remove one, or start a new item with "- "`, "the key %q is given twice, first on line %d", p.key.Value, first)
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
	c.merged[node] = pairs
	return pairs
}

func (c checker) inherit(node *yaml.Node) []pair {
	sources := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		sources = node.Content
	}
	var pairs []pair
	for _, source := range sources {
		if source = resolved(source); source.Kind == yaml.MappingNode {
			pairs = append(pairs, c.pairs(source)...)
		} else {
			c.fail(source.Line, "name a mapping's anchor, as in <<: *defaults", "<< cannot merge %s", describeNode(source))
		}
	}
	return pairs
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

// isCutAtNumber reports whether YAML took the end of a text such as Task #3 for a comment.
func isCutAtNumber(node *yaml.Node) bool {
	return node.Style == 0 && len(node.LineComment) > 1 && unicode.IsDigit(rune(node.LineComment[1]))
}

// isBarePlaceholder reports whether node is a {name} that YAML took for a mapping.
func isBarePlaceholder(node *yaml.Node) bool {
	return node.Kind == yaml.MappingNode && node.Style&yaml.FlowStyle != 0 && len(node.Content) == 2 &&
		isNull(node.Content[1]) && node.Content[1].Value == "" && placeholder().MatchString("{"+node.Content[0].Value+"}")
}
