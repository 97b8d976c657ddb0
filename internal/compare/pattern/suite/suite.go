// Package suite holds the built-in constructions: one suite for trees with the
// Penn Treebank's labels, and one for Universal Dependencies. They are data, in
// penn.yaml and ud.yaml. A suite suits only a gold that uses its labels, which
// FitsPenn and FitsUD tell.
package suite

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/tree"
)

// A Construction is a pattern with a name and an example. It has a Tree or
// Words, as its suite is for trees or for dependencies.
type Construction struct {
	ID      string // unique in its suite
	Name    string
	Pattern string

	Tree  tree.Tree // clean
	Words []tree.Word
}

var (
	//go:embed penn.yaml
	pennFile []byte
	//go:embed ud.yaml
	udFile []byte
)

// Penn returns the suite for trees, whose patterns are Tregex.
var Penn = sync.OnceValue(func() []Construction { return load(pennFile, (*Construction).setTree) })

// UD returns the suite for dependencies, whose patterns are Grew requests.
var UD = sync.OnceValue(func() []Construction { return load(udFile, (*Construction).setWords) })

// load reads an embedded suite, which the tests hold to be sound.
func load(file []byte, setExample func(*Construction, string) error) []Construction {
	var entries []struct{ ID, Name, Pattern, Example string }
	must(yaml.Unmarshal(file, &entries))
	suite := make([]Construction, len(entries))
	for i, entry := range entries {
		suite[i] = Construction{ID: entry.ID, Name: entry.Name, Pattern: entry.Pattern}
		must(setExample(&suite[i], entry.Example))
	}
	return suite
}

func must(err error) {
	if err != nil {
		panic("a built-in suite is malformed: " + err.Error())
	}
}

func (c *Construction) setTree(example string) error {
	file, err := format.Parse([]byte(example), c.ID, format.Gold)
	if err != nil {
		return err
	}
	c.Tree = file.Trees[0].Clean()
	return file.Problems.Err()
}

func (c *Construction) setWords(example string) error {
	for token := range strings.FieldsSeq(example) {
		var fields [5]string
		copy(fields[:], strings.Split(token, "/"))
		head, err := strconv.Atoi(fields[2])
		if err != nil {
			return err
		}
		c.Words = append(c.Words, tree.Word{
			Form:     tree.Intern(fields[0]),
			Tag:      tree.Intern(fields[1]),
			Head:     int32(head),
			Relation: tree.Intern(fields[3]),
			Features: tree.Intern(fields[4]),
		})
	}
	return nil
}

// The labels of the Penn Treebank, with those that OntoNotes and Switchboard add.
const (
	pennPhrases = `ADJP ADVP CONJP EDITED FRAG INTJ LST META NAC NML NP NX PP PRN PRT QP RRC
		S SBAR SBARQ SINV SQ UCP VP WHADJP WHADVP WHNP WHPP X`
	pennTags = `CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH
		VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ADD AFX AUX AUXG GW HYPH NFP # $ , . : -LRB- -RRB- '' ` + "``"
)

// FitsPenn reports whether nearly all phrases and tags of clean gold trees are
// the Penn Treebank's. Both count, as treebanks of other languages share many
// phrase labels, and those of other frameworks share the tags.
func FitsPenn(gold []tree.Tree) bool {
	knownPhrases, knownTags := tree.SetOf(pennPhrases), tree.SetOf(pennTags)
	var phrases, tags share
	for _, t := range gold {
		for _, node := range t.Brackets() {
			phrases.add(knownPhrases.Has(node.Label))
		}
		for _, tag := range t.Tags {
			tags.add(knownTags.Has(tag))
		}
	}
	return phrases.atLeast(95) && tags.atLeast(95)
}

// FitsUD reports whether nearly all relations and tags of a gold are those of
// Universal Dependencies, version 2. Version 1 differs in only a few relations,
// but the suite needs those, so the bar is high.
func FitsUD(gold []tree.Sentence) bool {
	var relations, tags share
	for _, s := range gold {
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
