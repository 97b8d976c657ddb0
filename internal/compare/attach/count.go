package attach

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/tree"
)

// The measures that are counted from pairs, as indexes into a tally.
const (
	uas = iota
	root
	ucm
	las // from here on, measures need relations
	lcm
	clas // from here on, they are those of CoNLL 2018
	mlas
	blex
	words // from here on, they need no relations again
	upos
	xpos
	feats
	allTags
	lemmas
	measures
)

var metrics = [measures]compare.Metric{
	compare.UAS, compare.Root, compare.UCM, compare.LAS, compare.LCM, compare.CLAS, compare.MLAS, compare.BLEX,
	compare.Words, compare.UPOS, compare.XPOS, compare.UFeats, compare.AllTags, compare.Lemmas,
}

type tally [measures]compare.Counts

func (t *tally) hit(measure int, right bool) {
	if right {
		t[measure].Correct++
	}
}

// Count scores pairs on every measure that needs only their words. Measures of
// relations are absent if no parsed word has one.
func (r Rules) Count(pairs []Pair) compare.Scores {
	labelled := slices.ContainsFunc(pairs, func(p Pair) bool {
		return slices.ContainsFunc(p.Parse, func(w tree.Word) bool { return w.Relation != 0 })
	})
	scores := compare.Scores{}
	var columns [measures][]compare.Counts
	for m, metric := range metrics {
		if (labelled || m < las || m >= words) && (r.Universal || m < clas) {
			columns[m] = make([]compare.Counts, len(pairs))
			scores[metric] = columns[m]
		}
	}
	par.Blocks(len(pairs), 256, func(start, end int) {
		var spoiled []bool
		for i := start; i < end; i++ {
			var t tally
			r.countArcs(&pairs[i], &t)
			if r.Universal {
				spoiled = append(spoiled[:0], make([]bool, len(pairs[i].Gold)+1)...)
				r.countUniversal(&pairs[i], &t, spoiled)
			}
			for m, column := range &columns {
				if column != nil {
					column[i] = t[m]
				}
			}
		}
	})
	return scores
}

func (r Rules) countArcs(p *Pair, t *tally) {
	all := r.ScoresAll()
	for i := range p.Gold {
		w := &p.Gold[i]
		if w.Head == 0 {
			t[root].Add(compare.Hit(p.RightHead(i)))
		}
		if !all && !r.Scored(*w) {
			continue
		}
		t[uas].Gold++
		if p.Parse[i].Head != tree.Unaligned {
			t[uas].Predicted++
		}
		t.hit(uas, p.RightHead(i))
		t.hit(las, p.Right(i))
	}
	for _, w := range p.Stray {
		if r.Scored(w) {
			t[uas].Predicted++
		}
	}
	t[las].Gold, t[las].Predicted = t[uas].Gold, t[uas].Predicted
	t[ucm], t[lcm] = compare.Hit(!p.Failed && t[uas].Errors() == 0), compare.Hit(!p.Failed && t[las].Errors() == 0)
}

func sameFeatures(a, b *tree.Word) bool {
	return a.Features == b.Features || universalFeatures.Of(a.Features) == universalFeatures.Of(b.Features)
}

// countUniversal counts the measures of CoNLL 2018. In spoiled, by word number,
// it marks the heads whose function words differ between the two sides.
func (r Rules) countUniversal(p *Pair, t *tally, spoiled []bool) {
	all := r.ScoresAll()
	predicted := func(w *tree.Word, scored, right bool) {
		t[words].Predicted++
		if scored && contentRelations.Has(r.Relation(w.Relation)) {
			t[clas].Predicted++
		}
		if !right && w.Head > 0 && functionRelations.Has(r.Relation(w.Relation)) {
			spoiled[w.Head] = true
		}
	}
	for _, head := range p.spoiled {
		spoiled[head] = true
	}
	for _, w := range p.Stray {
		predicted(&w, r.Scored(w), false)
	}
	for i := range p.Gold {
		g, w := &p.Gold[i], &p.Parse[i]
		right := p.Right(i) && g.Tag == w.Tag && sameFeatures(g, w)
		if !right && g.Head > 0 && functionRelations.Has(r.Relation(g.Relation)) {
			spoiled[g.Head] = true
		}
		if w.Head != tree.Unaligned {
			predicted(w, all || r.Scored(*g), right)
		}
	}
	for i := range p.Gold {
		g, w := &p.Gold[i], &p.Parse[i]
		content := contentRelations.Has(r.Relation(g.Relation)) && (all || r.Scored(*g))
		if content {
			t[clas].Gold++
		}
		if w.Head == tree.Unaligned {
			continue
		}
		tag, features, lemma := g.Tag == w.Tag, sameFeatures(g, w), g.Lemma == 0 || g.Lemma == w.Lemma
		t.hit(words, true)
		t.hit(upos, tag)
		t.hit(xpos, g.FineTag == w.FineTag)
		t.hit(feats, features)
		t.hit(allTags, tag && features && g.FineTag == w.FineTag)
		t.hit(lemmas, lemma)
		if content && p.Right(i) {
			t.hit(clas, true)
			t.hit(mlas, tag && features && !spoiled[i+1])
			t.hit(blex, lemma)
		}
	}
	for m := clas; m < measures; m++ {
		if m < words {
			t[m].Gold, t[m].Predicted = t[clas].Gold, t[clas].Predicted
		} else {
			t[m].Gold, t[m].Predicted = len(p.Gold), t[words].Predicted
		}
	}
}
