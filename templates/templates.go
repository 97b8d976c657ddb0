// Package templates holds the site's html/template files.
package templates

import "embed"

// Files is every template.
//
//go:embed *.html
var Files embed.FS
