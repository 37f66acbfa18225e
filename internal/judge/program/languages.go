package program

import (
	"cmp"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// language says how the judge builds and runs one kind of source. In a command,
// {src} is the source, {exe} what is built from it, {dir} the folder of both, and
// {class} the Java class with main. Warnings are off, so that an error comes first.
//
// {local} is the source's path within {dir}. A native program that looks beside
// its source, as with __FILE__, then looks in the folder that it runs in.
type language struct {
	name, endings string
	build, run    string
}

var languages = []language{
	{"C", ".c", "gcc -std=gnu11 -O2 -w -DONLINE_JUDGE -DBOJ -o {exe} {local} -lm", "{exe}"},
	{"C++", ".cpp .cc .cxx .c++", "g++ -std=gnu++17 -O2 -w -DONLINE_JUDGE -DBOJ -o {exe} {local}", "{exe}"},
	{"Python", ".py", "python3 -W ignore -m py_compile {src}", "python3 -W ignore {src}"},
	{"Java", ".java", "javac -encoding UTF-8 -nowarn -d {dir} {src}", "java -Xss64m -XX:+UseSerialGC -DONLINE_JUDGE=1 -DBOJ=1 -cp {dir} {class}"},
	{"JavaScript", ".js .cjs .mjs", "node --check {src}", "node {src}"},
	{"Go", ".go", "go build -trimpath -buildmode=exe -o {exe} {local}", "{exe}"},
	{"Rust", ".rs", "rustc --edition 2021 -O -A warnings -o {exe} {local}", "{exe}"},
}

// languageOf returns the language of a file's ending, or nil.
func languageOf(ending string) *language {
	for i, l := range languages {
		if slices.Contains(strings.Fields(l.endings), ending) {
			return &languages[i]
		}
	}
	return nil
}

func allEndings() string {
	var endings []string
	for _, l := range languages {
		endings = append(endings, strings.Fields(l.endings)[0])
	}
	return strings.Join(endings, " ")
}

// words splits a command before it fills in the paths, which may hold spaces.
func words(command string, fill *strings.Replacer) []string {
	if runtime.GOOS == "windows" {
		command = strings.Replace(command, "python3", "python", 1)
	}
	args := strings.Fields(command)
	for i := range args {
		args[i] = fill.Replace(args[i])
	}
	return args
}

// javaNames returns what a Java source must be called, which is the name of its
// public class, and the full name of the class to run.
func javaNames(source string) (file, class string) {
	const (
		ignored = `(?s://[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')`
		word    = `[\pL\pN_$.]+`
	)
	var pkg, outer, last string
	var depth int
	var public bool
	for _, token := range regexp.MustCompile(ignored+`|`+word+`|[{}]`).FindAllString(source, -1) {
		switch {
		case token[0] == '/':
			continue
		case token == "{":
			depth++
		case token == "}":
			depth--
		case last == "void" && token == "main" && (class == "" || outer == "Main" || outer == file && class != "Main"):
			class = outer
		case depth > 0:
		case last == "package":
			pkg = token + "."
		case token == "public":
			public = true
		case slices.Contains([]string{"class", "enum", "interface", "record"}, last):
			outer = token
			if public {
				file, public = token, false
			}
		}
		last = token
	}
	return cmp.Or(file, "Main"), pkg + cmp.Or(class, file, "Main")
}
