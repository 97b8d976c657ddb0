package study

import (
	"regexp"
	"strings"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/tree"
)

// maskLabels takes the corpus's words out of labels that outputs build from
// them, such as NP[dog] and prep_of, since pages show labels. It runs after
// scoring, and leaves the gold's labels whole, so no count changes.
func (d *Data) maskLabels() {
	mask := d.labelMask()
	for _, o := range d.Outputs {
		if o == nil {
			continue
		}
		for _, t := range o.Trees {
			for i := 1; i < len(t.Nodes); i++ {
				t.Nodes[i].Label = mask.Of(t.Nodes[i].Label)
			}
			for i, tag := range t.Tags {
				t.Tags[i] = mask.Of(tag)
			}
		}
		for _, pair := range o.Pairs {
			for _, words := range [][]tree.Word{pair.Parse, pair.Stray} {
				for i := range words {
					w := &words[i]
					w.Relation, w.Tag, w.FineTag = mask.Of(w.Relation), mask.Of(w.Tag), mask.Of(w.FineTag)
				}
			}
		}
	}
}

// labelMask replaces each run of letters that is in a word of the gold, and in none of its labels.
func (d *Data) labelMask() *tree.Mapping {
	letters := regexp.MustCompile(`[\pL\pM\pN]+`)
	words, labels := d.vocabulary()
	secret := map[string]bool{}
	for word := range words {
		for _, run := range letters.FindAllString(word.String(), -1) {
			secret[run], secret[strings.ToLower(run)] = true, true
		}
	}
	for label := range labels {
		for _, run := range letters.FindAllString(label.String(), -1) {
			delete(secret, run)
		}
	}
	return tree.NewMapping(func(label string) string {
		if attach.UniversalRelations.Has(tree.Intern(label)) {
			return label
		}
		return letters.ReplaceAllStringFunc(label, func(run string) string {
			if secret[run] {
				return "…"
			}
			return run
		})
	})
}

// vocabulary returns the gold's words, and its labels, tags and relations.
func (d *Data) vocabulary() (words, labels map[tree.Sym]bool) {
	words, labels = map[tree.Sym]bool{}, map[tree.Sym]bool{}
	if d.Treebank != nil {
		for _, t := range d.Treebank.Trees {
			for i, word := range t.Words {
				words[word], labels[t.Tags[i]] = true, true
			}
			for _, n := range t.Nodes {
				labels[n.Label] = true
			}
		}
	}
	if d.Dependencies != nil {
		for _, s := range d.Dependencies.Sentences {
			for _, w := range s.Words {
				words[w.Form], labels[w.Relation], labels[w.Tag], labels[w.FineTag] = true, true, true, true
			}
		}
	}
	return words, labels
}
