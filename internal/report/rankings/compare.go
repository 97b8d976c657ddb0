package rankings

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/mistake"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// Compare returns the analysis behind the Compare page.
func (g *Group) Compare() analysis.Analysis {
	o := &differences{ledgers: map[*field]*mistake.Ledger{}, tagged: map[*study.Entry]bool{}, wins: map[scaled][][]int32{}}
	for _, f := range fields {
		o.ledgers[f] = new(mistake.Ledger)
	}
	return analysis.Analysis{
		Name: "compare", Page: page.Compare, Skippable: analysis.Always,
		Needs:   "two `parsers` with output that are scored on the same gold, and the analysis `significance`",
		Observe: o.observe,
		Report:  func(s *study.Results, r *page.Report) { (&comparison{s, o, g.standings}).report(r) },
	}
}

// differences holds what sets the parsers' first runs apart, word by word and sentence by sentence.
type differences struct {
	ledgers map[*field]*mistake.Ledger
	tagged  map[*study.Entry]bool // its words have tags
	hasArcs bool                  // some output has dependencies, so that its mistakes have types
	// wins holds, for two parsers, the sentences on which the first has fewer errors.
	// A parser without output has no row.
	wins map[scaled][][]int32
}

// scaled is a corpus on the scale of one kind, or on that of both.
type scaled struct {
	corpus *study.Corpus
	scale  string
}

func (a *differences) observe(d *study.Data) {
	a.hasArcs = a.hasArcs || slices.ContainsFunc(d.Outputs, func(o *study.Output) bool { return o.Arcs != nil || o.Stanford != nil })
	for _, kind := range compare.Kinds {
		a.countWins(d, kind.ID, study.FirstRuns(d.Of(kind)), func(o *study.Output) structure.Parses { return o.Parses })
	}
	basic := list.Filter(study.FirstRuns(d.Outputs), func(o *study.Output) bool { return o.Stanford != nil && !o.Stanford.Collapsed })
	a.countWins(d, query.Stanford, basic, func(o *study.Output) structure.Parses { return o.Stanford })
	if !d.Corpus.Tested() || len(d.Entries) > mistake.MaxParsers {
		return
	}
	for _, f := range fields {
		if f.entered(d.Study) {
			a.noteMistakes(d, f)
		}
	}
}

func (a *differences) noteMistakes(d *study.Data, f *field) {
	parses := make([][]attach.Pair, len(d.Entries))
	var scored func(tree.Word) bool
	for _, o := range study.FirstRuns(d.Outputs) {
		arcs := o.Arcs
		if f.joint() {
			arcs = o.Stanford
		}
		if arcs == nil || arcs.Collapsed || !slices.Contains(f.kinds, o.Entry.Kind) {
			continue
		}
		parses[o.Entry.Index], scored = arcs.Pairs, arcs.Rules.Scored
		hasTags := func(p attach.Pair) bool { return len(p.Parse) > 0 && p.Parse[0].AnyTag() != 0 }
		a.tagged[o.Entry] = a.tagged[o.Entry] || slices.ContainsFunc(arcs.Pairs, hasTags)
	}
	a.ledgers[f].Add(parses, scored)
}

func (a *differences) countWins(d *study.Data, scale string, outputs []*study.Output, onScale func(*study.Output) structure.Parses) {
	byParser := make([][]int32, len(d.Entries))
	a.wins[scaled{d.Corpus, scale}] = byParser
	errors := par.Map(outputs, func(o *study.Output) []int32 {
		parses := onScale(o)
		errors := make([]int32, parses.Len())
		for i := range errors {
			errors[i] = int32(parses.Errors(i))
		}
		return errors
	})
	par.For(len(outputs), func(i int) {
		wins := make([]int32, len(d.Entries))
		for j, rival := range outputs {
			n := 0
			for sentence, own := range errors[i] {
				n += compare.Hit(own < errors[j][sentence]).Correct
			}
			wins[rival.Entry.Index] = int32(n)
		}
		byParser[outputs[i].Entry.Index] = wins
	})
}

