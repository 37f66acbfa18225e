package lex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

// Shape is how a line of text resembles a row. "* 8 *" may be a title or a row
// with "*" for its empty cells, and only the lines around it can tell.
// The zero value is no resemblance.
type Shape struct {
	Width int
	// Filler is what the line has beside numbers: one cell that repeats, such as "*", or else the
	// line with 0 for each number, such as "0/0/0". The rows of one board have the same Filler.
	Filler      string
	Placeholder bool // the filler is a cell that people write for "empty", and no ordinary word
	Numbered    bool // the line has a number, or a mark for an empty cell
	Mixed       bool // the filler does not only come before the numbers, as a title's words do
	Worded      bool // the filler is a pattern with words in it, such as "row0: 0 0"
}

// missingValues are what programs write for a cell that has no value.
var missingValues = []string{"na", "n/a", "<na>", "nan", "inf", "infinity", "none", "null", "nil", "undefined", "empty", "blank", "?"}

func isMissingValue(cell string) bool {
	return slices.ContainsFunc(missingValues, func(word string) bool { return len(word) == len(cell) && strings.EqualFold(word, cell) })
}

// emptyLetters are what people most often write for an empty cell. "*" is left out, because frames are made of it.
var emptyLetters = []string{"x", "X", "o", "O"}

// sameFiller reports whether two cells are one word, or are both usual ways to write an empty cell.
func sameFiller(a, b string) bool {
	isUsual := func(cell string) bool { return slices.Contains(emptyLetters, cell) || isMissingValue(cell) }
	return strings.EqualFold(a, b) || isUsual(a) && isUsual(b)
}

// Resembles reports whether lines of the two shapes could be rows of one board.
func (s *Shape) Resembles(other *Shape) bool {
	return s.Width == other.Width && sameFiller(s.Filler, other.Filler)
}

// shapeOf returns the shape of a line with these cells and this text, and whether the line can only be a row.
func (x *Lexer) shapeOf(cells []string, text string) (s Shape, isRow bool) {
	var numbers, markCells, fillers, firstNumber int
	allTiles := true
	marksBesideWord := slices.ContainsFunc(cells, isMark) &&
		slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && !isMark(cell) && !isNumber(cell) })
	for i, cell := range cells {
		value, isNumber := ParseNumber(cell)
		switch {
		case cell == "":
		case marksBesideWord && isMark(cell):
			markCells++
		case isNumber:
			if numbers == 0 {
				firstNumber = i
			}
			numbers++
			allTiles = allTiles && x.Notation.allows(value)
		case fillers > 0 && !sameFiller(cell, s.Filler):
			return x.patternOf(text), false
		default:
			fillers++
			s.Filler, s.Mixed = cell, numbers > 0
		}
	}
	missing := isMissingValue(s.Filler)
	s.Width, s.Numbered = len(cells), numbers+markCells > 0
	isInitial := len(cells) == 2 && !s.Mixed && strings.Contains("ABCDEFGHIJKLMNPQRSTUVWYZ", s.Filler) // "Q 1", but not "X 1"
	s.Placeholder = missing || utf8.RuneCountInString(s.Filler) == 1 && s.Filler != "#" && !isInitial
	if fillers+numbers+markCells < 2 || markCells > 0 && !s.Placeholder || !s.Placeholder && !s.Mixed && fillers < 2 && s.Filler != "#" || s.Width > MaxCells {
		return x.patternOf(text), false
	}
	s.Filler = fault.Clip(s.Filler)
	likeTitle := numbers == 1 && (fillers == 1 || 2*firstNumber == len(cells)-1) // "Q 2", "* 2 *"
	isRow = missing && fillers > 1 || s.Placeholder && numbers > 0 && (allTiles || numbers == 1) && !likeTitle
	return s, isRow
}

// patternOf is the shape of text with several numbers, if they are tiles. The first number may count the rows.
func (x *Lexer) patternOf(text string) Shape {
	if !hasTwoNumbers(text) {
		return Shape{}
	}
	var pattern [64]byte
	s, length := Shape{Numbered: true}, 0
	for ; text != "" && length < len(pattern); length++ {
		value, digits := LeadingNumber(text)
		if digits == 0 {
			pattern[length], text = text[0], text[1:]
			continue
		}
		if s.Width > 0 && !x.Notation.allows(value) {
			return Shape{}
		}
		s.Width++
		pattern[length], text = '0', text[digits:]
	}
	if s.Width < 2 || s.Width > packed.MaxSide || text != "" {
		return Shape{}
	}
	s.Filler = string(pattern[:length])
	s.Worded = strings.ContainsFunc(s.Filler, isLetter)
	s.Mixed = !s.Worded
	return s
}

