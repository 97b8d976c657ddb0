// Package submission scores a reader's own parser in the page, against a finished study.
//
// The site already holds each shown corpus's gold, for the Sentences page. A [Benchmark]
// adds the little that scoring needs beyond it, and the scores of the entries. With these
// a dropped file takes the very path that an entry's file took: the same reader, the same
// lining up, and so the same counts and messages. The paired tests draw on the counts that
// package pair stores, with the study's own resamples.
//
// A [Submission] does no I/O. Its caller fetches the files that it Needs, and calls Step
// until it is no longer Busy.
package submission

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/engine"
	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/problem"
)

// ID stands for the reader's parser in a query. No manifest can give a parser this id.
const ID = "(yours)"

// Name is what tables call the reader's parser.
const Name = "Your parser"

// A Submission is the files that a reader has dropped, with all that has been worked out of them.
type Submission struct {
	Files []*File // in the order in which they came

	engine  *engine.Engine
	catalog *Catalog         // nil until it is loaded
	sets    map[int]*testSet // by the index of the corpus
	pairs   *pair.Catalog
	rivals  map[string]*pair.Results // by id

	metric, rival string // as the reader has chosen them; often ""
	admitted      bool   // the engine has the parses of the files that count
}

// New returns a submission without files. It adds its parses to the engine.
func New(e *engine.Engine) *Submission {
	return &Submission{engine: e, sets: map[int]*testSet{}, rivals: map[string]*pair.Results{}}
}

// Drop takes over a file, in place of any with the same name. The fault says why it could not be read, or is "".
func (s *Submission) Drop(name string, data []byte, fault string) {
	s.Files = slices.DeleteFunc(s.Files, func(f *File) bool { return f.Name == name })
	s.Files = append(s.Files, &File{Name: name, Corpus: NoCorpus, data: data, fault: fault, matched: fault != ""})
	s.admitted = false
}

// Assign has the named file scored on the corpus with the given id, or on none if there is no such corpus.
func (s *Submission) Assign(name, corpusID string) {
	corpus := s.engine.Corpus(corpusID)
	if !slices.Contains(s.Corpora(), corpus) {
		corpus = NoCorpus
	}
	for _, f := range s.Files {
		if f.Name == name && f.fault == "" {
			f.Corpus, f.matched, f.result = corpus, true, nil
		}
	}
	s.admitted = false
}

// Corpora returns the indexes of those on which files can be scored.
func (s *Submission) Corpora() (corpora []int) {
	for i := 0; s.catalog != nil && i < len(s.catalog.Corpora); i++ {
		if s.engine.Corpora[i].Here() && s.catalog.Corpora[i].Clues != nil {
			corpora = append(corpora, i)
		}
	}
	return corpora
}

// Needs names the files that are awaited.
func (s *Submission) Needs() (files []string) {
	if s.catalog == nil {
		return []string{CatalogFile}
	}
	for _, f := range s.Files {
		if f.Corpus != NoCorpus {
			files = append(files, s.corpusNeeds(f.Corpus)...)
		}
	}
	if !s.catalog.HasTests || len(s.Files) == 0 {
		return files
	}
	if s.pairs == nil {
		return append(files, pair.CatalogFile)
	}
	rival := s.Standing().testedRival()
	if rival != nil && s.rivals[rival.ID] == nil {
		files = append(files, pair.ResultsFile(s.pairs.Parser(rival.ID)))
	}
	return files
}

func (s *Submission) corpusNeeds(corpus int) (files []string) {
	name := s.engine.Needs(corpus)
	if name != "" {
		files = append(files, name)
	}
	if s.sets[corpus] == nil {
		files = append(files, store.BenchmarkFile(corpus))
	}
	return files
}

