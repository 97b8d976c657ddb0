package grew_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/tree"
)

// The brute-force matcher tries every word for every name, with each clause
// written as its definition. It shares no code with the real one.

// A world is a sentence, and the number of the word that each name has taken.
type world struct {
	words []tree.Word
	at    map[string]int
}

func (w world) word(name string) tree.Word { return w.words[w.at[name]-1] }
func (w world) label(name string) string   { return w.word(name).Relation.String() }
func (w world) tag(name string) string     { return w.word(name).Tag.String() }
func (w world) arc(x, y string) bool       { return int(w.word(y).Head) == w.at[x] }

func (w world) number(name string) string {
	_, value, _ := strings.Cut(w.word(name).Features.String(), "Number=")
	return value
}

func (w world) dominates(x, y string) bool {
	above := map[int]bool{}
	for head := int(w.word(y).Head); head > 0 && !above[head]; head = int(w.words[head-1].Head) {
		above[head] = true
	}
	return above[w.at[x]]
}

// A definition is a clause about the names x and y, or about x alone.
type definition struct {
	text  string
	holds func(w world, x, y string) bool
}

var definitions = []definition{
	{"x []", func(w world, x, y string) bool { return true }},
	{"x [upos=N|V]", func(w world, x, y string) bool { return w.tag(x) != "A" }},
	{`x [upos=re"[AN]", !Case]`, func(w world, x, y string) bool {
		return w.tag(x) != "V" && !strings.Contains(w.word(x).Features.String(), "Case")
	}},
	{"x [Number<>Sing]", func(w world, x, y string) bool { return w.number(x) == "Plur" }},
	{"x [Number]", func(w world, x, y string) bool { return w.number(x) != "" }},
	{"x -> y", func(w world, x, y string) bool { return w.arc(x, y) }},
	{"x -[obj|obl]-> y", func(w world, x, y string) bool { return w.arc(x, y) && w.label(y) != "obl:tmod" }},
	{"x -[1=obl]-> y", func(w world, x, y string) bool { return w.arc(x, y) && w.label(y) != "obj" }},
	{"x -[^obl]-> y", func(w world, x, y string) bool { return w.arc(x, y) && w.label(y) != "obl" }},
	{"* -[obj]-> x", func(w world, x, y string) bool { return w.label(x) == "obj" }},
	{"x -> *", func(w world, x, y string) bool {
		return slices.ContainsFunc(w.words, func(other tree.Word) bool { return int(other.Head) == w.at[x] })
	}},
	{"x ->> y", func(w world, x, y string) bool { return w.dominates(x, y) }},
	{"x < y", func(w world, x, y string) bool { return w.at[x]+1 == w.at[y] }},
	{"x << y", func(w world, x, y string) bool { return w.at[x] < w.at[y] }},
	{"x.upos <> y.upos", func(w world, x, y string) bool { return w.tag(x) != w.tag(y) }},
	{"x.Number = y.Number", func(w world, x, y string) bool { return w.number(x) != "" && w.number(x) == w.number(y) }},
	{"length(x,y) >= 2", func(w world, x, y string) bool { return max(w.at[x]-w.at[y], w.at[y]-w.at[x]) >= 2 }},
	{"delta(x,y) < 0", func(w world, x, y string) bool { return w.at[y] < w.at[x] }},
	{"delta(x,y) = -2", func(w world, x, y string) bool { return w.at[y] == w.at[x]-2 }},
}

type item struct {
	keyword string
	texts   []string
	names   []string
	tests   []func(world) bool
}

func randomItem(random *rand.Rand, keyword string, names []string) item {
	it := item{keyword: keyword}
	for range 1 + random.IntN(3) {
		d := definitions[random.IntN(len(definitions))]
		order := random.Perm(len(names))
		x, y := names[order[0]], names[order[1]]
		if random.IntN(30) == 0 {
			y = x
		}
		it.names = append(it.names, x)
		if strings.Contains(d.text, "y") {
			it.names = append(it.names, y)
		}
		it.texts = append(it.texts, strings.NewReplacer("x", x, "y", y).Replace(d.text))
		it.tests = append(it.tests, func(w world) bool { return d.holds(w, x, y) })
	}
	if random.IntN(10) == 0 {
		e, f := keyword+"1", keyword+"2"
		it = item{keyword, []string{e + ": A -> B", f + ": C -> D", e + " >< " + f}, []string{"A", "B", "C", "D"}, nil}
		it.tests = append(it.tests, func(w world) bool {
			inside := func(name string) bool { return (w.at[name] < w.at["A"]) != (w.at[name] < w.at["B"]) }
			return w.arc("A", "B") && w.arc("C", "D") && inside("C") != inside("D")
		})
	}
	return it
}

