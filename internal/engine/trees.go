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

func (treeCodec) name() string { return "trees" }

func (treeCodec) writes(parses structure.Parses) bool {
	_, ok := parses.(*constituency.Parses)
	return ok
}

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
	writeTrees(w, gold.Trees)
}

func writeTrees(w *store.Writer, trees []tree.Tree) {
	var words, tags, nodes store.Writer
	w.Number(len(trees))
	for _, t := range trees {
		w.Number(len(t.Words))
		w.Number(len(t.Nodes))
		for i := range t.Words {
			words.Symbol(t.Words[i])
			tags.Symbol(t.Tags[i])
		}
		for i := range t.Nodes {
			writeNode(&nodes, t.Nodes[:i+1])
		}
	}
	w.Append(&words)
	w.Append(&tags)
	w.Append(&nodes)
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
	bank.gold = readTrees(r)
	return bank
}

// Under a parameter file, scoring starts from the trees as they are written, so these are stored too.
func (treeCodec) writeRest(w *store.Writer, gold structure.Gold, _ Options) {
	own := gold.(*constituency.Gold)
	writeOrigin(w, own, own.Settings, own.Parts)
	trees := own.Trees
	if own.Prm != nil {
		trees = own.Written()
		writeTrees(w, trees)
	}
	codeTreeRest(w.Coder(), len(trees), func(i int) *tree.Tree { return &trees[i] })
}

func (b *treeBank) readRest(r *store.Reader, from origin) structure.Gold {
	trees := b.gold
	if from.settings.Prm != nil {
		trees = readTrees(r)
	}
	codeTreeRest(r.Coder(), len(trees), func(i int) *tree.Tree { return &trees[i] })
	gold, _ := constituency.NewGold(structure.NewScoring(from.settings), trees, from.parts)
	gold.Facts().Info = from.traits.Info(gold.Trees, nil)
	return gold
}

func readTrees(r *store.Reader) []tree.Tree {
	trees := make([]tree.Tree, r.Number())
	for i := range trees {
		length := r.Number()
		trees[i] = tree.Tree{
			Words: make([]tree.Sym, length), Tags: make([]tree.Sym, length), Nodes: make([]tree.Node, r.Number()),
		}
	}
	words := r.Part()
	tags := r.Part()
	nodes := r.Part()
	for _, t := range trees {
		for i := range t.Words {
			t.Words[i], t.Tags[i] = words.Symbol(), tags.Symbol()
		}
		for i := range t.Nodes {
			t.Nodes[i] = readNode(nodes, t.Nodes[:i])
		}
	}
	return trees
}

// lastStart returns where the last of some nodes starts. Nodes are in pre-order, so the next starts no earlier.
func lastStart(nodes []tree.Node) int32 {
	if len(nodes) == 0 {
		return 0
	}
	return nodes[len(nodes)-1].Start
}

// writeNode writes the last of the nodes.
func writeNode(w *store.Writer, nodes []tree.Node) {
	n := nodes[len(nodes)-1]
	w.Symbol(n.Label)
	w.Number(int(n.Start - lastStart(nodes[:len(nodes)-1])))
	w.Number(int(n.End - n.Start))
}

func readNode(r *store.Reader, before []tree.Node) tree.Node {
	n := tree.Node{Label: r.Symbol()}
	n.Start = lastStart(before) + int32(r.Number())
	n.End = n.Start + int32(r.Number())
	return n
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
			parsed.Nodes = append(parsed.Nodes, readNode(r, parsed.Nodes))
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
			writeNode(w, parse[:i+1])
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
