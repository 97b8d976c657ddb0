package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
)

func TestSchemaFileIsCurrent(t *testing.T) {
	stored := read(t, fixture.Path(t, "experiments.schema.json"))
	if strings.ReplaceAll(stored, "\r", "") != gen(t, "init", "--schema") {
		t.Error("run: go run ./cmd/gen init --schema > experiments.schema.json")
	}
}

func TestManualNamesEveryKey(t *testing.T) {
	type schema struct {
		Properties map[string]schema
		AnyOf      []schema
		Items      *schema
	}
	var root schema
	if err := json.Unmarshal([]byte(gen(t, "init", "--schema")), &root); err != nil {
		t.Fatal(err)
	}
	manual := read(t, fixture.Path(t, "docs/manifest.md"))
	var visit func(s schema)
	visit = func(s schema) {
		for key, inner := range s.Properties {
			if !strings.Contains(manual, "`"+key+"`") {
				t.Errorf("docs/manifest.md lacks `%s`", key)
			}
			visit(inner)
		}
		for _, inner := range s.AnyOf {
			visit(inner)
		}
		if s.Items != nil {
			visit(*s.Items)
		}
	}
	visit(root)
}
