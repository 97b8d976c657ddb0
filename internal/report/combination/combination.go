// Package combination reports what parsers reach together, by voting and at best.
package combination

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/combine"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis.
func New() analysis.Analysis {
	var pools []*pool
	return analysis.Analysis{
		Name: "combination", Page: page.Combination, Needs: "two `parsers` of one kind, with output on a corpus with continuous trees or dependencies", Skippable: analysis.Always,
		Start: func(s *study.Study) { pools = newPools(s) },
		Observe: func(d *study.Data) {
			for _, p := range pools {
				p.observe(d)
			}
		},
		Quote: func(text study.Text) {
			for _, p := range pools {
				p.quote(text)
			}
		},
		Report: func(s *study.Results, r *page.Report) { report(s, pools, r) },
	}
}

// A pool is the parsers of one kind that can be combined, and what is kept of
// each corpus. Its systems are the study's parsers by Index, then the two votes.
type pool struct {
	kind    *compare.Kind
	members []*study.Entry
	votes   bool // there are enough voters

	corpora          []*study.Corpus
	oracles          map[*study.Corpus]combine.Oracle
	totals           map[*study.Corpus][]compare.Totals // by system
	samples          map[*compare.Metric]*significance.Average
	voted, sentences int // by the weighted vote

	votesInHand []structure.Parses                // those of the present corpus, in the order of votings
	packed      map[*study.Corpus][]store.Section // the same of each shown corpus, for the Sentences page
}

// voteMetrics are the metrics of each kind's votes, beside the one that ranks. If
// votes cannot have that one, the first of these that they have is tested, but never the last.
var voteMetrics = map[*compare.Kind][]*compare.Metric{
	compare.Trees:        {constituency.F1, constituency.Complete},
	compare.Dependencies: {dependency.LAS, dependency.UAS, dependency.UCM},
}

func newPools(s *study.Study) (pools []*pool) {
	for _, kind := range compare.Kinds {
		p := &pool{
			kind: kind, oracles: map[*study.Corpus]combine.Oracle{},
			packed: map[*study.Corpus][]store.Section{},
			totals: map[*study.Corpus][]compare.Totals{}, samples: map[*compare.Metric]*significance.Average{},
		}
		voters := 0
		for _, e := range s.Entries {
			if e.Kind != kind || e.Converted() || e.IsReported() {
				continue
			}
			if e.Series == "" || !slices.ContainsFunc(p.members, func(other *study.Entry) bool { return other.Series == e.Series }) {
				voters++
			}
			p.members = append(p.members, e)
		}
		p.votes = voters > 2
		if len(p.members) > 1 {
			pools = append(pools, p)
		}
	}
	return pools
}

func (p *pool) observe(d *study.Data) {
	p.votesInHand = nil
	// Trees that were aligned to the gold's words have lost brackets on the way, and learned its tokens.
	outputs := list.Filter(study.FirstRuns(d.Of(p.kind)), func(o *study.Output) bool { return slices.Contains(p.members, o.Entry) && !o.Aligned })
	voters, found := newVoters(outputs)
	if !found {
		return
	}
	oracle, tables := make(combine.Oracle, len(d.Entries)), make([]compare.Table, len(d.Entries))
	var series []string
	for i, o := range outputs {
		oracle[o.Entry.Index], tables[o.Entry.Index] = voters.record(i), o.Table
		series = append(series, o.Entry.Series)
	}
	p.corpora, p.oracles[d.Corpus] = append(p.corpora, d.Corpus), oracle
	if p.votes {
		equal, weighted, voted := voters.vote(series)
		p.voted, p.sentences = p.voted+voted, p.sentences+weighted.Parses.Len()
		p.votesInHand = []structure.Parses{equal.Parses, weighted.Parses}
		p.keepScores(d, append(tables, equal.Table, weighted.Table))
	}
}

func (p *pool) quote(text study.Text) {
	for _, votes := range p.votesInHand {
		p.packed[text.Corpus] = append(p.packed[text.Corpus], explorer.Pack(text, votes))
	}
}

