//go:build unix

package main

import (
	"bufio"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestProfilesAreWholeAfterAnyEnding(t *testing.T) {
	for name, test := range map[string]struct {
		args      []string
		interrupt bool
		status    exitStatus
	}{
		"an error": {[]string{"solve", "no-such-file"}, false, exitBad},
		"Ctrl-C":   {[]string{"bench", "--family", "apart20", "--depth", "40"}, true, exitInterrupted},
	} {
		t.Run(name, func(t *testing.T) {
			cpu, heap := filepath.Join(t.TempDir(), "cpu"), filepath.Join(t.TempDir(), "heap")
			cmd := exec.CommandContext(t.Context(), "tilemax", append(test.args, "--cpuprofile", cpu, "--memprofile", heap)...)
			stdout, _ := cmd.StdoutPipe()
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			_, _ = bufio.NewReader(stdout).ReadString('\n') // the work has begun, or ended
			if test.interrupt {
				_ = cmd.Process.Signal(os.Interrupt)
			}
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != int(test.status) {
				t.Errorf("got %v, want %v", err, test.status)
			}
			for _, path := range []string{cpu, heap} {
				if err := profileIsWhole(path); err != nil {
					t.Errorf("%s: %v", path, err)
				}
			}
		})
	}
}

// profileIsWhole relies on the checksum at the end of a profile's gzip stream.
func profileIsWhole(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err == nil {
		_, err = io.Copy(io.Discard, unzipped)
	}
	return err
}
