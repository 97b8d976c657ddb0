package draft

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/problem"
)

// leastSimilarity is how alike the starts of two files must be to hold the same text.
const leastSimilarity = 0.4

// matchCorpora finds each output's corpus: the one whose id is in its path, or else
// the one whose text it starts with.
func matchCorpora(corpora []*corpus, parses []*file) (problems problem.List) {
	golds := sync.OnceValue(func() []fingerprint {
		return list.Map(corpora, func(c *corpus) fingerprint { return c.files()[0].fingerprint() })
	})
	var doubtful []*file // those that are taken for the only corpus, though their text is another
	for _, f := range parses {
		f.matchByName(corpora)
		if f.corpus != nil {
			continue
		}
		own, best := f.fingerprint(), leastSimilarity
		for i, gold := range golds() {
			similarity := own.similarity(gold)
			if similarity > best {
				f.corpus, best = corpora[i], similarity
			}
		}
		switch {
		case f.corpus != nil:
		case len(corpora) == 1 && (f.depth == 0 || f.isNBest()):
			f.corpus = corpora[0]
			if len(own) > 0 && own.similarity(golds()[0]) < leastSimilarity {
				doubtful = append(doubtful, f)
			}
		case f.depth == 0:
			const cause, fix = "neither its name nor its text is that of a gold file", "leave it out, or give its gold"
			problems = append(problems, problem.Problem{File: f.path, Cause: cause, Fix: fix})
		default:
			problems = append(problems, leftOut(f, "its text is that of no gold file"))
		}
	}
	if len(doubtful) > 0 {
		gold := corpora[0].files()[0].path
		problems = append(problems, problem.Problem{
			Severity: problem.Warning, File: doubtful[0].path,
			Cause: fmt.Sprintf("%d output(s), from this one on, do not start with the text of %s", len(doubtful), gold),
			Fix:   "only the first argument is gold, so name the folder of a gold that is in several files",
		})
	}
	groupByFolder(parses)
	return problems
}

// matchByName takes the longest id that is a whole part of the file's name, or of a folder just above it.
func (f *file) matchByName(corpora []*corpus) {
	segments := strings.Split(f.name, "/")
	own := max(0, len(segments)-max(2, f.depth))
	tail := strings.Join(segments[own:], "/")
	f.pattern = f.name
	for _, c := range corpora {
		pattern := replacePart(tail, c.id, placeholder)
		if pattern != tail && (f.corpus == nil || len(c.id) > len(f.corpus.id)) {
			f.corpus, f.pattern = c, path.Join(strings.TrimSuffix(f.name, tail), pattern)
		}
	}
	f.group = f.pattern
}

// groupByFolder makes one group of the outputs in a folder if their names do not
// tell their corpora, and each is for a different one.
func groupByFolder(parses []*file) {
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
				f.group = dir
			}
		}
	}
}

// joinedIfOne makes one corpus of a folder of gold files, such as a section of the
// Penn Treebank, if the outputs start with the first file and run on through the others.
func joinedIfOne(corpora []*corpus, parses []*file) []*corpus {
	first := corpora[0]
	if len(corpora) == 1 || !list.All(parses, func(f *file) bool { return f.corpus == first }) {
		return corpora
	}
	folder, lastFile := path.Dir(first.files()[0].name), corpora[len(corpora)-1].files()[0].name
	for folder != path.Dir(folder) && !strings.HasPrefix(lastFile, folder+"/") {
		folder = path.Dir(folder)
	}
	whole := corpus{id: shortNames([][]string{nameParts(folder)}, "test")[0]}
	for _, c := range corpora {
		whole.trees = append(whole.trees, c.trees...)
		whole.dependencies = append(whole.dependencies, c.dependencies...)
	}
	output := list.Without(parses, (*file).isNBest)[0]
	ofFirst, ofAll := *first.gold(output), *whole.gold(output)
	if len(ofAll) == 0 || sentences(output) <= (sentences(ofFirst...)+sentences(ofAll...))/2 {
		return corpora
	}
	*first = whole
	return corpora[:1]
}
