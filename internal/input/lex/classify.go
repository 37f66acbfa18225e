package lex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

// MaxCells is the most cells kept of a line: a size and the largest board.
const MaxCells = 1 + packed.MaxSide*packed.MaxSide

// Faults of a line that callers tell apart.
var (
	// ErrJSONLine is for an object after arrays, which shows that the file is JSON Lines after all.
	ErrJSONLine  = fault.New(fault.MixedForms, "JSON among arrays")
	ErrComment   = fault.New(fault.NotANumber, "a comment is not a row")
	ErrBadAnswer = fault.New(fault.BadAnswer, "the expected answer must be one number, from 0 to 2^53")
)

var (
	errJSON        = fault.New(fault.MixedForms, "JSON among boards of plain text: one file keeps to one form")
	errJSONForMove = fault.New(fault.BadCase, "JSON holds no direction: for plain boards, give --moves")
	errNotText     = fault.New(fault.NotText, "the line has control characters: this is not a text file")
)

// sheetErrors are cells that start like a comment.
var sheetErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"}

// lexText appends any line, or the parts of arrays in it.
func (x *Lexer) lexText(raw []byte) {
	whole := x.plain(raw)
	bracketed := slices.ContainsFunc([]byte(whole), isOpeningBracket)
	switch {
	case hasControls(whole):
		x.endArray()
		x.emit(damaged(errNotText))
	case bracketed && startsObject(whole):
		x.endArray()
		x.emitObject()
	case len(x.array.calls) == 0 && !bracketed:
		x.emit(x.classify(whole))
	default:
		x.array.claimed, x.array.after = x.array.live, ""
		x.scanArrays(cutComment(whole))
		if !x.array.claimed {
			x.emit(x.classify(whole))
		}
	}
}

func isOpeningBracket(c byte) bool { return c == '[' || c == '{' || c == '(' }

func (x *Lexer) emitObject() {
	switch {
	case x.OneMove:
		x.emit(damaged(errJSONForMove))
	case x.context.inArrays:
		x.lines = append(x.lines, damaged(ErrJSONLine))
		x.limit = 0
	default:
		x.emit(damaged(errJSON))
	}
}

// hasControls leaves out a control character beside a byte that is not UTF-8, for the two may be one letter.
func hasControls(text string) bool {
	const stray = string(utf8.RuneError)
	for i := range len(text) {
		if text[i] < ' ' && text[i] != '\t' && !strings.HasSuffix(text[:i], stray) && !strings.HasPrefix(text[i+1:], stray) {
			return true
		}
	}
	return false
}

// classify says what a line outside any array is.
func (x *Lexer) classify(whole string) Line {
	var d Detail
	l := x.classifyInto(&d, whole)
	l.Detail = x.share(d)
	return l
}

func (x *Lexer) classifyInto(d *Detail, whole string) Line {
	text := strings.Trim(cutComment(whole), " ")
	commented := len(text) < len(strings.Trim(whole, " "))
	switch {
	case commented && startsSheetError(whole[len(text):]):
		l, _ := x.readRow(d, whole)
		return l
	case commented && strings.Trim(text, " \t,;\"") == "":
		return x.classifyComment(d, whole)
	case text == "":
		return Line{}
	}
	if value, ok := plainAnswer(text); ok {
		return Line{Kind: Answer, Value: value}
	}
	l, numeric := x.readRow(d, text)
	d.Header = headerOf(x.fields, strings.HasPrefix(whole, " "))
	if isBareHex(text) && (!numeric || !x.Notation.allows(l.Value)) {
		*d = Detail{Fault: packedFault(text)}
	}
	if numeric {
		return l
	}
	flat := flatten(text)
	if worded, ok := classifyWords(d, flat, whole, commented); ok {
		d.Header = Header{}
		if worded.Kind == Rectangle && len(x.fields) == 3 { // "2 x 4" may be a row
			d.Shape, _ = x.shapeOf(x.fields, "")
		}
		return worded
	}
	if _, index, _ := strings.Cut(whole, "#"); index != "" && isDigit(rune(index[0])) { // "Case #1: 16"
		flat = flatten(whole)
	}
	return x.classifyOther(d, l, text, flat)
}

