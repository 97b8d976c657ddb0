package widget

import (
	"strconv"
	"strings"

	"github.com/corral/corral/internal/diagram"
)

// Markup is HTML that is safe to put in the page. Package html/template would
// double the size of the engine, so text becomes markup only through this file.
type markup string

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

func text(plain string) markup { return markup(escaper.Replace(plain)) }

// attributes are names and values in turn.
type attributes []string

func (a attributes) with(name, value string) attributes { return append(a, name, value) }

// flag adds an attribute without a value, such as disabled, if it is set.
func (a attributes) flag(name string, set bool) attributes {
	if !set {
		return a
	}
	return a.with(name, "")
}

func class(name string) attributes { return attributes{"class", name} }

func startTag(tag string, a attributes) markup {
	var out strings.Builder
	out.WriteString("<" + tag)
	for i := 0; i < len(a); i += 2 {
		out.WriteString(" " + a[i] + `="` + escaper.Replace(a[i+1]) + `"`)
	}
	return markup(out.String() + ">")
}

func element(tag string, a attributes, children ...markup) markup {
	return startTag(tag, a) + join(children) + markup("</"+tag+">")
}

func join(parts []markup) markup {
	var out strings.Builder
	for _, part := range parts {
		out.WriteString(string(part))
	}
	return markup(out.String())
}

func pressed(is bool) attributes { return attributes{"aria-pressed", strconv.FormatBool(is)} }

// direction sets a sentence in the direction in which it is drawn.
func direction(sentence string) attributes {
	row := diagram.Panel{Arcs: &diagram.Arcs{Words: []diagram.Word{{Text: sentence}}}}
	if diagram.RightToLeft([]diagram.Panel{row}) {
		return attributes{"dir", "rtl"}
	}
	return attributes{"dir", "ltr"}
}
