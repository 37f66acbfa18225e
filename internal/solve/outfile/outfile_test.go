package outfile

import (
	"io"
	"os"
	"strings"
	"testing"
)

const (
	boards      = "[[2,2]]\n[[4,4]]\n"
	otherBoards = "[[8,8]]\n[[2,0]]\n"
)

var depth3 = map[string]string{"depth": "3"}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.WriteFile(path, []byte(text), 0o666))
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got := read(t, path); got != want {
		t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

func wantMissing(t *testing.T, path string) {
	t.Helper()
	if _, err := os.Lstat(path); !os.IsNotExist(err) {
		t.Errorf("%s should not exist; Lstat says %v", path, err)
	}
}

// enterFolder makes a new folder the current one, with the inputs "in" and "other".
func enterFolder(t *testing.T) string {
	dir := t.TempDir()
	t.Chdir(dir)
	write(t, "in", boards)
	write(t, "other", otherBoards)
	return dir
}

// run does what solve does: it keeps the complete lines of an earlier run, and appends results.
func run(t *testing.T, path string, resume bool, input, results string) {
	t.Helper()
	f, err := Open(path, resume, []string{input}, depth3)
	check(t, err)
	if f.OldResults() != nil {
		old, err := io.ReadAll(f.OldResults())
		check(t, err)
		check(t, f.Cut(int64(strings.LastIndexByte(string(old), '\n')+1)))
	}
	_, err = io.WriteString(f, results)
	check(t, err)
	check(t, f.Close())
}

func wantRefusal(t *testing.T, path string, resume bool, input, cause string) {
	t.Helper()
	f, err := Open(path, resume, []string{input}, depth3)
	if err == nil {
		f.Close()
	}
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("Open(%q) for %s: got %v, want an error with %q", path, input, err, cause)
	}
}

func TestResumeKeepsAndANewRunReplaces(t *testing.T) {
	enterFolder(t)
	run(t, "r", true, "in", "4\ntorn")
	run(t, "r", true, "in", "8\n")
	wantText(t, "r", "4\n8\n")
	run(t, "r", true, "in", "")
	wantText(t, "r", "4\n8\n")

	run(t, "r", false, "other", "2\n")
	wantText(t, "r", "2\n")
	wantRefusal(t, "r", true, "in", "other input")
}

// The states that the releases wrote for boards, at depth 3.
const (
	state430811d = `{"format":1,"options":{"depth":"3"},"inputs":[{"bytes":16,"xxh64":"6465491631529720346","whole":true}]}` + "\n"
	stateBec6e2d = `{"format":1,"options":{"depth":"3"},"inputs":[{"bytes":16,"xxh64":"6465491631529720346","whole":true,"kind":"file"}]}` + "\n"
)

func TestStatesOfTheReleasesResume(t *testing.T) {
	for _, saved := range []string{state430811d, stateBec6e2d} {
		enterFolder(t)
		write(t, "r", "4\n")
		write(t, "r.resume", saved)
		wantRefusal(t, "r", true, "other", "other input")
		run(t, "r", true, "in", "8\n")
		wantText(t, "r", "4\n8\n")
		wantText(t, "r.resume", stateBec6e2d)
	}
}

func TestARefusedResumeChangesNothing(t *testing.T) {
	changed := func(old, replacement string) string { return strings.Replace(stateBec6e2d, old, replacement, 1) }
	for _, c := range []struct{ name, input, saved, cause string }{
		{"changed input", otherBoards, stateBec6e2d, "in is not what it was"},
		{"longer input", boards + "\n", stateBec6e2d, "in is not what it was"},
		{"shorter input", boards[:8], stateBec6e2d, "in is not what it was"},
		{"fewer inputs", boards, changed(`[`, `[{},`), "2 files, not 1"},
		{"changed option", boards, changed(`"3"`, `"4"`), "--depth was 4, and is now 3"},
		{"added option", boards, changed(`"depth":"3"`, ""), "--depth was the default, and is now 3"},
		{"dropped option", boards, changed(`"depth"`, `"moves":"true","depth"`), "--moves was true, and is now the default"},
		{"later format", boards, changed(`"format":1`, `"format":2`), "has format 2"},
		{"torn state", boards, stateBec6e2d[:30], "r.resume: unexpected end"},
		{"half replaced", boards, `{"format":1}`, "had begun to replace"},
	} {
		t.Run(c.name, func(t *testing.T) {
			enterFolder(t)
			write(t, "in", c.input)
			write(t, "r", "4\ntorn")
			write(t, "r.resume", c.saved)
			wantRefusal(t, "r", true, "in", c.cause)
			wantText(t, "r", "4\ntorn")
			wantText(t, "r.resume", c.saved)
		})
	}
}

