package svg

// TextWidth returns the width of text at a font size, in Arial or a font of its measure.
func TextWidth(text string, size float64) float64 {
	return float64(word.width(text)) * size / float64(roles[word].size)
}

// Clip cuts text that is too long to draw, between whole characters.
func Clip(text string) string { return clip(text) }
