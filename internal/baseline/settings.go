package baseline

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/baseline/pcfg"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
)

// A setting is a parameter of a built-in parser.
type setting struct {
	name    string
	builtin string // "" for all
	takes   string // for a message
	set     func(value string) (ok bool)
}

// settings lists the parameters of all built-in parsers. Each sets a field of b.
func (b *Builtin) settings() []setting {
	g := &b.Grammar
	return []setting{
		{"v", PCFG, "a number from 1 to 9, or one such as <=2", order(&g.Vertical, 1)},
		{"h", PCFG, "a number from 0 to 9, one such as <=2, or inf", order(&g.Horizontal, 0, "inf", ".inf", "infinity", "∞")},
		{"splits", PCFG, "none, all, or some of " + strings.Join(pcfg.SplitNames, ", "), b.setSplits},
		{"lexicalised", PCFG, "true or false", either(&g.Lexicalised, "true yes", "false no")},
		{"decode", PCFG, "consensus or viterbi", either(&g.Consensus, "consensus", "viterbi")},
		{"search", PCFG, "beam or exact", either(&g.Beam, "beam", "exact")},
		{"k", PCFG, "a number from 1 to 1000", number(&b.K, 1, 1000)},
		{"passes", EasyFirst, "a number from 1 to 100", number(&b.Passes, 1, 100)},
		{"tags", "", "gold or own", either(&b.GoldTags, "gold", "own")},
	}
}

// New returns the parser with the given name and settings. With lists it writes
// k-best lists. The error is a problem.List without places.
func New(name string, params []manifest.Param, lists bool) (Builtin, error) {
	b := Builtin{Name: name, Grammar: pcfg.Default()}
	// An order asks for the textbook grammar, to which other settings may add.
	if slices.ContainsFunc(params, func(p manifest.Param) bool { return p.Name == "v" || p.Name == "h" }) {
		b.Grammar = pcfg.Plain()
	}
	own := slices.DeleteFunc(b.settings(), func(s setting) bool { return s.builtin != "" && s.builtin != name })
	var faults problem.List
	fail := func(cause, fix string) { faults = append(faults, problem.Problem{Cause: cause, Fix: fix}) }
	names := list.Map(own, func(s setting) string { return s.name })
	for _, p := range params {
		i := slices.Index(names, strings.Replace(p.Name, "ized", "ised", 1))
		if i < 0 {
			fail(fmt.Sprintf("%s has no setting %q", name, p.Name), "it has "+strings.Join(names, ", "))
		} else if !own[i].set(strings.ToLower(p.Value)) {
			fail(fmt.Sprintf("%s cannot be %q", p.Name, p.Value), "give "+own[i].takes)
		}
	}
	switch {
	case lists && name != PCFG:
		fail(name+" writes no n-best lists", "remove nbest")
	case lists && b.K == 0:
		b.K = 50
	case !lists && b.K > 0:
		fail("k is set, but the lists have nowhere to go", "give a path under nbest")
	}
	return b, faults.Err()
}

// Sets reports whether any built-in parser has a setting of the given name.
func Sets(name string) bool {
	return slices.ContainsFunc(new(Builtin).settings(), func(s setting) bool { return s.name == name })
}

func number(n *int, least, most int) func(string) bool {
	return func(value string) bool {
		var err error
		*n, err = strconv.Atoi(strings.TrimSpace(value))
		return err == nil && least <= *n && *n <= most
	}
}

// either takes the words that set a flag, and those that clear it.
func either(flag *bool, yes, no string) func(string) bool {
	return func(value string) bool {
		*flag = slices.Contains(strings.Fields(yes), value)
		return *flag || slices.Contains(strings.Fields(no), value)
	}
}

// order takes the least order, and the words for an unlimited one if that is allowed.
func order(o *pcfg.Order, least int, unlimited ...string) func(string) bool {
	return func(value string) bool {
		if slices.Contains(unlimited, value) {
			*o = pcfg.Order{N: pcfg.Unlimited}
			return true
		}
		value, o.Selective = strings.CutPrefix(strings.Replace(value, "≤", "<=", 1), "<=")
		return number(&o.N, least, 9)(value)
	}
}

func (b *Builtin) setSplits(value string) bool {
	b.Grammar.Splits = 0
	for _, name := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" ,+", r) }) {
		i := slices.Index(pcfg.SplitNames, name)
		switch {
		case i >= 0:
			b.Grammar.Splits |= 1 << i
		case name == "all" || name == "true":
			b.Grammar.Splits = pcfg.AllSplits
		case name != "none" && name != "false":
			return false
		}
	}
	return true
}
