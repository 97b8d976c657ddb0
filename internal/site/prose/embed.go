package prose

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"
)

// The kinds of embed. The first three stand on a line of their own.
const (
	Table   = "table"
	Figure  = "figure"
	Example = "example"
	Number  = "number"
	Result  = "result"
)

// An Embed is {{WHAT ID}}: a live part of the report within the prose.
type Embed struct {
	ast.BaseInline
	What string
	ID   string // its words joined by single spaces
	end  int    // in the source
}

var kindEmbed = ast.NewNodeKind("Embed")

// Kind implements ast.Node.
func (*Embed) Kind() ast.NodeKind { return kindEmbed }

// Dump implements ast.Node.
func (e *Embed) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(e, nil) }

// IsBlock reports whether the embed stands between paragraphs.
func (e *Embed) IsBlock() bool { return e.What == Table || e.What == Figure || e.What == Example }

// fault says what is wrong with the embed's form or place, if anything.
func (e *Embed) fault(source []byte) (cause, fix string) {
	if e.What == Number || e.What == Result {
		return "", ""
	}
	if !e.IsBlock() {
		return fmt.Sprintf("{{%s …}} is nothing that can be embedded", e.What),
			"write table, figure, example, number or result before the id, or put the braces between backticks"
	}
	before := source[bytes.LastIndexByte(source[:e.Pos()], '\n')+1 : e.Pos()]
	after, _, _ := bytes.Cut(source[e.end:], []byte("\n"))
	inParagraph := ast.IsParagraph(e.Parent()) && !html.IsInTightBlock(e.Parent())
	if inParagraph && len(bytes.TrimSpace(before))+len(bytes.TrimSpace(after)) == 0 {
		return "", ""
	}
	return fmt.Sprintf("the %s %q stands within other text", e.What, e.ID), "give it a paragraph of its own"
}

type embedParser struct{}

func (embedParser) Trigger() []byte { return []byte{'{'} }

func (embedParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	rest, opened := bytes.CutPrefix(line, []byte("{{"))
	if !opened {
		return nil
	}
	inside, _, closed := bytes.Cut(rest, []byte("}}"))
	words := strings.Fields(string(inside))
	if !closed || len(words) == 0 {
		return nil
	}
	length := len(inside) + len("{{}}")
	block.Advance(length)
	embed := &Embed{What: words[0], ID: strings.Join(words[1:], " "), end: segment.Start + length}
	embed.Init(embed)
	embed.SetPos(segment.Start)
	return embed
}
