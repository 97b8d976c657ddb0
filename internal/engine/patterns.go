package engine

// This file makes filters of the patterns that a reader types, and scores every parser on them.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/search"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/tree"
)

// A searchable is a treebank whose structure has a pattern language.
type searchable interface {
	// patternFinder returns the find function of a filter for a subset of a pattern's matches.
	// Its error is shown to the reader.
	patternFinder(*search.Pattern, pattern.Subset) (finder, error)
}

type compiledPattern struct {
	*search.Pattern
	err error
}

// Compile is search.Compile. It keeps the last pattern, and so what that has learnt of the labels.
func (e *Engine) Compile(text string) (*search.Pattern, error) {
	if e.lastPattern.Pattern == nil || e.lastPattern.Text != text {
		e.lastPattern.Pattern, e.lastPattern.err = search.Compile(text)
	}
	return e.lastPattern.Pattern, e.lastPattern.err
}

func (e *Engine) patternFilter(subset pattern.Subset, text string, o *output) (*filter, error) {
	p, err := e.Compile(text)
	if err != nil {
		return nil, err
	}
	bank, ok := o.layer.treebank().(searchable)
	if !ok {
		return nil, errors.New("patterns need continuous trees or basic dependencies")
	}
	find, err := bank.patternFinder(p, subset)
	if err != nil {
		return nil, err
	}
	return &filter{title: subset.Title(), unit: unitMatch, ofAbsent: true, find: find}, nil
}

func (b *treeBank) patternFinder(p *search.Pattern, subset pattern.Subset) (finder, error) {
	if p.Tregex == nil {
		return nil, errors.New("it is a Grew request, for dependencies, and these parses are trees")
	}
	var rules *heads.Rules
	if b.headRules != "" {
		rules, _ = heads.Parse(b.headRules, "") // They were parsed when the site was built.
	}
	scorer := search.TreeScorer([]*search.Pattern{p}, tree.NewSet(b.rules.Punctuation...), rules)
	return func(p parse, _ *parse, h *hit) {
		gold, parsed := b.trees(p)
		inGold, inParse := findMatches(scorer, subset, gold, parsed, h)
		h.gold = diagram.Places{Nodes: inGold.Nodes, Words: inGold.Words}
		h.parse = diagram.Places{Nodes: inParse.Nodes, Words: inParse.Words}
	}, nil
}

func (b *arcBank) patternFinder(p *search.Pattern, subset pattern.Subset) (finder, error) {
	if p.Grew == nil {
		return nil, errors.New("it is Tregex, for trees, and these parses are dependencies, which take pattern { … }")
	}
	for _, feature := range p.Grew.Features {
		if !b.stores(feature) {
			return nil, fmt.Errorf("this site does not store the feature %s; gen find can search the files for it", feature)
		}
	}
	scorer := search.DependencyScorer([]*search.Pattern{p})
	return func(p parse, _ *parse, h *hit) {
		pair := &b.decode(p, &b.first).Pair
		inGold, inParse := findMatches(scorer, subset, pair.Gold, pair, h)
		h.gold = diagram.Places{Words: inGold.Words, Above: inGold.Arcs}
		h.parse = diagram.Places{Words: inParse.Words, Below: inParse.Arcs}
		if h.placed && h.count > 0 && len(inGold.Words)+len(inParse.Words) == 0 {
			h.parse.Words = b.strayPlaces(pair) // The matches lie wholly on words that the gold lacks.
		}
	}, nil
}

// findMatches puts the counts of a pair into a hit. If the hit is to be placed, it returns what to light on each side.
func findMatches[G, P any](s *pattern.Scorer[G, P], subset pattern.Subset, gold G, parse P, h *hit) (_, _ pattern.Match) {
	h.overrun = s.SetGold(gold) != nil
	counts, _ := s.Count(parse) // As in the tables, a parse that goes past the budget has no match.
	h.matches, h.count = counts[0], subset.Size(counts[0])
	if !h.placed || h.count == 0 {
		return
	}
	inGold, inParse, _ := s.Matches(0, gold, parse)
	inGold, inParse = subset.Select(inGold, inParse)
	return pattern.Union(inGold), pattern.Union(inParse)
}

// keptFeature is stored even where other features are not, since built-in constructions ask for it.
const keptFeature = "PronType"