func TestResultsStayIfThereIsNoState(t *testing.T) {
	enterFolder(t)
	write(t, "r", "4\n")
	wantRefusal(t, "r", true, "in", "is missing")
	check(t, os.Mkdir("r.resume", 0o777))
	wantRefusal(t, "r", false, "in", "r.resume")
	wantText(t, "r", "4\n")
}

func TestNoResultIsWrittenBeforeItsState(t *testing.T) {
	enterFolder(t)
	run(t, "r", false, "in", "4\n")
	f, err := Open("r", true, []string{"in"}, depth3)
	check(t, err)
	defer f.Close()
	check(t, f.Cut(2))
	check(t, os.Remove("r.resume"))
	check(t, os.Mkdir("r.resume", 0o777))
	for attempt := range 2 {
		if _, err := io.WriteString(f, "8\n"); err == nil {
			t.Errorf("write %d went ahead without a state", attempt+1)
		}
	}
	wantText(t, "r", "4\n")
}

func TestOneRunAtATime(t *testing.T) {
	enterFolder(t)
	first, err := Open("r", false, []string{"in"}, depth3)
	check(t, err)
	_, err = io.WriteString(first, "4\n")
	check(t, err)
	check(t, os.Link("r", "second name"))
	for _, path := range []string{"r", "./r", "second name"} {
		wantRefusal(t, path, false, "other", "locked by another run")
		wantRefusal(t, path, true, "in", "locked by another run")
	}
	wantText(t, "r", "4\n") // the lock keeps no reader out
	wantText(t, "r.resume", stateBec6e2d)
	check(t, first.Close())
	run(t, "r", true, "in", "8\n")
	wantText(t, "r", "4\n8\n")
}

func TestInputsAreNotOverwritten(t *testing.T) {
	enterFolder(t)
	check(t, os.Link("in", "second name"))
	write(t, "r.resume", boards)
	for path, input := range map[string]string{"in": "in", "./in": "in", "second name": "in", "r": "r.resume"} {
		wantRefusal(t, path, false, input, "is also an input")
		wantText(t, input, boards)
	}
	wantMissing(t, "r")
}

// pipeIn makes standard input a pipe that brings text.
func pipeIn(t *testing.T, text string) {
	reader, writer, err := os.Pipe()
	check(t, err)
	_, err = writer.WriteString(text)
	check(t, err)
	check(t, writer.Close())
	original := os.Stdin
	os.Stdin = reader
	t.Cleanup(func() {
		os.Stdin = original
		reader.Close()
	})
}

func wantInput(t *testing.T, open func(string) (io.ReadCloser, error), want string) {
	t.Helper()
	source, err := open("-")
	check(t, err)
	defer source.Close()
	got, err := io.ReadAll(source)
	check(t, err)
	if string(got) != want {
		t.Errorf("read %q, want %q", got, want)
	}
}

func TestAPipeMustStartAsBeforeAndMayGoOn(t *testing.T) {
	enterFolder(t)
	pipeIn(t, boards)
	f, err := Open("r", false, []string{"-"}, depth3)
	check(t, err)
	wantInput(t, f.OpenInput, boards)
	_, err = io.WriteString(f, "4\n8\n")
	check(t, err)
	check(t, f.Close())

	for _, text := range []string{otherBoards, boards[:8]} {
		pipeIn(t, text)
		wantRefusal(t, "r", true, "-", "other input")
	}

	pipeIn(t, boards+otherBoards)
	f, err = Open("r", true, []string{"-"}, depth3)
	check(t, err)
	defer f.Close()
	if !f.SawPipeEnd() {
		t.Error("the first run read the pipe to its end")
	}
	wantInput(t, f.OpenEarlier, boards)
	wantInput(t, f.OpenInput, boards+otherBoards)
}

func TestADeviceIsOnlyWrittenTo(t *testing.T) {
	enterFolder(t)
	wantRefusal(t, os.DevNull, true, "in", "not a regular file")
	f, err := Open(os.DevNull, false, []string{"in"}, nil)
	check(t, err)
	if f.Resumable() {
		t.Error("a device is resumable")
	}
	_, err = io.WriteString(f, "4\n")
	check(t, err)
	check(t, f.Close())
}
