package diagram

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/tree"
)

// FromWords returns a dependency sentence without marks.
func FromWords(words []tree.Word) *Arcs {
	a := &Arcs{Words: make([]Word, len(words)), Above: make([]Arc, 0, len(words))}
	for i, w := range words {
		a.Words[i] = Word{Text: tree.Plain.Of(w.Form).String(), Tag: w.AnyTag().String()}
		if w.Head >= 0 {
			a.Above = append(a.Above, arcInto(i, w, Unmarked))
		}
	}
	return a
}

// FromGraph returns a sentence with the arcs of its graph, as of collapsed
// dependencies, in place of its tree. Words without a form are a Gap.
func FromGraph(s tree.Sentence) *Arcs {
	a := FromWords(s.Words)
	a.Above = nil
	for _, arc := range s.Graph {
		a.Above = append(a.Above, Arc{Head: int(arc.Head), Dependent: int(arc.Dependent), Label: arc.Relation.String()})
	}
	for i, w := range a.Words {
		if w.Text == "" {
			a.Words[i] = Word{Text: Gap, Mark: Faint}
		}
	}
	return a
}

// ArcDiff returns the gold's arcs above the words and those of the named parser
// below. A wrong head is Missing above and Extra below, and a wrong relation is
// Mislabel on both sides. A word that the parser split otherwise is Missing,
// with the parser's own words under it. Arcs that the rules leave out are Faint.
func ArcDiff(pair *attach.Pair, rules attach.Rules, parser string) *Arcs {
	a := FromWords(pair.Gold)
	a.AboveTitle, a.BelowTitle = "Gold", parser
	a.Above, a.Below = a.Above[:0], make([]Arc, 0, len(pair.Gold))
	labelled := slices.ContainsFunc(pair.Parse, func(w tree.Word) bool { return w.Relation != 0 })
	for i, gold := range pair.Gold {
		gold.Relation = pair.GoldRelation(i)
		above, below := Unmarked, Unmarked
		switch {
		case !rules.Scored(gold):
			above, below = Faint, Faint
		case !pair.RightHead(i):
			above, below = Missing, Extra
		case labelled && !pair.Right(i):
			above, below = Mislabel, Mislabel
		}
		a.Above = append(a.Above, arcInto(i, gold, above))
		parsed := pair.Parse[i]
		parsed.Relation = pair.ParseRelation(i)
		if parsed.Head == tree.Unaligned {
			if !pair.Failed {
				a.Words[i].Mark = Missing
			}
			continue
		}
		if parsed.Head != tree.NoHead || !pair.Failed {
			a.Below = append(a.Below, arcInto(i, parsed, below))
		}
	}
	a.Failed = pair.Failed && len(a.Below) == 0
	a.compareTags(pair)
	a.addStrays(pair)
	return a
}

func arcInto(i int, w tree.Word, mark Mark) Arc {
	return Arc{Head: max(int(w.Head), Elsewhere), Dependent: i + 1, Label: w.Relation.String(), Mark: mark}
}

// compareTags sets the parser's wrong tags under the gold's. Files differ in the
// tag sets of their two columns, so it takes the coarse tags unless the fine ones
// agree far better, and marks nothing if no tag agrees.
func (a *Arcs) compareTags(pair *attach.Pair) {
	agreement := func(tag func(tree.Word) tree.Sym) (n int) {
		for i, gold := range pair.Gold {
			if tag(gold) != 0 && tag(gold) == tag(pair.Parse[i]) {
				n++
			}
		}
		return n
	}
	tag, fine := tree.Word.AnyTag, tree.Word.FinestTag
	if agreement(fine) > 2*agreement(tag) {
		tag = fine
	}
	if agreement(tag) == 0 {
		return
	}
	for i := range a.Words {
		w, gold, parsed := &a.Words[i], tag(pair.Gold[i]), tag(pair.Parse[i])
		w.Tag = gold.String()
		if parsed != gold && parsed != 0 && gold != 0 {
			w.Other, w.OtherMark = parsed.String(), Mislabel
		}
	}
}

// addStrays sets each of the parser's own words under the unaligned gold word in
// which it starts. Both lists spell the same text, except inside multiword
// tokens and across sentence breaks, where the place is only near.
func (a *Arcs) addStrays(pair *attach.Pair) {
	size := func(w tree.Word) int { return len(align.Characters.Of(w.Form).String()) }
	strays, home, ahead := pair.Stray, len(a.Words)-1, 0
	place := func() {
		w := &a.Words[home]
		if w.OtherMark != Extra {
			w.Other, w.OtherMark = "", Extra
		}
		w.Other = strings.TrimSpace(w.Other + " " + tree.Plain.Of(strays[0].Form).String())
		ahead, strays = ahead-size(strays[0]), strays[1:]
	}
	for i := 0; i < len(a.Words) && len(strays) > 0; i++ {
		if pair.Parse[i].Head != tree.Unaligned {
			ahead = 0
			continue
		}
		home, ahead = i, ahead+size(pair.Gold[i])
		for ahead > 0 && len(strays) > 0 {
			place()
		}
	}
	for home >= 0 && len(strays) > 0 {
		place()
	}
}

func (a *Arcs) highlight(places Places) {
	for i := range a.Words {
		if slices.Contains(places.Words, i) {
			a.Words[i].Highlighted = true
		}
	}
	highlightArcs(a.Above, places.Above)
	highlightArcs(a.Below, places.Below)
}

func highlightArcs(arcs []Arc, dependents []int) {
	for i, arc := range arcs {
		if slices.Contains(dependents, arc.Dependent-1) {
			arcs[i].Highlighted = true
		}
	}
}

// Renumbered returns a copy over the given words. number maps each old word, from
// 1, to its new number, or to 0 if it goes with its arcs.
func (a *Arcs) Renumbered(words []Word, number []int) *Arcs {
	renumber := func(arcs []Arc) (kept []Arc) {
		for _, arc := range arcs {
			if number[arc.Dependent] == 0 || arc.Head > 0 && number[arc.Head] == 0 {
				continue
			}
			arc.Dependent = number[arc.Dependent]
			if arc.Head > 0 {
				arc.Head = number[arc.Head]
			}
			kept = append(kept, arc)
		}
		return kept
	}
	result := *a
	result.Words, result.Above, result.Below = words, renumber(a.Above), renumber(a.Below)
	return &result
}
