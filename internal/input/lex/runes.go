package lex

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	utf16 "golang.org/x/text/encoding/unicode"
)

// Invisible stands for a character that cannot be seen, and is dropped.
const Invisible = -1

// Rune decodes the first character of text. What web pages and input methods
// write, and box drawing, becomes its ASCII look-alike.
func Rune[T string | []byte](text T) (r rune, size int) {
	if c := text[0]; ' ' <= c && c <= '~' || c == '\t' || c == '\n' {
		return rune(c), 1
	}
	r, size = utf8.DecodeRuneInString(string(text[:min(len(text), utf8.UTFMax)]))
	switch {
	case unicode.IsSpace(r), text[0] == 0xa0: // the no-break space of Western code pages
		r = ' '
	case r == '\x1a', unicode.Is(unicode.Cf, r), text[0] >= 0xfe: // the bytes of a byte-order mark
		r = Invisible
	case '！' <= r && r <= '～':
		r += '!' - '！'
	case r == '−', r == '–', r == '—':
		r = '-'
	case strings.ContainsRune("│┃║┆┇┊┋╎╏¦", r):
		r = '|'
	case '─' <= r && r <= '╿': // the rest of box drawing, which is never a cell
		r = '='
	}
	return r, size
}

// plain applies Rune to a whole line, and drops colours.
func (x *Lexer) plain(raw []byte) string {
	text := string(raw)
	if x.TabsAreSpaces {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\t' || r > '~' }) {
		return text
	}
	if !utf8.Valid(raw) {
		text = otherSpellings().Replace(text)
	}
	var out strings.Builder
	for text != "" {
		r, size := Rune(text)
		if codes, ok := strings.CutPrefix(text, "\x1b["); ok { // a terminal's colour
			if rest, ok := strings.CutPrefix(strings.TrimLeft(codes, "0123456789;"), "m"); ok {
				r, size = Invisible, len(text)-len(rest)
			}
		}
		text = text[size:]
		if r != Invisible {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// otherSpellings knows the few words and signs that matter outside ASCII, as
// Korean Windows saves them, and as they are left of UTF-16 with no mark.
var otherSpellings = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	spell := func(e encoding.Encoding, words string) {
		for word := range strings.SplitSeq(words, " ") {
			spelled, _ := e.NewEncoder().String(word) // every word can be encoded
			pairs = append(pairs, spelled, word)
		}
	}
	const words = "정답 답 은 출력 예제 예시 예상 복사"
	spell(korean.EUCKR, words+" → ⇒ × ： \u3000 ０ １ ２ ３ ４ ５ ６ ７ ８ ９")
	spell(utf16.UTF16(utf16.LittleEndian, utf16.IgnoreBOM), words)
	spell(utf16.UTF16(utf16.BigEndian, utf16.IgnoreBOM), words)
	return strings.NewReplacer(pairs...)
})
