package combine

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/tree"
)

// Arcs is the dependency parses of one corpus, by parser and sentence.
type Arcs struct {
	Rules  attach.Rules
	Parses [][]attach.Pair
	Counts [][]compare.Counts // by which the parsers are put in order
}

// Record returns which heads a parser has right.
func (a Arcs) Record(parser int) Record {
	var r Record
	all := a.Rules.ScoresAll()
	for i := range a.Parses[parser] {
		pair := &a.Parses[parser][i]
		complete := !pair.Failed && !slices.ContainsFunc(pair.Stray, a.Rules.Scored)
		for w := range pair.Gold {
			if all || a.Rules.Scored(pair.Gold[w]) {
				r.Items.Add(pair.RightHead(w))
				complete = complete && pair.RightHead(w)
			}
		}
		r.Sentences.Add(complete)
	}
	return r
}

// Vote reparses every sentence from the parsers' votes, once with equal weights
// and once with tuned ones. It takes each parser's series, which has one vote.
//
// The combined parser has the leader's words, tags and sentence breaks, and only
// parsers that share them vote. Where they are not the gold's, the leader's parse
// stands: voting over the gold's words would hand over the gold's segmentation.
func (a Arcs) Vote(series []string) (equal, weighted Verdict[attach.Pair]) {
	plain, tuned := juries(series, len(a.Parses[0]), func(p, i int) compare.Counts { return a.Counts[p][i] }, a.tune)
	return a.decide(plain), a.decide(tuned)
}

func (a Arcs) decide(juries [2]jury) Verdict[attach.Pair] {
	var verdict Verdict[attach.Pair]
	pairs, voted := make([]attach.Pair, len(a.Parses[0])), make([]bool, len(a.Parses[0]))
	par.Blocks(len(pairs), 256, func(start, end int) {
		for i := start; i < end; i++ {
			j := juries[i%2]
			pairs[i] = a.Parses[j.members[0]][i]
			if voters := a.voters(j, i); len(voters) > 0 {
				pairs[i].Parse, pairs[i].Failed, voted[i] = reparse(pairs[i].Parse, voters), false, true
				pairs[i].ParseBroken = false
			}
		}
	})
	for _, yes := range voted {
		verdict.Voted += compare.One(yes)
	}
	verdict.Parses = pairs
	return verdict
}

// A voter is a member of a jury with its parse of one sentence.
type voter struct {
	pair   *attach.Pair
	weight int64
	seat   int
}

func (a Arcs) voters(j jury, sentence int) []voter {
	if leader := &a.Parses[j.members[0]][sentence]; !leader.SameSplit || len(leader.Gold) > MaxWords {
		return nil
	}
	voters := make([]voter, 0, len(j.members))
	for seat, p := range j.members {
		if pair := &a.Parses[p][sentence]; pair.SameSplit && !pair.Failed {
			voters = append(voters, voter{pair, j.weights[seat], seat})
		}
	}
	return voters
}

// reparse returns the words with the heads of the tree that has the most votes.
func reparse(words []tree.Word, voters []voter) []tree.Word {
	arcs := make([]arc, 0, 2*len(words))
	for w := range words {
		first := len(arcs)
		for _, v := range voters {
			head := v.pair.Parse[w].Head
			if at := slices.IndexFunc(arcs[first:], func(a arc) bool { return a.head == head }); at >= 0 {
				arcs[first+at].weight += v.weight
			} else if head >= 0 && int(head) != w+1 {
				arcs = append(arcs, arc{head, int32(w + 1), v.weight})
			}
		}
	}
	words = slices.Clone(words)
	for w, head := range spanningTree(len(words), arcs) {
		words[w].Head, words[w].Relation = head, relation(voters, w, head)
	}
	return words
}

// relation returns the relation with the most votes among those who chose the head.
func relation(voters []voter, w int, head int32) tree.Sym {
	type choice struct {
		relation tree.Sym
		weight   int64
	}
	choices, winner := make([]choice, 0, 8), choice{relation: voters[0].pair.ParseRelation(w)}
	for _, v := range voters {
		word := v.pair.Parse[w]
		word.Relation = v.pair.ParseRelation(w)
		if word.Head != head || word.Relation == 0 {
			continue
		}
		at := slices.IndexFunc(choices, func(c choice) bool { return c.relation == word.Relation })
		if at < 0 {
			at, choices = len(choices), append(choices, choice{relation: word.Relation})
		}
		choices[at].weight += v.weight
		if choices[at].weight > winner.weight {
			winner = choices[at]
		}
	}
	return winner.relation
}

// tune returns the candidate whose favourite head is right most often. The first
// candidate has the members of all.
func (a Arcs) tune(h half, candidates []jury) jury {
	disputes := a.disputes(h, candidates[0])
	return best(candidates, func(j jury) float64 {
		weights, won := j.blocWeights(), 0
		for _, blocs := range disputes {
			rival := int64(0)
			for _, b := range blocs[1:] {
				rival = max(rival, weights[b])
			}
			if weights[blocs[0]] > rival {
				won++
			}
		}
		return float64(won)
	})
}

// disputes returns, for each word that only some members have right, their bloc
// and then the bloc of each wrong head.
func (a Arcs) disputes(h half, j jury) [][]bloc {
	var disputes [][]bloc
	var heads []int32
	var blocs []bloc
	for i := range h.each {
		voters := a.voters(j, i)
		for w, gold := range a.Parses[0][i].Gold {
			heads, blocs = append(heads[:0], gold.Head), append(blocs[:0], 0)
			for _, v := range voters {
				at := slices.Index(heads, v.pair.Parse[w].Head)
				if at < 0 {
					at, heads, blocs = len(heads), append(heads, v.pair.Parse[w].Head), append(blocs, 0)
				}
				blocs[at] |= 1 << v.seat
			}
			if blocs[0] != 0 && len(blocs) > 1 && a.Rules.Scored(gold) {
				disputes = append(disputes, slices.Clone(blocs))
			}
		}
	}
	return disputes
}
