package baseline

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/baseline/pcfg"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
)

// A setting is a parameter of a built-in parser.
type setting struct {
	name    string
	builtin string // "" for all
	takes   string // for a message
	set     func(b *Builtin, value string) (ok bool)
}

func settings() []setting {
	return []setting{
		{"v", PCFG, "a number from 1 to 9, or one such as <=2", func(b *Builtin, value string) bool {
			return setOrder(&b.Grammar.Vertical, value, 1)
		}},
		{"h", PCFG, "a number from 0 to 9, one such as <=2, or inf", func(b *Builtin, value string) bool {
			if slices.Contains([]string{"inf", ".inf", "infinity", "∞"}, value) {
				b.Grammar.Horizontal = pcfg.Order{N: pcfg.Unlimited}
				return true
			}
			return setOrder(&b.Grammar.Horizontal, value, 0)
		}},
		{"splits", PCFG, "none, all, or some of " + strings.Join(pcfg.SplitNames, ", "), setSplits},
		{"lexicalised", PCFG, "true or false", func(b *Builtin, value string) bool {
			return setEither(&b.Grammar.Lexicalised, value, "true", "false") || setEither(&b.Grammar.Lexicalised, value, "yes", "no")
		}},
		{"decode", PCFG, "consensus or viterbi", func(b *Builtin, value string) bool {
			return setEither(&b.Grammar.Consensus, value, "consensus", "viterbi")
		}},
		{"search", PCFG, "beam or exact", func(b *Builtin, value string) bool { return setEither(&b.Grammar.Beam, value, "beam", "exact") }},
		{"k", PCFG, "a number from 1 to 1000", func(b *Builtin, value string) bool { return setNumber(&b.K, value, 1, 1000) }},
		{"passes", EasyFirst, "a number from 1 to 100", func(b *Builtin, value string) bool { return setNumber(&b.Passes, value, 1, 100) }},
		{"tags", "", "gold or own", func(b *Builtin, value string) bool { return setEither(&b.GoldTags, value, "gold", "own") }},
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
	own := slices.DeleteFunc(settings(), func(s setting) bool { return s.builtin != "" && s.builtin != name })
	var faults problem.List
	for _, p := range params {
		i := slices.IndexFunc(own, func(s setting) bool { return s.name == strings.Replace(p.Name, "ized", "ised", 1) })
		if i < 0 {
			faults = append(faults, problem.Problem{Cause: fmt.Sprintf("%s has no setting %q", name, p.Name), Fix: "it has " + names(own)})
		} else if !own[i].set(&b, strings.ToLower(p.Value)) {
			faults = append(faults, problem.Problem{Cause: fmt.Sprintf("%s cannot be %q", p.Name, p.Value), Fix: "give " + own[i].takes})
		}
	}
	switch {
	case lists && name != PCFG:
		faults = append(faults, problem.Problem{Cause: name + " writes no n-best lists", Fix: "remove nbest"})
	case lists && b.K == 0:
		b.K = 50
	case !lists && b.K > 0:
		faults = append(faults, problem.Problem{Cause: "k is set, but the lists have nowhere to go", Fix: "give a path under nbest"})
	}
	return b, faults.Err()
}

// Sets reports whether any built-in parser has a setting of the given name.
func Sets(name string) bool {
	return slices.ContainsFunc(settings(), func(s setting) bool { return s.name == name })
}

func names(list []setting) string {
	var names []string
	for _, s := range list {
		names = append(names, s.name)
	}
	return strings.Join(names, ", ")
}

func setNumber(n *int, value string, least, most int) bool {
	var err error
	*n, err = strconv.Atoi(strings.TrimSpace(value))
	return err == nil && least <= *n && *n <= most
}

func setEither(flag *bool, value, yes, no string) bool {
	*flag = value == yes
	return value == yes || value == no
}

func setOrder(o *pcfg.Order, value string, least int) bool {
	value, o.Selective = strings.CutPrefix(strings.Replace(value, "≤", "<=", 1), "<=")
	return setNumber(&o.N, value, least, 9)
}

func setSplits(b *Builtin, value string) bool {
	b.Grammar.Splits = 0
	for _, name := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" ,+", r) }) {
		switch i := slices.Index(pcfg.SplitNames, name); {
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
