package engine

import (
	"strings"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/tree"
)

// arcCodec stores dependencies. A parse is a list of changes to the gold's words,
// each naming the columns in which a word differs, after the parser's own words if it has any.
type arcCodec struct{}

func (arcCodec) noParses(gold structure.Gold) structure.Parses {
	if own, ok := gold.(*dependency.Gold); ok {
		return &dependency.Parses{Gold: own, Rules: own.Rules}
	}
	return nil
}

// columns is a set of the columns of a word. Those that differ most often come first, to keep its number small.
type columns int

const (
	headColumn columns = 1 << iota
	relationColumn
	tagColumn
	fineTagColumn
	featuresColumn
	lemmaColumn

	commonColumns = headColumn | relationColumn | tagColumn
	allColumns    = lemmaColumn<<1 - 1
)

// labelsOf returns the columns of a word that hold symbols, from relationColumn on.
func labelsOf(w *tree.Word) [5]*tree.Sym {
	return [...]*tree.Sym{&w.Relation, &w.Tag, &w.FineTag, &w.Features, &w.Lemma}
}

func differences(a, b *tree.Word) (differ columns) {
	for i, differs := range [...]bool{
		a.Head != b.Head, a.Relation != b.Relation, a.Tag != b.Tag,
		a.FineTag != b.FineTag, a.Features != b.Features, a.Lemma != b.Lemma,
	} {
		if differs {
			differ |= 1 << i
		}
	}
	return differ
}

// keepOnly empties the other columns of a word, but for its form and head.
func keepOnly(w *tree.Word, kept columns) {
	keep := func(label tree.Sym, column columns) tree.Sym {
		if kept&column == 0 {
			return 0
		}
		return label
	}
	w.Relation, w.Tag, w.FineTag = keep(w.Relation, relationColumn), keep(w.Tag, tagColumn), keep(w.FineTag, fineTagColumn)
	w.Features, w.Lemma = keep(w.Features, featuresColumn), keep(w.Lemma, lemmaColumn)
}

// A head is stored as its distance from its word, as that is small. The three heads that are no word come first.
func writeHead(w *store.Writer, head int32, word int) {
	const noWords = 1 - tree.Unaligned
	distance := int(head) - (word + 1)
	switch {
	case head <= 0:
		w.Number(int(-head))
	case distance >= 0:
		w.Number(noWords + 2*distance)
	default:
		w.Number(noWords - 2*distance - 1)
	}
}

func readHead(r *store.Reader, word int) int32 {
	const noWords = 1 - tree.Unaligned
	n := r.Number()
	if n < noWords {
		return int32(-n)
	}
	n -= noWords
	if n%2 == 0 {
		return int32(word + 1 + n/2)
	}
	return int32(word + 1 - (n+1)/2)
}

// codeLemma codes a lemma as an edit of its form: how many bytes to cut off, and what to add.
func codeLemma(c store.Coder, word *tree.Word) {
	form, lemma := word.Form.String(), word.Lemma.String()
	shared := 0
	for shared < len(form) && shared < len(lemma) && form[shared] == lemma[shared] {
		shared++
	}
	cut, ending := len(form)-shared, lemma[shared:]
	c.Number(&cut)
	c.Text(&ending)
	switch {
	case !c.Reads():
	case cut == 0 && ending == "":
		word.Lemma = word.Form
	default:
		word.Lemma = tree.Intern(form[:len(form)-cut] + ending)
	}
}

// writeColumns writes some columns of the word with the given index. The common ones have a lane each.
func writeColumns(w *store.Writer, word *tree.Word, index int, which columns) {
	if which&headColumn != 0 {
		writeHead(w.Lane(0), word.Head, index)
	}
	for i, label := range labelsOf(word) {
		column := relationColumn << i
		if which&column != 0 && column != lemmaColumn {
			w.Lane(1 + i).Symbol(*label)
		}
	}
	if which&lemmaColumn != 0 {
		codeLemma(w.Coder(), word)
	}
}

