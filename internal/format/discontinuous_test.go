package format

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// One sentence in each format: "Wat eet zij (", with a verb phrase round the subject's verb.
const (
	discbracketSample = "(ROOT (S (VP (ww 3=eten) (vnw 0=Wat)) (ww 1=wil) (vnw 2=zij)) (let 4=#LRB#))\ta comment (with brackets\n"

	export3Sample = "#BOS 1 0 1098266307 1 %% a comment\nWat\t\tvnw\t--\tOA\t500\nwil\tww\t--\tHD\t501\n" +
		"zij\tvnw\t--\tSB\t501\tSB\t500\neten\tww\t--\tHD\t500 %% a comment\n(\tlet\t--\t--\t0\n" +
		"#500\tVP\t--\tOC\t501\n#501\tS\t--\t--\t0\n#EOS 1\n"

	export4Sample = "#BOS 1\nWat wat vnw -- OA 501\nwil willen ww -- HD 500\nzij zij vnw -- SB 500 SB 501\n" +
		"eten eten ww -- HD 501\n( ( let -- -- 0\n#500 -- S -- -- 0\n#501 -- VP -- OC 500\n#EOS 1\n"

	tigerSample = `<s id="s1"><graph root="s1_501">
<terminals><t id="1" word="Wat" pos="vnw"/><t id="2" word="wil" pos="ww"/>
<t id="3" word="zij" pos="vnw"><secedge label="SB" idref="500"/></t><t id="4" word="eten" pos="ww"/><t id="5" word="&#40;" pos="let"/>
</terminals><nonterminals><nt id="501" cat="S"><edge idref="2"/><edge idref="3"/><edge idref="500"/></nt>
<nt id="500" cat="VP"><edge idref="4"/><edge idref="1"/></nt></nonterminals></graph></s>
`
	alpinoSample = `<?xml version="1.0" encoding="UTF-8"?>
<alpino_ds><node cat="top"><node begin="4" end="5" pt="let" word="("/><node cat="s">
<node begin="2" end="3" pos="vnw" word="zij" index="1"/><node begin="1" end="2" pt="ww" word="wil"/>
<node cat="vp"><node begin="2" end="3" index="1"/><node begin="3" end="4" pt="ww" word="eten"/>
<node begin="0" end="1" pt="vnw" pos="noun" word="Wat"/></node></node></node><sentence>Wat wil zij eten (</sentence></alpino_ds>
`
	exportHeader = "%% A treebank\n#FORMAT 3\n#BOT WORDTAG\n1\tww\tY\tverb\n#EOT WORDTAG\n"
	tigerHeader  = "<?xml version=\"1.0\"?>\n<corpus><head/><!-- each <s id> is a sentence --><body>\n"
)

func readDiscontinuous(text string, role Role) (Format, tree.Block[tree.Discontinuous], error) {
	r, err := NewReader(strings.NewReader(text), "f", Options{Role: role})
	if err != nil {
		return Unknown, tree.Block[tree.Discontinuous]{}, err
	}
	all, err := tree.ReadAll(r.Discontinuous())
	return r.Format(), all, err
}

// described lists the words of a tree with their tags, and its phrases with the places of their words.
func described(t tree.Discontinuous) string {
	t = t.Clean()
	var parts []string
	for _, rank := range t.Ranks(nil) {
		parts = append(parts, fmt.Sprintf("%s/%s", t.Nested.Words[rank], t.Nested.Tags[rank]))
	}
	for _, n := range t.Nested.Brackets() {
		parts = append(parts, fmt.Sprint(n.Label, slices.Sorted(slices.Values(t.Places[n.Start:n.End]))))
	}
	return strings.Join(parts, " ")
}

func TestEveryDiscontinuousFormatGivesTheSameTree(t *testing.T) {
	const want = "Wat/vnw wil/ww zij/vnw eten/ww (/let S [0 1 2 3] VP [0 3]"
	const copies = 1000 // enough for several chunks
	for name, c := range map[string]struct {
		format           Format
		header, sentence string
	}{
		"discbracket": {Discbracket, "", discbracketSample},
		"export 3":    {Export, exportHeader, export3Sample},
		"export 4":    {Export, "", export4Sample},
		"TIGER":       {TigerXML, tigerHeader, tigerSample},
		"Alpino":      {AlpinoXML, "", alpinoSample},
	} {
		text := c.header + strings.Repeat(c.sentence, copies)
		for _, text := range []string{text, "\ufeff" + strings.TrimSpace(strings.ReplaceAll(text, "\n", " \r\n"))} {
			format, all, err := readDiscontinuous(text, Gold)
			if err != nil || format != c.format || len(all.Problems) > 0 || len(all.Sentences) != copies {
				t.Fatalf("%s is read as %d sentences of %s: %v %v", name, len(all.Sentences), format, err, all.Problems)
			}
			for i, sentence := range all.Sentences {
				if got := described(sentence); got != want {
					t.Fatalf("%s, sentence %d: got %s", name, i+1, got)
				}
			}
		}
	}
}

func TestPennTreesAreDiscontinuousTreesWithoutGaps(t *testing.T) {
	format, all, err := readDiscontinuous("(S (NP (NN 1=2)) (VP (-NONE- *) (VB holds)))\n", Output)
	if err != nil || format != Penn || described(all.Sentences[0]) != "1=2/NN holds/VB S [0 1] NP [0] VP [1]" {
		t.Errorf("read as %s: %v, %v", format, all.Sentences, err)
	}
}

