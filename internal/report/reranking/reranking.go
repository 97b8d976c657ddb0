// Package reranking sets each reranker's choice beside the oracles of its n-best lists.
package reranking

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/oracle"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis.
func New() analysis.Analysis {
	a := &reranking{lists: map[*study.Entry]map[*study.Corpus]*lists{}, depths: map[*study.Entry][]int{}}
	return analysis.Analysis{
		Name: "reranking", Page: page.Reranking, Needs: "`nbest` on a parser of continuous trees: the lists that its output was chosen from",
		Observe: a.observe, Quote: a.quote, Report: a.report,
	}
}

// reranking sets each reranker's choice beside the best that its n-best lists hold.
type reranking struct {
	lists  map[*study.Entry]map[*study.Corpus]*lists
	depths map[*study.Entry][]int
}

func (a *reranking) observe(d *study.Data) {
	for _, o := range d.Outputs {
		if o.NBest == nil {
			continue
		}
		if a.lists[o.Entry] == nil {
			a.lists[o.Entry] = map[*study.Corpus]*lists{}
		}
		l := observe(d, o)
		a.lists[o.Entry][d.Corpus] = l
		a.depths[o.Entry] = oracle.Depths(slices.Max(append(a.depths[o.Entry], l.longest)))
	}
}

func (a *reranking) quote(text study.Text) {
	for _, o := range text.Outputs {
		if o.NBest == nil {
			continue
		}
		for k, picks := range o.NBest.Picks {
			a.lists[o.Entry][text.Corpus].oracles[k].packed = explorer.Pack(text, picks)
		}
	}
}

// A reranker is a parser with the lists that its output was chosen from.
type reranker struct {
	*study.Parser
	lists  map[*study.Corpus]*lists
	depths []int // the K of each oracle
}

// on returns those of the corpora for which there are lists.
func (p *reranker) on(corpora []*study.Corpus) []*study.Corpus {
	return list.Without(corpora, func(c *study.Corpus) bool { return p.lists[c] == nil })
}

// ownChoice stands for the reranker's own choice, beside the indexes of the oracles.
const ownChoice = -1

// choice returns the reranker's own choice, or an oracle's. Past the longest list, all oracles agree.
func (l *lists) choice(k int) choice {
	if k == ownChoice {
		return l.chosen
	}
	return l.oracles[min(k, len(l.oracles)-1)]
}

// f1 returns the macro-average of a choice.
func (p *reranker) f1(k int, corpora []*study.Corpus) float64 {
	return study.Mean(corpora, func(c *study.Corpus) float64 { return p.lists[c].choice(k).counts.F1() })
}

func (p *reranker) pooled(k int, corpora []*study.Corpus) profiles.Pool {
	var all []profiles.Profile
	for _, c := range corpora {
		all = append(all, p.lists[c].choice(k).profile)
	}
	return profiles.PoolOf(all...)
}

// widest returns the index of the oracle over whole lists.
func (p *reranker) widest() int { return len(p.depths) - 1 }

func (p *reranker) shareWon(k int, corpora []*study.Corpus) (float64, bool) {
	return oracle.ShareWon(p.f1(0, corpora), p.f1(ownChoice, corpora), p.f1(k, corpora))
}

func (p *reranker) count(o outcome, corpora []*study.Corpus) (n int) {
	for _, c := range corpora {
		for i := range p.lists[c].sentences {
			if o.holds(&p.lists[c].sentences[i]) {
				n++
			}
		}
	}
	return n
}

