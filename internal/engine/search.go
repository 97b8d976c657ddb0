package engine

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
)

// A Search finds the sentences that pass a query's filters. Its results grow, a
// corpus at a time, as Step is called.
type Search struct {
	Query query.Query // only its filters

	Rows  []Row // in the query's order
	Total Total
	// Title names the query's mark. It is "" until a corpus knows the mark.
	Title string
	// Searched is how many of the Corpora are done.
	Searched int
	Corpora  []int // the indexes of those that the query selects and the site has
	// Faults says in sentences what the query asks for that the site lacks.
	Faults []string

	engine  *Engine
	parsers []string
	text    *phrase // nil if the query has no Word
	unit    unit    // what Total counts
	markErr error   // why no corpus so far knows the mark

	scores scores // nil unless they are wanted; see WithScores

	// What is kept of the corpus in hand:
	tasks []task
	found map[place]Row
	sum   Total
}

// A Row is a sentence, with the one of its passing parses that comes first in the order.
type Row struct {
	Corpus      int // the index in the catalog
	Sentence    int // from 0
	Errors      int
	RivalErrors int // of the query's second parser

	output *output
	rank   int // the lowest comes first
}

// Parser returns the id of the row's parser, and its run.
func (r Row) Parser() (id string, run int) { return r.output.Parser, r.output.Run }

// Outcome says how the row's parse fares.
func (r Row) Outcome() string { return r.output.outcome(r.Sentence) }

// Text returns the row's sentence.
func (r Row) Text() string { return runningText(r.output.layer.treebank().words(r.Sentence)) }

// A place is a sentence of the corpus in hand. Layers with as many sentences
// are taken to hold the same ones, so that a sentence has one row.
type place struct{ sentence, sentences int }

// A Total is all that a search has found.
type Total struct {
	Sentences int
	Sum       Counts
	// Mean is what a table shows: the mean over the runs of each parser on each
	// corpus, summed over the parsers and the corpora.
	Mean Counts
	Runs int // the most runs of one parser on one corpus
}

// Counts are the numbers of a Total.
type Counts struct {
	Count    float64 // in the unit of the mark's filter
	Brackets float64 // those that the counted errors cause; 0 for marks of other kinds
}

func (c *Counts) add(more Counts, weight float64) {
	c.Count += weight * more.Count
	c.Brackets += weight * more.Brackets
}

// A task is some sentences of one output, few enough to search between two of the reader's actions.
type task struct {
	output, rival *output
	filter        *filter
	runs          int // of the output's parser
	start, end    int

	// score gathers the output's counts on the mark's pattern; nil if they are not wanted.
	// An unlisted task is there only for that.
	score    *compare.Counts
	unlisted bool
}

const taskSentences = 100

// Search starts a search.
func (e *Engine) Search(q query.Query) *Search {
	s := &Search{Query: q.Filters(), engine: e, unit: unitParse, text: newPhrase(q.Word)}
	s.chooseCorpora()
	s.chooseParsers()
	if q.Slice != "" && !slices.Contains(e.Slices, q.Slice) {
		s.Faults = append(s.Faults, "There is no slice “"+q.Slice+"”.")
	}
	if q.Scale != "" && e.Scale(q.Scale) == nil {
		s.Faults = append(s.Faults, "There is no scale “"+q.Scale+"”.")
	}
	return s
}

func (s *Search) chooseCorpora() {
	var hidden, cut, unparsed []string
	for _, id := range s.engine.CorporaOf(s.Query) {
		i := s.engine.Corpus(id)
		switch {
		case i < 0:
			s.Faults = append(s.Faults, "There is no corpus “"+id+"”.")
		case s.engine.Corpora[i].Hidden:
			hidden = append(hidden, s.engine.Corpora[i].Name)
		case s.engine.Corpora[i].Cut:
			cut = append(cut, s.engine.Corpora[i].Name)
		case s.engine.Corpora[i].Unparsed:
			unparsed = append(unparsed, s.engine.Corpora[i].Name)
		case !slices.Contains(s.Corpora, i):
			s.Corpora = append(s.Corpora, i)
		}
	}
	if len(hidden) > 0 {
		s.Faults = append(s.Faults, "The text of "+store.Names(hidden)+" is hidden: it counts in the tables, but not here.")
	}
	if len(unparsed) > 0 && s.Query.Parser == "" && s.Query.Mark == "" {
		s.Faults = append(s.Faults, "No parser has output on "+store.Names(unparsed)+".")
	}
	if len(cut) > 0 && s.Query.Corpus != "" {
		s.Faults = append(s.Faults, "The sentences of "+store.Names(cut)+" are left out "+s.engine.CutFor+".")
	}
}

