package submission

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
)

var flagDev = page.Flag{Sign: "d", Meaning: "A development corpus, which is not averaged with test corpora."}

// where names a scope in running text.
func (st *Standing) where(files scope) string {
	if len(files) == 1 {
		return "on " + st.name(files)
	}
	return "on average over " + numeral.Counted(len(files), "corpus", "corpora")
}

func (st *Standing) addRow(t *page.Table, files scope, cells ...page.Cell) {
	name, role := page.Str(st.name(files)), page.Header
	if len(files) == 1 {
		name, role = name.FlaggedIf(st.corpus(files[0]).Dev, flagDev), page.Body
	}
	t.Rows = append(t.Rows, page.Row{Role: role, Cells: slices.Insert(cells, 0, name)})
}

func (st *Standing) ownCell(files scope) page.Cell {
	hasInvalid := slices.ContainsFunc(files, func(f *File) bool { return f.result.invalid })
	return page.Num(st.ownScore(files, st.Metric)).FlaggedIf(hasInvalid, page.FlagInvalid)
}

func (p place) String() string { return numeral.Of(p.rank) + " of " + numeral.Of(p.of) }

func (p place) cell() page.Cell {
	return page.Cell{Value: float64(p.rank), IsNumber: true, Text: p.String()}
}

func (n neighbour) cell() page.Cell {
	if n.Entry == nil {
		return page.Cell{}
	}
	return page.Str(n.Name + " (" + page.Score.Text(n.score) + ")").Flagged(n.Flags...)
}

func trackName(track string) string { return cmp.Or(track, "No track") }

// PlaceVerdict says what the parser scores, and where that would place it.
func (st *Standing) PlaceVerdict() page.Text {
	files, tracks := st.scopes()[0], st.tracks()
	places := list.Map(tracks, func(track string) string {
		text := st.place(files, st.Metric, track).String()
		if len(tracks) > 1 {
			text += " (" + trackName(track) + ")"
		}
		return text
	})
	return page.Textf("Your parser scores %s in %s, %s, and would rank %s.",
		page.Score.Text(st.ownScore(files, st.Metric)), st.Metric.Title, st.where(files), strings.Join(places, " or "))
}

// Places returns the table of the place on each corpus and on their average.
func (st *Standing) Places() *page.Table {
	table := &page.Table{
		ID: "your-parser-places", Title: "The rank by " + st.Metric.Title,
		Caption: page.Plain("Among the ranked entries and your parser, on the same corpora. " +
			"Scores that are equal to two decimals share a rank."),
		Columns: []page.Column{
			{Title: "Corpus"}, {Title: "Track"}, {Title: st.Metric.Title, Meaning: st.Metric.Meaning, Format: page.Score},
			{Title: "Rank", Format: page.Rank}, {Title: "Next above"}, {Title: "Level or next below"},
		},
	}
	tracks := st.tracks()
	for _, files := range st.scopes() {
		for _, track := range tracks {
			p := st.place(files, st.Metric, track)
			st.addRow(table, files, page.Str(trackName(track)), st.ownCell(files), p.cell(), p.above.cell(), p.below.cell())
		}
	}
	if len(tracks) == 1 {
		table.DropColumn(1)
	}
	return table.DropEmptyColumns()
}

func (st *Standing) rivalScore(files scope) float64 {
	at := slices.IndexFunc(st.of.catalog.Entries, func(e Entry) bool { return e.ID == st.Rival.ID })
	return st.entryScores(files, st.Metric)[at]
}

// TestVerdict says what the test against the rival shows, or why there is none. It is nil while the test is pending.
func (st *Standing) TestVerdict() page.Text {
	files := st.scopes()[0]
	switch {
	case st.Rival == nil:
		return page.Plain("No entry has output of this kind, so there is none to test against.")
	case st.rivalScore(files) == NoScore:
		return page.Textf("%s has no %s %s.", st.Rival.Name, st.Metric.Title, st.where(files))
	case st.testedRival() == nil:
		return page.Plain("This report leaves out the counts that a test needs.")
	}
	d, tested := st.test(files)
	on := st.Metric.Title + ", " + st.where(files)
	switch {
	case !tested && (st.of.rivals[st.Rival.ID] == nil || st.nextTest() != nil):
		return nil
	case !tested:
		return page.Textf("No entry has counts to test against %s.", st.where(files))
	case !d.Real():
		return page.Textf("Your parser and %s cannot be told apart in %s. The difference is %s.",
			st.Rival.Name, on, page.MarginText(d))
	case d.Value > 0:
		return page.Textf("Your parser is ahead of %s in %s, by %s.", st.Rival.Name, on, page.MarginText(d))
	}
	return page.Textf("Your parser is behind %s in %s, by %s.", st.Rival.Name, on, page.MarginText(d.Reversed()))
}