// ways returns every extension of w to the names that meets the item.
func (it item) ways(w world, names []string) []world {
	if len(names) == 0 {
		if slices.ContainsFunc(it.tests, func(holds func(world) bool) bool { return !holds(w) }) {
			return nil
		}
		return []world{w}
	}
	if w.at[names[0]] > 0 {
		return it.ways(w, names[1:])
	}
	var ways []world
	for number := 1; number <= len(w.words); number++ {
		if !slices.Contains(slices.Collect(maps.Values(w.at)), number) {
			next := world{w.words, maps.Clone(w.at)}
			next.at[names[0]] = number
			ways = append(ways, it.ways(next, names[1:])...)
		}
	}
	return ways
}

// matches lists the matches in words, each of which is known by its identity.
func matches(items []item, words []tree.Word, identities []int) []string {
	var found []string
	for _, w := range items[0].ways(world{words, map[string]int{}}, items[0].names) {
		rejects := func(it item) bool { return (it.ways(w, it.names) != nil) == (it.keyword == "without") }
		if slices.ContainsFunc(items[1:], rejects) {
			continue
		}
		key := ""
		for _, name := range items[0].names {
			key += fmt.Sprint(identities[w.at[name]-1], " ")
		}
		found = append(found, key)
	}
	return found
}

// randomWord has any head, so that sentences have cycles and several roots.
func randomWord(random *rand.Rand, size int) tree.Word {
	pick := func(choices ...string) tree.Sym { return tree.Intern(choices[random.IntN(len(choices))]) }
	return tree.Word{
		Tag:      pick("N", "V", "A"),
		Features: pick("", "Number=Sing", "Number=Plur", "Case=Nom|Number=Plur"),
		Relation: pick("obj", "obl", "obl:tmod"),
		Head:     random.Int32N(int32(size) + 1),
	}
}

// pairOf lays a parser's words over the gold's. The identity of a word is the
// number of its gold word or, for a stray, a number past those.
func pairOf(gold, own []tree.Word, identities []int) *attach.Pair {
	pair := &attach.Pair{Gold: gold, Parse: slices.Repeat([]tree.Word{{Head: tree.Unaligned}}, len(gold))}
	pair.SameSplit = len(own) == len(gold) && slices.Max(identities) == len(gold)
	after := 0
	for i, w := range own {
		if w.Head > 0 {
			w.Head = int32(identities[w.Head-1])
		}
		if int(w.Head) > len(gold) {
			w.Head = tree.NoHead
		}
		if identities[i] <= len(gold) {
			after = identities[i]
			pair.Parse[after-1] = w
			continue
		}
		link := attach.StrayLink{After: int32(after)}
		for j := range own {
			if int(own[j].Head) == i+1 {
				link.Dependents = append(link.Dependents, int32(identities[j]))
			}
		}
		pair.Stray = append(pair.Stray, w)
		pair.StrayLinks = append(pair.StrayLinks, link)
	}
	return pair
}

func TestAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	partlyRight := 0
	for range 2000 {
		items := []item{randomItem(random, "pattern", []string{"A", "B", "C"})}
		for _, keyword := range []string{"with", "without"} {
			if random.IntN(3) == 0 {
				items = append(items, randomItem(random, keyword, []string{"A", "B", "C", "D"}))
			}
		}
		text := ""
		for _, it := range items {
			text += it.keyword + " { " + strings.Join(it.texts, []string{"; ", "\n"}[random.IntN(2)]) + " } "
		}

		size := 3 + random.IntN(3)
		var gold, own []tree.Word
		var numbers, identities []int
		strays := 0
		for number := 1; number <= size; number++ {
			gold = append(gold, randomWord(random, size))
			numbers = append(numbers, number)
			if random.IntN(8) > 0 {
				identities = append(identities, number)
				continue
			}
			for range 1 + random.IntN(2) {
				strays++
				identities = append(identities, size+strays)
			}
		}
		for i := range identities {
			if i < size && random.IntN(3) > 0 {
				own = append(own, gold[i])
			} else {
				own = append(own, randomWord(random, len(identities)))
			}
		}

		inGold, inParse := matches(items, gold, numbers), matches(items, own, identities)
		want := compare.Counts{Gold: len(inGold), Predicted: len(inParse)}
		for _, key := range inGold {
			if slices.Contains(inParse, key) {
				want.Correct++
			}
		}
		pair := pairOf(gold, own, identities)
		got := count(t, newScorer(t, text), pair)
		if got != want {
			t.Fatalf("%s\non %+v\ngives %+v, want %+v", text, pair, got, want)
		}
		if want.Correct > 0 && want.Errors() > 0 {
			partlyRight++
		}
	}
	if partlyRight < 300 {
		t.Errorf("only %d cases were partly right, so the test says little", partlyRight)
	}
}
