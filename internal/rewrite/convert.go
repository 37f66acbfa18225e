package rewrite

import (
	"fmt"
	"strconv"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

// layout is a clean form.
type layout interface {
	board(text []byte, b packed.Board, id string) []byte
	expected(text []byte, tile int) []byte
	// finish says that no expected answer will come for the last board, if any.
	finish(text []byte) []byte
}

// Convert writes the boards as "text", "jsonl" or "csv", in a way that reads
// back as the same boards and expected answers. Bad boards are left out.
func (j Job) Convert(format string) error {
	var form layout
	switch format {
	case "text":
		form = gridLayout{' ', "=> ", output.Line}
	case "csv":
		form = gridLayout{',', "expected: ", output.Cell} // a spreadsheet would take "=>" for a formula
	case "jsonl":
		form = new(jsonLayout)
	default:
		return fmt.Errorf("--format: %q is not a format: use text, jsonl or csv", format)
	}
	return j.run(func(out *printer, opts input.Options) error {
		var text []byte
		for item := range input.Boards(j.Files, opts) {
			if item.Expect {
				text = form.expected(text[:0], item.Expected)
			} else if text = form.finish(text[:0]); item.Err == nil {
				text = form.board(text, packed.Board(item.Board), item.ID)
			}
			if err := out.put(text); err != nil {
				return err
			}
			if err := out.check(&item); err != nil {
				return err
			}
		}
		return out.put(form.finish(nil))
	})
}

// gridLayout is a size line and rows. The size line is never padded, so it cannot pass for a row.
type gridLayout struct {
	separator byte
	label     string
	escape    func(string) string
}

func (g gridLayout) board(text []byte, b packed.Board, id string) []byte {
	if id != "" {
		text = append(append(text, g.escape("# id: "+input.Item{ID: id}.Name())...), '\n')
	}
	return b.AppendText(text, g.separator)
}

func (g gridLayout) expected(text []byte, tile int) []byte {
	return append(strconv.AppendInt(append(text, g.label...), int64(tile), 10), '\n')
}

func (gridLayout) finish(text []byte) []byte { return text }

// jsonLayout is an object a line, which is held until it is known whether an expected answer follows.
type jsonLayout struct{ open []byte }

func (j *jsonLayout) board(text []byte, b packed.Board, id string) []byte {
	if j.open = append(j.open, '{'); id != "" {
		j.open = append(append(append(j.open, `"id":`...), id...), ',')
	}
	j.open = b.AppendJSON(append(j.open, `"rows":`...))
	return text
}

func (j *jsonLayout) expected(text []byte, tile int) []byte {
	j.open = strconv.AppendInt(append(j.open, `,"expected":`...), int64(tile), 10)
	return j.finish(text)
}

func (j *jsonLayout) finish(text []byte) []byte {
	if len(j.open) > 0 {
		text, j.open = append(append(text, j.open...), "}\n"...), j.open[:0]
	}
	return text
}
