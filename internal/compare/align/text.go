// Package align lines up a parser's output with the gold: which sentences
// belong together, where the two split the same text differently, and what went
// wrong if they cannot be lined up.
package align

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/corral/corral/internal/tree"
)

// A Side is the sentences of one file.
type Side struct {
	Name string // the file's, for messages
	Len  int
	At   func(i int) Sentence
	// Parts names the files, in order, if the sentences were joined from several.
	Parts []Part
}

// A Part is a file that holds the sentences from Start on.
type Part struct {
	Name  string
	Start int
}

// Place returns "file:line" of sentence i.
func (s Side) Place(i int) string {
	name := s.Name
	for _, part := range s.Parts {
		if part.Start <= i {
			name = part.Name
		}
	}
	return fmt.Sprintf("%s:%d", name, s.At(i).Line)
}

// A Sentence is what lining up needs to know of one.
type Sentence struct {
	Words  []tree.Sym // none for a failed parse
	Tokens []tree.Sym // the surface tokens, if they are not the words
	Tags   []tree.Sym // only for trees
	Line   int
	ID     string
}

// Trees returns clean trees as a side.
func Trees(name string, trees []tree.Tree) Side {
	return Side{Name: name, Len: len(trees), At: func(i int) Sentence {
		return Sentence{Words: trees[i].Words, Tags: trees[i].Tags, Line: trees[i].Line}
	}}
}

// Dependencies returns dependency sentences as a side.
func Dependencies(name string, sentences []tree.Sentence) Side {
	return Side{Name: name, Len: len(sentences), At: func(i int) Sentence {
		s := sentences[i]
		out := Sentence{Words: s.Forms(), Line: s.Line, ID: s.ID}
		if len(s.Multiwords) > 0 {
			for token := range s.Tokens {
				out.Tokens = append(out.Tokens, token.Form)
			}
		}
		return out
	}}
}

func (s Sentence) tokens() []tree.Sym {
	if s.Tokens != nil {
		return s.Tokens
	}
	return s.Words
}

// Spaceless maps a word to its characters other than spaces.
var Spaceless = tree.NewMapping(func(word string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r > unicode.MaxASCII && unicode.Is(unicode.Zs, r) {
			return -1
		}
		return r
	}, word)
})

// Characters maps a word to what is compared of it: no spaces, no Treebank
// escapes, composed accents, and plain quote marks, dashes and dots, as tokenisers rewrite them.
var Characters = tree.NewMapping(func(word string) string {
	return norm.NFC.String(straight.Replace(Spaceless.Of(tree.Plain.Of(tree.Intern(word))).String()))
})

var straight = strings.NewReplacer(
	"“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "‘", "'", "’", "'", "—", "--", "–", "--", "…", "...",
	"-lrb-", "(", "-rrb-", ")", "-lsb-", "[", "-rsb-", "]", "-lcb-", "{", "-rcb-", "}",
)

// underscored is Characters for a word whose spaces were written as _.
var underscored = tree.NewMapping(func(word string) string {
	return Characters.Of(tree.Intern(strings.ReplaceAll(word, " ", "_"))).String()
})

// zeroed maps a word to its form with 0 for each digit, as some parsers print numbers.
var zeroed = tree.NewMapping(func(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '0'
		}
		return r
	}, word)
})

// text returns the sentence's characters.
func (s Sentence) text() string {
	var out strings.Builder
	for _, token := range s.tokens() {
		out.WriteString(Characters.Of(token).String())
	}
	return out.String()
}

// isStandIn reports whether a parser may have printed word in place of any other.
func isStandIn(word string) bool {
	if len(word) > 2 && word[0] == '<' && word[len(word)-1] == '>' || word == "_" {
		return true
	}
	word = strings.TrimLeft(word, "_*-<[@")
	rest, isUnknown := strings.CutPrefix(word, "UNK")
	if !isUnknown {
		return slices.Contains([]string{"RARE", "NUM", "OOV"}, strings.TrimRight(word, "_*-]@"))
	}
	rest = strings.TrimPrefix(rest, "NOWN")
	return rest == "" || !unicode.IsLetter(rune(rest[0]))
}

// fit says how a parsed sentence's words stand to the gold's, place by place.
func fit(gold, parse Sentence, punctuation tree.Set) Relation {
	if len(gold.Words) != len(parse.Words) {
		return Mismatch
	}
	relation := Same
	for i, word := range parse.Words {
		if word == gold.Words[i] {
			continue
		}
		a, b := Characters.Of(gold.Words[i]), Characters.Of(word)
		switch {
		case a == b, underscored.Of(gold.Words[i]) == b:
			relation = max(relation, Escaped)
		case tree.Lower.Of(a) == tree.Lower.Of(b), zeroed.Of(a) == b, isStandIn(word.String()),
			gold.Tags != nil && punctuation.Has(gold.Tags[i]) && punctuation.Has(parse.Tags[i]):
			relation = StandIns
		default:
			return Mismatch
		}
	}
	return relation
}

// withoutPunctuation returns the places of the words whose own tags are not punctuation.
func withoutPunctuation(s Sentence, punctuation tree.Set) (rest Sentence, places []int32) {
	for i, tag := range s.Tags {
		if !punctuation.Has(tag) {
			rest.Words, places = append(rest.Words, s.Words[i]), append(places, int32(i))
		}
	}
	return rest, places
}
