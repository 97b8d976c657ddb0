package engine

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/compare/mistake"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/tree"
)

const allArcErrors = "Dependency errors of all types"

func (arcCodec) offers(structure.Parses, Options) []store.Mark {
	const group = "Dependency error"
	marks := []store.Mark{{Key: mark.ArcKind.Of(mark.All), Title: allArcErrors, Group: group}}
	for kind := range factor.Kinds {
		marks = append(marks, store.Mark{Key: mark.Arc(kind), Title: factor.Descriptions[kind].Title, Group: group})
	}
	return marks
}

func (b *arcBank) filters() filters {
	return filters{
		mark.ArcKind:       b.kindFilter,
		mark.RecallKind:    func(argument string) (*filter, error) { return b.bucketFilter(argument, true, false) },
		mark.PrecisionKind: func(argument string) (*filter, error) { return b.bucketFilter(argument, false, true) },
		mark.F1Kind:        func(argument string) (*filter, error) { return b.bucketFilter(argument, true, true) },
		mark.RelationKind:  b.relationFilter,
		mark.TagKind:       b.tagFilter,
		mark.MistakeKind:   b.mistakeFilter,
	}
}

// addArcs counts a word, and lights its arc in the gold and in the parse.
func (h *hit) addArcs(word int) {
	h.count++
	if h.placed {
		h.gold.Above = append(h.gold.Above, word)
		h.parse.Below = append(h.parse.Below, word)
		h.parse.Words = append(h.parse.Words, word)
	}
}

func (b *arcBank) faults(pair *decodedPair) []factor.Fault {
	return factor.Explain(&pair.Pair, b.rules, pair.labelled)
}

// faultsIf is faults, but returns none unless some word may hold what is looked
// for. That test is far quicker, and most sentences fail it.
func (b *arcBank) faultsIf(pair *decodedPair, mayHold func(word int) bool) []factor.Fault {
	for word := range pair.Gold {
		if mayHold(word) {
			return b.faults(pair)
		}
	}
	return nil
}

// typedFaults returns the wrong arcs of a parse that have a kind of error.
func (b *arcBank) typedFaults(p parse) []factor.Fault {
	if p.Errors == 0 {
		return nil
	}
	hasNoKind := func(f factor.Fault) bool { return !f.WrongArc || f.Kind >= factor.Kinds }
	return slices.DeleteFunc(b.faults(b.decode(p, &b.first)), hasNoKind)
}

func (b *arcBank) errorTypes(o *output) ErrorCounts {
	counts := ErrorCounts{}
	for sentence := range b.gold {
		for _, f := range b.typedFaults(o.parse(sentence)) {
			counts.Add(ErrorType{mark.Arc(f.Kind), factor.Descriptions[f.Kind].Title}, Counts{Count: 1})
		}
	}
	return counts
}

func (b *arcBank) kindFilter(argument string) (*filter, error) {
	title := allArcErrors
	wanted := slices.IndexFunc(factor.Descriptions[:], func(d factor.Description) bool { return d.Key == argument })
	if wanted >= 0 {
		title = factor.Descriptions[wanted].Title
	} else if argument != mark.All {
		return nil, errUnknownMark
	}
	return &filter{title: title, unit: unitError, find: func(p parse, _ *parse, h *hit) {
		for _, f := range b.typedFaults(p) {
			if wanted < 0 || int(f.Kind) == wanted {
				h.addArcs(f.Word)
			}
		}
	}}, nil
}

// A bucketTest reports whether an arc is in a bucket, given its dependent,
// its relation as that is compared, and its place.
type bucketTest func(dependent *tree.Word, relation tree.Sym, place factor.Place) bool

// parseBucket reads the axis and the bucket of a key. The test is nil if there are none such.
func parseBucket(argument string) (axis mark.Axis, bucket string, test bucketTest) {
	id, bucket, _ := strings.Cut(argument, ":")
	label := tree.Intern(bucket)
	if bucket == mark.NoLabel {
		label = 0
	}
	switch id {
	case mark.ByRelation.ID:
		return mark.ByRelation, bucket, func(_ *tree.Word, r tree.Sym, _ factor.Place) bool { return r == label }
	case mark.ByTag.ID:
		return mark.ByTag, bucket, func(w *tree.Word, _ tree.Sym, _ factor.Place) bool { return w.AnyTag() == label }
	}
	for f, axis := range mark.Factors {
		wanted := slices.Index(factor.Buckets[f].Names(), bucket)
		if axis.ID == id && wanted >= 0 {
			return axis, bucket, func(_ *tree.Word, _ tree.Sym, place factor.Place) bool { return int(place[f]) == wanted }
		}
	}
	return axis, bucket, nil
}

