package format

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/corral/corral/internal/tree"
)

// Alpino XML nests a sentence's nodes, and gives each word its position. A node with
// only an index repeats another, and is ignored like a secondary edge. Categories
// are read in capitals, as the treebank's versions in other formats have them.
//
//	<alpino_ds><node cat="top"><node cat="smain">
//	  <node begin="1" end="2" pt="ww" word="lacht"/><node begin="0" end="1" pt="vnw" word="Zij"/>
//	</node></node></alpino_ds>
const alpinoSentence = "alpino_ds"

type alpinoNode struct {
	word, label tree.Sym
	position    int32
	parent      int // by index in the phrases; -1 for the wrapper
}

type alpinoTree struct {
	words, phrases []alpinoNode
	parents        []int // for each open node, the phrase that a node inside it hangs from
}

func newAlpinoScanner() chunkScanner[tree.Discontinuous] {
	return &xmlScanner{element: alpinoSentence, sentence: &alpinoTree{}}
}

func (a *alpinoTree) start() {
	a.words, a.phrases, a.parents = a.words[:0], a.phrases[:0], append(a.parents[:0], -1)
}

func (a *alpinoTree) open(element xml.StartElement) (cause string) {
	if element.Name.Local != "node" {
		return ""
	}
	parent := a.parents[len(a.parents)-1]
	category, word := attribute(element, "cat"), attribute(element, "word")
	if category != "" && word == "" {
		a.parents = append(a.parents, len(a.phrases))
		a.phrases = append(a.phrases, alpinoNode{label: tree.Intern(strings.ToUpper(category)), parent: parent})
		return ""
	}
	a.parents = append(a.parents, parent)
	if word == "" {
		return ""
	}
	begin, end := number([]byte(attribute(element, "begin"))), number([]byte(attribute(element, "end")))
	if begin < 0 {
		return "this word has no number under begin"
	}
	forms := []string{word}
	if parts := strings.Fields(word); len(parts) == int(end-begin) { // Early versions give a name of several words one node.
		forms = parts
	}
	tag := tree.Intern(cmp.Or(attribute(element, "pt"), attribute(element, "pos")))
	for i, form := range forms {
		a.words = append(a.words, alpinoNode{internWord([]byte(form)), tag, begin + int32(i), parent})
	}
	return ""
}

func (a *alpinoTree) close(name string) {
	if name == "node" {
		a.parents = a.parents[:len(a.parents)-1]
	}
}

func (a *alpinoTree) nest(n *tree.Nester) (cause string) {
	handles := []int32{tree.Top} // of each phrase, after the wrapper's
	for _, phrase := range a.phrases {
		handles = append(handles, n.Phrase(phrase.label))
		n.Attach(handles[len(handles)-1], handles[1+phrase.parent])
	}
	slices.SortFunc(a.words, func(x, y alpinoNode) int { return cmp.Compare(x.position, y.position) })
	var positions []int32
	for _, word := range a.words {
		n.Attach(n.Word(word.word, word.label), handles[1+word.parent])
		positions = append(positions, word.position)
	}
	if len(positions) == 0 {
		return ""
	}
	return checkPositions(positions, true)
}
