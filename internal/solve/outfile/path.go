package outfile

import (
	"os"
	"path/filepath"
	"strconv"

	"github.com/tilemax/tilemax/internal/paths"
)

// isStream reports whether path is a device, a pipe or one of this process's descriptors.
func isStream(path string) bool {
	info, err := os.Stat(path)
	isSpecial := err == nil && !info.Mode().IsRegular()
	return isSpecial || descriptor(path) >= 0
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
	if _, err := os.Stat(path); err != nil {
		return -1
	}
	descriptors, err := paths.Real("/dev/fd")
	if err != nil {
		return -1
	}
	for { // Stat has shown that the links end
		dir, name := filepath.Split(path)
		resolved, _ := paths.Real(dir) // "" on an error, which matches nothing
		fd, err := strconv.Atoi(name)
		if err == nil && resolved == descriptors {
			return fd
		}
		path, err = os.Readlink(path)
		if err != nil {
			return -1
		}
		if !filepath.IsAbs(path) {
			path = dir + path
		}
	}
}
