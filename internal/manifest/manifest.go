// Package manifest reads the YAML file that describes a study, and finds the files that it names.
//
// A key of the manifest is declared once, as a struct field with a doc tag. The field's name in snake case is the key,
// and its type says what YAML may stand there. The checks, their messages and the JSON Schema all follow from it.
// These tags say more:
//
//	key:"nbest"      the key, if it is not the field's name
//	range:"1 1000"   the least and greatest number
//	oneof:"dev test" the words that are allowed
//	among:"Metrics"  the field of [Names] that lists the words, or a map's keys, that are allowed; or Builtins
//	idof:"parser"    the text is the id of a corpus, parser or framework
//
// Most keys are read straight into the types of this file. A key that holds a pattern, such as a parser's output, is
// declared in corpusEntry, parserEntry or frameworkEntry instead, since what it stands for depends on the disk and on
// the other keys. Loading reports every fault in one run, each with its line and a way out.
package manifest

import (
	"math"
	"slices"
	"time"

	"github.com/corral/corral/internal/problem"
)

// Names are the words that other packages define and a manifest may use.
type Names struct {
	Metrics      []string
	Presets      []string // of the rules for brackets
	Pages        []string // in lower case
	Analyses     []string // those that can be switched off
	ErrorPresets []string
	ErrorLabels  []string // the label sets that name error types

	// Structure says, by metric, what it scores: "trees", "dependencies", or "" for both.
	Structure map[string]string

	// Pattern checks a Tregex pattern or a Grew request, and says what it searches: "trees" or "dependencies".
	Pattern func(text string) (structure string, err error)
}

// A Manifest is a study with all patterns, globs and grids expanded.
type Manifest struct {
	Title    string   `doc:"The title of the site."`
	Authors  []string `doc:"The authors' names."`
	Intro    File     `doc:"A Markdown file that opens the Overview."`
	Scoring  Scoring  `doc:"The rules by which outputs are scored."`
	Analyses Analyses `doc:"Switches analyses off and holds their settings; a list names the only ones to run."`

	File          string          // the manifest's own name, for messages
	Dir           string          // the folder that its paths are relative to
	Notes         map[string]File // Markdown by page name: "errors", "methods", or a parser's or corpus's id
	Corpora       []Corpus
	Parsers       []Parser
	Frameworks    []Framework
	Groups        []Group
	Constructions []Construction
	Slicings      []Slicing
	Warnings      problem.List // about the manifest itself
}

// Default returns a manifest without corpora or parsers, with every setting at its default.
func Default() *Manifest {
	return &Manifest{
		Dir:     ".",
		Title:   "Parser evaluation",
		Scoring: Scoring{Preset: "collins"},
		Analyses: Analyses{
			Off:           map[string]bool{},
			Significance:  Significance{Resamples: 10_000, Seed: 1},
			Bias:          Bias{Rounds: 300, MaxNodes: 4, MinSupport: 5, Words: 100, Seed: 1},
			Constructions: Constructions{Builtin: true},
			Sentences:     Sentences{Drawings: math.MaxInt32},
		},
	}
}

// A File is a path in two forms. The zero File stands for none.
type File struct {
	Name string // what messages and pages show: never absolute, and never that of another file
	Path string // what to open
}

// A Corpus is a test set with its gold analyses.
type Corpus struct {
	ID     string `doc:"The name in paths and in results.tsv."`
	Name   string `doc:"The name on pages."`
	Scheme string `doc:"The scheme of the gold dependencies." oneof:"stanford ud"`

	Line                int    // in the manifest
	Trees, Dependencies []File // each joined in order
	Hidden              bool   // no word of it may reach the site
	Dev                 bool   // kept out of the averages
}

// A Parser is one system, or one setting of a grid.
type Parser struct {
	ID          string   `doc:"The name in paths and in results.tsv."`
	Name        string   `doc:"The name on pages."`
	Description string   `doc:"Markdown for the parser's page."`
	URL         string   `doc:"The parser's home page."`
	Framework   string   `doc:"The id of the framework of the parser's trees." idof:"framework"`
	Series      string   `doc:"The name of one system that is run under varying params."`
	Track       string   `doc:"Tracks are ranked apart."`
	Source      string   `doc:"The citation for the reported scores."`
	Columns     []string `doc:"The names of the columns of a table of dependencies that has no header."`
	Field       string   `doc:"The field of each JSON Lines record that holds the parse."`
	Mend        bool     `doc:"true mends unbalanced brackets and dropped or added words before scoring."`

	SentencesPerSecond float64 `doc:"The measured speed." range:"1e-9 1e9"`

	Line       int     // in the manifest
	Params     []Param // its setting in a grid, and then its params
	InGrid     bool
	Unofficial bool
	HasRuns    bool // several, on some corpus
	Run        Run

	// These are by corpus id. Outputs has one file for each run, whether or not it exists. It is nil for a parser
	// with only reported scores, and lacks a corpus that a mapping of outputs leaves out.
	Outputs  map[string][]File
	NBest    map[string]File
	Reported map[string]map[string]float64 // published scores, by metric
	Seconds  map[string]float64
}

// A Param is one setting of a series.
type Param struct{ Name, Value string }

