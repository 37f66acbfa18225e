package program

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Each program doubles a number. They are named and saved as people do.
var doublers = map[string]string{
	"boj 12100.c": "#include <stdio.h>\n#include <math.h>\nint main() { double n; scanf(\"%lf\", &n); printf(\"%g\", n * pow(2, n / n)); }",
	"-a.CPP":      "#include <cstdio>\nint main() {\n#ifdef ONLINE_JUDGE\nint n; scanf(\"%d\", &n); printf(\"%d\", 2 * n);\n#endif\n}",
	"copy.py":     "# \xc7\xd1\xb1\xdb in CP949\r\nimport copy\r\nprint(2 * copy.copy(int(input())))\r\n",
	"12100.java":  "\ufeffpackage boj; public class Main { public static void main(String[] a) { System.out.print(2 * new java.util.Scanner(System.in).nextInt()); } }",
	"main.js":     "console.log(2 * require('fs').readFileSync(0, 'utf8'))",
	"_a_test.go":  "package main\nimport \"fmt\"\nfunc main() { n := 0; fmt.Scan(&n); fmt.Print(2 * n) }",
	"2048 (1).rs": "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); print!(\"{}\", 2 * s.trim().parse::<i32>().unwrap()); }",
}

func TestEachLanguageBuildsAndRuns(t *testing.T) {
	if os.Getenv("TILEMAX_LONG_TESTS") == "" {
		t.Skip("set TILEMAX_LONG_TESTS=1 to run it, as CI does")
	}
	for name, source := range doublers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(words(languageOf(endingOf(name)).build, strings.NewReplacer())[0]); err != nil {
				t.Skip(err)
			}
			path := filepath.Join(t.TempDir(), name)
			open := func(source string) (*Program, error) {
				if err := os.WriteFile(path, []byte(source), 0o700); err != nil {
					t.Fatal(err)
				}
				return Open(t.Context(), []string{path})
			}
			p, err := open(source)
			if err != nil {
				t.Fatalf("%#v", err)
			}
			outcome, err := p.Run(t.Context(), "21\n", Feed{}, time.Minute)
			p.Close()
			if err != nil || strings.TrimSpace(outcome.Stdout) != "42" {
				t.Errorf("%+v, %v", outcome, err)
			}
			if _, err := os.Stat(p.dir); err == nil {
				t.Error("the build's folder is left")
			}
			_, err = open(source + "\n)")
			if refusal, ok := errors.AsType[*BuildError](err); !ok || !strings.Contains(refusal.Message, path) {
				t.Errorf("a syntax error gives %#v", err)
			}
		})
	}
}

func TestInputFileLiesBesideTheSource(t *testing.T) {
	for name, source := range map[string]string{
		"main.py": `import os; print(open(os.path.dirname(os.path.abspath(__file__)) + "/in.txt").read())`,
		"main.js": `console.log(require("fs").readFileSync(__dirname + "/in.txt", "utf8"))`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(words(languageOf(endingOf(name)).build, strings.NewReplacer())[0]); err != nil {
				t.Skip(err)
			}
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
				t.Fatal(err)
			}
			p, err := Open(t.Context(), []string{filepath.Join(dir, name)})
			if err != nil {
				t.Fatal(err)
			}
			defer p.Close()
			for _, input := range []string{"21", "42"} {
				outcome, err := p.Run(t.Context(), input, Feed{File: p.FileNames("")[0], FileOnly: true}, time.Minute)
				if err != nil || strings.TrimSpace(outcome.Stdout) != input {
					t.Errorf("%+v, %v", outcome, err)
				}
			}
			if files, _ := os.ReadDir(dir); len(files) != 1 {
				t.Errorf("the user's folder holds %v", files)
			}
		})
	}
}

func TestJavaNames(t *testing.T) {
	const main = " { public static void main(String[] args) { char c = '}'; } } "
	for _, test := range []struct{ source, file, class string }{
		{"class Main" + main, "Main", "Main"},
		{"class Solution" + main, "Main", "Solution"},
		{"package a.b; public final class 이공사팔" + main, "이공사팔", "a.b.이공사팔"},
		{"// public class Old {\n/* package x; */ public class New" + main, "New", "New"},
		{`class Board { public class Cell { String s = "class X {"; } } class Run` + main, "Main", "Run"},
		{"class Try" + main + "public class Main" + main + "class Other" + main, "Main", "Main"},
		{"", "Main", "Main"},
	} {
		if file, class := javaNames(test.source); file != test.file || class != test.class {
			t.Errorf("%s: got %s and %s", test.source, file, class)
		}
	}
}