// onlyKeptFeature cuts a FEATS column down to keptFeature. A value that UD lacks is dropped, as it could spell a word.
var onlyKeptFeature = tree.NewMapping(func(column string) string {
	isUnknown := func(value string) bool {
		return !slices.Contains(strings.Fields("Art Dem Emp Exc Ind Int Neg Prs Rcp Rel Tot"), value)
	}
	for feature := range strings.SplitSeq(column, "|") {
		values, isKept := strings.CutPrefix(feature, keptFeature+"=")
		if isKept {
			return keptFeature + "=" + strings.Join(slices.DeleteFunc(strings.Split(values, ","), isUnknown), ",")
		}
	}
	return ""
})

func (o Options) allFeatures() bool { return o.Morphology && !o.OnlyGoldWords }

// features returns what is stored of a FEATS column.
func (o Options) features(column tree.Sym) tree.Sym {
	if o.allFeatures() {
		return column
	}
	return onlyKeptFeature.Of(column)
}

func isAlwaysStored(feature string) bool {
	return feature == "form" || feature == "upos" || feature == keptFeature
}

// NeedsMorphology reports whether a sound pattern asks for more of words than is always stored.
func NeedsMorphology(text string) bool {
	p, _ := search.Compile(text)
	return p.Grew != nil && slices.ContainsFunc(p.Grew.Features, func(f string) bool { return !isAlwaysStored(f) })
}

// stores reports whether the layer has a feature of words wherever the files had it.
func (b *arcBank) stores(feature string) bool {
	if feature == "xpos" {
		// Fine tags are always stored where there are no coarse ones.
		hasTag := func(w tree.Word) bool { return w.Tag != 0 }
		return b.allFineTags || !slices.ContainsFunc(b.gold[0].Words, hasTag)
	}
	return b.allFeatures || isAlwaysStored(feature)
}

// scores holds the counts of each parser on a pattern: by corpus, and then by run.
type scores map[string][][]compare.Counts

// WithScores makes a search that has not yet begun gather Scores, if its mark has a pattern, and returns it.
// A malformed pattern leaves nothing to search: it is for the caller to point at the fault.
func (s *Search) WithScores() *Search {
	_, text, isPattern := pattern.ParseMark(s.Query.Mark)
	if !isPattern {
		return s
	}
	s.scores = scores{}
	_, err := s.engine.Compile(text)
	if err != nil {
		s.Corpora, s.Faults = nil, nil
	}
	return s
}

// planScores has every run of every ranked parser counted on the pattern, whichever of them the list is about.
func (s *Search) planScores(corpus int) {
	if s.scores == nil {
		return
	}
	for _, parser := range s.engine.Parsers {
		l := s.engine.layerOf(corpus, parser.ID, query.Query{Scale: s.Query.Scale})
		if l == nil || !parser.Ranked && !slices.Contains(s.parsers, parser.ID) {
			continue
		}
		outputs := l.runs[parser.ID]
		f, err := s.engine.filterOf(s.Query.Mark, outputs[0])
		if err != nil {
			continue
		}
		runs := make([]compare.Counts, len(outputs))
		s.scores[parser.ID] = append(s.scores[parser.ID], runs)
		for i, o := range outputs {
			isListed := false
			for t, listed := range s.tasks {
				if listed.output == o && listed.rival == nil {
					s.tasks[t].score, isListed = &runs[i], true
				}
			}
			if !isListed {
				s.addTasks(task{output: o, filter: f, score: &runs[i], unlisted: true})
			}
		}
	}
}

// giveUp ends a search whose pattern went past its budget on a gold sentence.
func (s *Search) giveUp(corpus, sentence int) {
	s.Faults = append(s.Faults, fmt.Sprintf("The pattern %s on sentence %d of %s: %s.",
		pattern.OverBudget, sentence+1, s.engine.Corpora[corpus].Name, pattern.BudgetFix))
	s.Rows, s.Total, s.scores, s.tasks = nil, Total{}, nil, nil
	s.Corpora, s.Searched = nil, 0
}

// A Score is a parser's result on a pattern.
type Score struct {
	Parser string // its id
	compare.Rates
}

// Scores returns the result of each parser on the mark's pattern, over the sentences that
// pass the filters on corpus, words and length. There are none until the search is Done.
func (s *Search) Scores() []Score {
	var all []Score
	for _, parser := range s.engine.Parsers {
		pool := compare.Pool[compare.Counts](s.scores[parser.ID])
		if pool != nil && s.Done() {
			all = append(all, Score{parser.ID, pool.Rates(func(c compare.Counts) compare.Counts { return c })})
		}
	}
	return all
}
