package lex

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tilemax/tilemax/internal/packed"
)

// MaxDepth is how deep arrays, and JSON, may be nested.
const MaxDepth = 8

const (
	maxBrackets = 32 // open at once
	maxCell     = 64 // bytes
)

var (
	errUnclosed = errors.New("the array is not closed, or a row holds an array")
	errComputed = errors.New("the array is part of a sum or a product: write its cells out")
	errNoCells  = errors.New("a row of the array has no cells")
)

// array follows arrays as programs write and print them, over any number of lines.
// One starts where two brackets open in a row before a cell, and ends where its
// first bracket closes. The innermost brackets are rows, and those around them boards.
//
//	b = np.array([[2, 2], [4, 8]], dtype=int32)
//	    ^call    ^ ^row   ^row  ^End
//
// A name that touches a bracket is passed over, and so are the brackets of a call or a subscript.
type array struct {
	live     bool
	calls    []bool // for each open bracket, whether it is a call's; before the start, those that opened in a row
	depth    int    // open brackets that are no call's
	rowDepth int    // the depth of the open board's rows, or 0
	lines    int    // since the last board began
	cells    []string
	cellDue  bool // a bracket or a comma came last
	opened   bool // no bracket has closed since one opened
}

// inRow reports whether a row is open.
func (a *array) inRow() bool { return a.live && a.depth == a.rowDepth }

func (a *array) reset() { *a = array{calls: a.calls[:0], cells: a.cells[:0]} }

// End takes the end of the text.
func (x *Lexer) End() {
	if x.array.live {
		x.failBoard(errUnclosed, x.array.lines)
	}
	x.array.reset()
}

// scanArrays emits what text holds of arrays, and reports whether it had any part in one.
func (x *Lexer) scanArrays(text string) (claimed bool) {
	a := &x.array
	claimed, after := a.live, "" // after is what follows the last array
	for text != "" {
		c, rest, live := text[0], text[1:], a.live
		switch c {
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
		claimed, text = claimed || a.live, rest
		if live {
			after = rest
		}
	}
	if after = strings.TrimLeft(after, " \t,;)]}"); claimed && !a.live && after != "" {
		if l := x.classify(after); l.Kind == Answer {
			x.emit(l)
		} else if l.Kind == Row && !strings.Contains(after, "=") {
			x.failBoard(errors.New("cells follow the end of the array"), 0)
		}
	}
	return claimed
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
		a.rowDepth, a.lines = a.depth, 0
	}
	// A cell may be in quotes, or have a suffix for its type.
	cell := strings.Trim(word, `'"`)
	if number := strings.TrimRight(cell, "LlUuFfn"); number != "" && number[len(number)-1] <= '9' {
		cell = number
	}
	switch {
	case !a.inRow() && a.rowDepth == 0:
		x.failBoard(notACell(word), 0)
	case !a.inRow(), len(cell) > maxCell:
		x.emitInArray(Damaged(notACell(word)))
	case a.depth > MaxDepth:
		x.emitInArray(Damaged(fmt.Errorf("the array is nested too deep: the limit is %d", MaxDepth)))
	case word == "":
		x.emitInArray(Damaged(errors.New("a cell is missing between two commas")))
	case len(a.cells) < MaxCells:
		a.cells = append(a.cells, strings.Clone(cell)) // a row may span lines, which it must not keep
	default:
		x.emitInArray(Damaged(packed.CheckSize(1, MaxCells)))
	}
}

func (x *Lexer) openBracket(call bool) {
	a := &x.array
	if a.inRow() && !call || len(a.calls) == maxBrackets {
		// The array was torn, and the next has begun.
		begun := a.inRow() && len(a.cells) == 0
		x.End()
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
		a.live, a.rowDepth = true, a.depth
	}
	switch rest = strings.TrimLeft(rest, " "); {
	case a.inRow() && len(a.cells) == 0:
		x.emitInArray(Damaged(errNoCells))
	case a.inRow():
		x.emitInArray(x.Row(a.cells))
		a.cells = a.cells[:0]
	case a.depth == a.rowDepth-1 && (strings.HasPrefix(rest, "*") || strings.HasPrefix(rest, "+")):
		x.failBoard(errComputed, 0)
		a.rowDepth = 0
	case a.depth == a.rowDepth-1:
		x.emit(Line{Kind: End})
		a.rowDepth = 0
	}
	if a.depth, a.opened = a.depth-1, false; a.depth == 0 {
		a.reset()
	}
}

// failBoard ends the open board, or stands for a board, with a fault.
func (x *Lexer) failBoard(fault error, back int) {
	l := Damaged(fault)
	l.Back = back
	x.emitInArray(l)
	x.emit(Line{Kind: End})
}

func (x *Lexer) emitInArray(l Line) {
	l.Sep, l.Wrapped, l.InArray = ',', true, true
	x.emit(l)
}
