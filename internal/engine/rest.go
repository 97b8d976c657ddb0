package engine

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/tree"
)

// A stored gold holds what it takes to draw parses that are already lined up with it.
// Scoring a new file takes more, which this file calls the rest: the settings, the
// places that messages name, and the columns that no drawing shows. The rest holds no
// comment of the gold but the ids of its sentences.

// WriteRest returns the rest of a gold that is stored under the given options, or nil if its structure has none.
func WriteRest(gold structure.Gold, o Options) []byte {
	encoder := NewGoldEncoder(gold, o)
	if encoder == nil {
		return nil
	}
	var w store.Writer
	encoder.writeRest(&w, gold, o)
	return w.Bytes()
}

// Gold returns the gold of a loaded corpus on a kind's own scale, as it was when the site was built.
// Its problems were told then, and are not told again.
func (e *Engine) Gold(corpus int, scale string, rest []byte) structure.Gold {
	r := store.NewReader(rest)
	var from origin
	from.code(r.Coder())
	return e.layerOn(corpus, scale).readGold().readRest(r, from)
}

// An origin says how a gold was read. It starts the rest of every structure.
type origin struct {
	settings structure.Settings
	parts    align.Parts
	traits   format.Traits
}

func writeOrigin(w *store.Writer, gold structure.Gold, settings structure.Settings, parts align.Parts) {
	from := origin{settings, slices.Clone(parts), gold.Facts().Info.Traits()}
	for i, part := range parts { // The author's folders mean nothing to a reader, and may be private.
		from.parts[i].Name = part.Name[strings.LastIndexAny(part.Name, `/\`)+1:]
	}
	from.code(w.Coder())
}

func (o *origin) code(c store.Coder) {
	codeSettings(c, &o.settings)
	store.Each(c, &o.parts, func(part *align.Part) {
		c.Text(&part.Name)
		c.Number(&part.Start)
	})
	t := &o.traits
	c.Number(&t.Size)
	for _, texts := range []*[]string{&t.Phrases, &t.Tags, &t.Words, &t.Wrappers} {
		c.Texts(texts)
	}
	c.Flag(&t.SpacedWords)
	c.Flag(&t.Historical)
	c.Number(&t.Sampled)
	store.Each(c, &t.Predicted, func(s *tree.Sentence) {
		store.Each(c, &s.Words, func(w *tree.Word) {
			codeAsText(c, &w.Form)
			codeAsText(c, &w.Relation)
			store.Near(c, &w.Head, 0)
		})
	})
}

// codeAsText codes a symbol in full, and not by its number in the table.
func codeAsText(c store.Coder, s *tree.Sym) {
	text := s.String()
	c.Text(&text)
	if c.Reads() {
		*s = tree.Intern(text)
	}
}

// codeTreeRest codes what a tree holds beside its words, tags and nodes.
func codeTreeRest(c store.Coder, count int, at func(int) *tree.Tree) {
	line := 0
	for i := range count {
		t := at(i)
		store.Near(c, &t.Line, line)
		store.Near(c, &t.Fault, 0)
		c.Flag(&t.Wrapped)
		line = t.Line
	}
}
