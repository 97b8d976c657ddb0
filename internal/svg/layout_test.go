package svg

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/tree"
)

var (
	someWords  = []string{"a", ",", "of", "internationalisation", "WWW", "事件", "שלום", "مرحبا", "ภาษาไทย", "👩‍👩‍👧", "жүзеге", strings.Repeat("long", 40)}
	someLabels = []string{"", "S", "NP", "WHADVP", "obj", "nsubj:pass", "a-very-long-label-indeed"}
)

type dice struct{ *rand.Rand }

func (d dice) of(list []string) string { return list[d.IntN(len(list))] }
func (d dice) mark() diagram.Mark      { return diagram.Mark(d.IntN(int(diagram.Faint) + 1)) }

func (d dice) words(n int) []string {
	words := make([]string, n)
	for i := range words {
		words[i] = d.of(someWords)
	}
	return words
}

func (d dice) tree(words []string) *diagram.Node {
	n := &diagram.Node{Label: d.of(someLabels), Mark: d.mark()}
	if len(words) == 1 && d.IntN(3) > 0 {
		n.Word, n.Folded = words[0], d.IntN(8) == 0
		return n
	}
	for len(words) > 0 {
		size := 1 + d.IntN(len(words))
		n.Kids, words = append(n.Kids, d.tree(words[:size])), words[size:]
	}
	return n
}

// arcs returns any graph: crossing arcs, several roots, loops and lost heads.
func (d dice) arcs(words []string) *diagram.Arcs {
	a := &diagram.Arcs{AboveTitle: "Gold", BelowTitle: "A parser with a long name"}
	for i, text := range words {
		a.Words = append(a.Words, diagram.Word{Text: text, Tag: d.of(someLabels), Other: d.of(someLabels), OtherMark: d.mark()})
		near := min(max(i+d.IntN(7)-2, 0), len(words))
		a.Above = append(a.Above, diagram.Arc{Head: near, Dependent: i + 1, Label: d.of(someLabels), Mark: d.mark()})
		a.Below = append(a.Below, diagram.Arc{Head: d.IntN(len(words)+2) - 1, Dependent: i + 1, Label: d.of(someLabels), Mark: d.mark()})
	}
	return a
}

