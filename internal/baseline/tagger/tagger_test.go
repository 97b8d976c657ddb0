package tagger

import (
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/perceptron"
	"github.com/corral/corral/internal/tree"
)

func TestUnknownWordsByShapeAndSuffix(t *testing.T) {
	var sentences []Sentence
	for tag, words := range []string{"читать писать думать", "новый белый старый", "Анна Омск Пётр", "12 450 7"} {
		for word := range strings.FieldsSeq(words) {
			sentences = append(sentences, Sentence{[]tree.Sym{tree.Intern(word)}, []int{tag}})
		}
	}
	tagger := Train(sentences, 4)
	var got []int
	for word := range strings.FieldsSeq("играть умный Киев 98") {
		for _, scores := range tagger.Scores([]tree.Sym{tree.Intern(word)}) {
			got = append(got, perceptron.Best(scores))
		}
	}
	if want := []int{0, 1, 2, 3}; !slices.Equal(got, want) {
		t.Errorf("got tags %v, want %v", got, want)
	}
}
