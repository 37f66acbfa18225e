package lex

import (
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
)

// MaxDepth is how deep arrays, and JSON, may be nested.
const MaxDepth = 8

var (
	errUnclosed   = fault.New(fault.BadArray, "the array is not closed, or a row holds an array")
	errComputed   = fault.New(fault.BadArray, "the array is part of a sum or a product: write its cells out")
	errNoCells    = fault.New(fault.BadArray, "a row of the array has no cells")
	errAfterArray = fault.New(fault.BadArray, "cells follow the end of the array")
	errDeepArray  = fault.New(fault.BadArray, "the array is nested too deep: the limit is %d", MaxDepth)
	errHole       = fault.New(fault.BadArray, "a cell is missing between two commas")

	// declaration is what stands before the "=" of "let b: [[u16; 4]; 4] =".
	declaration = Pattern(`^[^=]*[A-Za-z][^=]*=[^=>]`)
	sideBySide  = Pattern(`\d[ ,]+\d`)
	// code is a comment, the types of Go and Java, a subscript or a keyword argument.
	code = Pattern(`/\*.*?\*/|(\[[\w.]*\])+[A-Za-z][\w.]*|\bnew [\w.]+(\[[\w, ]*\])*|\b[A-Za-z_]\w*(\[\w*\])+|\bshape=\([\d, ]*\)|\b\w+=[^\s,\[\](){}]+(?:[,)]|$)`)
)

// Arrays finds arrays as programs write and print them, over any number of lines. The innermost
// brackets are rows, and the brackets around rows are boards. The brackets of a call do not count.
//
//	b = np.array([[2, 2], [4, 8]], dtype=int32)
//	    ^call     ^Row    ^Row  ^ArrayEnd
type Arrays struct {
	Notation Notation
	brackets
	lines   []Line // what has been found, and not yet taken
	whole   string // the line that is being read
	at      int    // its number
	unread  string
	after   string // what follows the line's last array
	claimed bool   // the line has had a part in an array
	busy    bool   // the line is not finished
}

// brackets is what Arrays forgets at the end of an array.
type brackets struct {
	live     bool   // a cell has shown the brackets to be an array
	calls    []bool // for each open bracket, whether it is a call's
	depth    int    // open brackets that are no call's
	rowDepth int    // the depth of the open board's rows, or 0
	start    int    // the line on which the latest board began
	row      Line
	cellDue  bool // an opening bracket or a comma came last
}

func (a *Arrays) inRow() bool { return a.live && a.depth == a.rowDepth }

// Open reports whether a line is unfinished, or the next may belong to an array that an earlier line has begun.
func (a *Arrays) Open() bool { return len(a.calls) > 0 || a.busy || len(a.lines) > 0 }

// Feed begins a line that has been through Plain. Next must have taken all of the line before.
func (a *Arrays) Feed(whole string, at int) {
	a.whole, a.at, a.unread, a.after = whole, at, "", ""
	a.claimed, a.busy = a.live, true
	if notText(whole) != nil {
		a.Close()
		a.claimed = false
		return
	}
	text, _ := cutComment(whole)
	if strings.ContainsFunc(text, isLetter) || strings.Contains(text, "/*") {
		if head := declaration().FindString(text); head != "" && !a.live && !sideBySide().MatchString(head) {
			text = text[len(head)-1:]
		}
		text = code().ReplaceAllStringFunc(text, func(match string) string { return " " + match[len(strings.TrimSuffix(match, ")")):] })
	}
	a.unread = text
}

// Close gives up the open array, if there is one.
func (a *Arrays) Close() {
	if a.live {
		a.fail(errUnclosed, a.start)
		a.emit(Line{Kind: ArrayEnd})
	}
	a.brackets = brackets{}
}

// Next returns the next row or ArrayEnd of the line, or the line itself if it has no part in an array.
func (a *Arrays) Next() (Line, bool) {
	for len(a.lines) == 0 && a.busy {
		if a.unread != "" {
			a.scan()
		} else {
			a.finishLine()
		}
	}
	if len(a.lines) == 0 {
		return Line{}, false
	}
	l := a.lines[0]
	a.lines = append(a.lines[:0], a.lines[1:]...)
	return l, true
}

func (a *Arrays) emit(l Line) {
	if l.At == 0 {
		l.At = a.at
	}
	a.lines = append(a.lines, l)
}

// fail adds a bad row to the open board, on the given line, or on the latest line for 0.
func (a *Arrays) fail(f *fault.Fault, at int) {
	a.emit(Line{Kind: Row, Depth: 2, At: at, Fault: f})
}

// finishLine looks for an expected answer after an array, and classifies a line that has no array.
func (a *Arrays) finishLine() {
	a.busy = false
	switch {
	case !a.claimed && a.depth == 0:
		a.brackets = brackets{}
		a.emit(Classify(a.whole, a.Notation))
	case !a.live:
		l := Classify(strings.TrimLeft(a.after, " \t,;)]}"), a.Notation)
		if l.Kind == Answer {
			a.emit(l)
		} else if l.Kind == Row {
			a.emit(Damaged(errAfterArray))
		}
	}
}

