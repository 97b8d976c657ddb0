package anonymous

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/manifest"
)

func TestAddressesGoAndTheSentenceStays(t *testing.T) {
	for _, address := range []string{
		"https://example.org/ourlab/a_(b)/c?d=e#f", "HTTP://OURLAB.EXAMPLE", "s3://ourlab/model", "//example.org/ourlab",
		"www.ourlab.example", "ourlab.example.org", "example.org/ourlab", "ourlab.uni-example.de", "example.pl/~ourlab",
		"me@ourlab.example", "mailto:me@ourlab", "{ann,bo}@ourlab.example", "git@example.org:ourlab/parser.git",
		"doi:10.1000/ourlab", "10.1000/ourlab", "arXiv:0000.00000", "192.0.2.1:8080/ourlab",
		"/home/ourlab/a.svg", `C:\Users\ourlab\a.svg`, "file:///srv/ourlab",
	} {
		if got := Text("See (" + address + "), then."); got != "See ("+Removed+"), then." {
			t.Errorf("%s becomes %q", address, got)
		}
	}
}

func TestOtherTextStays(t *testing.T) {
	const text = "E.g. eval.pl, i.e. intro.md, news.mrg.gz, data/results.tsv, 91.2/88.4, v1.7, and/or P@10, Ph.D. et al., x.in.conllu."
	if got := Text(text); got != text {
		t.Errorf("got %q", got)
	}
}

func TestNamesStayDistinctAndGroupsWhole(t *testing.T) {
	m := &manifest.Manifest{Parsers: []manifest.Parser{
		{ID: "a", Name: "example.org/a", Series: "example.org/s"},
		{ID: "b", Name: "example.org/b", Series: "example.org/s"},
		{ID: "stanza.en", Name: "stanza.en"},
	}}
	Manifest(m)
	a, b := m.Parsers[0], m.Parsers[1]
	if a.Name == b.Name || a.Series != b.Series || strings.Contains(a.Name+a.Series, "example") || m.Parsers[2].Name != "stanza.en" {
		t.Errorf("got %+v", m.Parsers)
	}
}

// encoded returns a small picture in three formats, by media type.
func encoded(t *testing.T) map[string][]byte {
	picture := image.NewGray(image.Rect(0, 0, 40, 40))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i * i)
	}
	var asPNG, asJPEG, asGIF bytes.Buffer
	if png.Encode(&asPNG, picture) != nil || jpeg.Encode(&asJPEG, picture, nil) != nil || gif.Encode(&asGIF, picture, nil) != nil {
		t.Fatal("the picture cannot be encoded")
	}
	webp := "RIFF\x0e\x00\x00\x00WEBPVP8L\x02\x00\x00\x00ab"
	return map[string][]byte{"image/png": asPNG.Bytes(), "image/jpeg": asJPEG.Bytes(), "image/gif": asGIF.Bytes(), "image/webp": []byte(webp)}
}

func TestAnImageLosesItsMetadataAndNothingElse(t *testing.T) {
	plain := encoded(t)
	for mediaType, note := range map[string]struct {
		at   int
		text string
	}{
		"image/png":  {33, "\x00\x00\x00\x06tEXtourlabcrc."},
		"image/jpeg": {2, "\xff\xe1\x00\x08ourlab\xff\xfe\x00\x08ourlab"},
		"image/gif":  {len(plain["image/gif"]) - 1, "\x21\xfe\x06ourlab\x00"},
		"image/webp": {len(plain["image/webp"]), "XMP \x07\x00\x00\x00ourlab.\x00"},
	} {
		noted := slices.Insert(slices.Clone(plain[mediaType]), note.at, []byte(note.text)...)
		if got, err := Image(mediaType, noted); err != nil || !bytes.Equal(got, plain[mediaType]) {
			t.Errorf("%s: the picture has changed, or kept its note: %v", mediaType, err)
		}
		for end := range noted {
			if got, _ := Image(mediaType, noted[:end]); bytes.Contains(got, []byte("ourlab")) {
				t.Errorf("%s keeps its note when cut at %d", mediaType, end)
			}
		}
	}
}

func TestAnSVGKeepsOnlyWhatDraws(t *testing.T) {
	plain := encoded(t)["image/png"]
	inline := func(data []byte) string { return "data:image/png;base64," + base64.StdEncoding.EncodeToString(data) }
	got, err := Image("image/svg+xml", []byte(`<?xml version="1.0" encoding="UTF-8"?>
<!-- Made by ourlab --><!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>
<svg xmlns="&ns;" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:inkscape="http://example.org/inkscape"
  inkscape:export-filename="/srv/ourlab/a.png" content="ourlab" viewBox="0 0 9 9">
<title>ourlab.svg</title><metadata><dc:creator><g>ourlab</g></dc:creator></metadata><sodipodi:namedview id="ourlab"/>
<style>@import "https://example.org/ourlab.css"; text.st > a { fill: red }</style>
<a xlink:href="https://example.org/ourlab"><text>A &amp; B, ourlab.example.org</text></a><use xlink:href="#p"/>
<image href="`+inline(append(slices.Clone(plain), "ourlab"...))+`"/></svg>`))
	if err != nil || bytes.Contains(got, []byte("ourlab")) || xml.Unmarshal(got, new(struct{})) != nil {
		t.Fatalf("%v: %s", err, got)
	}
	for _, want := range []string{
		`xmlns="http://www.w3.org/2000/svg"`, `viewBox="0 0 9 9"`, "text.st &gt; a { fill: red }",
		"<a><text>A &amp; B, [link removed]</text></a>", `<use xlink:href="#p">`, `"` + inline(plain) + `"`,
	} {
		if !bytes.Contains(got, []byte(want)) {
			t.Errorf("%s is not in %s", want, got)
		}
	}
}
