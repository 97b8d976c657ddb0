package prose

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/renderer"
	gmhtml "github.com/yuin/goldmark/v2/renderer/html"

	"github.com/corral/corral/internal/site/anonymous"
)

// A Host is the page that prose is set in.
type Host struct {
	HeadingLevel int                         // what the document's highest headings become
	Anchor       func(heading string) string // the element id of a heading
	Href         func(address string) string // where a link leads; "" makes it plain text
	Source       func(Image) string          // the address of a local image
	Embed        func(*Embed) (html string, err error)
}

// HTML renders the document.
func (d *Document) HTML(host Host) (string, error) {
	var out bytes.Buffer
	o := &overrides{Document: d, host: host}
	tables, strikes := extension.NewTableHTMLRenderer(), extension.NewStrikethroughHTMLRenderer()
	err := gmhtml.New(gmhtml.WithExtensions(tables, strikes, o)).Render(&out, d.source, d.root)
	// Raw HTML is escaped, so every tag here is goldmark's or ours.
	text := out.String()
	if d.anonymous {
		text = withoutAddresses(text)
	}
	for _, embedded := range o.embedded {
		text = strings.Replace(text, embedTag, embedded, 1)
	}
	return strings.NewReplacer(
		"<table>\n", `<div class="scroll" tabindex="0"><table class="data plain">`, "</table>\n", "</table></div>",
		"<p></p>\n", "", "<p>\n</p>\n", "",
	).Replace(text), err
}

// embedTag holds the place of an embed until the author's own text is complete.
const embedTag = "<embed>"

// withoutAddresses cleans the text of rendered Markdown, and the two attributes that hold the author's words.
func withoutAddresses(text string) string {
	words := regexp.MustCompile(`(alt="|class="language-)([^"]+)|(>)([^<]+)`)
	return words.ReplaceAllStringFunc(text, func(match string) string {
		parts := words.FindStringSubmatch(match)
		typed := html.UnescapeString(parts[2] + parts[4])
		return parts[1] + parts[3] + html.EscapeString(anonymous.Text(typed))
	})
}

// overrides renders the nodes for which goldmark's own HTML will not do.
type overrides struct {
	*Document
	host     Host
	embedded []string // the HTML of each embed so far
}

// RendererOptions makes overrides an extension of goldmark.
func (o *overrides) RendererOptions(*gmhtml.Config) []gmhtml.Option {
	return []gmhtml.Option{gmhtml.WithNodeRenderers(map[ast.NodeKind]gmhtml.NodeRenderer{
		ast.KindHeading:   wrap(o.heading),
		ast.KindLink:      gmhtml.NodeRendererFunc(o.link),
		ast.KindAutoLink:  leaf(o.autoLink),
		ast.KindImage:     leaf(o.image),
		ast.KindRawHTML:   leaf(o.rawInline),
		ast.KindHTMLBlock: leaf(o.rawBlock),
		kindEmbed:         leaf(o.embed),
	})}
}

// wrap renders a node as tags round its children.
func wrap[N ast.Node](tags func(N) (opening, closing string)) gmhtml.NodeRenderer {
	return gmhtml.NodeRendererFunc(func(w io.Writer, _ []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
		tag, closing := tags(node.(N))
		if !entering {
			tag = closing
		}
		_, err := io.WriteString(w, tag)
		return ast.WalkContinue, err
	})
}

// leaf renders a node whole.
func leaf[N ast.Node](render func(N) (string, error)) gmhtml.NodeRenderer {
	return gmhtml.NodeRendererFunc(func(w io.Writer, _ []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		text, err := render(node.(N))
		if err == nil {
			_, err = io.WriteString(w, text)
		}
		return ast.WalkSkipChildren, err
	})
}

func (o *overrides) heading(node *ast.Heading) (opening, closing string) {
	level := min(node.Level-o.topLevel+o.host.HeadingLevel, 6)
	return fmt.Sprintf(`<h%d id="%s">`, level, html.EscapeString(o.host.Anchor(o.headingID(node)))), fmt.Sprintf("</h%d>\n", level)
}

// link renders a link round its text. In an anonymous document, text such as
// "ourlab/parser" goes too if it is a piece of the address.
func (o *overrides) link(w io.Writer, source []byte, node ast.Node, entering bool, c renderer.Context) (ast.WalkStatus, error) {
	address, words := o.addressOf(node.(*ast.Link)), o.words(node)
	isPiece := strings.ContainsAny(words, "./@") && strings.Contains(strings.ToLower(address), strings.ToLower(words))
	if o.anonymous && isPiece && o.host.Href(address) == "" {
		return leaf(func(*ast.Link) (string, error) { return anonymous.Removed, nil }).Render(w, source, node, entering, c)
	}
	return wrap(func(*ast.Link) (string, string) { return o.anchorTags(address) }).Render(w, source, node, entering, c)
}

func (o *overrides) anchorTags(address string) (opening, closing string) {
	if href := o.host.Href(address); href != "" {
		return `<a href="` + html.EscapeString(href) + `">`, "</a>"
	}
	return "", ""
}

func (o *overrides) autoLink(node *ast.AutoLink) (string, error) {
	opening, closing := o.anchorTags(node.Destination.Value(o.source))
	if opening == "" {
		return anonymous.Removed, nil
	}
	return opening + html.EscapeString(node.Label.Value(o.source)) + closing, nil
}

// image shows a local image. A remote one becomes a link, which requests nothing.
func (o *overrides) image(node *ast.Image) (string, error) {
	address, alt := node.Destination.Value(o.source), html.EscapeString(o.words(node))
	if local, ok := o.Images[address]; ok {
		address = o.host.Source(local)
	} else if !isInlineImage(address) {
		opening, closing := o.anchorTags(address)
		if node.Parent().Kind() == ast.KindLink {
			opening, closing = "", ""
		}
		return opening + cmp.Or(alt, "image") + closing, nil
	}
	return fmt.Sprintf(`<img src="%s" alt="%s">`, html.EscapeString(address), alt), nil
}

// words returns the text under a node.
func (o *overrides) words(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Text:
		return node.Value.Value(o.source)
	case *ast.CodeSpan:
		return node.Value.Value(o.source)
	}
	var out strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		out.WriteString(o.words(child))
	}
	return out.String()
}

// asText shows raw HTML as it was typed, so that <unk> is not lost. Comments stay private.
func asText(raw []byte) string {
	var out strings.Builder
	for len(raw) > 0 {
		shown, comment, _ := bytes.Cut(raw, []byte("<!--"))
		out.WriteString(html.EscapeString(string(shown)))
		_, raw, _ = bytes.Cut(comment, []byte("-->"))
	}
	return out.String()
}

func (o *overrides) rawInline(node *ast.RawHTML) (string, error) {
	return asText(node.Value.Bytes(o.source)), nil
}

func (o *overrides) rawBlock(node *ast.HTMLBlock) (string, error) {
	return "<p>" + strings.TrimSpace(asText(node.Value.Bytes(o.source))) + "</p>\n", nil
}

func (o *overrides) embed(node *Embed) (string, error) {
	text, err := o.host.Embed(node)
	if node.IsBlock() {
		text = "</p>\n" + text + "<p>" // its paragraph closes round it
	}
	o.embedded = append(o.embedded, text)
	return embedTag, err
}
