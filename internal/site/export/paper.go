package export

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/tex"
)

const macrosHead = `% The report's headline numbers. \input this file in the preamble, then write
% \corral{ID}. An unknown ID stops LaTeX with an error.
\providecommand{\corral}[1]{\ifcsname corral:#1\endcsname\csname corral:#1\endcsname
  \else\PackageError{corral}{There is no number '#1'}{}\fi}
`

// Macros returns a LaTeX file that defines \corral{ID} for each number.
func Macros(numbers []page.Number) []byte {
	out := bytes.NewBufferString(macrosHead)
	for _, n := range numbers {
		fmt.Fprintf(out, "\n%% %s\n\\expandafter\\def\\csname corral:%s\\endcsname{%s}\n",
			strings.Join(strings.Fields(n.Meaning), " "), key(n.ID), value(n.Format, n.Value))
	}
	return out.Bytes()
}

// key keeps of an id what is safe in a LaTeX name or a BibTeX key.
func key(id string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == ':' {
			return r
		}
		return '-'
	}, id)
}

// BibTeX returns an entry for each source that the methods cite.
func BibTeX(methods []page.Method) []byte {
	out := bytes.NewBufferString("% The sources of the methods that the report uses.\n")
	seen := map[string]bool{}
	for _, method := range methods {
		for _, c := range method.Citations {
			if !seen[c.Key] {
				seen[c.Key] = true
				writeEntry(out, c)
			}
		}
	}
	return out.Bytes()
}

func writeEntry(out *bytes.Buffer, c page.Citation) {
	venue := "howpublished"
	switch c.Type {
	case "":
		c.Type, venue = "inproceedings", "booktitle"
	case "inproceedings", "incollection":
		venue = "booktitle"
	case "article":
		venue = "journal"
	case "book":
		venue = "publisher"
	case "phdthesis", "mastersthesis":
		venue = "school"
	case "techreport":
		venue = "institution"
	}
	fmt.Fprintf(out, "\n@%s{%s,\n", c.Type, key(c.Key))
	for _, field := range []struct{ name, value string }{
		{"author", tex.Escape(strings.Join(c.Authors, " and "))},
		{"title", "{" + tex.Escape(c.Title) + "}"}, // The inner braces keep its capitals.
		{venue, tex.Escape(c.Venue)},
		{"year", strconv.Itoa(c.Year)},
		{"volume", c.Volume},
		{"number", c.Number},
		{"pages", strings.ReplaceAll(c.Pages, "–", "--")},
		{"publisher", tex.Escape(c.Publisher)},
		{"address", tex.Escape(c.Address)},
		{"doi", c.DOI},
		{"url", c.URL},
	} {
		if field.value != "" {
			fmt.Fprintf(out, "  %s = {%s},\n", field.name, field.value)
		}
	}
	out.WriteString("}\n")
}
