package manifest

import "github.com/corral/corral/internal/timing"

// A shape says what YAML may stand in one place. It can allow a single value,
// a list and a mapping at once. The checker and the JSON Schema both read it.
type shape struct {
	scalar   scalar
	choices  []string // for a text: the words allowed, in any case
	min, max float64  // for a number

	item *shape // of a list

	keys  []key  // of a mapping with fixed keys
	entry *shape // of a mapping with free keys
}

// scalar is a kind of single value.
type scalar int

const (
	noScalar scalar = iota
	textScalar
	pathScalar
	wholeScalar
	numberScalar
	flagScalar
	durationScalar
)

// A key is one key of a mapping.
type key struct {
	name  string
	shape *shape
	doc   string
}

func text() *shape                 { return &shape{scalar: textScalar} }
func filePath() *shape             { return &shape{scalar: pathScalar} }
func flag() *shape                 { return &shape{scalar: flagScalar} }
func duration() *shape             { return &shape{scalar: durationScalar} }
func oneOf(words ...string) *shape { return &shape{scalar: textScalar, choices: words} }
func listOf(item *shape) *shape    { return &shape{item: item} }
func mapOf(entry *shape) *shape    { return &shape{entry: entry} }
func record(keys ...key) *shape    { return &shape{keys: keys} }

func whole(min, max float64) *shape  { return &shape{scalar: wholeScalar, min: min, max: max} }
func number(min, max float64) *shape { return &shape{scalar: numberScalar, min: min, max: max} }

// measured is a time or a speed, within the range that a chart can hold.
func measured() *shape { return number(timing.Least, timing.Most) }

// orList also allows a list of what s allows.
func (s *shape) orList() *shape { return s.or(listOf(s)) }

// or also allows the list or mapping that other allows.
func (s *shape) or(other *shape) *shape {
	both := *s
	if other.item != nil {
		both.item = other.item
	} else {
		both.keys, both.entry = other.keys, other.entry
	}
	return &both
}

func (s *shape) allowsMapping() bool { return s.keys != nil || s.entry != nil }

// at returns the shape under a key, or nil if the key is unknown.
func (s *shape) at(name string) *shape {
	for _, k := range s.keys {
		if k.name == name {
			return k.shape
		}
	}
	return s.entry
}

func (s *shape) keyNames() []string {
	names := make([]string, len(s.keys))
	for i, k := range s.keys {
		names[i] = k.name
	}
	return names
}