func TestAnswersInJSONLinesMayNumberTheirWords(t *testing.T) {
	_, all, err := readDiscontinuous(`{"parse": "(S (X (A 2=c) (A 0=a)) (A 1=b))"}`+"\n"+`{"parse": "(S (A a) (A b))"}`+"\n", Output)
	if err != nil || described(all.Sentences[0]) != "a/A b/A c/A S [0 1 2] X [0 2]" || described(all.Sentences[1]) != "a/A b/A S [0 1]" {
		t.Errorf("got %v, %v", all.Sentences, err)
	}
}

func TestOutputMaySkipPositions(t *testing.T) {
	_, all, err := readDiscontinuous("(S (X (A 7=c) (A 1=a)) (A 4=b))\n", Output)
	if err != nil || described(all.Sentences[0]) != "a/A b/A c/A S [0 1 2] X [0 2]" {
		t.Errorf("got %v, %v", all.Sentences, err)
	}
}

func TestDiscontinuousFaultCostsOneSentence(t *testing.T) {
	for _, c := range []struct {
		sound, old, new string
		line            int // within the sentence
		cause           string
	}{
		{discbracketSample, "1=wil", "2=wil", 1, "two words have the position 2"},
		{discbracketSample, "4=#LRB#", "5=#LRB#", 1, "no word has the position 4"},
		{discbracketSample, "1=wil", "wil", 1, "lacks its position"},
		{discbracketSample, "))\ta comment (with brackets", ")", 1, "closing bracket"},
		{export3Sample, "#EOS 1\n", "", 1, "no #EOS"},
		{export3Sample, "HD\t501", "HD\t502", 3, "the parent 502 is no phrase"},
		{export3Sample, "HD\t501", "HD", 3, "no number in the column of its parent"},
		{export3Sample, "--\t--\t0\n#EOS", "--\t--\t500\n#EOS", 1, "its own ancestor"},
		{export3Sample, "#501", "#500", 8, "a second phrase has the number 500"},
		{tigerSample, `word="zij"`, `word="&secret;"`, 3, "the XML is malformed"},
		{tigerSample, `</graph></s>`, ``, 1, "never closed"},
		{tigerSample, `<edge idref="4"/>`, `<edge idref="9"/>`, 1, "an id that no node has"},
		{tigerSample, `<edge idref="4"/>`, `<edge idref="3"/>`, 1, "two edges lead to one node"},
		{tigerSample, `id="4"`, `id="3"`, 3, "no id of its own"},
		{alpinoSample, `begin="1"`, `begin="0"`, 2, "two words have the position 0"},
		{alpinoSample, `begin="1"`, ``, 3, "no number under begin"},
		{alpinoSample, `</node><sentence>`, `<sentence>`, 5, "the XML is malformed"},
	} {
		_, all, err := readDiscontinuous(c.sound+strings.Replace(c.sound, c.old, c.new, 1)+c.sound, Gold)
		if err != nil || len(all.Sentences) != 3 || len(all.Problems) != 1 {
			t.Errorf("%s: %d sentences, %v, %v", c.cause, len(all.Sentences), all.Problems, err)
			continue
		}
		p, line := all.Problems[0], strings.Count(c.sound, "\n")+c.line
		if p.File != "f" || p.Line != line || p.Sentence != 2 || p.Severity != problem.Error || !strings.Contains(p.Cause, c.cause) {
			t.Errorf("got %q, want line %d and %q", p.Error(), line, c.cause)
		}
		if !all.Sentences[1].Failed() || described(all.Sentences[0]) != described(all.Sentences[2]) {
			t.Errorf("%s: got %v", c.cause, all.Sentences)
		}
	}
}

func TestDeclaredEntitiesAreNotExpanded(t *testing.T) {
	const doctype = `<!DOCTYPE corpus [<!ENTITY inner "word"><!ENTITY outer SYSTEM "discontinuous_test.go">]>` + "\n"
	for _, entity := range []string{"&inner;", "&outer;"} {
		_, all, err := readDiscontinuous(doctype+strings.Replace(tigerSample, "Wat", entity, 1), Gold)
		if err != nil || len(all.Problems) != 1 || !all.Sentences[0].Failed() {
			t.Errorf("%s gives %v, %v, %v", entity, all.Sentences, all.Problems, err)
		}
	}
}

func TestDiscontinuousTreesAreNoContinuousOnes(t *testing.T) {
	r, err := NewReader(strings.NewReader(export3Sample), "f", Options{})
	if err == nil {
		_, err = r.Trees().Next()
	}
	if err == nil || !strings.Contains(err.Error(), "discontinuous trees (Negra export)") {
		t.Errorf("got %v", err)
	}
}

func FuzzDiscontinuous(f *testing.F) {
	for _, seed := range []string{discbracketSample, exportHeader + export3Sample, export4Sample, tigerHeader + tigerSample, alpinoSample} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, all, err := readDiscontinuous(text, Output)
		if err != nil {
			return
		}
		for _, sentence := range all.Sentences {
			for i, place := range slices.Sorted(slices.Values(sentence.Places)) {
				if int(place) != i || len(sentence.Places) != len(sentence.Nested.Words) {
					t.Fatalf("the places are %v", sentence.Places)
				}
			}
			nested := sentence.Clean().Nested
			if len(nested.Words) > 0 && !slices.Equal(nested.Branches().Tree().Nodes, nested.Nodes) {
				t.Fatalf("the nodes are no tree: %v", nested.Nodes)
			}
		}
	})
}
