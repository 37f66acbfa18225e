// Package arrays reads boards that stand in brackets: JSON, JSON Lines, the CSV results
// of solve, which hold JSON, and arrays as programs write and print them.
package arrays

import (
	"cmp"
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/source"
	"github.com/tilemax/tilemax/internal/packed"
)

const maxDepth = 8

var (
	errUnclosed  = fault.New(fault.BadArray, "a bracket or a quote is not closed")
	errMixture   = fault.New(fault.BadArray, "each pair of brackets must hold only cells, only rows or only boards, with one comma after each")
	errDeep      = fault.New(fault.BadArray, "the brackets are nested too deep: the limit is %d", maxDepth)
	errLongBoard = fault.New(fault.TooLong, "the board is too long: the limit is 1 MiB")
)

func (p *parser) drop(n int) {
	p.length += n
	p.Drop(n)
}

// token passes over spaces, comments and the words of a program. It returns the next bracket or comma, which it
// leaves in place, or else takes a word. It returns "" where the array must have ended. calls counts the open calls, as in "np.array(".
func (p *parser) token(calls *int) string {
	for p.length < source.MaxText && p.Has(0) {
		n := 0
		for n < source.MaxText && p.Has(n) && strings.IndexByte(" \t\n\r,[]{}()#", p.Rest[n]) < 0 {
			n++
		}
		word := strings.TrimSpace(lex.Plain(p.Rest[:n]))
		sign := p.Rest[min(n, len(p.Rest)-1)]
		isName := word != "" && word[0] >= 'A' && word[0] <= 'z' && strings.IndexByte("[{(", sign) >= 0
		switch {
		case word == "" && sign == '#', strings.HasPrefix(word, "//"):
			p.drop(len(p.LineAt(0)) - 1)
		case isName && sign == '(':
			*calls++
			p.drop(n + 1)
		case isName && p.Has(n+1) && p.Rest[n+1] == ']': // "long[]"
			p.drop(n + 2)
		case isName, word == "new", word == "" && n > 0, strings.Index(word, "=") > 0:
			p.drop(n)
		case word != "":
			p.drop(n)
			return word
		case sign == ')' && *calls > 0:
			*calls--
			p.drop(1)
		case sign > ' ':
			return string(rune(sign))
		default:
			p.drop(1)
		}
	}
	return ""
}

// group reads a pair of brackets that is so deep. The innermost brackets are a row, which it returns.
// Those around rows are a board, which it adds. After a fault, the place in the brackets is lost.
func (p *parser) group(depth int) (row *lex.Line, f *fault.Fault) {
	line := p.Line + 1
	if depth > maxDepth {
		return nil, errDeep
	}
	if taken, f := p.takeJSON(); taken || f != nil {
		return nil, f
	}
	p.drop(1)
	row = &lex.Line{Kind: lex.Row, At: line}
	rows, f := p.members(depth, row)
	if f != nil {
		return nil, f
	}
	cols := row.Width
	switch {
	case rows != nil:
		cols = rows[0].Width
	case cols == 0:
		return nil, nil
	case depth > 1 && !p.IsFlat(cols):
		return row, nil
	default:
		rows = []lex.Line{*row}
	}
	if f := p.CheckTable(len(rows), cols); f != nil && p.Out.Found == 0 && depth == 1 && !p.inLines {
		return nil, f
	}
	b, f := p.Build(rows, cols, p.declared)
	if row.Width > 0 && cols != p.Rows*p.Cols {
		f = p.OrFlat(errNotABoard, cols)
	}
	if len(rows) > packed.MaxSide {
		return nil, f
	}
	p.Out.Add(b, f, line)
	p.length = 0
	return nil, nil
}

// members reads up to a closing bracket, or to one row more than a board can have. It puts cells in row.
func (p *parser) members(depth int, row *lex.Line) (rows []lex.Line, f *fault.Fault) {
	var calls, groups int
	for previous := ","; len(rows) <= packed.MaxSide; {
		token := p.token(&calls)
		switch token {
		case "":
			return nil, unclosed(p.length)
		case ",":
			p.drop(1)
		case "]", "}", ")":
			p.drop(1)
			return rows, p.checkEnd(row.Width + groups)
		case "[", "{", "(":
			if row.Width+len(rows) > 0 && p.Has(1) && (string(p.Rest[:2]) == "[[" || string(p.Rest[:2]) == `{"`) { // the next board has begun
				return nil, errUnclosed
			}
			inner, f := p.group(depth + 1)
			if f != nil {
				return nil, f
			}
			if inner != nil {
				rows = append(rows, *inner)
			}
			groups++
		default:
			for word := range strings.FieldsSeq(token) {
				row.AddWord(word)
			}
		}
		isHole := token == "," && previous == "," && groups == 0
		if isHole || groups > 0 && row.Width > 0 || len(rows) > 0 && len(rows) < groups {
			return nil, cmp.Or(row.NoRow(0), errMixture).At(0, 0).OnLine(p.Line + 1)
		}
		previous = token
	}
	return rows, nil
}

// unclosed is the fault of a value whose end was not found in so many bytes.
func unclosed(length int) *fault.Fault {
	if length >= source.MaxText {
		return errLongBoard
	}
	return errUnclosed
}

// checkEnd refuses brackets that have no members, or that are added to or multiplied.
func (p *parser) checkEnd(members int) *fault.Fault {
	at := 0
	for at < maxDepth && p.Has(at) && p.Rest[at] == ' ' {
		at++
	}
	switch {
	case members == 0:
		return errNotABoard
	case p.Has(at) && (p.Rest[at] == '*' || p.Rest[at] == '+'):
		return fault.New(fault.BadArray, "the array is part of a sum or a product: write its cells out")
	}
	return nil
}

// takeJSON takes an object, or a plain board that is at hand with the sign that shows nothing to follow it.
func (p *parser) takeJSON() (taken bool, f *fault.Fault) {
	end := p.parseQuickly(p.Rest[:min(len(p.Rest), source.MaxText)])
	if p.Out.Found == 0 || end == 0 || end == len(p.Rest) || strings.IndexByte(",]\n", p.Rest[end]) < 0 { // the first has checks of its own
		if !p.startsObject() {
			return false, nil
		}
		if end, f = valueEnd(p.Window); f != nil {
			return false, otherKeys(p.Rest[:end], f)
		}
		p.parse(p.Rest[:end])
	}
	p.add(p.Line + 1)
	p.Drop(end)
	p.length = 0
	return true, nil
}

// startsObject tells a JSON object from an array of C or Java.
func (p *parser) startsObject() bool {
	at := 1
	for p.Rest[0] == '{' && at < source.MaxText && p.Has(at) && p.Rest[at] <= ' ' {
		at++
	}
	return p.Rest[0] == '{' && p.Has(at) && strings.IndexByte(`"'}`, p.Rest[at]) >= 0
}
