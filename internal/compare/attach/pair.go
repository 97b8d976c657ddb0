package attach

import (
	"bytes"
	"slices"
	"sync"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/tree"
)

// Gold is a gold treebank made ready for scoring many outputs, concurrently.
type Gold struct {
	Rules
	Name  string
	Parts []align.Part // if it was joined from several files
	// Sentences have their relations as they are compared.
	Sentences []tree.Sentence

	exact *text
	plain func() *text
}

// NewGold takes over the sentences of the named file.
func NewGold(name string, sentences []tree.Sentence, r Rules) *Gold {
	for _, s := range sentences {
		for i := range s.Words {
			s.Words[i].Relation = r.relation(s.Words[i].Relation)
		}
	}
	return &Gold{
		Rules: r, Name: name, Sentences: sentences, exact: newText(sentences, align.Spaceless),
		plain: sync.OnceValue(func() *text { return newText(sentences, align.Characters) }),
	}
}

// Side returns the gold's sentences for lining up.
func (g *Gold) Side() align.Side {
	side := align.Dependencies(g.Name, g.Sentences)
	side.Parts = g.Parts
	return side
}

// A Pair is a gold sentence with what a parser made of its words.
type Pair struct {
	Gold []tree.Word
	// Parse has a word for each gold word, with heads numbered as the gold's
	// words and relations as they are compared. Head is tree.Unaligned where the
	// parser has no such word, and tree.NoHead where the parse failed or its head
	// is not a word of this sentence.
	Parse []tree.Word
	// Stray holds the parser's words that start in this sentence and stand for
	// no gold word. Their heads are numbered like those of Parse.
	Stray     []tree.Word
	SameSplit bool // the parser has exactly this sentence, in exactly these words
	Failed    bool
	Line      int // in the output

	// spoiled holds the numbers of the words to which the parser attached a
	// function word of another gold sentence.
	spoiled []int32
}

// RightHead reports whether word i, from 0, has the gold's head.
func (p *Pair) RightHead(i int) bool { return p.Parse[i].Head == p.Gold[i].Head }

// Right reports whether word i, from 0, has the gold's head and relation.
func (p *Pair) Right(i int) bool {
	return p.RightHead(i) && p.Parse[i].Relation == p.Gold[i].Relation
}

// A Result is an output, lined up with the gold and scored.
type Result struct {
	Pairs  []Pair // one for each gold sentence
	Scores compare.Scores
	// Relation is the loosest way in which the output's text stands to the
	// gold's: align.Same wherever the official scorer accepts it.
	Relation align.Relation
	StandIns []align.Link
}

// Score takes over the sentences of the named output and scores them. The error,
// a problem.Problem, means that they cannot be lined up with the gold's text.
func (g *Gold) Score(name string, sentences []tree.Sentence) (*Result, error) {
	var result Result
	gold, parse := g.exact, newText(sentences, align.Spaceless)
	if !bytes.Equal(gold.chars, parse.chars) {
		if err := g.adoptWords(name, sentences, &result); err != nil {
			return nil, err
		}
		gold, parse = g.plain(), newText(sentences, align.Characters)
	}
	partners := alignWords(gold, parse)
	result.Pairs = g.pair(gold, parse, partners)
	result.Scores = g.Count(result.Pairs)
	if g.Universal {
		result.Scores[compare.Tokens] = countSpans(gold, gold.tokens, parse.tokens)
		result.Scores[compare.Sentences] = countSpans(gold, gold.extents, parse.extents)
		countEnhanced(gold, parse, partners, result.Scores)
	}
	return &result, nil
}

// adoptWords gives the gold's forms and multiword tokens to each sentence whose
// words stand for the gold's place by place.
func (g *Gold) adoptWords(name string, sentences []tree.Sentence, result *Result) error {
	gold, parse := g.Side(), align.Dependencies(name, sentences)
	links := align.LineUp(gold, parse, tree.Set{})
	if err := align.Diagnose(gold, parse, links, 0); err != nil {
		return err
	}
	result.Relation = align.Escaped
	for _, link := range links {
		if link.Relation == align.StandIns {
			result.Relation, result.StandIns = align.StandIns, append(result.StandIns, link)
		}
		if link.Relation <= align.StandIns {
			from, to := g.Sentences[link.GoldStart], &sentences[link.ParseStart]
			to.Multiwords = from.Multiwords
			for i, w := range from.Words {
				to.Words[i].Form = w.Form
			}
		}
	}
	return nil
}

// pair projects the parsed words onto the gold's sentences.
func (g *Gold) pair(gold, parse *text, partners []int32) []Pair {
	pairs, words := make([]Pair, len(g.Sentences)), make([]tree.Word, len(gold.words))
	for i, s := range g.Sentences {
		pairs[i] = Pair{Gold: s.Words, Parse: slices.Clip(words[gold.first[i]:gold.first[i+1]])}
		for j, w := range s.Words {
			pairs[i].Parse[j] = tree.Word{Form: w.Form, Head: tree.Unaligned}
		}
	}
	home := int32(0) // the gold sentence that holds the word's first character
	for s, sentence := range parse.sentences {
		first, aligned := parse.first[s], 0
		for i, w := range sentence.Words {
			at := first + int32(i)
			home = gold.holding(parse.words[at].start, home)
			in, partner := home, partners[at]
			if partner >= 0 {
				in = gold.words[partner].sentence
			}
			if g.Relations != nil {
				w.Relation = g.Relations.Of(w.Relation)
			}
			w.Relation = g.relation(w.Relation)
			if w.Head > 0 {
				head := partners[first+w.Head-1]
				if w.Head = gold.number(head, in); w.Head == tree.NoHead && head >= 0 && functionRelations.Has(w.Relation) {
					other := gold.words[head].sentence
					pairs[other].spoiled = append(pairs[other].spoiled, gold.number(head, other))
				}
			}
			pair := &pairs[in]
			if partner >= 0 {
				words[partner] = w
				aligned++
			} else {
				pair.Stray = append(pair.Stray, w)
			}
			if pair.Failed = pair.Failed || sentence.Failed; pair.Line == 0 {
				pair.Line = sentence.Line
			}
		}
		if pair := &pairs[home]; parse.extents[s] == gold.extents[home] {
			pair.SameSplit = aligned == len(pair.Gold) && aligned == len(sentence.Words)
		}
	}
	return pairs
}

// holding returns the sentence that holds a byte, looking on from an earlier one.
func (t *text) holding(offset, from int32) int32 {
	for int(from)+1 < len(t.extents) && t.extents[from].end <= offset {
		from++
	}
	return from
}

// number returns a word's number in the given sentence, or tree.NoHead.
func (t *text) number(word, sentence int32) int32 {
	if word < 0 || t.words[word].sentence != sentence {
		return tree.NoHead
	}
	return word - t.first[sentence] + 1
}
