package engine

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/numeral"
)

// A View is one sentence, drawn.
type View struct {
	Text   string
	Length int // in words
	Scale  *store.Scale

	Drawn []Choice // the parse, and the one beside it if there is one
	Steps []Step   // of the repair of the first parse
	Step  int      // the one that is drawn, from 1; 0 for the gold and the parses

	// Notes say what the step does, or what the mark is here, and what else is known of the parses.
	Notes  []string
	Panels []diagram.Panel
	Folded bool

	choices []Choice
	pending []func() Choice // those that are still to be worked out
}

// Prepare works out one more of the Choices, and returns false if none was left. Each may
// have to unpack a parser's output, so a drawing should not wait for them all.
func (v *View) Prepare() bool {
	if v.Prepared() {
		return false
	}
	v.choices = append(v.choices, v.pending[0]())
	v.pending = v.pending[1:]
	return true
}

// Prepared reports whether the Choices are at hand.
func (v *View) Prepared() bool { return len(v.pending) == 0 }

// Choices returns the parses that the reader can switch to.
func (v *View) Choices() []Choice {
	for v.Prepare() {
	}
	return v.choices
}

// A Choice is one run's parse of the sentence.
type Choice struct {
	Parser  string
	Run     int
	Name    string // with the run, if the parser has several
	Errors  int
	Failed  bool
	Outcome string // the same in words: "3 wrong brackets"
	Lit     bool   // it has the query's mark
}

// outcome says how a parse fares.
func (o *output) outcome(sentence int) string {
	p := o.parse(sentence)
	switch {
	case o.Absent:
		return "no valid output"
	case p.Failed:
		return "no parse"
	default:
		return o.layer.treebank().errorUnit().counted(float64(p.Errors))
	}
}

// Needs names the file that View needs for a corpus, or returns "" if it lacks none.
func (e *Engine) Needs(corpus int) string {
	if e.loaded(corpus) || !e.Corpora[corpus].Here() {
		return ""
	}
	return store.CorpusFile(corpus)
}

// View draws the sentence with the number q.Sentence in a corpus, whether or not it
// passes the query's filters. The error says, in a sentence, why it cannot.
func (e *Engine) View(corpus int, q query.Query) (*View, error) {
	name, sentence := e.Corpora[corpus].Name, q.Sentence-1
	first := e.outputToDraw(corpus, q)
	switch {
	case first == nil:
		return nil, errors.New("This page has no such parses of " + name + ".")
	case sentence < 0 || sentence >= first.layer.Sentences:
		return nil, errors.New(name + " has only " + numeral.Counted(first.layer.Sentences, "sentence", "sentences") + ".")
	}
	l := first.layer
	words, multiwords := l.treebank().words(sentence)
	v := &View{Text: runningText(words, multiwords), Length: len(words), Scale: e.Scale(l.Scale)}

	outputs := []*output{first}
	second := l.run(cmp.Or(q.Versus, e.Parser(first.Parser).Beside), cmp.Or(q.Run, first.Run))
	if second != nil && second != first {
		outputs = append(outputs, second)
	}
	var searched []int
	text := newPhrase(q.Word)
	if text != nil {
		searched = text.find(words, multiwords)
	}
	var parses []drawnParse
	for i, o := range outputs {
		choice, h := e.examine(o, outputs[len(outputs)-1-i], sentence, q)
		v.Drawn = append(v.Drawn, choice)
		h.searched = searched
		parses = append(parses, drawnParse{o.parse(sentence), choice.Name + ": " + choice.Outcome, h})
	}
	v.pending = e.choices(outputs, sentence, q)
	v.Steps = l.treebank().repair(parses[0].parse)
	for _, step := range parses[0].hit.steps {
		v.Steps[step].Lit = true
	}

	if q.Step > 0 && q.Step <= len(v.Steps) {
		step := v.Steps[q.Step-1]
		v.Step, v.Panels, v.Notes = q.Step, step.draw(), []string{step.describe()}
	} else {
		v.Panels = l.treebank().draw(parses)
		v.Notes = append(e.explainMark(v, first, q), e.remarks(v, outputs, sentence, q.Mark)...)
	}
	v.Folded = q.Fold == "yes" || q.Fold != "no" && diagram.Long(v.Panels)
	if v.Folded {
		v.Panels = diagram.Fold(v.Panels)
	}
	return v, nil
}

