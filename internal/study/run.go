package study

import (
	"slices"
	"sync"

	"github.com/corral/corral/internal/problem"
)

// A run is one pass over the corpora of a study.
type run struct {
	*Study
	files   inputLog
	slicers []*slicer

	mutex    sync.Mutex
	problems problem.List
	failed   bool // one of the problems is an error
}

// Run reads and scores the corpora and calls visit on each, in order. The next
// corpus is read meanwhile. Once there is an error, the rest are only checked.
// The error is the problem.List of all problems.
func (s *Study) Run(visit func(*Data)) (*Results, error) {
	r := &run{Study: s, slicers: newSlicers(s.Manifest)}
	r.files.inputs = slices.Clone(s.inputs)
	r.files.comments = needsComments(s.Manifest)
	r.warn(s.problems...)
	loaded := make(chan *Data)
	go func() {
		defer close(loaded)
		for i := range s.Manifest.Corpora {
			loaded <- r.load(i)
		}
	}()
	var corpora []*Corpus
	for d := range loaded {
		if d != nil && !r.hasFailed() {
			corpora = append(corpora, d.Corpus)
			visit(d)
		}
	}
	if !r.failed { // Otherwise some corpora may not have been divided.
		for _, slicer := range r.slicers {
			r.warn(slicer.finish(s.Manifest, corpora)...)
		}
	}
	if r.failed {
		return nil, r.problems.Sorted()
	}
	return newResults(s, corpora, r.files.inputs, r.problems), nil
}

func (r *run) warn(problems ...problem.Problem) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.problems = append(r.problems, problems...)
	r.failed = r.failed || problem.List(problems).Has(problem.Error)
}

func (r *run) hasFailed() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.failed
}
