// Package bridge is what the page and the module ask of Go. A message is a
// request on one line of JSON, and then the bytes that hold its boards. Every
// reply is JSON. The rules are those of the command's reader, solver and records.
package bridge

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/tilemax/tilemax/search"
)

// request has the fields of every Op. Replies in js/engine.js lists the answers.
type request struct {
	Op string

	options // read, inspect, edit; random has only Size

	Fault message // inspect
	Board int     // edit: a board's number, from 1
	Rows  [][]int // edit

	Line   string // play
	Seed   uint64 // random
	Watch  bool   // solve
	Effort bool   // solve, with Watch: records have nodes and seconds
}

// reply has one field set. Any number of them with Progress come before the one that ends a request.
type reply struct {
	Progress any    `json:"progress,omitempty"`
	Value    any    `json:"value,omitempty"`
	Error    string `json:"error,omitempty"`
}

// Bridge answers requests, one at a time.
type Bridge struct{ solver *search.Solver }

// New returns a Bridge with one worker, since Go has one thread in WebAssembly.
func New() (*Bridge, error) {
	solver, err := search.New(search.Config{Workers: 1})
	return &Bridge{solver}, err
}

// Handle answers a message through post.
func (b *Bridge) Handle(message []byte, post func(string)) {
	text, data, _ := bytes.Cut(message, []byte("\n"))
	send := func(r reply) {
		encoded, _ := json.Marshal(r) // a reply has only plain values, and JSON that was checked
		post(string(encoded))
	}
	value, err := b.answer(text, data, func(progress any) { send(reply{Progress: progress}) })
	if err != nil {
		send(reply{Error: err.Error()})
		return
	}
	send(reply{Value: value})
}

func (b *Bridge) answer(text, data []byte, progress func(any)) (any, error) {
	var r request
	if err := json.Unmarshal(text, &r); err != nil {
		return nil, err
	}
	switch r.Op {
	case "open":
		return open(data), nil
	case "read":
		return read(r.options, data), nil
	case "inspect":
		return inspect(r, data), nil
	case "edit":
		return edit(r, data), nil
	case "play":
		return play(r, data)
	case "random":
		return random(r)
	case "solve":
		return b.solve(r, data, progress)
	}
	return nil, fmt.Errorf("%q is not a request", r.Op)
}
