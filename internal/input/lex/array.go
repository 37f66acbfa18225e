package lex

import (
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
)

// MaxDepth is how deep arrays, and JSON, may be nested.
const MaxDepth = 8

const (
	maxBrackets = 32 // open at once
	maxCell     = 64 // bytes
)

var (
	errUnclosed   = fault.New(fault.BadArray, "the array is not closed, or a row holds an array")
	errComputed   = fault.New(fault.BadArray, "the array is part of a sum or a product: write its cells out")
	errNoCells    = fault.New(fault.BadArray, "a row of the array has no cells")
	errAfterArray = fault.New(fault.BadArray, "cells follow the end of the array")
	errDeepArray  = fault.New(fault.BadArray, "the array is nested too deep: the limit is %d", MaxDepth)
	errHole       = fault.New(fault.BadArray, "a cell is missing between two commas")
	errLongRow    = fault.CheckSize(1, MaxCells)
)

// array follows arrays as programs write and print them, over any number of lines.
// An array starts where two brackets open in a row before a cell, and ends where its
// first bracket closes. The innermost brackets are rows, and the brackets around rows are boards.
//
//	b = np.array([[2, 2], [4, 8]], dtype=int32)
//	    ^call    ^ ^row   ^row  ^EndOfArray
//
// A name that touches a bracket is passed over, and so are the brackets of a call or a subscript.
type array struct {
	brackets
	unread  string // the rest of the line, when Append has stopped inside it
	claimed bool   // the line has had a part in an array
	after   string // what follows the line's last array
}

// brackets is what an array forgets at its end.
type brackets struct {
	live     bool   // the array has started
	calls    []bool // for each open bracket, whether it is a call's; before the start, only the brackets that opened in a row
	depth    int    // open brackets that are no call's
	rowDepth int    // the depth of the open board's rows, or 0
	start    int    // the line on which the latest board began
	cells    []string
	cellDue  bool // a bracket or a comma came last
	opened   bool // the latest bracket was an opening bracket
}

// inRow reports whether a row is open.
func (a *array) inRow() bool { return a.live && a.depth == a.rowDepth }

func (a *array) reset() { a.brackets = brackets{calls: a.calls[:0], cells: a.cells[:0]} }

// endArray gives up the open array, if there is any.
func (x *Lexer) endArray() {
	if x.array.live {
		x.failBoard(errUnclosed, x.array.start)
	}
	x.array.reset()
}

// scanArrays appends what text holds of arrays. One line can hold a great many rows, so the scan may pause.
func (x *Lexer) scanArrays(text string) {
	a := &x.array
	for text != "" && len(x.lines) < x.limit {
		rest, wasLive := text[1:], a.live
		switch text[0] {
		case ' ', '\t':
		case ',':
			if a.inRow() && a.cellDue {
				x.addCell("")
			}
			a.cellDue = true
		case '[', '{', '(':
			x.openBracket(false)
		case ']', '}', ')':
			x.closeBracket(rest)
		default:
			rest = x.scanWord(text)
		}
		a.claimed = a.claimed || a.live
		if wasLive {
			a.after = rest
		}
		text = rest
	}
	a.unread = text
	if text == "" && a.claimed && !a.live {
		x.lexAfterArray(strings.TrimLeft(a.after, " \t,;)]}"))
	}
}

// lexAfterArray looks for an expected answer in what follows an array on its line.
func (x *Lexer) lexAfterArray(text string) {
	if text == "" {
		return
	}
	l := x.classify(text)
	switch {
	case l.Kind == Answer, l.Kind == Title && l.Label.Likely:
		x.emit(l)
	case l.Kind == Row && !strings.Contains(text, "="):
		x.failBoard(errAfterArray, 0)
	}
}

// scanWord takes the word that text starts with, and returns the rest.
func (x *Lexer) scanWord(text string) string {
	a := &x.array
	if comment, ok := strings.CutPrefix(text, "/*"); ok {
		_, rest, _ := strings.Cut(comment, "*/")
		return rest
	}
	end := strings.IndexAny(text, " \t,[]{}()")
	if end < 0 {
		end = len(text)
	}
	word, rest := text[:end], text[end:]
	isName := isLetter(rune(word[0])) && (isAlphanumeric(rune(word[end-1])) || word[end-1] == '!')
	switch {
	case isName && strings.HasPrefix(rest, "("):
		x.openBracket(true)
		return rest[1:]
	case isName && rest != "" && (rest[0] == '[' || rest[0] == '{'), word == "new":
		return cutSubscripts(rest, word)
	case a.live && a.calls[len(a.calls)-1] && strings.Contains(word, "="): // "dtype=int32"
	// "[[Case 1]]" is a title and "id:" is a key, but any other word is a bad cell, which must not hide its board.
	case a.live, a.depth >= 2 && !strings.HasSuffix(word, ":") && (!isWord(word) || strings.ContainsAny(rest, ",[{")):
		x.addCell(word)
	default:
		a.reset()
	}
	return rest
}

