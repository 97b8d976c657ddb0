package export

import (
	"fmt"
	"hash/fnv"
	"strings"
	"unicode/utf8"
)

const maxName = 80

// Names hands out names that are safe in paths, URLs and LaTeX labels, and
// that differ even on a file system that ignores case.
type Names map[string]bool

// Take returns a new name that is as like id as it can be.
func (n Names) Take(id string) string {
	name, lossy := Slug(id)
	stem := name
	for salt := id; lossy || n[name] || isDevice(name); salt += "+" {
		hash := fnv.New32a()
		hash.Write([]byte(salt))
		name, lossy = strings.TrimPrefix(fmt.Sprintf("%s-%08x", stem, hash.Sum32()), "-"), false
	}
	n[name] = true
	return name
}

// Slug keeps an id's ASCII letters and digits, in lower case. It is lossy if
// that leaves out what a reader would tell the id by.
func Slug(id string) (name string, lossy bool) {
	words := strings.FieldsFunc(strings.ToLower(id), func(r rune) bool {
		lossy = lossy || r >= utf8.RuneSelf
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_'
	})
	name = strings.TrimLeft(strings.Join(words, "-"), "_-")
	return name[:min(len(name), maxName)], lossy || name == "" || len(name) > maxName
}

// isDevice reports whether Windows keeps a name for itself.
func isDevice(name string) bool {
	if len(name) == 4 && name[3] >= '0' && name[3] <= '9' {
		return name[:3] == "com" || name[:3] == "lpt"
	}
	return name == "con" || name == "prn" || name == "aux" || name == "nul"
}
