package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/problem"
)

// A record is a line of JSON Lines, which holds one sentence's parse among other things.
type record struct {
	id string
	// texts has the record's strings by their path, such as "response.text". The last
	// assistant message of a chat stands under the path of the field that holds the chat.
	texts map[string][]byte
	chats []string // the paths of those messages
}

// isRecord reports whether a line may be a record.
func isRecord(line []byte) bool {
	return len(line) > 1 && line[0] == '{' && line[len(line)-1] == '}' && bytes.Contains(line, []byte(`":`))
}

func readRecord(line []byte) (record, bool) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(line, &fields) != nil {
		return record{}, false
	}
	r := record{texts: map[string][]byte{}}
	for _, key := range []string{"custom_id", "id", "sent_id"} {
		if id := scalarText(fields[key]); id != "" && (key != "id" || r.id == "") {
			r.id = id
		}
	}
	r.addObject("", fields, 0)
	return r, true
}

// scalarText returns a JSON string's text, or a number as it is written, or else "".
func scalarText(value json.RawMessage) string {
	var text string
	var number json.Number
	if json.Unmarshal(value, &text) != nil && json.Unmarshal(value, &number) == nil {
		return number.String()
	}
	return text
}

func (r *record) add(path string, value json.RawMessage, depth int) {
	const deepest = 8
	var fields map[string]json.RawMessage
	var items []json.RawMessage
	switch {
	case depth > deepest:
	case value[0] == '"':
		r.texts[path] = []byte(scalarText(value))
	case value[0] == '{' && json.Unmarshal(value, &fields) == nil:
		r.addObject(path, fields, depth)
	case value[0] == '[' && json.Unmarshal(value, &items) == nil:
		if table := jsonTable(value); table != nil {
			r.texts[path] = table
			return
		}
		const mostItems = 1000
		for i, item := range items[max(0, len(items)-mostItems):] {
			r.add(path+"."+strconv.Itoa(i), item, depth+1)
		}
	}
}

func (r *record) addObject(path string, fields map[string]json.RawMessage, depth int) {
	switch role := cmp.Or(scalarText(fields["role"]), scalarText(fields["from"])); role {
	case "assistant", "model", "gpt":
		chat, _, _ := strings.Cut(cmp.Or(path, "content"), ".")
		r.texts[chat], r.chats = messageText(fields), append(r.chats, chat)
		return
	case "user", "system", "developer", "human", "tool":
		return
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		r.add(strings.TrimPrefix(path+"."+key, "."), fields[key], depth+1)
	}
}

// messageText returns what a chat message says, be it a string or a list of parts.
func messageText(message map[string]json.RawMessage) []byte {
	var text []byte
	for _, key := range []string{"content", "value", "parts"} {
		var parts []struct{ Text string }
		_ = json.Unmarshal(message[key], &parts) // a string has no parts
		for _, part := range parts {
			text = append(text, part.Text...)
		}
		text = append(text, scalarText(message[key])...)
	}
	return text
}

// jsonTable returns a JSON list with an object for each word as a table with a header, or else nil.
func jsonTable(list []byte) []byte {
	var words []map[string]json.RawMessage
	if json.Unmarshal(list, &words) != nil || len(words) == 0 {
		return nil
	}
	names := slices.Sorted(maps.Keys(words[0]))
	l := layoutNamed(names)
	if l.form < 0 || l.head < 0 {
		return nil
	}
	// A header starts with the number of the word, and has only the columns that are read.
	id := ""
	if l.id >= 0 {
		id = names[l.id]
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == id || l.columnsNamed(name) == nil })
	table := []byte("id\t" + strings.Join(names, "\t") + "\n")
	for i, word := range words {
		table = append(table, cmp.Or(scalarText(word[id]), strconv.Itoa(i+1))...)
		for _, name := range names {
			table = append(append(table, '\t'), cmp.Or(strings.Join(strings.Fields(scalarText(word[name])), " "), "_")...)
		}
		table = append(table, '\n')
	}
	return table
}

// A recordSample is what the first records of a file hold.
type recordSample struct {
	answers map[string][]answer // by the path of each field that holds parses, in the order of the records
	paths   []string            // of all fields
	chats   []string
}

func sampleRecords(text []byte, columns []string) recordSample {
	s := recordSample{answers: map[string][]answer{}}
	for seen := 0; len(text) > 0 && seen < sampleLines; {
		var line []byte
		line, text = cutLine(text)
		r, ok := readRecord(line)
		if !ok {
			continue
		}
		seen++
		s.chats = append(s.chats, r.chats...)
		for path, value := range r.texts {
			s.paths = append(s.paths, path)
			if found := findAnswer(value, columns); found.text != nil {
				s.answers[path] = append(s.answers[path], found)
			}
		}
	}
	slices.Sort(s.paths)
	s.paths = slices.Compact(s.paths)
	return s
}

