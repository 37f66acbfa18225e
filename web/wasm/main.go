//go:build js && wasm

// Command wasm answers the messages of a JavaScript worker's port, which worker.js leaves in a global.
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
	port := js.Global().Get("tilemaxPort")
	// A search never returns to the worker's event loop, but what it posts still arrives at once.
	post := func(reply []byte) { port.Call("postMessage", string(reply)) }
	port.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := args[0].Get("data")
		data := make([]byte, message.Get("data").Length())
		js.CopyBytesToGo(data, message.Get("data"))
		// A callback must not wait, or Go's timers could not fire.
		go b.Handle([]byte(message.Get("request").String()), data, post)
		return nil
	}))
	select {}
}
