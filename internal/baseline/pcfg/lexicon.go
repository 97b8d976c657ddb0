package pcfg

import (
	"math"
	"slices"

	"github.com/corral/corral/internal/baseline/tagger"
	"github.com/corral/corral/internal/tree"
)

const (
	tagWeight   = 3.0 // the log odds that a lead of 1 in the tagger stands for
	tagBeam     = 5.0 // a tag this far behind a word's best, in log odds, is tried only if there is no parse without
	priorWeight = 0.7 // how much of a tag's frequency is divided out, as the rules count it again
)

// A lexicon scores each word under each annotated tag: the tagger's opinion of
// the plain tag, times how much the word favours that annotation of it.
type lexicon struct {
	splits  Splits
	tagger  *tagger.Tagger
	tags    []plainTag
	indexOf map[tree.Sym]int
	counts  map[wordUnder]int // by annotated tag
	totals  map[wordUnder]int // by plain tag
}

type plainTag struct {
	label    tree.Sym
	count    int
	words    int // distinct ones, counted once for each variant
	prior    score
	variants []variant
}

// A variant is an annotated tag.
type variant struct {
	id       int32
	wordMark string
	count    int
	words    int
}

type wordUnder struct {
	word tree.Sym
	tag  int32
}

// A leaf is one reading of a word.
type leaf struct {
	tag   int32
	score score
}

func newLexicon(trees []*node, g *grammar, splits Splits) *lexicon {
	l := &lexicon{splits: splits, indexOf: map[tree.Sym]int{}, counts: map[wordUnder]int{}, totals: map[wordUnder]int{}}
	sentences, words := make([]tagger.Sentence, len(trees)), 0
	for i, t := range trees {
		t.walk(func(n *node) {
			if n.kind == tag {
				s := &sentences[i]
				s.Words, s.Tags = append(s.Words, n.word), append(s.Tags, l.count(n, g.ids[n.symbol]))
				words++
			}
		})
	}
	for i := range l.tags {
		l.tags[i].prior = score(priorWeight * float64(logScore(float64(l.tags[i].count)/float64(words))))
	}
	l.tagger = tagger.Train(sentences, len(l.tags))
	return l
}

// count counts a word under the annotated tag id, and returns its plain tag.
func (l *lexicon) count(n *node, id int32) int {
	index, ok := l.indexOf[n.label]
	if !ok {
		index = len(l.tags)
		l.indexOf[n.label] = index
		l.tags = append(l.tags, plainTag{label: n.label})
	}
	t := &l.tags[index]
	at := slices.IndexFunc(t.variants, func(v variant) bool { return v.id == id })
	if at < 0 {
		at = len(t.variants)
		t.variants = append(t.variants, variant{id: id, wordMark: n.memory})
	}
	v, word := &t.variants[at], tagger.Key(n.word)
	if l.counts[wordUnder{word, id}] == 0 {
		t.words++
		v.words++
	}
	t.count++
	v.count++
	l.counts[wordUnder{word, id}]++
	l.totals[wordUnder{word, int32(index)}]++
	return index
}

// leaves returns the readings of each word, within the beam. If tags is not nil,
// a word has only its given tag, provided that the treebank knows it.
func (l *lexicon) leaves(words, tags []tree.Sym, beam float64) [][]leaf {
	leaves := make([][]leaf, len(words))
	for i, scores := range l.tagger.Scores(words) {
		if tags != nil {
			index, isKnown := l.indexOf[tags[i]]
			if isKnown {
				leaves[i] = l.appendVariants(nil, words[i], index, 0)
				continue
			}
		}
		best := slices.Max(scores)
		for index, s := range scores {
			behind := float64(best-s) * tagWeight
			if behind <= beam {
				base := -score(math.Round(behind*nat)) - l.tags[index].prior
				leaves[i] = l.appendVariants(leaves[i], words[i], index, base)
			}
		}
	}
	return leaves
}

func (l *lexicon) appendVariants(leaves []leaf, word tree.Sym, index int, base score) []leaf {
	t := &l.tags[index]
	mark := l.splits.wordMark(t.label, word)
	if !slices.ContainsFunc(t.variants, func(v variant) bool { return v.wordMark == mark }) {
		mark = t.variants[0].wordMark
	}
	word = tagger.Key(word)
	total := float64(l.totals[wordUnder{word, int32(index)}])
	for _, v := range t.variants {
		if v.wordMark != mark {
			continue
		}
		// A new word takes a variant as often as distinct words did.
		given := (float64(l.counts[wordUnder{word, v.id}]) + float64(v.words)/float64(t.words)) / (total + 1)
		leaves = append(leaves, leaf{v.id, base + logScore(given*float64(t.count)/float64(v.count))})
	}
	return leaves
}
