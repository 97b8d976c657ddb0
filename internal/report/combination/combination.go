// Package combination reports what parsers reach together, by voting and at best.
package combination

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/combine"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// combination says what the parsers of each kind reach together.
type combination struct{ pools []*pool }

// A pool is the parsers of one kind that can be combined, and what is kept of
// each corpus. Its systems are the study's parsers by Index, then the two votes.
type pool struct {
	*study.Study
	kind    study.Kind
	members []*study.Parser
	votes   bool // there are enough voters

	corpora          []*study.Corpus
	oracles          map[*study.Corpus]combine.Oracle
	totals           map[*study.Corpus][]study.Totals // by system
	samples          map[compare.Metric]*significance.Sample
	voted, sentences int // by the weighted vote
}

// voteMetrics are the metrics of each kind's votes. The last is only shown;
// the first of the others that is measured is tested.
var voteMetrics = [...][]compare.Metric{
	study.Trees:        {compare.F1, compare.Complete},
	study.Dependencies: {compare.LAS, compare.UAS, compare.UCM},
}

// New returns the analysis.
func New(b *analysis.Build) analysis.Analysis {
	a := &combination{}
	for _, kind := range study.Kinds {
		p := &pool{
			Study: b.Study, kind: kind, oracles: map[*study.Corpus]combine.Oracle{},
			totals: map[*study.Corpus][]study.Totals{}, samples: map[compare.Metric]*significance.Sample{},
		}
		voters := 0
		for _, parser := range b.Parsers {
			if parser.Kind != kind || parser.Converted() || parser.IsReported() {
				continue
			}
			if parser.Series == "" || !slices.ContainsFunc(p.members, func(q *study.Parser) bool { return q.Series == parser.Series }) {
				voters++
			}
			p.members = append(p.members, parser)
		}
		if p.votes = voters > 2; len(p.members) > 1 {
			a.pools = append(a.pools, p)
		}
	}
	return a
}

func (a *combination) Observe(d *study.Data) {
	for _, p := range a.pools {
		if d.Corpus.Has(p.kind) {
			p.observe(d)
		}
	}
}

// An electorate is the outputs on one corpus, of either kind.
type electorate interface {
	Record(output int) combine.Record
	Vote(series []string) (equal, weighted combine.Verdict)
}

func newElectorate(d *study.Data, kind study.Kind, outputs []*study.Output) electorate {
	if kind == study.Trees {
		var parses [][]tree.Tree
		for _, o := range outputs {
			parses = append(parses, o.Trees)
		}
		return combine.NewBrackets(d.Study.Rules, d.Treebank.Trees, parses)
	}
	arcs := combine.Arcs{Rules: d.Dependencies.Rules}
	for _, o := range outputs {
		arcs.Parses, arcs.Counts = append(arcs.Parses, o.Pairs), append(arcs.Counts, o.Scores[compare.UAS])
	}
	return arcs
}

func (p *pool) observe(d *study.Data) {
	// Trees that were aligned to the gold's words have lost brackets on the way, and learnt its tokens.
	outputs := slices.DeleteFunc(d.Scored(p.kind), func(o *study.Output) bool { return !slices.Contains(p.members, o.Parser) || o.Result.Aligned })
	if len(outputs) == 0 {
		return
	}
	voters := newElectorate(d, p.kind, outputs)
	oracle, scores := make(combine.Oracle, len(p.Parsers)), make([]compare.Scores, len(p.Parsers))
	var series []string
	for i, o := range outputs {
		oracle[o.Parser.Index], scores[o.Parser.Index], series = voters.Record(i), p.ownScores(o), append(series, o.Parser.Series)
	}
	p.corpora, p.oracles[d.Corpus] = append(p.corpora, d.Corpus), oracle
	if p.votes {
		equal, weighted := voters.Vote(series)
		p.voted, p.sentences = p.voted+weighted.Voted, p.sentences+d.Corpus.Size[p.kind].Sentences
		p.keepScores(d.Corpus, append(scores, equal.Scores, weighted.Scores))
	}
}

// ownScores returns an output's scores by the rules that score the votes, which are not evalb's.
func (p *pool) ownScores(o *study.Output) compare.Scores {
	if o.Trees == nil || !p.ByPrm {
		return o.Scores
	}
	scores := compare.Scores{}
	for i, score := range o.Brackets {
		scores[compare.F1] = append(scores[compare.F1], score.Labelled)
		scores[compare.Complete] = append(scores[compare.Complete], compare.Hit(!o.Failed(i) && score.Complete()))
	}
	return scores
}

