package program

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// maxFileNames bounds the guesses, since each costs a few runs.
const maxFileNames = 8

// FileNames guesses which fixed files the program reads, the likeliest first. The
// names come from its error message and from its files, and each can be a Feed's File.
func (p *Program) FileNames(stderr string) []string {
	var (
		// quoted is a string, or the path in a message of Java or Go.
		quoted = regexp.MustCompile(`"([^"\n]+)"|'([^'\n]+)'|Exception: (.+?)(?: \(|\r?\n)|open (\S+):`)
		// opening is a line that may open a file.
		opening = regexp.MustCompile(`(?i).*(?:open|file|stream|path).*`)
		// dataFile is a name that can be told anywhere, even in a binary.
		dataFile = regexp.MustCompile(`[\pL\pN_./-]*[\pL\pN_]\.(?i:txt|inp?|input|dat)\b`)
	)
	var sure, possible []string
	for _, text := range slices.Concat([]string{stderr}, p.texts(), p.Args[1:]) {
		if !strings.Contains(text, "\x00") {
			for _, line := range opening.FindAllString(text, -1) {
				for _, match := range quoted.FindAllStringSubmatch(line+"\n", -1) {
					name := strings.Join(match[1:], "")
					if dataFile.MatchString(name) {
						sure = append(sure, name)
					} else if len(name) > len("rb") {
						possible = append(possible, name)
					}
				}
			}
		}
		for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' }) {
			if strings.Contains(word, ".") && len(word) < 1000 {
				sure = append(sure, dataFile.FindAllString(word, -1)...)
			}
		}
	}
	// A binary holds many names that end like a data file by chance, but few that end in .txt.
	text := slices.DeleteFunc(slices.Clone(sure), func(name string) bool { return !strings.HasSuffix(name, ".txt") })
	var names []string
	for _, name := range slices.Concat(text, []string{"input.txt"}, sure, possible) {
		// A name that is joined to the source's folder starts with a slash.
		name = path.Clean(strings.TrimPrefix(name, "/"))
		usable := filepath.IsLocal(name) && name != "." && name != "System.in" && !IsSource(name) && !strings.ContainsAny(name, "%<>\"'`$;&|*?!")
		if usable && len(names) < maxFileNames && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// texts returns the source that was built, or else the files that the command names.
func (p *Program) texts() []string {
	files := []string{p.copy}
	if p.copy == "" {
		files = p.Args
	}
	var texts []string
	for _, file := range files {
		for _, name := range []string{file, file + ".class"} {
			if content, err := readStart(name, maxSource); err == nil {
				texts = append(texts, string(content))
			}
		}
	}
	return texts
}
