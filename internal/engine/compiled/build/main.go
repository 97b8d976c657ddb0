// Command build compiles the engine into the folder in which it is run. With
// -check it writes nothing, and fails if the engine there is older than its sources.
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	program  = "github.com/corral/corral/internal/engine/wasm"
	checksum = "sources.sha256"
	licences = "../../../assets/third_party/engine/LICENSES.txt"
)

func main() {
	check := flag.Bool("check", false, "only check that the engine is up to date")
	flag.Parse()
	err := run(*check)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(check bool) error {
	sum, err := sumOfSources()
	if err != nil {
		return err
	}
	recorded, _ := os.ReadFile(checksum) // Without the file, the engine is out of date.
	switch {
	case strings.TrimSpace(string(recorded)) == sum:
		return nil
	case check:
		return errors.New("the compiled engine is older than its sources: run go generate ./internal/engine/compiled")
	}
	err = compile()
	if err != nil {
		return err
	}
	return os.WriteFile(checksum, []byte(sum+"\n"), 0o644)
}

// goForWasm runs the go command for the browser, and returns what it prints.
func goForWasm(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

// listing has go list print a line for each file of this module that the program is
// built from, and one for each package of another module. The standard library is
// left out, so that the check holds under any release of Go.
const listing = `{{if .Module}}{{if .Module.Main}}
{{- range .GoFiles}}{{$.ImportPath}}/{{.}}	{{$.Dir}}/{{.}}{{"\n"}}{{end}}
{{- range .EmbedFiles}}{{$.ImportPath}}/{{.}}	{{$.Dir}}/{{.}}{{"\n"}}{{end}}
{{- else}}{{.ImportPath}}@{{.Module.Version}}{{end}}{{end}}`

func sumOfSources() (string, error) {
	lines, err := goForWasm("list", "-deps", "-f", listing, program)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	for line := range strings.Lines(lines) {
		name, path, isFile := strings.Cut(strings.TrimSpace(line), "\t")
		var content []byte
		if isFile {
			content, err = os.ReadFile(path)
			if err != nil {
				return "", err
			}
		}
		fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

func compile() error {
	scratch, err := os.MkdirTemp("", "corral-engine")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "engine.wasm")
	_, err = goForWasm("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, program)
	if err != nil {
		return err
	}
	wasm, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // The level is valid.
	zip.Write(wasm)                                              // A bytes.Buffer cannot fail.
	zip.Close()
	err = os.WriteFile("engine.wasm.gz", packed.Bytes(), 0o644)
	if err != nil {
		return err
	}
	err = copyRuntime()
	if err != nil {
		return err
	}
	return gatherLicences()
}

// gatherLicences writes the licence of Go and of each module in the engine, since every site passes them on.
func gatherLicences() error {
	root, err := goForWasm("env", "GOROOT")
	if err != nil {
		return err
	}
	modules, err := goForWasm("list", "-deps", "-f", `{{with .Module}}{{.Path}}	{{.Dir}}{{end}}`, program)
	if err != nil {
		return err
	}
	sources := append(strings.Split(modules, "\n"), "Go\t"+root)
	slices.Sort(sources)
	text := []byte("The program that draws this site's sentences is compiled from the following works.\n")
	for _, source := range slices.Compact(sources) {
		name, folder, _ := strings.Cut(source, "\t")
		files, _ := filepath.Glob(filepath.Join(folder, "LICENSE*")) // The pattern is well formed.
		if len(files) == 0 {
			return fmt.Errorf("%s has no licence file", name)
		}
		licence, err := os.ReadFile(files[0])
		if err != nil {
			return err
		}
		text = fmt.Appendf(text, "\n== %s\n\n%s", name, licence)
	}
	return os.WriteFile(licences, text, 0o644)
}

func copyRuntime() error {
	root, err := goForWasm("env", "GOROOT")
	if err != nil {
		return err
	}
	script, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return os.WriteFile("wasm_exec.js", script, 0o644)
}
