package bridge

import (
	"bytes"
	"errors"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

// edited is Edited in js/engine.js.
type edited struct {
	Text      string   `json:"text"`
	Rewritten bool     `json:"rewritten"`
	Board     int      `json:"board"`
	Fault     *message `json:"fault,omitempty"`
}

// edit puts r.Rows in the place of board r.Board. Where it can, it changes only that board's
// part of the text, so that titles, comments and the other boards stay as they were typed.
func edit(r request, text []byte) (edited, error) {
	next, err := board.FromRows(r.Rows)
	if errors.Is(err, packed.ErrTooLarge) {
		return edited{Fault: &message{Kind: string(fault.TooLarge)}}, nil
	}
	if err != nil {
		return edited{}, err
	}
	d := newDraft(r, text)
	if r.Board < 1 || r.Board > len(d.reading.Boards) {
		return edited{Text: next.String(), Rewritten: true, Board: 1}, nil
	}
	d.mend(r.Board)
	if d.put(r.Board-1, next) {
		return edited{Text: string(d.text), Board: r.Board}, nil
	}
	entries := d.reading.Boards
	entries[r.Board-1].item.Board = next
	entries[r.Board-1].item.Err = nil
	isBad := func(e entry) bool { return e.item.Err != nil }
	number := len(slices.DeleteFunc(slices.Clone(entries[:r.Board]), isBad))
	return edited{Text: string(rewrite(slices.DeleteFunc(entries, isBad))), Rewritten: true, Board: number}, nil
}

// put tries to write a board over the cells of the board at an index.
func (d *draft) put(index int, next board.Board) bool {
	old := d.reading.Boards[index].item
	if old.Err != nil {
		return false
	}
	want := d.reading.boards()
	want[index] = next
	faults := len(d.reading.Faults)
	readsRight := func(got reading) bool { return len(got.Faults) == faults && slices.Equal(got.boards(), want) }

	start := lineSpan(d.text, old.Line).start
	tiles := slices.Concat(old.Board.Rows()...)
	var cells []span
	for word := range words(d.text, start) {
		cells = append(cells, word)
		cells = cells[max(len(cells)-len(tiles), 0):]
		if !slices.EqualFunc(cells, tiles, func(cell span, tile int) bool { return d.tileIn(cell) == tile }) {
			continue
		}
		for _, text := range d.candidates(start, cells, next) {
			if d.try(text, readsRight) {
				return true
			}
		}
		if d.exhausted() {
			break
		}
	}
	return false
}

// candidates are the texts that may hold the next board in the place of these cells.
func (d *draft) candidates(start int, cells []span, next board.Board) [][]byte {
	first, last := cells[0].start, cells[len(cells)-1].end
	var texts [][]byte
	tiles := slices.Concat(next.Rows()...)
	if len(tiles) == len(cells) {
		texts = append(texts, d.withTiles(cells, tiles))
	}
	// A board of another size is written whole: as a size line and rows, or between the brackets of an array.
	sized := strings.TrimSpace(next.String())
	array := strings.Trim(string(packed.Board(next).AppendJSON(nil)), "[]")
	return append(texts, span{start, last}.replace(d.text, sized), span{first, last}.replace(d.text, array))
}

// withTiles returns the text with the tiles in the cells. A cell that keeps its tile keeps its spelling.
func (d *draft) withTiles(cells []span, tiles []int) []byte {
	var text []byte
	copied := 0
	for i, cell := range cells {
		number := tiles[i]
		if number == d.tileIn(cell) {
			continue
		}
		if d.options.Exponents {
			number = bits.Len(uint(number / 2))
		}
		text = strconv.AppendInt(append(text, d.text[copied:cell.start]...), int64(number), 10)
		copied = cell.end
	}
	return append(text, d.text[copied:]...)
}

// tileIn returns the tile that a word stands for, or -1.
func (d *draft) tileIn(cell span) int {
	word := d.text[cell.start:cell.end]
	if slices.Contains([]string{".", "·", "_", "-"}, string(word)) {
		return 0
	}
	tile, isShort := shortTile(word)
	if isShort {
		return tile
	}
	number, err := strconv.ParseFloat(string(word), 64)
	switch {
	case err != nil:
		return -1
	case d.options.Exponents && number >= 1:
		return 1 << uint(number)
	}
	return int(number)
}

// rewrite writes boards in the judge's form, or as JSON Lines if any has an id, a query or other keys.
func rewrite(entries []entry) []byte {
	asJSON := slices.ContainsFunc(entries, func(e entry) bool { return e.item.ID != "" || e.item.Keys != nil })
	var text []byte
	for _, e := range entries {
		if asJSON {
			text = e.appendJSON(text)
			continue
		}
		text = output.Text.Board(text, e.item.Board, "")
		if e.Expected != nil {
			text = output.Text.Expected(text, *e.Expected)
		}
	}
	return text
}

func (e entry) appendJSON(text []byte) []byte {
	text = append(text, '{')
	if e.item.ID != "" {
		text = append(output.AppendID(text, e.item.ID), ',')
	}
	text = output.AppendJSONRows(text, e.item.Board)
	if e.Expected != nil {
		text = strconv.AppendInt(append(text, `,"expected":`...), int64(*e.Expected), 10)
	}
	keys := e.item.Keys
	if keys != nil && keys.Query != nil {
		text = append(append(text, `,"query":`...), bytes.ReplaceAll(keys.Query, []byte("\n"), nil)...)
	}
	if keys != nil && keys.Extra != nil {
		members := keys.Extra[1 : len(keys.Extra)-1]
		text = append(append(text, ','), members...)
	}
	return append(text, "}\n"...)
}
