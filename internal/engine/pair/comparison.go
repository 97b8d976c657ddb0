package pair

import (
	"errors"
	"slices"

	"github.com/corral/corral/internal/compare/mistake"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/page"
)

// A Comparison sets two parsers side by side. Its tables stand at once, but for the
// tests that are not stored. Step runs those, a corpus at a time.
type Comparison struct {
	// Notice says why the metric is not the one that was asked for, or is "".
	Notice string

	catalog  *Catalog
	sides    [2]side // the better first
	chosen   place
	rankings []int // those that both have on the chosen scope, one for each metric

	tests    map[place]significance.Difference // the first side's score less the second's
	pending  []*pendingTest
	corpora  []int // those that the pending tests have yet to resample
	mistakes []mistake.Row
}

// A place is a ranking on a scope, by their indexes in the catalog.
type place struct{ ranking, scope int }

// A side is one of the two parsers.
type side struct {
	*Parser
	*Results
	index int // in the catalog
}

// Compare starts the comparison for a choice that is complete and has been checked.
// It takes the results of the parsers A and B. The error says, in a sentence, why
// the two cannot be compared.
func (catalog *Catalog) Compare(choice Choice, a, b *Results) (*Comparison, error) {
	c := &Comparison{catalog: catalog, tests: map[place]significance.Difference{}}
	sideOf := func(id string, results *Results) side {
		index := catalog.Parser(id)
		return side{&catalog.Parsers[index], results, index}
	}
	c.sides = [2]side{sideOf(choice.A, a), sideOf(choice.B, b)}
	c.chosen.scope = max(0, catalog.Scope(choice.Corpus))
	err := c.chooseRanking(choice.Metric)
	if err != nil {
		return nil, err
	}
	first, second := c.sides[0].score(c.chosen).Value, c.sides[1].score(c.chosen).Value
	if first < second || first == second && c.sides[0].index > c.sides[1].index {
		slices.Reverse(c.sides[:])
	}
	c.planTests()
	return c, nil
}

func (c *Comparison) bothHave(at place) bool {
	return c.sides[0].score(at).Known && c.sides[1].score(at).Known
}

// chooseRanking takes the named metric if both parsers have it, and otherwise the preferred one that they have.
func (c *Comparison) chooseRanking(metric string) error {
	all := c.catalog.Rankings
	named, preferred := -1, -1
	for i, r := range all {
		if !c.bothHave(place{i, c.chosen.scope}) {
			continue
		}
		isBetter := preferred < 0 || r.Field == all[preferred].Field && r.Preference < all[preferred].Preference
		if r.Preference > 0 && isBetter {
			preferred = i
		}
		if slices.ContainsFunc(c.rankings, func(other int) bool { return all[other].Metric == r.Metric }) {
			continue
		}
		c.rankings = append(c.rankings, i)
		if r.Metric == metric {
			named = i
		}
	}
	both, where := c.sides[0].Name+" and "+c.sides[1].Name, ""
	if c.chosen.scope > 0 {
		where = " " + c.scope().Words
	}
	switch {
	case named >= 0:
		c.chosen.ranking = named
		return nil
	case preferred >= 0:
		c.chosen.ranking = preferred
	case len(c.rankings) > 0:
		c.chosen.ranking = c.rankings[0]
	default:
		return errors.New(both + " have no metric in common" + where + ".")
	}
	if metric != "" {
		c.Notice = both + " do not both have " + c.catalog.metricTitle(metric) + where +
			", so they are compared by " + c.ranking().Title + "."
	}
	return nil
}

func (c *Comparison) ranking() *Ranking { return &c.catalog.Rankings[c.chosen.ranking] }

func (c *Comparison) scope() *Scope { return &c.catalog.Scopes[c.chosen.scope] }

func (c *Comparison) family(at place) *Family {
	return &c.catalog.Rankings[at.ranking].Families[at.scope]
}

// Field returns the id of the parsers among which the two are tested.
func (c *Comparison) Field() string { return c.ranking().Field }

// Choice returns the choice that names this comparison in full, with the better parser first.
func (c *Comparison) Choice() Choice {
	return Choice{c.sides[0].ID, c.sides[1].ID, c.ranking().Metric, c.scope().ID}
}

// Title names the two parsers.
func (c *Comparison) Title() string { return c.sides[0].Name + " against " + c.sides[1].Name }

// Names returns the two parsers' names, linked to their pages.
func (c *Comparison) Names() (names [2]page.Span) {
	for i, s := range c.sides {
		names[i] = page.To(page.Link{Page: page.Parser, Subject: s.ID}, s.Name)
	}
	return names
}

// Verdict says what the test shows, or is nil while that is pending.
func (c *Comparison) Verdict() page.Text {
	d, tested := c.tests[c.chosen]
	if !tested {
		return nil
	}
	names := c.Names()
	on := c.ranking().Title + ", " + c.family(c.chosen).Words
	if d.Real() {
		return page.Textf("%v is ahead of %v in %s, by %s.", names[0], names[1], on, page.MarginText(d))
	}
	adjustment, _ := c.adjustment(c.chosen)
	return page.Textf("%v and %v cannot be told apart in %s%s. The difference is %s.",
		names[0], names[1], on, page.AllowingFor(adjustment.Tests), page.MarginText(d))
}