// looksLikeTiles reports whether text that is not a row would be unsafe to skip
// as a title: it has three tiles in a row, or has numbers and no word.
func (x *Lexer) looksLikeTiles(text string) bool {
	if text[0] < utf8.RuneSelf && isLetter(rune(text[0])) && !hasTwoNumbers(text) { // as in most titles
		return false
	}
	var parts, numbers, tiles, run int
	var worded, numberFirst bool
	between := func(r rune) bool { return !isAlphanumeric(r) && r != '.' && r != '-' && r != '/' && r != ':' }
	for part := range strings.FieldsFuncSeq(text, between) {
		if value, ok := ParseNumber(part); ok && x.Notation.allows(value) {
			tiles++
			run++
		} else {
			run = 0
		}
		if run == 3 {
			return true
		}
		if _, n := LeadingNumber(strings.TrimPrefix(part, "-")); n > 0 {
			numbers++
			numberFirst = numberFirst || parts == 0
		}
		if strings.ContainsFunc(part, isAlphanumeric) {
			parts++
		}
		worded = worded || isWord(part)
	}
	return !worded && tiles > 0 && (numbers >= 2 || numberFirst && parts >= 2)
}

func hasTwoNumbers(text string) bool {
	numbers, inNumber := 0, false
	for _, c := range []byte(text) {
		digit := isDigit(rune(c))
		if digit && !inNumber {
			numbers++
		}
		inNumber = digit
	}
	return numbers >= 2
}

// hasOnlyTilesAndSigns reports whether text has no letter, and no number that is not a tile.
func (x *Lexer) hasOnlyTilesAndSigns(text string) bool {
	if strings.ContainsFunc(text, isLetter) {
		return false
	}
	for digits := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isDigit(r) }) {
		value, _ := LeadingNumber(digits)
		if !x.Notation.allows(value) {
			return false
		}
	}
	return true
}

// isWord leaves out single letters, which may be slips, and what programs write for a missing value.
func isWord(part string) bool {
	letters := 0
	for _, r := range part {
		if r >= utf8.RuneSelf && unicode.In(r, unicode.Hangul, unicode.Han) {
			return true
		} else if isLetter(r) {
			letters++
		}
	}
	return letters >= 2 && !isMissingValue(part)
}

// packedDigits is the length of a packed board, with one digit for each cell.
const packedDigits = 16

// packedBoard returns a cell such as 0x0000000000120021, which is how many programs hold a 4x4 board.
// The line can only be such a board if the cell has all its digits, and has only numbers beside it.
func packedBoard(cells []string) (cell string, whole bool) {
	at := slices.IndexFunc(cells, func(cell string) bool { return hexDigits(cell) >= 4 })
	if at < 0 {
		return "", false
	}
	worded := slices.ContainsFunc(cells, func(cell string) bool { return isName(cell) && hexDigits(cell) == 0 })
	return cells[at], hexDigits(cells[at]) == packedDigits && !worded
}

// isBareHex reports whether text is a packed board with no "0x", as the format %016x prints it.
func isBareHex(text string) bool {
	return len(text) == packedDigits && strings.Trim(text, hexAlphabet) == ""
}

func packedFault(cell string) *fault.Fault {
	return fault.InCell(fault.PackedBoard, "%s: boards packed into one hexadecimal number are not read; write the tiles out", cell)
}

const hexAlphabet = "0123456789abcdefABCDEF"

// hexDigits counts the digits of a hexadecimal number, and is 0 for any other cell.
func hexDigits(cell string) int {
	if len(cell) < 3 || cell[0] != '0' || cell[1] != 'x' && cell[1] != 'X' {
		return 0
	}
	digits := strings.ReplaceAll(strings.TrimRight(cell[2:], "uUlLn"), "_", "")
	if strings.Trim(digits, hexAlphabet) != "" {
		return 0
	}
	return len(digits)
}
