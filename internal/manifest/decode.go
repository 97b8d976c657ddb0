package manifest

// This file reads YAML into the declared structs. It turns each field's type into a shape, which both reads a node
// and describes itself, to the user in messages and to editors in the JSON Schema.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/spell"
)

const (
	sparePrefix = "x-"      // starts the top-level keys that are ignored, so that they can hold anchors
	maxValues   = 2_000_000 // in one manifest, where an alias counts as all that it stands for
)

// A mapping has free keys, like a map, but keeps their order and lines.
type mapping[T any] []struct {
	Key   string
	Line  int
	Value T
}

// An either holds a single value, or else Many is not nil. Any struct without keys is read in this way.
type either[One, Many any] struct {
	One  One
	Many Many
}

// A place says where and how a field was given. The zero place is that of a field that was not.
type place struct {
	key    string
	line   int
	faulty bool // it was already reported as wrong, and is empty or lacks the wrong parts
	node   *yaml.Node
}

func (p place) given() bool { return p.line > 0 }
func (p place) sound() bool { return p.given() && !p.faulty }

// at returns the place of a field or an entry, which is known by its address.
func (l *loader) at(pointer any) place { return l.places[pointer] }

// A shape is the one or two forms that YAML may take in one position, each for another kind of node.
type shape []form

type form struct {
	kind   yaml.Kind
	what   string                  // follows "must be"
	fix    func(*yaml.Node) string // the way out for a node that does not fit
	schema schema
	isText bool

	// read stores a node, which messages call name, and reports whether it is sound. A scalar is read as written, not
	// by YAML's guess at its type, so no and 1.10 stay text where text is due.
	read func(node *yaml.Node, name string, into reflect.Value) bool
}

// read stores a node and its place, reports whatever is wrong with it, and says whether nothing was.
func (l *loader) read(s shape, node *yaml.Node, name string, into reflect.Value) (sound bool) {
	node = resolved(node)
	defer func() { l.places[into.Addr().Interface()] = place{name, node.Line, !sound, node} }()
	l.values++
	if l.values > maxValues {
		l.fail(0, "use patterns in place of aliases", "with its aliases, the manifest has over %d values", maxValues)
		return false
	}
	if s[0].isText && isBarePlaceholder(node) {
		l.add(needsQuotes(node.Line, "{"+node.Content[0].Value+"}"))
		return false
	}
	var allowed []string
	for _, f := range s {
		if f.kind == node.Kind {
			sound = f.read(node, name, into)
			if sound || f.kind != yaml.ScalarNode { // A list or mapping has reported the faults inside it.
				return sound
			}
		}
		allowed = append(allowed, f.what)
	}
	fix := s[0].fix(node)
	if s[0].kind != yaml.ScalarNode && strings.Contains(node.Value, ":") {
		fix = "put a space after each key's colon"
	}
	l.fail(node.Line, fix, "%s must be %s, not %s", name, strings.Join(allowed, " or "), describe(node))
	return false
}

func describe(node *yaml.Node) string {
	switch node.Kind {
	case yaml.SequenceNode:
		return "a list"
	case yaml.MappingNode:
		return "a mapping"
	}
	return format.Snippet(node.Value)
}

