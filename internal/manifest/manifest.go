// Package manifest reads the YAML file that describes a study, and finds the
// files that it names.
package manifest

import (
	"slices"
	"time"

	"github.com/corral/corral/internal/problem"
)

// A Manifest is a study with all patterns, globs and grids expanded.
type Manifest struct {
	File       string // the manifest's own name, for messages
	Dir        string // the folder that its paths are relative to
	Title      string
	Authors    []string
	Intro      File            // Markdown; the zero File if none
	Notes      map[string]File // Markdown by page name: "errors", "methods", or a parser's or corpus's id
	Corpora    []Corpus
	Parsers    []Parser
	Frameworks []Framework
	Groups     []Group
	Scoring    Scoring
	Analyses   Analyses
	Warnings   problem.List // warnings and notes about the manifest itself
}

// A File is a path in two forms.
type File struct {
	Name string // relative to the manifest, with slashes: what messages and pages show
	Path string // what to open
}

// A Corpus is a test set with its gold analyses.
type Corpus struct {
	ID, Name     string // Name is ID unless given
	Line         int    // in the manifest
	Trees        []File // joined in order
	Dependencies []File
	Scheme       string // "stanford", "ud" or ""
	Hidden       bool   // no word of it may reach the site
	Dev          bool   // kept out of the averages
}

// A Parser is one system, or one setting of a grid.
type Parser struct {
	ID, Name    string // Name is ID unless given
	Line        int    // in the manifest
	Description string // Markdown
	URL         string
	Framework   string // the id of the framework of its trees; "" for the gold's own
	Series      string
	Params      []Param // in the manifest's order
	InGrid      bool    // expanded from a grid
	Track       string
	Unofficial  bool

	// Outputs holds, by corpus id, one file for each run, whether or not it
	// exists. It is nil for a parser with only reported scores, and lacks a
	// corpus that a manifest's map of outputs leaves out.
	Outputs map[string][]File
	NBest   map[string]File // by corpus id

	Reported map[string]map[string]float64 // published scores, by corpus id and compare.Metric
	Source   string                        // their citation

	SentencesPerSecond float64            // 0 if not given
	Seconds            map[string]float64 // by corpus id

	Run Run
}

// A Param is one setting of a series.
type Param struct{ Name, Value string }

// Run says how gen run produces a parser's output. Command and Builtin are
// both empty if it does not.
type Run struct {
	Command []string // with params filled in; {input}, {output}, {nbest}, {train} and {corpus} remain
	Builtin string
	Train   map[string][]File // by corpus id; the files need not exist
	Input   string            // "plain", "tagged" or "conll"; "" for the default
	Repeats int               // 0 for the default
	Timeout time.Duration     // 0 for the default
}

// floors are the built-in parsers that learn nothing.
var floors = []string{"right-branching", "left-branching", "next-word", "previous-word"}

// IsFloor reports whether the parser is a trivial baseline.
func (r Run) IsFloor() bool { return slices.Contains(floors, r.Builtin) }

// A Framework is another way of bracketing the same sentences.
type Framework struct {
	ID, Name       string
	Line           int
	Gold           map[string]File // by corpus id; only files that exist
	Source, Target []File          // the parallel treebank: this framework's trees, and the gold's kind
	Method         string          // "spans" or "grammar"
}

// A Group is a set of corpora that is averaged and ranked on its own.
type Group struct {
	Name    string
	Corpora []string // ids
}

// Scoring holds the rules by which outputs are scored.
type Scoring struct {
	Preset      string   // "collins", "spmrl" or "unlabelled"; "collins" unless given
	Prm         File     // an evalb parameter file; the zero File if none
	RankBy      []string // values of compare.Metric, at most one for each kind of parser
	Punctuation Punctuation
	Labels      map[string]string // a parser's labels to the gold's
	StrictTrees bool
	HeadRules   File // the zero File for Collins's
}

// Punctuation says which words are left out of the scores. The zero value is
// each official scorer's own rule.
type Punctuation struct {
	Rule string   // "" , "keep" (count every word), "form" (eval.pl's rule) or "tags"
	Tags []string // for "tags": the gold tags to leave out
}
