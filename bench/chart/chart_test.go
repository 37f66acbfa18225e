package main

import (
	"encoding/xml"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

const sample = `processor  <Chip> & co
kernel     avx2
depth      5

family        boards      tilemax        other     ratio
dense20          200       10.0µs        300µs    29.99x
classic4         200       2.00µs       1.00µs     0.50x  LOSS: tilemax takes 2.00 times as long
geometric mean                                     3.87x
worst: classic4                                    0.50x  LOSS: tilemax takes 2.00 times as long
`

func TestChartShowsWinsAndLosses(t *testing.T) {
	tables, err := parse(sample + sample)
	if err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Text []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(draw(tables)), &svg); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"dense20", "29.9x", "0.50x, a loss", "geometric mean", "3.8x", "depth 5, avx2"} {
		if !slices.Contains(svg.Text, want) {
			t.Errorf("the chart lacks %q: %q", want, svg.Text)
		}
	}
}

func TestUnfinishedResultsAreRefused(t *testing.T) {
	cut, _, _ := strings.Cut(sample, meanRow)
	for _, text := range []string{"", cut, sample + cut} {
		if _, err := parse(text); err == nil {
			t.Errorf("no error for %q", text)
		}
	}
}

func TestCommittedChartMatchesItsResults(t *testing.T) {
	results, err := os.ReadFile("../headline.txt")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("no results are saved")
	}
	tables, err := parse(string(results))
	if err != nil {
		t.Fatal(err)
	}
	chart, err := os.ReadFile("../../docs/headline.svg")
	if err != nil || strings.ReplaceAll(string(chart), "\r", "") != draw(tables) {
		t.Errorf("the chart is stale (%v): go run ./bench/chart < bench/headline.txt > docs/headline.svg", err)
	}
}
