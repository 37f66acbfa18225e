//go:build js && wasm

// Command wasm answers the messages of a JavaScript worker. The other side is worker.js.
package main

import (
	"log"
	"syscall/js"
	"unsafe"

	"github.com/tilemax/tilemax/web/bridge"
)

// Messages cross as bytes in Go's memory. Through syscall/js, they cost far more than the search of a small board.

// receive copies the message that has just arrived to the address.
//
//go:wasmimport tilemax receive
func receive(address unsafe.Pointer)

// post sends a reply. The reply arrives at once, although a search never returns to the worker's event loop.
//
//go:wasmimport tilemax post
func post(reply string)

func main() {
	b, err := bridge.New()
	if err != nil {
		log.Fatal(err)
	}
	// The worker's owner waits for each reply, so one place is enough.
	messages := make(chan []byte, 1)
	// The callback only hands the message over: while a callback runs, Go's timers cannot fire.
	js.Global().Set("tilemaxWake", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := make([]byte, args[0].Int())
		receive(unsafe.Pointer(unsafe.SliceData(message)))
		messages <- message
		return nil
	}))
	for message := range messages {
		b.Handle(message, post)
	}
}