// classifyOther takes a line that is no clean row and has no word that means something.
// The line has been read as a row, and its cells are in x.fields.
func (x *Lexer) classifyOther(d *Detail, l Line, text, flat string) Line {
	if word, whole := packedBoard(x.fields); word != "" {
		d.Fault, d.NamesPacked = packedFault(word), hexDigits(word) == packedDigits && strings.Contains(flat, "board")
		if whole {
			return l
		}
	}
	shape, isRow := x.shapeOf(x.fields, text)
	d.Shape = shape
	if isRow || x.looksLikeTiles(text) {
		if !d.Header.Counts {
			d.Header = Header{}
		}
		return l
	}
	d.Mark, l.Doubtful = "", false
	if !strings.ContainsFunc(text, isAlphanumeric) {
		l.Kind = Rule
		if shape.Width == 0 {
			*d = Detail{}
		}
		return l
	}
	l.Kind, d.Label, d.TilesAndSigns = Title, labelOf(flat), x.hasOnlyTilesAndSigns(text)
	return l
}

func startsSheetError(comment string) bool {
	comment = strings.TrimLeft(comment, " \t,;\"")
	for _, value := range sheetErrors {
		if strings.HasPrefix(comment, value) {
			return true
		}
	}
	return false
}

// classifyComment lets Markdown's "## Sample Output" be the heading that it is.
func (x *Lexer) classifyComment(d *Detail, text string) Line {
	d.Fault = ErrComment
	if !strings.ContainsFunc(text, isLetter) {
		cells, _, _ := x.split(strings.Trim(text, " "))
		if shape, _ := x.shapeOf(cells, ""); shape.Filler == "#" {
			d.Shape = shape
		}
	}
	if !mayNameSample(text) {
		return Line{Kind: Comment}
	}
	words := strings.TrimLeft(flatten(text), "#/ ")
	if l, sample, _ := parseLabelled(new(Detail), words); l.Kind == Heading && sample {
		d.Label.Words = fault.Clip(words)
		return l
	}
	return Line{Kind: Comment}
}

// readRow reads text as a row, and reports whether the text has nothing but cells.
func (x *Lexer) readRow(d *Detail, text string) (l Line, numeric bool) {
	cells, sep, wrapped := x.split(text)
	l, numbers := x.row(d, cells)
	l.Sep, l.Wrapped = sep, wrapped
	l.Doubtful = d.Mark != "" && (numbers == 0 || numbers == 1 && sep == 0 && mayBeTitle(cells, d.Mark))
	switch {
	case numbers == 1 && l.Used == 1 && !wrapped && len(cells[0]) > 1 && strings.HasSuffix(cells[0], "."): // "3." numbers a board
		d.first = badCell{flaw: notANumber, column: 1, text: fault.Clip(cells[0])}
		l.Value = 0
		return l, false
	case d.Mark != "" && numbers == 0:
		return l, !isRule(cells, sep)
	}
	return l, numbers >= 0 && (d.Mark == "" || d.first.flaw == none && d.later.flaw == none)
}

// cutComment also drops the separator before the comment. Else a spreadsheet's
// "2,4,#####" would end in a blank cell, and pass for a row.
func cutComment(text string) string {
	cut, _, hash := strings.Cut(text, "#")
	cut, _, slashes := strings.Cut(cut, "//")
	if !hash && !slashes {
		return text
	}
	if strings.Count(cut, `"`)%2 == 1 {
		cut = strings.TrimSuffix(strings.TrimRight(cut, " "), `"`)
	}
	cut = strings.TrimRight(cut, " ")
	if cut != "" && strings.Contains(",;\t|", cut[len(cut)-1:]) {
		return cut[:len(cut)-1]
	}
	return cut
}

func isAlphanumeric(r rune) bool { return isLetter(r) || unicode.IsDigit(r) }

// isLetter takes a byte that is not UTF-8 for a letter of some code page.
func isLetter(r rune) bool { return unicode.IsLetter(r) || r == utf8.RuneError }

// startsObject reports whether a line starts with a JSON object, or an array of objects.
func startsObject(text string) bool {
	inside, ok := strings.CutPrefix(strings.TrimLeft(text, " \t["), "{")
	inside = strings.TrimLeft(inside, " \t")
	return ok && inside != "" && (inside[0] == '"' || inside[0] == '}')
}
