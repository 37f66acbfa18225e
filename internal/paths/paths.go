// Package paths builds file paths that name what the system would find.
//
// On Unix, ".." after a symbolic link leads to the parent of the link's target.
// filepath.Join and filepath.Abs drop ".." as text, so they can name another
// folder. Windows itself drops ".." as text, and there they are right.
package paths

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Join returns the path of a relative name within a folder.
func Join(dir, name string) string {
	if runtime.GOOS == "windows" || dir == "" {
		return filepath.Join(dir, name)
	}
	return strings.TrimRight(dir, "/") + "/" + name
}

// Abs returns a path that names the same file from any working folder. The current folder is
// written without links, so a leading ".." also suits a program that drops it as text, as node does.
func Abs(name string) (string, error) {
	if runtime.GOOS == "windows" {
		return filepath.Abs(name)
	}
	if filepath.IsAbs(name) {
		return name, nil
	}
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	here, err = filepath.EvalSymlinks(here)
	if err != nil {
		return "", err
	}
	return Join(here, name), nil
}

// Real returns the absolute path, free of symbolic links, of an existing file.
func Real(name string) (string, error) {
	absolute, err := Abs(name)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil && runtime.GOOS == "windows" {
		return absolute, nil // some drives, and folders that cannot be listed, do not answer
	}
	return resolved, err
}

// TempDir makes a temporary folder. Its path is absolute, and safe to clean as text.
func TempDir(pattern string) (string, error) {
	parent, err := Real(os.TempDir())
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, pattern)
}