func (p *pool) keepScores(c *study.Corpus, scores []compare.Scores) {
	metrics := voteMetrics[p.kind]
	systems := make([][]significance.System, len(metrics))
	for _, system := range scores {
		totals := study.Totals{}
		for i, m := range metrics {
			systems[i] = append(systems[i], significance.System{})
			if counts := system[m]; counts != nil {
				totals[m], systems[i][len(systems[i])-1].Runs = compare.Sum(counts), [][]compare.Counts{counts}
			}
		}
		p.totals[c] = append(p.totals[c], totals)
	}
	if !slices.Contains(p.Tested(), c) {
		return
	}
	for i, sample := range analysis.Bootstrap(p.Study, false).Resample(c.ID, c.Size[p.kind].Sentences, systems[:len(metrics)-1]) {
		if p.samples[metrics[i]] == nil {
			p.samples[metrics[i]] = new(significance.Sample)
		}
		if scores[len(scores)-1][metrics[i]] != nil {
			p.samples[metrics[i]].Add(sample)
		}
	}
}

// tested returns the pool's corpora that count in the averages.
func (p *pool) tested() []*study.Corpus {
	return list.Without(p.Tested(), func(c *study.Corpus) bool { return p.oracles[c] == nil })
}

// listed returns the listed members that have some output here, the best first.
func (p *pool) listed() []*study.Parser {
	return slices.DeleteFunc(p.Ranked(p.kind), func(parser *study.Parser) bool {
		return !slices.ContainsFunc(p.tested(), func(c *study.Corpus) bool { return p.oracles[c][parser.Index].Sentences.Len() > 0 })
	})
}

func (a *combination) Report(r *page.Report) {
	pools := slices.DeleteFunc(a.pools, func(p *pool) bool { return len(p.listed()) < 2 })
	if len(pools) == 0 {
		r.Omit(page.Combination, page.Textf("two %v of one kind, with output", page.As(page.Code, "parsers")))
		return
	}
	out := r.Page(page.Combination)
	out.Lead = page.Plain("What do the parsers reach together: by voting, and at best?")
	for _, p := range pools {
		voting, oracles := "Voting", "Oracles"
		if len(pools) > 1 {
			voting, oracles = p.kind.Parsers()+": voting", p.kind.Parsers()+": oracles"
		}
		if p.votes {
			out.Add("voting-"+p.kind.String(), voting, p.reportVotes(r)...)
		} else {
			out.Add("voting-"+p.kind.String(), voting, page.Plain("A vote needs three parsers, and a series counts as one."))
		}
		out.Add("oracles-"+p.kind.String(), oracles, p.reportOracles(r)...)
	}
	r.Methods = append(r.Methods, method(pools[0].Study))
}

func method(s *study.Study) page.Method {
	return page.Method{ID: "combination", Title: "Combination", Paragraphs: []page.Text{
		page.Plain("An oracle has a head or a gold bracket right if any parser of its set has, and a sentence complete if one parser has all of it right. " +
			"Converted parsers and trees that had to be aligned take no part, nor do corpora on which nothing else is left. Of several runs, the first takes part."),
		page.Textf("A vote reparses each sentence. Dependencies get the spanning tree with one root and the most votes (Chu-Liu-Edmonds), and each arc its voters' "+
			"commonest relation. Brackets get the tree with the most votes above a threshold. Each corpus is split into odd and even sentences, and each half "+
			"is decided with what was learnt on the other alone: the order of the parsers, which breaks ties, and for the weighted vote how many of the best %d take part, "+
			"how sharply their weights fall with their error rates, and the threshold. A series has one vote, its best member's.", combine.Seats),
		page.Textf("The combined parser has the words, tags and sentence breaks of the best parser. Where those breaks or words are not the gold's, or a sentence "+
			"has over %d words, that parser's parse stands; so voting gains nothing from the gold's segmentation. Votes are tested with %s resamples.",
			combine.MaxWords, page.Whole(analysis.Bootstrap(s, false).Resamples)),
	}, Citations: []page.Citation{analysis.SagaeLavie}}
}
