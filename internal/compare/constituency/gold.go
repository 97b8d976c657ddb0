// Package constituency is the structure of continuous phrase-structure trees,
// scored by their brackets.
//
// Trees are cleaned as they are read: empty elements and function tags go, and
// each tree gets one wrapper. Package align then rewrites each parse over its
// gold sentence's words, and package bracket matches the brackets. Every sentence
// is also judged as evalb would, since that is the figure which papers print.
package constituency

import (
	"slices"
	"strings"
	"unicode"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Structure implements structure.Structure.
type Structure struct{}

func (Structure) Kind() *compare.Kind { return compare.Trees }

func (Structure) Scores(f format.Format, _ *structure.Scoring) bool { return !f.Dependencies() }

func (Structure) Metrics() []*compare.Metric { return measures.Metrics() }

func (Structure) Load(s *structure.Scoring, source structure.Source) (structure.Gold, problem.List) {
	return Load(s, source.Files)
}

func (Structure) Stream(s *structure.Scoring, gold, output *format.Reader, o structure.Options) (*structure.Outcome, *structure.Facts, error) {
	g := newGold(s, align.Parts{{Name: gold.Name()}})
	sentences := structure.Prepare(gold.Trees(), false, g.add)
	scorer := g.newScorer(output.Name(), 0)
	err := scorer.lineUp(sentences, output, o)
	problems := append(sentences.Drain(gold.Name()), g.finish()...)
	return structure.Conclude(problems, &g.facts, err, scorer.finish)
}

// Gold is gold trees, ready for scoring outputs.
type Gold struct {
	*structure.Scoring
	Trees []tree.Tree // clean
	Parts align.Parts

	facts      structure.Facts
	cleaner    cleaner
	labels     Inventory
	endInMarks int // the sentences whose last word is made of punctuation marks
	faults     problem.List
}

func newGold(s *structure.Scoring, parts align.Parts) *Gold {
	return &Gold{Scoring: s, Parts: parts, facts: structure.Facts{Name: parts[0].Name}, cleaner: cleaner{Scoring: s}}
}

// Load is Structure.Load for code that needs the trees.
func Load(s *structure.Scoring, files []structure.File) (*Gold, problem.List) {
	treebank, problems := structure.ReadTreebank(files, (*format.Reader).Trees)
	if problems.Err() != nil {
		return nil, problems
	}
	g, more := NewGold(s, treebank.Sentences, treebank.Parts)
	g.facts.Info = treebank.Info
	return g, append(problems, more...)
}

// NewGold takes over trees as they were written in the given files.
func NewGold(s *structure.Scoring, trees []tree.Tree, parts align.Parts) (*Gold, problem.List) {
	g := newGold(s, parts)
	g.Trees = trees
	for i := range trees {
		g.add(&trees[i], i)
	}
	return g, g.finish()
}

// Facts implements structure.Gold.
func (g *Gold) Facts() *structure.Facts { return &g.facts }

// Words implements structure.Gold.
func (g *Gold) Words(i int) []tree.Sym { return g.Trees[i].Words }

// Written returns the trees as they were written. They are kept only under a .prm file.
func (g *Gold) Written() []tree.Tree { return g.cleaner.written }

// add cleans the next tree of the gold, and takes note of what it holds.
func (g *Gold) add(t *tree.Tree, index int) {
	g.facts.Sentences++
	if t.Failed() {
		if g.faults == nil && t.Fault != tree.FaultBrackets { // the reader has told of that
			g.faults = problem.List{NoGoldTree(g.Parts, index, t.Line)}
		}
		return
	}
	g.cleaner.clean(t)
	g.facts.Words += len(t.Words)
	if len(t.Words) > 0 && strings.TrimFunc(t.Words[len(t.Words)-1].String(), unicode.IsPunct) == "" {
		g.endInMarks++
	}
	g.labels.Add(*t)
}

// NoGoldTree is the problem of a gold whose sentence with the given index is a failed parse.
func NoGoldTree(parts align.Parts, index, line int) problem.Problem {
	file, sentence := parts.Find(index)
	return problem.Problem{
		File: file, Line: line, Sentence: sentence, Cause: "the gold has no tree for this sentence",
		Fix: "give it one, and check that the gold and the output are not swapped",
	}
}

// finish settles the facts after the last tree, and returns the gold's problems.
func (g *Gold) finish() problem.List {
	g.facts.Layers = g.labels.Layers()
	for _, tag := range g.labels.Tags.Commonest() {
		if g.Unscored.Has(tag) {
			g.facts.LeftOut += g.labels.Tags.Of(tag)
		}
	}
	g.facts.Metrics = measuresUnder(g.Rules).Within(g.facts.Layers).Metrics()
	g.facts.RankBy = []*compare.Metric{F1}
	if g.Rules.NoTrivial {
		g.facts.RankBy = []*compare.Metric{SentenceF1}
	}
	// The gold for grammar induction often comes without its punctuation.
	stripped := g.Rules.NoTrivial && g.Punctuation == "" && 10*g.endInMarks < g.facts.Sentences
	leavesOut := len(g.Rules.Punctuation) > 0 && !stripped
	return slices.Concat(g.faults, g.facts.CheckPunctuation(g.Scoring, leavesOut), g.checkSPMRL())
}

// checkSPMRL warns of spmrl.prm, which is known by its settings. It was written
// for a variant of evalb, and gives other figures under evalb's own rules.
func (g *Gold) checkSPMRL() problem.List {
	if g.Prm == nil || g.Prm.Cutoff != 70 || !slices.Contains(g.Prm.Delete, "VROOT") || g.facts.LeftOut > 0 {
		return nil
	}
	return problem.List{{
		Severity: problem.Warning, File: g.facts.Name,
		Cause: "the parameter file is that of evalb_spmrl, which cuts ##features## and counts failed parses, but these scores are plain evalb's",
		Fix:   "for the SPMRL shared task's scores, use the preset spmrl in place of the file",
	}}
}

// FaultAt returns a problem that has only the place of sentence i.
func (g *Gold) FaultAt(i int) problem.Problem {
	file, sentence := g.Parts.Find(i)
	return problem.Problem{File: file, Line: g.Trees[i].Line, Sentence: sentence}
}

// Side returns the gold for lining an output up with it.
func (g *Gold) Side() align.Side[tree.Tree] { return g.side(tree.SliceStream(g.Trees)) }

func (g *Gold) side(trees tree.Stream[tree.Tree]) align.Side[tree.Tree] {
	side := align.Trees(g.facts.Name, trees)
	side.Parts = g.Parts
	return side
}

// A cleaner cleans the trees of one file in place. Under a .prm file it also
// keeps them as they were written, since that is how evalb takes them.
type cleaner struct {
	*structure.Scoring
	pruner  tree.Pruner
	written []tree.Tree // of each tree that is no failed parse, in order
}

func (c *cleaner) clean(t *tree.Tree) {
	if t.Failed() {
		return
	}
	if c.Prm != nil {
		c.written = append(c.written, t.Clone())
	}
	*t = c.pruner.CleanInPlace(*t, c.Rules.Category)
	if c.Rules.Tag != nil {
		for i, tag := range t.Tags {
			t.Tags[i] = c.Rules.Tag.Of(tag)
		}
	}
}

// take returns the next clean trees as they were written, and forgets them.
func (c *cleaner) take(clean []tree.Tree) []tree.Tree {
	written := slices.Clone(clean)
	for i, t := range clean {
		if !t.Failed() {
			written[i], c.written = c.written[0], c.written[1:]
		}
	}
	return written
}

// Clean cleans trees in place, as the gold's are cleaned.
func Clean(s *structure.Scoring, trees []tree.Tree) {
	c := cleaner{Scoring: s}
	for i := range trees {
		c.clean(&trees[i])
	}
}
