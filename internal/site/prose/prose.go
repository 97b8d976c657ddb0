// Package prose reads the author's Markdown and renders it so that it is safe
// to publish: no raw HTML, no script links, and no request to another host.
package prose

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/site/anonymous"
)

// A Document is parsed Markdown.
type Document struct {
	Embeds   []*Embed
	Links    []Link
	Images   map[string]Image // the local ones, by their address in the source
	Headings []string         // their ids, in order

	from      page.Markdown
	source    []byte
	root      ast.Node
	anonymous bool // no address may be shown
	topLevel  int  // of the highest heading
}

// A Link is one that the author wrote as [text](address).
type Link struct {
	Address string
	Node    ast.Node
}

func (d *Document) addressOf(link *ast.Link) string {
	return string(util.URLEscape([]byte(link.Destination.Value(d.source))))
}

// Parse reads Markdown and the local images that it shows. An anonymous document shows no address.
func Parse(m page.Markdown, anonymous bool) (*Document, problem.List) {
	source := strings.ReplaceAll(strings.TrimPrefix(m.Source, "\ufeff"), "\r\n", "\n")
	d := &Document{from: m, source: []byte(blankFrontMatter(source)), Images: map[string]Image{}, topLevel: 6}
	d.anonymous = anonymous
	d.root = parser.New(
		parser.WithExtensions(
			extension.NewTableParser(), extension.NewStrikethroughParser(), extension.NewLinkifyParser(), extension.NewTypographerParser()),
		parser.WithAutoHeadingID(), parser.WithInlineParsers(util.Prioritized[parser.InlineParser](embedParser{}, 50)),
	).Parse(d.source)
	var problems problem.List
	_ = ast.Walk(d.root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			problems = append(problems, d.visit(node)...)
		}
		return ast.WalkContinue, nil
	})
	return d, problems
}

// blankFrontMatter empties the lines of a leading YAML block, which editors and site generators add.
func blankFrontMatter(source string) string {
	rest, opened := strings.CutPrefix(source, "---\n")
	matter, body, closed := strings.Cut(rest, "\n---\n")
	if key, _, isYAML := strings.Cut(matter, ":"); !opened || !closed || !isYAML || strings.ContainsAny(key, " \n") {
		return source
	}
	return strings.Repeat("\n", strings.Count(matter, "\n")+3) + body
}

func (d *Document) visit(node ast.Node) problem.List {
	switch node := node.(type) {
	case *ast.Heading:
		d.topLevel = min(d.topLevel, node.Level)
		if line := text.NewLines(node.Source()).Str(d.source); d.anonymous && anonymous.Text(line) != line {
			id := fmt.Sprintf("heading-%d", len(d.Headings)+1) // Its own would spell the address.
			node.SetAttribute("id", text.NewMultiLineValue(id, text.IdentityDecoder))
		}
		d.Headings = append(d.Headings, d.headingID(node))
	case *ast.Link:
		d.Links = append(d.Links, Link{d.addressOf(node), node})
	case *ast.Image:
		return d.readImage(node)
	case *Embed:
		if cause, fix := node.fault(d.source); cause != "" {
			return d.Problem(node, cause, fix)
		}
		d.Embeds = append(d.Embeds, node)
	}
	return nil
}

func (d *Document) headingID(heading *ast.Heading) string {
	id, _ := heading.Attribute("id")
	return id.Value(d.source)
}

// Problem returns an error that points at a node's line.
func (d *Document) Problem(node ast.Node, cause, fix string) problem.List {
	line := max(d.from.Line, 1) + bytes.Count(d.source[:min(max(node.Pos(), 0), len(d.source))], []byte("\n"))
	return problem.List{{File: d.from.File, Line: line, Cause: cause, Fix: fix}}
}