// shapeOf returns the shape of a type under a field's tag. For messages, home says where the type stands.
func (l *loader) shapeOf(t reflect.Type, tag reflect.StructTag, home string) shape {
	switch {
	case t == reflect.TypeFor[path]() || t == reflect.TypeFor[File]():
		return shape{l.pathForm()}
	case t == reflect.TypeFor[time.Duration]():
		return shape{durationForm()}
	case t == reflect.TypeFor[Analyses]():
		return l.analysesShape(home)
	case t.Kind() == reflect.Bool:
		return shape{flagForm(reflect.Value.SetBool)}
	case t.Kind() == reflect.Int || t.Kind() == reflect.Float64:
		return shape{numberForm(t.Kind() == reflect.Int, cmp.Or(tag.Get("range"), "0 2147483647"))}
	case t.Kind() == reflect.String && l.choices(tag) != nil:
		return shape{choiceForm(l.choices(tag))}
	case t.Kind() == reflect.String:
		return shape{l.textForm(tag.Get("idof"))}
	case t.Kind() == reflect.Map:
		return shape{l.mappingForm(l.shapeOf(t.Elem(), "", home), l.choices(tag))}
	case strings.HasPrefix(t.Name(), "mapping["):
		return shape{l.mappingForm(l.shapeOf(t.Elem().Field(2).Type, tag, home), nil)}
	case t.Kind() == reflect.Array:
		return shape{l.pairForm(tag.Get("idof"))}
	case t.Kind() == reflect.Slice:
		return l.listShape(l.shapeOf(t.Elem(), tag, strings.Replace(home, "under", "in an item of", 1)))
	case len(keyFields(t)) > 0:
		return shape{l.recordForm(l.keysOf(t, home))}
	}
	one := l.shapeOf(t.Field(0).Type, cmp.Or(t.Field(0).Tag, tag), home)
	many := l.shapeOf(t.Field(1).Type, tag, home)
	return shape{one[0].inField(0), many[len(many)-1].inField(1)}
}

// inField returns a form that reads into a field of what it is given.
func (f form) inField(index ...int) form {
	read := f.read
	f.read = func(node *yaml.Node, name string, into reflect.Value) bool {
		return read(node, name, into.FieldByIndex(index))
	}
	return f
}

// choices returns the words that a tag allows, or nil if it allows any.
func (l *loader) choices(tag reflect.StructTag) []string {
	switch {
	case tag.Get("oneof") != "":
		return strings.Fields(tag.Get("oneof"))
	case tag.Get("among") == "Builtins":
		return slices.Concat([]string{"pcfg", "easy-first"}, floors)
	case tag.Get("among") != "":
		return reflect.ValueOf(l.names).FieldByName(tag.Get("among")).Interface().([]string)
	}
	return nil
}

func always(fix string) func(*yaml.Node) string { return func(*yaml.Node) string { return fix } }

// textForm reads any text. If idOf is not empty, the text is later checked to be an id of that kind.
func (l *loader) textForm(idOf string) form {
	f := form{kind: yaml.ScalarNode, what: "text", isText: true, schema: ofType("string", "number", "boolean")}
	f.fix = func(node *yaml.Node) string {
		if node.Kind == yaml.ScalarNode {
			return "fill it in, or remove the key"
		}
		return "give one value, in quotes if it holds a colon or starts with [ or {"
	}
	f.read = func(node *yaml.Node, name string, into reflect.Value) bool {
		if isCutAtNumber(node) {
			l.warn(node.Line, "put the text in quotes, or a space after the #",
				"%s is only %q, since # starts a comment", name, node.Value)
		}
		if idOf != "" && node.Value != "" {
			l.references = append(l.references, reference{idOf, node.Value, node.Line})
		}
		into.SetString(node.Value)
		return true
	}
	return f
}

// pathForm reads a path, or a File, which must exist.
func (l *loader) pathForm() form {
	f := l.textForm("")
	f.what, f.schema = "a path", ofType("string", "number")
	f.read = func(node *yaml.Node, _ string, into reflect.Value) bool {
		p := path{strings.TrimSpace(node.Value), node.Line}
		if p.text == "" {
			return false
		}
		if into.Type() == reflect.TypeFor[File]() {
			into.Set(reflect.ValueOf(l.oneFile(p, nil)))
		} else {
			into.Set(reflect.ValueOf(p))
		}
		return true
	}
	return f
}

// spelling returns the one of names that word is, in any case, or "".
func spelling(word string, names []string) string {
	for _, name := range names {
		if strings.EqualFold(name, strings.TrimSpace(word)) {
			return name
		}
	}
	return ""
}

func choiceForm(choices []string) form {
	f := form{kind: yaml.ScalarNode, what: "a known name", schema: schema{Enum: choices}}
	f.fix = func(node *yaml.Node) string { return spell.Fix(node.Value, choices) }
	f.read = func(node *yaml.Node, _ string, into reflect.Value) bool {
		choice := spelling(node.Value, choices)
		into.SetString(cmp.Or(choice, into.String()))
		return choice != ""
	}
	return f
}

