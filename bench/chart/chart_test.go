package main

import (
	"encoding/xml"
	"os"
	"slices"
	"strings"
	"testing"
)

const sample = `<!-- headline -->

| Family | Depth 5, avx2 |
|---|--:|
| dense20 | 29.99x (10.0µs) |
| classic4 | 0.50x (2.00µs) |

Measured on <Chip> & co.
`

func TestChartShowsWinsAndLosses(t *testing.T) {
	table, err := parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Text []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(draw(table)), &svg); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"dense20", "29.9x", "0.50x, a loss", "Depth 5, avx2"} {
		if !slices.Contains(svg.Text, want) {
			t.Errorf("the chart lacks %q: %q", want, svg.Text)
		}
	}
	if _, err := parse(strings.Replace(sample, "0.50x", "", 1)); err == nil {
		t.Error("a row with no ratio was accepted")
	}
}

func TestCommittedChartMatchesItsTable(t *testing.T) {
	page, _ := os.ReadFile("../../docs/performance.md")
	table, err := parse(string(page))
	if err != nil {
		t.Fatal(err)
	}
	chart, err := os.ReadFile("../../docs/headline.svg")
	if err != nil || strings.ReplaceAll(string(chart), "\r", "") != draw(table) {
		t.Errorf("the chart is stale (%v): go run ./bench/chart < docs/performance.md > docs/headline.svg", err)
	}
}
