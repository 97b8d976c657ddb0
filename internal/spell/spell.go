// Package spell suggests the right name for a mistyped one.
package spell

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// maxListed is how many names a Fix lists when none is near.
const maxListed = 24

// Nearest returns the one of names that is most like wrong, and whether it is
// near enough to be what was meant. Case does not count; ties go to the first.
func Nearest(wrong string, names []string) (nearest string, near bool) {
	wrong = strings.ToLower(fmt.Sprintf("%.256s", wrong))
	length := utf8.RuneCountInString(wrong)
	limit := max(1, min(length/2, 2), length/3)
	best := limit + 1
	for _, name := range names {
		lower := strings.ToLower(name)
		distance := levenshtein.ComputeDistance(wrong, lower)
		if min(length, len(lower)) >= 3 && (strings.HasPrefix(lower, wrong) || strings.HasPrefix(wrong, lower)) {
			distance = min(distance, limit) // an abbreviation
		}
		if distance < best {
			nearest, best = name, distance
		}
	}
	return nearest, best <= limit
}

// Fix returns a way out for a problem.Problem: the nearest of names or, if
// none is near, a list of them.
func Fix(wrong string, names []string) string {
	if nearest, near := Nearest(wrong, names); near {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	switch {
	case len(names) == 0:
		return "remove it"
	case len(names) > maxListed:
		return fmt.Sprintf("use one of %s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
	}
	return "use one of " + strings.Join(names, ", ")
}
