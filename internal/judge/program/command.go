package program

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Command returns the program that a command starts.
func Command(args []string) (*Program, error) {
	name, err := findCommand(args[0])
	if err != nil {
		if IsSource(args[0]) {
			err = fmt.Errorf("%w (to build a source file, leave out the --)", err)
		}
		return nil, fmt.Errorf("cannot start the program: %w", err)
	}
	return &Program{Args: append([]string{name}, args[1:]...)}, nil
}

// findCommand looks a command up as the system's shell would, and returns the name to start it by.
func findCommand(name string) (string, error) {
	path, err := exec.LookPath(name)
	if runtime.GOOS != "windows" {
		return name, err
	}
	// On Windows a command may lie in the current folder, and LookPath accepts any file that has an ending.
	if err != nil && !errors.Is(err, exec.ErrDot) {
		return "", err
	}
	start, err := readStart(path, 2)
	if err == nil && !looksExecutable(path, start) { // an app's alias can be started, but not read
		return "", fmt.Errorf("%s is not executable", name)
	}
	return filepath.Abs(path)
}

// looksExecutable reports whether a file is a binary, or a script that the system
// can start. Permissions do not tell, since some disks mark every file as executable.
func looksExecutable(name string, content []byte) bool {
	if runtime.GOOS == "windows" {
		return bytes.HasPrefix(content, []byte("MZ")) && !IsSource(name) || endingOf(name) == ".bat" || endingOf(name) == ".cmd"
	}
	return bytes.HasPrefix(content, []byte("#!")) || bytes.Contains(content, []byte{0, 0, 0, 0})
}
