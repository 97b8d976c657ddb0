// Package study reads what a manifest names, and has package compare score it.
//
// [Open] prepares a [Study]: its parsers, its rules and the files that all corpora
// need. [Study.Run] then reads one corpus at a time and hands it to the caller as
// [Data], with every output on it lined up and counted. Only totals outlast a
// corpus, so memory follows the largest corpus and not the whole study. Run returns
// those totals as [Results], which answer for scores, averages and ranks.
//
// All reading of a study's files happens here. So does the guarding of a corpus
// whose text is hidden; see [Data.Text].
package study

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
)

// A Study is a manifest, ready to be run. It does not change once it is open.
type Study struct {
	*structure.Scoring
	Manifest   *manifest.Manifest
	Entries    []*Entry // in the manifest's order
	Frameworks []*Framework
	HeadRules  *heads.Rules // nil if Dep is not measured
	// Prose holds the text of the author's introduction and notes.
	Prose map[manifest.File]string

	inputs   []Input      // the files that were read to open it
	problems problem.List // found on opening it
}

// An Entry is a parser as it is entered in a study, before it has any results.
type Entry struct {
	manifest.Parser
	Index int // in Study.Entries
	Kind  *compare.Kind
}

func (s *Study) newEntry(p manifest.Parser, index int) *Entry {
	// Charts and running text have no room for a flag, so the name itself says it.
	if p.Mend && !strings.Contains(strings.ToLower(p.Name), "mended") {
		p.Name += " (mended)"
	}
	return &Entry{p, index, s.kindOf(p)}
}

// Converted reports whether the parser's trees come through a learned converter.
func (e *Entry) Converted() bool { return e.Framework != "" }

// IsReported reports whether the parser has published scores in place of output.
func (e *Entry) IsReported() bool { return e.Outputs == nil }

// Open prepares a study, and keeps the given warnings with its own. The error is
// a problem.List. Faults that leave the corpora worth checking wait for Run, so
// that one run lists them all.
func Open(m *manifest.Manifest, warnings ...problem.Problem) (*Study, error) {
	scoring, err := NewScoring(m.Scoring)
	if err != nil {
		return nil, problem.From(err)
	}
	s := &Study{Manifest: m, Scoring: scoring, Entries: make([]*Entry, len(m.Parsers))}
	par.For(len(m.Parsers), func(i int) { s.Entries[i] = s.newEntry(m.Parsers[i], i) })
	var files inputLog
	s.problems = slices.Concat(m.Warnings, warnings, s.readHeadRules(), s.readFrameworks(&files), s.readProse())
	files.hash(m.Scoring.Prm, m.Scoring.HeadRules)
	s.inputs = files.inputs
	return s, nil
}

// readHeadRules reads the table of head rules. Collins's would say nothing of
// trees that are scored without their labels.
func (s *Study) readHeadRules() problem.List {
	file := s.Manifest.Scoring.HeadRules
	if file.Path == "" && s.Rules.NoTrivial {
		return nil
	}
	var err error
	s.HeadRules, err = heads.Read(file.Path, file.Name)
	return problem.From(err)
}

func (s *Study) readProse() (problems problem.List) {
	s.Prose = map[manifest.File]string{}
	files := []manifest.File{s.Manifest.Intro}
	for _, note := range s.Manifest.Notes {
		files = append(files, note)
	}
	for _, file := range files {
		if file.Path != "" {
			text, err := format.ReadText(file.Path, file.Name)
			s.Prose[file], problems = string(text), append(problems, problem.From(err)...)
		}
	}
	return problems
}

// goldFiles returns a corpus's gold of one kind, if it has any.
func goldFiles(c manifest.Corpus, kind *compare.Kind) []manifest.File {
	return map[*compare.Kind][]manifest.File{compare.Trees: c.Trees, compare.Dependencies: c.Dependencies}[kind]
}

// CorporaWith returns how many corpora have gold of a kind.
func (s *Study) CorporaWith(kind *compare.Kind) int {
	return len(list.Filter(s.Manifest.Corpora, func(c manifest.Corpus) bool { return len(goldFiles(c, kind)) > 0 }))
}

// kindOf returns the kind that most of a parser's first files have, among those
// that some corpus can score. If they tell nothing, it is the first kind of gold.
func (s *Study) kindOf(p manifest.Parser) *compare.Kind {
	var withGold, throughView []*compare.Kind
	for _, kind := range compare.Kinds {
		if s.CorporaWith(kind) > 0 {
			withGold = append(withGold, kind)
		} else if kind == compare.Trees && slices.ContainsFunc(s.Manifest.Corpora, s.convertsToStanford) {
			throughView = append(throughView, kind)
		}
	}
	kinds := append(withGold, throughView...)
	if len(kinds) == 1 {
		return kinds[0]
	}
	votes := s.kindVotes(p)
	return slices.MaxFunc(kinds, func(a, b *compare.Kind) int { return votes[a] - votes[b] })
}

func (s *Study) kindVotes(p manifest.Parser) map[*compare.Kind]int {
	const enough = 2
	votes := map[*compare.Kind]int{}
	for _, c := range s.Manifest.Corpora {
		for name := range p.Reported[c.ID] {
			for _, kind := range compare.Kinds {
				if slices.Contains(catalog.MetricsOf(kind), catalog.Metric(name)) {
					votes[kind]++
				}
			}
		}
		for _, file := range p.Outputs[c.ID] {
			reader, err := format.Open(file.Path, file.Name, readOptions(p, nil))
			if err != nil {
				continue
			}
			kind := structure.KindOf(reader.Format())
			reader.Close()
			votes[kind]++
			if votes[kind] >= enough {
				return votes
			}
		}
	}
	return votes
}

// convertsToStanford reports whether the manifest asks for scores in Stanford Dependencies on a corpus.
func (s *Study) convertsToStanford(c manifest.Corpus) bool {
	return c.Scheme == "stanford" && !s.Manifest.Analyses.Off["stanford"]
}
