package manifest

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/spell"
)

// maxSeconds is the longest duration: a year.
const maxSeconds = 365 * 24 * 3600

// read stores a scalar in v, and reports whether s allows it. It goes by the
// text as written, not by YAML's guess at its type, so no and 1.10 stay text
// where text is due.
func (s *shape) read(written string, v *value) bool {
	word := strings.TrimSpace(written)
	switch s.scalar {
	case textScalar:
		if s.choices == nil {
			v.scalar = written
			return true
		}
		if i := slices.IndexFunc(s.choices, func(c string) bool { return strings.EqualFold(c, word) }); i >= 0 {
			v.scalar = s.choices[i]
		}
	case pathScalar:
		v.scalar = word
	case flagScalar:
		switch strings.ToLower(word) {
		case "true", "yes", "on":
			v.scalar = "true"
		case "false", "no", "off":
			v.scalar = "false"
		}
	case wholeScalar, numberScalar:
		n, err := strconv.ParseFloat(strings.ReplaceAll(word, "_", ""), 64)
		if err == nil && s.min <= n && n <= s.max && (s.scalar == numberScalar || n == math.Trunc(n)) {
			v.scalar, v.number = word, n
		}
	case durationScalar:
		d, err := time.ParseDuration(strings.ReplaceAll(word, " ", ""))
		if err != nil {
			d, _ = time.ParseDuration(word + "s")
		}
		if d > 0 && d.Seconds() <= maxSeconds {
			v.scalar, v.number = word, d.Seconds()
		}
	}
	return v.scalar != ""
}

// describe says what s allows, to follow "must be".
func (s *shape) describe() string {
	var kinds []string
	if s.scalar != noScalar {
		kinds = append(kinds, s.describeScalar())
	}
	if s.item != nil {
		kinds = append(kinds, "a list")
	}
	if s.allowsMapping() {
		kinds = append(kinds, "a mapping")
	}
	return strings.Join(kinds, " or ")
}

func (s *shape) describeScalar() string {
	switch {
	case s.choices != nil:
		return "a known name"
	case s.scalar == pathScalar:
		return "a path"
	case s.scalar == flagScalar:
		return "true or false"
	case s.scalar == durationScalar:
		return "a length of time"
	case s.scalar == wholeScalar:
		return fmt.Sprintf("a whole number from %.0f to %.0f", s.min, s.max)
	case s.scalar == numberScalar:
		return fmt.Sprintf("a number from %s to %.0f", strconv.FormatFloat(s.min, 'f', -1, 64), s.max)
	}
	return "text"
}

// fix returns a way out for a node that s does not allow.
func (s *shape) fix(node *yaml.Node) string {
	isScalar := node.Kind == yaml.ScalarNode
	switch {
	case s.choices != nil:
		return spell.Fix(node.Value, s.choices)
	case s.scalar == wholeScalar || s.scalar == numberScalar:
		if strings.Contains(node.Value, ",") {
			return "write it without commas, with a point before any decimals"
		}
		return "write such a number, without a unit"
	case s.scalar == durationScalar:
		return "write seconds, or a time such as 90s, 10m or 2h"
	case s.scalar == flagScalar:
		return "write true or false"
	case s.scalar != noScalar && !isScalar:
		return "give one value, in quotes if it holds a colon or starts with [ or {"
	case s.scalar != noScalar:
		return "fill it in, or remove the key"
	case isScalar && strings.Contains(node.Value, ":"):
		return "put a space after each key's colon"
	case s.item != nil && !s.allowsMapping():
		return `start each item with "- "`
	case s.keys != nil:
		return "write key: value, with keys from " + strings.Join(s.keyNames(), ", ")
	}
	return "write it as {key: value}"
}

func describeNode(node *yaml.Node) string {
	switch node.Kind {
	case yaml.SequenceNode:
		return "a list"
	case yaml.MappingNode:
		return "a mapping"
	}
	return format.Snippet(node.Value)
}
