package main

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

const (
	width, plotLeft, plotRight = 760, 130.0, 700.0
	plotTop, barHeight, gap    = 88, 12, 10
)

var colours = []string{"#56b4e9", "#0072b2", "#999999", "#e69f00"}

// draw uses a log scale with every bar rooted at 1x, so that a loss points the other way.
func draw(tables []table) string {
	low, high := 1.0, 10.0
	for _, t := range tables {
		low, high = min(low, slices.Min(t.ratios)), max(high, slices.Max(t.ratios))
	}
	low = max(low, 0.01)
	x := func(ratio float64) float64 {
		return plotLeft + (plotRight-plotLeft)*math.Log(max(ratio, low)/low)/math.Log(high/low)
	}
	rowHeight := len(tables)*barHeight + gap
	bottom := plotTop + len(tables[0].names)*rowHeight

	var svg strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	text := func(x float64, y int, style, words string) {
		add(`<text x="%.1f" y="%d" %s>%s</text>`, x, y, style, html.EscapeString(words))
	}
	add(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12" fill="#222">`, width, bottom+30)
	add(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	text(16, 26, `font-size="16" font-weight="bold"`, "Times as fast as the C++ baseline")
	text(16, 45, `fill="#555"`, "One worker, CPU time of the whole process, log scale. "+tables[0].facts["processor"])
	for _, tick := range []float64{0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000} {
		if tick >= low && tick <= high {
			add(`<path d="M%.1f %dV%d" stroke="#ddd"/>`, x(tick), plotTop-gap/2, bottom)
			text(x(tick), bottom+16, `text-anchor="middle" fill="#555"`, fmt.Sprintf("%gx", tick))
		}
	}
	for row, name := range tables[0].names {
		style := `text-anchor="end"`
		if name == meanRow {
			style += ` font-weight="bold"`
		}
		text(plotLeft-10, plotTop+row*rowHeight+(rowHeight-gap)/2+4, style, name)
	}
	for i, t := range tables {
		colour, key := colours[i%len(colours)], plotLeft+float64(i)*170
		add(`<rect x="%.0f" y="60" width="11" height="11" fill="%s"/>`, key, colour)
		text(key+16, 70, `fill="#555"`, "depth "+t.facts["depth"]+", "+t.facts["kernel"])
		for row, ratio := range t.ratios {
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
