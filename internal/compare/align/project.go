package align

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/tree"
)

// Project rewrites clean parses over the gold's words, one for each gold tree.
// A parse of another text becomes a failed one. It also returns, by sentence,
// the number of stray brackets: those that end inside a gold word or reach into
// another gold sentence, and so can match nothing. That slice is nil if there are none.
func Project(gold, parses []tree.Tree, links []Link, punctuation tree.Set) (projected []tree.Tree, stray []int) {
	projected = make([]tree.Tree, len(gold))
	for _, link := range links {
		g, p := link.GoldStart, link.ParseStart
		switch link.Relation {
		case Same, Escaped, StandIns:
			projected[g] = parses[p]
			projected[g].Words = gold[g].Words
		case Punctuation:
			projected[g] = withGoldPunctuation(gold[g], parses[p], punctuation)
		case Resplit:
			if stray == nil {
				stray = make([]int, len(gold))
			}
			end := g + link.Gold
			resplit(gold[g:end], parses[p:p+link.Parse], punctuation, projected[g:end], stray[g:end])
		default:
			projected[g] = tree.Tree{Line: parses[p].Line}
		}
	}
	return projected, stray
}

// Onto is LineUp and Project for one clean parse of one sentence.
func Onto(gold, parse tree.Tree, punctuation tree.Set) (projected tree.Tree, stray int, relation Relation) {
	if slices.Equal(gold.Words, parse.Words) {
		return parse, 0, Same
	}
	golds, parses := []tree.Tree{gold}, []tree.Tree{parse}
	links := LineUp(Trees("", golds), Trees("", parses), punctuation)
	trees, strays := Project(golds, parses, links, punctuation)
	return trees[0], append(strays, 0)[0], links[0].Relation
}

// bare returns a tree over the gold's words with only a wrapper. Punctuation has the gold's tags.
func bare(gold tree.Tree, line int, punctuation tree.Set) tree.Tree {
	t := tree.Tree{Words: gold.Words, Tags: make([]tree.Sym, len(gold.Tags)), Nodes: []tree.Node{gold.Nodes[0]}, Line: line}
	for i, tag := range gold.Tags {
		if punctuation.Has(tag) {
			t.Tags[i] = tag
		}
	}
	return t
}

func withGoldPunctuation(gold, parse tree.Tree, punctuation tree.Set) tree.Tree {
	_, goldPlaces := withoutPunctuation(Sentence{Words: gold.Words, Tags: gold.Tags}, punctuation)
	_, places := withoutPunctuation(Sentence{Words: parse.Words, Tags: parse.Tags}, punctuation)
	if len(places) != len(goldPlaces) { // the parse has no punctuation, whatever its tags say
		_, places = withoutPunctuation(Sentence{Words: parse.Words, Tags: parse.Tags}, tree.Set{})
	}
	t := bare(gold, parse.Line, punctuation)
	for i, place := range places {
		t.Tags[goldPlaces[i]] = parse.Tags[place]
	}
	for _, n := range parse.Nodes[1:] {
		first, _ := slices.BinarySearch(places, n.Start)
		if after, _ := slices.BinarySearch(places, n.End); first < after {
			t.Nodes = append(t.Nodes, tree.Node{Label: n.Label, Start: goldPlaces[first], End: goldPlaces[after-1] + 1})
		}
	}
	return t
}

// A placed word is a gold word with its place in a run of sentences.
type placed struct {
	start, end     int // bytes of the run's text
	sentence, word int32
	punctuation    bool
}

// resplit projects parses of the same characters as the gold trees.
func resplit(gold, parses []tree.Tree, punctuation tree.Set, out []tree.Tree, stray []int) {
	var words []placed
	at := 0
	for s, t := range gold {
		out[s] = bare(t, parses[0].Line, punctuation)
		for i, word := range t.Words {
			end := at + len(Characters.Of(word).String())
			words, at = append(words, placed{at, end, int32(s), int32(i), punctuation.Has(t.Tags[i])}), end
		}
	}
	holding := func(offset int) int {
		i, _ := slices.BinarySearchFunc(words, offset, func(w placed, offset int) int { return cmp.Compare(w.end, offset+1) })
		return min(i, len(words)-1)
	}
	at = 0
	for _, parse := range parses {
		offsets := []int{at}
		for i, word := range parse.Words {
			end := at + len(Characters.Of(word).String())
			if w := words[holding(at)]; w.start == at && w.end == end {
				out[w.sentence].Tags[w.word] = parse.Tags[i]
			}
			offsets, at = append(offsets, end), end
		}
		for _, n := range parse.Brackets() {
			start, end := offsets[n.Start], offsets[n.End]
			first, last := holding(start), holding(end-1)
			// Punctuation is not scored, so a bracket may give up what it holds of it at either end.
			for first <= last && words[first].punctuation && (words[first].start != start || words[first].sentence != words[last].sentence) {
				first, start = first+1, words[first].end
			}
			for first <= last && words[last].punctuation && (words[last].end != end || words[first].sentence != words[last].sentence) {
				last, end = last-1, words[last].start
			}
			if first > last {
				continue
			}
			a, b := words[first], words[last]
			if a.start != start || b.end != end || a.sentence != b.sentence {
				stray[a.sentence]++
				continue
			}
			out[a.sentence].Nodes = append(out[a.sentence].Nodes, tree.Node{Label: n.Label, Start: a.word, End: b.word + 1})
		}
	}
}
