package stanford

import (
	"strings"
	"sync"
)

// multiwordPrepositions holds the manual's two- and three-word prepositions by their last word.
var multiwordPrepositions = sync.OnceValue(func() map[string][][]string {
	const list = `by_means_of in_accordance_with in_addition_to in_case_of in_front_of in_lieu_of in_place_of in_spite_of
		on_account_of on_behalf_of on_top_of with_regard_to with_respect_to
		according_to across_from ahead_of along_with alongside_of apart_from as_for as_from as_of as_per as_to aside_from
		away_from based_on because_of close_by close_to compared_to compared_with contrary_to depending_on due_to except_for
		exclusive_of far_from followed_by inside_of instead_of irrespective_of near_to next_to off_of out_of outside_of
		owing_to preliminary_to preparatory_to previous_to prior_to pursuant_to regardless_of subsequent_to such_as
		thanks_to together_with`
	index := map[string][][]string{}
	for _, name := range strings.Fields(list) {
		words := strings.Split(name, "_")
		index[words[len(words)-1]] = append(index[words[len(words)-1]], words)
	}
	return index
})

// joinPrepositions leaves the last word of a multiword preposition to stand for it all.
func (g *graph) joinPrepositions() {
	for last := range g.all {
		if last.head == nil || last.find("pobj", "pcomp") == nil {
			continue
		}
		for _, texts := range multiwordPrepositions()[last.text] {
			if g.join(last, texts) {
				break
			}
		}
	}
}

// join joins the words that end at last, if they have the given texts and hang from one word.
func (g *graph) join(last *word, texts []string) bool {
	first := int(last.number) - len(texts) + 1
	if first < 1 {
		return false
	}
	words := g.words[first : last.number+1]
	var governor *word
	for i := range words {
		w := &words[i]
		headsClause := w != last && w.find("nsubj", "nsubjpass", "cop", "auxpass", "aux") != nil
		if w.text != texts[i] || w.head == nil || headsClause {
			return false
		}
		if int(w.head.number) < first || w.head.number > last.number {
			if governor != nil && governor != w.head || w.head.number == 0 || w.relation == "conj" {
				return false
			}
			governor = w.head
		}
	}
	if governor == nil {
		return false
	}
	last.attach(governor, "prep")
	last.text = strings.Join(texts, "_")
	for i := range len(words) - 1 {
		words[i].dissolve(last)
	}
	return true
}

// foldPrepositions makes each preposition that has an object the name of an arc to that object.
func (g *graph) foldPrepositions() {
	for p := range g.all {
		if object := p.object(); p.relation == "prep" && p.head != nil && p.head.number > 0 && object != nil {
			g.foldConjoined(p, object)
			p.fold(object, p.head)
		}
	}
}

// object returns the noun phrase or clause that a preposition takes, or nil.
// An adverb or another preposition, as in "than ever" and "from among", is neither.
func (w *word) object() *word {
	object := w.find("pobj", "pcomp")
	if object != nil && object.relation == "pcomp" && (object.tag == "RB" || object.tag == "IN" || object.tag == "TO") {
		return nil
	}
	return object
}

func (w *word) fold(object, governor *word) {
	relation := "prep_" + w.text
	switch {
	case w.text == "by" && governor.isPassive():
		relation = "agent"
	case object.relation == "pcomp":
		relation = "prepc_" + w.text
	}
	object.attach(governor, relation)
	w.dissolve(governor)
}

// isPassive reports whether a verb has a passive auxiliary or is a bare
// participle. Typed-dependency text has no tags to tell that by.
func (w *word) isPassive() bool {
	isParticiple := w.tag == "VBN" || w.tag == "" && !strings.HasSuffix(w.text, "ing")
	return w.find("auxpass") != nil || isParticiple && w.relation == "vmod" && w.find("aux") == nil
}

// foldConjoined folds the prepositions that are conjoined with the first. In
// "for A and for B" the objects become conjuncts; in "to A and from B" and
// "on or before A" the governor is conjoined with a copy of itself.
func (g *graph) foldConjoined(first, object *word) {
	governor, and := first.head, first.find("cc")
	if and == nil {
		return
	}
	relation := "conj_" + conjunctionName(and)
	for _, next := range first.dependents {
		if !next.is(first, "conj") {
			continue
		}
		switch own := next.object(); {
		case own != nil && next.text == first.text:
			own.attach(object, relation)
			next.dissolve(governor)
		case own != nil:
			next.fold(own, governor)
			g.extra = append(g.extra, governor.arcTo(governor, relation))
		case next.number < object.number:
			g.extra = append(g.extra, governor.arcTo(object, "prep_"+next.text), governor.arcTo(governor, relation))
			next.dissolve(governor)
		}
	}
	if first.find("conj") == nil {
		and.dropConjunction(governor)
	}
}
