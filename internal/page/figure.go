package page

// A Figure describes a chart. The one description gives the interactive chart,
// the static SVG and the PDF.
type Figure struct {
	ID      string
	Title   string
	Caption Text // how to read it
	Chart   Chart
	X, Y    Axis
	Series  []Series // the most important first; of many, the rest start hidden
}

// Chart is a kind of chart.
type Chart int

const (
	Lines   Chart = iota // points joined in order
	Bars                 // grouped bars over X.Categories
	Ranked               // one row for each of X.Categories, from the top, with a dot and its interval
	Scatter              // labelled points; a series may be joined
)

// An Axis is numeric, or a list of categories.
type Axis struct {
	Title      string
	Categories []string // if set, Point.X is an index into it
	Log        bool
	Format     Format
}

// A Series is one line, set of bars or family of points.
type Series struct {
	Name   string
	Points []Point // a category without data has no point
	Joined bool    // in a Scatter: draw a line through the points
	Guide  bool    // a dashed grey line without markers: a Pareto front, a reference level
}

// A Point is one value.
type Point struct {
	X, Y      float64
	Low, High float64 // a 95% interval of Y; none if both are 0
	Count     int     // how many items it rests on; 0 if not given
	Label     string  // printed beside the point in a Scatter
	Link      Link
}
