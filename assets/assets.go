// Package assets holds the site's styles and scripts.
package assets

import "embed"

// Files is every file of this folder.
//
//go:embed *
var Files embed.FS
