package lex

import "github.com/tilemax/tilemax/internal/input/fault"

// context is what the lines before say about the next line.
type context struct {
	hadRow     bool
	spaced     bool   // the latest row had spaces between its tiles
	inArrays   bool   // the latest row was in an array
	heading    string // announces an expected answer on the next line, or is ""
	doubtfulAt int    // the latest doubtful line
	gap        int    // blank lines and rules since any other line
}

// sawRow records a row that has a cell.
func (c *context) sawRow(l *Line) {
	c.hadRow, c.inArrays, c.gap = true, l.InArray, 0
	if l.Width > 1 {
		c.spaced = l.Sep == 0
	}
}

// emit appends a line, as it reads after the lines before it.
func (x *Lexer) emit(l Line) {
	c := &x.context
	switch {
	case l.Empty() && !l.InArray:
		if c.heading != "" || c.spaced && l.Sep == '\t' {
			l = Line{Detail: NoDetail}
		}
	case l.Doubtful:
		if c.heading != "" {
			l = Line{Detail: NoDetail}
		}
		c.hadRow = c.hadRow || c.doubtfulAt == x.LineNumber-1 && c.doubtfulAt > 0 // two such lines are no title
		c.doubtfulAt = x.LineNumber
	case l.Kind == Row && c.heading != "":
		l = answerUnder(c.heading, l)
		c.heading = ""
	case l.Kind == Row:
		c.sawRow(&l)
	case l.Kind == Heading && c.hadRow && !x.OneMove:
		c.heading = l.Label.Words
	case l.Kind != Blank && l.Kind != Comment && l.Kind != Rule:
		c.heading = ""
	}
	if !l.IsGap() {
		c.gap = 0
	} else if c.gap == MaxGap {
		return
	} else {
		c.gap++
	}
	if l.At == 0 {
		l.At = x.LineNumber
	}
	x.lines = append(x.lines, l)
}

// IsGap reports whether a line is blank, or a rule that cannot be a row.
func (l *Line) IsGap() bool { return l.Kind == Blank || l.Kind == Rule && l.Shape.Width == 0 }

// answerUnder takes a row for the expected answer that a heading has announced.
func answerUnder(heading string, l Line) Line {
	switch {
	case l.Lone():
		l.Detail = NoDetail
	case l.Used > 1:
		l.Detail = &Detail{Fault: fault.New(fault.BadAnswer, "a board follows `%s`, where one number belongs", heading)}
	default:
		l.Detail = &Detail{Fault: ErrBadAnswer}
	}
	l.Kind, l.InArray = Answer, false
	return l
}
