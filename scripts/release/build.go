package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// builder gathers the files of the archives, using a scratch directory.
type builder struct{ version, work string }

// commonFiles returns what every archive holds besides the program.
func (b builder) commonFiles() ([]file, error) {
	var files []file
	for _, name := range []string{"LICENSE", "README.md"} {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, 0o644, data})
	}
	native, err := b.compile(runtime.GOOS, runtime.GOARCH)
	if err != nil {
		return nil, err
	}
	for _, c := range []struct{ shell, name string }{
		{"bash", "tilemax.bash"}, {"zsh", "_tilemax"}, {"fish", "tilemax.fish"}, {"powershell", "tilemax.ps1"},
	} {
		script, err := output(exec.Command(native, "completion", c.shell))
		if err != nil {
			return nil, err
		}
		files = append(files, file{"completions/" + c.name, 0o644, script})
	}
	return files, nil
}

// targetFiles returns the program, and the licences of the code that is linked into it.
func (b builder) targetFiles(system, arch string) ([]file, error) {
	path, err := b.compile(system, arch)
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	notices, err := licences(system, arch)
	return []file{{filepath.Base(path), 0o755, program}, {"THIRD_PARTY_LICENSES", 0o644, notices}}, err
}

func (b builder) compile(system, arch string) (string, error) {
	path := filepath.Join(b.work, system+"_"+arch, "tilemax")
	if system == "windows" {
		path += ".exe"
	}
	// -w drops DWARF but keeps the symbols, which pprof needs to disassemble.
	_, err := goFor(system, arch, "build", "-trimpath", "-ldflags", "-w -X main.version="+b.version, "-o", path, "./cmd/tilemax")
	return path, err
}

func licences(system, arch string) ([]byte, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{else}}Go {{.Root}}{{end}}"
	list, err := goFor(system, arch, "list", "-deps", "-f", format, "./cmd/tilemax")
	if err != nil {
		return nil, err
	}
	var text []byte
	seen := map[string]bool{"": true}
	for line := range strings.Lines(string(list)) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		if seen[module] {
			continue
		}
		seen[module] = true
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		before := len(text)
		for _, entry := range entries {
			if name := strings.ToUpper(entry.Name()); strings.HasPrefix(name, "LICEN") || strings.HasPrefix(name, "NOTICE") {
				licence, err := os.ReadFile(filepath.Join(dir, entry.Name()))
				if err != nil {
					return nil, err
				}
				text = fmt.Appendf(text, "==== %s: %s ====\n\n%s\n", module, entry.Name(), licence)
			}
		}
		// Some distributions of Go keep its licence elsewhere; golang.org/x/sys has the same text.
		if len(text) == before && module != "Go" {
			return nil, fmt.Errorf("%s has no licence file", module)
		}
	}
	return text, nil
}

// goFor runs the go command for the oldest processors of a target: kernels are chosen at run time.
func goFor(system, arch string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch, "GOAMD64=v1", "GOARM64=v8.0")
	return output(cmd)
}

func output(cmd *exec.Cmd) ([]byte, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return out, nil
}
