// Command solution solves a judge's problem the way people do, with a mistake of
// one's choice. It shares no code with the judge's models.
//
//	solution DEPTH [MISTAKE [DIRECTIONS]]
//
// Depth 0 is the one-move problem. A mistake in moving applies to DIRECTIONS, by default ULDR.
package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

type table [][]int

var (
	depth, n, best   int
	mistake, faulted string
	visited          = map[string]bool{}
	bestAt           [12]int
)

const order = "ULDR"

func main() {
	args := append(os.Args[1:], "", "")
	depth, _ = strconv.Atoi(args[0])
	mistake, faulted = args[1], args[2]
	if faulted == "" {
		faulted = order
	}
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	if depth > 0 {
		fmt.Fscan(in, &n)
		fmt.Fprint(out, map[string]string{"debug": fmt.Sprintln("n =", n), "prompt": "answer: "}[mistake])
		fmt.Fprintln(out, solve(read(in)))
		fmt.Fprint(out, map[string]string{"debug-after": "done\n"}[mistake])
		return
	}
	var count int
	fmt.Fscan(in, &count)
	for i := 1; i <= count; i++ {
		var word string
		fmt.Fscan(in, &n, &word)
		label := i
		if mistake == "label" {
			label = 1
		}
		if mistake == "debug" {
			fmt.Fprintln(out, word)
		}
		fmt.Fprintf(out, "#%d\r\n", label)
		for _, row := range push(read(in), strings.ToUpper(word)[0]) {
			fmt.Fprint(out, strings.Trim(fmt.Sprint(row), "[]"), " \r\n")
		}
	}
}

func read(in *bufio.Reader) table {
	t := make(table, n)
	for r := range t {
		t[r] = make([]int, n)
		for c := range t[r] {
			fmt.Fscan(in, &t[r][c])
			if mistake == "small-array" && max(r, c) == 19 {
				t[r][c] = 0
			}
		}
	}
	if mistake == "crash" && n >= 3 {
		panic("index out of range")
	}
	return t
}

func solve(t table) int {
	switch mistake {
	case "silent":
		os.Exit(0)
	case "debug-and-bug":
		fmt.Println("trace")
		return largest(t)
	case "echo-and-bug":
		for _, row := range t {
			fmt.Println(strings.Trim(fmt.Sprint(row), "[]"))
		}
		return 0
	case "moves": // DIRECTIONS is the depth
		depth, _ = strconv.Atoi(faulted)
	case "constant":
		return 2
	case "hang":
		time.Sleep(time.Hour)
	case "shallow":
		depth--
	case "deep":
		depth++
	case "greedy":
		for range depth {
			choice := push(t, order[0])
			for _, d := range []byte(order) {
				if next := push(t, d); tiles(next) < tiles(choice) || same(choice, t) {
					choice = next
				}
			}
			t = choice
		}
		return largest(t)
	}
	dfs(t, depth, "", 0)
	if mistake == "short" {
		return int(int16(best))
	}
	if mistake == "plus-one" {
		return best + 1
	}
	return best
}

func dfs(t table, left int, line string, stalled int) {
	top := largest(t)
	if mistake == "max-max" {
		best = max(best, slices.Max(slices.MaxFunc(t, slices.Compare)))
	} else if mistake != "start" || line != "" {
		best = max(best, top)
	}
	if left == 0 || pruned(t, top, left, stalled) {
		return
	}
	for _, d := range []byte(order) {
		if skipped(line, d) {
			continue
		}
		next := push(t, d)
		if same(next, t) && mistake == "gives-up" {
			return
		}
		if same(next, t) && mistake != "no-restore" {
			continue
		}
		since := stalled + 1
		if tiles(next) < tiles(t) {
			since = 0
		}
		if mistake == "no-restore" {
			copy(t, next)
			next = t
		}
		if mistake == "in-place" && strings.IndexByte(faulted, d) >= 0 {
			t = next
		}
		dfs(next, left-1, line+string(d), since)
	}
}

func skipped(line string, d byte) bool {
	if strings.IndexByte(faulted, d) < 0 {
		return false
	}
	switch mistake {
	case "missing":
		return true
	case "no-repeat":
		return strings.HasSuffix(line, string(d))
	case "no-third":
		return strings.HasSuffix(line, string(d)+string(d))
	case "no-return":
		return strings.HasSuffix(line, string(order[(strings.IndexByte(order, d)+2)%4]))
	}
	return false
}

