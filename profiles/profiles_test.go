// Package profiles holds captured profiles. It has tests, and no code.
package profiles

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
)

// machinePath matches an absolute path of Unix or Windows.
var machinePath = regexp.MustCompile(`(?m)(?:^|[\s"'>])(?:/\w[\w.-]*/|[A-Za-z]:[\\/])\S*`)

func TestProfilesOpenAndNameNoPath(t *testing.T) {
	for file, kind := range map[string]string{
		"batch-cpu.pprof":  "cpu",
		"batch-heap.pprof": "alloc_space",
		"deep-cpu.pprof":   "cpu",
		"deep-heap.pprof":  "alloc_space",
	} {
		t.Run(file, func(t *testing.T) {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			p, err := profile.ParseData(data)
			if err != nil {
				t.Fatal(err)
			}
			text := p.String()
			shown, _ := p.SampleIndexByName("") // what pprof shows by default
			if got := p.SampleType[shown].Type; got != kind || !strings.Contains(text, "tilemax/search.") {
				t.Errorf("that is no %s profile of the search; its type is %s", kind, got)
			}
			if path := machinePath.FindString(text); path != "" {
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
