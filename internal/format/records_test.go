package format

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/corral/corral/internal/tree"
)

func quoted(text string) string {
	out, _ := json.Marshal(text)
	return string(out)
}

func said(text string) string { return `{"output": ` + quoted(text) + "}\n" }

var dogsGold = tabs("1 Dogs _ N N _ 2 nsubj _ _\n2 bark _ V V _ 0 root _ _\n")

func TestTreesAmongChatter(t *testing.T) {
	spread := "(S\n  (NP (NNS Dogs))\n\n  (VP (VBP bark)))"
	for _, text := range []string{
		dogs,
		"Sure (gladly)! The noun phrase (NP) comes first:\n```lisp\n" + spread + "\n```\nHere (NP (NNS Dogs)) is the subject.",
		"The parse is `" + dogs + "`.",
		"Parse: " + dogs + " (note the tense)",
		"<think>Maybe " + otter + "</think>\n" + dogs,
		"First try:\n(ROOT (S (VP (NNS Dogs)) (NP (VBP bark))))\nNo, rather:\n" + dogs,
		"[S [NP [NNS Dogs]] [VP [VBP bark]]]\n\nAsk me more (any time).",
	} {
		f, err := readOutput(t, twoTrees, said(text), Options{})
		if err != nil || f.Format != TreeRecords || len(f.Problems) > 0 || show(f) != dogs {
			t.Errorf("%q: %v, %v", text, err, f)
		}
	}
}

func TestFaultyAnswers(t *testing.T) {
	open := strings.TrimSuffix(dogs, ")")
	text := said("I cannot (sorry).") + said("```\n"+open+"\n```\nDone (yes).") + said(dogs+"))\nDone.") + said(open+"\nI hope (really) it helps.") +
		`{"output": null}` + "\n\n" + `{"output": "(S` + "\n" + said(dogs)
	faults := []tree.Fault{tree.FaultNoParse, tree.FaultBrackets, tree.FaultBrackets, tree.FaultBrackets, tree.FaultNoParse, tree.FaultNoParse, tree.NoFault}
	for _, mend := range []bool{false, true} {
		f, err := readOutput(t, twoTrees, text, Options{Mend: mend})
		if err != nil || f.Len() != len(faults) || len(f.Problems) != 6 {
			t.Fatalf("%v, %v", err, f)
		}
		for i, parse := range f.Trees {
			whole := faults[i] == tree.NoFault || mend && faults[i] == tree.FaultBrackets
			if parse.Fault != faults[i] || whole != (parse.Clean().String() == dogs) {
				t.Errorf("with mend %v, answer %d is %v with the fault %v", mend, i+1, parse, parse.Fault)
			}
		}
		if got := f.Problems[5].Error(); !strings.HasPrefix(got, "f:7: error: sentence 6: this line is not a JSON object") {
			t.Errorf("got %s", got)
		}
	}
}

func TestTablesAmongChatter(t *testing.T) {
	const words = `[{"id": 1, "word": "Dogs", "pos": "N", "head": 2, "deprel": "nsubj"}, {"id": 2, "word": "bark", "pos": "V", "head": 0, "deprel": "root"}]`
	for _, c := range []struct{ record, columns, want string }{
		{said("Here it is in 2 rows:\n```conllu\n# text = Dogs bark\n" + dogsGold + "```\n1 root was found."), "", dogsArcs},
		{said("1  Dogs  _  N  N  _  2  nsubj  _  _\n\n2  bark  _  V  V  _  0  root  _  _"), "", dogsArcs},
		{said("Table:\n\n| **ID** | Word | POS | Head | Relation |\n|--|--|--|--|--|\n| 1 | Dogs | N | 2 | nsubj |\n| 2 | bark | V | 0 | root |\n\nDone."), "", dogsArcs},
		{said("Word | POS | Head | Label\nDogs | N | 2 | nsubj\nbark | V | 0 | root"), "", dogsArcs},
		{said("Draft:\n1 Dogs N 0 root\n2 bark V 1 x\nFinal:\n1 Dogs N 2 nsubj\n2 bark V 0 root"), "id form upos head deprel", dogsArcs},
		{said("```json\n" + words + "\n```"), "", dogsArcs},
		{`{"words": ` + words + "}", "", dogsArcs},
		{said("So:\nnsubj(bark-2, Dogs-1)\nroot(ROOT-0, bark-2)"), "", "Dogs//2/nsubj bark//0/root"},
	} {
		f, err := readOutput(t, dogsGold, c.record, Options{Columns: strings.Fields(c.columns)})
		if err != nil || f.Format != DependencyRecords || len(f.Problems) > 0 || show(f) != c.want {
			t.Errorf("%s: %v, %v", c.record, err, f)
		}
	}
}