func flagForm(set func(into reflect.Value, on bool)) form {
	f := form{kind: yaml.ScalarNode, what: "true or false", fix: always("write true or false")}
	f.schema.AnyOf = []schema{ofType("boolean"), {Enum: []string{"yes", "no", "on", "off"}}}
	f.read = func(node *yaml.Node, _ string, into reflect.Value) bool {
		on := spelling(node.Value, []string{"true", "yes", "on"}) != ""
		set(into, on)
		return on || spelling(node.Value, []string{"false", "no", "off"}) != ""
	}
	return f
}

func numberForm(whole bool, bounds string) form {
	var low, high float64
	fmt.Sscan(bounds, &low, &high)
	f := form{kind: yaml.ScalarNode, what: "a number", schema: ofType("number")}
	if whole {
		f.what, f.schema = "a whole number", ofType("integer")
	}
	f.what += fmt.Sprintf(" from %s to %.0f", strconv.FormatFloat(low, 'f', -1, 64), high)
	f.schema.Minimum, f.schema.Maximum = &low, &high
	f.fix = func(node *yaml.Node) string {
		if strings.Contains(node.Value, ",") {
			return "write it without commas, with a point before any decimals"
		}
		return "write such a number, without a unit"
	}
	f.read = func(node *yaml.Node, _ string, into reflect.Value) bool {
		n, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(node.Value), "_", ""), 64)
		into.Set(reflect.ValueOf(n).Convert(into.Type()))
		return err == nil && low <= n && n <= high && (!whole || n == math.Trunc(n))
	}
	return f
}

func durationForm() form {
	const year = 365 * 24 * time.Hour
	f := form{kind: yaml.ScalarNode, what: "a length of time", schema: ofType("string", "number")}
	f.fix = always("write seconds, or a time such as 90s, 10m or 2h")
	f.read = func(node *yaml.Node, _ string, into reflect.Value) bool {
		text := strings.ReplaceAll(node.Value, " ", "")
		d, err := time.ParseDuration(text)
		if err != nil {
			d, _ = time.ParseDuration(text + "s")
		}
		into.SetInt(int64(d))
		return 0 < d && d <= year
	}
	return f
}

// listShape reads a list into a slice, less its faulty items. A single value may stand for a list of one.
func (l *loader) listShape(item shape) shape {
	many := form{kind: yaml.SequenceNode, what: "a list", fix: always(`start each item with "- "`)}
	many.schema = schema{Type: []string{"array"}, Items: new(item.schema())}
	many.read = func(node *yaml.Node, name string, into reflect.Value) bool {
		// A dash with nothing after it is no item.
		items := list.Without(node.Content, isBlank)
		return fillSlice(into, len(items), func(i int, element reflect.Value) bool {
			return l.read(item, items[i], "each item of "+name, element)
		})
	}
	if item[0].kind != yaml.ScalarNode {
		return shape{many}
	}
	single := item[0]
	single.read = func(node *yaml.Node, name string, into reflect.Value) bool {
		sound := fillSlice(into, 1, func(_ int, element reflect.Value) bool { return item[0].read(node, name, element) })
		if node.Value == "" {
			into.SetZero()
		}
		return sound
	}
	return shape{single, many}
}

// fillSlice makes a slice of the n elements that read finds sound, and reports whether all are. They are read where
// they will stay, since their places go by their addresses.
func fillSlice(slice reflect.Value, n int, read func(i int, element reflect.Value) bool) bool {
	slice.Set(reflect.MakeSlice(slice.Type(), n, n))
	kept := 0
	for i := range n {
		slice.Index(kept).SetZero()
		if read(i, slice.Index(kept)) {
			kept++
		}
	}
	slice.SetLen(kept)
	return kept == n
}

// namesForm reads a list of names, and leaves it to store what they mean.
func (l *loader) namesForm(name shape, store func(names []string, line int, into reflect.Value) bool) form {
	f := l.listShape(name)[1]
	read := f.read
	f.read = func(node *yaml.Node, name string, into reflect.Value) bool {
		var names []string
		return read(node, name, reflect.ValueOf(&names).Elem()) && store(names, node.Line, into)
	}
	return f
}

