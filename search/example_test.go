package search_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/search"
)

func ExampleSolver_Solve() {
	b, err := board.FromRows([][]int{{2, 2, 2}, {4, 4, 4}, {8, 8, 8}})
	if err != nil {
		log.Fatal(err)
	}
	solver, err := search.New(search.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer solver.Close()

	result, err := solver.Solve(context.Background(), b, search.Query{Depth: 5, Line: true})
	fmt.Println(result.Tile, result.Line, err)
	// Output: 16 L <nil>
}

func ExampleSolver_Stream() {
	b, _ := board.Parse("2 2 2\n4 4 4\n8 8 8")
	solver, _ := search.New(search.Config{})
	defer solver.Close()
	// A long search also yields each larger tile on the way.
	for result, err := range solver.Stream(context.Background(), b, search.Query{Depth: 5}) {
		fmt.Println(result.Tile, result.Exact, err)
	}
	// Output: 16 true <nil>
}

func ExampleSolver_Batch() {
	first, _ := board.Parse("2 2\n2 2")
	second, _ := board.Parse("1x4\n4 4 8 16")
	solver, _ := search.New(search.Config{})
	defer solver.Close()

	boards := slices.Values([]board.Board{first, second})
	for result, err := range solver.Batch(context.Background(), boards, search.Query{Depth: 5}) {
		fmt.Println(result.Tile, err)
	}
	// Output:
	// 8 <nil>
	// 32 <nil>
}

func ExampleSolver_Solve_deadline() {
	rows := make([][]int, 20)
	for r := range rows {
		for c := range 20 {
			rows[r] = append(rows[r], 2<<((r*r+3*c*c+r*c)%11))
		}
	}
	b, _ := board.FromRows(rows)
	solver, _ := search.New(search.Config{})
	defer solver.Close()

	ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	result, err := solver.Solve(ctx, b, search.Query{Depth: 30, Line: true})
	if errors.Is(err, context.DeadlineExceeded) {
		// result.Line makes result.Tile, and no line makes more than result.Bound.
		fmt.Println("exact:", result.Exact, "bound:", result.Bound)
	}
	// Output: exact: false bound: 65536
}

func ExampleQuery_UnmarshalJSON() {
	request := struct {
		Rows  board.Board
		Query search.Query
	}{Query: search.Query{Depth: 5}} // the depth of a request that names none
	body := `{"rows": [[2, 2], [4, 0]], "query": {"moves": true, "timeout": "5s"}}`
	if err := json.Unmarshal([]byte(body), &request); err != nil {
		log.Fatal(err)
	}
	solver, _ := search.New(search.Config{})
	defer solver.Close()

	result, _ := solver.Solve(context.Background(), request.Rows, request.Query)
	reply, _ := json.Marshal(result)
	fmt.Println(string(reply))
	// Output: {"tile":8,"exact":true,"moves":"LU"}
}