func TestWhichFieldHoldsTheParse(t *testing.T) {
	parse, other := quoted(dogs), quoted(otter)
	for _, c := range []struct{ record, field, fault string }{
		{`{"prompt": OTHER, "text": "Dogs (really) bark", "a": {"b": [PARSE]}}`, "", ""},
		{`{"messages": [{"role": "user", "content": OTHER}, {"role": "assistant", "content": OTHER}, {"role": "assistant", "content": PARSE}], "gold": OTHER}`, "", ""},
		{`{"response": {"body": {"choices": [{"message": {"role": "assistant", "content": PARSE}}]}}}`, "", ""},
		{`{"result": {"message": {"role": "assistant", "content": [{"thinking": OTHER}, {"type": "text", "text": PARSE}]}}}`, "", ""},
		{`{"raw": PARSE, "cleaned": PARSE}`, "", ""},
		{`{"x": {"a": OTHER, "b": PARSE}}`, "x.b", ""},
		{`{"target": PARSE, "answer": PARSE}`, "", `several fields of the records hold parses ("answer", "target")`},
		{`{"messages": [{"role": "assistant", "content": OTHER}], "predict": PARSE}`, "", "several fields"},
		{`{"target": PARSE, "answer": "no"}`, "", "named as if it were the gold"},
		{`{"answer": PARSE}`, "anser", `no field "anser" with text in it (they have "answer")`},
		{`{"answer": "1\ta\tN\t0\troot"}`, "", "5 columns, and nothing says"},
	} {
		f, err := readOutput(t, twoTrees, strings.NewReplacer("PARSE", parse, "OTHER", other).Replace(c.record), Options{Field: c.field})
		if c.fault == "" && (err != nil || show(f) != dogs) || c.fault != "" && (err == nil || !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("%s: %v, %v", c.record, err, f)
		}
	}
}

func TestRecordsAreMatchedByID(t *testing.T) {
	// Sentence n has n words.
	table := func(n int) (rows string) {
		for i := range n {
			rows += fmt.Sprintf("%d\tw\t_\tX\tX\t_\t%d\tdep\t_\t_\n", i+1, i)
		}
		return rows
	}
	gold := "# sent_id = a\n" + table(1) + "\n# sent_id = 1\n" + table(2) + "\n# sent_id = c\n" + table(3) + "\n# sent_id = 3\n" + table(4)
	for _, c := range []struct{ records, want, says string }{ // a record is its id and its number of words
		{`"c":3 "a":1 "3":4 "1":2`, "1234", ""},
		{`"c":3 "a":1`, "1030", "sentence 2: no record has this sentence's id, so this is a failed parse; there are 2"},
		{`3:4 0:1 2:3 1:2`, "1234", ""},
		{`4:4 1:1 2:2`, "1204", "sentence 3: no record"},
		{`3:1 1:2 0:3 2:4`, "1234", ""},
		{`"x":1 "y":2 "z":3`, "123", ""},
		{`"a":1 "1":5 "c":3 "3":4 "1":2`, "1234", "f:5: warning: this record has the id of an earlier one"},
		{`"c":3 "a":1 "3":4 "?":2`, "1034", "f:4: warning: this record names no gold sentence"},
	} {
		var text, got string
		for record := range strings.FieldsSeq(c.records) {
			id, words, _ := strings.Cut(record, ":")
			text += fmt.Sprintf(`{"id": %s, "output": %s}`+"\n", id, quoted(table(int(words[0]-'0'))))
		}
		f, err := readOutput(t, gold, text, Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range f.Sentences {
			got += fmt.Sprint(len(s.Words))
		}
		if says := f.Problems.Error(); got != c.want || !strings.Contains(says, c.says) || (says == "") != (c.says == "") {
			t.Errorf("%s: got %s, want %s; %s", c.records, got, c.want, says)
		}
	}
}

// Whatever an answer holds, it is one sentence, and its neighbours are untouched.
func FuzzAnswers(f *testing.F) {
	for _, seed := range []string{dogs, dogsGold, "[S [N a]] (x", "| id | form | head |\n|-|-|-|\n| 1 | a | 0 |", "x(a-1, b-2)", `[{"form": "a", "head": 0}]`} {
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, text string, mend bool) {
		for gold, want := range map[string]string{dogs: dogs, dogsGold: dogsArcs} {
			many := strings.Repeat(said(gold), 3)
			file, err := readOutput(t, gold, many+said(text)+said(gold), Options{Mend: mend, Field: "output"})
			if err == nil && (file.Len() != 5 || len(text) < 40 && !strings.HasSuffix(show(file), "\n"+want)) {
				t.Errorf("read %s", show(file))
			}
		}
	})
}
