package prose

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	gmhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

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
	err := renderer.NewRenderer(renderer.WithNodeRenderers(
		util.Prioritized(gmhtml.NewRenderer(), 1000),
		util.Prioritized(extension.NewTableHTMLRenderer(), 500),
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		util.Prioritized(o, 100),
	)).Render(&out, d.source, d.root)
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

func (o *overrides) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindHeading, wrap(o.heading))
	r.Register(ast.KindLink, o.link)
	r.Register(ast.KindAutoLink, leaf(o.autoLink))
	r.Register(ast.KindImage, leaf(o.image))
	r.Register(ast.KindRawHTML, leaf(o.rawInline))
	r.Register(ast.KindHTMLBlock, leaf(o.rawBlock))
	r.Register(kindEmbed, leaf(o.embed))
}

// wrap renders a node as tags round its children.
func wrap[N ast.Node](tags func(N) (opening, closing string)) renderer.NodeRendererFunc {
	return func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		tag, closing := tags(node.(N))
		if !entering {
			tag = closing
		}
		_, err := w.WriteString(tag)
		return ast.WalkContinue, err
	}
}

// leaf renders a node whole.
func leaf[N ast.Node](render func(N) (string, error)) renderer.NodeRendererFunc {
	return func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		text, err := render(node.(N))
		if err == nil {
			_, err = w.WriteString(text)
		}
		return ast.WalkSkipChildren, err
	}
}

func (o *overrides) heading(node *ast.Heading) (opening, closing string) {
	level := min(node.Level-o.topLevel+o.host.HeadingLevel, 6)
	return fmt.Sprintf(`<h%d id="%s">`, level, html.EscapeString(o.host.Anchor(headingID(node)))), fmt.Sprintf("</h%d>\n", level)
}

// link renders a link round its text. In an anonymous document, text such as
// "ourlab/parser" goes too if it is a piece of the address.
func (o *overrides) link(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	address, words := addressOf(node.(*ast.Link)), o.words(node)
	isPiece := strings.ContainsAny(words, "./@") && strings.Contains(strings.ToLower(address), strings.ToLower(words))
	if o.anonymous && isPiece && o.host.Href(address) == "" {
		return leaf(func(*ast.Link) (string, error) { return anonymous.Removed, nil })(w, source, node, entering)
	}
	return wrap(func(*ast.Link) (string, string) { return o.anchorTags(address) })(w, source, node, entering)
}

func (o *overrides) anchorTags(address string) (opening, closing string) {
	if href := o.host.Href(address); href != "" {
		return `<a href="` + html.EscapeString(href) + `">`, "</a>"
	}
	return "", ""
}

func (o *overrides) autoLink(node *ast.AutoLink) (string, error) {
	address := string(node.URL(o.source))
	if node.AutoLinkType == ast.AutoLinkEmail {
		address = "mailto:" + strings.TrimPrefix(address, "mailto:")
	}
	opening, closing := o.anchorTags(address)
	if opening == "" {
		return anonymous.Removed, nil
	}
	return opening + html.EscapeString(string(node.Label(o.source))) + closing, nil
}

// image shows a local image. A remote one becomes a link, which requests nothing.
func (o *overrides) image(node *ast.Image) (string, error) {
	address, alt := string(node.Destination), html.EscapeString(html.UnescapeString(o.words(node)))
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
		return string(node.Value(o.source))
	case *ast.String:
		return string(node.Value)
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
	return asText(node.Segments.Value(o.source)), nil
}

func (o *overrides) rawBlock(node *ast.HTMLBlock) (string, error) {
	raw := node.Lines().Value(o.source)
	if node.HasClosure() {
		raw = append(raw, node.ClosureLine.Value(o.source)...)
	}
	return "<p>" + strings.TrimSpace(asText(raw)) + "</p>\n", nil
}

func (o *overrides) embed(node *Embed) (string, error) {
	text, err := o.host.Embed(node)
	if node.IsBlock() {
		text = "</p>\n" + text + "<p>" // its paragraph closes round it
	}
	o.embedded = append(o.embedded, text)
	return embedTag, err
}