func overlap(a, b box) bool {
	return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

// fault returns the first label that another label or a line runs into.
func fault(s *scene) string {
	for i, l := range s.labels {
		for _, other := range s.labels[:i] {
			if overlap(l.box().grown(-1), other.box()) {
				return fmt.Sprintf("%+v overlaps %+v", l, other)
			}
		}
		for j, v := range s.vertices {
			if v.first {
				continue
			}
			from := s.vertices[j-1]
			if overlap(l.box(), box{v.x, v.y, v.x, v.y}.union(box{from.x, from.y, from.x, from.y})) {
				return fmt.Sprintf("the line from %v to %v crosses %+v", from.point, v.point, l)
			}
		}
	}
	return ""
}

func TestNothingOverlaps(t *testing.T) {
	for seed := range uint64(600) {
		d := dice{rand.New(rand.NewPCG(seed, 0))}
		words := d.words([]int{1, 2, 3, 5, 5, 8, 12, 20, 30, 100}[seed%10])
		panels := []diagram.Panel{{Tree: d.tree(words)}, {Arcs: d.arcs(words)}}
		for _, together := range [][]diagram.Panel{panels[:1], panels[1:], panels} {
			for _, l := range layOut(together) {
				if why := fault(l.scene()); why != "" {
					t.Fatalf("seed %d: %s", seed, why)
				}
			}
		}
	}
}

// gappedTree hangs the words from phrases at random, so that most phrases have gaps.
func (d dice) gappedTree(words []string) *diagram.Node {
	var n tree.Nester
	n.Start()
	phrases := []int32{tree.Top}
	for range len(words) / 2 {
		phrase := n.Phrase(tree.Intern(d.of(someLabels[1:])))
		n.Attach(phrase, phrases[d.IntN(len(phrases))])
		phrases = append(phrases, phrase)
	}
	for _, word := range words {
		n.Attach(n.Word(tree.Intern(word), tree.Intern(d.of(someLabels[1:]))), phrases[d.IntN(len(phrases))])
	}
	t, _ := n.Tree(0)
	return diagram.FromDiscontinuous(t)
}

// plainCrossing returns a place where a level line of one phrase runs straight through an upright line of another.
func plainCrossing(s *scene) (at point, found bool) {
	segments := func(one stroke) (boxes []box) {
		for i, v := range one.vertices {
			if !v.first {
				from := one.vertices[i-1]
				boxes = append(boxes, box{v.x, v.y, v.x, v.y}.union(box{from.x, from.y, from.x, from.y}))
			}
		}
		return boxes
	}
	for i, bar := range s.strokes {
		for _, level := range segments(bar) {
			for _, stem := range slices.Concat(s.strokes[:i], s.strokes[i+1:]) {
				for _, upright := range segments(stem) {
					if level.height() == 0 && upright.width() == 0 && overlap(level.grown(1), upright) {
						return point{upright.left, level.top}, true
					}
				}
			}
		}
	}
	return point{}, false
}

func TestBranchesCrossOnlyByHops(t *testing.T) {
	for seed := range uint64(200) {
		d := dice{rand.New(rand.NewPCG(seed, 1))}
		words := d.words(1 + d.IntN(25))
		for _, l := range layOut([]diagram.Panel{{Tree: d.gappedTree(words)}, {Tree: d.gappedTree(words)}}) {
			s := l.scene()
			if why := fault(s); why != "" {
				t.Fatalf("seed %d: %s", seed, why)
			}
			if at, found := plainCrossing(s); found {
				t.Fatalf("seed %d: two lines cross at %v", seed, at)
			}
		}
	}
}

func TestDeepAndLongSentences(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 0))}
	chain := &diagram.Node{Label: "NN", Word: "deep"}
	for range 300 {
		chain = &diagram.Node{Label: "NP", Kids: []*diagram.Node{chain}}
	}
	words := d.words(500)
	for i, l := range layOut([]diagram.Panel{{Tree: chain}, {Tree: d.tree(words)}, {Arcs: d.arcs(words)}}) {
		s := l.scene()
		if why := fault(s); why != "" || len(s.labels) < 300 {
			t.Errorf("panel %d has %d labels: %s", i, len(s.labels), why)
		}
	}
}

func wordPlaces(l layout) (xs []int) {
	for _, l := range l.scene().labels {
		if l.role == word {
			xs = append(xs, l.at.x)
		}
	}
	return xs
}

func TestWordsLineUpAndFollowTheirScript(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(2, 0))}
	for text, reversed := range map[string]bool{"we saw שלום there .": false, "הילד אכל 2 Oreo .": true, "ذهب الولد .": true} {
		words := strings.Fields(text)
		layouts := layOut([]diagram.Panel{{Tree: d.tree(words)}, {Tree: d.tree(words)}})
		first, second := wordPlaces(layouts[0]), wordPlaces(layouts[1])
		if !slices.Equal(first, second) {
			t.Errorf("%s: the words are at %v in one tree and at %v in the other", text, first, second)
		}
		if first[0] > first[1] != reversed {
			t.Errorf("%s: the words are at %v", text, first)
		}
	}
}

func TestWidthsAndClipping(t *testing.T) {
	for text, want := range map[string]int{"Hello": 32, "事件": 29, "e\u0301": 8} {
		if got := word.width(text); got != want {
			t.Errorf("%s is %d pixels wide, want %d", text, got, want)
		}
	}
	const family = "👩‍👩‍👧"
	if got := Clip(strings.Repeat(family, 100)); got != strings.Repeat(family, longestText)+diagram.Gap {
		t.Errorf("clipped to %q", got)
	}
}

func TestAdvancesAreTheFonts(t *testing.T) {
	face, err := sfnt.Parse(liberationsansregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	for r, got := range advances {
		var want fixed.Int26_6
		if glyph, _ := face.GlyphIndex(nil, rune(r)); glyph != 0 {
			want, _ = face.GlyphAdvance(nil, glyph, fixed.I(em), font.HintingNone)
		}
		if int(got) != want.Ceil() {
			t.Errorf("%U is %d wide, want %d", r, got, want.Ceil())
		}
	}
}