// outputToDraw returns the output that the query asks for. Where that is not on the
// query's scale or shares none with the second parser, it is taken on its own.
func (e *Engine) outputToDraw(corpus int, q query.Query) *output {
	parsers := e.ParsersOf(q)
	if q.Show != "" {
		parsers = []string{q.Show}
	}
	for _, loosened := range []query.Query{q, {Versus: q.Versus}, {}} {
		for _, parser := range parsers {
			l := e.layerOf(corpus, parser, loosened)
			if l != nil {
				return l.run(parser, cmp.Or(q.ShowRun, q.Run))
			}
		}
	}
	return nil
}

// examine returns how an output fares on a sentence, and what the query's mark finds there.
func (e *Engine) examine(o, beside *output, sentence int, q query.Query) (Choice, hit) {
	p, parser := o.parse(sentence), e.Parser(o.Parser)
	choice := Choice{Parser: o.Parser, Run: o.Run, Name: parser.Name, Errors: p.Errors, Failed: p.Failed}
	choice.Outcome = o.outcome(sentence)
	if parser.Runs > 1 {
		choice.Name += ", run " + strconv.Itoa(o.Run)
	}
	h := hit{placed: true}
	f, err := e.filterOf(q.Mark, o)
	if q.Mark == "" || err != nil || o.Absent && !f.ofAbsent {
		return choice, h
	}
	var rival *parse
	if q.Versus != "" && beside != o {
		rival = new(beside.parse(sentence))
	}
	f.find(p, rival, &h)
	choice.Lit = h.count > 0
	return choice, h
}

// choices lists the drawn parsers and all ranked ones, each in all its runs.
func (e *Engine) choices(drawn []*output, sentence int, q query.Query) (choices []func() Choice) {
	home := drawn[0].layer
	var scale query.Query
	if q.Scale != "" || q.Versus != "" {
		scale.Scale = home.Scale
	}
	// The catalog has the kinds in turns.
	firstOfKind := func(of store.Parser) int {
		return slices.IndexFunc(e.Parsers, func(p store.Parser) bool { return p.Kind == of.Kind })
	}
	byKind := func(a, b store.Parser) int { return firstOfKind(a) - firstOfKind(b) }
	for _, parser := range slices.SortedStableFunc(slices.Values(e.Parsers), byKind) {
		isDrawn := slices.ContainsFunc(drawn, func(o *output) bool { return o.Parser == parser.ID })
		l := e.layerOf(home.corpus, parser.ID, scale)
		if l == nil || l.Sentences != home.Sentences || !parser.Ranked && !isDrawn && parser.ID != q.Parser {
			continue
		}
		for _, o := range l.runs[parser.ID] {
			choices = append(choices, func() Choice {
				choice, _ := e.examine(o, cmp.Or(l.run(q.Versus, cmp.Or(q.Run, o.Run)), o), sentence, q)
				return choice
			})
		}
	}
	return choices
}

// explainMark says what the query's mark is in the first parse.
func (e *Engine) explainMark(v *View, o *output, q query.Query) []string {
	const mostSteps = 3
	if !v.Drawn[0].Lit {
		return nil
	}
	f, _ := e.filterOf(q.Mark, o) // It has just found the mark.
	notes := []string{"Mark: " + f.title + "."}
	known := e.Mark(q.Mark)
	if known != nil && known.Noted { // Its title is a sentence of its own.
		notes[0] = f.title + "."
	}
	for _, step := range v.Steps {
		if step.Lit && len(notes) <= mostSteps {
			notes = append(notes, step.summary)
		}
	}
	return notes
}

// remarks returns the notes that are shown whatever the query asks for.
func (e *Engine) remarks(v *View, drawn []*output, sentence int, asked string) (remarks []string) {
	for i, o := range drawn {
		for _, note := range o.notes(sentence) {
			name := v.Drawn[i].Name
			text, isQuote := strings.CutPrefix(note.Key, mark.Written)
			if isQuote {
				remarks = append(remarks, name+" wrote: “"+text+"”")
				continue
			}
			// The mark that was asked for is explained already.
			explained := i == 0 && note.Key == asked
			m := e.Mark(note.Key)
			if m.Remark && !explained {
				remarks = append(remarks, name+": "+m.Title+".")
			}
		}
	}
	return remarks
}
