package factor

import (
	"sync"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/tree"
)

var (
	sharedClasses = sync.OnceValue(newClasses)
	shapes        = sync.Pool{New: func() any { return newShape() }}
)

// Gold is what is known of a treebank's arcs before any parse is seen. It may be shared between goroutines.
type Gold struct {
	rules     attach.Rules
	sentences []tree.Sentence
	// For each word of the treebank:
	places []Place
	kinds  []Kind
	scored []bool

	perfect Breakdown // the gold's side of a parser that finds every arc
}

// NewGold measures gold sentences.
func NewGold(sentences []tree.Sentence, rules attach.Rules) *Gold {
	g, s := &Gold{rules: rules, sentences: sentences}, shapes.Get().(*shape)
	defer shapes.Put(s)
	for _, sentence := range sentences {
		g.places, g.kinds = s.measure(g.places, sentence.Words, sentence.IsTree()), sharedClasses().of(g.kinds, sentence.Words)
		for _, w := range sentence.Words {
			if rules.Scored(w) {
				g.perfect.addGold(&w, rules.Relation(w.Relation), g.places[len(g.scored)])
			}
			g.scored = append(g.scored, rules.Scored(w))
		}
	}
	return g
}

// A Cell counts the arcs in one bucket. A right arc may fall in one bucket in the
// gold tree and in another in the parse, so the two sides are counted apart.
type Cell struct {
	Gold, Found      int
	Predicted, Right int
}

// A Confusion is a gold label and the one that a parser gave in its place.
type Confusion struct{ Gold, Parsed tree.Sym }

// Errors counts the wrong words of an output by kind.
type Errors struct {
	ByKind [Kinds]int
	Words  int // the scored gold words, but for those of failed parses
}

// A Breakdown is one parser's counts over any number of corpora. An arc is
// right if its head is and, where the output has relations, its relation too.
// The zero value is empty.
type Breakdown struct {
	ByFactor [Factors][mostBuckets]Cell // by the index in Buckets
	// The confusions are among the words that both sides have, whatever their heads.
	RelationConfusions, TagConfusions map[Confusion]int

	relations, missedRelations, wrongRelations tree.Counter // in the gold; of those, not found; predicted and wrong
	tags, missedTags                           tree.Counter
}

// Relations returns the gold's relations, the commonest first, then those that only the parser uses.
func (b *Breakdown) Relations() []tree.Sym {
	all := b.relations.Commonest()
	for _, relation := range b.wrongRelations.Commonest() {
		if b.relations.Of(relation) == 0 && relation != 0 {
			all = append(all, relation)
		}
	}
	return all
}

// Relation returns the counts of the arcs with a relation.
func (b *Breakdown) Relation(relation tree.Sym) Cell {
	found := b.relations.Of(relation) - b.missedRelations.Of(relation)
	return Cell{b.relations.Of(relation), found, found + b.wrongRelations.Of(relation), found}
}

// Tags returns the gold's tags, the commonest first.
func (b *Breakdown) Tags() []tree.Sym { return b.tags.Commonest() }

// Tag returns the counts of the arcs whose dependent has a gold tag. It has no predicted side.
func (b *Breakdown) Tag(tag tree.Sym) Cell {
	return Cell{Gold: b.tags.Of(tag), Found: b.tags.Of(tag) - b.missedTags.Of(tag)}
}

