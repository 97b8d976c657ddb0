package bias

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/bias"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// What decides the size of a sample that the manifest leaves open.
const (
	parseBudget    = 100_000 // parses, over all parsers of a kind
	leastPerCorpus = 100     // sentences, however many parsers there are
	leastSample    = 1_500   // sentences
	mostSample     = 20_000  // sentences
	mostHeld       = 500_000 // parses kept until the sizes of all corpora are known
)

// A sample is the sentences on which all parsers of one kind are mined.
type sample struct {
	kind       *compare.Kind
	size       int // the most sentences that are mined
	held       int // the most that are kept of one corpus
	total      int // the sentences that it is drawn from
	words      bias.WordCounts
	vocabulary bias.Vocabulary
	entries    map[*study.Entry]bool  // those with an output in it
	shown      map[*study.Corpus]bool // the corpora whose words a pattern may name
	notation   notation

	drawn     [][]drawnSentence // by corpus, in the order drawn
	sentences []drawnSentence   // once closed, in the order of the study
}

// A drawnSentence is a copy of one sentence with all its parses.
type drawnSentence struct {
	corpus *study.Corpus
	index  int
	gold   shape
	parses []shape // by Parser.Index
	// tree puts the gold's words and tags into a shape, which gives what is mined.
	tree func(bias.Vocabulary, shape) bias.Tree
}

// A shape is the heads or the brackets of a sentence. The zero shape is left out.
type shape struct {
	heads    []int32
	brackets []tree.Node
}

// A source copies the sentences of one corpus for mining. It is all that depends on their structure.
type source interface {
	// sentence returns sentence i with the gold's shape, and no parses.
	sentence(i int) drawnSentence
	// shape returns that of sentence i in one of the source's outputs.
	shape(output, i int) shape
	// scoredWords returns the words of sentence i that a pattern could name.
	scoredWords(i int) []tree.Sym
	// teach adds the corpus's labels to the notation of patterns.
	teach(*notation)
}

// sourceOf returns the source for outputs of one structure, or nil if that cannot be mined.
func sourceOf(outputs []*study.Output) source {
	if _, parses := study.With[*constituency.Parses](outputs); parses != nil {
		return treeSource{parses[0].Gold.Trees, parses, bracket.NewScorer(parses[0].Gold.Rules)}
	}
	if _, parses := study.With[*dependency.Parses](outputs); parses != nil {
		return arcSource{parses[0].Gold.Sentences, parses}
	}
	return nil
}

type treeSource struct {
	gold   []tree.Tree
	parses []*constituency.Parses
	scorer *bracket.Scorer
}

func (s treeSource) sentence(i int) drawnSentence {
	prepared, _ := s.scorer.Prepare(s.gold[i], tree.Tree{})
	gold := prepared.Clone()
	return drawnSentence{gold: shape{brackets: gold.Nodes}, tree: func(v bias.Vocabulary, parse shape) bias.Tree {
		return v.Phrases(gold, parse.brackets)
	}}
}

func (s treeSource) shape(output, i int) shape {
	parse := s.parses[output].Sentences[i]
	if parse.Resplit {
		return shape{}
	}
	return parsedBrackets(s.scorer, s.gold[i], parse.Tree)
}

func (s treeSource) scoredWords(i int) []tree.Sym {
	prepared, _ := s.scorer.Prepare(s.gold[i], tree.Tree{})
	return prepared.Words
}

type arcSource struct {
	gold   []tree.Sentence
	parses []*dependency.Parses
}

func (s arcSource) sentence(i int) drawnSentence {
	words := slices.Clone(s.gold[i].Words)
	return drawnSentence{gold: headsOf(words), tree: func(v bias.Vocabulary, parse shape) bias.Tree {
		if parse.heads == nil {
			return nil
		}
		return v.Dependencies(words, parse.heads)
	}}
}

func (s arcSource) shape(output, i int) shape    { return parsedHeads(&s.parses[output].Pairs[i]) }
func (s arcSource) scoredWords(i int) []tree.Sym { return s.gold[i].Forms() }

