// Package pcfg is a parser whose grammar is read off a treebank, with the
// Markovization and the splits of Klein and Manning (2003).
//
// Trees are annotated and binarised, and their rules counted. CKY fills a
// chart, from which a forest of the good derivations is drawn. The forest is
// then ranked, after being split by head words if the grammar is lexicalised.
package pcfg

import (
	"math"
	"sync"

	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/tree"
)

// MaxWords is the length past which a sentence is parsed in pieces.
const MaxWords = 150

// forestBeam is how far behind the best a derivation may be and still count in
// the consensus or be lexicalised.
const forestBeam = 5 * nat

// A Parser is safe for concurrent use.
type Parser struct {
	settings Settings
	grammar  *grammar
	lexicon  *lexicon
	heads    *headModel // nil unless lexicalised
	guide    *guide     // nil for an exact search
	top      tree.Sym   // the usual label of a sentence
	charts   sync.Pool
}

// Train reads a grammar off clean trees, of which there must be one at least.
// Each must have words and tags.
func Train(trees []tree.Tree, s Settings, rules *heads.Rules) *Parser {
	nodes := annotate(trees, s, rules)
	g := newGrammar(nodes)
	p := &Parser{settings: s, grammar: g, lexicon: newLexicon(nodes, g, s.Splits), top: UsualTop(trees)}
	if s.Lexicalised {
		p.heads = newHeadModel(nodes, g)
	}
	if s.Beam {
		p.guide = newGuide(nodes, g)
	}
	p.charts.New = func() any { return newChart(g) }
	return p
}

// UsualTop returns the label that most often spans a whole sentence, or S if none does.
func UsualTop(trees []tree.Tree) tree.Sym {
	top, counts := tree.Intern("S"), map[tree.Sym]int{}
	for _, t := range trees {
		nodes := t.Brackets()
		if len(nodes) == 0 || int(nodes[0].End-nodes[0].Start) != len(t.Words) {
			continue
		}
		counts[nodes[0].Label]++
		if counts[nodes[0].Label] > counts[top] {
			top = nodes[0].Label
		}
	}
	return top
}

// Symbols returns the size of the grammar: its tags, phrases and states, without their head words.
func (p *Parser) Symbols() int { return p.grammar.size }

// A Candidate is a tree with the natural logarithm of its derivation's weight.
type Candidate struct {
	Tree  tree.Tree
	Score float64
}

// A Result is the parse of one sentence.
type Result struct {
	Tree       tree.Tree
	Candidates []Candidate // the best first; Tree is one of them
	// Pieces says that the sentence was too long or has no derivation, and that
	// Tree joins the parses of its parts.
	Pieces bool
}

// Parse parses one word or more. The tags may be nil. If k is not 0, it lists the
// trees of the k best derivations and chooses among those.
func (p *Parser) Parse(words, tags []tree.Sym, k int) Result {
	c := p.charts.Get().(*chart)
	defer p.charts.Put(c)
	var t tree.Tree
	switch {
	case len(words) > MaxWords:
		t = p.joined(p.cut(c, words, tags))
	case !p.fill(c, words, tags):
		t = p.joined(p.fragments(c, words))
	case k > 0:
		return p.choose(c, words, k)
	default:
		return Result{Tree: p.decode(c, c.whole(), words)}
	}
	return Result{Tree: t, Candidates: []Candidate{{Tree: t}}, Pieces: true}
}

func (c *chart) whole() item { return item{c.root, 0, int32(c.words)} }

// fill fills the chart and reports whether it holds a parse. Failing one, it tries
// again without the beam, and then with every tag.
func (p *Parser) fill(c *chart, words, tags []tree.Sym) bool {
	parses := func(leaves [][]leaf, d *guide) bool {
		c.fill(leaves, d)
		return c.at(c.root, 0, int32(c.words)) > impossible
	}
	likely := p.lexicon.leaves(words, tags, tagBeam)
	return p.guide != nil && parses(likely, p.guide) || parses(likely, nil) ||
		parses(p.lexicon.leaves(words, tags, math.Inf(1)), nil)
}

// forest returns the derivations of top within the beam, under the full model.
func (p *Parser) forest(c *chart, top item, words []tree.Sym, beam score) forest {
	f := c.forest(top, beam)
	if p.heads != nil {
		return p.heads.lexicalise(f, words)
	}
	return f
}

// decode returns the tree for top.
func (p *Parser) decode(c *chart, top item, words []tree.Sym) tree.Tree {
	beam := score(0)
	if p.settings.Consensus || p.settings.Lexicalised {
		beam = forestBeam
	}
	f := p.forest(c, top, words, beam)
	if p.settings.Consensus {
		c.weigh(f, c.beliefs(f))
	}
	return c.node(f.best(1)[0], words).restore()
}

// choose lists the k best trees and picks one.
func (p *Parser) choose(c *chart, words []tree.Sym, k int) Result {
	var derivations []*derivation
	f := p.forest(c, c.whole(), words, forestBeam)
	if p.heads == nil {
		derivations = c.best(k)
	} else {
		derivations = f.best(k)
	}
	var r Result
	seen := map[string]bool{} // two derivations of one tree differ only in annotation
	for _, d := range derivations {
		t := c.node(d, words).restore()
		if text := t.String(); !seen[text] {
			seen[text] = true
			r.Candidates = append(r.Candidates, Candidate{t, float64(d.score) / nat})
		}
	}
	r.Tree = r.Candidates[0].Tree
	if p.settings.Consensus {
		b := c.beliefs(f)
		best := b.gainOf(r.Tree)
		for _, candidate := range r.Candidates {
			if gain := b.gainOf(candidate.Tree); gain > best {
				r.Tree, best = candidate.Tree, gain
			}
		}
	}
	return r
}

// best returns exactly the k best derivations of the sentence. It widens the beam
// until the last of them lies within it, or it leaves nothing out.
func (c *chart) best(k int) []*derivation {
	const widest = -impossible / 4
	for beam := score(2 * nat); ; beam = min(2*beam, widest) {
		found := c.forest(c.whole(), beam).best(k)
		if len(found) == k && found[0].score-found[k-1].score <= beam || beam == widest {
			return found
		}
	}
}
