package output

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"strconv"
	"sync"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// AppendRows appends the rows as judges write them: a line each, with no size before them.
func AppendRows(text []byte, b board.Board) []byte { return packed.Board(b).AppendRows(text, ' ') }

// Format appends a stream of boards to a text, in a form that reads back as the same boards.
type Format interface {
	// Board adds a board, with its id unless that is "". Expected or Finish comes next.
	Board(text []byte, b board.Board, id string) []byte
	// Expected adds the expected answer of the last board.
	Expected(text []byte, tile int) []byte
	// Finish says that no expected answer will come for the last board, if any.
	Finish(text []byte) []byte
}

// Text is the judges' format: the size, then the rows.
var Text Format = gridFormat{' ', "=> ", Line}

// NewFormat returns the format of that name, for one stream. warn is told what the format loses.
func NewFormat(name string, warn func(string)) (Format, error) {
	switch name {
	case "text":
		return Text, nil
	case "csv":
		return gridFormat{',', "expected: ", Cell}, nil // a spreadsheet would take "=>" for a formula
	case "jsonl":
		return new(jsonFormat), nil
	case "flat":
		return newFlatFormat(warn), nil
	}
	return nil, fmt.Errorf("%q is not a format: use text, jsonl, csv or flat", name)
}

// Write writes boards that have no ids or answers. If the context ends, it stops after a whole board.
func Write(ctx context.Context, w io.Writer, form Format, boards iter.Seq[board.Board]) error {
	out := bufio.NewWriterSize(w, 64<<10)
	var text []byte
	for b := range boards {
		text = form.Finish(form.Board(text[:0], b, ""))
		if _, err := out.Write(text); err != nil || ctx.Err() != nil {
			break
		}
	}
	return cmp.Or(out.Flush(), ctx.Err())
}

// gridFormat is a size line and rows. The size line is never padded, so it cannot pass for a row.
type gridFormat struct {
	separator byte
	label     string
	escape    func(string) string
}

func (g gridFormat) Board(text []byte, b board.Board, id string) []byte {
	if id != "" {
		text = append(append(text, g.escape("# id: "+Name(id))...), '\n')
	}
	return packed.Board(b).AppendText(text, g.separator)
}

func (g gridFormat) Expected(text []byte, tile int) []byte {
	return append(strconv.AppendInt(append(text, g.label...), int64(tile), 10), '\n')
}

func (gridFormat) Finish(text []byte) []byte { return text }

// jsonFormat is an object a line, which is held until it is known whether an expected answer follows.
type jsonFormat struct{ open []byte }

func (j *jsonFormat) Board(text []byte, b board.Board, id string) []byte {
	j.open = append(j.open, '{')
	if id != "" {
		j.open = append(AppendID(j.open, id), ',')
	}
	j.open = packed.Board(b).AppendJSON(append(j.open, `"rows":`...))
	return text
}

func (j *jsonFormat) Expected(text []byte, tile int) []byte {
	j.open = strconv.AppendInt(append(j.open, `,"expected":`...), int64(tile), 10)
	return j.Finish(text)
}

func (j *jsonFormat) Finish(text []byte) []byte {
	if len(j.open) > 0 {
		text, j.open = append(append(text, j.open...), "}\n"...), j.open[:0]
	}
	return text
}

// flatFormat is a table with a line of cells for each board, row after row, and nothing else.
type flatFormat struct {
	rows, cols     int // of the last board
	dropped, mixed func()
}

func newFlatFormat(warn func(string)) *flatFormat {
	return &flatFormat{
		dropped: sync.OnceFunc(func() { warn("flat lines leave out ids and expected answers; --format jsonl keeps them") }),
		mixed:   sync.OnceFunc(func() { warn("the boards differ in size, so their flat lines will not read back; use --format jsonl") }),
	}
}

func (f *flatFormat) Board(text []byte, b board.Board, id string) []byte {
	rows, cols := b.Size()
	if f.rows > 0 && (rows != f.rows || cols != f.cols) {
		f.mixed()
	}
	f.rows, f.cols = rows, cols
	if id != "" {
		f.dropped()
	}
	for r := range rows {
		text = append(packed.Board(b).AppendRow(text, r, ' '), ' ')
	}
	return append(text[:len(text)-1], '\n')
}

func (f *flatFormat) Expected(text []byte, _ int) []byte {
	f.dropped()
	return text
}

func (*flatFormat) Finish(text []byte) []byte { return text }
