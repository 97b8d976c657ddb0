package export

import (
	"regexp"
	"testing"

	"pgregory.net/rapid"
)

func TestNamesAreSafeAndDistinct(t *testing.T) {
	safe := regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,100}$`)
	id := rapid.OneOf(rapid.String(), rapid.StringMatching(`[aA./ _-]{0,3}`), rapid.StringMatching(`x{78,300}`), rapid.SampledFrom([]string{"CON", "nul", "com1"}))
	rapid.Check(t, func(t *rapid.T) {
		taken, seen := Names{}, map[string]bool{}
		for _, id := range rapid.SliceOf(id).Draw(t, "ids") {
			name := taken.Take(id)
			if !safe.MatchString(name) || seen[name] || isDevice(name) {
				t.Fatalf("%q is named %q", id, name)
			}
			seen[name] = true
		}
	})
}
