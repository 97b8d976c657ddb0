package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corral/corral/internal/list"
)

// A value is checked YAML: a scalar, a list or a mapping. A nil value stands
// for a key that is not given, and reads as empty.
type value struct {
	line    int
	faulty  bool   // given, but already reported as wrong; it reads as empty
	scalar  string // as written, or the right spelling of a choice
	number  float64
	items   []*value
	entries []entry // in the manifest's order
}

// An entry is one key of a mapping, with its value.
type entry struct {
	key  string
	line int
	*value
}

func (v *value) get(key string) *value {
	for _, e := range v.all() {
		if e.key == key {
			return e.value
		}
	}
	return nil
}

// sound reports whether v is given and has the right shape.
func (v *value) sound() bool { return v != nil && !v.faulty }

func (v *value) text() string {
	if v == nil {
		return ""
	}
	return v.scalar
}

func (v *value) textOr(fallback string) string {
	return cmp.Or(strings.TrimSpace(v.text()), fallback)
}

// float returns a number, or a duration in seconds.
func (v *value) float() float64 {
	if v == nil {
		return 0
	}
	return v.number
}

func (v *value) intOr(fallback int) int {
	if !v.sound() {
		return fallback
	}
	return int(v.number)
}

func (v *value) isTrue() bool  { return v.text() == "true" }
func (v *value) isFalse() bool { return v.text() == "false" }

// list returns the items of a list; a scalar is a list of one.
func (v *value) list() []*value {
	switch {
	case v == nil:
		return nil
	case v.scalar != "":
		return []*value{v}
	}
	return v.items
}

func (v *value) texts() []string {
	var texts []string
	for _, item := range v.list() {
		texts = append(texts, item.scalar)
	}
	return texts
}

// all returns the entries of a mapping.
func (v *value) all() []entry {
	if v == nil {
		return nil
	}
	return v.entries
}

// without returns a mapping less one key.
func (v *value) without(key string) *value {
	return &value{line: v.line, entries: list.Without(v.entries, func(e entry) bool { return e.key == key })}
}

// overriddenBy returns a mapping with the keys of both, and the values and line of other.
func (v *value) overriddenBy(other *value) *value {
	both := &value{line: other.line, entries: slices.Clone(other.entries)}
	for _, e := range v.entries {
		if other.get(e.key) == nil {
			both.entries = append(both.entries, e)
		}
	}
	return both
}