func readColumns(r *store.Reader, word *tree.Word, index int, which columns) {
	if which&headColumn != 0 {
		word.Head = readHead(r.Lane(0), index)
	}
	for i, label := range labelsOf(word) {
		column := relationColumn << i
		if which&column != 0 && column != lemmaColumn {
			*label = r.Lane(1 + i).Symbol()
		}
	}
	if which&lemmaColumn != 0 {
		codeLemma(r.Coder(), word)
	}
}

// goldParts are the columns that the gold stores together. A lemma is foretold by
// its form and a fine tag by the features, so these compress best side by side.
var goldParts = [...]columns{lemmaColumn, headColumn, relationColumn, tagColumn, fineTagColumn | featuresColumn}

func (arcCodec) writeGold(w *store.Writer, parses structure.Parses, o Options) {
	own := parses.(*dependency.Parses)
	rules := own.Rules
	codeArcRules(w.Coder(), &rules)
	stored := allColumns
	if !o.allFeatures() {
		stored &^= lemmaColumn
	}
	w.Number(int(stored))
	w.Coder().Flag(&o.Morphology)
	var forms store.Writer
	var parts [len(goldParts)]store.Writer
	w.Number(len(own.Gold.Sentences))
	for _, s := range own.Gold.Sentences {
		w.Number(len(s.Words))
		w.Number(len(s.Multiwords))
		for _, token := range s.Multiwords {
			w.Symbol(token.Form)
			w.Number(int(token.Start))
			w.Number(int(token.End - token.Start))
		}
		for i, word := range s.Words {
			forms.Symbol(word.Form)
			word.Features = o.features(word.Features)
			for part, which := range goldParts {
				writeColumns(&parts[part], &word, i, which&stored)
			}
		}
	}
	w.Append(&forms)
	for part := range parts {
		w.Append(&parts[part])
	}
}

func (arcCodec) readGold(r *store.Reader) treebank {
	bank := new(arcBank)
	codeArcRules(r.Coder(), &bank.rules)
	stored := columns(r.Number())
	bank.allFeatures = stored == allColumns
	r.Coder().Flag(&bank.allFineTags)
	bank.gold = make([]tree.Sentence, r.Number())
	bank.forms = make([][]tree.Sym, len(bank.gold))
	for i := range bank.gold {
		s := &bank.gold[i]
		s.Words = make([]tree.Word, r.Number())
		for range r.Number() {
			token := tree.Multiword{Form: r.Symbol()}
			token.Start = int32(r.Number())
			token.End = token.Start + int32(r.Number())
			s.Multiwords = append(s.Multiwords, token)
		}
	}
	forms := r.Part()
	var parts [len(goldParts)]*store.Reader
	for part := range parts {
		parts[part] = r.Part()
	}
	for sentence, s := range bank.gold {
		for i := range s.Words {
			s.Words[i].Form = forms.Symbol()
			for part, which := range goldParts {
				readColumns(parts[part], &s.Words[i], i, which&stored)
			}
		}
		bank.forms[sentence] = s.Forms()
	}
	return bank
}

// An arcHeader is what holds of a whole output. The zero header is that of an absent one.
type arcHeader struct {
	stored   int // the columns that the output has and that are kept
	labelled bool
}

func (h *arcHeader) code(c store.Coder) {
	c.Number(&h.stored)
	c.Flag(&h.labelled)
}

// The first number of a record holds these flags, and above them the number of the parser's own words.
const (
	otherSplit = 1 << iota
	goldBroken
	parseBroken
	arcFlags = iota
)

