package input

import (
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

func newPrinter(seed uint64) *printer {
	r := rand.New(rand.NewPCG(seed, 0))
	p := &printer{Rand: r, side: 2 + r.IntN(5), answers: r.IntN(3) == 0}
	p.form = pick(r, "sized", "counted", "bare", "stacked", "flat", "labelled", "array", "json")
	p.sep = pick(r, " ", "  ", ",", ", ", ";", "\t", " | ")
	p.empty = pick(r, "0", "0", ".", "_")
	p.title = pick(r, "", "", "Case %d", "[Test %d]", "# %d", "// board %d", "예제 입력 %d", "== Level %d (hard) ==", "Spiel %d", "%d.")
	if slices.Contains([]string{"sized", "counted", "bare", "labelled"}, p.form) {
		p.decoration = pick(r, "", "", "frame", "ruled", "spaced")
	}
	if p.form == "stacked" || p.form == "flat" || r.IntN(4) == 0 {
		p.opts.Rows, p.opts.Cols = p.side, p.side
	}
	boards := 1 + r.IntN(4)
	if p.form == "counted" {
		p.lines = append(p.lines, strconv.Itoa(boards))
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

// read returns the items and the notices.
func (p *printer) read() (items []string, notices []Notice) {
	opts := p.opts
	opts.OnNotice = func(n Notice) { notices = append(notices, n) }
	items = read(p.text(), opts)
	return items, notices
}

func (p *printer) text() string { return strings.Join(p.lines, "\n") + "\n" }

const printedFiles = 3000

func TestPrintedBoardsReadBack(t *testing.T) {
	for seed := range uint64(printedFiles) {
		p := newPrinter(seed)
		if got, notices := p.read(); !slices.Equal(got, p.want) || notices != nil {
			t.Fatalf("seed %d, --size %d:\n%s\n got %q\nwant %q\n%v", seed, p.opts.Rows, p.text(), got, p.want, notices)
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

func TestSpoiledBoardsNeverVanish(t *testing.T) {
	for seed := range uint64(printedFiles) {
		p := newPrinter(seed)
		word, share := pick(p.Rand, "NaN", "x", "*", "?", "None", "O", "6", "-4"), pick(p.Rand, 0.2, 0.6)
		rows := len(p.rows) / len(slices.DeleteFunc(slices.Clone(p.want), func(item string) bool { return item == "=>64" }))
		first := p.IntN(len(p.rows))
		spoiled := p.rows[first : first+1]
		if p.IntN(2) == 0 { // every row of a board
			spoiled = p.rows[first/rows*rows:][:rows]
		}
		tilesLeft := false
		for _, row := range spoiled {
			p.spoil(row, word, share)
			tilesLeft = tilesLeft || strings.ContainsAny(p.lines[row], "248")
		}
		if !tilesLeft { // "* * *" is a rule
			continue
		}
		got, notices := p.read()
		refused := slices.ContainsFunc(got, func(item string) bool { return item[0] == '!' })
		if !refused && notices == nil && !slices.Equal(got, p.want) {
			t.Errorf("seed %d, --size %d:\n%q\n got %q\nwant an error", seed, p.opts.Rows, p.text(), got)
		}
	}
}
