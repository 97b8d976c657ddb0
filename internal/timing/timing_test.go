package timing

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
)

func TestRead(t *testing.T) {
	const output = "(S (X a))\n"
	want := Record{Version: Version, Sentences: 1, Total: Cost{2, 1}, Tags: OwnTags, Output: Digest([]byte(output))}
	record, err := want.Encode()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ name, output, record, fault string }{
		{"as written", output, string(record), ""},
		{"saved on Windows", "(S (X a))\r\n", "\ufeff" + string(record), ""},
		{"edited output", "(S (Y a))\n", string(record), "has changed"},
		{"later format", output, `{"version": 99, "total": 3}`, "update gen"},
		{"endless time", output, `{"version": 1, "sentences": 1, "total": {"wall_seconds": 1e300}}`, "not a timing record"},
		{"other JSON", output, `{}`, "not a timing record"},
	} {
		dir := fixture.Folder(t, map[string]string{"out": c.output, "out" + Suffix: c.record})
		got, err := Read(filepath.Join(dir, "out"), "out")
		if c.fault == "" && (err != nil || *got != want) || c.fault != "" && (got != nil || err == nil || !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("%s: got %+v, %v", c.name, got, err)
		}
	}
	if got, err := Read(filepath.Join(t.TempDir(), "out"), "out"); got != nil || err != nil {
		t.Errorf("without a record: got %+v, %v", got, err)
	}
}

func TestSeconds(t *testing.T) {
	if busy := (Record{Builtin: true, Total: Cost{9, 3}, StartUp: Cost{2, 1}}); busy.Seconds() != 2 {
		t.Errorf("a built-in parser on a busy machine: got %v, want 2", busy.Seconds())
	}
	for _, c := range []struct {
		name           string
		total, startUp Cost
		want           float64
	}{
		{"several cores", Cost{3, 9}, Cost{1, 1}, 8},
		{"waits for a server", Cost{5, 0.2}, Cost{1, 0.1}, 4},
		{"lost in start-up", Cost{2, 2}, Cost{2.1, 2.1}, 2},
	} {
		r := Record{Total: c.total, StartUp: c.startUp}
		if got := r.Seconds(); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