// storedColumns returns the columns that an output has, without those that the options leave out.
func storedColumns(pairs []attach.Pair, o Options) columns {
	// Or-ing the symbols of a column together tells whether any is set.
	var all tree.Word
	add := func(w *tree.Word) {
		all.Relation |= w.Relation
		all.Tag |= w.Tag
		all.FineTag |= w.FineTag
		all.Features |= w.Features
		all.Lemma |= w.Lemma
	}
	needsFineTags := false
	for i := range pairs {
		pair := &pairs[i]
		for j := range pair.Parse {
			word := &pair.Parse[j]
			add(word)
			if word.FineTag != 0 && (word.Tag == 0 || !tree.UniversalTags.Has(pair.Gold[j].Tag)) {
				needsFineTags = true
			}
		}
		for j := range pair.Stray {
			add(&pair.Stray[j])
		}
	}
	used := headColumn | differences(&all, &tree.Word{})
	switch {
	case o.allFeatures():
		return used
	case o.Morphology || needsFineTags:
		return used & (commonColumns | featuresColumn | fineTagColumn)
	}
	return used & (commonColumns | featuresColumn)
}

func (arcCodec) writeParses(w *store.RecordWriter, parses structure.Parses, o Options) {
	own := parses.(*dependency.Parses)
	stored := storedColumns(own.Pairs, o)
	if !own.Rules.SkipTags.Empty() { // Either tag may leave a word of the parser's own out of the score.
		stored |= fineTagColumn
	}
	header := arcHeader{int(stored), own.Labelled}
	header.code(w.Header.Coder())
	w.UseLanes()
	for i := range own.Pairs {
		pair := &own.Pairs[i]
		flags := len(pair.Stray) << arcFlags
		for flag, isSet := range [...]bool{!pair.SameSplit, pair.GoldBroken, pair.ParseBroken} {
			if isSet {
				flags |= 1 << flag
			}
		}
		w.Number(flags)
		writeStrays(&w.Writer, pair, stored, o)
		writeChanges(&w.Writer, pair, stored, o)
		w.End(parses.Errors(i), pair.Failed)
	}
}

// spelling returns the words of a sentence without spaces.
func spelling(words []tree.Word) string {
	var text strings.Builder
	for i := range words {
		text.WriteString(words[i].Form.String())
	}
	return text.String()
}

// writeStrays writes the parser's own words. Most are pieces of the gold's text, and are
// stored as their length and their distance from the last piece. The others follow a zero.
func writeStrays(w *store.Writer, pair *attach.Pair, stored columns, o Options) {
	if len(pair.Stray) == 0 {
		return
	}
	rest := spelling(pair.Gold)
	for i, word := range pair.Stray {
		word.Features = o.features(word.Features)
		form := word.Form.String()
		at := strings.Index(rest, form)
		switch {
		case at >= 0 && form != "":
			w.Number(len(form))
			w.Number(at)
			rest = rest[at+len(form):]
		case o.OnlyGoldWords:
			w.Number(0)
			w.Text(standIn(word.Form))
		default:
			w.Number(0)
			w.Text(form)
		}
		writeColumns(w, &word, 0, stored)
		link := pair.StrayLinks[i]
		w.Number(int(link.After))
		w.Number(len(link.Dependents))
		for _, dependent := range link.Dependents {
			w.Number(int(dependent))
		}
	}
}

// standIn returns what is shown in place of a word. It is punctuation if the word is, so that no count changes.
func standIn(form tree.Sym) string {
	if (attach.Rules{SkipForms: true}).Scored(tree.Word{Form: form}) {
		return "□"
	}
	return "…"
}

func readStrays(r *store.Reader, pair *attach.Pair, count int, stored columns) {
	if count == 0 {
		return
	}
	rest := spelling(pair.Gold)
	for range count {
		var word tree.Word
		if length := r.Number(); length > 0 {
			rest = rest[r.Number():]
			word.Form, rest = tree.Intern(rest[:length]), rest[length:]
		} else {
			word.Form = tree.Intern(r.Text())
		}
		readColumns(r, &word, 0, stored)
		link := attach.StrayLink{After: int32(r.Number())}
		for range r.Number() {
			link.Dependents = append(link.Dependents, int32(r.Number()))
		}
		pair.Stray = append(pair.Stray, word)
		pair.StrayLinks = append(pair.StrayLinks, link)
	}
}

// A change starts with one number: how many words it skips, then a bit that says that
// a second number holds the rarer columns, and then the common columns.
const (
	rareColumnsFollow = commonColumns + 1
	changeBits        = 4
)

