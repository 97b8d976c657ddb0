// Package baseline holds the built-in parsers. They learn from any treebank, and
// give the same output on any machine.
package baseline

import (
	"errors"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/baseline/easyfirst"
	"github.com/corral/corral/internal/baseline/pcfg"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// Revision goes up whenever a built-in parser's output changes, so that earlier
// outputs are no longer up to date.
const Revision = 1

// The built-in parsers, by their names in a manifest.
const (
	PCFG           = "pcfg"
	EasyFirst      = "easy-first"
	RightBranching = "right-branching"
	LeftBranching  = "left-branching"
	NextWord       = "next-word"
	PreviousWord   = "previous-word"
)

// A Builtin is a parser with its settings, before training.
type Builtin struct {
	Name     string
	GoldTags bool // it reads the tags of its input
	K        int  // the length of its k-best lists; 0 for none
	Passes   int  // for EasyFirst
	Grammar  pcfg.Settings
}

// WritesTrees reports whether the parser gives trees rather than dependencies.
func (b Builtin) WritesTrees() bool {
	return b.Name == PCFG || b.Name == RightBranching || b.Name == LeftBranching
}

// Learns reports whether the parser needs a treebank.
func (b Builtin) Learns() bool { return b.Name == PCFG || b.Name == EasyFirst }

// A Model is a parser that is ready for work.
type Model struct {
	Symbols int // the size of its grammar; 0 if it has none
	// Parse takes a sentence of one word or more, and its number. It is safe for concurrent use.
	Parse func(s tree.Sentence, number int) Parse
}

// A Parse is the text that a sentence adds to each file.
type Parse struct {
	Output, NBest []byte
	Fallback      bool // it was put together from pieces
}

// Train learns from a faultless treebank of the parser's own kind, as it was
// read. A parser that needs none may be given an empty one.
func (b Builtin) Train(treebank *format.File, rules *heads.Rules) (Model, error) {
	trees := list.Filter(list.Map(treebank.Trees, tree.Tree.Clean), func(t tree.Tree) bool { return len(t.Words) > 0 })
	switch b.Name {
	case PCFG:
		if len(trees) == 0 || slices.ContainsFunc(trees, func(t tree.Tree) bool { return slices.Contains(t.Tags, 0) }) {
			return Model{}, errors.New("pcfg learns from trees that have words, each with a tag")
		}
		return b.grammar(pcfg.Train(trees, b.Grammar, rules)), nil
	case EasyFirst:
		p := easyfirst.Train(treebank.Sentences, easyfirst.Settings{GoldTags: b.GoldTags, Passes: b.Passes})
		return dependencies(p.Parse), nil
	case NextWord, PreviousWord:
		return dependencies(b.chain), nil
	}
	return b.branching(trees), nil
}

// grammar writes k-best lists as Charniak's parser does.
func (b Builtin) grammar(p *pcfg.Parser) Model {
	return Model{Symbols: p.Symbols(), Parse: func(s tree.Sentence, number int) Parse {
		var tags []tree.Sym // nil makes the parser find its own
		if b.GoldTags {
			tags = list.Map(s.Words, FinestTag)
		}
		r := p.Parse(s.Forms(), tags, b.K)
		out := Parse{Output: line(r.Tree), Fallback: r.Pieces}
		if b.K > 0 {
			out.NBest = fmt.Appendf(nil, "%d\t%d\n", len(r.Candidates), number)
			for _, c := range r.Candidates {
				out.NBest = fmt.Appendf(out.NBest, "%.3f\n%s\n", c.Score, c.Tree)
			}
			out.NBest = append(out.NBest, '\n')
		}
		return out
	}}
}

// FinestTag returns a word's fine tag, or else its coarse one, or else XX.
func FinestTag(w tree.Word) tree.Sym {
	if w.FinestTag() != 0 {
		return w.FinestTag()
	}
	return tree.Intern("XX")
}

func line(t tree.Tree) []byte { return append([]byte(t.String()), '\n') }

func dependencies(parse func([]tree.Word) []tree.Word) Model {
	return Model{Parse: func(s tree.Sentence, _ int) Parse {
		s.Words = parse(s.Words)
		return Parse{Output: format.AppendCoNLL(nil, s)}
	}}
}
