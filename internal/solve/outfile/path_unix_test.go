//go:build linux || darwin

package outfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/sys/unix"
)

// enterLinkedFolder makes the folder real/work and a link "work" to it, so that work/.. is real.
func enterLinkedFolder(t *testing.T) (top string) {
	top = enterFolder(t)
	check(t, os.MkdirAll("real/work", 0o777))
	check(t, os.Symlink("real/work", "work"))
	return top
}

func TestTheStateIsBesideTheResults(t *testing.T) {
	for _, c := range []struct{ name, from, path string }{
		{"parent of a linked current folder", "work", "../r"},
		{"parent of a link in the path", ".", "work/../r"},
		{"up twice", "work", "../../real/r"},
		{"link to the file", ".", "link"},
		{"link through a link's parent", ".", "winding"},
	} {
		t.Run(c.name, func(t *testing.T) {
			top := enterLinkedFolder(t)
			check(t, os.Symlink("real/r", "link"))
			check(t, os.Symlink("work/../r", "winding"))
			write(t, "r.resume", "another file's state")
			run(t, "real/r", false, "other", "16\n")

			t.Chdir(filepath.Join(top, c.from)) // sets $PWD to the link, as a shell does
			run(t, c.path, false, top+"/in", "4\n")
			wantRefusal(t, top+"/real/r", true, top+"/other", "other input")
			run(t, c.path, true, top+"/in", "8\n")
			wantText(t, top+"/real/r", "4\n8\n")
			wantText(t, top+"/real/r.resume", stateBec6e2d)
			wantText(t, top+"/r.resume", "another file's state")
			isState := func(path string) bool {
				text, _ := os.ReadFile(path)
				return string(text) == stateBec6e2d
			}
			if paths := StatePaths(c.path); !slices.ContainsFunc(paths, isState) {
				t.Errorf("the state is not among %q", paths)
			}

			run(t, top+"/real/r", false, top+"/other", "16\n")
			wantRefusal(t, c.path, true, top+"/in", "other input")
		})
	}
}

func TestALinkThatNowNamesOtherResults(t *testing.T) {
	enterFolder(t)
	run(t, "b", false, "other", "16\n")
	check(t, os.Symlink("a", "latest")) // to a file that does not exist yet
	run(t, "latest", false, "in", "4\n")
	check(t, os.Remove("latest"))
	check(t, os.Symlink("b", "latest"))
	wantRefusal(t, "latest", true, "in", "other input")
	run(t, "a", true, "in", "8\n")
	wantText(t, "a", "4\n8\n")
}

func TestAStateThatAReleaseLeftBesideALink(t *testing.T) {
	enterFolder(t)
	run(t, "r", false, "other", "4\n")
	check(t, os.Symlink("r", "link"))
	write(t, "link.resume", state430811d)
	for _, input := range []string{"in", "other"} {
		wantRefusal(t, "link", true, input, "differs from link.resume")
	}

	check(t, os.Remove("r.resume"))
	wantRefusal(t, "link", true, "other", "other input")
	run(t, "link", true, "in", "8\n")
	wantText(t, "r", "4\n8\n")
	wantText(t, "r.resume", stateBec6e2d)
	wantMissing(t, "link.resume")
}

func TestInputsAreNotOverwrittenThroughLinks(t *testing.T) {
	top := enterLinkedFolder(t)
	write(t, "real/r", "4\n")
	write(t, "real/r.resume", boards)
	check(t, os.Symlink("real/r", "link"))
	wantRefusal(t, "link", false, "real/r.resume", "is also an input")
	t.Chdir(top + "/work")
	wantRefusal(t, "../r", false, top+"/real/r.resume", "is also an input")
	wantRefusal(t, "../r", false, top+"/link", "is also an input")
	wantText(t, top+"/real/r", "4\n")
	wantText(t, top+"/real/r.resume", boards)
}

func TestTheWrittenDescriptorHoldsTheLock(t *testing.T) {
	enterFolder(t)
	f, err := Open("r", false, []string{"in"}, depth3)
	check(t, err)
	defer f.Close()
	// Only the holder may take the lock again.
	check(t, unix.Flock(int(f.file.Fd()), unix.LOCK_EX|unix.LOCK_NB))
}

func TestADescriptorIsAppendedToUnderAnyName(t *testing.T) {
	top := enterFolder(t)
	check(t, os.Symlink("/dev/fd", "descriptors"))
	descriptors, err := filepath.EvalSymlinks("/dev/fd")
	check(t, err)
	here, err := filepath.EvalSymlinks(top)
	check(t, err)
	relative, err := filepath.Rel(here, descriptors)
	check(t, err)
	for _, folder := range []string{"/dev/fd", "descriptors", relative} {
		write(t, "log", "earlier\n")
		fd, err := unix.Open("log", unix.O_WRONLY|unix.O_APPEND, 0)
		check(t, err)
		run(t, fmt.Sprintf("%s/%d", folder, fd), false, "in", "4\n") // closes fd
		wantText(t, "log", "earlier\n4\n")
		wantMissing(t, "log.resume")
	}
}

func TestTheStateHasThePermissionsOfTheResults(t *testing.T) {
	enterFolder(t)
	write(t, "r", "")
	check(t, os.Chmod("r", 0o640))
	run(t, "r", false, "in", "4\n")
	info, err := os.Stat("r.resume")
	check(t, err)
	if info.Mode().Perm() != 0o640 {
		t.Errorf("got %v, want 0640", info.Mode())
	}
}
