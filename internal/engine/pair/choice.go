package pair

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/corral/corral/internal/list"
)

// A Choice is the address of a view of the Compare page. An empty field leaves the choice to the page.
type Choice struct {
	A, B   string // the ids of two parsers, in either order
	Metric string // its name
	Corpus string // the id of a corpus or of an average
}

// ParseChoice reads an address as String writes it.
func ParseChoice(address string) Choice {
	values, _ := url.ParseQuery(address) // What cannot be read is left to the page.
	return Choice{values.Get("a"), values.Get("b"), values.Get("metric"), values.Get("corpus")}
}

// String returns the choice in the form of a URL's query string.
func (c Choice) String() string {
	var parts []string
	for _, field := range [][2]string{{"a", c.A}, {"b", c.B}, {"metric", c.Metric}, {"corpus", c.Corpus}} {
		if field[1] != "" {
			parts = append(parts, field[0]+"="+url.QueryEscape(field[1]))
		}
	}
	return strings.Join(parts, "&")
}

// Complete fills in the parsers that a choice leaves open, with the best that are of the other's kind.
func (c *Catalog) Complete(choice Choice) Choice {
	if choice.A == "" {
		choice.A = c.bestRival(choice.B)
	}
	if choice.B == "" {
		choice.B = c.bestRival(choice.A)
	}
	return choice
}

func (c *Catalog) bestRival(id string) string {
	rivals := list.Without(c.Parsers, func(p Parser) bool { return p.Reported || p.ID == id })
	known := c.Parser(id)
	return list.Prefer(rivals, func(p Parser) bool { return known >= 0 && p.Kind == c.Parsers[known].Kind })[0].ID
}

// Check returns an error that says, in whole sentences, all that is wrong with a complete choice.
func (c *Catalog) Check(choice Choice) error {
	var faults []string
	for _, id := range slices.Compact([]string{choice.A, choice.B}) {
		at := c.Parser(id)
		if at < 0 {
			faults = append(faults, "There is no parser “"+id+"”.")
		} else if c.Parsers[at].Reported {
			faults = append(faults, c.Parsers[at].Name+" has only published scores, which cannot be tested.")
		}
	}
	if choice.A == choice.B && faults == nil {
		faults = append(faults, "Choose two different parsers.")
	}
	if choice.Metric != "" && c.metricTitle(choice.Metric) == "" {
		faults = append(faults, "No parsers are ranked by a metric “"+choice.Metric+"”.")
	}
	if choice.Corpus != "" && c.Scope(choice.Corpus) < 0 {
		faults = append(faults, "There is no corpus or group “"+choice.Corpus+"”.")
	}
	if faults == nil {
		return nil
	}
	return errors.New(strings.Join(faults, " "))
}

// metricTitle returns "" for a metric that has no ranking.
func (c *Catalog) metricTitle(name string) string {
	for _, r := range c.Rankings {
		if r.Metric == name {
			return r.Title
		}
	}
	return ""
}
