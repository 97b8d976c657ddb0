package combine

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/tree"
)

// Brackets is the phrase-structure parses of one corpus, as they are scored.
type Brackets struct {
	gold   []bracketing   // by sentence
	parses [][]bracketing // by parser and sentence

	records []Record
	trees   [][]tree.Tree   // the parses as they were given
	tagged  []tree.Tree     // the gold as it was given
	scorer  *bracket.Scorer // only asked what is punctuation
}

// A bracketing is the scored brackets of one tree, in pre-order.
type bracketing struct {
	nodes  []tree.Node
	words  int
	counts compare.Counts
	failed bool
}

// NewBrackets takes clean gold trees and, by parser, trees over the same words.
func NewBrackets(rules bracket.Rules, gold []tree.Tree, parses [][]tree.Tree) *Brackets {
	b := &Brackets{
		gold: make([]bracketing, len(gold)), parses: make([][]bracketing, len(parses)), records: make([]Record, len(parses)),
		trees: parses, tagged: gold, scorer: bracket.NewScorer(rules),
	}
	par.For(len(parses), func(p int) {
		scorer, record := bracket.NewScorer(rules), &b.records[p]
		b.parses[p] = make([]bracketing, len(gold))
		for i, parse := range parses[p] {
			d := scorer.Compare(gold[i], parse)
			b.parses[p][i] = bracketing{nodes: scoredNodes(d.Parse, d.ParseStates), counts: d.Labelled, failed: parse.Failed()}
			if p == 0 {
				b.gold[i] = bracketing{nodes: scoredNodes(d.Gold, d.GoldStates), words: len(d.Gold.Words)}
			}
			for _, state := range d.GoldStates {
				if state != bracket.Ignored {
					record.Items.Add(state == bracket.Matched)
				}
			}
			record.Sentences.Add(!parse.Failed() && d.Complete())
		}
	})
	return b
}

func scoredNodes(t tree.Tree, states []bracket.State) []tree.Node {
	nodes := make([]tree.Node, 0, len(states))
	for i, state := range states {
		if state != bracket.Ignored {
			nodes = append(nodes, t.Nodes[i])
		}
	}
	return nodes
}

// Record returns which of the gold's brackets a parser has found.
func (b *Brackets) Record(parser int) Record { return b.records[parser] }

// Vote builds for every sentence the best tree over the brackets with enough
// votes: once with equal weights and a majority, once with both tuned. It takes
// each parser's series, which has one vote.
func (b *Brackets) Vote(series []string) (equal, weighted Verdict[tree.Tree]) {
	plain, tuned := juries(series, len(b.gold), func(p, i int) compare.Counts { return b.parses[p][i].counts }, b.tune)
	return b.decide(plain), b.decide(tuned)
}

func (b *Brackets) decide(juries [2]jury) Verdict[tree.Tree] {
	verdict := Verdict[tree.Tree]{Parses: make([]tree.Tree, len(b.gold))}
	par.Blocks(len(b.gold), 256, func(start, end int) {
		for i := start; i < end; i++ {
			j := juries[i%2]
			leader := b.trees[j.members[0]][i]
			if b.gold[i].words > MaxWords {
				verdict.Parses[i] = leader
			} else {
				verdict.Parses[i] = b.scorer.WithPunctuation(b.tagged[i], b.elect(j, i))
				copy(verdict.Parses[i].Tags, leader.Tags)
			}
		}
	})
	for _, gold := range b.gold {
		verdict.Voted += compare.One(gold.words <= MaxWords)
	}
	return verdict
}

// A motion is a bracket with its supporters. A tree that has a bracket twice
// supports two motions.
type motion struct {
	tree.Node
	weight int64
	bloc   bloc // of the first Seats members
	last   int  // the seat that voted last
}

// motions returns the brackets that the members propose, in pre-order, and the
// bloc and weight of the members that gave a tree.
func (b *Brackets) motions(j jury, sentence int) (motions []motion, present motion) {
	for seat, p := range j.members {
		parse := b.parses[p][sentence]
		if parse.failed {
			continue
		}
		present.support(j, seat)
		span := 0 // the first motion that is not before the node
		for _, node := range parse.nodes {
			for span < len(motions) && tree.InPreorder(motions[span].Node, node) < 0 {
				span++
			}
			at := span
			for at < len(motions) && tree.InPreorder(motions[at].Node, node) == 0 && (motions[at].Node != node || motions[at].last == seat) {
				at++
			}
			if at == len(motions) || motions[at].Node != node {
				motions = slices.Insert(motions, at, motion{Node: node})
			}
			motions[at].support(j, seat)
		}
	}
	return motions, present
}

func (m *motion) support(j jury, seat int) {
	m.weight, m.last = m.weight+j.weights[seat], seat
	if seat < Seats {
		m.bloc |= 1 << seat
	}
}

// elect returns the brackets of one sentence's combined tree.
func (b *Brackets) elect(j jury, sentence int) []tree.Node {
	motions, present := b.motions(j, sentence)
	needed := int64(j.needed * float64(present.weight))
	motions = slices.DeleteFunc(motions, func(m motion) bool { return m.weight <= needed })
	for i := range motions {
		motions[i].weight -= needed
	}
	return heaviestTree(motions)
}

// tune returns the candidate, with a needed share, whose brackets have the best
// F1 before crossings are settled. The first candidate has the members of all.
func (b *Brackets) tune(h half, candidates []jury) jury {
	var byBloc [1 << Seats]compare.Counts
	gold := 0
	for i := range h.each {
		if b.gold[i].words > MaxWords {
			continue
		}
		motions, _ := b.motions(candidates[0], i)
		unfound := slices.Clone(b.gold[i].nodes)
		gold += len(unfound)
		for _, m := range motions {
			byBloc[m.bloc].Predicted++
			if at := slices.Index(unfound, m.Node); at >= 0 {
				unfound[at] = tree.Node{}
				byBloc[m.bloc].Correct++
			}
		}
	}
	var settings []jury
	for _, j := range candidates {
		for _, j.needed = range []float64{0.5, 0.4, 0.6, 0.3, 0.7} {
			settings = append(settings, j)
		}
	}
	return best(settings, func(j jury) float64 {
		weights, sum := j.blocWeights(), compare.Counts{Gold: gold}
		for supporters, counts := range byBloc {
			if float64(weights[supporters]) > j.needed*float64(weights[len(weights)-1]) {
				sum.Add(counts)
			}
		}
		return sum.F1()
	})
}