// Run says how gen run produces a parser's output. Command and Builtin are both empty if it does not. In Command,
// params are filled in, while {input}, {output}, {nbest}, {train} and {corpus} remain. Zero values are defaults.
type Run struct {
	Command []string      `doc:"For gen run: the program and its arguments. No shell reads them."`
	Builtin string        `doc:"For gen run: a built-in baseline." among:"Builtins"`
	Input   string        `doc:"For gen run: the form in which the parser gets the text." oneof:"plain tagged conll raw"`
	Repeats int           `doc:"For gen run: how many timed runs the median is taken from." range:"1 1000"`
	Timeout time.Duration `doc:"For gen run: the time limit of one run, in seconds or as 90s, 10m, 2h."`

	Train map[string][]File // by corpus id; the files need not exist
}

// floors are the built-in parsers that learn nothing.
var floors = []string{"right-branching", "left-branching", "next-word", "previous-word"}

// IsFloor reports whether the parser is a trivial baseline.
func (r Run) IsFloor() bool { return slices.Contains(floors, r.Builtin) }

func (r Run) isSet() bool { return r.Builtin != "" || r.Command != nil }

// A Framework is another way of bracketing the same sentences.
type Framework struct {
	ID     string `doc:"The name that a parser's framework key gives."`
	Name   string `doc:"The name on pages."`
	Method string `doc:"The kind of converter." oneof:"spans grammar"`

	Line           int
	Gold           map[string]File // by corpus id; only files that exist
	Source, Target []File          // the parallel treebank: this framework's trees, and the gold's kind
}

// A Group is a set of corpora that is averaged and ranked on its own.
type Group struct {
	Name    string
	Corpora []string // ids
}

// Scoring holds the rules by which outputs are scored.
type Scoring struct {
	Preset      string            `doc:"The rules for scoring brackets." among:"Presets"`
	Prm         File              `doc:"An evalb parameter file, in place of a preset."`
	RankBy      []string          `doc:"The metric that ranks; at most one for each kind of parser." among:"Metrics"`
	Punctuation Punctuation       `doc:"Which words are left out of the scores: a rule, or a list of gold tags."`
	Labels      map[string]string `doc:"Maps a parser's labels to the gold's."`
	StrictTrees bool              `doc:"true makes a whole file invalid for one malformed parse. Layout is free."`
	HeadRules   File              `doc:"A table of head rules, in place of Collins's."`
	Average     string            `doc:"What weighs the same in an average: each corpus, or each group." oneof:"corpora groups"`
}

// AveragesGroups reports whether an average is the mean over groups of the means over their corpora.
func (s Scoring) AveragesGroups() bool { return s.Average == "groups" }

// Punctuation says which words are left out of the scores. Once loaded, Rule is "" for each official scorer's own
// rule, "keep" to count every word, "form" for eval.pl's rule, or "tags" to leave out the words with these gold tags.
type Punctuation struct {
	Rule string `oneof:"default keep form"`
	Tags []string
}

// Analyses says which analyses run, and holds the settings of those that have any.
type Analyses struct {
	Significance  Significance  `doc:"Intervals and paired tests."`
	Errors        Errors        `doc:"Types of bracket error."`
	Domains       Domains       `doc:"What changes from corpus to corpus."`
	Bias          Bias          `doc:"Subtrees that a parser over- and under-produces."`
	Constructions Constructions `doc:"Scores for what patterns match."`
	Sentences     Sentences     `doc:"The Sentences page."`

	Off map[string]bool // by the analysis's name
}

// Significance holds the settings of the paired bootstrap.
type Significance struct {
	Resamples int    `doc:"How many bootstrap samples are drawn." range:"100 1e6"`
	Seed      int    `doc:"The seed of the random numbers."`
	Unit      string `doc:"What a resample draws; documents only where the gold marks them." oneof:"sentence document"`
}

// ByDocument reports whether whole documents are resampled.
func (s Significance) ByDocument() bool { return s.Unit == "document" }

// Domains holds the settings of the comparison of corpora.
type Domains struct {
	InDomain string `doc:"The id of the corpus that is like the training data." idof:"corpus"`
}

// Errors says how repair steps are named.
type Errors struct {
	Preset string              `doc:"The label sets that name error types." among:"ErrorPresets"`
	Labels map[string][]string `doc:"Label sets that replace the preset's, by the set's name." among:"ErrorLabels"`
}

// Bias holds the settings of the subtree miner.
type Bias struct {
	Rounds     int         `doc:"Rounds of boosting." range:"1 1e5"`
	MaxNodes   int         `doc:"The size of the largest subtree." range:"1 12"`
	MinSupport int         `doc:"How often a subtree must occur." range:"1 2147483647"`
	Words      int         `doc:"How many of the most frequent words a subtree may name." range:"0 1e6"`
	Sample     int         `doc:"Sentences for each parser; 0 lets the size of the study decide."`
	Seed       int         `doc:"The seed of the random numbers."`
	Pairs      [][2]string `doc:"Pairs of parser ids to mine against each other." idof:"parser"`
}

// Sentences holds the settings of the Sentences page.
type Sentences struct {
	Drawings int `doc:"The most parses that the site stores; by default, all."`
}
