package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/output"
)

// drawnSide is the largest side of which three boards fit next to each other.
const drawnSide = 6

// inferredMove draws the first move that goes wrong: along the right line, or
// along the program's own if it answers too high. A search prints no moves, so
// they come from the models, and the caption says so if those disagree.
func (s *session) inferredMove(t *trial, right board.Line, models []fault.Model) string {
	if len(models) == 0 || !models[0].InMove() || t.Side() > drawnSide {
		return ""
	}
	g, line, whose := t.Case[0].Grid, right, "the best"
	if tile, high := t.tooHigh(); high {
		line, whose = s.engine.Line(&models[0], g, s.Problem.Depth, tile), "your"
	}
	for i, d := range line {
		correct, _ := g.Board().Move(d)
		moved := s.engine.Move(&models[0], g, d)
		if theirs := moved.Board(); theirs != correct {
			goes := "goes"
			if slices.ContainsFunc(models, func(m fault.Model) bool { return s.engine.Move(&m, g, d).Board() != theirs }) {
				goes = "may go, for example,"
			}
			return fmt.Sprintf("with that mistake, move %d of %s line %s (%s) %s like this:\n", i+1, whose, line, output.MoveNames[d], goes) +
				sideBySide(g, cellsOf(correct), cellsOf(theirs))
		}
		g = moved
	}
	return ""
}

// tooHigh returns the answer of a search, if it is a number above the right one.
func (t *trial) tooHigh() (tile int, high bool) {
	tile, _ = strconv.Atoi(strings.TrimSpace(t.Stdout)) // anything else counts as 0
	right, _ := strconv.Atoi(strings.TrimSpace(t.expected))
	return tile, tile > right
}

// firstDifference shows the first row of a one-move answer that is wrong, and draws the move of a small board.
// It is "" if words are missing or extra, or if the fault lies outside the rows, as with a wrong label.
func firstDifference(t *trial) string {
	words := strings.Fields(t.Stdout)
	if len(words) != len(strings.Fields(t.expected)) {
		return ""
	}
	for i, word := range words {
		words[i] = output.Line(fmt.Sprintf("%.12s", word))
	}
	for i, task := range t.Case {
		label, theirs, side := words[0], words[1:][:len(task.Cells)], task.Side
		if label != fmt.Sprint("#", i+1) {
			break
		}
		correct := cellsOf(task.Board().Play(board.Line{task.Move}))
		for cell := range correct {
			if theirs[cell] == correct[cell] {
				continue
			}
			r, c := cell/side, cell%side
			text := fmt.Sprintf("%s (%s) first differs in row %d, column %d:\n", label, output.MoveNames[task.Move], r+1, c+1)
			text += markedRows(correct[r*side:][:side], theirs[r*side:][:side], c)
			if side <= drawnSide {
				text += "\n" + sideBySide(task.Grid, correct, theirs)
			}
			return text
		}
		words = words[1+len(theirs):]
	}
	return ""
}

// markedRows puts two rows one above the other, and points at a column.
func markedRows(correct, theirs []string, col int) string {
	above, below, mark := "expected:", "got:     ", ""
	for i := range correct {
		width := max(len(correct[i]), len(theirs[i]))
		if i == col {
			mark = strings.Repeat(" ", len(above)+1) + strings.Repeat("^", width)
		}
		above += fmt.Sprintf(" %*s", width, correct[i])
		below += fmt.Sprintf(" %*s", width, theirs[i])
	}
	return above + "\n" + below + "\n" + mark + "\n"
}

// sideBySide draws one move, with a star on each of their cells that is wrong.
//
//	before | correct | yours
//	2 2 4  | 4 4 0   | 8* 0* 0
func sideBySide(before grid.Grid, correct, theirs []string) string {
	rows := make([]string, 1+before.Side)
	for k, cells := range [][]string{cellsOf(before.Board()), correct, theirs} {
		width := len(slices.MaxFunc(cells, func(a, b string) int { return cmp.Compare(len(a), len(b)) }))
		panel := make([]string, len(rows))
		panel[0] = [...]string{"before", "correct", "yours"}[k]
		for i, cell := range cells {
			gap := " "
			if k == 2 {
				gap = "  "
				if cell != correct[i] {
					gap = "* "
				}
			}
			panel[1+i/before.Side] += fmt.Sprintf("%*s%s", width, cell, gap)
		}
		for r := range rows {
			rows[r] += fmt.Sprintf("%-*s| ", max(len(panel[0])+1, len(panel[1])), panel[r])
		}
	}
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.TrimRight(row, " |") + "\n")
	}
	return text.String()
}

func cellsOf(b board.Board) []string { return strings.Fields(string(output.AppendRows(nil, b))) }
