package input

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/internal/packed"
)

// rarerWriters are forms that miss the reader's short cuts.
var rarerWriters = map[string]func(packed.Board) string{
	"spaces":  func(b packed.Board) string { return strings.ReplaceAll(string(b.AppendText(nil, ' ')), "\n", " \n") },
	"titled":  func(b packed.Board) string { return "Case 12:\n" + string(b.AppendText(nil, ' ')) },
	"named":   func(b packed.Board) string { return "# id: a12\n" + string(b.AppendText(nil, ' ')) },
	"headed":  func(b packed.Board) string { return "Board 12\n" + string(b.AppendRows(nil, ' ')) },
	"answers": func(b packed.Board) string { return string(b.AppendText(nil, ' ')) + "=> 64\n" },
	"blanks": func(b packed.Board) string {
		return strings.ReplaceAll(string(b.AppendRows(nil, ';')), ";0", ";") + "\n"
	},
	"oblong":  func(b packed.Board) string { return fmt.Sprintf("%[1]dx%[1]d\n%s", b.Side(), b.AppendRows(nil, ' ')) },
	"arrays":  func(b packed.Board) string { return strings.ReplaceAll(jsonRows(b), ",", " ") + "\n" },
	"stacked": func(b packed.Board) string { return string(b.AppendRows(nil, ' ')) },
	"flat": func(b packed.Board) string {
		return strings.Join(strings.Fields(string(b.AppendRows(nil, ' '))), ",") + "\n"
	},
	"pandas": func(b packed.Board) string {
		var header, rows string
		for i, row := range strings.Fields(string(b.AppendRows(nil, ','))) {
			header += fmt.Sprint(",", i)
			rows += fmt.Sprintf("%d,%s\n", i, row)
		}
		return header + "\n" + rows
	},
}

func BenchmarkRead(b *testing.B) {
	all := maps.Clone(writers)
	maps.Copy(all, rarerWriters)
	for _, size := range []struct{ side, top, n int }{{4, 6, 20000}, {20, 11, 1000}} {
		boards := randomBoards(size.n, func() int { return size.side }, size.top)
		for _, name := range slices.Sorted(maps.Keys(all)) {
			b.Run(fmt.Sprintf("%s/%d", name, size.side), func(b *testing.B) {
				text := writeAll(boards, all[name])
				var opts Options
				if name == "stacked" || name == "flat" {
					opts.Rows, opts.Cols = size.side, size.side
				}
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					for item := range Read("f", strings.NewReader(text), opts) {
						if item.Err != nil {
							b.Fatal(item.Err)
						}
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*size.n), "ns/board")
			})
		}
	}
}