// format returns the kind of record that the given fields make.
func (s recordSample) format(paths []string) Format {
	votes := 0
	for _, path := range paths {
		for _, a := range s.answers[path] {
			if a.isTree {
				votes++
			} else {
				votes--
			}
		}
	}
	if votes < 0 {
		return DependencyRecords
	}
	return TreeRecords
}

// candidates returns the fields that hold parses and are no prompts. Of fields with the same parses, it gives one.
func (s recordSample) candidates() []string {
	sameText := func(a, b answer) bool { return bytes.Equal(a.text, b.text) }
	var paths []string
	for _, path := range slices.Sorted(maps.Keys(s.answers)) {
		same := func(other string) bool {
			return namesGold(path) == namesGold(other) && slices.EqualFunc(s.answers[path], s.answers[other], sameText)
		}
		if (!namesPrompt(path) || slices.Contains(s.chats, path)) && !slices.ContainsFunc(paths, same) {
			paths = append(paths, path)
		}
	}
	return paths
}

func namesPrompt(path string) bool {
	return mentions(path, "prompt prompts instruction instructions system question query input request examples") &&
		!mentions(path, "output answer response parse tree")
}

func namesGold(path string) bool {
	return mentions(path, "gold target label labels reference ref expected ideal truth")
}

// mentions reports whether a part of a field's path is one of the space-separated words.
func mentions(path, words string) bool {
	parts := strings.FieldsFunc(strings.ToLower(path), func(r rune) bool { return r == '.' || r == '_' || r == '-' })
	return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(strings.Fields(words), part) })
}

// field returns the path of the field with the parses, or says why that is not plain.
func (s recordSample) field(options Options) (string, *problem.Problem) {
	const fix = "name the field with the parser's answers under field, or with --field"
	if options.Field != "" && !slices.Contains(s.paths, options.Field) {
		return "", &problem.Problem{
			Cause: fmt.Sprintf("the first records have no field %s with text in it", Snippet(options.Field)),
			Quote: "they have " + quotedList(s.paths), Fix: fix,
		}
	}
	if options.Field != "" {
		return options.Field, nil
	}
	paths := s.candidates()
	others := slices.DeleteFunc(slices.Clone(paths), namesGold)
	switch {
	case len(s.chats) > 0 && (len(others) == 0 || len(others) == 1 && others[0] == s.chats[0]):
		return s.chats[0], nil
	case len(paths) > 1:
		return "", &problem.Problem{Cause: "several fields of the records hold parses", Quote: quotedList(paths), Fix: fix}
	case len(paths) == 0:
		return "", &problem.Problem{
			Cause: "no field of the first records holds a bracketed tree or a table of words",
			Quote: "they have " + quotedList(s.paths), Fix: fix,
		}
	case len(others) == 0 && options.Role == Submission:
		return "", &problem.Problem{
			Cause: "the only field that holds parses is named as if it were the gold", Quote: quotedList(paths),
			Fix: fix,
		}
	}
	return paths[0], nil
}

func quotedList(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, Snippet(name))
	}
	return cmp.Or(strings.Join(quoted, ", "), "none")
}

// surveyRecords settles which field holds the parses, and how they are written.
func (r *Reader) surveyRecords() error {
	sample := sampleRecords(r.sample, r.options.Columns)
	field, fault := sample.field(r.options)
	answers := sample.answers[field]
	r.field, r.format = field, sample.format([]string{field})
	if gold := r.options.Gold; len(answers) == 0 && gold != nil && gold.dependencies {
		r.format = DependencyRecords
	}
	if fault == nil && r.format == DependencyRecords {
		fault = checkTables(answers, r.options.Columns)
	}
	if fault != nil {
		fault.File = r.name
		return *fault
	}
	var trees []byte
	for _, a := range answers {
		if a.isTree {
			trees = append(append(trees, a.text...), '\n')
		}
	}
	r.style = styleOfTrees(trees, r.options, r.info)
	return nil
}

// checkTables returns a fault if the columns of no table are known.
func checkTables(answers []answer, columns []string) (fault *problem.Problem) {
	for _, a := range answers {
		if a.isTree {
			continue
		}
		_, fault = a.layout(columns)
		if fault == nil {
			return nil
		}
		fault.Line = 0
	}
	return fault
}
