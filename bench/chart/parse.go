package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const meanRow = "geometric mean"

// table is one run of the benchmark.
type table struct {
	facts  map[string]string // processor, kernel and depth
	names  []string
	ratios []float64
}

var (
	factLine  = regexp.MustCompile(`^(processor|kernel|depth) +(.+)`)
	ratioLine = regexp.MustCompile(`^(` + meanRow + `|\w+) .* (\d+\.\d+)x(?:  LOSS.*)?$`)
)

func parse(text string) ([]table, error) {
	var tables []table
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "processor") {
			tables = append(tables, table{facts: map[string]string{}})
		}
		if len(tables) == 0 {
			continue
		}
		last := &tables[len(tables)-1]
		if fact := factLine.FindStringSubmatch(line); fact != nil {
			last.facts[fact[1]] = fact[2]
		} else if row := ratioLine.FindStringSubmatch(line); row != nil {
			ratio, _ := strconv.ParseFloat(row[2], 64) // the pattern admits only numbers
			last.names, last.ratios = append(last.names, row[1]), append(last.ratios, ratio)
		}
	}
	if len(tables) == 0 {
		return nil, errors.New("the input has no table of `tilemax bench --against`")
	}
	for i, t := range tables {
		if !slices.Contains(t.names, meanRow) || !slices.Equal(t.names, tables[0].names) {
			return nil, fmt.Errorf("table %d is cut short, or has other families than the first", i+1)
		}
	}
	return tables, nil
}
