package export

import (
	"fmt"
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/sheet"
	"github.com/corral/corral/internal/tex"
)

// value prints a cell without its marks.
func value(format page.Format, cell page.Cell) string {
	switch {
	case cell.Text != "":
		return tex.Escape(cell.Text)
	case sheet.HasNumber(cell):
		return number(format.Text(cell.Value))
	case format == page.Label:
		return ""
	}
	return "--"
}

// number gives a printed number a true minus sign and a true power of ten.
func number(text string) string {
	if digits, power, found := strings.Cut(text, "e"); found {
		return fmt.Sprintf(`\ensuremath{%s\times10^{%s}}`, digits, power)
	}
	return strings.Replace(text, "-", `\ensuremath{-}`, 1)
}

func styled(text page.Text) string {
	var out strings.Builder
	for _, span := range text {
		if span.Style == page.OnPage {
			continue
		}
		command := [...]string{page.Regular: "", page.Strong: `\textbf`, page.Emphasis: `\emph`, page.Code: `\texttt`}[span.Style]
		if command == "" {
			out.WriteString(tex.Escape(span.Text))
		} else {
			out.WriteString(command + "{" + tex.Escape(span.Text) + "}")
		}
	}
	return out.String()
}

func sentence(text string) string { return text + sheet.Stop(text) }