func (p *pool) keepScores(d *study.Data, tables []compare.Table) {
	c, vote := d.Corpus, tables[len(tables)-1]
	for _, table := range tables {
		p.totals[c] = append(p.totals[c], table.Totals())
	}
	if !c.Tested() {
		return
	}
	// Which metric ranks is settled only after the last corpus, so each that may is resampled.
	usual := voteMetrics[p.kind]
	metrics := list.Distinct(append(d.RankChoices(p.kind, c), usual[:len(usual)-1]...))
	metrics = list.Filter(metrics, func(m *compare.Metric) bool { return vote[m] != nil })
	systems, units := make([][]significance.System, len(metrics)), 0
	for i, m := range metrics {
		systems[i] = make([]significance.System, len(tables))
		for k, table := range tables {
			if table[m] != nil {
				systems[i][k].Runs = [][]compare.Counts{table[m]}
			}
		}
		systems[i], units = analysis.InUnits(c, systems[i], c.Size(p.kind).Sentences)
	}
	for i, sample := range analysis.Bootstrap(d.Study, false).Resample(c.ID, units, systems) {
		if p.samples[metrics[i]] == nil {
			p.samples[metrics[i]] = new(significance.Average)
		}
		p.samples[metrics[i]].Add(c.MeanGroup, sample)
	}
}

// combined is a pool with the results of its study, from which tables are made.
type combined struct {
	*study.Results
	*pool
}

// tested returns the pool's corpora that count in the averages.
func (p combined) tested() []*study.Corpus {
	return list.Without(p.Tested(), func(c *study.Corpus) bool { return p.oracles[c] == nil })
}

// listed returns the listed members that have some output here, the best first.
func (p combined) listed() []*study.Parser {
	return slices.DeleteFunc(p.Ranked(p.kind), func(parser *study.Parser) bool {
		return !slices.ContainsFunc(p.tested(), func(c *study.Corpus) bool { return p.oracles[c][parser.Index].Sentences.Len() > 0 })
	})
}

func report(s *study.Results, observed []*pool, r *page.Report) {
	var pools []combined
	for _, p := range observed {
		if one := (combined{s, p}); len(one.listed()) > 1 {
			pools = append(pools, one)
		}
	}
	if len(pools) == 0 {
		return
	}
	out := r.Page(page.Combination)
	out.Lead = page.Plain("What do the parsers reach together: by voting, and at best?")
	for _, p := range pools {
		voting, oracles := "Voting", "Oracles"
		if len(pools) > 1 {
			voting, oracles = p.kind.Parsers+": voting", p.kind.Parsers+": oracles"
		}
		if p.votes {
			out.Add("voting-"+p.kind.ID, voting, p.reportVotes(r)...)
		} else {
			out.Add("voting-"+p.kind.ID, voting, page.Plain("A vote needs three parsers, and a series counts as one."))
		}
		out.Add("oracles-"+p.kind.ID, oracles, p.reportOracles(r)...)
	}
	r.Methods = append(r.Methods, method(s.Study))
}

func method(s *study.Study) page.Method {
	return page.Method{ID: "combination", Title: "Combination", Paragraphs: []page.Text{
		page.Plain("An oracle has a head or a gold bracket right if any parser of its set has, and a sentence if one parser has all its heads, or exactly its brackets, right. " +
			"Converted parsers and trees that had to be aligned take no part, nor do corpora on which nothing else is left. Only a parser's first run takes part."),
		page.Textf("A vote reparses each sentence. Dependencies get the spanning tree with one root and the most votes (Chu-Liu-Edmonds), and each arc its voters' "+
			"commonest relation. Brackets get the tree with the most votes above a threshold. Each corpus is split into odd and even sentences, and each half "+
			"is decided with what was learned on the other alone: the order of the parsers, which breaks ties, and for the weighted vote how many of the best %d take part, "+
			"how sharply their weights fall with their error rates, and the threshold. A series has one vote, its best member's.", combine.Seats),
		page.Textf("The combined parser has the words, tags and sentence breaks of the best parser. Where those breaks or words are not the gold's, or a sentence "+
			"has over %d words, that parser's parse stands; so voting gains nothing from the gold's segmentation. Votes are tested with %s resamples.",
			combine.MaxWords, numeral.Of(analysis.Bootstrap(s, false).Resamples)),
	}, Citations: []page.Citation{analysis.SagaeLavie}}
}
