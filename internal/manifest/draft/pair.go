package draft

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
)

// pair finds each output's corpus: the one whose id is in its path, or else
// the one whose text it starts with.
func pair(corpora []*corpus, parses []*file) (problems problem.List) {
	const leastLikeness = 0.4
	prints := sync.OnceValue(func() (prints []fingerprint) {
		for _, c := range corpora {
			prints = append(prints, c.files()[0].fingerprint())
		}
		return prints
	})
	var strangers []*file
	for _, f := range parses {
		f.pattern, f.family = f.name, f.name
		if f.pairByName(corpora); f.corpus != nil {
			continue
		}
		if len(corpora) == 1 && (f.depth == 0 || f.format == format.NBest) {
			f.corpus = corpora[0]
			if own := f.fingerprint(); len(own) > 0 && own.likeness(prints()[0]) < leastLikeness {
				strangers = append(strangers, f)
			}
			continue
		}
		own, best := f.fingerprint(), leastLikeness
		for i, gold := range prints() {
			if likeness := own.likeness(gold); likeness > best {
				f.corpus, best = corpora[i], likeness
			}
		}
		if f.corpus == nil && f.depth == 0 {
			problems = append(problems, problem.Problem{File: f.path, Cause: "neither its name nor its text is that of a gold file", Fix: "leave it out, or give its gold"})
		} else if f.corpus == nil {
			problems = append(problems, leftOut(f, "its text is that of no gold file"))
		}
	}
	if len(strangers) > 0 {
		problems = append(problems, problem.Problem{
			Severity: problem.Warning, File: strangers[0].path,
			Cause: fmt.Sprintf("%d output(s), from this one on, do not start with the text of %s", len(strangers), corpora[0].files()[0].path),
			Fix:   "only the first argument is gold, so name the folder of a gold that is in several files",
		})
	}
	joinFolders(parses)
	return problems
}

// pairByName takes the longest id that is a whole part of the file's name, or of a folder just above it.
func (f *file) pairByName(corpora []*corpus) {
	segments := strings.Split(f.name, "/")
	own := max(0, len(segments)-max(2, f.depth))
	tail := strings.Join(segments[own:], "/")
	for _, c := range corpora {
		if pattern := replacePart(tail, c.id, placeholder); pattern != tail && (f.corpus == nil || len(c.id) > len(f.corpus.id)) {
			f.corpus, f.pattern = c, path.Join(strings.TrimSuffix(f.name, tail), pattern)
			f.family = f.pattern
		}
	}
}

// joinFolders gives one family to the outputs in a folder if their names do not
// tell their corpora, and each is for a different one.
func joinFolders(parses []*file) {
	folders := map[string][]*file{}
	for _, f := range parses {
		if f.corpus != nil && f.pattern == f.name {
			folders[path.Dir(f.name)] = append(folders[path.Dir(f.name)], f)
		}
	}
	for dir, files := range folders {
		corpora := map[*corpus]bool{}
		for _, f := range files {
			corpora[f.corpus] = true
		}
		if len(files) > 1 && len(corpora) == len(files) {
			for _, f := range files {
				f.family = dir
			}
		}
	}
}

// joined makes one corpus of a folder of gold files, such as a section of the
// Penn Treebank, if the outputs start with the first file and run on through the others.
func joined(corpora []*corpus, parses []*file) []*corpus {
	first, output := corpora[0], parses[slices.IndexFunc(parses, func(f *file) bool { return f.format != format.NBest })]
	if len(corpora) == 1 || slices.ContainsFunc(parses, func(f *file) bool { return f.corpus != first }) {
		return corpora
	}
	folder := path.Dir(first.files()[0].name)
	for lastFile := corpora[len(corpora)-1].files()[0].name; folder != path.Dir(folder) && !strings.HasPrefix(lastFile, folder+"/"); {
		folder = path.Dir(folder)
	}
	whole := corpus{id: shortNames([][]string{nameParts(folder)}, "test")[0]}
	for _, c := range corpora {
		whole.trees, whole.dependencies = append(whole.trees, c.trees...), append(whole.dependencies, c.dependencies...)
	}
	if sentences(output) <= (sentences(*first.gold(output)...)+sentences(*whole.gold(output)...))/2 || len(*whole.gold(output)) == 0 {
		return corpora
	}
	*first = whole
	return corpora[:1]
}
