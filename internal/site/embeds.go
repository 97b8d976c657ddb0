package site

import (
	"fmt"
	"math"
	"strings"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/site/prose"
	"github.com/corral/corral/internal/site/sheet"
	"github.com/corral/corral/internal/spell"
)

// A catalogue is all that Markdown can embed of one kind. A number is a page.Text.
type catalogue struct {
	ids    []string
	blocks map[string]page.Block
}

func (c *catalogue) add(id string, block page.Block) {
	id = strings.Join(strings.Fields(id), " ")
	if c.blocks[id] == nil {
		c.ids = append(c.ids, id)
		c.blocks[id] = block
	}
}

// resolveEmbeds finds what each embed stands for.
func (o *outline) resolveEmbeds() (problems problem.List) {
	catalogues := map[string]*catalogue{}
	for _, l := range o.leaves {
		for _, d := range l.documents {
			for _, embed := range d.Embeds {
				if catalogues[embed.What] == nil {
					catalogues[embed.What] = o.catalogue(embed.What)
				}
				c := catalogues[embed.What]
				o.embeds[embed] = c.blocks[embed.ID]
				if o.embeds[embed] == nil {
					cause := fmt.Sprintf("the report has no %s %q", embed.What, embed.ID)
					problems = append(problems, d.Problem(embed, cause, c.suggest(embed.ID))...)
				}
			}
		}
	}
	return problems
}

func (o *outline) catalogue(what string) *catalogue {
	c := &catalogue{blocks: map[string]page.Block{}}
	switch what {
	case prose.Number:
		for _, n := range o.report.Numbers {
			c.add(n.ID, page.Text{page.To(n.Value.Link, numberText(n.Format, n.Value))})
		}
	case prose.Result:
		for _, r := range o.report.Results {
			id := strings.Join([]string{r.Analysis, r.Corpus, r.Parser, r.Item, r.Metric}, " ")
			c.add(id, page.Plain(numberText(resultFormat(r), page.Num(r.Value))))
		}
	}
	for _, e := range o.exhibits {
		if e.kind == what {
			c.add(e.id, e.block)
		}
	}
	// An exhibit also answers to the name of its downloads, which the page shows.
	for _, e := range o.exhibits {
		if e.kind == what {
			c.add(e.name, e.block)
		}
	}
	return c
}

func numberText(format page.Format, cell page.Cell) string {
	if cell.Text != "" {
		return cell.Text
	}
	return numeral.TrueMinus(sheet.Text(format, cell))
}

// resultFormat picks a format for a row of results.tsv, which names none.
func resultFormat(r page.Result) page.Format {
	switch size := math.Abs(r.Value); {
	case strings.HasSuffix(r.Metric, "f1") || strings.HasSuffix(r.Metric, "accuracy"):
		return page.Score
	case strings.HasSuffix(r.Metric, "per_second"):
		return page.Rate
	case r.Value == math.Trunc(r.Value):
		return page.Count
	case r.Value > 0 && size < 0.1:
		return page.PValue
	}
	return page.Score
}

func (c *catalogue) suggest(id string) string {
	if len(c.ids) == 0 {
		return "it has none at all, so remove this"
	}
	nearest, _ := spell.Nearest(id, c.ids)
	return fmt.Sprintf("the nearest is %q", nearest)
}
