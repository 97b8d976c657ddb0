package manifest

import (
	"encoding/json"
)

// A schema is the part of JSON Schema, draft 7, that shapes need.
type schema struct {
	Draft       string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Maximum     *float64           `json:"maximum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Patterns    map[string]bool    `json:"patternProperties,omitempty"`
	Others      json.RawMessage    `json:"additionalProperties,omitempty"` // false, or a schema
}

// Schema returns a JSON Schema of the manifest, for editors. It is made from
// the same shapes that the loader checks against.
func Schema() []byte {
	root := manifestShape().schema()
	root.Draft, root.Title = "http://json-schema.org/draft-07/schema#", "Corral manifest"
	root.Patterns = map[string]bool{"^" + sparePrefix: true}
	text, _ := json.MarshalIndent(root, "", "  ") // every field has a JSON form
	return append(text, '\n')
}

func (s *shape) schema() *schema {
	forms := s.scalarSchemas()
	if s.item != nil {
		forms = append(forms, &schema{Type: []string{"array"}, Items: s.item.schema()})
	}
	if s.allowsMapping() {
		mapping := &schema{Type: []string{"object"}, Properties: map[string]*schema{}, Others: json.RawMessage("false")}
		for _, k := range s.keys {
			mapping.Properties[k.name] = k.shape.schema()
			mapping.Properties[k.name].Description = k.doc
		}
		if s.entry != nil {
			mapping.Others, _ = json.Marshal(s.entry.schema())
		}
		forms = append(forms, mapping)
	}
	if len(forms) == 1 {
		return forms[0]
	}
	return &schema{AnyOf: forms}
}

func (s *shape) scalarSchemas() []*schema {
	switch {
	case s.scalar == noScalar:
		return nil
	case s.choices != nil:
		return []*schema{{Enum: s.choices}}
	case s.scalar == flagScalar:
		return []*schema{{Type: []string{"boolean"}}, {Enum: []string{"yes", "no", "on", "off"}}}
	case s.scalar == wholeScalar:
		return []*schema{{Type: []string{"integer"}, Minimum: &s.min, Maximum: &s.max}}
	case s.scalar == numberScalar:
		return []*schema{{Type: []string{"number"}, Minimum: &s.min, Maximum: &s.max}}
	case s.scalar == textScalar:
		return []*schema{{Type: []string{"string", "number", "boolean"}}} // the loader takes 1.10 and no as text
	}
	return []*schema{{Type: []string{"string", "number"}}}
}
