package export

import (
	"math"
	"slices"
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/sheet"
	"github.com/corral/corral/internal/svg"
)

// The measures of the ACL's style and of a table in it, in points.
const (
	columnWidth = 219
	textWidth   = 455
	textHeight  = 702

	smallSize     = 7.2 // as in tableHead
	leading       = 2   // between lines, beyond the size of the type
	narrowestText = 120 // A column of text is not wrapped to less.
)

// A setting is one way to set a table.
type setting struct {
	width   float64 // of its float
	size    float64 // of its type
	padding float64 // on each side of a cell
	compact bool    // Bars and small print stand beneath their numbers, not beside them.
}

// settings are tried in order. A table that fits none takes the last, and is cut into parts.
var settings = [...]setting{
	{columnWidth, 9, 3, false},
	{columnWidth, 8, 3, false},
	{textWidth, 9, 3, false},
	{textWidth, 8, 3, false},
	{textWidth, 8, 3, true},
	{textWidth, 8, 2, true},
	{textWidth, smallSize, 2, true},
	{textWidth, 8, 2.5, true},
}

// A layout is a table measured in one setting. LaTeX could scale a table to any width,
// but then no one could read it; so its size is worked out here, from the widths of letters.
type layout struct {
	*sheet.Sheet
	setting
	widths []float64 // of each column, without padding
}

func layOut(s *sheet.Sheet) *layout {
	l := &layout{Sheet: s}
	cells := measureCells(s)
	for _, l.setting = range settings {
		l.measureColumns(cells)
		if l.widthOf(l.allColumns()) <= l.width {
			break
		}
	}
	return l
}

// emWidth returns a text's width in em. It is a little more than the text takes in Times, even in bold.
func emWidth(text string) float64 { return 0.96 * svg.TextWidth(text, 1) }

// cellWidths is the widest of each piece of a column's cells, in em.
type cellWidths struct{ value, small float64 }

func measureCells(s *sheet.Sheet) []cellWidths {
	widest := make([]cellWidths, len(s.Columns))
	for _, row := range s.Ordered {
		for i, cell := range row.Cells {
			value, small := measureCell(s, i, cell)
			if s.Columns[i].Format == page.Label {
				value, small = value+small, 0
			}
			widest[i] = cellWidths{max(widest[i].value, value), max(widest[i].small, small)}
		}
	}
	return widest
}

func measureCell(s *sheet.Sheet, i int, cell page.Cell) (value, small float64) {
	text, format := s.Text(i, cell), s.Columns[i].Format
	value = emWidth(text)
	if cell.Text == "" && cell.Value < 0 {
		value += 0.5 // A minus is wider than a hyphen.
	}
	if format == page.PValue && strings.Contains(text, "e") {
		value += 1.5 // for ×10
	}
	small = emWidth(strings.Join(smallPrint(format, cell), " "))
	if small > 0 {
		small += 0.3
	}
	if small > 0 || format == page.Label { // Otherwise the flags hang in the padding.
		value += 0.6 * float64(len(cell.Flags))
	}
	return value, small
}

func (l *layout) measureColumns(cells []cellWidths) {
	l.widths = make([]float64, len(l.Columns))
	for i, column := range l.Columns {
		value, small := cells[i].value*l.size, cells[i].small*smallSize
		switch {
		case l.compact && hasBar(column.Shade):
			l.widths[i] = max(value, small, 2*l.size)
		case l.compact:
			l.widths[i] = max(value, small)
		case hasBar(column.Shade):
			l.widths[i] = value + small + 2.6*l.size
		default:
			l.widths[i] = value + small
		}
		if l.isUpright(i) {
			l.widths[i] = max(l.widths[i], l.size+leading)
		} else {
			l.widths[i] = l.widthForHeading(column.Title, l.widths[i])
		}
	}
	for _, g := range l.groups(l.allColumns()) {
		width := l.widthOf(l.allColumns()[g.First:g.First+g.Span]) - 2*l.padding
		l.widths[g.First+g.Span-1] += l.widthForHeading(g.Title, width) - width
	}
	l.wrapText()
}

// wrapText narrows the widest columns of text until the table fits, or they can be no narrower.
func (l *layout) wrapText() {
	all := l.allColumns()
	for limit := l.width; limit >= narrowestText && l.widthOf(all) > l.width; limit -= 5 {
		for i, column := range l.Columns {
			if column.Format == page.Label {
				l.widths[i] = min(l.widths[i], limit)
			}
		}
	}
}

