package page

import "github.com/corral/corral/internal/diagram"

// A Block is one piece of a section: Text (a paragraph), List, Facts, *Table,
// *Figure, *Example, Gallery, Tabs, Folded, Markdown, Widget or Downloads.
//
// The ID of a table, figure or example is unique in the report. It is the
// block's anchor, the name of its downloads and its name in Markdown. It may
// hold any text, such as a parser's id: writers make it safe.
type Block interface{ block() }

// A List is a bulleted list.
type List []Text

// Facts are a few named values, shown at the head of a page.
type Facts []Fact

// Add adds a fact unless it is empty.
func (f *Facts) Add(name, value string) {
	if value != "" {
		*f = append(*f, Fact{Name: name, Value: Plain(value)})
	}
}

// A Fact is one named value.
type Fact struct {
	Name  string
	Value Text
}

// An Example is one or more drawn trees that belong together.
type Example struct {
	ID      string
	Title   string
	Caption Text
	Panels  []diagram.Panel
}

// A Gallery is small examples, set side by side as room allows.
type Gallery []*Example

// Tabs are alternatives of which one shows at a time, such as a table for each
// metric. Without JavaScript all of them show.
type Tabs struct {
	Label string // what the reader chooses: "Metric", "Corpus"
	Tabs  []Tab
}

// A Tab is one alternative.
type Tab struct {
	ID     string // an anchor for links, if they need one; a link to a block within a tab opens it too
	Title  string
	Blocks []Block
}

// Folded is detail that stays closed until the reader opens it.
type Folded struct {
	ID     string // an anchor for links, if they need one
	Title  string
	Blocks []Block
}

// Markdown is the author's own prose. It never holds corpus text.
type Markdown struct {
	Source string
	File   string // the file's name for messages
	Line   int    // where Source starts in File; 0 for its first line
	Dir    string // where its images are looked for
}

// A Widget is an interactive part, built in the browser by
// assets/widgets/NAME.js and styled by assets/widgets/NAME.css.
type Widget struct {
	Name     string
	Fallback Text // shown without JavaScript
}

// Downloads stands for the list of all files that the site offers.
type Downloads struct{}

func (Text) block()      {}
func (List) block()      {}
func (Facts) block()     {}
func (*Table) block()    {}
func (*Figure) block()   {}
func (*Example) block()  {}
func (Gallery) block()   {}
func (Tabs) block()      {}
func (Folded) block()    {}
func (Markdown) block()  {}
func (Widget) block()    {}
func (Downloads) block() {}
