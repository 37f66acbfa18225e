// Package lex says what a line of text is, from that line alone. It knows nothing of the form that a file has.
package lex

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

// Kind is what a line is, whatever form the file has.
type Kind uint8

// The kinds of line.
const (
	End       Kind = iota // no line: the input, or as much of it as can be seen, has ended
	Gap                   // a blank line, a frame, or any other line with no letter or digit
	Comment               // text after "#" or "//"
	Title                 // text that is safe to skip
	Row                   // cells, or what looks too much like cells to skip; one number may be a size or a count
	Heading               // "Sample Output 1", whose answer is on the next line
	Answer                // "=> 16"
	Rectangle             // "3x5"
	Command               // "4 left"
	Direction             // "L"
)

// Line is a classified line, or a row of an array.
type Line struct {
	Kind     Kind
	Sep      byte // what parts the cells, or 0 for spaces
	Move     board.Direction
	Indented bool
	Doubtful bool // the line is a title or a gap by itself, but has the shape of a row: "* 8 *", "-- -- --"
	At       int  // the line's number
	Value    int  // the first number; for a Rectangle the rows, with the columns in Width

	Width, Used int          // "2,,4,," has Width 5 and Used 3
	Words       []string     // the cells as they are written
	Fault       *fault.Fault // what is wrong with a Row or an Answer as a whole
}

// AddWord adds a cell. A line keeps no more words than a label and the largest board have, and no long ones.
func (l *Line) AddWord(word string) {
	const mostWords, longWord = 1 + packed.MaxSide*packed.MaxSide, 64
	l.Width++
	if word != "" || l.Sep == '|' {
		l.Used = l.Width
	}
	if len(word) > longWord {
		word = fault.Clip(word)
	}
	if l.Width <= mostWords {
		l.Words = append(l.Words, word)
	}
}

// InSheet reports whether the line is a row of a spreadsheet, where a blank cell may also lie outside any board.
func (l *Line) InSheet() bool { return l.Kind == Row && l.Sep != 0 && l.Sep != '|' }

// Empty reports whether the line is a spreadsheet's row with nothing in it.
func (l *Line) Empty() bool { return l.InSheet() && l.Used == 0 }

// Lone reports whether the line is one number, perhaps with blank cells after it.
func (l *Line) Lone() bool { return l.Kind == Row && l.Used == 1 && isNumber(l.Words[0]) }

// Fits reports whether the line has so many cells, not counting blank cells after them.
func (l *Line) Fits(cols int) bool {
	return l.Fault == nil && l.Words != nil && l.Used <= cols && cols <= l.Width
}

// Only reports whether the line has words, and each is the given one.
func (l *Line) Only(word string) bool {
	return len(l.Words) > 0 && !slices.ContainsFunc(l.Words, func(other string) bool { return other != word })
}

// WithoutLabel returns the row that follows the line's first cell.
func (l Line) WithoutLabel() Line {
	l.Width, l.Used, l.Words = l.Width-1, l.Used-1, l.Words[1:]
	return l
}

// NoRow returns the fault of a line that cannot be the given row of any board, for it has more than numbers. Else it returns nil.
func (l *Line) NoRow(row int) *fault.Fault {
	c := slices.IndexFunc(l.Words, func(word string) bool { return !isCellLike(word) })
	switch {
	case l.Fault != nil:
		return l.Fault.OnLine(l.At)
	case c < 0:
		return nil
	case c == 0 && l.Used > 1 && len(l.Words[0]) > 1 && strings.ContainsAny(l.Words[0], ":=["):
		return fault.New(fault.NoTitle, "the line has tiles, but is no row: write the cells alone, or put `#` before a title").OnLine(l.At)
	}
	return Tiles.Flaw(l.Words[c]).At(row, c+1).OnLine(l.At)
}

// Header counts the column labels of a line, or returns 0 if it is no header. The labels are names, numbers in order
// from 0 or 1, or all blank between bars. A corner is a cell above the row labels, as in ",0,1,2".
func (l *Line) Header() (labels int, corner bool) {
	if l.Kind != Row && l.Kind != Title || l.Used < 2 || l.Used > len(l.Words) {
		return 0, false
	}
	words := l.Words[:l.Used]
	if l.Only("") {
		return len(words), false
	}
	if words[0] == "" || isName(words[0]) && isNumber(words[1]) {
		words, corner = words[1:], true
	}
	first, counts := ParseNumber(words[0])
	for i, word := range words {
		value, isNumber := ParseNumber(word)
		if counts && (!isNumber || value != first+i) || !counts && (!isName(word) || i > 0 && word == words[i-1]) {
			return 0, false
		}
	}
	if len(words) < 2 || first < 0 || first > 1 {
		return 0, false
	}
	return len(words), corner
}

// isName reports whether a cell could name a row or a column.
func isName(word string) bool { return strings.ContainsFunc(word, isLetter) && !isCellLike(word) }

var (
	colours    = Pattern("\x1b\\[[0-9;]*m")
	sheetError = Pattern(`^#(N/A|[A-Z/0]+[!?])`) // "#REF!" is a cell, and no comment

	// cp949 spells the Korean words that matter as Korean Windows saves them.
	cp949 = strings.NewReplacer("\xc1\xa4\xb4\xe4", "정답", "\xb4\xe4", "답", "\xc0\xba", "은", "\xc3\xe2\xb7\xc2", "출력",
		"\xb0\xe1\xb0\xfa", "결과", "\xbf\xb9\xc1\xa6", "예제", "\xbf\xb9\xbd\xc3", "예시", "\xba\xb9\xbb\xe7", "복사")
)

