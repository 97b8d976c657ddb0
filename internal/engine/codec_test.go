package engine

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/discontinuous"
	"github.com/corral/corral/internal/compare/evalb"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

func TestEveryParseOfTheExampleIsReadBack(t *testing.T) {
	checkReadBack(t, fixture.Path(t, "experiments.yaml"))
}

// These outputs have their own tokens and sentences, multiword tokens, lemmas and features.
func TestReferenceEveryParseIsReadBack(t *testing.T) {
	checkReadBack(t, fixture.Reference(t, "studies/conll18/experiments.yaml"))
}

func TestReferenceEveryDiscontinuousParseIsReadBack(t *testing.T) {
	checkReadBack(t, fixture.Reference(t, "studies/alpino/experiments.yaml"))
}

func checkReadBack(t *testing.T, path string) {
	names := study.Names()
	names.Pages = []string{"methods"} // The example has a note for it.
	m, err := manifest.Load(path, names)
	if err != nil {
		t.Fatal(err)
	}
	s, err := study.Open(m)
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	_, err = s.Run(func(d *study.Data) {
		for _, o := range d.Outputs {
			encoder := NewEncoder(o.Parses, Options{Morphology: true})
			bank := encoder.codec.readGold(store.NewReader(encoder.Gold()))
			stored := &output{records: store.ReadRecords(slices.Concat(encoder.Records(o.Parses)...))}
			for i := range o.Parses.Len() {
				p := stored.parse(i)
				if !isSame(bank, p, o.Parses) || p.Errors != o.Parses.Errors(i) {
					t.Errorf("%s: sentence %d is read back as another", o.File, i+1)
					break
				}
				checked++
			}
		}
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d parses: %v", checked, err)
	}
}

func isSame(bank treebank, p parse, parses structure.Parses) bool {
	same := func(a, b tree.Tree) bool {
		return slices.Equal(a.Words, b.Words) && slices.Equal(a.Tags, b.Tags) && slices.Equal(a.Nodes, b.Nodes)
	}
	if trees, ok := parses.(*discontinuous.Parses); ok {
		gold, parsed := bank.(*discontinuousBank).trees(p)
		wantGold, want := trees.Gold.Trees[p.sentence], trees.Sentences[p.sentence].Tree
		return same(gold.Nested, wantGold.Nested) && slices.Equal(gold.Places, wantGold.Places) &&
			same(parsed.Nested, want.Nested) && slices.Equal(parsed.Places, want.Places)
	}
	if trees, ok := parses.(*constituency.Parses); ok {
		gold, parsed := bank.(*treeBank).trees(p)
		want := trees.Sentences[p.sentence].Tree
		if !want.Failed() {
			want.Words = gold.Words // A parser's own spelling is not stored.
		}
		return same(gold, trees.Gold.Trees[p.sentence]) && same(parsed, want)
	}
	want := parses.(*dependency.Parses).Pairs[p.sentence].Clone()
	for i := range want.Parse {
		want.Parse[i].Form = want.Gold[i].Form
	}
	got := bank.(*arcBank).decode(p, new(decodedPair))
	return slices.Equal(got.Gold, want.Gold) && slices.Equal(got.Parse, want.Parse) && slices.Equal(got.Stray, want.Stray) &&
		fmt.Sprint(got.StrayLinks) == fmt.Sprint(want.StrayLinks) &&
		got.SameSplit == want.SameSplit && got.Failed == want.Failed && got.Universal == want.Universal
}

// A new field of the settings fails this test until it is filled in here, and then until it is stored.
func TestAllSettingsAreStored(t *testing.T) {
	pairs := [][2]string{{"a", "b"}}
	settings := structure.Settings{
		Preset: "spmrl", Punctuation: "tags", PunctuationTags: []string{"."}, Labels: map[string]string{"a": "b"}, Strict: true,
		Prm: &evalb.Params{
			Unlabelled: true, Cutoff: 7, Delete: []string{"a"}, DeleteForLength: []string{"b"}, Quotes: []string{"c"},
			EqualLabels: pairs, EqualWords: pairs, DeleteWords: []string{"d"}, OnlyGapped: true,
		},
	}
	rules := attach.Rules{Universal: true, SkipForms: true, SkipTags: tree.NewSet("."), SkipRelations: tree.NewSet("punct")}
	for _, filled := range []any{settings, *settings.Prm, rules} {
		for field, value := range reflect.ValueOf(filled).Fields() {
			if value.IsZero() && field.Name != "Relations" {
				t.Errorf("%T.%s is not tested", filled, field.Name)
			}
		}
	}
	var w store.Writer
	codeSettings(w.Coder(), &settings)
	codeArcRules(w.Coder(), &rules)
	var gotSettings structure.Settings
	var gotRules attach.Rules
	r := store.NewReader(w.Bytes())
	codeSettings(r.Coder(), &gotSettings)
	codeArcRules(r.Coder(), &gotRules)
	if !reflect.DeepEqual(gotSettings, settings) || !reflect.DeepEqual(gotRules, rules) {
		t.Errorf("read back %+v and %+v", gotSettings, gotRules)
	}
}