func pruned(t table, top, left, stalled int) bool {
	switch mistake {
	case "bound-short":
		return top<<(left-1) <= best
	case "bound-linear":
		return top*2*left <= best
	case "bound-half":
		return top*2 < best
	case "bound-level":
		bestAt[left] = max(bestAt[left], top)
		if top < bestAt[left] {
			return true
		}
	case "bound-stall":
		return stalled >= 1
	case "bound-stall-2":
		if stalled >= 2 {
			return true
		}
	case "visited":
		key := fmt.Sprint(t)
		defer func() { visited[key] = true }()
		return visited[key]
	}
	// This bound is sound, and keeps the tests quick: only large enough tiles can be part of a better one.
	mass := 0
	for _, row := range t {
		for _, tile := range row {
			if tile<<left > best || slices.Contains([]string{"twice", "gap-again", "twice-small", "in-place", "past-end"}, mistake) {
				mass += tile
			}
		}
	}
	return mass < 2*best && mistake != "no-restore"
}

func push(t table, d byte) table {
	next := make(table, n)
	for r := range next {
		next[r] = make([]int, n)
	}
	fault := mistake
	if strings.IndexByte(faulted, d) < 0 {
		fault = ""
	}
	if fault == "past-end" {
		return pushPastEnd(t, d)
	}
	row, merged := make([]int, n), make([]bool, n)
	for i := range n {
		for j := range n {
			row[j] = *cell(t, d, i, j)
		}
		var moved []int
		if fault == "stale-flags" {
			moved = pushFlagged(row, merged)
		} else {
			moved = pushRow(row, fault)
		}
		for j, tile := range moved {
			*cell(next, d, i, j) = tile
		}
	}
	return next
}

func cell(t table, d byte, i, j int) *int {
	switch d {
	case 'U':
		return &t[j][i]
	case 'D':
		return &t[n-1-j][i]
	case 'L':
		return &t[i][j]
	}
	return &t[i][n-1-j]
}

func pushRow(row []int, fault string) (out []int) {
	if fault == "missing" {
		return row
	}
	if fault == "gap-again" {
		return mergeAcrossGaps(row)
	}
	queue := make([]int, 0, n)
	for _, tile := range row {
		if tile != 0 || fault == "gap" {
			queue = append(queue, tile)
		}
	}
	if fault == "wrong-end" {
		for i := len(queue) - 1; i >= 0; i-- {
			tile := queue[i]
			if i > 0 && queue[i-1] == tile {
				tile, i = 2*tile, i-1
			}
			out = append([]int{tile}, out...)
		}
		return out
	}
	for i := 0; i < len(queue); i++ {
		tile := queue[i]
		merges := i+1 < len(queue) && queue[i+1] == tile
		switch {
		case tile == 0, fault == "lone" && i == len(queue)-1:
		case !merges, fault == "last-pair" && i == n-2, fault == "boxed" && tile > 127:
			out = append(out, tile)
		case fault == "twice", fault == "twice-small" && tile < 16:
			queue[i+1] = 2 * tile
		case fault == "slide":
			out, i = append(out, 2*tile, 0), i+1
		default:
			out, i = append(out, 2*tile), i+1
		}
	}
	return out
}

func pushFlagged(row []int, merged []bool) (out []int) {
	for _, tile := range row {
		last := len(out) - 1
		if last >= 0 && out[last] == tile && !merged[last] {
			out[last], merged[last] = 2*tile, true
		} else if tile != 0 {
			out = append(out, tile)
		}
	}
	return out
}

// pushPastEnd keeps the rows in one array, 20 cells apart, and compares each cell with the next.
func pushPastEnd(t table, d byte) table {
	var flat [401]int
	next := make(table, n)
	for i := range n {
		next[i] = make([]int, n)
		used := 0
		for j := range n {
			if tile := *cell(t, d, i, j); tile != 0 {
				flat[20*i+used] = tile
				used++
			}
		}
	}
	for i := range n {
		used := 0
		for at := 20 * i; at < 20*i+n; at++ {
			if flat[at] == 0 {
				continue
			}
			if flat[at] == flat[at+1] {
				flat[at], flat[at+1] = 2*flat[at], 0
			}
			*cell(next, d, i, used) = flat[at]
			used++
		}
	}
	return next
}

func mergeAcrossGaps(row []int) []int {
	for i := range row {
		for j := i + 1; j < n && row[i] != 0 && (row[j] == 0 || row[j] == row[i]); j++ {
			if row[j] != 0 {
				row[i], row[j] = 2*row[i], 0
				if j == i+1 {
					break
				}
			}
		}
	}
	return slices.DeleteFunc(row, func(tile int) bool { return tile == 0 })
}

func largest(t table) (top int) {
	for _, row := range t {
		top = max(top, slices.Max(row))
	}
	return top
}

func tiles(t table) (count int) {
	for _, row := range t {
		for _, tile := range row {
			count += min(tile, 1)
		}
	}
	return count
}

func same(a, b table) bool { return slices.EqualFunc(a, b, slices.Equal) }
