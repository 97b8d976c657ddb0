package format

import "bytes"

// unreadFormat names the format of a sample that people may well try to score, but that no
// reader takes. Otherwise it returns "". It is told what Detect made of the sample.
func unreadFormat(sample []byte, detected Format) string {
	first, _ := firstLine(sample)
	start := bytes.TrimSpace(sample[:min(len(sample), 1<<10)])
	opens := func(text string) bool { return bytes.HasPrefix(start, []byte(text)) }
	holds := func(text string) bool { return bytes.Contains(start, []byte(text)) }
	fields := bytes.Fields(first[:min(len(first), 1<<10)])

	// These would pass for brackets or columns.
	switch {
	case detected.HasRecords():
		return ""
	case holds("(<L ") || holds("(<T "):
		return "CCG derivations in the AUTO format"
	case len(fields) > 2 && first[0] == '(' && string(fields[1]) == "/" && !bytes.ContainsAny(fields[2], "("):
		return "AMR graphs in PENMAN notation"
	case opens("#SDP"):
		return "semantic dependencies in the SDP format"
	case opens("#begin document"):
		return "OntoNotes in the CoNLL-2012 format"
	case detected != Unknown:
		return ""
	}
	switch {
	case opens("version https://git-lfs"):
		return "a Git LFS pointer in place of the file itself"
	case opens("%PDF"):
		return "a PDF document"
	case opens(`{\rtf`):
		return "an RTF document"
	case opens("<") && bytes.Contains(bytes.ToLower(start), []byte("<html")):
		return "a web page"
	case opens("<Sentence id"):
		return "the Shakti Standard Format"
	case opens("<"):
		return "XML of an unknown kind"
	case opens("{") || opens("["):
		return "one JSON document (jq -c '.[]' turns a list into JSON Lines)"
	case opens("1,") || opens("1;") || opens(`"1"`) || bytes.Contains(bytes.ToLower(first), []byte(",head,")):
		return "a spreadsheet with commas, semicolons or quotes round its columns"
	case opens("ccg(") || holds("\nccg("):
		return "CCG derivations in Prolog"
	case opens(`"<`):
		return "Constraint Grammar output"
	case opens("-DOCSTART-"):
		return "named entities in the CoNLL-2003 format"
	case opens("T1\t"):
		return "brat's standoff annotation"
	case opens("Sentence #1"):
		return "CoreNLP's plain text report, in place of its -outputFormat conllu"
	}
	return ""
}
