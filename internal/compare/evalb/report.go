package evalb

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/compare"
)

// This file holds the layout of evalb's report. Scripts find its numbers by their place and by these very words, so
// every space and misspelling counts.

const (
	rule    = "============================================================================\n"
	heading = "  Sent.                        Matched  Bracket   Cross        Correct Tag\n" +
		" ID  Len.  Stat. Recal  Prec.  Bracket gold test Bracket Words  Tags Accracy\n" + rule
)

// appendRow appends the report's row for the sentence on the given line. It does without package fmt, which would
// take a quarter of a run's time.
func appendRow(row []byte, number int, s Sentence) []byte {
	row = appendCount(row, "", 4, number)
	row = appendCount(row, "  ", 3, s.Length)
	row = appendCount(row, "    ", 1, int(s.Status))
	row = appendPercent(row, "  ", s.Labelled.Recall())
	row = appendPercent(row, " ", s.Labelled.Precision())
	row = appendCount(row, "   ", 3, s.Labelled.Correct)
	row = appendCount(row, "    ", 3, s.Labelled.Gold)
	row = appendCount(row, "  ", 3, s.Labelled.Predicted)
	row = appendCount(row, "    ", 3, s.Crossing)
	row = appendCount(row, "   ", 4, s.Tags.Gold)
	row = appendCount(row, "  ", 4, s.Tags.Correct)
	row = appendPercent(row, "   ", s.Tags.Recall())
	return append(row, '\n')
}

func appendCount(row []byte, gap string, width, count int) []byte {
	var digits [24]byte
	return appendAligned(row, gap, width, strconv.AppendInt(digits[:0], int64(count), 10))
}

func appendPercent(row []byte, gap string, percent float64) []byte {
	var digits [24]byte
	return appendAligned(row, gap, 6, strconv.AppendFloat(digits[:0], percent, 'f', 2, 64))
}

// appendAligned appends the gap, and then text at the right of a column of the given width.
func appendAligned(row []byte, gap string, width int, text []byte) []byte {
	row = append(row, gap...)
	for range width - len(text) {
		row = append(row, ' ')
	}
	return append(row, text...)
}

// totals are the sums over a set of sentences.
type totals struct {
	valid, errors, skipped int // sentences

	// The rest are sums over the valid sentences.
	brackets, tags                  compare.Counts
	crossing                        int // brackets
	complete, noCrossing, twoOrLess int // sentences
}

func (t *totals) add(s Sentence) {
	switch s.Status {
	case Valid:
		t.valid++
		t.brackets.Add(s.Labelled)
		t.tags.Add(s.Tags)
		t.crossing += s.Crossing
		t.complete += compare.One(s.Complete())
		t.noCrossing += compare.One(s.Crossing == 0)
		t.twoOrLess += compare.One(s.Crossing <= 2)
	case Mismatch:
		t.errors++
	case Skipped:
		t.skipped++
	}
}

// writeEnd writes what follows the rows of the sentences: the row of totals, and the summaries of all sentences and of
// the short ones.
func writeEnd(w io.Writer, all, short totals, cutoff int) {
	brackets, tags := all.brackets, all.tags
	fmt.Fprint(w, rule)
	if brackets.Gold > 0 && brackets.Predicted > 0 {
		fmt.Fprintf(w, "%22.2f %6.2f %6d %5d %5d  %5d", brackets.Recall(), brackets.Precision(),
			brackets.Correct, brackets.Gold, brackets.Predicted, all.crossing)
	}
	fmt.Fprintf(w, "  %5d %5d   %6.2f\n", tags.Gold, tags.Correct, tags.Recall())
	fmt.Fprint(w, "=== Summary ===\n")
	all.write(w, "All")
	short.write(w, fmt.Sprintf("len<=%d", cutoff))
}

func (t totals) write(w io.Writer, title string) {
	count := func(name string, n int) { fmt.Fprintf(w, "%-25s = %6d\n", name, n) }
	score := func(name string, x float64) {
		// The C library of Linux prints the quotient of two zeros as -nan.
		text := strings.Replace(fmt.Sprintf("%.2f", x), "NaN", "-nan", 1)
		fmt.Fprintf(w, "%-25s = %6s\n", name, text)
	}
	recall, precision := t.brackets.Recall(), t.brackets.Precision()

	fmt.Fprintf(w, "\n-- %s --\n", title)
	count("Number of sentence", t.valid+t.errors+t.skipped)
	count("Number of Error sentence", t.errors)
	count("Number of Skip  sentence", t.skipped)
	count("Number of Valid sentence", t.valid)
	score("Bracketing Recall", recall)
	score("Bracketing Precision", precision)
	score("Bracketing FMeasure", 2*precision*recall/(precision+recall))
	score("Complete match", compare.Percent(t.complete, t.valid))
	score("Average crossing", float64(t.crossing)/float64(max(t.valid, 1)))
	score("No crossing", compare.Percent(t.noCrossing, t.valid))
	score("2 or less crossing", compare.Percent(t.twoOrLess, t.valid))
	score("Tagging accuracy", t.tags.Recall())
}
