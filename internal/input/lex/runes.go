package lex

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Invisible stands for a character that cannot be seen, and is dropped.
const Invisible = -1

// LookAlike returns the ASCII character for what web pages, input methods and box drawing write, or else r itself.
func LookAlike(r rune) rune {
	switch {
	case r == '\x1a', unicode.Is(unicode.Cf, r): // the end of a DOS file, and characters of no width
		return Invisible
	case r < utf8.RuneSelf && r != '\f' && r != '\v':
		return r
	case unicode.IsSpace(r):
		return ' '
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case r == '−', r == '–', r == '—':
		return '-'
	case strings.ContainsRune("│┃║┆┇┊┋╎╏¦", r):
		return '|'
	case '─' <= r && r <= '╿': // the rest of box drawing, which is never a cell
		return '='
	}
	return r
}

// cp949 spells the Korean words that matter as Korean Windows saves them.
var cp949 = strings.NewReplacer("\xc1\xa4\xb4\xe4", "정답", "\xb4\xe4", "답", "\xc0\xba", "은", "\xc3\xe2\xb7\xc2", "출력",
	"\xb0\xe1\xb0\xfa", "결과", "\xbf\xb9\xc1\xa6", "예제", "\xbf\xb9\xbd\xc3", "예시", "\xba\xb9\xbb\xe7", "복사")

var colours = Pattern("\x1b\\[[0-9;]*m")

// Plain applies LookAlike to a line, and drops a terminal's colours. A byte that is not UTF-8 becomes U+FFFD.
func Plain(raw []byte) string {
	text := string(raw)
	if !slices.ContainsFunc(raw, func(c byte) bool { return c < ' ' && c != '\t' || c > '~' }) {
		return text
	}
	if !utf8.Valid(raw) {
		text = cp949.Replace(text)
	}
	if strings.Contains(text, "\x1b") {
		text = colours().ReplaceAllString(text, "")
	}
	return strings.Map(LookAlike, text)
}

// Pattern compiles a regular expression when it is first used, which keeps the start of a run quick.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// isLetter takes a byte that is not UTF-8 for a letter of some code page.
func isLetter(r rune) bool { return unicode.IsLetter(r) || r == utf8.RuneError }

func isAlphanumeric(r rune) bool { return isLetter(r) || isDigit(r) }

func isSign(r rune) bool { return !isAlphanumeric(r) }
