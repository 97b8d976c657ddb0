package prose

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/site/anonymous"
)

const maxImageBytes = 50 << 20

// An Image is a local picture.
type Image struct {
	Type string // such as image/png
	Data []byte
	Path string // where it was read
}

// isRemote reports whether an address lies on another host.
func isRemote(address string) bool {
	return strings.Contains(address, "://") || strings.HasPrefix(address, "//")
}

func isInlineImage(address string) bool { return strings.HasPrefix(address, "data:image/") }

func (d *Document) readImage(node *ast.Image) problem.List {
	address := node.Destination.Value(d.source)
	notAnonymous := func(err error) problem.List {
		return d.Problem(node, "this image's metadata cannot be removed for --anonymous: "+err.Error(), "save it again, as PNG")
	}
	if isInlineImage(address) && d.anonymous {
		clean, err := anonymous.InlineImage(address)
		if err != nil {
			return notAnonymous(err)
		}
		node.Destination = text.NewSingleLineValue(clean, text.IdentityDecoder)
	}
	if _, read := d.Images[address]; read || isRemote(address) || isInlineImage(address) {
		return nil
	}
	path := d.locate(address)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return d.Problem(node, fmt.Sprintf("the image %q does not exist", address), "give its path from this file's folder")
	}
	if info.Size() > maxImageBytes {
		return d.Problem(node, fmt.Sprintf("the image %q is over 50 MB", address), "scale it down")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return d.Problem(node, fmt.Sprintf("the image %q cannot be read", address), "check its permissions")
	}
	kind := imageType(path, data)
	if kind == "" {
		return d.Problem(node, fmt.Sprintf("%q is not an image that browsers show", address), "save it as PNG, JPEG, GIF, WebP or SVG")
	}
	if d.anonymous {
		if data, err = anonymous.Image(kind, data); err != nil {
			return notAnonymous(err)
		}
	}
	d.Images[address] = Image{kind, data, path}
	return nil
}

// locate returns the file that an image's address names: as written, or else read as a URL.
func (d *Document) locate(address string) string {
	under := func(name string) string {
		if filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(d.from.Dir, filepath.FromSlash(name))
	}
	if _, err := os.Stat(under(address)); err != nil {
		if parsed, err := url.Parse(address); err == nil {
			return under(parsed.Path)
		}
	}
	return under(address)
}

// imageType goes by content, so that no other file is published by a slip.
// Package net/http could tell too, but would slow the start of every command.
func imageType(path string, data []byte) string {
	switch head := string(data[:min(len(data), 12)]); {
	case strings.HasPrefix(head, "\x89PNG"):
		return "image/png"
	case strings.HasPrefix(head, "\xff\xd8\xff"):
		return "image/jpeg"
	case strings.HasPrefix(head, "GIF8"):
		return "image/gif"
	case strings.HasPrefix(head, "RIFF") && strings.HasSuffix(head, "WEBP"):
		return "image/webp"
	case strings.EqualFold(filepath.Ext(path), ".svg") && bytes.Contains(data, []byte("<svg")):
		return "image/svg+xml"
	}
	return ""
}
