// Package suite holds the built-in constructions: one suite for trees with the
// Penn Treebank's labels, and one for Universal Dependencies. They are data, in
// penn.yaml and ud.yaml.
package suite

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/tree"
)

// A Suite is the built-in constructions for one kind of gold.
type Suite struct {
	ID, Labels    string // Labels names the scheme that its patterns are written for
	Constructions func() []Construction
	// Fits reports whether a gold uses the suite's labels.
	Fits func(structure.Gold) bool
}

// A Construction is a pattern with a name and an example.
type Construction struct {
	ID      string // unique in its suite
	Name    string
	Pattern string
	Example structure.Gold // of one sentence
}

var (
	//go:embed penn.yaml
	pennFile []byte
	//go:embed ud.yaml
	udFile []byte
)

// For holds the suite of each kind.
var For = map[*compare.Kind]*Suite{
	compare.Trees:        {"penn", "Penn Treebank labels", loader(pennFile, exampleTree), fitsPenn},
	compare.Dependencies: {"ud", "Universal Dependencies", loader(udFile, exampleWords), fitsUD},
}

// loader returns a function that reads an embedded suite once. The tests hold the suites to be sound.
func loader(file []byte, readExample func(string) structure.Gold) func() []Construction {
	return sync.OnceValue(func() []Construction {
		var entries []struct{ ID, Name, Pattern, Example string }
		must(yaml.Unmarshal(file, &entries))
		suite := make([]Construction, len(entries))
		for i, entry := range entries {
			suite[i] = Construction{entry.ID, entry.Name, entry.Pattern, readExample(entry.Example)}
		}
		return suite
	})
}

func must(err error) {
	if err != nil {
		panic("a built-in suite is malformed: " + err.Error())
	}
}

func exampleTree(example string) structure.Gold {
	file, err := format.Parse([]byte(example), "example", format.Gold)
	must(err)
	must(file.Problems.Err())
	return &constituency.Gold{Scoring: &structure.Scoring{}, Trees: []tree.Tree{file.Trees[0].Clean()}}
}

// exampleWords reads words that are written as form/tag/head/relation/features.
func exampleWords(example string) structure.Gold {
	var sentence tree.Sentence
	for token := range strings.FieldsSeq(example) {
		var fields [5]string
		copy(fields[:], strings.Split(token, "/"))
		head, err := strconv.Atoi(fields[2])
		must(err)
		sentence.Words = append(sentence.Words, tree.Word{
			Form:     tree.Intern(fields[0]),
			Tag:      tree.Intern(fields[1]),
			Head:     int32(head),
			Relation: tree.Intern(fields[3]),
			Features: tree.Intern(fields[4]),
		})
	}
	return &dependency.Gold{Sentences: []tree.Sentence{sentence}}
}

// The labels of the Penn Treebank, with those that OntoNotes and Switchboard add.
const (
	pennPhrases = `ADJP ADVP CONJP EDITED FRAG INTJ LST META NAC NML NP NX PP PRN PRT QP RRC
		S SBAR SBARQ SINV SQ UCP VP WHADJP WHADVP WHNP WHPP X`
	pennTags = `CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH
		VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ADD AFX AUX AUXG GW HYPH NFP # $ , . : -LRB- -RRB- '' ` + "``"
)

// fitsPenn reports whether nearly all phrases and tags of continuous trees are
// the Penn Treebank's. Both count, as treebanks of other languages share many
// phrase labels, and those of other frameworks share the tags.
func fitsPenn(gold structure.Gold) bool {
	treebank, continuous := gold.(*constituency.Gold)
	if !continuous || treebank.Rules.NoTrivial { // induced trees have no labels
		return false
	}
	knownPhrases, knownTags := tree.SetOf(pennPhrases), tree.SetOf(pennTags)
	var phrases, tags share
	for _, t := range treebank.Trees {
		for _, node := range t.Brackets() {
			phrases.add(knownPhrases.Has(node.Label))
		}
		for _, tag := range t.Tags {
			tags.add(knownTags.Has(tag))
		}
	}
	return phrases.atLeast(95) && tags.atLeast(95)
}

// fitsUD reports whether nearly all relations and tags of a gold are those of
// Universal Dependencies, version 2. Version 1 differs in only a few relations,
// but the suite needs those, so the bar is high.
func fitsUD(gold structure.Gold) bool {
	var relations, tags share
	for _, s := range gold.(*dependency.Gold).Sentences {
		for _, w := range s.Words {
			relations.add(attach.UniversalRelations.Has(tree.BaseRelation.Of(w.Relation)))
			tags.add(tree.UniversalTags.Has(w.Tag))
		}
	}
	return relations.atLeast(99) && tags.atLeast(95)
}

// A share counts how many of some labels are known.
type share struct{ known, all int }

func (s *share) add(known bool) {
	s.all++
	if known {
		s.known++
	}
}

func (s share) atLeast(percent int) bool { return s.all > 0 && 100*s.known >= percent*s.all }
