package engine

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/tree"
)

// treeCodec stores continuous phrase-structure trees. A parse is its tags that
// differ from the gold's, and the edits that turn the gold's list of nodes into its own.
type treeCodec struct{}

func (treeCodec) noParses(gold structure.Gold) structure.Parses {
	if own, ok := gold.(*constituency.Gold); ok {
		return &constituency.Parses{Gold: own}
	}
	return nil
}

func (treeCodec) writeGold(w *store.Writer, parses structure.Parses, o Options) {
	gold := parses.(*constituency.Parses).Gold
	codeSettings(w.Coder(), &gold.Settings)
	codeErrorLabels(w.Coder(), &o.ErrorLabels)
	w.Text(o.HeadRules)
	codeTrees(w.Coder(), &gold.Trees)
}

func (treeCodec) readGold(r *store.Reader) treebank {
	var settings structure.Settings
	var stored *repair.Labels
	codeSettings(r.Coder(), &settings)
	codeErrorLabels(r.Coder(), &stored)
	rules := structure.NewScoring(settings).Rules
	bank := &treeBank{rules: rules, scorer: bracket.NewScorer(rules), headRules: r.Text()}
	if stored != nil {
		labels, _ := repair.NewLabels(stored.Preset, stored.Members) // They were made in this way before.
		bank.repairer = repair.New(labels)
	}
	codeTrees(r.Coder(), &bank.gold)
	return bank
}

// Under a parameter file, scoring starts from the trees as they are written, so these are stored too.
func (treeCodec) writeRest(w *store.Writer, gold structure.Gold, _ Options) {
	own := gold.(*constituency.Gold)
	writeOrigin(w, own, own.Settings, own.Parts)
	trees := own.Trees
	if own.Prm != nil {
		trees = own.Written()
		codeTrees(w.Coder(), &trees)
	}
	codeTreeRest(w.Coder(), len(trees), func(i int) *tree.Tree { return &trees[i] })
}

func (b *treeBank) readRest(r *store.Reader, from origin) structure.Gold {
	trees := b.gold
	if from.settings.Prm != nil {
		codeTrees(r.Coder(), &trees)
	}
	codeTreeRest(r.Coder(), len(trees), func(i int) *tree.Tree { return &trees[i] })
	gold, _ := constituency.NewGold(structure.NewScoring(from.settings), trees, from.parts)
	gold.Facts().Info = from.traits.Info(gold.Trees, nil)
	return gold
}

// codeTrees codes the sizes of all trees, and then their words, their tags and their nodes.
func codeTrees(c store.Coder, trees *[]tree.Tree) {
	store.Each(c, trees, func(t *tree.Tree) {
		store.Length(c, &t.Words)
		store.Length(c, &t.Nodes)
		if c.Reads() {
			t.Tags = make([]tree.Sym, len(t.Words))
		}
	})
	c.Parts(3, func(parts []store.Coder) {
		words, tags, nodes := parts[0], parts[1], parts[2]
		for _, t := range *trees {
			for i := range t.Words {
				words.Symbol(&t.Words[i])
				tags.Symbol(&t.Tags[i])
			}
			for i := range t.Nodes {
				codeLastNode(nodes, t.Nodes[:i+1])
			}
		}
	})
}

// codeLastNode codes the last of some nodes. They are in pre-order, so it starts no earlier than the one before.
func codeLastNode(c store.Coder, nodes []tree.Node) {
	n, earliest := &nodes[len(nodes)-1], int32(0)
	if len(nodes) > 1 {
		earliest = nodes[len(nodes)-2].Start
	}
	c.Symbol(&n.Label)
	store.Above(c, &n.Start, earliest)
	store.Above(c, &n.End, n.Start)
}

// An edit is stored as one number: how many of the gold's nodes are kept before it, times two, plus its kind.
// The gold's nodes after the last edit are kept.
const (
	dropNode = iota
	insertNode
)

func (treeCodec) writeParses(w *store.RecordWriter, parses structure.Parses, _ Options) {
	own := parses.(*constituency.Parses)
	for i, gold := range own.Gold.Trees {
		parse := own.Sentences[i].Tree
		if !parse.Failed() {
			writeDifferences(&w.Writer, gold, parse)
		}
		w.End(parses.Errors(i), parse.Failed())
	}
}

// writeDifferences writes nothing if the parse is the gold.
func writeDifferences(w *store.Writer, gold, parse tree.Tree) {
	if !slices.Equal(gold.Tags, parse.Tags) || !slices.Equal(gold.Nodes, parse.Nodes) {
		writeTags(w, gold.Tags, parse.Tags)
		writeEdits(w, gold.Nodes, parse.Nodes)
	}
}

// readDifferences reads the rest of a record, and returns the parse.
func readDifferences(r *store.Reader, gold tree.Tree) tree.Tree {
	if !r.More() {
		return gold
	}
	parsed := tree.Tree{Words: gold.Words, Tags: slices.Clone(gold.Tags), Nodes: make([]tree.Node, 0, len(gold.Nodes))}
	for at, distance := -1, r.Number(); distance > 0; distance = r.Number() {
		at += distance
		parsed.Tags[at] = r.Symbol()
	}
	rest := gold.Nodes
	for r.More() {
		edit := r.Number()
		parsed.Nodes = append(parsed.Nodes, rest[:edit/2]...)
		rest = rest[edit/2:]
		if edit%2 == insertNode {
			parsed.Nodes = append(parsed.Nodes, tree.Node{})
			codeLastNode(r.Coder(), parsed.Nodes)
		} else {
			rest = rest[1:]
		}
	}
	parsed.Nodes = append(parsed.Nodes, rest...)
	return parsed
}

