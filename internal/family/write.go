package family

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// Write streams boards as "text", "jsonl" or "csv". If the context ends, it stops after a whole board.
func Write(ctx context.Context, w io.Writer, boards iter.Seq[board.Board], format string) error {
	var appendBoard func(b packed.Board, text []byte) []byte
	switch format {
	case "text":
		appendBoard = func(b packed.Board, text []byte) []byte { return b.AppendText(text, ' ') }
	case "csv":
		appendBoard = func(b packed.Board, text []byte) []byte { return b.AppendText(text, ',') }
	case "jsonl":
		appendBoard = func(b packed.Board, text []byte) []byte {
			return append(b.AppendJSON(append(text, `{"rows":`...)), "}\n"...)
		}
	default:
		return fmt.Errorf("there is no format %q: choose from text, jsonl, csv", format)
	}
	out := bufio.NewWriterSize(w, 64<<10)
	var text []byte
	for b := range boards {
		text = appendBoard(packed.Board(b), text[:0])
		if _, err := out.Write(text); err != nil || ctx.Err() != nil {
			break
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return ctx.Err()
}
