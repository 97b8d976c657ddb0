package methods

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
)

// An input is a data file as it lies on disk.
type input struct {
	name, checksum string // no checksum if the file cannot be read
	size           int
}

// readInputs takes the checksum of every data file that the manifest names.
func readInputs(m *manifest.Manifest) []input {
	files := []manifest.File{m.Scoring.Prm, m.Scoring.HeadRules}
	for _, c := range m.Corpora {
		files = slices.Concat(files, c.Trees, c.Dependencies)
	}
	for _, f := range m.Frameworks {
		files = slices.AppendSeq(slices.Concat(files, f.Source, f.Target), maps.Values(f.Gold))
	}
	for _, p := range m.Parsers {
		for _, runs := range p.Outputs {
			files = append(files, runs...)
		}
		files = slices.AppendSeq(files, maps.Values(p.NBest))
	}
	slices.SortFunc(files, func(a, b manifest.File) int { return strings.Compare(a.Path, b.Path) })
	inputs := par.Map(slices.Compact(files), func(file manifest.File) input {
		f, err := os.Open(file.Path)
		if err != nil {
			return input{}
		}
		defer f.Close()
		hash := sha256.New()
		size, err := io.Copy(hash, f)
		if err != nil {
			return input{}
		}
		return input{file.Name, hex.EncodeToString(hash.Sum(nil)), int(size)}
	})
	slices.SortFunc(inputs, func(a, b input) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.checksum, b.checksum)) })
	return slices.DeleteFunc(inputs, func(in input) bool { return in.checksum == "" })
}

func inputBlocks(inputs []input) []page.Block {
	table := &page.Table{
		ID: "input-files", Title: "Input files",
		Caption: page.Textf("Each file as it lies on disk; %v prints the same checksum.", page.As(page.Code, "sha256sum")),
		Columns: []page.Column{{Title: "File"}, {Title: "Bytes", Format: page.Count}, {Title: "SHA-256"}},
	}
	for _, in := range inputs {
		table.Add(page.Str(in.name), page.Num(in.size), page.Str(in.checksum))
	}
	return foldIfLong("Checksums of "+page.Counted(len(inputs), "file", "files"), table)
}
