package profiling

import (
	"bytes"
	"compress/gzip"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// unzip fails on a profile that is cut short, or has old bytes after it.
func unzip(profile []byte) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(profile)))))
}

func TestFilesAreWholeAndReplaceOldOnes(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("cpu", make([]byte, 1<<20), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := must(Start(Options{CPU: "cpu", Heap: "heap", Trace: "trace"})).Stop(); err != nil {
		t.Fatal(err)
	}
	for name, unit := range map[string]string{"cpu": "nanoseconds", "heap": "alloc_space"} {
		if !bytes.Contains(unzip(must(os.ReadFile(name))), []byte(unit)) {
			t.Errorf("the %s profile lacks %s", name, unit)
		}
	}
	if !bytes.HasPrefix(must(os.ReadFile("trace")), []byte("go 1.")) {
		t.Error("the trace has no header")
	}
}

func TestRefusalChangesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("boards", []byte("1\n2\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	stream := must(os.Open("boards"))
	defer stream.Close()
	busy := must(net.Listen("tcp", "127.0.0.1:0"))
	defer busy.Close()

	for name, test := range map[string]struct {
		opts Options
		want string
	}{
		"an input":      {Options{CPU: "new", Heap: "./boards", InUse: []string{"boards"}}, "also uses"},
		"a stream":      {Options{Trace: "boards", Streams: []*os.File{stream}}, "also uses"},
		"a new output":  {Options{CPU: "new", InUse: []string{"./new"}}, "also uses"},
		"each other":    {Options{CPU: "new", Trace: "new"}, "also uses"},
		"no directory":  {Options{CPU: "boards", Heap: "none/heap"}, "cannot write the heap profile"},
		"a port in use": {Options{CPU: "boards", Addr: busy.Addr().String()}, busy.Addr().String()},
		"no port":       {Options{Addr: "6060"}, "such as :6060"},
	} {
		if _, err := Start(test.opts); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
		if files := must(os.ReadDir(".")); len(files) != 1 || string(must(os.ReadFile("boards"))) != "1\n2\n" {
			t.Fatalf("%s: the files changed: %v", name, files)
		}
	}
}

func TestFullDiskIsReported(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	for _, opts := range []Options{{CPU: "/dev/full"}, {Heap: "/dev/full"}, {Trace: "/dev/full"}} {
		if err := must(Start(opts)).Stop(); err == nil {
			t.Errorf("%+v: no error", opts)
		}
	}
}

func TestBarePortServesOnLoopback(t *testing.T) {
	session := must(Start(Options{Addr: ":0"}))
	defer func() { _ = session.Stop() }()
	if !strings.HasPrefix(session.URL, "http://127.0.0.1:") {
		t.Fatalf("serving at %s", session.URL)
	}
	response := must(http.Get(session.URL + "heap"))
	defer response.Body.Close()
	if !bytes.Contains(unzip(must(io.ReadAll(response.Body))), []byte("inuse_space")) {
		t.Error("that is not a heap profile")
	}
}
