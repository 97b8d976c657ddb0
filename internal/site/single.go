package site

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/site/folder"
)

// SingleFileBudget is the size in bytes up to which a single file is easy to send and quick to open.
const SingleFileBudget = 10_000_000

// leastForSentences is the room in bytes that the sentences get even if the budget is missed.
const leastForSentences = 1_500_000

// maxUnpacked is the size in bytes of the largest page that stays uncompressed in a file over budget.
const maxUnpacked = 30_000

// generator marks a file as ours, and so as safe to replace.
const generator = `<meta name="generator" content="Corral">`

// Written tells how a single file turned out.
type Written struct {
	Size      int          // in bytes
	Sentences *store.Store // those that it holds; the report's own unless they were cut
}

// WriteFile writes the whole report as one HTML file, and replaces no file but
// an earlier report. To keep within the budget, it first compresses the pages
// of parsers, corpora and other details, which then need a script to be read.
// If that is not enough, it drops whole parsers or corpora of the Sentences page,
// with the links to them.
func WriteFile(path string, r *page.Report, options Options) (Written, error) {
	s, err := newSite(r, options, true)
	if err != nil {
		return Written{}, err
	}
	text, err := s.bundleWithin(SingleFileBudget, leastForSentences)
	if err != nil {
		return Written{}, err
	}
	isReport := func(head []byte) bool { return bytes.Contains(head, []byte(generator)) }
	return Written{len(text), s.sentences}, folder.ReplaceFile(path, s.inputs(), text, isReport)
}

// A bundle is the single file in the making.
type bundle struct {
	*site
	articles []*article
	inline   inlineAssets
	packs    []page.Attachment // all but the report's own
}

// inlineAssets is all that the site keeps in other files.
type inlineAssets struct {
	Style  template.CSS
	Script template.JS
	Packs  []pack
	Packed bool // some pages are among the packs
}

// bundleWithin returns the file, and cuts the site's sentences if nothing else will keep it within the budget.
func (s *site) bundleWithin(budget, leastForSentences int) ([]byte, error) {
	text, err := s.bundle(budget)
	if err != nil || len(text) <= budget || s.sentences == nil {
		return text, err
	}
	taken := 0
	for _, file := range s.sentenceFiles() {
		taken += base64.StdEncoding.EncodedLen(len(file.Gzip))
	}
	room := max(budget-(len(text)-taken), leastForSentences)
	cut := s.sentences.Cut(base64.StdEncoding.DecodedLen(room), store.Bytes, "to keep this file small")
	if cut == s.sentences {
		return text, nil
	}
	s.sentences = cut
	return s.bundle(budget) // The pages lose their links to what is gone.
}

// bundle returns the file, and packs it more tightly if it is over the budget.
func (s *site) bundle(budget int) (text []byte, err error) {
	b := &bundle{site: s, articles: make([]*article, len(s.leaves))}
	if err := par.Try(len(s.leaves), b.render); err != nil {
		return nil, err
	}
	if b.packs, err = s.figureAttachments(); err != nil {
		return nil, err
	}
	b.packs = slices.Concat(b.packs, s.sentenceFiles(), s.compareFiles())
	b.addAssets()
	if err := b.packDownloads(); err != nil {
		return nil, err
	}
	if text, err = b.text(); err != nil || len(text) <= budget {
		return text, err
	}
	if err := b.packSubPages(); err != nil {
		return nil, err
	}
	return b.text()
}

func (b *bundle) render(i int) (err error) {
	b.articles[i], err = b.article(b.leaves[i])
	return err
}

func (b *bundle) text() ([]byte, error) {
	inline := b.inline
	for _, a := range slices.Concat(b.packs, b.report.Attachments) {
		inline.Packs = append(inline.Packs, newPack(a))
	}
	file := b.shell(nil, list.Without(b.articles, func(a *article) bool { return a == nil })...)
	file.Inline = &inline
	return b.execute(file)
}

// addAssets inlines the styles and the common script. The other scripts are
// packed, and run once all pages are there.
func (b *bundle) addAssets() {
	needs := b.assets()
	files := assetFiles(needs)
	styles, scripts := splitAssets(needs)
	b.inline.Style, b.inline.Script = template.CSS(files[siteStyle]), template.JS(files[siteScript])
	for _, name := range styles {
		b.inline.Style += template.CSS(files[name])
	}
	b.packs = append(b.packs, page.AttachTightly("_assets/pages.js", string(joined(scripts...))))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(name, "third_party/") {
			b.packs = append(b.packs, page.AttachTightly("_assets/"+name, string(files[name])))
		}
	}
}

// packDownloads compresses the downloads together, as they are much alike: the
// text files in one attachment, and the PDFs in another.
func (b *bundle) packDownloads() error {
	var mutex sync.Mutex
	texts, pdfs := map[string]string{}, map[string][]byte{}
	err := b.writeDownloads(func(name string, data []byte) error {
		mutex.Lock()
		defer mutex.Unlock()
		if strings.HasSuffix(name, ".pdf") {
			pdfs[name] = data
		} else {
			texts[name] = string(data)
		}
		return nil
	})
	b.packs = append(b.packs, page.AttachTightly("_texts", texts))
	b.packs = append(b.packs, packPDFs(pdfs)...)
	return err
}

// packSubPages moves every page that has a subject, or is large, into one attachment. The Overview stays.
func (b *bundle) packSubPages() error {
	var pages strings.Builder
	for i, l := range b.leaves {
		if l.Subject == "" && (l.Kind == page.Overview || b.articles[i].size() <= maxUnpacked) {
			continue
		}
		if err := b.templates.ExecuteTemplate(&pages, "article", b.articles[i]); err != nil {
			return err
		}
		b.articles[i], b.inline.Packed = nil, true
	}
	b.packs = append(b.packs, page.AttachTightly("_pages", pages.String()))
	return nil
}