func (s *Search) chooseParsers() {
	s.parsers = s.engine.ParsersOf(s.Query)
	for _, id := range append(query.IDs(s.Query.Parser), query.IDs(s.Query.Versus)...) {
		p := s.engine.Parser(id)
		switch {
		case p == nil:
			s.Faults = append(s.Faults, "There is no parser “"+id+"”.")
		case p.Cut:
			s.Faults = append(s.Faults, "The parses of "+p.Name+" are left out "+s.engine.CutFor+".")
		}
	}
}

// Done reports whether the results are complete.
func (s *Search) Done() bool { return s.Searched == len(s.Corpora) }

// Needs names the files to load for the corpus in hand and, to save waiting, for the next.
func (s *Search) Needs() (files []string) {
	for _, corpus := range s.Corpora[s.Searched:min(s.Searched+2, len(s.Corpora))] {
		if !s.engine.loaded(corpus) {
			files = append(files, store.CorpusFile(corpus))
		}
	}
	return files
}

// Step does a little of the work. It returns false if it could do none, because
// the search is Done or Needs a file.
func (s *Search) Step() bool {
	if s.Done() || !s.engine.loaded(s.Corpora[s.Searched]) {
		return false
	}
	switch {
	case s.found == nil:
		s.plan(s.Corpora[s.Searched])
	case len(s.tasks) > 0:
		next := s.tasks[0]
		s.tasks = s.tasks[1:]
		s.run(next)
	default:
		s.finishCorpus()
	}
	return true
}

// plan lists the tasks of a corpus.
func (s *Search) plan(corpus int) {
	s.found, s.sum = map[place]Row{}, Total{}
	for _, parser := range s.parsers {
		l := s.engine.layerOf(corpus, parser, s.Query)
		if l == nil {
			continue
		}
		pairs := s.pairs(l, parser)
		for _, t := range pairs {
			t.filter = s.filterFor(t.output)
			if t.filter == nil || t.output.Absent && !t.filter.ofAbsent {
				continue
			}
			t.runs = len(pairs)
			s.sum.Runs = max(s.sum.Runs, t.runs)
			s.addTasks(t)
		}
	}
	s.planScores(corpus)
}

// addTasks adds a task like t for each part of its corpus.
func (s *Search) addTasks(t task) {
	sentences := t.output.layer.Sentences
	for t.start = 0; t.start < sentences; t.start = t.end {
		t.end = min(t.start+taskSentences, sentences)
		s.tasks = append(s.tasks, t)
	}
}

// pairs returns a task for each run of a parser that the query selects, against each run of the rival.
func (s *Search) pairs(l *layer, parser string) (pairs []task) {
	for i, o := range l.runs[parser] {
		if s.Query.Run > 0 && s.Query.Run != o.Run || s.Query.Run == query.FirstRun && i > 0 {
			continue
		}
		if s.Query.Versus == "" {
			pairs = append(pairs, task{output: o})
			continue
		}
		rival := l.run(s.Query.Versus, cmp.Or(s.Query.Run, o.Run))
		if !rival.Absent && !o.Absent {
			pairs = append(pairs, task{output: o, rival: rival})
		}
	}
	return pairs
}

// filterFor returns nil if the mark does not apply to the output's structure.
func (s *Search) filterFor(o *output) *filter {
	f, err := s.engine.filterOf(s.Query.Mark, o)
	if err != nil {
		if s.markErr == nil || errors.Is(s.markErr, errUnknownMark) {
			s.markErr = err
		}
		return nil
	}
	s.Title, s.unit = f.title, f.unit
	return f
}

// admits reports whether a sentence of the given length passes the filters that ask nothing of its parses.
func (s *Search) admits(l *layer, sentence, length int) bool {
	q := &s.Query
	if length < q.MinLength || q.MaxLength > 0 && length > q.MaxLength {
		return false
	}
	return (q.Slice == "" || l.InSlice(q.Slice, sentence)) && (s.text == nil || s.text.isIn(l, sentence))
}

