/** Put in by build.go. */
declare const PROGRAM: import("#engine").Program;

/** From Go's wasm_exec.js. */
declare class Go {
	importObject: WebAssembly.Imports;
	exit: (code: number) => void;
	run(instance: WebAssembly.Instance): Promise<void>;
}

/** From wasm/main.go: hands Go a message. */
declare function tilemaxAsk(message: Uint8Array): void;