// Add counts an output, which has a pair for each gold sentence and maybe relations.
func (b *Breakdown) Add(g *Gold, pairs []attach.Pair, labelled bool) (errors Errors) {
	if b.RelationConfusions == nil {
		b.RelationConfusions, b.TagConfusions = map[Confusion]int{}, map[Confusion]int{}
	}
	s, classes := shapes.Get().(*shape), sharedClasses()
	defer shapes.Put(s)
	b.addTreebank(g)
	var places []Place
	at := 0
	for i := range pairs {
		p := &pairs[i]
		places = s.measure(places[:0], p.Parse, !p.ParseBroken)
		for j := range p.Gold {
			if !g.scored[at+j] {
				continue
			}
			gold, w, right := &p.Gold[j], &p.Parse[j], isRight(p, j, labelled)
			if !right {
				b.miss(gold, p.GoldRelation(j), g.places[at+j])
			}
			if w.Head != tree.Unaligned {
				b.addPredicted(p.ParseRelation(j), places[j], right)
			}
			if unparsed(p, j) {
				continue
			}
			b.addConfusions(classes, p, j)
			errors.Words++
			if !right {
				errors.ByKind[classes.kindOf(p, j, g.kinds[at+j])]++
			}
		}
		for j := range p.Stray {
			if g.rules.Scored(p.Stray[j]) {
				b.addPredicted(g.rules.Relation(p.Stray[j].Relation), StrayPlace(len(p.Gold)), false)
			}
		}
		at += len(p.Gold)
	}
	return errors
}

// AddMissing counts a missing or invalid output, which finds no arc.
func (b *Breakdown) AddMissing(g *Gold) {
	b.addTreebank(g)
	at := 0
	for _, sentence := range g.sentences {
		for i := range sentence.Words {
			if g.scored[at+i] {
				b.miss(&sentence.Words[i], g.rules.Relation(sentence.Words[i].Relation), g.places[at+i])
			}
		}
		at += len(sentence.Words)
	}
}

func isRight(p *attach.Pair, i int, labelled bool) bool {
	return p.RightHead(i) && (!labelled || p.Right(i))
}

// unparsed reports whether word i belongs to a failed parse, and so has no kind of error.
func unparsed(p *attach.Pair, i int) bool { return p.Failed && p.Parse[i].Head == tree.NoHead }

// addGold counts an arc of the gold as found.
func (b *Breakdown) addGold(w *tree.Word, relation tree.Sym, place Place) {
	for f := range place {
		cell := &b.ByFactor[f][place[f]]
		cell.Gold, cell.Found = cell.Gold+1, cell.Found+1
	}
	b.relations.Add(relation, 1)
	b.tags.Add(w.AnyTag(), 1)
}

// addTreebank counts all arcs of a gold as found. Most are, so it is quicker to take the others back, with miss.
func (b *Breakdown) addTreebank(g *Gold) {
	for f := range b.ByFactor {
		for bucket, all := range g.perfect.ByFactor[f] {
			cell := &b.ByFactor[f][bucket]
			cell.Gold, cell.Found = cell.Gold+all.Gold, cell.Found+all.Found
		}
	}
	b.relations.AddAll(&g.perfect.relations)
	b.tags.AddAll(&g.perfect.tags)
}

func (b *Breakdown) miss(w *tree.Word, relation tree.Sym, place Place) {
	for f := range place {
		b.ByFactor[f][place[f]].Found--
	}
	b.missedRelations.Add(relation, 1)
	b.missedTags.Add(w.AnyTag(), 1)
}

func (b *Breakdown) addPredicted(relation tree.Sym, place Place, right bool) {
	for f := range place {
		cell := &b.ByFactor[f][place[f]]
		cell.Predicted, cell.Right = cell.Predicted+1, cell.Right+compare.One(right)
	}
	if !right {
		b.wrongRelations.Add(relation, 1)
	}
}

func (b *Breakdown) addConfusions(classes *classes, p *attach.Pair, i int) {
	if c, confused := confusion(p.GoldRelation(i), p.ParseRelation(i)); confused {
		b.RelationConfusions[c]++
	}
	if c, confused := classes.tagConfusion(&p.Gold[i], &p.Parse[i]); confused {
		b.TagConfusions[c]++
	}
}

func confusion(gold, parsed tree.Sym) (Confusion, bool) {
	return Confusion{gold, parsed}, gold != parsed && gold != 0 && parsed != 0
}