// cutSubscripts removes the "[4][N]" or "[][]" after a name, unless that is a macro such as "vec!".
func cutSubscripts(text, name string) string {
	for strings.HasPrefix(text, "[") && !strings.HasSuffix(name, "!") {
		rest, closed := strings.CutPrefix(strings.TrimLeftFunc(text[1:], isAlphanumeric), "]")
		if !closed {
			break
		}
		text = rest
	}
	return text
}

func (x *Lexer) addCell(word string) {
	a := &x.array
	a.live, a.cellDue = true, false
	if a.rowDepth == 0 && a.depth >= 2 {
		a.rowDepth, a.start = a.depth, x.LineNumber
	}
	// A cell may be in quotes, or have a suffix for its type.
	cell := strings.Trim(word, `'"`)
	if number := strings.TrimRight(cell, "LlUuFfn"); number != "" && number[len(number)-1] <= '9' {
		cell = number
	}
	switch {
	case !a.inRow() && a.rowDepth == 0:
		x.failBoard(strayWord(word), 0)
	case !a.inRow(), len(cell) > maxCell:
		x.emitInArray(damaged(strayWord(word)))
	case a.depth > MaxDepth:
		x.emitInArray(damaged(errDeepArray))
	case word == "":
		x.emitInArray(damaged(errHole))
	case len(a.cells) < MaxCells:
		a.cells = append(a.cells, strings.Clone(cell)) // a row may span lines, which it must not keep
	default:
		x.emitInArray(damaged(errLongRow))
	}
}

// strayWord is the fault of a word that is no cell of a row.
func strayWord(word string) *fault.Fault {
	if isNumber(word) {
		return fault.InCell(fault.BadArray, "%s stands in no row of the array", word)
	}
	return flawOfText(word).fault(word)
}

func (x *Lexer) openBracket(call bool) {
	a := &x.array
	if a.inRow() && !call || len(a.calls) == maxBrackets {
		// The array was torn, and the next has begun.
		begun := a.inRow() && len(a.cells) == 0
		x.endArray()
		if begun {
			a.calls, a.depth = append(a.calls, false), 1
		}
	}
	a.calls = append(a.calls, call)
	if !call {
		a.depth, a.cellDue, a.opened = a.depth+1, true, true
	}
}

func (x *Lexer) closeBracket(rest string) {
	a := &x.array
	if len(a.calls) == 0 {
		return
	}
	call := a.calls[len(a.calls)-1]
	a.calls = a.calls[:len(a.calls)-1]
	if call {
		return
	}
	if a.rowDepth == 0 && a.depth >= 2 && a.opened {
		a.live, a.claimed = true, true
		a.rowDepth, a.start = a.depth, x.LineNumber
	}
	rest = strings.TrimLeft(rest, " ")
	switch {
	case a.inRow() && len(a.cells) == 0:
		x.emitInArray(damaged(errNoCells))
	case a.inRow():
		var d Detail
		l, _ := x.row(&d, a.cells)
		l.Detail = x.share(d)
		x.emitInArray(l)
		a.cells = a.cells[:0]
	case a.depth == a.rowDepth-1 && (strings.HasPrefix(rest, "*") || strings.HasPrefix(rest, "+")):
		x.failBoard(errComputed, 0)
		a.rowDepth = 0
	case a.depth == a.rowDepth-1:
		x.emit(Line{Kind: EndOfArray, Detail: NoDetail})
		a.rowDepth = 0
	}
	a.depth--
	a.opened = false
	if a.depth == 0 {
		a.reset()
	}
}

// failBoard ends the open board, or stands for a board, with a fault on the given line, or on the latest line for 0.
func (x *Lexer) failBoard(f *fault.Fault, line int) {
	l := damaged(f)
	l.At = line
	x.emitInArray(l)
	x.emit(Line{Kind: EndOfArray, Detail: NoDetail})
}

func (x *Lexer) emitInArray(l Line) {
	l.Sep, l.Wrapped, l.InArray = ',', true, true
	x.emit(l)
}