// widthForHeading returns the width, of at least least, in which a heading takes no more than three lines.
func (l *layout) widthForHeading(title string, least float64) float64 {
	for width := least; ; width += l.size {
		if lines := l.wrap(title, width); len(lines) <= 3 {
			for _, line := range lines {
				least = max(least, emWidth(line)*l.size)
			}
			return least
		}
	}
}

// wrap breaks text after spaces and hyphens into lines of the given width, where its words allow.
func (l *layout) wrap(text string, width float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		space := " "
		for piece := range strings.SplitAfterSeq(word, "-") {
			last := len(lines) - 1
			if last >= 0 && (len(piece) <= 2 || emWidth(lines[last]+space+piece)*l.size <= width) {
				lines[last] += space + piece
			} else {
				lines = append(lines, piece)
			}
			space = ""
		}
	}
	return lines
}

func (l *layout) isUpright(i int) bool { return l.Upright && i > l.NameColumn }

func (l *layout) allColumns() []int {
	all := make([]int, len(l.Columns))
	for i := range all {
		all[i] = i
	}
	return all
}

func (l *layout) widthOf(columns []int) (width float64) {
	for _, i := range columns {
		width += l.widths[i] + 2*l.padding
	}
	return width
}

func (l *layout) groups(columns []int) []sheet.Group {
	shown := make([]page.Column, len(columns))
	for n, i := range columns {
		shown[n] = l.Columns[i]
	}
	return sheet.Groups(shown)
}

// columnParts returns the columns of each part. All parts start with those up to the rows' names.
func (l *layout) columnParts() [][]int {
	all := l.allColumns()
	names := all[:min(l.NameColumn+1, len(all))]
	parts := evenParts(all[len(names):], l.width-l.widthOf(names), func(i int) float64 { return l.widthOf([]int{i}) })
	for i := range parts {
		parts[i] = slices.Concat(names, parts[i])
	}
	return parts
}

// rowParts returns the rows of each part, which with its heading, notes and caption fits a page.
func (l *layout) rowParts(columns []int) [][]page.Row {
	const rules, captionSize = 60, 11 // The rules' height includes the space round the caption.
	line := l.size + leading
	heading := 5 * line
	for _, i := range columns {
		if l.isUpright(i) {
			heading = max(heading, emWidth(l.Columns[i].Title)*l.size+2*line)
		}
	}
	var notes string
	for _, flag := range l.Flags {
		notes += flag.Meaning
	}
	for _, note := range l.Notes {
		notes += note.String()
	}
	room := textHeight - rules - heading - linesOf(emWidth(notes)*l.size, l.width)*line -
		linesOf(emWidth(l.Title+l.Caption.String())*captionSize, l.width)*(captionSize+leading)
	return evenParts(l.Ordered, max(room, 10*line), func(row page.Row) (height float64) {
		for _, i := range columns {
			height = max(height, l.cellHeight(i, row.Cells[i]))
		}
		return height
	})
}

// linesOf returns how many ragged lines of a width a text of some length may take.
func linesOf(length, width float64) float64 { return math.Ceil(1.15 * length / width) }

func (l *layout) cellHeight(i int, cell page.Cell) float64 {
	line, column := l.size+leading, l.Columns[i]
	switch {
	case l.wraps(i, cell):
		value, small := measureCell(l.Sheet, i, cell)
		return linesOf((value+small)*l.size, l.widths[i]) * line
	case l.compact && (sheet.HasInterval(cell) || cell.Spread != 0 || cell.Detail != ""):
		return 2*line + 3
	case l.compact && hasBar(column.Shade):
		return line + 3
	}
	return line
}

// wraps reports whether a cell is text that is wider than its column.
func (l *layout) wraps(i int, cell page.Cell) bool {
	if l.Columns[i].Format != page.Label {
		return false
	}
	value, small := measureCell(l.Sheet, i, cell)
	return (value+small)*l.size > l.widths[i]+0.01
}

// evenParts cuts items into as few parts as the room allows, and those of nearly equal size.
func evenParts[T any](items []T, room float64, size func(T) float64) [][]T {
	sizes := make([]float64, len(items))
	for i, item := range items {
		sizes[i] = size(item)
	}
	cut := func(room float64) (parts [][]T) {
		start, used := 0, 0.0
		for i := range items {
			if i > start && used+sizes[i] > room+0.01 {
				parts, start, used = append(parts, items[start:i]), i, 0
			}
			used += sizes[i]
		}
		return append(parts, items[start:])
	}
	parts := cut(room)
	for len(parts) > 1 && len(parts) < len(items) && len(cut(room-5)) == len(parts) {
		room -= 5
	}
	return cut(room)
}
