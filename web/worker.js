// A worker's script, after Go's wasm_exec.js. The first message is the compiled
// WebAssembly, and wasm/main.go takes all that follow.

/** @param {{ onmessage: ((event: MessageEvent) => void) | null }} port */
function listen(port) {
	port.onmessage = (event) => {
		Object.assign(globalThis, { tilemaxPort: port });
		const go = new Go();
		go.exit = (code) => {
			// Thrown from a timer, it reaches the worker's owner whatever called into Go.
			setTimeout(() => {
				throw new Error(`the solver ended with status ${code}`);
			});
		};
		go.run(new WebAssembly.Instance(event.data, go.importObject));
	};
}

if ("WorkerGlobalScope" in globalThis) listen(globalThis);
else import("node:worker_threads").then((node) => listen(/** @type {any} */ (node.parentPort)));
