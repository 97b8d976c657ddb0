package evalb

import (
	"fmt"
	"strings"
)

// Options are the settings of one run of the evalb program, which come from its command line and parameter files.
type Options struct {
	Params
	MaxErrors int  // the run stops at the second error past this many
	Debug     bool // a listing of each sentence's brackets is asked for
}

// DefaultOptions returns the settings of evalb without a parameter file.
func DefaultOptions() Options { return Options{Params: Params{Cutoff: 40}, MaxErrors: 10} }

// Apply adds the settings in the text of a parameter file. Unlike ParseParams it refuses nothing: as evalb does, it
// passes over a line that it does not understand. It returns evalb's messages about such lines.
func (o *Options) Apply(text string) (messages []string) {
	for i, setting := range strings.Split(text, "\n") {
		setting = strings.TrimRightFunc(setting, isSpace)
		if len(setting) < 3 || setting[0] == '#' {
			continue
		}
		keyword, value := setting, ""
		end := strings.IndexFunc(setting, isSpace)
		if end >= 0 {
			keyword, value = setting[:end], strings.TrimLeftFunc(setting[end:], isSpace)
		} else {
			messages = append(messages, fmt.Sprintf("Empty value in parameter file (%d)", i+1))
		}

		switch keyword {
		case "DEBUG":
			o.Debug = Number(value) > 0
		case "MAX_ERROR":
			o.MaxErrors = Number(value)
		case "CUTOFF_LEN":
			o.Cutoff = Number(value)
		case "LABELED":
			o.Unlabelled = Number(value) == 0
		case "DELETE_LABEL", "DELETE_LABEL_FOR_LENGTH", "QUOTE_LABEL":
			o.set(keyword, []string{value})
		case "EQ_LABEL", "EQ_WORD":
			cause, _ := o.set(keyword, strings.FieldsFunc(value, isSpace))
			if cause != "" {
				messages = append(messages, keyword+" requires two values")
			}
		default:
			messages = append(messages, fmt.Sprintf("Unknown keyword (%s) in parameter file", setting))
		}
	}
	return messages
}

func isSpace(r rune) bool { return r < 128 && classes[r] == space }

// Number reads a number as evalb does: it takes the digits that text starts with, and is 0 if there are none.
func Number(text string) int {
	var n int
	_, _ = fmt.Sscanf(text, "%d", &n) // n stays 0 on an error
	return n
}
