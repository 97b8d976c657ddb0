package pcfg

import (
	"slices"
	"strings"
	"unicode"

	"github.com/corral/corral/internal/tree"
)

// pieceCost keeps the fragments of a sentence without a derivation few.
const pieceCost = 10 * nat

// fragments returns the best sequence of phrases and tags that covers the chart.
func (p *Parser) fragments(c *chart, words []tree.Sym) []*tree.Branch {
	best, last := make([]score, c.words+1), make([]item, c.words+1)
	for end := int32(1); int(end) <= c.words; end++ {
		best[end] = impossible
		for start := range end {
			for _, symbol := range c.starts[start].symbols {
				if k := c.symbols[symbol].kind; k != tag && k != phrase || symbol == c.root {
					continue
				}
				s := best[start] + c.at(symbol, start, end) - pieceCost
				if s > best[end] {
					best[end], last[end] = s, item{symbol, start, end}
				}
			}
		}
	}
	var pieces []*tree.Branch
	for end := int32(c.words); end > 0; end = last[end].start {
		pieces = append(pieces, p.decode(c, last[end], words).Branches())
	}
	slices.Reverse(pieces)
	return pieces
}

// cut parses a long sentence in parts, which end at punctuation where they can.
func (p *Parser) cut(c *chart, words, tags []tree.Sym) []*tree.Branch {
	var pieces []*tree.Branch
	for len(words) > 0 {
		end := firstPart(words)
		var partTags []tree.Sym
		if tags != nil {
			partTags, tags = tags[:end], tags[end:]
		}
		if p.fill(c, words[:end], partTags) {
			pieces = append(pieces, p.decode(c, c.whole(), words).Branches().Kids...)
		} else {
			pieces = append(pieces, p.fragments(c, words)...)
		}
		words = words[end:]
	}
	return pieces
}

// firstPart returns how many words to parse next. Parts are well under the limit,
// because time grows with the cube of their length.
func firstPart(words []tree.Sym) int {
	const most = MaxWords / 2
	if len(words) <= most {
		return len(words)
	}
	for end := most; end > most/2; end-- {
		if strings.TrimFunc(words[end-1].String(), unicode.IsPunct) == "" {
			return end
		}
	}
	return most
}

// joined returns the pieces as one sentence.
func (p *Parser) joined(pieces []*tree.Branch) tree.Tree {
	root := tree.Branch{Label: tree.Root, Kids: []*tree.Branch{{Label: p.top, Kids: pieces}}}
	return root.Tree()
}
