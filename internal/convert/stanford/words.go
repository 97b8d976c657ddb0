package stanford

import (
	"slices"
	"strings"
)

// The closed classes of words that the rules name.

func isCopula(n *node) bool {
	return n.is(verb) && n.says("be", "am", "is", "are", "was", "were", "been", "being",
		"'m", "'s", "'re", "’m", "’s", "’re", "m", "s", "r", "ai")
}

func isPassiveAuxiliary(n *node) bool {
	return isCopula(n) || n.is(verb) && n.says("get", "gets", "got", "gotten", "getting")
}

func isAuxiliary(n *node) bool {
	return n.is(TO|MD) || isPassiveAuxiliary(n) ||
		n.is(verb) && n.says("have", "has", "had", "having", "'ve", "'d", "’ve", "’d", "ve", "do", "does", "did")
}

func isNegation(n *node) bool { return n.word.says("not", "n't", "n’t", "nt", "never") }

// isTemporal reports whether a phrase is headed by a word for a time.
func isTemporal(n *node) bool { return n.head.is(noun) && isTime(n.head.text) }

func isTime(word string) bool {
	switch strings.TrimSuffix(word, "s") {
	case "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
		"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december",
		"jan.", "feb.", "mar.", "apr.", "aug.", "sept.", "oct.", "nov.", "dec.",
		"today", "yesterday", "tomorrow", "tonight", "morning", "evening", "night", "day", "week", "month", "year",
		"spring", "summer", "fall", "autumn", "winter", "weekend", "afternoon":
		return true
	}
	return false
}

// isLinkingVerb reports whether a verb takes a predicate rather than an object.
func isLinkingVerb(n *node) bool {
	return n.says("seem", "seems", "seemed", "seeming", "appear", "appears", "appeared", "stay", "stays", "stayed",
		"remain", "remains", "remained", "remaining", "become", "becomes", "became", "becoming",
		"resemble", "resembles", "resembled", "resembling")
}

// isExpression reports whether two words act as one function word.
func isExpression(first, second string) bool {
	switch second {
	case "of":
		return first == "because"
	case "as":
		return first == "such" || first == "well"
	case "to":
		return first == "due"
	}
	return false
}

// controlsObject reports whether a verb's object is the subject of its infinitive.
func controlsObject(word string) bool {
	for _, stem := range [...]string{
		"advis", "allow", "ask", "beg", "caus", "compel", "convinc", "enabl", "encourag", "forc", "implor", "induc",
		"inspir", "instruct", "invit", "order", "permit", "persuad", "requir", "taught", "teach", "tell", "told", "urg", "warn",
	} {
		if strings.HasPrefix(word, stem) {
			return true
		}
	}
	return false
}

func isRelativePronoun(word string) bool {
	return slices.Contains([]string{"that", "which", "who", "whom", "whose", "what"}, word)
}
