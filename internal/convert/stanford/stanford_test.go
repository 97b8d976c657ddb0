package stanford_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/corral/corral/internal/convert/stanford"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// show writes arcs as relation(head,dependent), without the root.
func show(s tree.Sentence, arcs []tree.Arc) string {
	var shown []string
	for _, a := range arcs {
		if a.Head > 0 {
			shown = append(shown, fmt.Sprintf("%v(%v,%v)", a.Relation, s.Words[a.Head-1].Form, s.Words[a.Dependent-1].Form))
		}
	}
	return strings.Join(shown, " ")
}

func TestBasic(t *testing.T) {
	for text, want := range map[string]string{
		"(S (NP (NNP Bill)) (VP (VBZ is) (RB not) (ADJP (JJ big))))":                                  "nsubj(big,Bill) cop(big,is) neg(big,not)",
		"(S (NP (PRP He)) (VP (VBZ has) (VP (VBN been) (VP (VBN seen) (NP (NN today))))))":            "nsubjpass(seen,He) aux(seen,has) auxpass(seen,been) tmod(seen,today)",
		"(S (NP (EX There)) (VP (VBZ is) (NP (DT a) (NN ghost))))":                                    "expl(is,There) det(ghost,a) nsubj(is,ghost)",
		"(VP (VBD gave) (NP (PRP me)) (NP (QP (RB about) ($ $) (CD 5) (CD million))))":                "iobj(gave,me) quantmod($,about) dobj(gave,$) number(million,5) num($,million)",
		"(VP (VB expect) (S (NP (PRP them)) (VP (TO to) (VP (VB pay)))))":                             "dobj(expect,them) aux(pay,to) xcomp(expect,pay)",
		"(NP (NN apple) (CC and) (NN pear) (NNS growers))":                                            "nn(growers,apple) cc(apple,and) conj(apple,pear)",
		"(NP (NNS tips) (CC and) (NN horror) (NNS stories))":                                          "cc(tips,and) nn(stories,horror) conj(tips,stories)",
		"(VP (VP (VBD ate)) (CC and) (ADVP (RB then)) (VP (VBD left)))":                               "cc(ate,and) advmod(left,then) conj(ate,left)",
		"(SBARQ (WHNP (WP What)) (SQ (VBZ is) (NP (DT that))))":                                       "cop(What,is) nsubj(What,that)",
		"(SBAR (WHNP (WP what)) (S (NP (PRP it)) (VP (VBZ looks) (PP (IN like)))))":                   "pobj(like,what) nsubj(looks,it) prep(looks,like)",
		"(S (SBAR (IN That) (S (NP (PRP she)) (VP (VBD lied)))) (VP (VBD was) (VP (VBN suspected))))": "mark(lied,That) nsubj(lied,she) csubjpass(suspected,lied) auxpass(suspected,was)",
		"(ZP (ZZ a) (ZZ b))": "dep(a,b)",
	} {
		s := stanford.Basic(fixture.Tree(t, text))
		var arcs []tree.Arc
		for i, w := range s.Words {
			arcs = append(arcs, tree.Arc{Head: w.Head, Dependent: int32(i + 1), Relation: w.Relation})
		}
		if got := show(s, arcs); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestCollapse(t *testing.T) {
	for text, want := range map[string]string{
		"(VP (VBD was) (VP (VBN hit) (PP (IN by) (NP (NP (NNP Al) (POS 's)) (NN car)))))":               "auxpass(hit,was) poss(car,Al) agent(hit,car)",
		"(VP (VBD won) (PP (IN by) (S (VP (VBG cheating)))))":                                           "prepc_by(won,cheating)",
		"(VP (VBD left) (PP (IN because) (IN of) (NP (NN rain) (CC or) (NN snow))))":                    "prep_because_of(left,rain) conj_or(rain,snow)",
		"(VP (VBD fell) (PP (VBG according) (PP (TO to) (NP (NNP Al)))))":                               "prep_according_to(fell,Al)",
		"(VP (VBD sat) (PP (IN in) (NP (NP (NN front)) (PP (IN of) (NP (PRP us))))))":                   "prep_in_front_of(sat,us)",
		"(NP (NP (NNS cats)) (CONJP (RB as) (RB well) (IN as)) (NP (NNS dogs)))":                        "conj_and(cats,dogs)",
		"(VP (VBD flew) (PP (PP (TO to) (NP (NNP Rome))) (CC and) (PP (TO to) (NP (NNP Oslo)))))":       "prep_to(flew,Rome) conj_and(Rome,Oslo)",
		"(VP (VBD flew) (PP (PP (TO to) (NP (NNP Rome))) (CC and) (PP (IN from) (NP (NNP Oslo)))))":     "conj_and(flew,flew) prep_to(flew,Rome) prep_from(flew,Oslo)",
		"(NP (NP (NNS men)) (SBAR (WHNP (WP who)) (S (VP (VBP like) (S (VP (TO to) (VP (VB eat))))))))": "nsubj(like,men) nsubj(eat,men) rcmod(men,like) aux(eat,to) xcomp(like,eat)",
	} {
		s := stanford.Basic(fixture.Tree(t, text))
		if got := show(s, stanford.Collapse(s)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

// oddBranch draws any mixture of the labels and words that the rules look for.
func oddBranch(t *rapid.T, depth int) *tree.Branch {
	pick := func(list string) string { return rapid.SampledFrom(strings.Fields(list)).Draw(t, "") }
	if depth == 0 || rapid.IntRange(0, 2).Draw(t, "") == 0 {
		word, tag, _ := strings.Cut(pick(`is/VBZ seen/VBN to/TO and/CC ,/, of/IN because/IN as/IN by/IN what/WP who/WP than/IN more/JJR
			$/$ 5/CD day/NN cats/NNS there/EX the/DT not/RB 's/POS both/CC odd/ZZ -LRB-/-LRB- going/VBG big/JJ ;/:`), "/")
		return &tree.Branch{Label: tree.Intern(tag), Word: tree.Intern(word)}
	}
	b := &tree.Branch{Label: tree.Intern(pick("NP NP VP VP S S PP SBAR SBARQ SQ SINV WHNP QP UCP ADJP ADVP CONJP PRN FRAG ROOT NN ZZ"))}
	for range rapid.IntRange(1, 5).Draw(t, "") {
		b.Kids = append(b.Kids, oddBranch(t, depth-1))
	}
	return b
}

func TestAnyTreeGivesATree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			parse := (&tree.Branch{Label: tree.Root, Kids: []*tree.Branch{oddBranch(t, 4)}}).Tree().Clean()
			s := stanford.Basic(parse)
			// The reader refuses a cycle, and a head out of range.
			f, err := format.Parse(format.AppendCoNLL(nil, s), "basic", format.Gold)
			if err != nil || len(f.Problems) > 0 {
				t.Fatalf("%v: %v %v", parse, err, f.Problems)
			}
			roots := list.Without(s.Words, func(w tree.Word) bool { return w.Head != 0 && w.Relation != 0 })
			if len(roots) != 1 || roots[0].Relation.String() != "root" {
				t.Fatalf("%v: %d roots or words without a relation", parse, len(roots))
			}
			s.Graph = stanford.Collapse(s)
			if f, err = format.Parse(format.AppendTyped(nil, s), "collapsed", format.Gold); err != nil || !slices.Equal(f.Sentences[0].Graph, s.Graph) {
				t.Fatalf("%v: the collapsed graph does not read back: %v\n%s", parse, err, format.AppendTyped(nil, s))
			}
		}
	})
}

// A dependency parser may put any relation on any arc, or leave a word without a head.
func TestAnyArcsCollapse(t *testing.T) {
	words := strings.Fields("because of in front by and who to on")
	relations := strings.Fields("prep pobj pcomp cc conj mwe rcmod xcomp aux nsubj dobj poss possessive")
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			s := tree.Sentence{Words: make([]tree.Word, rapid.IntRange(1, 12).Draw(t, ""))}
			heads := []int32{0, tree.NoHead, tree.Unaligned}
			for _, i := range rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}[:len(s.Words)]).Draw(t, "") {
				s.Words[i] = tree.Word{
					Form: tree.Intern(rapid.SampledFrom(words).Draw(t, "")), Relation: tree.Intern(rapid.SampledFrom(relations).Draw(t, "")),
					Head: rapid.SampledFrom(heads).Draw(t, ""),
				}
				heads = append(heads, int32(i+1), int32(i+1))
			}
			for _, a := range stanford.Collapse(s) {
				if a.Dependent < 1 || a.Head < 0 || int(max(a.Head, a.Dependent)) > len(s.Words) || a.Relation == 0 {
					t.Fatalf("%v gives %v", s.Words, a)
				}
			}
		}
	})
}

func TestSchemeOf(t *testing.T) {
	for want, text := range map[stanford.Scheme]string{
		stanford.Stanford:  "a\tX\t2\tnsubj\nb\tX\t0\troot\nc\tX\t2\tprep\nd\tX\t3\tpobj\n",
		stanford.Universal: "a\tX\t2\tnsubj\nb\tX\t0\troot\nc\tX\t4\tcase\nd\tX\t2\tobl:tmod\n",
		stanford.Unknown:   "a\tX\t2\tsub\nb\tX\t0\troot\nc\tX\t2\tobj\nd\tX\t3\tnmod\n",
	} {
		var relations tree.Counter
		for _, word := range fixture.Parse(t, text).Sentences[0].Words {
			relations.Add(word.Relation, 1)
		}
		if got := stanford.SchemeOf(&relations); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
