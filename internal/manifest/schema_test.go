package manifest

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
)

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(fixture.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return bytes.ReplaceAll(text, []byte("\r"), nil)
}

func TestSchemaFileIsCurrent(t *testing.T) {
	if !bytes.Equal(readFile(t, "experiments.schema.json"), Schema()) {
		t.Error("run: go run ./cmd/gen init --schema > experiments.schema.json")
	}
}

func TestManualNamesEveryKey(t *testing.T) {
	manual := string(readFile(t, "docs/manifest.md"))
	var visit func(s *shape)
	visit = func(s *shape) {
		for _, k := range s.keys {
			if !strings.Contains(manual, "`"+k.name+"`") {
				t.Errorf("docs/manifest.md lacks `%s`", k.name)
			}
			if k.name != "labels" { // the page on errors lists the label sets
				visit(k.shape)
			}
		}
		if s.item != nil {
			visit(s.item)
		}
	}
	visit(manifestShape())
}