// pairForm reads two different ids.
func (l *loader) pairForm(idOf string) form {
	return l.namesForm(shape{l.textForm(idOf)}, func(ids []string, line int, into reflect.Value) bool {
		if len(ids) != 2 || ids[0] == ids[1] {
			l.fail(line, "write it as [first, second]", "a pair must name two different %ss", idOf)
			return false
		}
		into.Set(reflect.ValueOf([2]string(ids)))
		return true
	})
}

// mappingForm reads into a map or a mapping, less its faulty values. If keys is not nil, only those are allowed.
func (l *loader) mappingForm(value shape, keys []string) form {
	f := form{kind: yaml.MappingNode, what: "a mapping", fix: always("write it as {key: value}")}
	f.schema = schema{Type: []string{"object"}, Others: value.schema()}
	if keys != nil {
		f.schema.Keys = &schema{Enum: keys}
	}
	readValue := func(p pair, name string, into reflect.Value) bool {
		switch {
		case keys != nil && !slices.Contains(keys, p.key.Value):
			l.unknownKey(p.key, keys, name)
		case keys != nil && isNull(p.value):
		case isBlank(p.value): // as in {T:210} and {news: 1,200}
			l.fail(p.key.Line, "write key: value, with a space after the colon and no comma in a number",
				"%q in %s has no value", p.key.Value, name)
		default:
			return l.read(value, p.value, p.key.Value, into)
		}
		return false
	}
	f.read = func(node *yaml.Node, name string, into reflect.Value) bool {
		pairs := l.pairs(node)
		if into.Kind() == reflect.Slice {
			return fillSlice(into, len(pairs), func(i int, element reflect.Value) bool {
				element.FieldByName("Key").SetString(pairs[i].key.Value)
				element.FieldByName("Line").SetInt(int64(pairs[i].key.Line))
				return readValue(pairs[i], name, element.FieldByName("Value"))
			})
		}
		into.Set(reflect.MakeMap(into.Type()))
		for _, p := range pairs {
			element := reflect.New(into.Type().Elem()).Elem()
			if readValue(p, name, element) {
				into.SetMapIndex(reflect.ValueOf(p.key.Value), element)
			}
		}
		return into.Len() == len(pairs)
	}
	return f
}

// A key is one key of a record: a mapping whose keys are fixed.
type key struct {
	name, doc string
	shape     shape
	index     []int // of its field
}

// keyFields returns the fields of a struct that declare keys.
func keyFields(t reflect.Type) []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return f.Tag.Get("doc") == "" })
}

func (l *loader) keysOf(t reflect.Type, home string) []key {
	wordStart := regexp.MustCompile(`([a-z])([A-Z])`)
	fields := keyFields(t)
	keys := make([]key, len(fields))
	for i, f := range fields {
		name := cmp.Or(f.Tag.Get("key"), strings.ToLower(wordStart.ReplaceAllString(f.Name, "${1}_$2")))
		l.homes[name] = cmp.Or(l.homes[name], home)
		keys[i] = key{name, f.Tag.Get("doc"), l.shapeOf(f.Type, f.Tag, "under "+name), f.Index}
	}
	return keys
}

func keyNames(keys []key) []string {
	return list.Map(keys, func(k key) string { return k.name })
}

