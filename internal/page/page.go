package page

// Kind names a page. The constants are in the order of navigation, in the groups that Question gives.
type Kind int

const (
	Overview Kind = iota + 1

	Rankings
	Scores
	Compare
	Speed
	Grids
	Frameworks

	Errors
	Dependencies
	Constructions
	Bias
	Validity

	Domains
	Slices

	Reranking
	Combination
	Agreement

	Sentences
	YourParser
	Methods

	Parser // one for each parser
	Corpus // one for each corpus
)

var titles = [...]string{
	Overview: "Overview", Rankings: "Rankings", Scores: "Scores", Compare: "Compare", Speed: "Speed", Grids: "Grids",
	Frameworks: "Frameworks", Errors: "Errors", Dependencies: "Dependencies", Constructions: "Constructions",
	Bias: "Bias", Validity: "Validity", Domains: "Domains", Slices: "Slices", Reranking: "Reranking",
	Combination: "Combination", Agreement: "Agreement", Sentences: "Sentences", YourParser: "Your parser",
	Methods: "Methods", Parser: "Parser", Corpus: "Corpus",
}

// Question returns what the reader asks of the pages round this one, which heads them in the menu. It may be "".
func (k Kind) Question() string {
	switch {
	case k == Overview || k > Methods:
		return ""
	case k < Errors:
		return "Who is ahead?"
	case k < Domains:
		return "What goes wrong?"
	case k < Reranking:
		return "On which text?"
	case k < Sentences:
		return "What is within reach?"
	}
	return "Can I check it?"
}

func (k Kind) String() string { return titles[k] }

// A Page is one HTML page.
type Page struct {
	Kind     Kind
	Subject  string // the id of the parser or corpus, or of a sub-page of Kind; otherwise ""
	Title    string
	List     string // the menu's list that holds it, if not the usual one of its Kind
	Lead     Text   // the question that the page answers
	Sections []*Section
}

// A Section is a headed part of a page.
type Section struct {
	ID     string // unique on its page; lower-case words joined by hyphens
	Title  string // "" for none
	Blocks []Block
}

// Page returns the page of the given kind, adding it if it is new.
func (r *Report) Page(kind Kind) *Page { return r.PageAbout(kind, "", kind.String()) }

// PageAbout returns the page of a parser or corpus, or a sub-page of another
// kind, adding it with the given title if it is new.
func (r *Report) PageAbout(kind Kind, subject, title string) *Page {
	if p := r.Find(kind, subject); p != nil {
		return p
	}
	p := &Page{Kind: kind, Subject: subject, Title: title}
	r.Pages = append(r.Pages, p)
	return p
}

// Find returns a page, or nil if the report has none such.
func (r *Report) Find(kind Kind, subject string) *Page {
	for _, p := range r.Pages {
		if p.Kind == kind && p.Subject == subject {
			return p
		}
	}
	return nil
}

// Add appends blocks to the section with the given id, adding it if it is new.
func (p *Page) Add(id, title string, blocks ...Block) {
	for _, s := range p.Sections {
		if s.ID == id {
			s.Blocks = append(s.Blocks, blocks...)
			return
		}
	}
	p.Sections = append(p.Sections, &Section{id, title, blocks})
}

// Walk visits the page's blocks and those within them, in the order of the page.
func (p *Page) Walk(visit func(Block)) {
	for _, section := range p.Sections {
		Walk(section.Blocks, visit)
	}
}

// Walk visits blocks and those within them, in order.
func Walk(blocks []Block, visit func(Block)) {
	for _, block := range blocks {
		visit(block)
		switch block := block.(type) {
		case Gallery:
			for _, example := range block {
				visit(example)
			}
		case Tabs:
			for _, tab := range block.Tabs {
				Walk(tab.Blocks, visit)
			}
		case Folded:
			Walk(block.Blocks, visit)
		}
	}
}
