package anonymous

import (
	"bytes"
	"encoding/xml"
	"errors"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
)

// cleanSVG writes an SVG file anew with only what draws. Editors keep paths and
// names in comments, in metadata, and in elements and attributes of their own.
func cleanSVG(data []byte) ([]byte, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Entity = declaredEntities(data)
	var out bytes.Buffer
	var open []string // the names of the elements round the present token
	dropped := 0      // how many of those are left out
	for {
		token, err := decoder.RawToken()
		if err == io.EOF {
			return out.Bytes(), nil
		}
		if err != nil {
			return nil, errors.New("it is not well-formed XML in UTF-8")
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = append(open, token.Name.Local)
			if dropped > 0 || !draws(token.Name) {
				dropped++
			} else if err := writeStart(&out, token); err != nil {
				return nil, err
			}
		case xml.EndElement:
			open = open[:max(len(open)-1, 0)]
			if dropped > 0 {
				dropped--
			} else {
				out.WriteString("</" + qualified(token.Name) + ">")
			}
		case xml.CharData:
			if dropped == 0 && slices.Contains(open, "style") {
				out.WriteString(html.EscapeString(cleanCode(string(token))))
			} else if dropped == 0 && len(open) > 0 {
				out.WriteString(html.EscapeString(Text(string(token))))
			}
		}
	}
}

// declaredEntities returns the entities of the document type, by which Illustrator names its namespaces.
func declaredEntities(data []byte) map[string]string {
	entities := map[string]string{}
	for _, match := range regexp.MustCompile(`<!ENTITY\s+(\S+)\s+"([^"]*)"`).FindAllSubmatch(data, -1) {
		entities[string(match[1])] = string(match[2])
	}
	return entities
}

func draws(element xml.Name) bool {
	isStandard := element.Space == "" || element.Space == "svg"
	return isStandard && !slices.Contains([]string{"metadata", "title", "desc", "script"}, element.Local)
}

func qualified(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }

func writeStart(out *bytes.Buffer, element xml.StartElement) error {
	out.WriteString("<" + qualified(element.Name))
	for _, attribute := range element.Attr {
		value, err := cleanAttribute(qualified(attribute.Name), attribute.Value)
		if err != nil {
			return err
		}
		if value != "" {
			out.WriteString(" " + qualified(attribute.Name) + `="` + html.EscapeString(value) + `"`)
		}
	}
	out.WriteString(">")
	return nil
}

// cleanAttribute returns what may stay of an attribute's value, or "" to drop the attribute.
func cleanAttribute(name, value string) (string, error) {
	isLink := name == "href" || name == "xlink:href" || name == "src"
	switch {
	case strings.HasPrefix(name, "xmlns") && strings.HasPrefix(value, "http://www.w3.org/"):
		return value, nil
	case isLink && strings.HasPrefix(value, "data:image/"):
		return InlineImage(value)
	case isLink && strings.HasPrefix(value, "#"), name == "xml:space":
		return value, nil
	case isLink, strings.Contains(name, ":"), strings.HasPrefix(name, "data-"), strings.HasPrefix(name, "aria-"):
		return "", nil
	case name == "content" || name == "host" || name == "xmlns": // In the first two, draw.io keeps its source.
		return "", nil
	}
	return cleanCode(value), nil
}

// cleanCode removes addresses from styles, but leaves the fonts that they hold in base64, where anything may occur.
func cleanCode(code string) string {
	if before, rest, found := strings.Cut(code, ";base64,"); found {
		end := strings.IndexAny(rest+")", `)"'`)
		return withoutCertain(before) + ";base64," + rest[:end] + cleanCode(rest[end:])
	}
	return withoutCertain(code)
}
