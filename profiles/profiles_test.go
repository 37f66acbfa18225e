package profiles

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// machinePath matches an absolute path of Unix or Windows.
var machinePath = regexp.MustCompile(`(?m)(?:^|[\s"'>])(?:/\w[\w.-]*/|[A-Za-z]:[\\/])\S*`)

func pprof(t *testing.T, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("the first use of pprof compiles it")
	}
	return goTool(t, append([]string{"tool", "pprof"}, args...)...)
}

func goTool(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestProfilesOpenAndNameNoPath(t *testing.T) {
	for file, kind := range map[string]string{
		"batch-cpu.pprof":  "cpu",
		"batch-heap.pprof": "alloc_space",
		"deep-cpu.pprof":   "cpu",
		"deep-heap.pprof":  "alloc_space",
	} {
		t.Run(filepath.Base(file), func(t *testing.T) {
			if top := pprof(t, "-top", file); !strings.Contains(top, "Type: "+kind) || !strings.Contains(top, "tilemax/search.") {
				t.Errorf("that is no %s profile of the search:\n%s", kind, top)
			}
			if path := machinePath.FindString(pprof(t, "-raw", file)); path != "" {
				t.Errorf("the profile names %s", path)
			}
		})
	}
}

func TestPictureNamesNoPath(t *testing.T) {
	picture, err := os.ReadFile("deep-cpu.svg")
	if path := machinePath.Find(picture); err != nil || path != nil {
		t.Errorf("the picture names %q (error: %v)", path, err)
	}
}