func (a *reranking) report(s *study.Results, r *page.Report) {
	for _, parser := range study.BestFirst(s.Parsers, s.RankBy(compare.Trees), s.Tested()) {
		p := &reranker{parser, a.lists[parser.Entry], a.depths[parser.Entry]}
		all := p.on(s.Corpora)
		if len(all) == 0 {
			continue
		}
		tested := list.Prefer(all, (*study.Corpus).Tested)
		p.rows(r, all, s.Tested())
		p.report(r, all, tested)
		p.addSentences(&r.ForSentences, all)
		if p.Listed() {
			p.finding(r, tested)
		}
	}
	if p := r.Find(page.Reranking, ""); p != nil {
		p.Lead = page.Plain("How much better could the choice among the n-best candidates be? The oracle at K takes, for each sentence, the best of the first K.")
		r.Methods = append(r.Methods, method())
	}
}

// rows adds the oracle rows of results.tsv. An average needs lists on every test corpus.
func (p *reranker) rows(r *page.Report, all, tested []*study.Corpus) {
	scores := func(corpus string, k int, on []*study.Corpus) {
		r.Result("oracle", corpus, p.ID, fmt.Sprint(p.depths[k]), "f1", p.f1(k, on))
		if share, ok := p.shareWon(k, on); ok {
			r.Result("oracle", corpus, p.ID, fmt.Sprint(p.depths[k]), "share_won", share)
		}
	}
	tested = analysis.WithGold(tested, compare.Trees)
	for k, depth := range p.depths {
		for i, c := range all {
			choice, item := p.lists[c].choice(k), fmt.Sprint(depth)
			analysis.AddCounts(r.ResultsOf("oracle", c.ID, p.ID, item), "matched", analysis.OfOneRun(choice.counts))
			scores(c.ID, k, all[i:i+1])
			if _, types := profiles.BracketTypes(choice.profile); choice.profile.Sentences+choice.profile.Failed > 0 {
				profiles.AddResults(r, page.Result{Analysis: "oracle-errors", Corpus: c.ID, Parser: p.ID, Item: item + ":"}, types, profiles.PoolOf(choice.profile))
			}
		}
		if len(tested) > 0 && len(p.on(tested)) == len(tested) {
			scores(page.Average, k, tested)
		}
	}
	for i, c := range all {
		for _, o := range outcomes {
			r.Result("reranking", c.ID, p.ID, o.key, "sentences", float64(p.count(o, all[i:i+1])))
		}
	}
}

// finding gives the oracle's gain, and the reranker's share of it if a sign test over sentences bears that out.
func (p *reranker) finding(r *page.Report, corpora []*study.Corpus) {
	share, gains := p.shareWon(p.widest(), corpora)
	if !gains {
		return
	}
	better, worse := p.count(outcomes[0], corpora), p.count(outcomes[1], corpora)
	text := page.Textf("The %d-best lists of %v hold parses worth %.2f F1, against %.2f for the first candidates", p.depths[p.widest()], analysis.ParserName(p.Parser),
		p.f1(p.widest(), corpora), p.f1(0, corpora))
	if share > 0 && better > worse && significance.SignTest(better, worse) < significance.Level {
		text = page.Textf("%v; its reranker wins %.1f%% of that gain", text, share)
	}
	row := overallRow
	if len(corpora) == 1 {
		row = corpora[0].Name
	}
	evidence := page.At(page.Reranking, "reranking-"+p.ID).Marking(row)
	r.Findings = append(r.Findings, page.Finding{Text: page.Textf("%v.", text), Evidence: evidence, Weight: 52})
}

func method() page.Method {
	return page.Method{ID: "reranking", Title: "Reranking oracles", Paragraphs: []page.Text{
		page.Plain("The oracle at K takes, for each sentence, the candidate among the first K with the highest F1 of its own, and the earliest on a tie. " +
			"Its brackets are then summed over the corpus. An empty list is a failed parse. Candidates are prepared and scored as outputs are, " +
			"with no sentence left out. Lists of the form index ||| score ||| tree are first sorted by falling score, and repeats are dropped."),
		page.Plain("The share won is the reranker's gain in F1 over the first candidate, as a percentage of the oracle's."),
	}, Citations: []page.Citation{analysis.CharniakJohnson}}
}