func writeChanges(w *store.Writer, pair *attach.Pair, stored columns, o Options) {
	next := 0
	for i, word := range pair.Parse {
		gold := pair.Gold[i]
		if word.Features != gold.Features {
			word.Features, gold.Features = o.features(word.Features), o.features(gold.Features)
		}
		changed := differences(&word, &gold) & stored
		if word.Head == tree.Unaligned { // The parser has no such word, so all its columns are empty.
			changed = headColumn
		}
		if changed == 0 {
			continue
		}
		start := (i-next)<<changeBits | int(changed&commonColumns)
		rare := changed &^ commonColumns
		if rare != 0 {
			w.Number(start | int(rareColumnsFollow))
			w.Number(int(rare))
		} else {
			w.Number(start)
		}
		writeColumns(w, &word, i, changed)
		next = i + 1
	}
}

func readChanges(r *store.Reader, words []tree.Word) {
	for i := 0; r.More(); i++ {
		start := r.Number()
		i += start >> changeBits
		changed := columns(start) & commonColumns
		if columns(start)&rareColumnsFollow != 0 {
			changed |= columns(r.Number())
		}
		readColumns(r, &words[i], i, changed)
		if words[i].Head == tree.Unaligned {
			keepOnly(&words[i], 0)
		}
	}
}

// An arcBank is gold dependencies, read back.
type arcBank struct {
	rules attach.Rules
	gold  []tree.Sentence
	forms [][]tree.Sym // of each sentence

	// allFeatures says that lemmas and all features are stored, and allFineTags that the parsers' fine tags are.
	allFeatures, allFineTags bool

	first, second decodedPair // memory for a parse and for its rival
}

// A decodedPair is a parse with its gold.
type decodedPair struct {
	attach.Pair
	labelled bool
}

// decode reads a parse into the given memory, and returns that.
func (b *arcBank) decode(p parse, into *decodedPair) *decodedPair {
	p.Record = p.WithLanes(func(sentence int, r store.Record) { b.decode(parse{r, sentence, p.header}, into) })
	gold := b.gold[p.sentence].Words
	into.Pair = attach.Pair{
		Gold: gold, Parse: append(into.Parse[:0], gold...), Stray: into.Stray[:0], StrayLinks: into.StrayLinks[:0],
		Universal: b.rules.Universal, Failed: p.Failed, SameSplit: true,
	}
	if !p.header.More() { // The output is absent.
		for i := range into.Parse {
			into.Parse[i] = tree.Word{Form: gold[i].Form, Head: tree.NoHead}
		}
		return into
	}
	var header arcHeader
	header.code(p.header.Coder())
	stored, r := columns(header.stored), &p.Body
	into.labelled = header.labelled
	for i := 0; stored != allColumns && i < len(gold); i++ {
		keepOnly(&into.Parse[i], stored)
	}
	flags := r.Number()
	into.SameSplit = flags&otherSplit == 0
	into.GoldBroken, into.ParseBroken = flags&goldBroken != 0, flags&parseBroken != 0
	readStrays(r, &into.Pair, flags>>arcFlags, stored)
	readChanges(r, into.Parse)
	return into
}

func (b *arcBank) words(sentence int) ([]tree.Sym, []tree.Multiword) {
	return b.forms[sentence], b.gold[sentence].Multiwords
}

func (*arcBank) errorUnit() unit { return unit{"wrong word", "wrong words"} }

func (b *arcBank) draw(parses []drawnParse) (panels []diagram.Panel) {
	for _, p := range parses {
		arcs := diagram.ArcDiff(&b.decode(p.parse, &b.first).Pair, b.rules, "Parse")
		panel := diagram.Panel{Title: p.name, Arcs: arcs}
		for _, places := range []diagram.Places{p.hit.gold, p.hit.parse, {Words: p.hit.searched}} {
			panel.Highlight(places)
		}
		panels = append(panels, panel)
	}
	return panels
}

func (*arcBank) repair(parse) []Step { return nil }
