package export

import "github.com/corral/corral/internal/site/sheet"

// A Form is a kind of file that something downloads as.
type Form struct{ Label, Extension string }

// TableForms are the forms of a table.
var TableForms = []Form{{"TSV", ".tsv"}, {"LaTeX", ".tex"}}

// Table returns a table in each of the TableForms. The name is its label in LaTeX.
func Table(s *sheet.Sheet, name string) [][]byte { return [][]byte{TSV(s), LaTeX(s, name)} }