func (s *Search) run(t task) {
	l := t.output.layer
	for sentence := t.start; sentence < t.end; sentence++ {
		length := l.length(sentence)
		if !s.admits(l, sentence, length) {
			continue
		}
		p := t.output.parse(sentence)
		row := Row{Corpus: l.corpus, Sentence: sentence, Errors: p.Errors, output: t.output}
		var rival *parse
		if t.rival != nil {
			rival = new(t.rival.parse(sentence))
			row.RivalErrors = rival.Errors
			if !s.wins(row) {
				continue
			}
		}
		var h hit
		t.filter.find(p, rival, &h)
		if h.overrun {
			s.giveUp(l.corpus, sentence)
			return
		}
		if t.score != nil {
			t.score.Add(h.matches)
		}
		if h.count == 0 || t.unlisted {
			continue
		}
		counts := Counts{float64(h.count), float64(h.brackets)}
		s.sum.Sum.add(counts, 1)
		s.sum.Mean.add(counts, 1/float64(t.runs))
		row.rank = s.rank(row, length, p.Failed)
		at := place{sentence, l.Sentences}
		other, found := s.found[at]
		if !found || row.rank < other.rank {
			s.found[at] = row
		}
	}
}

func (s *Search) wins(row Row) bool {
	switch s.Query.Wins {
	case query.AnyWins:
		return true
	case query.SecondWins:
		return row.RivalErrors < row.Errors
	}
	return row.Errors < row.RivalErrors
}

// rank returns a parse's place in the query's order. Beside a second parser, the
// gap between the two takes the place of the errors.
func (s *Search) rank(row Row, length int, failed bool) int {
	if row.output.Absent && s.Query.Sort != query.Shortest && s.Query.Sort != query.InCorpus {
		return math.MaxInt32
	}
	gap := max(row.Errors-row.RivalErrors, row.RivalErrors-row.Errors)
	switch s.Query.Sort {
	case query.MostErrors:
		return -gap
	case query.FewestErrors:
		return gap
	case query.Shortest:
		return length
	case query.InCorpus:
		return 0
	}
	return clutter(length, row.Errors+row.RivalErrors, gap, failed)
}

// clutter is low for a parse that makes a clear example: a whole sentence that fits
// on a screen, with something to see, and few other errors to distract from it.
func clutter(length, errors, gap int, failed bool) int {
	const shortest, longest, clearErrors, nothingToSee = 7, 12, 3, 1000
	clutter := 3*max(0, shortest-length) + max(0, length-longest) + 2*max(0, errors-clearErrors)
	if gap == 0 || failed {
		clutter += nothingToSee
	}
	return clutter
}

// finishCorpus adds the rows and the counts of the corpus in hand to the results.
func (s *Search) finishCorpus() {
	rows := slices.SortedFunc(maps.Values(s.found), func(a, b Row) int {
		return cmp.Or(a.rank-b.rank, a.Sentence-b.Sentence, a.output.layer.Sentences-b.output.layer.Sentences)
	})
	if s.InTurns() {
		for i := range rows {
			rows[i].rank = i
		}
	}
	s.Rows = merge(s.Rows, rows)
	s.Total.Sentences = len(s.Rows)
	s.Total.Sum.add(s.sum.Sum, 1)
	s.Total.Mean.add(s.sum.Mean, 1)
	s.Total.Runs = max(s.Total.Runs, s.sum.Runs)
	s.found = nil
	s.Searched++
	if s.Done() && s.Title == "" && s.markErr != nil {
		s.Faults = append(s.Faults, markFault(s.Query.Mark, s.markErr))
	}
}

func markFault(key string, err error) string {
	_, _, isPattern := pattern.ParseMark(key)
	if isPattern {
		return "The pattern cannot be used: " + err.Error() + "."
	}
	if errors.Is(err, errUnknownMark) {
		return "The mark “" + key + "” does not apply to these parses."
	}
	return "The mark “" + key + "” cannot be used: " + err.Error() + "."
}

// InTurns reports whether the corpora take turns in the list, each with its next
// clearest sentence. The first row then stays the first while the search goes on.
func (s *Search) InTurns() bool {
	otherOrders := []string{query.MostErrors, query.FewestErrors, query.Shortest, query.InCorpus}
	return !slices.Contains(otherOrders, s.Query.Sort)
}

// merge merges two lists by rank. On a tie, the earlier list comes first.
func merge(earlier, later []Row) []Row {
	i, j := len(earlier)-1, len(later)-1
	merged := append(earlier, later...)
	for j >= 0 {
		if i >= 0 && merged[i].rank > later[j].rank {
			merged[i+j+1] = merged[i]
			i--
		} else {
			merged[i+j+1] = later[j]
			j--
		}
	}
	return merged
}

// Find returns the index of the row of a sentence, or -1.
func (s *Search) Find(corpus, sentence int) int {
	return slices.IndexFunc(s.Rows, func(r Row) bool { return r.Corpus == corpus && r.Sentence == sentence })
}
