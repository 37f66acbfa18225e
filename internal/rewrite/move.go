package rewrite

import (
	"fmt"
	"strconv"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
)

// Move answers one-move input in its judge's form. SWEA and Kick Start have the
// same input, so judge says which it is: "swea" or "kickstart".
func (j Job) Move(judge string) error {
	var before, after string
	switch judge {
	case "swea":
		before, after = "#", "\n"
	case "kickstart":
		before, after = "Case #", ":\n"
	default:
		return fmt.Errorf("--judge: %q is not a judge: use swea or kickstart (Kattis and Codetree need no flag)", judge)
	}
	return j.run(func(out *printer, opts input.Options) error {
		var text, gap []byte
		for c := range input.Cases(j.Files, opts) {
			if err := out.check(&c); err != nil {
				return err
			}
			text = text[:0]
			if c.Case > 0 {
				text = append(strconv.AppendInt(append(text, before...), int64(c.Case), 10), after...)
			} else {
				text = append(text, gap...)
			}
			text = appendMoved(text, &c, board.Line{c.Move})
			gap = newline
			if err := out.put(text); err != nil {
				return err
			}
		}
		return nil
	})
}

// Play writes the rows of each plain board after a line of moves, with a blank line between boards.
func (j Job) Play(line board.Line) error {
	return j.run(func(out *printer, opts input.Options) error {
		var text, gap []byte
		for item := range input.Boards(j.Files, opts) {
			if item.Expect {
				continue
			}
			if err := out.check(&item); err != nil {
				return err
			}
			text, gap = appendMoved(append(text[:0], gap...), &item, line), newline
			if err := out.put(text); err != nil {
				return err
			}
		}
		return nil
	})
}

var newline = []byte{'\n'}

func appendMoved(text []byte, item *input.Item, line board.Line) []byte {
	if item.Err != nil {
		return append(text, "error\n"...)
	}
	b := item.Board
	for _, d := range line {
		b, _ = b.Move(d)
	}
	return output.AppendRows(text, b)
}
