package assets

import _ "embed"

// Trees is the style of drawn trees, which stand-alone drawings carry inside.
//
//go:embed trees.css
var Trees string
