package replay

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// WriteText writes the boards one below another. A star follows each tile that
// the move has just made, with or without colour.
func (s Strip) WriteText(w io.Writer, colour bool) error {
	out := bufio.NewWriter(w)
	for _, f := range s.frames {
		fmt.Fprintln(out, f.caption)
		for r, row := range f.Rows() {
			var line strings.Builder
			for c, tile := range row {
				line.WriteString(cellText(tile, s.digits(), f.merged[place{r, c}], colour))
			}
			fmt.Fprintln(out, strings.TrimRight(line.String(), " "))
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, s.summary())
	return out.Flush()
}

func cellText(tile, width int, merged, colour bool) string {
	if tile == 0 {
		return fmt.Sprintf(" %*s ", width, ".")
	}
	mark, style := " ", ""
	if merged {
		mark, style = "*", "1;4;" // bold and underlined
	}
	text := fmt.Sprintf(" %*d%s", width, tile, mark)
	if !colour {
		return text
	}
	return fmt.Sprintf("\x1b[%s38;5;16;48;5;%dm%s\x1b[0m", style, shadeOf(tile).xterm, text)
}
