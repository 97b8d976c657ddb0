package anonymous

import (
	"fmt"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
)

// Manifest removes the addresses from all the free text of a manifest.
//
// Names and settings tell things apart, and things are grouped by them. So each
// one that held an address gets a number, which is the same wherever it stands.
func Manifest(m *manifest.Manifest) {
	renamed := map[string]string{}
	rename := func(name *string) {
		clean := Text(*name)
		if clean == *name {
			return
		}
		if renamed[*name] == "" {
			renamed[*name] = fmt.Sprintf("%s %d", clean, len(renamed)+1)
		}
		*name = renamed[*name]
	}
	// An id names files and rows of results.tsv, and stays as it is.
	renameUnlessID := func(name *string, id string) {
		if *name != id {
			rename(name)
		}
	}
	m.Title = Text(m.Title)
	for i := range m.Corpora {
		renameUnlessID(&m.Corpora[i].Name, m.Corpora[i].ID)
	}
	for i := range m.Frameworks {
		renameUnlessID(&m.Frameworks[i].Name, m.Frameworks[i].ID)
	}
	for i := range m.Groups {
		rename(&m.Groups[i].Name)
	}
	for i := range m.Parsers {
		p := &m.Parsers[i]
		p.URL, p.Source = "", Text(p.Source)
		renameUnlessID(&p.Name, p.ID)
		rename(&p.Series)
		rename(&p.Track)
		p.Params = append([]manifest.Param(nil), p.Params...) // Entries of one pattern may share the list.
		for j := range p.Params {
			rename(&p.Params[j].Value)
		}
	}
}

// Report removes the authors from a finished report, and the addresses from its text, tables and citations.
func Report(r *page.Report) {
	r.Authors = nil
	for _, method := range r.Methods {
		for i := range method.Citations {
			method.Citations[i].DOI, method.Citations[i].URL = "", ""
		}
	}
	for _, p := range r.Pages {
		cleanText(p.Lead)
		p.Walk(cleanBlock)
	}
}

func cleanBlock(block page.Block) {
	switch block := block.(type) {
	case page.Text:
		cleanText(block)
	case page.List:
		for _, item := range block {
			cleanText(item)
		}
	case page.Facts:
		for _, fact := range block {
			cleanText(fact.Value)
		}
	case *page.Figure:
		cleanText(block.Caption)
	case *page.Table:
		cleanText(block.Caption)
		for _, note := range block.Notes {
			cleanText(note)
		}
		for _, row := range block.Rows {
			for i := range row.Cells {
				cell := &row.Cells[i]
				cell.Text, cell.Detail = withoutCertain(cell.Text), withoutCertain(cell.Detail)
			}
		}
	}
}

func cleanText(text page.Text) {
	for i := range text {
		text[i].Text = withoutCertain(text[i].Text)
	}
}
