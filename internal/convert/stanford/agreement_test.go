package stanford_test

import (
	"fmt"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/convert/stanford"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

// A reference is gold trees with CoreNLP's conversions of them.
type reference struct {
	trees, converted string  // paths, with %s for the corpus
	skipDep          bool    // leave out the words that CoreNLP could only call dep
	basic, collapsed float64 // the least agreement
}

// check converts the trees of the corpora, and scores them as one.
func (r reference) check(t *testing.T, corpora ...string) {
	t.Helper()
	var basic, collapsed compare.Counts
	for _, corpus := range corpora {
		name := fmt.Sprintf(r.converted, corpus)
		basics, graphs := fixture.Read(t, name+".basic.conll.gz").Sentences, fixture.Read(t, name+".collapsed.txt.gz").Sentences
		for i, parse := range fixture.Trees(t, fmt.Sprintf(r.trees, corpus)) {
			got, want := stanford.Basic(parse), basics[i].Words
			scored := func(word int32) bool {
				w := want[word-1]
				punctuation := w.Relation.String() == "punct" || tree.Punctuation.Has(w.FinestTag())
				return !punctuation && !(r.skipDep && w.Relation.String() == "dep")
			}
			for j, w := range got.Words {
				if scored(int32(j + 1)) {
					basic.Add(compare.Hit(w.Head == want[j].Head && w.Relation == want[j].Relation))
				}
			}
			collapsed.Add(attach.CountGraph(attach.SortArcs(graphs[i].Graph), stanford.Collapse(got), scored))
		}
	}
	t.Logf("%v: basic %.2f of %d words, collapsed %.2f", corpora, basic.F1(), basic.Gold, collapsed.F1())
	if basic.F1() < r.basic || collapsed.F1() < r.collapsed {
		t.Errorf("want at least %v and %v", r.basic, r.collapsed)
	}
}

func TestExampleAgreesWithCoreNLP(t *testing.T) {
	r := reference{fixture.Path(t, "example/gold/%s.mrg"), fixture.Path(t, "example/reference/%s"), false, 99, 98.5}
	r.check(t, "news", "fiction", "web", "train")
}

func TestReferenceAgreesWithCoreNLP(t *testing.T) {
	r := reference{fixture.Reference(t, "studies/gum/gold/%s.mrg.gz"), fixture.Reference(t, "studies/gum/reference/%s"), true, 96, 94}
	r.check(t, "news", "academic", "bio", "interview")
	// The rules were written without a look at these genres. Keep it so.
	r.check(t, "voyage")
	r.check(t, "court")
}

func BenchmarkConvert(b *testing.B) {
	trees := fixture.Trees(b, fixture.Path(b, "example/gold/train.mrg"))
	b.Run("basic", func(b *testing.B) {
		for b.Loop() {
			for _, t := range trees {
				stanford.Basic(t)
			}
		}
	})
	b.Run("collapsed", func(b *testing.B) {
		for b.Loop() {
			for _, t := range trees {
				stanford.Collapse(stanford.Basic(t))
			}
		}
	})
}
