package outfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// isStream reports whether path is a device, a pipe or one of this process's descriptors.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() || descriptor(path) >= 0
}

// openStream takes a descriptor as the shell opened it, so that ">> log" appends.
func openStream(path string) (*os.File, error) {
	switch fd := descriptor(path); fd {
	case -1:
		return os.OpenFile(path, os.O_WRONLY, 0)
	case 1:
		return os.Stdout, nil
	case 2:
		return os.Stderr, nil
	default:
		return os.NewFile(uintptr(fd), path), nil
	}
}

// descriptor returns N if path is /dev/fd/N under any name, such as /dev/stdout, and else -1.
func descriptor(path string) int {
	descriptors, err := filepath.EvalSymlinks("/dev/fd")
	if _, missing := os.Stat(path); err != nil || missing != nil {
		return -1
	}
	for { // Stat has shown that the links end
		dir, name := filepath.Split(path)
		resolved, _ := filepath.EvalSymlinks(dir)
		if fd, err := strconv.Atoi(name); err == nil && resolved == descriptors {
			return fd
		}
		if path, err = os.Readlink(path); err != nil {
			return -1
		}
		if !filepath.IsAbs(path) {
			path = dir + path
		}
	}
}

// Warning returns a line for a path whose name promises compression, and else "".
func Warning(path string) string {
	compressors := map[string]string{".gz": "gzip", ".zst": "zstd", ".zstd": "zstd", ".bz2": "bzip2", ".xz": "xz", ".lz4": "lz4", ".zip": "zip"}
	ending := strings.ToLower(filepath.Ext(path))
	if compressors[ending] == "" {
		return ""
	}
	return fmt.Sprintf("%s: warning: -o writes plain text; to compress, use a pipe in its place: tilemax solve ... | %s > FILE%s", path, compressors[ending], ending)
}