// Tests returns the table of the differences from the rival, or nil. Pending tests leave their cells empty.
func (st *Standing) Tests() *page.Table {
	if st.Rival == nil {
		return nil
	}
	table := &page.Table{
		ID: "your-parser-tests", Title: "Your parser against " + st.Rival.Name + ": " + st.Metric.Title,
		Caption: page.Plain("The difference has its 95% interval, from the study's own paired bootstrap, " +
			"and is bold if p is below 0.05. " +
			"Each p is for that one test: try enough entries and metrics, and some will pass by chance."),
		Columns: []page.Column{
			{Title: "Corpus"}, {Title: Name, Format: page.Score},
			{Title: st.Rival.Name, Flags: st.Rival.Flags, Format: page.Score},
			{Title: "Difference", Meaning: "Your score less the entry's", Format: page.Signed, Shade: page.Interval},
			pair.PColumn,
		},
	}
	if st.testedRival() == nil {
		table.Caption = page.Plain("Percentages, and their difference.")
	}
	for _, files := range st.scopes() {
		own, rival := st.ownCell(files), st.rivalScore(files)
		if rival == NoScore {
			continue
		}
		difference, p := page.Num(own.Value-rival), page.Cell{}
		d, tested := st.test(files)
		if tested {
			difference.Low, difference.High, difference.Strong = d.Low, d.High, d.Real()
			p = page.PCell(d.P)
		}
		st.addRow(table, files, own, page.Num(rival), difference, p)
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return table.DropEmptyColumns()
}

// Counts returns a table of every metric for each file with a score.
func (st *Standing) Counts() (tables []*page.Table) {
	for _, f := range st.files {
		if !f.result.invalid {
			tables = append(tables, st.counts(f))
		}
	}
	return tables
}

func (st *Standing) counts(f *File) *page.Table {
	totals, size := f.result.outcome.Totals, st.of.gold(f.Corpus, st.kind).Facts().Size
	failed := page.Span{Text: numeral.Counted(totals[structure.Failed].Correct, "failed parse", "failed parses")}
	if totals[structure.Failed].Correct > 0 {
		failed.Link = marked(st.query(scope{f}), mark.Failed)
	}
	table := &page.Table{
		ID: "your-parser-counts-" + st.of.engine.Corpora[f.Corpus].ID, Title: "Every metric on " + st.name(scope{f}),
		Caption: page.Textf("%s, %s, %v. Where there is a precision and a recall, the score is their F1.",
			numeral.Counted(size.Sentences, "sentence", "sentences"),
			numeral.Counted(size.Words, "word", "words"), failed),
		Columns: []page.Column{
			{Title: "Metric"}, {Title: "Score", Format: page.Score},
			{Title: "Precision", Format: page.Score}, {Title: "Recall", Format: page.Score},
			{Title: "Correct", Format: page.Count}, {Title: "Gold", Format: page.Count},
			{Title: "Predicted", Format: page.Count},
		},
	}
	tracks := st.tracks()
	for _, track := range tracks {
		column := page.Column{Title: "Rank", Format: page.Rank}
		if len(tracks) > 1 {
			column.Group, column.Title = column.Title, trackName(track)
		}
		table.Columns = append(table.Columns, column)
	}
	for _, m := range list.Filter(st.Metrics, func(m *compare.Metric) bool { return st.has(f, m) }) {
		places := list.Map(tracks, func(track string) page.Cell { return st.place(scope{f}, m, track).cell() })
		table.Add(append(countCells(m, totals[m]), places...)...)
		evalb := constituency.EvalbF1
		if m == constituency.F1 && totals.Has(evalb) && totals[evalb] != totals[m] {
			table.Add(append(countCells(evalb, totals[evalb]), make([]page.Cell, len(tracks))...)...)
		}
	}
	return table.DropEmptyColumns()
}

// countCells leaves out the numbers that mean nothing for the metric.
func countCells(m *compare.Metric, c compare.Counts) []page.Cell {
	var precision, recall, correct, gold, predicted page.Cell
	if m.Sum != compare.Mean {
		correct, gold = page.Num(c.Correct), page.Num(c.Gold)
	}
	if m.Sum == compare.Matches {
		precision, recall, predicted = page.Num(c.Precision()), page.Num(c.Recall()), page.Num(c.Predicted)
	}
	return []page.Cell{page.Str(m.Title), page.Num(c.F1()), precision, recall, correct, gold, predicted}
}

func marked(q query.Query, key string) page.Link {
	q.Mark = key
	return page.Query(q).Link()
}

// pooledErrors returns a parser's errors in all files, or nil unless they are known for each.
func (st *Standing) pooledErrors(parser string) engine.ErrorCounts {
	pooled := engine.ErrorCounts{}
	for _, f := range st.parsed() {
		if f.result.errors[parser] == nil {
			return nil
		}
		for t, counts := range f.result.errors[parser] {
			pooled.Add(t, counts)
		}
	}
	return pooled
}

// Errors returns the table of the types of error, or nil while they are pending or if there are none.
func (st *Standing) Errors() *page.Table {
	own := st.pooledErrors(ID)
	if len(own) == 0 {
		return nil
	}
	files := st.parsed()
	where := st.where(files[:1])
	if len(files) > 1 {
		where = "on " + numeral.Counted(len(files), "corpus", "corpora") + " pooled"
	}
	meaning, hasBrackets := "An error is a word with a wrong head or relation.", st.kind == compare.Trees
	if hasBrackets {
		meaning = "An error is one step of the repair of a parse, and causes one or more wrong brackets."
	}
	table := &page.Table{
		ID: "your-parser-errors", Title: "Errors by type, " + where,
		Caption: page.Plain(meaning + " Failed parses have no types.").
			Aside("Each count of errors links to its sentences below."),
		Columns: []page.Column{{Title: "Type"}},
	}
	var rivals engine.ErrorCounts
	if st.Rival != nil {
		rivals = st.pooledErrors(st.Rival.ID)
	}
	types := list.Distinct(slices.AppendSeq(slices.Collect(maps.Keys(own)), maps.Keys(rivals)))
	slices.SortFunc(types, func(a, b engine.ErrorType) int {
		byCost := cmp.Or(cmp.Compare(own[b].Brackets, own[a].Brackets), cmp.Compare(own[b].Count, own[a].Count))
		return cmp.Or(byCost, cmp.Compare(a.Key, b.Key))
	})
	for _, t := range types {
		table.Add(page.Str(t.Title))
	}

	addColumns := func(id, name string, counts engine.ErrorCounts) {
		q := st.Query()
		q.Parser = id
		if st.of.engine.Parser(id).Runs > 1 {
			q.Run = query.FirstRun
			table.Notes = append(table.Notes, page.Textf("Only the first run of %s is counted here.", name))
		}
		addColumn := func(title string, cell func(engine.ErrorType) page.Cell) {
			column := page.Column{Title: name, Format: page.Count}
			if hasBrackets { // Each parser then has two columns.
				column.Title, column.Group = title, name
			}
			table.Columns = append(table.Columns, column)
			for i, t := range types {
				table.Rows[i].Cells = append(table.Rows[i].Cells, cell(t))
			}
		}
		addColumn("Errors", func(t engine.ErrorType) page.Cell {
			if counts[t].Count == 0 {
				return page.Num(0)
			}
			return page.Num(counts[t].Count).Linked(marked(q, t.Key))
		})
		if hasBrackets {
			addColumn("Wrong brackets", func(t engine.ErrorType) page.Cell { return page.Num(counts[t].Brackets) })
		}
	}
	addColumns(ID, Name, own)
	if rivals != nil {
		addColumns(st.Rival.ID, st.Rival.Name, rivals)
	}
	return table
}
