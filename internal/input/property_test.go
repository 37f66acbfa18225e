package input

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// printer prints random boards in one random form, with random titles and decoration.
type printer struct {
	*rand.Rand
	form, sep, empty, decoration, title string
	side                                int
	answers                             bool

	opts  Options
	lines []string
	rows  []int    // the lines that hold a row, or a whole board
	want  []string // as show writes them
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func newPrinter(seed uint64, mostBoards int) *printer {
	r := rand.New(rand.NewPCG(seed, 0))
	p := &printer{Rand: r, side: 2 + r.IntN(5), answers: r.IntN(3) == 0}
	p.form = pick(r, "sized", "counted", "bare", "stacked", "flat", "labelled", "array", "json", "list", "indexed")
	p.sep = pick(r, " ", "  ", ",", ", ", ";", "\t", " | ")
	p.empty = pick(r, "0", "0", ".", "_")
	p.title = pick(r, "", "", "Case %d", "[Test %d]", "# %d", "// board %d", "예제 입력 %d", "== Level %d (hard) ==", "Spiel %d", "%d.")
	if slices.Contains([]string{"sized", "counted", "bare", "labelled"}, p.form) {
		p.decoration = pick(r, "", "", "frame", "ruled", "spaced")
	}
	if p.form == "stacked" || p.form == "flat" || p.form == "indexed" || r.IntN(4) == 0 {
		p.opts.Rows, p.opts.Cols = p.side, p.side
	}
	boards := 1 + r.IntN(mostBoards)
	if p.form == "counted" {
		p.lines = append(p.lines, strconv.Itoa(boards))
	}
	if p.form == "list" || p.form == "indexed" {
		p.title, p.answers = "", false
	}
	if p.form == "list" {
		p.lines = append(p.lines, "[")
		defer func() { p.lines = append(p.lines, "]") }()
	}
	if p.form == "indexed" {
		p.sep = ","
		p.lines = append(p.lines, "")
		for c := range p.side * p.side {
			p.lines[0] += fmt.Sprint(",c", c)
		}
	}
	for i := range boards {
		p.printBoard(i + 1)
	}
	return p
}

func (p *printer) printBoard(number int) {
	tiles := make([][]int, p.side)
	for r := range tiles {
		for range p.side {
			tiles[r] = append(tiles[r], pick(p.Rand, 0, 0, 2, 4, 8, 64, 2048))
		}
	}
	p.want = append(p.want, strings.NewReplacer("] [", "/", "[", "", "]", "").Replace(fmt.Sprint(tiles)))
	if p.title != "" && (p.form != "json" || p.title[0] != '[') {
		p.lines = append(p.lines, fmt.Sprintf(p.title, number))
	}
	switch p.form {
	case "json":
		text, _ := json.Marshal(map[string]any{"rows": tiles})
		p.printRow(string(text))
		return
	case "list":
		text, _ := json.Marshal(tiles)
		p.printRow(" " + string(text) + ",")
		return
	case "indexed":
		p.printRow(fmt.Sprintf("%d,%s", 7*number, p.join(slices.Concat(tiles...))))
		return
	case "array":
		for row := range strings.SplitSeq("b = "+strings.ReplaceAll(fmt.Sprint(tiles), "] [", "]\n ["), "\n") {
			p.printRow(row)
		}
	case "flat":
		p.printRow(p.join(slices.Concat(tiles...)))
	default:
		p.printGrid(tiles)
	}
	if p.answers {
		p.lines = append(p.lines, pick(p.Rand, "=> 64", "Answer: 64", "정답 64"))
		p.want = append(p.want, "=>64")
	}
	if p.form != "stacked" && p.form != "flat" {
		p.lines = append(p.lines, "", "")
	}
}

func (p *printer) printGrid(tiles [][]int) {
	rule := strings.Repeat("+---", p.side) + "+"
	switch p.form {
	case "sized", "counted":
		p.lines = append(p.lines, strconv.Itoa(p.side))
	case "labelled":
		p.lines = append(p.lines, "label"+p.sep+strings.Join(strings.Split("012345"[:p.side], ""), p.sep))
	}
	for r, row := range tiles {
		if p.decoration == "ruled" || p.decoration == "frame" && r == 0 {
			p.lines = append(p.lines, rule)
		} else if p.decoration == "spaced" && r > 0 {
			p.lines = append(p.lines, "")
		}
		if p.form == "labelled" {
			p.printRow(strconv.Itoa(r) + p.sep + p.join(row))
		} else {
			p.printRow(p.join(row))
		}
	}
	if p.decoration == "ruled" || p.decoration == "frame" {
		p.lines = append(p.lines, rule)
	}
}

func (p *printer) printRow(text string) {
	p.rows = append(p.rows, len(p.lines))
	p.lines = append(p.lines, text)
}

func (p *printer) join(tiles []int) string {
	var cells []string
	for _, tile := range tiles {
		if tile == 0 {
			cells = append(cells, p.empty)
		} else {
			cells = append(cells, strconv.Itoa(tile))
		}
	}
	return strings.Join(cells, p.sep)
}

func (p *printer) text() string { return strings.Join(p.lines, "\n") + "\n" }

const printedFiles = 3000

func TestPrintedBoardsReadBack(t *testing.T) {
	for seed := range uint64(printedFiles) {
		p := newPrinter(seed, 6)
		if got := read(p.text(), p.opts); !slices.Equal(got, p.want) {
			t.Fatalf("seed %d, --size %d:\n%s\n got %q\nwant %q", seed, p.opts.Rows, p.text(), got, p.want)
		}
	}
}

var anyCell = regexp.MustCompile(`\d+|[._]`)

// spoil puts a word in the place of some cells of a row.
func (p *printer) spoil(row int, word string, share float64) {
	for before := p.lines[row]; p.lines[row] == before; {
		p.lines[row] = anyCell.ReplaceAllStringFunc(before, func(cell string) string {
			if p.Float64() < share {
				return word
			}
			return cell
		})
	}
}

// spoilBoard damages one board, and reports whether the boards before the error must still be right.
func (p *printer) spoilBoard() (inStep bool) {
	rows := len(p.rows) / len(slices.DeleteFunc(slices.Clone(p.want), func(item string) bool { return item == "=>64" }))
	first := p.IntN(len(p.rows))
	row, word, share := p.rows[first], pick(p.Rand, "NaN", "x", "*", "?", "O", "6", "-4", "1k"), pick(p.Rand, 0.2, 0.6)
	switch how := p.IntN(4); {
	case how == 0 && rows > 1 && p.form != "array": // an array with a row less is another board
		p.lines = slices.Delete(p.lines, row, row+1)
		// With nothing to show where a board ends, the lost row is noticed only later.
		return p.form != "stacked" && p.decoration == "" && p.opts.Rows == 0
	case how == 1:
		for _, row := range p.rows[first/rows*rows:][:rows] {
			p.spoil(row, word, share)
		}
	case how == 2 && p.sep == " " && p.side > 2:
		p.lines[row] += " 4 4" // with one cell more, a flat board could be a size and its tiles
		return p.form != "array" && p.form != "json"
	default:
		p.spoil(row, word, share)
	}
	return true
}

// A spoiled file gives the right boards up to an error, or all the right boards.
func TestSpoiledBoardsNeverVanish(t *testing.T) {
	for seed := range uint64(printedFiles) {
		p := newPrinter(seed, 4)
		inStep := p.spoilBoard()
		got := read(p.text(), p.opts)
		good := slices.IndexFunc(got, func(item string) bool { return item[0] == '!' })
		if good < 0 && !slices.Equal(got, p.want) || good >= 0 && inStep && !slices.Equal(got[:good], p.want[:min(good, len(p.want))]) {
			t.Errorf("seed %d, --size %d:\n%q\n got %q\nwant %q", seed, p.opts.Rows, p.text(), got, p.want)
		}
	}
}

// Sheets with blank cells, and with empty rows inside and between their boards, are read right or refused.
func TestSheetsAreNeverMisread(t *testing.T) {
	right := 0
	for seed := range uint64(printedFiles) {
		r := rand.New(rand.NewPCG(seed, 1))
		side, sep, filled := 3+r.IntN(3), pick(r, ",", ";", "\t"), pick(r, 0.2, 0.5, 0.9)
		above := pick(r, nil, nil, []string{"Board"}, []string{"Board", ""}, []string{strconv.Itoa(side)}, []string{"Board", strconv.Itoa(side)})
		gap := make([]string, 1+r.IntN(2))
		var text string
		var want []string
		for i := range 1 + r.IntN(3) {
			for _, cell := range slices.Concat(gap[:min(i, 1)*len(gap)], above) {
				text += cell + strings.Repeat(sep, side-1) + "\n"
			}
			cells := make([]string, side*side)
			for c := range cells {
				if r.Float64() < filled || c == int(seed)%len(cells) {
					cells[c] = pick(r, "2", "4", "8", "64")
				}
			}
			var rows []string
			for row := range slices.Chunk(cells, side) {
				text += strings.Join(row, sep) + "\n"
				for c := range row {
					row[c] = cmp.Or(row[c], "0")
				}
				rows = append(rows, strings.Join(row, " "))
			}
			want = append(want, strings.Join(rows, "/"))
		}
		got := read(text, Options{})
		if slices.Equal(got, want) {
			right++
		} else if last := len(got) - 1; got[last][0] != '!' || last >= len(want) || !slices.Equal(got[:last], want[:last]) {
			t.Errorf("seed %d:\n%q\n got %q\nwant %q", seed, text, got, want)
		}
	}
	if right < printedFiles*4/5 {
		t.Errorf("only %d of %d sheets were read", right, printedFiles)
	}
}
