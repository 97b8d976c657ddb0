package site

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"html/template"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/site/folder"
	"github.com/corral/corral/internal/site/markup"
	"github.com/corral/corral/internal/site/prose"
)

// A reportFile is a download that covers the whole report.
type reportFile struct {
	name, about string
	content     func(*page.Report) []byte
}

var reportFiles = []reportFile{
	{"results.tsv", "Every reported number, one to a row, unrounded.", func(r *page.Report) []byte { return export.Results(r.Results) }},
	{"numbers.tex", "The headline numbers as LaTeX macros.", func(r *page.Report) []byte { return export.Macros(r.Numbers) }},
	{"methods.bib", "BibTeX entries for the methods used.", func(r *page.Report) []byte { return export.BibTeX(r.Methods) }},
}

// writeDownloads puts every file that the pages offer.
func (s *site) writeDownloads(put folder.Put) error {
	return par.Try(len(reportFiles)+len(s.exhibits), func(i int) error {
		if i < len(reportFiles) {
			return put("data/"+reportFiles[i].name, reportFiles[i].content(s.report))
		}
		e := s.exhibits[i-len(reportFiles)]
		files, err := e.export()
		for n, f := range e.forms() {
			if err == nil {
				err = put(e.file(f), files[n])
			}
		}
		return err
	})
}

func (s *site) filesOf(e *exhibit) []markup.Download {
	var files []markup.Download
	for _, f := range e.forms() {
		files = append(files, markup.Download{Label: f.Label, Href: s.fileHref(e.file(f))})
	}
	return files
}

// downloadsView lists all downloads: those of the whole report, then those of each page.
type downloadsView struct {
	Anchor string // of its folds; no other anchor starts with an underscore
	Files  []describedFile
	Pages  []pageFiles
}

type describedFile struct {
	markup.Download
	About string
}

type pageFiles struct {
	Name, Title string
	Count       int
	Items       template.HTML
}

func (s *site) downloads(on *leaf) downloadsView {
	view := downloadsView{Anchor: s.elementID(on, "_files")}
	for _, f := range reportFiles {
		view.Files = append(view.Files, describedFile{markup.Download{Label: f.name, Href: s.fileHref("data/" + f.name)}, f.about})
	}
	for exhibits := range list.Runs(s.exhibits, func(e *exhibit) *leaf { return e.home }) {
		var items strings.Builder
		for _, e := range exhibits {
			s.writeDownloadItem(&items, e)
		}
		home := exhibits[0].home
		view.Pages = append(view.Pages, pageFiles{home.name, home.Title, len(exhibits), template.HTML(items.String())})
	}
	return view
}

// writeDownloadItem writes by hand, as there may be ten thousand. Only the title is the user's text.
func (s *site) writeDownloadItem(out *strings.Builder, e *exhibit) {
	markup.WriteAll(out, `<li><a href="`, s.address(e.home, e.home.places[e]), `">`, template.HTMLEscapeString(cmp.Or(e.title, e.name)),
		"</a> <code>", e.kind, " ", e.name, "</code> ", markup.Files(s.filesOf(e)), "</li>\n")
}

// packPDFs returns the PDFs of the single file end to end, and where each starts and ends.
// Most of each is the same font, which then compresses to almost nothing.
func packPDFs(pdfs map[string][]byte) []page.Attachment {
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // The level is valid.
	places, end := map[string][2]int{}, 0
	for _, name := range slices.Sorted(maps.Keys(pdfs)) {
		size, _ := zip.Write(pdfs[name]) // A bytes.Buffer cannot fail.
		places[name] = [2]int{end, end + size}
		end += size
	}
	_ = zip.Close()
	return []page.Attachment{page.AttachTightly("_pdfs", places), {Name: "_pdf-bytes", Gzip: packed.Bytes()}}
}

// imageFile names an image by its content, so that its own name and folder stay private.
func imageFile(image prose.Image) string {
	extension := strings.TrimSuffix(strings.TrimPrefix(image.Type, "image/"), "+xml")
	return assetAddress("images/image."+extension, image.Data)
}

func (s *site) imageSource(image prose.Image) string {
	if s.single {
		return "data:" + image.Type + ";base64," + base64.StdEncoding.EncodeToString(image.Data)
	}
	return imageFile(image)
}

func (s *site) writeImages(put folder.Put) error {
	for image := range s.images() {
		if err := put(imageFile(image), image.Data); err != nil {
			return err
		}
	}
	return nil
}

// images yields the local images of all the Markdown.
func (s *site) images() iter.Seq[prose.Image] {
	return func(yield func(prose.Image) bool) {
		for _, l := range s.leaves {
			for _, d := range l.documents {
				for _, image := range d.Images {
					if !yield(image) {
						return
					}
				}
			}
		}
	}
}
