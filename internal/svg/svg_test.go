package svg

import (
	"encoding/xml"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/fixture"
)

var hostile = []string{`</text><script>alert(1)</script>`, `"onload="x`, `]]>`, `&`, `\&`, `%`, `$_^#~`, `}{`, `[a,b=c]`, `|x|`, `\input{x}`}

// hostilePanels uses each hostile string as a word and as a label, and every mark.
func hostilePanels() []diagram.Panel {
	top, arcs := &diagram.Node{Label: "S", Mark: diagram.Extra}, &diagram.Arcs{AboveTitle: hostile[0], BelowTitle: hostile[5]}
	for i, text := range hostile {
		mark := diagram.Mark(i % int(diagram.Faint+1))
		top.Kids = append(top.Kids, &diagram.Node{Label: text, Word: text, Mark: mark, Folded: i%2 == 0})
		arcs.Words = append(arcs.Words, diagram.Word{Text: text, Tag: text, Mark: mark, Other: text, OtherMark: mark})
		arcs.Above = append(arcs.Above, diagram.Arc{Head: i, Dependent: i + 1, Label: text, Mark: mark})
		arcs.Below = append(arcs.Below, diagram.Arc{Head: i - 1, Dependent: i + 1, Mark: mark})
	}
	return []diagram.Panel{{Title: hostile[1], Tree: top}, {Title: hostile[0], Arcs: arcs}}
}

// texts parses a drawing, and returns the content of its text elements.
func texts(t *testing.T, drawing string) (found []string) {
	t.Helper()
	decoder, in := xml.NewDecoder(strings.NewReader(drawing)), ""
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return found
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			in = token.Name.Local
			if in == "script" || slices.ContainsFunc(token.Attr, func(a xml.Attr) bool { return a.Name.Local == "onload" }) {
				t.Errorf("a word became markup: %v", token)
			}
		case xml.CharData:
			if in == "text" {
				found = append(found, string(token))
			}
		case xml.EndElement:
			in = ""
		}
	}
}

func TestHostileWordsStayText(t *testing.T) {
	panels := hostilePanels()
	for _, drawing := range []string{Inline(panels[0]), Inline(panels[1]), string(Document(hostile[0]+"\x00\xff", panels))} {
		found := texts(t, drawing)
		for _, text := range hostile {
			if !slices.Contains(found, text) {
				t.Errorf("%s is not among the drawing's texts", text)
			}
		}
	}
}

func TestDocumentCarriesPlainStyle(t *testing.T) {
	drawing := string(Document("", hostilePanels()))
	if !strings.Contains(drawing, ".tree .missing {") || strings.Contains(drawing, "var(") {
		t.Errorf("the style is %s", Style())
	}
}

func TestInlineHasAnAccessibleName(t *testing.T) {
	top := diagram.FromTree(fixture.Tree(t, "(S (NP (NN dogs)) (VB bark))"))
	top.Kids[0].Mark = diagram.Extra
	if drawing := Inline(diagram.Panel{Title: "P", Tree: top}); !strings.Contains(drawing, `aria-label="P. Tree of: dogs bark (extra NP)"`) {
		t.Error(drawing)
	}
}

func TestHighlightsKeepTheirMarks(t *testing.T) {
	gold, parse := diagram.TreeDiff(bracket.NewScorer(bracket.Preset("collins")),
		fixture.Tree(t, "(S (NP (NN dogs)) (VB bark))"), fixture.Tree(t, "(S (NN dogs) (VB bark))"))
	drawings := InlineAll(diagram.Versus(gold.Highlight(diagram.Places{Nodes: []int{2}}), parse, "P"))
	for _, want := range []string{`class="spot"`, `class="halo"`, `class="box missing"`, "(highlighted missing NP)"} {
		if !strings.Contains(drawings[0], want) || strings.Contains(drawings[1], want) {
			t.Errorf("%s is not in the gold alone: %s", want, drawings)
		}
	}
}

func TestSentenceFromTheRightSaysSo(t *testing.T) {
	panel := diagram.Panel{Tree: diagram.FromTree(fixture.Tree(t, "(S (X הילד) (X אכל) (X -LRB-) (X Oreo) (X -RRB-))"))}
	for _, want := range []string{`<svg class="tree rtl"`, `class="rtl" >(</text>`, ` >Oreo</text>`} {
		if drawing := Inline(panel); !strings.Contains(drawing, want) || strings.Contains(drawing, `rtl" >Oreo`) {
			t.Errorf("%s is not in %s", want, drawing)
		}
	}
	source := string(LaTeX("", []diagram.Panel{panel}))
	opening, word, closing := strings.Index(source, "{(}"), strings.Index(source, "Oreo"), strings.Index(source, "{)}")
	if !(0 < opening && opening < word && word < closing && closing < strings.Index(source, "הילד")) {
		t.Errorf("the words are out of order in %s", source)
	}
}
