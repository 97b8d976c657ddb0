package format

import (
	"cmp"
	"encoding/xml"

	"github.com/corral/corral/internal/tree"
)

// TIGER-XML lists a sentence's words, and then its phrases with an edge to each
// child. Secondary edges are ignored.
//
//	<s id="s1"><graph root="s1_500">
//	  <terminals><t id="s1_1" word="Lach" pos="VVIMP"/></terminals>
//	  <nonterminals><nt id="s1_500" cat="S"><edge label="HD" idref="s1_1"/></nt></nonterminals>
//	</graph></s>
const tigerSentence = "s"

type tigerItem struct {
	word, label tree.Sym // a phrase has no word
	handle      int32
	hasParent   bool
}

type tigerEdge struct {
	parent int // by index in the items
	child  string
}

type tigerGraph struct {
	items  []tigerItem
	byID   map[string]int
	edges  []tigerEdge
	phrase int // the open one, or -1
}

func newTigerScanner() chunkScanner[tree.Discontinuous] {
	return &xmlScanner{element: tigerSentence, sentence: &tigerGraph{byID: map[string]int{}}}
}

func (g *tigerGraph) start() {
	g.items, g.edges, g.phrase = g.items[:0], g.edges[:0], -1
	clear(g.byID)
}

func (g *tigerGraph) open(element xml.StartElement) (cause string) {
	switch element.Name.Local {
	case "t":
		word := cmp.Or(attribute(element, "word"), attribute(element, "form"))
		if word == "" {
			return "this terminal has no word"
		}
		return g.add(element, tigerItem{word: internWord([]byte(word)), label: tree.Intern(attribute(element, "pos"))})
	case "nt":
		g.phrase = len(g.items)
		return g.add(element, tigerItem{label: tree.Intern(attribute(element, "cat"))})
	case "edge":
		if g.phrase < 0 {
			return "this edge is outside any nonterminal"
		}
		g.edges = append(g.edges, tigerEdge{g.phrase, attribute(element, "idref")})
	}
	return ""
}

func (g *tigerGraph) add(element xml.StartElement, item tigerItem) (cause string) {
	id := attribute(element, "id")
	if _, taken := g.byID[id]; taken || id == "" {
		return "this node has no id of its own"
	}
	g.byID[id] = len(g.items)
	g.items = append(g.items, item)
	return ""
}

func (g *tigerGraph) close(name string) {
	if name == "nt" {
		g.phrase = -1
	}
}

// nest hangs whatever has no parent from the wrapper, as punctuation often has none.
func (g *tigerGraph) nest(n *tree.Nester) (cause string) {
	for i, item := range g.items {
		if item.word != 0 {
			g.items[i].handle = n.Word(item.word, item.label)
		} else {
			g.items[i].handle = n.Phrase(item.label)
		}
	}
	for _, edge := range g.edges {
		i, known := g.byID[edge.child]
		if !known {
			return "an edge leads to an id that no node has"
		}
		child := &g.items[i]
		if child.hasParent {
			return "two edges lead to one node, where the second should be a secedge"
		}
		child.hasParent = true
		n.Attach(child.handle, g.items[edge.parent].handle)
	}
	return ""
}
