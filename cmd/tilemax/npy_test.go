package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryCommandReadsNPY(t *testing.T) {
	const header = "{'descr': '|u1', 'fortran_order': False, 'shape': (1, 2, 2), }\n"
	const array = "\x93NUMPY\x01\x00" + string(rune(len(header))) + "\x00" + header + "\x02\x02\x00\x04"
	name := filepath.Join(t.TempDir(), "boards")
	if err := os.WriteFile(name, []byte(array), 0o600); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"solve":           "8\n",
		"convert":         "2\n2 2\n0 4\n",
		"move --moves LU": "8 0\n0 0\n",
		"replay":          "8*",
		"bench --count 1": "boards",
	} {
		for _, file := range []string{name, "-"} {
			cmd := exec.CommandContext(t.Context(), "tilemax", append(strings.Fields(args), file)...)
			cmd.Stdin = strings.NewReader(array)
			got, err := cmd.CombinedOutput()
			if err != nil || !strings.Contains(string(got), want) {
				t.Errorf("%s %s: got %q, %v; want %q", args, file, got, err, want)
			}
		}
	}
}
