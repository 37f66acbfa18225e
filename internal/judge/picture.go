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

// firstDifference shows the first row of a one-move answer that is wrong, and
// draws its move if the board is small. It is "" if the output has another form.
func firstDifference(t *trial) string {
	got := strings.Fields(t.Stdout)
	for i, task := range t.Case {
		label, side := fmt.Sprint("#", i+1), task.Side
		if len(got) <= side*side || got[0] != label || len(got) > 1+side*side && !strings.HasPrefix(got[1+side*side], "#") {
			break
		}
		moved, _ := task.Board().Move(task.Move)
		correct, theirs := cellsOf(moved), got[1:1+side*side]
		got = got[1+side*side:]
		for at := range correct {
			if correct[at] == theirs[at] {
				continue
			}
			for i := range theirs {
				theirs[i] = output.Line(fmt.Sprintf("%.12s", theirs[i]))
			}
			row, col := at/side, at%side
			text := fmt.Sprintf("%s (%s) first differs in row %d, column %d:\n", label, output.MoveNames[task.Move], row+1, col+1) +
				markedRows(correct[at-col:][:side], theirs[at-col:][:side], col)
			if side <= drawnSide {
				text += "\n" + sideBySide(task.Grid, correct, theirs)
			}
			return text
		}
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
		above, below = fmt.Sprintf("%s %*s", above, width, correct[i]), fmt.Sprintf("%s %*s", below, width, theirs[i])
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
				if gap = "  "; cell != correct[i] {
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