// scan takes a sign or a word.
func (a *Arrays) scan() {
	rest, wasLive := a.unread[1:], a.live
	switch a.unread[0] {
	case ' ', '\t':
	case ',':
		if a.inRow() && a.cellDue {
			a.row.Fault = errHole
		}
		a.cellDue = true
	case '[', '{', '(':
		a.openBracket(false)
	case ']', '}', ')':
		a.closeBracket(strings.TrimLeft(rest, " "))
	default:
		rest = a.scanWord(a.unread)
	}
	a.claimed = a.claimed || a.live
	if wasLive {
		a.after = rest
	}
	a.unread = rest
}

func cutWord(text string) (word, rest string) {
	end := strings.IndexAny(text, " \t,[]{}()")
	if end < 0 {
		return text, ""
	}
	return text[:end], text[end:]
}

func (a *Arrays) scanWord(text string) (rest string) {
	word, rest := cutWord(text)
	isName := isLetter(rune(word[0])) && (isAlphanumeric(rune(word[len(word)-1])) || word[len(word)-1] == '!')
	switch {
	case isName && strings.HasPrefix(rest, "("):
		a.openBracket(true)
		return rest[1:]
	case isName && (strings.HasPrefix(rest, "[") || strings.HasPrefix(rest, "{")): // "vec!["
	case a.live || a.startsArray(word, rest):
		a.addCell(word)
	default:
		a.brackets = brackets{}
	}
	return rest
}

// startsArray reports whether the first word in the open brackets is a cell. "[[Case 1]]" is a title and
// "id:" is a key, but any other word in two brackets is a bad cell, which must not hide its board.
// One bracket needs two cells, so that "[1]" and "(2 moves)" stay titles.
func (a *Arrays) startsArray(word, rest string) bool {
	if a.depth >= 2 {
		return !strings.HasSuffix(word, ":") && (!isWord(word) || isCellLike(word) || strings.ContainsAny(rest, ",[{"))
	}
	rest = strings.TrimLeft(rest, " \t,")
	next, _ := cutWord(rest)
	return a.depth == 1 && isCellLike(word) && (rest == "" || next != "" && isCellLike(next))
}

func (a *Arrays) addCell(word string) {
	a.live, a.cellDue = true, false
	if a.rowDepth == 0 && (a.depth >= 2 || a.start == 0) {
		a.rowDepth, a.start = a.depth, a.at
	}
	if !a.inRow() {
		a.strayWord(word)
		return
	}
	// A cell may be in single quotes, or have a suffix for its type.
	cell := strings.Trim(word, "'")
	if number := strings.TrimRight(cell, "LlUuFfn"); isNumber(number) {
		cell = number
	}
	a.row.Width++
	if a.row.Width <= maxWords {
		a.row.Words = append(a.row.Words, strings.Clone(cell)) // a row may span lines, which it must not keep
		a.row.WordsAt = append(a.row.WordsAt, a.at)
	}
}

// strayWord takes a word that stands between rows, or between boards.
func (a *Arrays) strayWord(word string) {
	f := a.Notation.Flaw(word)
	if isCellLike(word) {
		f = fault.InCell(fault.BadArray, "%s stands in no row of the array", word)
	}
	a.fail(f, 0)
	if a.rowDepth == 0 {
		a.emit(Line{Kind: ArrayEnd})
	}
}

func (a *Arrays) openBracket(call bool) {
	if a.inRow() && !call || len(a.calls) == 4*MaxDepth {
		// The array was torn, and the next has begun.
		begun := a.inRow() && a.row.Width == 0
		a.Close()
		if begun {
			a.calls, a.depth = []bool{false}, 1
		}
	}
	a.calls = append(a.calls, call)
	if !call {
		a.depth++
		a.cellDue = true
	}
}

func (a *Arrays) closeBracket(rest string) {
	if len(a.calls) == 0 {
		return
	}
	call := a.calls[len(a.calls)-1]
	a.calls = a.calls[:len(a.calls)-1]
	if call {
		return
	}
	if a.rowDepth == 0 && a.depth >= 2 && a.cellDue && !a.live { // "[[]"
		a.live, a.claimed = true, true
		a.rowDepth, a.start = a.depth, a.at
	}
	isComputed := strings.HasPrefix(rest, "*") || strings.HasPrefix(rest, "+")
	if a.live && isComputed {
		a.fail(errComputed, 0)
	}
	if a.inRow() {
		a.closeRow()
	} else if a.depth == a.rowDepth-1 {
		a.emit(Line{Kind: ArrayEnd})
		a.rowDepth = 0
	}
	a.depth--
	if a.depth == 0 {
		a.brackets = brackets{}
	}
}

func (a *Arrays) closeRow() {
	l := a.row
	a.row = Line{}
	l.Kind, l.Sep, l.Depth, l.Used = Row, ',', a.depth, l.Width
	switch {
	case l.Width == 0:
		l.Fault = errNoCells
	case a.depth > MaxDepth:
		l.Fault = errDeepArray
	default:
		l.At = l.WordsAt[0]
	}
	a.emit(l)
}
