package bridge

import (
	"bytes"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// edited is a changed text, and the options to read it with.
type edited struct {
	Text    string  `json:"text"`
	Options options `json:"options"`
}

// edit puts r.Rows in the place of board r.Board, and changes no other part of the text.
// It returns nil if the rows are no board, or if the text's form cannot hold them.
func edit(r request, text []byte) *edited {
	next, err := board.FromRows(r.Rows)
	if err != nil {
		return nil
	}
	d := newDraft(r.options, text)
	if r.Board < 1 || r.Board > len(d.reading.Boards) {
		return &edited{Text: next.String()} // the text is blank
	}
	d.mend(r.Board)
	if !d.put(r.Board-1, next) {
		return nil
	}
	return &edited{string(d.text), d.options}
}

// put tries ways to write a board over the board at an index, until the reader finds the new board among the same others.
func (d *draft) put(index int, next board.Board) bool {
	old := d.reading.Boards[index]
	if old.Board == (board.Board{}) {
		return false
	}
	want := slices.Clone(d.reading.Boards)
	want[index].Board = next
	readsRight := func(got reading) bool {
		sameBoard := func(a, b entry) bool { return a.Board == b.Board }
		return len(got.Faults) == len(d.reading.Faults) && slices.EqualFunc(got.Boards, want, sameBoard)
	}

	// The options may have to forget the old size, or to say that a new 1 is a tile.
	rows := next.Rows()
	unsized := d.options
	unsized.Size = ""
	asTiles := d.options
	asTiles.Exponents = new(d.options.exponents())
	for _, texts := range []iter.Seq[[]byte]{d.overCells(old, rows), d.overLines(old, rows)} {
		for _, o := range []options{d.options, unsized, asTiles} {
			for text := range texts {
				if d.try(text, o, readsRight) {
					return true
				}
				if d.exhausted() {
					return false
				}
			}
		}
	}
	return false
}

// overCells finds runs of words that spell the old board. It yields the text with
// the new tiles in those words, and with the new rows as an array in their place.
func (d *draft) overCells(old entry, rows [][]int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		oldTiles := slices.Concat(old.Board.Rows()...)
		tiles := slices.Concat(rows...)
		var cells []span
		for word := range words(d.text, lineSpan(d.text, old.Line).start) {
			cells = append(cells, word)
			cells = cells[max(len(cells)-len(oldTiles), 0):]
			if !slices.EqualFunc(cells, oldTiles, func(cell span, tile int) bool { return d.tileIn(cell) == tile }) {
				continue
			}
			if len(tiles) == len(cells) && !yield(d.withTiles(cells, tiles)) {
				return
			}
			all := span{cells[0].start, word.end}
			inArray := bytes.HasSuffix(bytes.TrimSpace(d.text[:all.start]), []byte("["))
			if inArray && !yield(all.replace(d.text, d.spell(rows, ",", "],["))) {
				return
			}
		}
	}
}

var sizeLine = lex.Pattern(`^\s*\d+(x\d+)?\s*$`)

// overLines yields the text with the new rows, with and without a size line, in the place of more and
// more of the lines where the old board starts. The rows get the separator that those lines have.
func (d *draft) overLines(old entry, rows [][]int) iter.Seq[[]byte] {
	start := lineSpan(d.text, old.Line).start
	heads := []string{fmt.Sprintf("%dx%d\n", len(rows), len(rows[0]))}
	if len(rows) == len(rows[0]) {
		heads = slices.Insert(heads, 0, strconv.Itoa(len(rows))+"\n")
	}
	firstLine := d.text[start:lineSpan(d.text, old.Line).end]
	if !sizeLine().Match(firstLine) {
		heads = slices.Insert(heads, 0, "")
	}
	return func(yield func([]byte) bool) {
		for more := range 2*len(old.Board.Rows()) + 1 {
			lines := span{start, start + lineSpan(d.text[start:], 1+more).end}
			separator := " "
			if at := bytes.IndexAny(d.text[lines.start:lines.end], ",;\t"); at >= 0 {
				separator = string(d.text[start+at])
			}
			for _, head := range heads {
				if !yield(lines.replace(d.text, head+d.spell(rows, separator, "\n"))) {
					return
				}
			}
		}
	}
}

// spell writes rows as the text's options read them.
func (d *draft) spell(rows [][]int, betweenCells, betweenRows string) string {
	var lines []string
	for _, row := range rows {
		var cells []string
		for _, number := range row {
			if d.options.exponents() {
				number = bits.Len(uint(number / 2))
			}
			cells = append(cells, strconv.Itoa(number))
		}
		lines = append(lines, strings.Join(cells, betweenCells))
	}
	return strings.Join(lines, betweenRows)
}

// withTiles returns the text with the tiles in the cells. A cell that keeps its tile keeps its spelling.
func (d *draft) withTiles(cells []span, tiles []int) []byte {
	var text []byte
	copied := 0
	for i, cell := range cells {
		if tiles[i] != d.tileIn(cell) {
			text = append(text, d.text[copied:cell.start]...)
			text = append(text, d.spell([][]int{{tiles[i]}}, "", "")...)
			copied = cell.end
		}
	}
	return append(text, d.text[copied:]...)
}

// tileIn returns the tile that a word stands for, or -1.
func (d *draft) tileIn(cell span) int {
	word := expandShortTiles(d.text[cell.start:cell.end])
	rank, isCell := lex.Notation(d.options.exponents()).ParseCell(string(word))
	if !isCell {
		return -1
	}
	return packed.Tile(rank)
}