// Load takes over the content of a file that was needed.
func (s *Submission) Load(name string, data []byte) {
	s.engine.Load(name, data)
	switch name {
	case CatalogFile:
		s.catalog = store.Decode(data, (*Catalog).code)
	case pair.CatalogFile:
		s.pairs = pair.ReadCatalog(data)
	}
	for corpus := range s.engine.Corpora {
		if name == store.BenchmarkFile(corpus) {
			s.sets[corpus] = readTestSet(data)
		}
	}
	for i := 0; s.pairs != nil && i < len(s.pairs.Parsers); i++ {
		if name == pair.ResultsFile(i) {
			s.rivals[s.pairs.Parsers[i].ID] = pair.ReadResults(data)
		}
	}
}

// Step does a little of the work, and returns false if it could do none.
func (s *Submission) Step() bool {
	task := s.nextTask()
	if task != nil {
		task()
	}
	return task != nil
}

// Busy reports whether more is to come.
func (s *Submission) Busy() bool { return s.nextTask() != nil || len(s.Needs()) > 0 }

// nextTask returns the most urgent work that waits for no file, or nil.
func (s *Submission) nextTask() func() {
	if s.catalog == nil {
		return nil
	}
	for _, f := range s.Files {
		if !f.matched {
			return func() { f.Corpus, f.matched = s.match(f), true }
		}
	}
	for _, f := range s.Files {
		if f.pending() && s.corpusNeeds(f.Corpus) == nil {
			return func() { f.result = s.score(f) }
		}
	}
	standing := s.Standing()
	if standing == nil {
		return nil
	}
	task := standing.nextTest()
	if task != nil {
		return task
	}
	if !s.admitted {
		return standing.admit
	}
	return standing.nextErrors()
}

// pending reports whether the file is yet to be scored.
func (f *File) pending() bool { return !f.matched || f.Corpus != NoCorpus && f.result == nil }

// Scored reports whether every file has been scored or set aside.
func (s *Submission) Scored() bool { return !slices.ContainsFunc(s.Files, (*File).pending) }

// Admitted reports whether the engine has the reader's parses.
func (s *Submission) Admitted() bool { return s.admitted }

// kind returns that of the last file with a score, or nil.
func (s *Submission) kind() *compare.Kind {
	for _, f := range slices.Backward(s.Files) {
		if f.result != nil && f.result.kind != nil {
			return f.result.kind
		}
	}
	return nil
}

// counted returns the files that count, in the order of their corpora. On each corpus,
// that is the last one with a score of the parser's kind or, failing that, an invalid one.
func (s *Submission) counted() []*File {
	kind := s.kind()
	byCorpus := make([]*File, len(s.engine.Corpora))
	for _, f := range s.Files {
		if kind == nil || f.result == nil || s.sets[f.Corpus].of(kind) < 0 {
			continue
		}
		if f.result.kind == kind || f.result.invalid && byCorpus[f.Corpus] == nil {
			byCorpus[f.Corpus] = f
		}
	}
	return list.Filter(byCorpus, func(f *File) bool { return f != nil })
}

// Status says in a few words what has become of a file, and returns its problems.
func (s *Submission) Status(f *File) (status string, problems problem.List) {
	switch {
	case f.fault != "":
		return "Not scored.", problem.List{{File: f.Name, Cause: f.fault}}
	case f.pending():
		return "Scoring…", nil
	case f.Corpus == NoCorpus:
		return "Not scored until you choose its corpus.", nil
	case f.result.invalid:
		return "Invalid.", f.result.problems
	case f.result.outcome == nil:
		return "Not scored.", f.result.problems
	case f.result.kind != s.kind():
		return "Left out, as a later file holds another kind of parse.", f.result.problems
	case !slices.Contains(s.counted(), f):
		return "Left out, as a later file is for the same corpus.", f.result.problems
	case f.result.outcome.Rejected:
		return "Scored as it stands; the official scorer rejects it.", f.result.problems
	case len(f.result.problems) == 0:
		return "Scored, with no problems.", nil
	}
	return "Scored.", f.result.problems
}

// ChooseMetric sets the metric of the places and tests, by its name.
func (s *Submission) ChooseMetric(name string) { s.metric = name }

// ChooseRival sets the entry against which the parser is tested, by its id.
func (s *Submission) ChooseRival(id string) { s.rival = id }
