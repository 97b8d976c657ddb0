package perceptron

// A Feature is the hash of a fact about an example. It depends only on text, so
// a model is the same in every run.
type Feature uint64

// Text returns the feature for a string (FNV-1a, without an allocation).
func Text(s string) Feature {
	f := Feature(14695981039346656037)
	for i := range len(s) {
		f = (f ^ Feature(s[i])) * 1099511628211
	}
	return f
}

// And returns the feature that holds where both f and g do. Order matters.
func (f Feature) And(g Feature) Feature {
	f = (f<<5 | f>>59 ^ g) * 0x9E3779B97F4A7C15
	return f ^ f>>32
}

// Number appends the features of one example, each joined with its place in the
// list, so that the same word in two roles gives two features.
func Number(out []Feature, features ...Feature) []Feature {
	for _, f := range features {
		out = append(out, f+Feature(len(out))*0xD6E8FEB86659FD93)
	}
	return out
}
