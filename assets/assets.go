//go:build !js

// Package assets holds the site's styles and scripts.
package assets

import "embed"

// Files is every file of this folder. The engine is built without them, so that a
// change to a script or a style does not make it out of date.
//
//go:embed *
var Files embed.FS
