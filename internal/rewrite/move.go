package rewrite

import (
	"fmt"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
)

// Move answers one-move input in its judge's form. SWEA and Kick Start have the
// same input, so judge says which it is: "swea" or "kickstart".
func (j Job) Move(judge string) error {
	heading, known := map[string]string{"swea": "#%d\n", "kickstart": "Case #%d:\n"}[judge]
	if !known {
		return fmt.Errorf("--judge: %q is not a judge: use swea or kickstart (Kattis and Codetree need no flag)", judge)
	}
	gap := ""
	j.Options.Cases = true
	return j.run(func(text []byte, c input.Item) []byte {
		if c.Case > 0 {
			text = fmt.Appendf(text, heading, c.Case)
		} else {
			text = append(text, gap...)
		}
		gap = "\n"
		return appendMoved(text, c, board.Line{c.Move})
	})
}

// Play writes the rows of each plain board after a line of moves, with a blank line between boards.
func (j Job) Play(line board.Line) error {
	gap := ""
	return j.run(func(text []byte, item input.Item) []byte {
		if item.Expect {
			return text
		}
		text = append(text, gap...)
		gap = "\n"
		return appendMoved(text, item, line)
	})
}

func appendMoved(text []byte, item input.Item, line board.Line) []byte {
	if item.Err != nil {
		return append(text, "error\n"...)
	}
	return output.AppendRows(text, item.Board.Play(line))
}
