// Package reranking sets each reranker's choice beside the oracles of its n-best lists.
package reranking

import (
	"fmt"

	"github.com/corral/corral/internal/compare/oracle"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// reranking sets each reranker's choice beside the best that its n-best lists hold.
type reranking struct {
	*analysis.Build
	rerankers []*reranker // by Parser.Index
}

// A reranker is a parser with the lists that its output was chosen from.
type reranker struct {
	*study.Parser
	runs   []*run // by Corpus.Index; nil where there are no lists
	depths []int  // the K of each oracle
}

// New returns the analysis.
func New(b *analysis.Build) analysis.Analysis {
	a := &reranking{Build: b}
	for _, p := range b.Parsers {
		a.rerankers = append(a.rerankers, &reranker{Parser: p, runs: make([]*run, len(b.Corpora))})
	}
	return a
}

func (a *reranking) Observe(d *study.Data) {
	par.For(len(a.rerankers), func(i int) {
		p, o := a.rerankers[i], d.Outputs[i]
		file, listed := p.NBest[d.Corpus.ID]
		switch {
		case !listed || o == nil || p.Kind == study.Trees && d.Treebank == nil:
		case o.Trees == nil || p.Converted():
			d.Warn(problem.Problem{
				Severity: problem.Warning, File: file.Name, Fix: "remove nbest from this parser",
				Cause: "these n-best lists are left out: oracles need a parser that gives trees of the gold's own framework",
			})
		default:
			p.runs[d.Corpus.Index] = read(d, o, file)
		}
	})
}

// on returns those of the corpora for which there are lists.
func (p *reranker) on(corpora []*study.Corpus) []*study.Corpus {
	return list.Without(corpora, func(c *study.Corpus) bool { return p.runs[c.Index] == nil })
}

// ownChoice stands for the reranker's own choice, beside the indexes of the oracles.
const ownChoice = -1

func (r *run) choice(k int) choice {
	if k == ownChoice {
		return r.chosen
	}
	return r.oracles[k]
}

// f1 returns the macro-average of a choice.
func (p *reranker) f1(k int, corpora []*study.Corpus) (mean float64) {
	for _, c := range corpora {
		mean += p.runs[c.Index].choice(k).counts.F1()
	}
	return mean / float64(len(corpora))
}

func (p *reranker) pooled(k int, corpora []*study.Corpus) (sum choice) {
	for _, c := range corpora {
		sum.merge(p.runs[c.Index].choice(k))
	}
	return sum
}

// widest returns the index of the oracle over whole lists.
func (p *reranker) widest() int { return len(p.depths) - 1 }

func (p *reranker) shareWon(k int, corpora []*study.Corpus) (float64, bool) {
	return oracle.ShareWon(p.f1(0, corpora), p.f1(ownChoice, corpora), p.f1(k, corpora))
}

func (p *reranker) count(o outcome, corpora []*study.Corpus) (n int) {
	for _, c := range corpora {
		for i := range p.runs[c.Index].sentences {
			if o.holds(&p.runs[c.Index].sentences[i]) {
				n++
			}
		}
	}
	return n
}

func (a *reranking) Report(r *page.Report) {
	for _, parser := range study.BestFirst(a.Parsers, a.RankBy(study.Trees), a.Tested()) {
		p := a.rerankers[parser.Index]
		all, tested, longest := p.on(a.Corpora), p.on(a.Tested()), 0
		for _, c := range all {
			longest = max(longest, p.runs[c.Index].longest)
		}
		if len(all) == 0 {
			continue
		}
		if p.depths = oracle.Depths(longest); len(tested) == 0 {
			tested = all
		}
		p.rows(r, all, a.Tested())
		p.report(r, all, tested)
		if p.Listed() {
			p.finding(r, tested)
		}
	}
	if p := r.Find(page.Reranking, ""); p != nil {
		p.Lead = page.Plain("How much better could the choice among the n-best candidates be? The oracle at K takes, for each sentence, the best of the first K.")
		r.Methods = append(r.Methods, method())
	} else {
		r.Omit(page.Reranking, page.Textf("%v on a parser: the lists that its output was chosen from", page.As(page.Code, "nbest")))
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
	tested = analysis.WithGold(tested, study.Trees)
	for k, depth := range p.depths {
		for i, c := range all {
			choice, item := p.runs[c.Index].oracles[k], fmt.Sprint(depth)
			analysis.AddCounts(r.ResultsOf("oracle", c.ID, p.ID, item), "matched", choice.counts)
			scores(c.ID, k, all[i:i+1])
			if _, types := profiles.BracketTypes(choice.Profile); !choice.Empty() {
				profiles.AddResults(r, page.Result{Analysis: "oracle-errors", Corpus: c.ID, Parser: p.ID, Item: item + ":"}, types, choice.Profile)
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
		text = page.Textf("%v; its reranker wins %.0f%% of that gain", text, share)
	}
	r.Findings = append(r.Findings, page.Finding{Text: page.Textf("%v.", text), Evidence: page.At(page.Reranking, p.sectionID()), Weight: 52})
}

func method() page.Method {
	return page.Method{ID: "reranking", Title: "Reranking oracles", Paragraphs: []page.Text{
		page.Plain("The oracle at K takes, for each sentence, the candidate among the first K with the highest F1 of its own, and the earliest on a tie. " +
			"Its brackets are then summed over the corpus. An empty list is a failed parse. Candidates are prepared and scored as outputs are, " +
			"with no sentence left out. Lists of the form index ||| score ||| tree are first sorted by falling score, and repeats are dropped."),
		page.Plain("The share won is the reranker's gain in F1 over the first candidate, as a percentage of the oracle's."),
	}, Citations: []page.Citation{analysis.CharniakJohnson}}
}