// recordForm reads into a struct. It is sound even if some of its fields are not.
func (l *loader) recordForm(keys []key) form {
	names := keyNames(keys)
	f := form{kind: yaml.MappingNode, what: "a mapping"}
	f.fix = always("write key: value, with keys from " + strings.Join(names, ", "))
	f.schema = schema{Type: []string{"object"}, Properties: map[string]schema{}, Others: false}
	for _, k := range keys {
		property := k.shape.schema()
		property.Description = k.doc
		f.schema.Properties[k.name] = property
	}
	f.read = func(node *yaml.Node, name string, into reflect.Value) bool {
		for _, p := range l.pairs(node) {
			i := slices.Index(names, p.key.Value)
			switch {
			case name == topLevel && strings.HasPrefix(p.key.Value, sparePrefix):
			case i < 0:
				// To take the key that was meant as given spares the errors that its absence would bring.
				meant := slices.Index(names, l.unknownKey(p.key, names, name))
				if meant >= 0 {
					field := into.FieldByIndex(keys[meant].index).Addr().Interface()
					l.places[field] = cmp.Or(l.at(field), place{key: names[meant], line: p.key.Line, faulty: true})
				}
			case !isNull(p.value):
				field := into.FieldByIndex(keys[i].index)
				l.read(keys[i].shape, p.value, p.key.Value, field)
				if field.Kind() == reflect.String {
					field.SetString(strings.TrimSpace(field.String()))
				}
			}
		}
		return true
	}
	return f
}

// unknownKey reports a key, and returns the one of names that was probably meant, or "".
func (l *loader) unknownKey(key *yaml.Node, names []string, name string) string {
	meant, near := spell.Nearest(key.Value, names)
	fix := spell.Fix(key.Value, names)
	before, _, hasColon := strings.Cut(key.Value, ":")
	if hasColon && slices.Contains(names, before) {
		fix = "put a space after the colon"
	} else if !near && l.homes[key.Value] != "" {
		fix = "it belongs " + l.homes[key.Value]
	}
	l.fail(key.Line, fix, "unknown key %q in %s", key.Value, strings.Replace(name, "each item", "an item", 1))
	if !near {
		return ""
	}
	return meant
}

// analysesShape reads a mapping from each analysis to a flag or its settings, or a list of the only analyses to run.
func (l *loader) analysesShape(home string) shape {
	off := func(into reflect.Value) map[string]bool { return into.Interface().(Analyses).Off }
	keys := l.keysOf(reflect.TypeFor[Analyses](), home)
	for _, name := range l.names.Analyses {
		if !slices.Contains(keyNames(keys), name) {
			l.homes[name] = cmp.Or(l.homes[name], home)
			keys = append(keys, key{name: name, doc: "false switches this analysis off."})
		}
	}
	for i, k := range keys {
		// The flag belongs to no field, so each key reads into the whole struct.
		keys[i].index = nil
		keys[i].shape = shape{flagForm(func(into reflect.Value, on bool) { off(into)[k.name] = !on })}
		if k.shape != nil {
			keys[i].shape = append(keys[i].shape, k.shape[0].inField(k.index...))
		}
	}
	only := l.namesForm(shape{choiceForm(keyNames(keys))}, func(chosen []string, _ int, into reflect.Value) bool {
		for _, k := range keys {
			off(into)[k.name] = !slices.Contains(chosen, k.name)
		}
		return true
	})
	return shape{l.recordForm(keys), only}
}

// A schema is the part of JSON Schema, draft 7, that shapes need.
type schema struct {
	Draft       string            `json:"$schema,omitempty"`
	Title       string            `json:"title,omitempty"`
	Description string            `json:"description,omitempty"`
	AnyOf       []schema          `json:"anyOf,omitempty"`
	Type        []string          `json:"type,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Minimum     *float64          `json:"minimum,omitempty"`
	Maximum     *float64          `json:"maximum,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	Keys        *schema           `json:"propertyNames,omitempty"`
	Patterns    map[string]bool   `json:"patternProperties,omitempty"`
	Others      any               `json:"additionalProperties,omitempty"` // false, or a schema
}

func ofType(types ...string) schema { return schema{Type: types} }

func (s shape) schema() schema {
	if len(s) == 1 {
		return s[0].schema
	}
	return schema{AnyOf: []schema{s[0].schema, s[1].schema}}
}

// Schema returns a JSON Schema of the manifest, for editors.
func Schema(names Names) []byte {
	root := newLoader(DefaultName, names).shape.schema()
	root.Draft, root.Title = "http://json-schema.org/draft-07/schema#", "Corral manifest"
	root.Patterns = map[string]bool{"^" + sparePrefix: true}
	text, _ := json.MarshalIndent(root, "", "  ") // Every schema has a JSON form.
	return append(text, '\n')
}
