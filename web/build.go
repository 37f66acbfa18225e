package main

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/tilemax/tilemax/internal/input"
)

const (
	pageName   = "tilemax.html"
	moduleName = "tilemax.mjs"
	typesName  = "tilemax.d.mts"
)

//go:embed page.html style.css js/*.js module.js worker.js tilemax.d.mts
var sources embed.FS

// program is all that a worker needs to run the solver: Program in js/engine.js.
type program struct {
	Script string `json:"script"`
	Wasm   []byte `json:"wasm"` // gzipped
}

// build returns the page, the module and its types by their names.
func build() (map[string][]byte, error) {
	p, err := compile()
	if err != nil {
		return nil, err
	}
	return assemble(p)
}

func compile() (program, error) {
	work, err := os.MkdirTemp("", "tilemax-web-")
	if err != nil {
		return program{}, err
	}
	defer os.RemoveAll(work)
	path := filepath.Join(work, "tilemax.wasm")
	if _, err := goWasm("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "github.com/tilemax/tilemax/web/wasm"); err != nil {
		return program{}, err
	}
	// Go's half of the runtime must come from the toolchain that compiled the other half.
	root, err := goWasm("env", "GOROOT")
	if err != nil {
		return program{}, err
	}
	runtime, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return program{}, err
	}
	wasm, err := os.ReadFile(path)
	if err != nil {
		return program{}, err
	}
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err = w.Write(wasm)
	err = errors.Join(err, w.Close())
	return program{string(runtime) + source("worker.js"), zipped.Bytes()}, err
}

func goWasm(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(out)), nil
}

// assemble needs no bundler. An import map holds the page's modules, so the
// browser links them, and the module has only one import to put in its place.
func assemble(p program) (map[string][]byte, error) {
	imports := map[string]string{}
	paths, _ := fs.Glob(sources, "js/*.js") // the pattern is well formed
	for _, path := range paths {
		imports["#"+strings.TrimSuffix(filepath.Base(path), ".js")] = "data:text/javascript;charset=utf-8," + url.PathEscape(source(path))
	}
	var page bytes.Buffer
	err := template.Must(template.ParseFS(sources, "page.html")).Execute(&page, map[string]any{
		"Formats": input.Formats, "Style": source("style.css"), "Imports": literal(map[string]any{"imports": imports}), "Program": literal(p),
	})
	module := strings.NewReplacer(
		`import { Engine } from "#engine";`, strings.Replace(source("js/engine.js"), "export class", "class", 1),
		"PROGRAM", literal(p),
	).Replace(source("module.js"))
	return map[string][]byte{pageName: page.Bytes(), moduleName: []byte(module), typesName: []byte(source(typesName))}, err
}

func source(name string) string {
	text, err := sources.ReadFile(name)
	if err != nil {
		panic(err) // it is embedded
	}
	return string(text)
}

// literal is safe inside a script element, since encoding/json escapes "<".
func literal(value any) string {
	text, _ := json.Marshal(value) // strings and bytes always encode
	return string(text)
}
