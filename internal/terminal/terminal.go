// Package terminal prints text and tables of a report as plain text.
package terminal

import (
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/corral/corral/internal/page"
)

// Write prints the paragraphs and tables among the blocks, a blank line apart.
func Write(w io.Writer, blocks []page.Block) error {
	var parts []string
	for _, block := range blocks {
		switch block := block.(type) {
		case page.Text:
			parts = append(parts, block.String()+"\n")
		case *page.Table:
			parts = append(parts, table(block))
		}
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

func table(t *page.Table) string {
	lines := make([][]string, len(t.Rows)+1)
	widths := make([]int, len(t.Columns))
	for c, column := range t.Columns {
		lines[0] = append(lines[0], column.Title)
		for r, row := range t.Rows {
			text := row.Cells[c].Text
			if row.Cells[c].IsNumber {
				text = column.Format.Text(row.Cells[c].Value)
			}
			lines[r+1] = append(lines[r+1], text)
		}
		for _, line := range lines {
			widths[c] = max(widths[c], uniseg.StringWidth(line[c]))
		}
	}
	var out strings.Builder
	for _, line := range lines {
		for c, text := range line {
			padding := strings.Repeat(" ", widths[c]-uniseg.StringWidth(text))
			if t.Columns[c].Format == page.Label {
				line[c] = text + padding
			} else {
				line[c] = padding + text
			}
		}
		out.WriteString(strings.TrimRight(strings.Join(line, "  "), " ") + "\n")
	}
	return out.String()
}
