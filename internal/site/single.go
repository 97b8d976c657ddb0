package site

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/site/folder"
)

// SingleFileBudget is the size in bytes up to which a single file is easy to send and quick to open.
const SingleFileBudget = 10_000_000

// generator marks a file as ours, and so as safe to replace.
const generator = `<meta name="generator" content="Corral">`

// inlineAssets is all that the site keeps in other files.
type inlineAssets struct {
	Style        template.CSS
	Script, Late template.JS // before and after the pages
	Packs        []pack
}

// A pack is an attachment in the page.
type pack struct {
	Name   string
	Base64 template.HTML
}

// WriteFile writes the whole report as one HTML file, and returns its size.
// It replaces no file but an earlier report.
func WriteFile(path string, r *page.Report, options Options) (size int, err error) {
	s, err := newSite(r, options, true)
	if err != nil {
		return 0, err
	}
	articles := make([]*article, len(s.leaves))
	if err := par.Try(len(articles), func(i int) (err error) {
		articles[i], err = s.article(s.leaves[i])
		return err
	}); err != nil {
		return 0, err
	}
	file := s.shell(nil, articles...)
	if file.Inline, err = s.inline(articles); err != nil {
		return 0, err
	}
	text, err := s.execute(file)
	if err != nil {
		return 0, err
	}
	return len(text), folder.ReplaceFile(path, text, func(head []byte) bool { return bytes.Contains(head, []byte(generator)) })
}

func (s *site) inline(articles []*article) (*inlineAssets, error) {
	var needs []string
	for _, a := range articles {
		needs = append(needs, a.assets...)
	}
	files := assetFiles(needs)
	styles, scripts := splitAssets(needs)
	in := &inlineAssets{Style: template.CSS(files[siteStyle]), Script: inlineScript(files[siteScript])}
	for _, name := range styles {
		in.Style += template.CSS(files[name])
	}
	for _, name := range scripts {
		in.Late += inlineScript(files[name]) + ";\n"
	}
	attachments, err := s.packDownloads()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(name, "third_party/") {
			attachments = append(attachments, page.Attach("_assets/"+name, string(files[name])))
		}
	}
	for _, a := range append(attachments, s.report.Attachments...) {
		in.Packs = append(in.Packs, pack{a.Name, template.HTML(base64.StdEncoding.EncodeToString(a.Gzip))})
	}
	return in, err
}

// inlineScript keeps a script from ending its own element.
func inlineScript(script []byte) template.JS {
	return template.JS(strings.NewReplacer("</script", `<\/script`, "<!--", `<\!--`).Replace(string(script)))
}

// packDownloads compresses the downloads together, as they are much alike: the
// text files in one attachment, and the PDFs, which JSON holds as base64, in another.
func (s *site) packDownloads() ([]page.Attachment, error) {
	var mutex sync.Mutex
	texts, pdfs := map[string]string{}, map[string][]byte{}
	err := s.writeDownloads(func(name string, data []byte) error {
		mutex.Lock()
		defer mutex.Unlock()
		if strings.HasSuffix(name, ".pdf") {
			pdfs[name] = data
		} else {
			texts[name] = string(data)
		}
		return nil
	})
	return []page.Attachment{page.Attach("_texts", texts), page.Attach("_pdfs", pdfs)}, err
}
