package reranking

import (
	"fmt"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

func (p *reranker) sectionID() string { return "of-" + p.ID }

func (p *reranker) report(r *page.Report, all, tested []*study.Corpus) {
	types, _ := profiles.BracketTypes(p.everyError(all))
	blocks := analysis.CorpusTabs("All", tested, all, func(suffix string, on []*study.Corpus) []page.Block {
		return []page.Block{p.curve("oracle-"+p.ID+suffix, on), p.errorTable("oracle-errors-"+p.ID+suffix, types, on)}
	})
	r.Page(page.Reranking).Add(p.sectionID(), p.Name, append(blocks, p.summary("reranking-"+p.ID, all, tested))...)
	analysis.ParserPage(r, p.Parser).Add("reranking", "Reranking", p.summary("parser-"+p.ID+"-reranking", all, tested),
		page.Textf("%v has the oracle's curve, and the errors that each choice leaves.", page.To(page.At(page.Reranking, p.sectionID()), "The Reranking page")))
}

func (p *reranker) everyError(corpora []*study.Corpus) profiles.Profile {
	var all profiles.Profile
	for k := ownChoice; k < len(p.depths); k++ {
		all.Merge(p.pooled(k, corpora).Merged())
	}
	return all
}

func (p *reranker) curve(id string, corpora []*study.Corpus) *page.Figure {
	best, chosen := page.Series{Name: "Oracle"}, page.Series{Name: "Reranker", Guide: true}
	for k, depth := range p.depths {
		best.Points = append(best.Points, page.Point{X: float64(depth), Y: p.f1(k, corpora)})
		if k == 0 || k == p.widest() {
			chosen.Points = append(chosen.Points, page.Point{X: float64(depth), Y: p.f1(ownChoice, corpora)})
		}
	}
	return &page.Figure{
		ID: id, Title: analysis.Titled(p.Name+": oracle F1", corpora), Series: []page.Series{best, chosen},
		Caption: page.Plain("The curve starts at the first stage's own best parse. The dashed line is the reranker's choice, and the gap above it is what a perfect reranker would add."),
		X:       page.Axis{Title: "Candidates (K)", Log: true, Format: page.Count}, Y: page.Axis{Title: "F1", Format: page.Score},
	}
}

// table gives the errors that remain after each way of choosing.
func (p *reranker) errorTable(id string, types []profiles.Type, corpora []*study.Corpus) *page.Table {
	leading := []page.Column{{Title: "Choice"}, {Title: "F1", Meaning: "Labelled bracket F1, " + analysis.Where(corpora), Format: page.Score}, shareColumn}
	caption := "Extra and missing brackets per parsed sentence. Won is the share of each oracle's gain over the first stage that the reranker achieves."
	t := profiles.NewTable(id, fmt.Sprintf("%s: the errors left by each choice of parse, %s", p.Name, analysis.Pooled(corpora)), caption, types, profiles.PerSentence, leading...)
	add := func(name string, k int) {
		var share page.Cell
		if k > 0 {
			share.Value, share.IsNumber = p.shareWon(k, corpora)
		}
		t.AddProfile(p.pooled(k, corpora), p.query(k, corpora), page.Str(name), page.Num(p.f1(k, corpora)), share)
	}
	add("First stage", 0)
	add("Reranker", ownChoice)
	for k := 1; k < len(p.depths); k++ {
		add(fmt.Sprintf("Oracle at %s", numeral.Of(p.depths[k])), k)
	}
	t.Notes = append(t.Notes, analysis.FirstRunNotes(p.Parser)...)
	return t.Bounded()
}

const overallRow = "Overall"

var shareColumn = page.Column{
	Title: "Won, %", Meaning: "The share of this oracle's gain over the first stage that the reranker won", Format: page.Decimal1,
}

// summary gives, for each corpus, the three scores and the sentences that the reranker changed.
func (p *reranker) summary(id string, all, tested []*study.Corpus) *page.Table {
	table := &page.Table{
		ID: id, Title: p.Name + ": the gain from reranking",
		Caption: page.Plain("Won is the share of the oracle's gain that the reranker achieves. The counts are of sentences where its choice is better or worse than the first " +
			"candidate, or not the best of the list.").Aside("Each count links to its sentences."),
		Columns: []page.Column{analysis.CorpusColumn}, Notes: analysis.FirstRunNotes(p.Parser),
	}
	for _, title := range []string{"First stage", "Reranker", "Oracle at " + numeral.Of(p.depths[p.widest()])} {
		table.Columns = append(table.Columns, page.Column{Title: title, Group: "F1", Format: page.Score})
	}
	table.Columns = append(table.Columns, shareColumn)
	outcomes := outcomes[:]
	if last := len(outcomes) - 1; p.count(outcomes[last], all) == 0 {
		outcomes = outcomes[:last]
	} else {
		table.Notes = append(table.Notes, page.Plain("Where the output is not listed, it was not chosen from these lists, and it may beat their oracle."))
	}
	for _, o := range outcomes {
		table.Columns = append(table.Columns, page.Column{Title: o.column, Group: "Sentences", Meaning: o.title, Format: page.Count})
	}
	line := func(name page.Cell, on []*study.Corpus) []page.Cell {
		share, gains := p.shareWon(p.widest(), on)
		cells := []page.Cell{name, page.Num(p.f1(0, on)), page.Num(p.f1(ownChoice, on)), page.Num(p.f1(p.widest(), on)), {Value: share, IsNumber: gains}}
		for _, o := range outcomes {
			n := p.count(o, on)
			cells = append(cells, analysis.CountCell(n, p.outcomeQuery(o, on), o.mark()))
		}
		return cells
	}
	for i, c := range all {
		table.Add(line(analysis.CorpusCell(c), all[i:i+1])...)
	}
	if len(tested) > 1 {
		table.AddFooter(line(page.Str(overallRow), tested)...)
	}
	return table
}
