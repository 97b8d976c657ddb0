// Package browser tests the built site in Chromium. It is a module of its own,
// so that gen does not depend on a browser driver.
//
// It needs chromium on the PATH and, for axe-core, "npm ci" in this folder.
package browser
