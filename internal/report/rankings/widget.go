package rankings

import (
	"math"
	"strconv"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
)

// These types are what assets/widgets/compare.js reads. It only lays them out:
// the tables are the same as the static ones, already printed.
type (
	duelParser struct {
		ID    string `json:"id"`
		Name  string `json:"name"`
		Group string `json:"group"`
	}
	duelView struct {
		Verdict string      `json:"verdict"`
		Tables  []duelTable `json:"tables"`
	}
	duelTable struct {
		Title   string       `json:"title"`
		Caption string       `json:"caption"`
		Columns []duelColumn `json:"columns"`
		Fixed   [][]duelCell `json:"fixed,omitempty"` // the rows above the body
		Rows    [][]duelCell `json:"rows,omitempty"`
		Notes   []string     `json:"notes,omitempty"`
	}
	duelColumn struct {
		Title string `json:"title"`
		Group string `json:"group,omitempty"`
		Text  bool   `json:"text,omitempty"`
	}
	duelCell struct {
		Text     string   `json:"t,omitempty"`
		Strong   bool     `json:"b,omitempty"`
		Flags    string   `json:"f,omitempty"`
		Query    string   `json:"q,omitempty"` // a state of the Sentences page
		Spread   string   `json:"s,omitempty"`
		Interval []string `json:"i,omitempty"`
		Whiskers []int    `json:"w,omitempty"` // value, low and high, from 0 to 100 with zero at 50
	}
)

// duelAttachments returns the list of parsers and, for each, its duels with the earlier ones.
func duelAttachments(parsers []*study.Parser, duels [][]*duel) []page.Attachment {
	attachments, list := make([]page.Attachment, len(parsers)), make([]duelParser, len(parsers))
	par.For(len(parsers), func(i int) {
		list[i] = duelParser{parsers[i].ID, parsers[i].Name, parsers[i].Kind.Parsers()}
		views := make([]*duelView, i)
		for j, d := range duels[i] {
			if d == nil {
				continue
			}
			views[j] = &duelView{Verdict: d.verdict().String()}
			for _, table := range d.tables() {
				views[j].Tables = append(views[j].Tables, newDuelTable(table))
			}
		}
		attachments[i] = page.Attach("compare/"+strconv.Itoa(i), views)
	})
	return append(attachments[1:], page.Attach("compare/parsers", list))
}

func newDuelTable(table *page.Table) duelTable {
	t := duelTable{Title: table.Title, Caption: table.Caption.String()}
	for _, column := range table.Columns {
		t.Columns = append(t.Columns, duelColumn{column.Title, column.Group, column.Format == page.Label})
	}
	reach, explained := math.SmallestNonzeroFloat64, map[page.Flag]bool{}
	for _, row := range table.Rows {
		for _, cell := range row.Cells {
			reach = max(reach, math.Abs(cell.Low), math.Abs(cell.High))
			for _, flag := range cell.Flags {
				if !explained[flag] {
					explained[flag], t.Notes = true, append(t.Notes, flag.Sign+" "+flag.Meaning)
				}
			}
		}
	}
	for _, row := range table.Rows {
		cells := make([]duelCell, len(row.Cells))
		for i, cell := range row.Cells {
			cells[i] = newDuelCell(cell, table.Columns[i], reach)
		}
		if row.Role == page.Header {
			t.Fixed = append(t.Fixed, cells)
		} else {
			t.Rows = append(t.Rows, cells)
		}
	}
	for _, note := range table.Notes {
		t.Notes = append(t.Notes, note.String())
	}
	return t
}

func newDuelCell(cell page.Cell, column page.Column, reach float64) duelCell {
	c := duelCell{Text: cell.Text, Strong: cell.Strong, Query: cell.Link.State}
	if c.Text == "" && cell.IsNumber {
		c.Text = column.Format.Text(cell.Value)
	}
	for _, flag := range cell.Flags {
		c.Flags += flag.Sign
	}
	if cell.Spread > 0 {
		c.Spread = column.Format.Text(cell.Spread)
	}
	if column.Shade == page.Interval {
		c.Interval = []string{column.Format.Text(cell.Low), column.Format.Text(cell.High)}
		for _, value := range [...]float64{cell.Value, cell.Low, cell.High} {
			c.Whiskers = append(c.Whiskers, int(math.Round(50+50*max(-1, min(1, value/reach)))))
		}
	}
	return c
}
