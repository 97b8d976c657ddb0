package study

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/evalb"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/tree"
)

// A tally is what one block of sentences adds to a result.
type tally struct {
	own, evalb Brackets
	dropped    []int
	tagged     bool
}

func (b *Brackets) add(s bracket.Score, failed, short bool) {
	b.All.Add(s, failed)
	if short {
		b.Short.Add(s, failed)
	}
}

func (b *Brackets) merge(other Brackets) {
	b.All.Merge(other.All)
	b.Short.Merge(other.Short)
}

// count scores o.Trees, and the parses in the order of their file as evalb would.
func (t *Treebank) count(o *Output, parses []tree.Tree) {
	n, r := len(t.Trees), o.Result
	o.Brackets = make([]bracket.Score, n)
	for _, metric := range []compare.Metric{compare.F1, compare.UF1, compare.SentenceF1, compare.Complete, compare.Tagging} {
		o.Scores[metric] = make([]compare.Counts, n)
	}
	tallies := make([]tally, (n+block-1)/block)
	par.Blocks(n, block, func(start, end int) { tallies[start/block] = t.countBlock(o, parses, start, end) })
	tagged := false
	for _, part := range tallies {
		r.Brackets.merge(part.own)
		r.Evalb.merge(part.evalb)
		r.Dropped, tagged = append(r.Dropped, part.dropped...), tagged || part.tagged
	}
	if r.Failed = r.Brackets.All.Failed; !tagged {
		delete(o.Scores, compare.Tagging)
	}
	if t.scoring.ByPrm {
		all, short := r.Brackets.All.Failed, r.Brackets.Short.Failed
		r.Brackets = r.Evalb
		r.Brackets.All.Failed, r.Brackets.Short.Failed = all, short
	}
}

func (t *Treebank) countBlock(o *Output, parses []tree.Tree, start, end int) tally {
	var sum tally
	s := t.scoring
	own, official := bracket.NewScorer(s.Rules), evalb.NewScorer(s.evalb)
	f1, uf1, mean := o.Scores[compare.F1], o.Scores[compare.UF1], o.Scores[compare.SentenceF1]
	complete, tagging := o.Scores[compare.Complete], o.Scores[compare.Tagging]
	for i := start; i < end; i++ {
		gold, parse := t.Trees[i], o.Trees[i]
		sum.tagged = fillTags(gold, parse) || sum.tagged
		score, failed := own.Compare(gold, parse).Score, parse.Failed()
		if o.Stray != nil {
			score.Labelled.Predicted += o.Stray[i]
			score.Unlabelled.Predicted += o.Stray[i]
		}
		o.Brackets[i] = score
		sum.own.add(score, failed, len(gold.Words) <= s.Rules.Cutoff)

		verdict := evalb.Sentence{Score: score, Length: len(gold.Words)}
		switch {
		case i >= len(parses):
			verdict.Status = evalb.Skipped
		case s.ByPrm:
			verdict = official.Score(t.raw[i], parses[i])
		case failed || o.Stray != nil || !s.evalbAgrees(gold, parses[i]):
			verdict = official.Score(gold, parses[i])
		}
		if verdict.Status == evalb.Valid {
			sum.evalb.add(verdict.Score, false, verdict.Length <= s.evalb.Cutoff)
		} else {
			sum.dropped = append(sum.dropped, i+1)
		}
		if s.ByPrm {
			if verdict.Status != evalb.Valid {
				continue
			}
			score, failed = verdict.Score, false
		}
		f1[i], uf1[i], tagging[i] = score.Labelled, score.Unlabelled, score.Tags
		complete[i], mean[i] = compare.Hit(!failed && score.Complete()), compare.Of(0, compare.MeanScale)
		if !failed {
			mean[i] = score.SentenceF1()
		}
	}
	return sum
}

// evalbAgrees reports whether evalb is sure to give a pair the default's counts.
func (s *Scoring) evalbAgrees(gold, parse tree.Tree) bool {
	if s.Rules.NoTrivial || !slices.Equal(gold.Words, parse.Words) {
		return false
	}
	scored := false
	for i, tag := range gold.Tags {
		punctuation := s.punctuation.Has(tag)
		if parse.Tags[i] != tag && s.punctuation.Has(parse.Tags[i]) != punctuation {
			return false
		}
		scored = scored || !punctuation
	}
	return scored
}