// comparison sets any two parsers side by side.
type comparison struct {
	*study.Results
	*differences
	ranks *standings
}

// duels returns every pair of tested parsers, each in the first contest that has
// both: at [i][j], that of parsers i and j < i, or nil.
func (a *comparison) duels() (parsers []*study.Parser, duels [][]*duel) {
	for _, c := range a.ranks.contests {
		entrants := list.Without(c.entrants, func(p *study.Parser) bool { return a.common(c, p, p) == nil })
		for _, p := range entrants {
			if !slices.Contains(parsers, p) {
				parsers, duels = append(parsers, p), append(duels, make([]*duel, len(parsers)))
			}
		}
		// The more pairs, the shorter their tables.
		contrasts := a.ledgers[c.field].Contrasts(analysis.ParserIndexes(entrants), min(25, max(8, 1000/(1+len(entrants)))))
		for i, second := range entrants {
			for j, first := range entrants[:i] {
				x, y := slices.Index(parsers, first), slices.Index(parsers, second)
				if slot := &duels[max(x, y)][min(x, y)]; *slot == nil {
					*slot = a.newDuel(c, first, second, contrasts[i][j])
				}
			}
		}
	}
	return parsers, duels
}

// common returns the average on the first ranking metric on which both parsers
// were tested, or nil. A parser without labels can still be compared on UAS.
func (a *comparison) common(c *contest, first, second *study.Parser) *standing {
	for _, m := range append(c.metrics[:1:1], c.choices(a.Study, a.Corpora...)...) {
		if st := a.ranks.overall(c, m); st.of(first).tested && st.of(second).tested {
			return st
		}
	}
	return nil
}

func (a *comparison) report(r *page.Report) {
	parsers, duels := a.duels()
	all := slices.DeleteFunc(slices.Concat(duels...), func(d *duel) bool { return d == nil })
	if len(all) == 0 {
		return
	}
	p := r.Page(page.Compare)
	p.Lead = page.Plain("How far apart are two parsers, and on which sentences does each win?")
	if len(all) > 1 {
		p.Add("pair", "", page.Widget{Name: "compare", Fallback: page.Plain("Choosing a pair needs JavaScript. The comparison of the best two follows.")})
		addWidgetData(r, parsers, duels)
	}
	for _, c := range a.ranks.contests {
		at := slices.IndexFunc(all, func(d *duel) bool { return d.contest == c })
		if at < 0 {
			continue
		}
		top := all[at]
		blocks := []page.Block{top.verdict()}
		for _, table := range top.tables(c.id) {
			blocks = append(blocks, table)
		}
		if len(all) == 1 {
			p.Add("pair", top.title(), blocks...)
		} else {
			p.Add("best", "The two best parsers", page.Folded{Title: c.title + ": " + top.title(), Blocks: blocks})
		}
		top.addResults(r)
		r.Findings = append(r.Findings, top.findings()...)
	}
	if a.hasArcs {
		p.Lead = page.Plain("How far apart are two parsers, which mistakes set them apart, and on which sentences does each win?")
		r.Methods = append(r.Methods, compareMethod())
	}
}

func compareMethod() page.Method {
	return page.Method{ID: "compare", Title: "Comparing two parsers", Paragraphs: []page.Text{
		page.Plain("Each wrong head is classed by the gold tags of the word, its correct head and the chosen head. Universal tags stay whole, and others are cut to two letters. " +
			"Trees are first turned into dependencies by head rules; parsers of different kinds are compared in basic Stanford Dependencies."),
		page.Plain("For each type, McNemar's test with continuity correction runs on the words where just one of the two parsers makes that mistake, pooled over the " +
			"corpora that both have parsed, without the development corpora. A word does not count if either parse failed, or split the word or its chosen head differently from the gold. " +
			"Holm's method adjusts p over all the pair's types. The test takes words to be independent, " +
			"which those of one sentence are not, so a p near 0.05 should be read with caution. Mistakes and sentences are those of a parser's first run."),
	}, Citations: []page.Citation{analysis.MatsuzakiTsujii, analysis.McNemar}}
}
