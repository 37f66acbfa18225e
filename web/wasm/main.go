//go:build js && wasm

// Command wasm answers the messages of a JavaScript worker. The other side is worker.js.
package main

import (
	"log"
	"syscall/js"

	"github.com/tilemax/tilemax/web/bridge"
)

func main() {
	b, err := bridge.New()
	if err != nil {
		log.Fatal(err)
	}
	// The worker's owner waits for each reply, so one place is enough.
	messages := make(chan []byte, 1)
	// The callback only hands the message over: while a callback runs, Go's timers cannot fire.
	js.Global().Set("tilemaxAsk", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := make([]byte, args[0].Length())
		js.CopyBytesToGo(message, args[0])
		messages <- message
		return nil
	}))
	// A reply arrives at once, although a search never returns to the worker's event loop.
	post := js.Global().Get("tilemaxPost")
	for message := range messages {
		b.Handle(message, func(reply string) { post.Invoke(reply) })
	}
}
