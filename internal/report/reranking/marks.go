package reranking

import (
	"fmt"

	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
)

// An outcome is a way in which the reranker's choice can stand to its list.
type outcome struct {
	key, column, title string
	holds              func(*sentence) bool
}

var outcomes = [...]outcome{
	{"better", "Better", "The reranker beats the first stage", func(s *sentence) bool { return s.better }},
	{"worse", "Worse", "The first stage beats the reranker", func(s *sentence) bool { return s.worse }},
	{"beaten", "Not the best", "The list holds a better parse", func(s *sentence) bool { return s.beaten }},
	{"unlisted", "Not listed", "The output is not in the list", func(s *sentence) bool { return s.unlisted }},
}

func (o outcome) mark() string { return "reranking:" + o.key }

func markPrefix(depth int) string { return fmt.Sprintf("oracle-%d:", depth) }

// annotate marks how the output stands to its list, and the errors of each oracle's pick.
func (a *reranking) annotate(c explorer.Case) (notes explorer.Notes) {
	l := a.lists[c.Parser][c.Corpus]
	if l == nil {
		return notes
	}
	s := &l.sentences[c.Index]
	for _, o := range outcomes {
		if o.holds(s) {
			notes.Marks = append(notes.Marks, explorer.Mark{Key: o.mark(), Group: "Reranking", Title: o.title})
		}
	}
	for k, depth := range a.depths[c.Parser] {
		where := fmt.Sprintf(" in the best of %d candidates (the output is drawn)", depth)
		if depth == 1 {
			where = " in the first candidate (the output is drawn)"
		}
		for _, kind := range l.choice(k).types[c.Index] {
			mark := explorer.Mark{Key: markPrefix(depth) + profiles.Mark(kind), Title: kind.Title() + where}
			if kind == analysis.MarkFailed {
				mark = explorer.Mark{Key: markPrefix(depth) + analysis.MarkFailed, Title: "No parse" + where}
			}
			notes.Marks = append(notes.Marks, mark)
		}
	}
	return notes
}