// bucketFilter counts the arcs of a bucket that the gold has and the parse has
// missed, or that the parse has wrong, or both.
func (b *arcBank) bucketFilter(argument string, missed, wrong bool) (*filter, error) {
	axis, bucket, holds := parseBucket(argument)
	if holds == nil {
		return nil, errUnknownMark
	}
	title := "Missed or wrong"
	if !wrong {
		title = "Missed"
	} else if !missed {
		title = "Wrong"
	}
	find := func(p parse, _ *parse, h *hit) {
		if p.Errors == 0 && !p.Failed {
			return
		}
		pair := b.decode(p, &b.first)
		mayHold := func(i int) bool {
			if axis != mark.ByRelation && axis != mark.ByTag { // Only the faults tell an arc's place.
				return true
			}
			holdsAs := func(relation tree.Sym) bool { return holds(&pair.Gold[i], relation, factor.Place{}) }
			return !pair.Right(i) && (holdsAs(pair.GoldRelation(i)) || holdsAs(pair.ParseRelation(i)))
		}
		for _, f := range b.faultsIf(pair, mayHold) {
			i := f.Word
			if f.WrongArc && missed && holds(&pair.Gold[i], pair.GoldRelation(i), f.Gold) {
				h.count++
				h.gold.Above = append(h.gold.Above, i)
			}
			isPredicted := pair.Parse[i].Head != tree.Unaligned
			if f.WrongArc && wrong && isPredicted && holds(&pair.Gold[i], pair.ParseRelation(i), f.Parse) {
				h.count++
				h.parse.Below = append(h.parse.Below, i)
				h.parse.Words = append(h.parse.Words, i)
			}
		}
		if wrong {
			b.findStrays(pair, holds, h)
		}
	}
	title += " arcs with " + axis.Name + " " + bucket
	return &filter{title: title, unit: unitArc, ofAbsent: !wrong, find: find}, nil
}

// findStrays counts the arcs into words that the gold lacks.
func (b *arcBank) findStrays(pair *decodedPair, holds bucketTest, h *hit) {
	before := h.count
	for i := range pair.Stray {
		stray := &pair.Stray[i]
		if b.rules.Scored(*stray) && holds(stray, b.rules.Relation(stray.Relation), factor.StrayPlace(len(pair.Gold))) {
			h.count++
		}
	}
	if h.count > before && h.placed {
		h.parse.Words = append(h.parse.Words, b.strayPlaces(&pair.Pair)...)
	}
}

// strayPlaces returns the gold words under which the parser's own words stand. Their arcs are not drawn,
// so these are highlighted in their place.
func (b *arcBank) strayPlaces(pair *attach.Pair) (words []int) {
	for i, w := range diagram.ArcDiff(pair, b.rules, "").Words {
		if w.OtherMark == diagram.Extra {
			words = append(words, i)
		}
	}
	return words
}

func (b *arcBank) relationFilter(argument string) (*filter, error) {
	wanted, ok := mark.ParseConfusion(argument)
	if !ok {
		return nil, errUnknownMark
	}
	return &filter{title: "The relation " + argument, unit: unitWord, find: func(p parse, _ *parse, h *hit) {
		pair := b.decode(p, &b.first)
		mayHold := func(i int) bool {
			differs := pair.Gold[i].Relation != pair.Parse[i].Relation
			return differs && pair.GoldRelation(i) == wanted.Gold && pair.ParseRelation(i) == wanted.Parsed
		}
		for _, f := range b.faultsIf(pair, mayHold) {
			if f.Relation != nil && *f.Relation == wanted {
				h.addArcs(f.Word)
			}
		}
	}}, nil
}

func (b *arcBank) tagFilter(argument string) (*filter, error) {
	wanted, ok := mark.ParseConfusion(argument)
	if !ok {
		return nil, errUnknownMark
	}
	return &filter{title: "The tag " + argument, unit: unitWord, find: func(p parse, _ *parse, h *hit) {
		pair := b.decode(p, &b.first)
		has := func(w *tree.Word, tag tree.Sym) bool { return w.Tag == tag || w.FineTag == tag }
		mayHold := func(i int) bool { return has(&pair.Gold[i], wanted.Gold) && has(&pair.Parse[i], wanted.Parsed) }
		for _, f := range b.faultsIf(pair, mayHold) {
			if f.Tag != nil && *f.Tag == wanted {
				h.count++
				h.parse.Words = append(h.parse.Words, f.Word)
			}
		}
	}}, nil
}

func (b *arcBank) mistakeFilter(argument string) (*filter, error) {
	wanted, ok := mark.ParseMistake(argument)
	if !ok {
		return nil, errUnknownMark
	}
	makes := func(pair *decodedPair, word int) bool {
		made, found := mistake.Of(&pair.Pair, word)
		return found && made == wanted
	}
	return &filter{title: mark.MistakeTitle(wanted), unit: unitWord, find: func(p parse, rival *parse, h *hit) {
		if p.Errors == 0 {
			return
		}
		pair := b.decode(p, &b.first)
		var other *decodedPair
		if rival != nil {
			other = b.decode(*rival, &b.second)
		}
		for word, gold := range pair.Gold {
			if !makes(pair, word) || !b.rules.Scored(gold) {
				continue
			}
			// As in McNemar's test, a word counts only if both parsers chose a head, and just one chose so.
			if other == nil || other.Parse[word].Head >= 0 && !makes(other, word) {
				h.addArcs(word)
			}
		}
	}}, nil
}
