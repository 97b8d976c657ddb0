// Package compiled holds the engine as WebAssembly, ready to be put in a site.
//
// The files are committed, so that building Corral needs nothing but Go. After a
// change to any package that the engine imports, run go generate on this package.
package compiled

import _ "embed"

//go:generate go run ./build

// Engine is the program in internal/engine/wasm, compressed with gzip.
//
//go:embed engine.wasm.gz
var Engine string

// Runtime is wasm_exec.js of the Go release that compiled it, which a page needs to run it.
//
//go:embed wasm_exec.js
var Runtime string
