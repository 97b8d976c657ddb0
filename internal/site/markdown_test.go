package site

import (
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/page"
)

func TestMarkdown(t *testing.T) {
	dir := fixture.Folder(t, map[string]string{"my pictures/a.png": "\x89PNG picture"})
	r := sample(page.Markdown{Dir: dir, Source: "\ufeff" + strings.ReplaceAll(`---
author: private
---
# Our study

The best F1 is {{number best-f1}}, or {{ result brackets news cj all f1 }}; `+"`{{number x}}`"+` embeds it.
{{table leaders}}
After it.

{{figure by-length}}

## Limits

![Our "logo"](my%20pictures/a.png) ![Far](https://far.example/a.png) <unk> <!-- private -->

<script>alert(1)</script>

[a](javascript:alert(1)) [b](JaVaScRiPt&#58;alert(1)) [c](scores.html#leaders) [d](#limits) [f](paper.pdf) [g](data/results.tsv)

| a | b |
|---|--:|
| 1 | 2 |
`, "\n", "\r\n")})
	_, files := written(t, r, Options{})
	has(t, files["index.html"], `<h2 id="our-study">Our study</h2>`, `<h3 id="limits">`,
		"The best F1 is 91.23, or 91.23; <code>{{number x}}</code> embeds it.\n</p>\n<figure class=\"table\">", "<p>\nAfter it.</p>",
		`<figure class="figure">`, `assets/charts.`, `alt="Our “logo”"> <a href="https://far.example/a.png">Far</a> &lt;unk&gt;`,
		`a b <a href="scores.html#leaders">c</a> <a href="index.html#limits">d</a> <a href="paper.pdf">f</a>`, `<table class="data plain">`)
	lacks(t, files["index.html"], "private", "<script>alert", "<p></p>", "pictures")
	_, rest, _ := strings.Cut(files["index.html"], `<img src="`)
	if name, _, _ := strings.Cut(rest, `"`); files[name] != "\x89PNG picture" {
		t.Errorf("the image %s was not copied", name)
	}
	has(t, singleFile(t, r, Options{}), `<img src="data:image/png;base64,`,
		`<a href="#scores/leaders">c</a> <a href="#index/limits">d</a> f <a href="#_file/data/results.tsv">g</a>`)
}

func TestCheckListsEveryFaultWithItsLine(t *testing.T) {
	dir := fixture.Folder(t, map[string]string{"notes.png": "private notes", "slides.html": "", "data/raw.zip": "", "grids.html": ""})
	err := Check(sample(page.Markdown{Dir: dir, File: "intro.md", Line: 8, Source: `---
title: x
---
{{table leader}}

It is {{number best-f2}}
or {{result brackets news cj all f2}}.
See {{table leaders}} here.

![a](absent.png)
![b](notes.png)
{{tabel leaders}}
[a](scorse.html) [b](grids.html)
[c](scores.html#leader) [d](scores.html#at=nowhere&row=A)
[e](data/tables/leader.tsv) [own](slides.html) [own](data/raw.zip)

- An item
  {{table leaders}}
`}), Options{Folder: dir})
	if err == nil {
		t.Fatal("no error")
	}
	has(t, err.Error(),
		`intro.md:11: error: the report has no table "leader"; the nearest is "leaders"`,
		`intro.md:13: error: the report has no number "best-f2"; the nearest is "best-f1"`,
		`intro.md:14: error: the report has no result "brackets news cj all f2"; the nearest is "brackets news cj all f1"`,
		`intro.md:15: error: the table "leaders" stands within other text`,
		`intro.md:17: error: the image "absent.png" does not exist`,
		`intro.md:18: error: "notes.png" is not an image`,
		`intro.md:19: error: {{tabel …}} is nothing that can be embedded`,
		`intro.md:20: error: the report has no page "scorse.html"; the nearest is "scores.html"`,
		`intro.md:20: error: the report has no page "grids.html"`,
		`intro.md:21: error: the page scores.html has no anchor "leader"; the nearest is "leaders"`,
		`intro.md:21: error: the page scores.html has no anchor "nowhere"`,
		`intro.md:22: error: the report has no download "data/tables/leader.tsv"; the nearest is "data/tables/leaders.tsv"`,
		`intro.md:25: error: the table "leaders" stands within other text`)
	lacks(t, err.Error(), "slides", "raw.zip")
}
