package combination

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/combine"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

const (
	oracleBest    = 10 // parsers whose every pair and triple is tried
	oracleLargest = 30 // members of a greedy set
)

// An oracleSet is some parsers, by Index, with their oracle's macro-averages.
type oracleSet struct {
	parsers         []int
	items, complete float64
}

func (p combined) reportOracles(r *page.Report) []page.Block {
	var oracles []combine.Oracle
	for _, c := range p.tested() {
		oracles = append(oracles, p.oracles[c])
	}
	weights := study.AverageOver(p.tested()).Weights()
	reach := func(parsers []int) oracleSet {
		items, complete := combine.Average(oracles, weights, parsers)
		return oracleSet{parsers, items, complete}
	}
	all := analysis.ParserIndexes(p.listed())
	var sets, ladder []oracleSet // all that were tried, and the best of each size
	var details []page.Block
	for size := 1; size <= min(3, len(all)); size++ {
		sized := par.Map(combine.Subsets(all[:min(oracleBest, len(all))], size), reach)
		slices.SortStableFunc(sized, func(a, b oracleSet) int { return cmp.Compare(b.items, a.items) })
		sets, ladder = append(sets, sized...), append(ladder, sized[0])
		if size > 1 && len(sized) > 1 {
			details = append(details, p.setsTable(sized, len(all)))
		}
	}
	grown := combine.Grow(oracles, weights, ladder[len(ladder)-1].parsers, all, oracleLargest)
	for size := len(ladder) + 1; size <= len(grown); size++ {
		set := reach(grown[:size])
		sets, ladder = append(sets, set), append(ladder, set)
	}
	for _, set := range sets {
		p.addOracleResults(r, set)
	}
	return append([]page.Block{p.ladderTable(ladder)}, details...)
}

func (p combined) addOracleResults(r *page.Report, set oracleSet) {
	var ids []string
	for _, index := range slices.Sorted(slices.Values(set.parsers)) {
		ids = append(ids, p.Parsers[index].ID)
	}
	name := strings.Join(ids, "+")
	for _, c := range p.corpora {
		items, complete := p.oracles[c].Reach(set.parsers)
		r.Result("combination", c.ID, name, "oracle", "correct", float64(items.Correct))
		r.Result("combination", c.ID, name, "oracle", "complete", float64(complete.Correct))
	}
	r.Result("combination", page.Average, name, "oracle", "accuracy", set.items)
	r.Result("combination", page.Average, name, "oracle", "complete_share", set.complete)
}

// oracleItems says what an oracle counts for each kind of parser.
var oracleItems = map[*compare.Kind]struct {
	title, meaning, inCaption string
	whole, wholeInCaption     string // of the sentences that count as right
	note                      string
}{
	compare.Trees: {
		"Brackets", "Gold brackets that some parser of the set has", "gold brackets that any parser of the set has found",
		"Complete", "has wholly right", "Brackets is a share of the gold's brackets, as recall is, so for one parser it differs from F1.",
	},
	compare.Dependencies: {
		"Heads", "Scored gold words whose head some parser of the set has right", "words whose head any parser of the set has right",
		"All heads", "has with every head right", "Relations are not judged. Heads is a share of the gold's words, as recall is. " +
			"UAS is an F1, so for one parser the two differ where it splits words its own way.",
	},
}

func (p combined) oracleColumns() []page.Column {
	items := oracleItems[p.kind]
	return []page.Column{
		{Title: items.title, Meaning: items.meaning, Format: page.Score, Shade: page.Bar},
		{Title: items.whole, Meaning: "Sentences that one parser of the set " + items.wholeInCaption, Format: page.Score, Shade: page.Bar},
	}
}

func (p combined) setCell(parsers []int) page.Cell {
	var names []string
	var flags []page.Flag
	for _, index := range parsers {
		name := analysis.FlaggedParserCell(p.Parsers[index], p.tested())
		names = append(names, name.Text)
		flags = append(flags, list.Without(name.Flags, func(f page.Flag) bool { return slices.Contains(flags, f) })...)
	}
	cell := page.Str(strings.Join(names, " + ")).Flagged(flags...)
	switch len(parsers) {
	case 1:
		cell.Link = analysis.ParserLink(p.Parsers[parsers[0]])
	case 2:
		cell.Link = analysis.CompareLink(p.Parsers[parsers[0]], p.Parsers[parsers[1]])
	}
	return cell
}

// ladderTable shows the best set of each size.
func (p combined) ladderTable(ladder []oracleSet) *page.Table {
	table := &page.Table{
		ID: "oracles-" + p.kind.ID, Title: p.kind.Parsers + ": oracles by the number of parsers, " + p.where(),
		Caption: page.Textf("Upper bounds on any combination: the percentage of %s, and of sentences that one of them %s.",
			oracleItems[p.kind].inCaption, oracleItems[p.kind].wholeInCaption),
		Notes:   append([]page.Text{page.Plain(oracleItems[p.kind].note)}, analysis.FirstRunNotes(p.listed()...)...),
		Columns: slices.Concat([]page.Column{{Title: "Size", Format: page.Count}, {Title: "Parsers"}}, p.oracleColumns()),
	}
	if len(ladder) > 3 {
		table.Caption = page.Textf("%v After the best triple, each row adds the parser that gains most.", table.Caption)
	}
	for _, set := range ladder {
		name := p.setCell(set.parsers)
		if size := len(set.parsers); size > 3 {
			name = p.setCell(set.parsers[size-1:])
			name.Text = "… + " + name.Text
		}
		table.Add(page.Num(len(set.parsers)), name, page.Num(set.items), page.Num(set.complete))
	}
	return table
}

// setsTable shows all pairs or all triples.
func (p combined) setsTable(sets []oracleSet, parsers int) page.Folded {
	noun := [...]string{2: "pair", 3: "triple"}[len(sets[0].parsers)]
	title := "Every " + noun
	if parsers > oracleBest {
		title += " of the best " + numeral.Of(oracleBest)
	}
	table := &page.Table{
		ID: "oracles-" + p.kind.ID + "-" + noun + "s", Title: p.kind.Parsers + ": the oracle of " + strings.ToLower(title) + ", " + p.where(),
		Caption: page.Plain("Percentages, the highest first. A set stands high if its parsers are good and make different mistakes."),
		Columns: append([]page.Column{{Title: "Parsers"}}, p.oracleColumns()...),
	}
	for _, set := range sets {
		table.Add(p.setCell(set.parsers), page.Num(set.items), page.Num(set.complete))
	}
	return page.Folded{Title: title, Blocks: []page.Block{table}}
}
