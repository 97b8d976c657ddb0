package compare

// A Kind is what a parser produces, and so which gold of a corpus it is scored
// against. Parsers of one kind are ranked together. Several structures may be
// of one kind, as continuous and discontinuous trees are.
type Kind struct {
	ID      string // the key of its gold in a manifest, which also serves in the ids of tables
	Output  string // what the parsers produce, as a heading
	Parsers string // the parsers, as a heading
	Rows    string // the analysis under which their scores stand in results.tsv
	Errors  string // what is counted to tell which of two parses is better
}

func (k *Kind) String() string { return k.ID }

// The kinds of parser.
var (
	Trees        = &Kind{"trees", "Phrase-structure trees", "Phrase-structure parsers", "brackets", "bracket errors"}
	Dependencies = &Kind{"dependencies", "Dependencies", "Dependency parsers", "attachment", "errors of head or relation"}

	// Kinds lists them in the order in which pages show them.
	Kinds = []*Kind{Trees, Dependencies}
)
