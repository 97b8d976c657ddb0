package easyfirst

import (
	"github.com/corral/corral/internal/perceptron"
	"github.com/corral/corral/internal/tree"
)

// A labeller names the arcs of a finished tree.
type labeller struct {
	root       tree.Sym // the usual relation of a root
	relations  perceptron.Classes[tree.Sym]
	classifier *perceptron.Classifier
}

func newLabeller(sentences []tree.Sentence) *labeller {
	var l labeller
	var s state
	var roots tree.Counter
	var examples []perceptron.Example
	for _, sentence := range sentences {
		s.build(sentence.Words)
		for i, w := range sentence.Words {
			if w.Head == 0 {
				roots.Add(w.Relation, 1)
				continue
			}
			class := l.relations.Number(w.Relation)
			examples = append(examples, perceptron.Example{Features: s.describeArc(nil, i+1), Class: class})
		}
	}
	if common := roots.Commonest(); len(common) > 0 {
		l.root = common[0]
	}
	if len(examples) == 0 {
		l.relations.Number(tree.Intern("dep"))
	}
	settings := perceptron.Settings{Passes: 10, Margin: 20, Dropout: 0.15}
	l.classifier = perceptron.Train(examples, len(l.relations.List), settings)
	return &l
}

// build puts the state where parsing the words into their own tree would.
func (s *state) build(words []tree.Word) {
	s.start(words)
	for i := range words { // on either side, the outermost child comes last
		if head := int(words[i].Head); head != 0 && head <= i {
			s.tokens[head].adopt(&s.tokens[i+1])
		}
		if j := len(words) - i; int(words[j-1].Head) > j {
			s.tokens[words[j-1].Head].adopt(&s.tokens[j])
		}
	}
}

// label gives the words the heads of a finished state, and their relations.
func (l *labeller) label(s *state, words []tree.Word) {
	scores := make([]float32, len(l.relations.List))
	for i := range words {
		w := &words[i]
		w.Head, w.Relation = int32(s.tokens[i+1].head), l.root
		if w.Head != 0 {
			s.features = s.describeArc(s.features[:0], i+1)
			l.classifier.Score(s.features, scores)
			w.Relation = l.relations.List[perceptron.Best(scores)]
		}
	}
}

// describeArc appends the features of the arc into a word.
func (s *state) describeArc(out []feature, index int) []feature {
	d := &s.tokens[index]
	h, before, after := &s.tokens[d.head], &s.tokens[index-1], &s.tokens[(index+1)%len(s.tokens)]
	side, inside, distance := feature(0), before, index-d.head
	if distance < 0 {
		side, inside, distance = 1, after, -distance
	}
	own, both := d.coarse.And(side), d.coarse.And(side).And(h.coarse)
	var sibling token // the last between the two, if it is near
	for i := min(index, d.head) + 1; i < min(max(index, d.head), min(index, d.head)+12); i++ {
		if s.tokens[i].head == d.head {
			sibling = s.tokens[i]
		}
	}
	return perceptron.Number(out,
		both, d.tag.And(side), d.word.And(side), d.word.And(h.coarse).And(side), d.tag.And(h.tag).And(side),
		d.morph.And(side), own.And(h.word), d.word.And(h.word), both.And(bucket(distance)), both.And(inside.tag),
		own.And(d.left.tag), own.And(d.left.word), own.And(d.right.tag), own.And(h.left.tag), own.And(h.right.tag),
		own.And(h.tag).And(sibling.word), own.And(sibling.coarse), own.And(s.tokens[h.head].coarse).And(h.coarse),
		both.And(before.word),
	)
}
