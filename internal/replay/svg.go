package replay

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
)

// Lengths in the picture, in pixels.
const (
	margin      = 16
	gap         = 3  // between cells
	captionRoom = 28 // above each board, and for the summary
	captionFont = 14
	letterWidth = 8 // at most, on average, in a caption
	// stripWidth is where the strip wraps. A page shows this much without scaling it far down.
	stripWidth = 1000
	ink        = "#1f2328"
)

// WriteSVG draws the boards from left to right, and wraps a long strip. A tile
// that the move has just made has a dark frame. The picture holds only numbers
// and fixed words, so nothing in it needs escaping.
func (s Strip) WriteSVG(w io.Writer) error {
	rows, cols := s.frames[0].Size()
	// Cells grow with the digits, so that no number is smaller than 11 pixels.
	cell := max(7*s.digits()+10, 30)
	if max(rows, cols) <= 6 {
		cell = max(cell, 40)
	}
	stepX, stepY := cols*(cell+gap)+gap+margin, rows*(cell+gap)+gap+captionRoom+margin/2
	for _, f := range s.frames {
		stepX = max(stepX, letterWidth*len(f.caption)+margin)
	}
	across := min(max((stripWidth-margin)/stepX, 1), len(s.frames))
	down := (len(s.frames) + across - 1) / across
	across = (len(s.frames) + down - 1) / down // rows of even length

	footer := s.summary()
	if len(s.line) > 20 {
		footer = fmt.Sprintf("largest tile %d, after %d moves", s.largest(), len(s.line))
	}
	if len(s.line) > 0 {
		footer += "; a framed tile has just merged"
	}
	width, height := max(across*stepX, letterWidth*len(footer)+margin)+margin, down*stepY+captionRoom+margin/2

	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img"`+
		` font-family="Helvetica, Arial, sans-serif" font-size="%d" fill="%s">`+"\n", width, height, captionFont, ink)
	fmt.Fprintf(out, "<title>%s</title>\n", s.summary())
	fmt.Fprintf(out, `<rect width="%d" height="%d" rx="8" fill="#ffffff"/>`+"\n", width, height)
	for i, f := range s.frames {
		fmt.Fprintf(out, `<g transform="translate(%d %d)">`+"\n", margin+i%across*stepX, captionRoom+i/across*stepY)
		f.draw(out, cell)
		fmt.Fprintln(out, "</g>")
	}
	fmt.Fprintf(out, `<text x="%d" y="%d">%s</text>`+"\n</svg>\n", margin, height-margin, footer)
	return out.Flush()
}

func (f frame) draw(out io.Writer, cell int) {
	rows, cols := f.Size()
	fmt.Fprintf(out, `<text y="-8">%s</text>`+"\n", f.caption)
	fmt.Fprintf(out, `<rect width="%d" height="%d" rx="5" fill="#c4c9cf"/>`+"\n", cols*(cell+gap)+gap, rows*(cell+gap)+gap)
	for r, row := range f.Rows() {
		for c, tile := range row {
			x, y := gap+c*(cell+gap), gap+r*(cell+gap)
			fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%[3]d" rx="3"`, x, y, cell)
			if tile == 0 {
				fmt.Fprintln(out, ` fill="#dde1e5"/>`)
				continue
			}
			if f.merged[place{r, c}] {
				fmt.Fprintf(out, ` stroke="%s" stroke-width="%d"`, ink, gap)
			}
			// A bold digit is at most two thirds as wide as the font is high.
			font := max(min(cell*9/20, (cell-6)*3/2/len(strconv.Itoa(tile))), 11)
			fmt.Fprintf(out, ` fill="%s"/><text x="%d" y="%d" font-size="%d" font-weight="bold" text-anchor="middle">%d</text>`+"\n",
				shadeOf(tile).rgb, x+cell/2, y+cell/2+font*36/100, font, tile)
		}
	}
}
