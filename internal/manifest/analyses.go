package manifest

// Analyses says which analyses run, and holds their settings with defaults filled in.
type Analyses struct {
	Off          map[string]bool // by the analysis's name
	Significance Significance
	Errors       Errors
	Bias         Bias
	Sentences    Sentences
}

// Significance holds the settings of the paired bootstrap.
type Significance struct {
	Resamples int // 10,000
	Seed      int // 1
}

// Errors says how repair steps are named.
type Errors struct {
	Preset string              // "penn", "chinese" or "generic"; "" picks by the gold's labels
	Labels map[string][]string // label sets that replace the preset's, by the set's name
}

// Bias holds the settings of the subtree miner.
type Bias struct {
	Rounds     int         // 300
	MaxNodes   int         // 4
	MinSupport int         // 5
	Words      int         // 100: how many of the most frequent words patterns may name
	Sample     int         // sentences for each parser; 0 lets the size of the study decide
	Seed       int         // 1
	Pairs      [][2]string // parser ids to mine against each other
}

// Sentences holds the settings of the sentence explorer.
type Sentences struct {
	Drawings int // 20,000
}
