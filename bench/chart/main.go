// Command chart draws the headline table of docs/performance.md, which it reads
// from standard input, as an SVG on standard output.
package main

import (
	"errors"
	"fmt"
	"html"
	"io"
	"log"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func main() {
	page, err := io.ReadAll(os.Stdin)
	t, bad := parse(string(page))
	if err := errors.Join(err, bad); err != nil {
		log.Fatal(err)
	}
	fmt.Print(draw(t))
}

type table struct {
	columns, names []string
	ratios         [][]float64 // by name and column
	caption        string
}

var headline = regexp.MustCompile(`<!-- headline -->\s+\| Family \| (.+) \|\s+.+\n((?:\|.+\n)+)\s+(.+\.)`)

func parse(page string) (table, error) {
	parts := headline.FindStringSubmatch(page)
	if parts == nil {
		return table{}, errors.New("the page has no table from bench/headline.sh")
	}
	t := table{columns: strings.Split(parts[1], " | "), caption: parts[3]}
	for row := range strings.Lines(parts[2]) {
		cells := strings.Split(strings.Trim(row, "| \r\n"), " | ")
		var ratios []float64
		for _, cell := range cells[1:] {
			number, _, _ := strings.Cut(cell, "x")
			if ratio, err := strconv.ParseFloat(number, 64); err == nil {
				ratios = append(ratios, ratio)
			}
		}
		if len(ratios) != len(t.columns) {
			return table{}, fmt.Errorf("the row of %s lacks a ratio", cells[0])
		}
		t.names, t.ratios = append(t.names, cells[0]), append(t.ratios, ratios)
	}
	return t, nil
}

const (
	width, plotLeft, plotRight = 760, 130.0, 700.0
	plotTop, barHeight, gap    = 88, 12, 10
)

var colours = []string{"#56b4e9", "#0072b2", "#999999", "#e69f00"}

// draw uses a log scale with every bar rooted at 1x, so that a loss points the other way.
func draw(t table) string {
	low, high := 1.0, 10.0
	for _, ratios := range t.ratios {
		low, high = min(low, slices.Min(ratios)), max(high, slices.Max(ratios))
	}
	low = max(low, 0.01)
	x := func(ratio float64) float64 {
		return plotLeft + (plotRight-plotLeft)*math.Log(max(ratio, low)/low)/math.Log(high/low)
	}
	rowHeight := len(t.columns)*barHeight + gap
	bottom := plotTop + len(t.names)*rowHeight

	var svg strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	text := func(x float64, y int, style, words string) {
		add(`<text x="%.1f" y="%d" %s>%s</text>`, x, y, style, html.EscapeString(words))
	}
	add(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12" fill="#222">`, width, bottom+30)
	add(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	text(16, 26, `font-size="16" font-weight="bold"`, "Times as fast as the C++ baseline")
	text(16, 45, `fill="#555"`, "One worker, CPU time of the whole process, log scale. "+t.caption)
	for _, tick := range []float64{0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000} {
		if tick >= low && tick <= high {
			add(`<path d="M%.1f %dV%d" stroke="#ddd"/>`, x(tick), plotTop-gap/2, bottom)
			text(x(tick), bottom+16, `text-anchor="middle" fill="#555"`, fmt.Sprintf("%gx", tick))
		}
	}
	for row, name := range t.names {
		style := `text-anchor="end"`
		if name == "geometric mean" {
			style += ` font-weight="bold"`
		}
		text(plotLeft-10, plotTop+row*rowHeight+(rowHeight-gap)/2+4, style, name)
	}
	for i, column := range t.columns {
		colour, key := colours[i%len(colours)], plotLeft+float64(i)*150
		add(`<rect x="%.0f" y="60" width="11" height="11" fill="%s"/>`, key, colour)
		text(key+16, 70, `fill="#555"`, column)
		for row, ratios := range t.ratios {
			ratio := ratios[i]
			from, to, y := x(min(ratio, 1)), x(max(ratio, 1)), plotTop+row*rowHeight+i*barHeight
			add(`<rect x="%.1f" y="%d" width="%.1f" height="%d" fill="%s"/>`, from, y, to-from, barHeight-1, colour)
			label := fmt.Sprintf("%.1fx", math.Floor(ratio*10)/10)
			if ratio < 1 {
				label = fmt.Sprintf("%.2fx, a loss", ratio)
			}
			text(to+4, y+barHeight-2, `font-size="10"`, label)
		}
	}
	add(`</svg>`)
	return svg.String()
}
