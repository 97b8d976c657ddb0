package format

// isTypedLine reports whether a line is a typed dependency: nsubj(makes-8, Bell-1).
func isTypedLine(line []byte) bool { return false }

// readTyped reads typed dependencies, in which a blank line ends each sentence.
func readTyped(f *File, text []byte) {}