// Pattern compiles a regular expression when it is first used, which keeps the start of a run quick.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Plain writes in ASCII what web pages, input methods, terminals and box drawing write. A byte that is not UTF-8 becomes U+FFFD.
func Plain(raw []byte) string {
	text := string(raw)
	if !slices.ContainsFunc(raw, func(c byte) bool { return c < ' ' && c != '\t' || c > '~' }) {
		return text
	}
	if !utf8.Valid(raw) {
		text = cp949.Replace(text)
	}
	return strings.Map(lookAlike, colours().ReplaceAllString(text, ""))
}

func lookAlike(r rune) rune {
	switch {
	case r == '\x1a', unicode.Is(unicode.Cf, r): // the end of a DOS file, and characters of no width
		return -1
	case unicode.IsSpace(r) && r != '\t':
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

// Classify says what a line that has been through Plain is. The notation tells tiles from other numbers.
func Classify(whole string, notation Notation) Line {
	text, comment := CutComment(whole)
	switch {
	case strings.ContainsFunc(whole, func(r rune) bool { return r < ' ' && r != '\t' }):
		return Line{Kind: Row, Fault: fault.New(fault.NotText, "the line has control characters: if this is a text file, save it as UTF-8")}
	case strings.Contains(text, "[[") || strings.Contains(text, `{"`) || strings.Contains(text, "{{"):
		return Line{Kind: Row, Fault: fault.New(fault.MixedForms, "JSON or an array among boards of plain text: one file keeps to one form")}
	case comment != "" && strings.Trim(text, " \t,;\"") == "":
		return classifyComment(comment)
	}
	l := split(text)
	if !slices.ContainsFunc(l.Words, func(word string) bool { return !isCellLike(word) }) {
		return classifyCells(l)
	}
	if worded, ok := classifyWords(text, comment); ok {
		return worded
	}
	return classifyOther(l, text, notation)
}

// CutComment also drops the separator before the comment. Else a spreadsheet's "2,4,#####" would end in a blank cell, and pass for a row.
func CutComment(whole string) (text, comment string) {
	text, _, _ = strings.Cut(whole, "#")
	text, _, _ = strings.Cut(text, "//")
	comment = whole[len(text):]
	if comment == "" || sheetError().MatchString(comment) {
		return whole, ""
	}
	text = strings.TrimRight(text, " ")
	if text != "" && strings.Contains(",;\t", text[len(text)-1:]) {
		text = text[:len(text)-1]
	}
	return text, comment
}

// split cuts text into cells, and takes off the bars or brackets around them.
func split(text string) Line {
	l := Line{Kind: Row, Indented: strings.HasPrefix(text, " "), Words: make([]string, 0, min(len(text)/2+1, 32))}
	outer := strings.TrimRight(strings.TrimSpace(text), ",")
	if last := len(outer) - 1; last > 1 && strings.ContainsAny(outer[1:last], "|, ") && slices.Contains([]string{"||", "[]", "{}", "()"}, outer[:1]+outer[last:]) {
		text = outer[1:last]
	}
	l.Sep = separator(text)
	for more := true; more; {
		var word string
		word, text, more = cutCell(text, l.Sep)
		if word != "" || l.Sep != 0 {
			l.AddWord(word)
		}
	}
	if l.Width > 0 {
		l.Value, _ = ParseNumber(l.Words[0])
	}
	return l
}

// separator returns what parts the cells. Tabs do, unless spaces or commas do too.
func separator(text string) byte {
	isSeveral := func(cell string) bool {
		return strings.ContainsAny(strings.TrimSpace(cell), " ,") && !isNumber(strings.Trim(cell, `" `))
	}
	switch at := strings.IndexAny(text, ";|"); {
	case at >= 0:
		return text[at]
	case strings.Contains(text, "\t") && !slices.ContainsFunc(strings.Split(text, "\t"), isSeveral):
		return '\t'
	case strings.Contains(text, ","):
		return ','
	}
	return 0
}

// cutCell takes the first cell off text, and out of its quotes. more says that a separator follows the cell.
func cutCell(text string, sep byte) (cell, rest string, more bool) {
	end := 0
	for quoted := false; end < len(text) && (quoted || text[end] != sep) && (sep != 0 || text[end] > ' '); end++ {
		quoted = quoted != (text[end] == '"')
	}
	cell = strings.TrimSpace(text[:end])
	if len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
		cell = strings.TrimSpace(cell[1 : len(cell)-1])
	}
	return cell, text[min(end+1, len(text)):], end < len(text)
}

// classifyCells takes a line of numbers and empty cells. It is a row, unless it is a rule or a numbered title.
//
//	rules   -----,,,    --  -  ---    | -- | -- |      titles   3.    -- 1 --
func classifyCells(l Line) Line {
	hasLongDash := slices.ContainsFunc(l.Words, func(word string) bool { return strings.HasPrefix(word, "--") })
	switch {
	case (l.Width < 2 || hasLongDash) && !slices.ContainsFunc(l.Words, isNumber):
		l.Kind, l.Doubtful = Gap, l.Width > 1 && l.Sep != '|' && l.Only(l.Words[0])
	case l.Used == 1 && strings.HasSuffix(l.Words[0], ".") && isNumber(l.Words[0]):
		l.Kind = Title
	case hasLongDash && l.Used == 3 && l.Words[2] == l.Words[0] && isNumber(l.Words[1]):
		l.Kind, l.Doubtful = Title, true
	}
	return l
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// isLetter takes a byte that is not UTF-8 for a letter of some code page.
func isLetter(r rune) bool { return unicode.IsLetter(r) || r == utf8.RuneError }

func isSign(r rune) bool { return !isLetter(r) && !isDigit(r) }

func isSeparator(r rune) bool { return strings.ContainsRune(" \t,;|\"", r) }
