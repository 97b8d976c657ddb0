package compare

// A Metric is a score from 0 to 100: the F1 of the Counts of some sentences,
// summed. Each is declared once, beside the code that counts it, and is known
// by its address.
type Metric struct {
	Name    string // in manifests, on the command line and in results.tsv
	Title   string // for the head of a column
	Meaning string // one phrase, without a full stop
	Sum     Summation
	Role    Role

	// Common says that parsers of every kind can have the metric, so that it
	// ranks them together.
	Common bool

	// ReadsTags says that it depends on the tags of a tree, so that an output
	// gains where the gold's tags stand in for its own.
	ReadsTags bool

	// Row says where the metric stands in results.tsv, if not in the usual place.
	Row Row
}

func (m *Metric) String() string { return m.Name }

// A Summation says what the counts of a metric mean.
type Summation int

const (
	// Matches are items that the gold and the parse may have in different
	// numbers, so that precision and recall differ.
	Matches Summation = iota
	// A Share is right cases among all cases, such as complete sentences.
	Share
	// A Mean is over sentences. Its counts come from Fraction, and are not shown.
	Mean
)

// A Role says how prominent a metric is.
type Role int

const (
	// A Ranked metric has a column in the tables of scores, and a ranking with tests.
	Ranked Role = iota
	// A Headline metric also stands on the leaderboard.
	Headline
	// A Tally is only counted, for the code that asks for it by name.
	Tally
)

// A Row names a metric's rows in results.tsv. An empty field has its default.
type Row struct {
	Analysis string // by default, that of the parser's Kind
	Item     string // by default, the metric's name
	Score    string // what the score is called; by default "f1"
	Correct  string // what Counts.Correct is called; by default "correct"
}
