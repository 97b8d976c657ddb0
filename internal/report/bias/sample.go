package bias

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/bias"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/report/analysis"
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
	kind       study.Kind
	size       int // the most sentences that are mined
	held       int // the most that are kept of one corpus
	total      int // the sentences that it is drawn from
	words      bias.WordCounts
	vocabulary bias.Vocabulary

	drawn     [][]drawnSentence // by corpus, in the order drawn
	sentences []drawnSentence   // once closed, in the order of the study
}

// A drawnSentence is a copy of one sentence with all its parses.
type drawnSentence struct {
	corpus   *study.Corpus
	index    int
	words    []tree.Word // for dependencies
	prepared tree.Tree   // for trees: the gold as it is scored
	gold     structure
	parses   []structure // by Parser.Index
}

// A structure is heads or brackets. The zero structure is left out.
type structure struct {
	heads    []int32
	brackets []tree.Node
}

func newSample(s *study.Study, kind study.Kind) *sample {
	corpora, parsers, mined := max(1, len(analysis.WithGold(s.Corpora, kind))), 0, 0
	for _, p := range s.Parsers {
		if p.Kind == kind && !p.IsReported() {
			if parsers++; p.Grid == nil || p.Grid.Members[0] == p {
				mined++
			}
		}
	}
	size := s.Manifest.Analyses.Bias.Sample
	if size == 0 {
		size = min(mostSample, max(leastSample, parseBudget/max(1, mined), leastPerCorpus*corpora))
	}
	held := max(size/corpora+1, mostHeld/max(1, parsers)/corpora)
	return &sample{kind: kind, size: size, held: min(size, held), words: bias.WordCounts{}}
}

func (s *sample) observe(d *study.Data) {
	outputs := d.Scored(s.kind)
	if len(outputs) == 0 {
		return
	}
	n, scorer := d.Corpus.Size[s.kind].Sentences, bracket.NewScorer(d.Study.Rules)
	s.total += n
	for i := 0; i < n && !d.Corpus.Hidden; i++ {
		s.countWords(d, scorer, i)
	}
	random := rand.New(rand.NewPCG(uint64(d.Study.Manifest.Analyses.Bias.Seed), uint64(d.Corpus.Index)))
	var drawn []drawnSentence
	for _, i := range random.Perm(n)[:min(n, s.held)] {
		sentence := drawnSentence{corpus: d.Corpus, index: i, parses: make([]structure, len(d.Outputs))}
		if s.kind == study.Trees {
			sentence.setTree(scorer, d.Treebank.Trees[i])
		} else {
			sentence.setWords(slices.Clone(d.Dependencies.Sentences[i].Words))
		}
		for _, o := range outputs {
			if s.kind == study.Dependencies {
				sentence.parses[o.Parser.Index] = parsedHeads(&o.Pairs[i])
			} else if o.Resplit == nil || !o.Resplit[i] {
				sentence.parses[o.Parser.Index] = parsedBrackets(scorer, d.Treebank.Trees[i], o.Trees[i])
			}
		}
		drawn = append(drawn, sentence)
	}
	s.drawn = append(s.drawn, drawn)
}

func (s *sample) countWords(d *study.Data, scorer *bracket.Scorer, i int) {
	if s.kind == study.Dependencies {
		for _, w := range d.Dependencies.Sentences[i].Words {
			s.words.Add(w.Form)
		}
		return
	}
	gold := d.Treebank.Trees[i]
	for j, word := range gold.Words {
		if !scorer.Punctuation(gold.Tags[j]) {
			s.words.Add(word)
		}
	}
}

func (s *drawnSentence) setTree(scorer *bracket.Scorer, gold tree.Tree) {
	prepared, _ := scorer.Prepare(gold, tree.Tree{})
	s.prepared = prepared.Clone()
	s.gold = structure{brackets: s.prepared.Nodes}
}

func (s *drawnSentence) setWords(gold []tree.Word) { s.words, s.gold = gold, headsOf(gold) }

func parsedBrackets(scorer *bracket.Scorer, gold, parse tree.Tree) structure {
	_, prepared := scorer.Prepare(gold, parse)
	return structure{brackets: slices.Clone(prepared.Nodes)}
}

func parsedHeads(pair *attach.Pair) structure {
	if pair.Failed || pair.GoldBroken || pair.ParseBroken || !pair.SameSplit {
		return structure{}
	}
	return headsOf(pair.Parse)
}

func headsOf(words []tree.Word) structure {
	heads := make([]int32, len(words))
	for i, w := range words {
		heads[i] = w.Head
	}
	return structure{heads: heads}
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

// find returns the place of a case's sentence in the sample, if it is there.
func (s *sample) find(c study.Case) (int, bool) {
	return slices.BinarySearchFunc(s.sentences, c, func(a drawnSentence, c study.Case) int { return a.compare(c.Corpus, c.Index) })
}

// tree returns what is mined of a parse. A hidden corpus has no word leaves, so
// that neither a pattern nor a highlight can tell one of its words.
func (s *sample) tree(sentence *drawnSentence, parse structure) bias.Tree {
	vocabulary := s.vocabulary
	if sentence.corpus.Hidden {
		vocabulary = nil
	}
	if parse.heads != nil {
		return vocabulary.Dependencies(sentence.words, parse.heads)
	}
	return vocabulary.Phrases(sentence.prepared, parse.brackets)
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
