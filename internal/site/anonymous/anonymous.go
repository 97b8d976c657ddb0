// Package anonymous removes addresses from a report, for blind review.
//
// An address tells who the authors are as surely as their names do, and it can
// stand wherever they wrote something. Their words come from three places: the
// manifest, their Markdown and their images. Each is cleaned as it is read, so
// that no page, export or widget's data has to think of it. What the programs
// under study printed, which warnings quote, is cleaned in the finished report.
// The sentences of a corpus are data, and are drawn as they are.
package anonymous

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Removed stands in place of an address.
const Removed = "[link removed]"

// The pieces of an address, as regular expressions.
const (
	hostName = `(?:[\p{L}\p{N}][\p{L}\p{N}_-]*\.)+`
	// The rest of an address runs to a space, but leaves out punctuation that closes a sentence.
	rest = `(?:[^\s<>"“”]*[^\s<>"“”'’.,;:!?)\]])?`
)

// certain matches what can be nothing but an address.
var certain = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + strings.Join([]string{
		`\b[a-z][a-z0-9+.-]*://` + rest,
		`\b(?:mailto:|doi:|arxiv:|www\.)[^\s]` + rest,
		`\b10\.\d{4,9}/` + rest,                                              // a DOI
		`(?:\{[^{}]*\}|[\p{L}\p{N}._%+-]+)@` + hostName + `\p{L}{2,}` + rest, // mail, also {a,b}@host, and git@host:path
		`(?://)?` + hostName + `(?:\p{L}{2}|` + commonDomains + `)(?::\d+)?/` + rest,
		`(?:\b[a-z]:)?[/\\](?:home|users)[/\\]` + rest, // a path with a user's name
	}, "|"))
})

const commonDomains = `com|org|net|edu|gov|int|info|dev|app|page|site|xyz|tech|science|cloud|cat|eus`

// dottedName matches a host without a path, such as ourlab.example.org, and also the names of files.
var dottedName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b\d{1,3}(?:\.\d{1,3}){3}\b(?:[:/]\w` + rest + `)?|` + hostName + `[\p{L}\p{N}]+`)
})

// isHost tells a host from a file by its ending, which for eval.pl or intro.md could be a country's too.
func isHost(name string) bool {
	parts := strings.Split(name, ".")
	last := parts[len(parts)-1]
	switch {
	case len(parts) >= 4 && strings.Trim(parts[0]+parts[1]+parts[2], "0123456789") == "":
		return true
	case last == "gz" || last == "xz":
		return false
	case len(parts) == 2 && slices.Contains(strings.Fields("md pl py sh js go rs pt"), last):
		return false
	}
	isCountry := len(last) == 2 && strings.Trim(last, "abcdefghijklmnopqrstuvwxyz") == ""
	return isCountry || slices.Contains(strings.Split(commonDomains, "|"), strings.ToLower(last))
}

// Text returns the author's text without addresses, even those that are only the name of a host.
func Text(text string) string {
	return dottedName().ReplaceAllStringFunc(withoutCertain(text), func(name string) string {
		if isHost(name) {
			return Removed
		}
		return name
	})
}

// withoutCertain is for text that may hold ids and the names of files, which can look like hosts.
func withoutCertain(text string) string {
	if !strings.ContainsAny(text, `./:\`) {
		return text
	}
	return certain().ReplaceAllString(text, Removed)
}
