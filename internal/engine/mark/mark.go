// Package mark names the things that tables count in a parse.
//
// A table links a count to the Sentences page with the key of a mark, and the engine
// there turns the key back into a filter. A key is a kind, and for most kinds a colon
// and an argument: "error:pp". Keys stand in addresses that people keep, so they must not change.
package mark

import (
	"strings"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/compare/mistake"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/tree"
)

// Failed marks a sentence without a parse, in any structure.
const (
	Failed      = "failed"
	FailedTitle = "Failed parse"
)

// LeftOut marks a sentence that evalb does not score.
const LeftOut = "evalb"

// Fault returns the key of the parses with a fault of form.
func Fault(v align.Validity) string { return "fault:" + v.String() }

// Written starts the key of a note that is no mark: the rest is what the parser wrote for a faulty parse.
const Written = "written:"

// A Kind is the first part of a key.
type Kind string

// The kinds of mark on trees.
const (
	ErrorKind   Kind = "error"   // a step of the repair, by its type
	LabelKind   Kind = "label"   // an extra or missing bracket, by its label
	SpanKind    Kind = "span"    // the same, by the name of its range in bracket.SpanLengths
	GapsKind    Kind = "gaps"    // the same, by the name of its range in gaps.Ranges, or AnyGaps
	MissedKind  Kind = "missed"  // a span of the gold that the parse lacks under any label, by the gold's label
	SurfaceKind Kind = "bracket" // see Surface
)

// The kinds of mark on dependencies.
const (
	ArcKind       Kind = "arc"       // a wrong word, by its kind of error
	RecallKind    Kind = "recall"    // a gold arc that was not found, by an axis and a bucket of it
	PrecisionKind Kind = "precision" // a wrong arc of the parse, likewise
	F1Kind        Kind = "f1"        // both of these
	RelationKind  Kind = "relation"  // a confusion of two relations
	TagKind       Kind = "tag"       // a confusion of two tags
	MistakeKind   Kind = "mistake"   // a wrong head, by its mistake.Type
)

// Of returns the key with the given argument.
func (k Kind) Of(argument string) string { return string(k) + ":" + argument }

// Split takes a key apart.
func Split(key string) (kind Kind, argument string) {
	before, argument, _ := strings.Cut(key, ":")
	return Kind(before), argument
}

// AnyGaps is the argument of GapsKind for all brackets with a gap.
const AnyGaps = "any"

// All is the argument of ErrorKind and ArcKind for the errors of every type.
const All = "all"

// Error returns the key of a type of bracket error.
func Error(t repair.Type) string { return ErrorKind.Of(string(t)) }

// Arc returns the key of a kind of dependency error.
func Arc(kind factor.Kind) string { return ArcKind.Of(factor.Descriptions[kind].Key) }

// An Axis is a way to break arcs down: by a factor, by relation or by the dependent's gold tag.
type Axis struct {
	ID   string // in keys, in the ids of tables and in results.tsv
	Name string // in running text
}

// The axes.
var (
	Factors = [factor.Factors]Axis{
		factor.SentenceLength:  {"sentence-length", "sentence length"},
		factor.ArcLength:       {"arc-length", "arc length"},
		factor.Depth:           {"depth", "depth"},
		factor.Siblings:        {"siblings", "number of siblings"},
		factor.NonProjectivity: {"non-projectivity", "non-projectivity"},
	}
	ByRelation = Axis{"relation", "relation"}
	ByTag      = Axis{"tag", "tag"}
)

// NoLabel is the bucket of the arcs without a relation or a tag.
const NoLabel = "_"

// In returns the key of RecallKind, PrecisionKind or F1Kind for one bucket of an axis.
func (k Kind) In(axis Axis, bucket string) string { return k.Of(axis.ID + ":" + bucket) }

// Confusing returns the key of RelationKind or TagKind for a confusion.
func (k Kind) Confusing(c factor.Confusion) string { return k.Of(inPlaceOf(c.Parsed, c.Gold)) }

func inPlaceOf(parsed, gold tree.Sym) string { return parsed.String() + " for " + gold.String() }

// ParseConfusion reads the argument of a key that Confusing has made.
func ParseConfusion(argument string) (c factor.Confusion, ok bool) {
	parsed, gold, ok := strings.Cut(argument, " for ")
	return factor.Confusion{Gold: tree.Intern(gold), Parsed: tree.Intern(parsed)}, ok
}

// Mistake returns the key of a type of wrong head. Beside a second parser, it
// marks only the words on which that one does not make the same mistake.
func Mistake(t mistake.Type) string { return MistakeKind.Of(t.String()) }

// ParseMistake reads the argument of a key that Mistake has made.
func ParseMistake(argument string) (t mistake.Type, ok bool) {
	tags := strings.Split(argument, " ")
	if len(tags) != 3 {
		return t, false
	}
	return mistake.Type{Dependent: tree.Intern(tags[0]), Correct: tree.Intern(tags[1]), Chosen: tree.Intern(tags[2])}, true
}

// MistakeTitle puts a type of wrong head into words.
func MistakeTitle(t mistake.Type) string {
	attached := t.Dependent.String() + " attached to "
	if t.Chosen == t.Correct {
		return attached + "the wrong " + t.Correct.String()
	}
	return attached + t.Chosen.String() + " instead of " + t.Correct.String()
}