// writeTags writes each tag that differs after its distance from the one before, and then a zero.
func writeTags(w *store.Writer, gold, parse []tree.Sym) {
	last := -1
	for i, tag := range parse {
		if tag != gold[i] {
			w.Number(i - last)
			w.Symbol(tag)
			last = i
		}
	}
	w.Number(0)
}

func writeEdits(w *store.Writer, gold, parse []tree.Node) {
	kept := 0
	edit := func(kind int) {
		w.Number(2*kept + kind)
		kept = 0
	}
	for i, n := range parse {
		at := 0
		for at < len(gold) && gold[at] != n && gold[at].Start <= n.Start {
			at++
		}
		if at == len(gold) || gold[at] != n {
			edit(insertNode)
			codeLastNode(w.Coder(), parse[:i+1])
			continue
		}
		for range at {
			edit(dropNode)
		}
		gold = gold[at+1:]
		kept++
	}
	for range gold {
		edit(dropNode)
	}
}

// A treeBank is gold trees, read back.
type treeBank struct {
	gold     []tree.Tree
	rules    bracket.Rules
	scorer   *bracket.Scorer
	repairer *repair.Repairer // nil if errors have no types

	headRules string // as in Options
}

// trees returns the gold tree of a parse's sentence, and the parse.
func (b *treeBank) trees(p parse) (gold, parsed tree.Tree) {
	gold = b.gold[p.sentence]
	if p.Failed {
		return gold, tree.Tree{}
	}
	return gold, readDifferences(&p.Body, gold)
}

func (b *treeBank) words(sentence int) ([]tree.Sym, []tree.Multiword) {
	return b.gold[sentence].Words, nil
}

func (*treeBank) errorUnit() unit { return unit{"wrong bracket", "wrong brackets"} }

func (b *treeBank) draw(parses []drawnParse) []diagram.Panel {
	gold := b.gold[parses[0].sentence]
	var trees []tree.Tree
	var marked []*diagram.Node
	for i, p := range parses {
		_, parsed := b.trees(p.parse)
		trees = append(trees, parsed)
		marked = append(marked, diagram.MarkParse(b.scorer, gold, parsed))
		if p.hit.asScored {
			parses[i].hit.gold = b.inWhole(gold, gold, p.hit.gold)
			parses[i].hit.parse = b.inWhole(parsed, gold, p.hit.parse)
		}
	}
	return treePanels(diagram.MarkGold(b.scorer, gold, trees...), marked, parses)
}

// treePanels returns a panel for the gold and one for the marked tree of each parse, with the hits lit.
func treePanels(gold *diagram.Node, marked []*diagram.Node, parses []drawnParse) []diagram.Panel {
	panels := []diagram.Panel{{Title: "Gold", Tree: gold}}
	for i, p := range parses {
		gold.Highlight(p.hit.gold)
		marked[i].Highlight(p.hit.parse)
		marked[i].Highlight(diagram.Places{Words: p.hit.searched})
		panels = append(panels, diagram.Panel{Title: p.name, Tree: marked[i]})
	}
	return panels
}

// inWhole returns places in the whole of a tree, given them in the tree without its punctuation.
func (b *treeBank) inWhole(t, gold tree.Tree, places diagram.Places) diagram.Places {
	isScored := func(tag tree.Sym) bool { return !b.scorer.Punctuation(tag) }
	var scored, whole diagram.Places
	for i, n := range t.Nodes {
		if i == 0 || slices.ContainsFunc(gold.Tags[n.Start:n.End], isScored) {
			scored.Nodes = append(scored.Nodes, i)
		}
	}
	for i, tag := range gold.Tags {
		if isScored(tag) {
			scored.Words = append(scored.Words, i)
		}
	}
	for _, node := range places.Nodes {
		whole.Nodes = append(whole.Nodes, scored.Nodes[node])
	}
	for _, word := range places.Words {
		whole.Words = append(whole.Words, scored.Words[word])
	}
	return whole
}

func (b *treeBank) repair(p parse) []Step {
	if b.repairer == nil {
		return nil
	}
	gold, parsed := b.trees(p)
	replay := b.repairer.Replay(b.scorer, gold, parsed)
	stage := func(title string, step, after int) diagram.Panel {
		nodes, words := replay.Subject(step, after > step)
		panel := diagram.Panel{Title: title, Tree: diagram.MarkParse(b.scorer, gold, replay.Stage(after))}
		return panel.Highlight(diagram.Places{Nodes: nodes, Words: words})
	}
	scoredGold, _ := b.scorer.Prepare(gold, parsed)
	steps := make([]Step, len(replay.Steps))
	for i, step := range replay.Steps {
		steps[i] = Step{
			Title:    step.Type.Title(),
			summary:  step.Describe(scoredGold.Words),
			describe: func() string { return replay.Describe(i) },
			draw: func() []diagram.Panel {
				return []diagram.Panel{stage("Before this step", i, i), stage("After it", i, i+1)}
			},
		}
	}
	return steps
}