func newSample(s *study.Study, kind *compare.Kind) *sample {
	corpora, parsers, mined := max(1, s.CorporaWith(kind)), 0, map[string]bool{}
	for _, e := range s.Entries {
		if e.Kind != kind || e.IsReported() {
			continue
		}
		parsers++
		if e.InGrid { // only the best setting of a grid is mined
			mined["grid "+e.Series] = true
		} else {
			mined[e.ID] = true
		}
	}
	size := s.Manifest.Analyses.Bias.Sample
	if size == 0 {
		size = min(mostSample, max(leastSample, parseBudget/max(1, len(mined)), leastPerCorpus*corpora))
	}
	held := max(size/corpora+1, mostHeld/max(1, parsers)/corpora)
	return &sample{
		kind: kind, size: size, held: min(size, held), words: bias.WordCounts{},
		entries: map[*study.Entry]bool{}, shown: map[*study.Corpus]bool{},
	}
}

func (s *sample) observe(d *study.Data) {
	outputs := study.FirstRuns(d.Of(s.kind))
	source := sourceOf(outputs)
	if source == nil {
		return
	}
	n := d.Corpus.Size(s.kind).Sentences
	s.total += n
	source.teach(&s.notation)
	random := rand.New(rand.NewPCG(uint64(d.Manifest.Analyses.Bias.Seed), uint64(d.Corpus.Index)))
	var drawn []drawnSentence
	for _, i := range random.Perm(n)[:min(n, s.held)] {
		sentence := source.sentence(i)
		sentence.corpus, sentence.index, sentence.parses = d.Corpus, i, make([]shape, len(d.Entries))
		for k, o := range outputs {
			sentence.parses[o.Entry.Index] = source.shape(k, i)
		}
		drawn = append(drawn, sentence)
	}
	s.drawn = append(s.drawn, drawn)
	for _, o := range outputs {
		s.entries[o.Entry] = true
	}
}

// quote lets patterns name the words of a corpus.
func (s *sample) quote(text study.Text) {
	source := sourceOf(text.Of(s.kind))
	if source == nil {
		return
	}
	s.shown[text.Corpus] = true
	for i := range text.Corpus.Size(s.kind).Sentences {
		for _, word := range source.scoredWords(i) {
			s.words.Add(word)
		}
	}
}

func parsedBrackets(scorer *bracket.Scorer, gold, parse tree.Tree) shape {
	_, prepared := scorer.Prepare(gold, parse)
	return shape{brackets: slices.Clone(prepared.Nodes)}
}

func parsedHeads(pair *attach.Pair) shape {
	if pair.Failed || !pair.SameSplit || pair.GoldBroken || pair.ParseBroken {
		return shape{}
	}
	return headsOf(pair.Parse)
}

func headsOf(words []tree.Word) shape {
	heads := make([]int32, len(words))
	for i, w := range words {
		heads[i] = w.Head
	}
	return shape{heads: heads}
}

// close gives each corpus an equal share of the sample. What a small corpus
// cannot fill goes to the larger ones.
func (s *sample) close(words int) {
	slices.SortStableFunc(s.drawn, func(a, b []drawnSentence) int { return len(a) - len(b) })
	for i, drawn := range s.drawn {
		share := (s.size - len(s.sentences)) / (len(s.drawn) - i)
		s.sentences = append(s.sentences, drawn[:min(len(drawn), share)]...)
	}
	slices.SortFunc(s.sentences, func(a, b drawnSentence) int { return a.compare(b.corpus, b.index) })
	s.vocabulary, s.drawn, s.words = s.words.Commonest(words), nil, nil
}

func (s *drawnSentence) compare(corpus *study.Corpus, index int) int {
	return cmp.Or(s.corpus.Index-corpus.Index, s.index-index)
}

// tree returns what is mined of a parse. Only a corpus that was quoted has word
// leaves, so that neither a pattern nor a highlight can tell a hidden word.
func (s *sample) tree(sentence *drawnSentence, parse shape) bias.Tree {
	if !s.shown[sentence.corpus] {
		return sentence.tree(bias.Vocabulary{}, parse)
	}
	return sentence.tree(s.vocabulary, parse)
}

// trees returns a parser's tree of each sentence or, for nil, the gold's.
func (s *sample) trees(p *study.Parser) []bias.Tree {
	trees := make([]bias.Tree, len(s.sentences))
	for i := range s.sentences {
		parse := s.sentences[i].gold
		if p != nil {
			parse = s.sentences[i].parses[p.Index]
		}
		trees[i] = s.tree(&s.sentences[i], parse)
	}
	return trees
}

// pairs sets a parser's trees beside others of the same sentences.
func (s *sample) pairs(others []bias.Tree, p *study.Parser) []bias.Pair {
	pairs := make([]bias.Pair, len(others))
	for i, parsed := range s.trees(p) {
		pairs[i] = bias.Pair{Gold: others[i], Parsed: parsed}
	}
	return pairs
}
