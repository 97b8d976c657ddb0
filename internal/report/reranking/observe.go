package reranking

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/oracle"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// A choice is what one way of choosing among the candidates gives on a corpus.
type choice struct {
	profile profiles.Profile
	counts  compare.Counts
	packed  store.Section // an oracle's parses, for the Sentences page; nil on a hidden corpus
}

// lists is what is kept of the n-best lists on one corpus.
type lists struct {
	chosen    choice   // the reranker's
	oracles   []choice // by depth; the first is the first stage's best
	sentences []sentence
	longest   int
}

// A sentence says how the reranker's choice stands to its list.
type sentence struct {
	better, worse bool // than the first candidate
	beaten        bool // by some candidate
	unlisted      bool // it is no candidate
}

// observe sets an output beside the picks from its lists.
func observe(d *study.Data, o *study.Output) *lists {
	output, picks := o.Parses.(*constituency.Parses), o.NBest.Picks
	labels := profiles.Labels(output.Gold, d.Manifest.Analyses.Errors)
	judged := par.Map(append([]*constituency.Parses{output}, picks...), func(p *constituency.Parses) choice { return judge(p, labels) })
	l := &lists{chosen: judged[0], oracles: judged[1:], longest: slices.Max(o.NBest.Depths)}
	for i, parse := range output.Sentences {
		chosen, first, best := parse.Brackets, picks[0].Sentences[i].Brackets, picks[len(picks)-1].Sentences[i].Brackets
		l.sentences = append(l.sentences, sentence{
			better: oracle.Better(chosen, first), worse: oracle.Better(first, chosen), beaten: oracle.Better(best, chosen),
			unlisted: o.NBest.Unlisted[i],
		})
	}
	return l
}

// judge returns the counts of some parses and, if there are labels to name them, their errors.
func judge(parses *constituency.Parses, labels *repair.Labels) choice {
	var c choice
	for _, parse := range parses.Sentences {
		c.counts.Add(parse.Brackets)
	}
	if labels == nil {
		return c
	}
	scorer, repairer := bracket.NewScorer(parses.Gold.Rules), repair.New(labels)
	for i, parse := range parses.Sentences {
		c.profile.AddRepair(repairer, scorer.Compare(parses.Gold.Trees[i], parse.Tree))
	}
	return c
}
