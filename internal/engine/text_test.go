package engine

import (
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/tree"
)

func TestSearchMatchesRunningText(t *testing.T) {
	del := []tree.Multiword{{Form: tree.Intern("del"), Start: 1, End: 3}}
	for _, c := range []struct {
		typed, sentence string
		multiwords      []tree.Multiword
		want            []int
	}{
		{"don't", "I do n't know", nil, []int{1, 2}},
		{"DON’T  know", "I do n't know", nil, []int{1, 2, 3}},
		{"the", "Then the other bathe", nil, []int{1}},
		{"known", "a well-known fact", nil, []int{1}},
		{`"no" (`, "`` no '' -LRB- he said", nil, []int{0, 1, 2, 3}},
		{"华人民", "中华 人民 共和国", nil, []int{0, 1}},
		{"cafe\u0301", "Café noir", nil, []int{0}},
		{"del mar", "sal de el mar", del, []int{1, 2, 3}},
		{"de el", "sal de el mar", del, []int{1, 2}},
		{"now", "I do n't know", nil, nil},
	} {
		var words []tree.Sym
		for word := range strings.FieldsSeq(c.sentence) {
			words = append(words, tree.Intern(word))
		}
		if got := newPhrase(c.typed).find(words, c.multiwords); !slices.Equal(got, c.want) {
			t.Errorf("%q in %q covers the words %v, not %v", c.typed, c.sentence, got, c.want)
		}
	}
}
