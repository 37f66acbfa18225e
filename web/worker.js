// A worker's script, after Go's wasm_exec.js. js/engine.js adds the call of listen.

/**
 * Returns the handler of the worker's messages. The first message is the compiled
 * WebAssembly, and wasm/main.go answers all that follow.
 * @param {(reply: string) => void} post
 * @returns {(message: WebAssembly.Module | string | ArrayBuffer) => void}
 */
// biome-ignore lint/correctness/noUnusedVariables: see the head of the file
function listen(post) {
	Object.assign(globalThis, { tilemaxPost: post });
	const encoder = new TextEncoder();
	const go = new Go();
	go.exit = (code) => {
		// An error that is thrown from a timer reaches the worker's owner, whatever called into Go.
		setTimeout(() => {
			throw new Error(`the solver ended with status ${code}`);
		});
	};
	return (message) => {
		if (message instanceof WebAssembly.Module) go.run(new WebAssembly.Instance(message, go.importObject));
		else tilemaxAsk(typeof message === "string" ? encoder.encode(message) : new Uint8Array(message));
	};
}
