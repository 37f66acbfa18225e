// Runs the Go program in a worker, in a browser or in Node. The other side is web/bridge.

/**
 * @import { Answer, Query, Rows } from "../tilemax.mjs"
 *
 * @typedef {object} Program
 * @property {string} script the worker's source
 * @property {string} wasm gzipped, in base64
 *
 * @typedef {Answer & { nodes?: number, seconds?: number }} Report a record of the command
 *
 * @typedef {object} Position
 * @property {number[][]} rows
 * @property {string} text the judge's form
 * @property {string} movable the letters of the moves that change it
 * @property {boolean} changed by the moves that led to it
 * @property {number[]} tops the largest tile at the start, and after each of those moves
 *
 * @typedef {object} Entry a board of the input
 * @property {number[][]} [rows] missing if the board cannot be read
 * @property {number} line where it starts, from 1
 * @property {string} [name] its id
 * @property {number} [expected] the answer that the input gives for the board
 * @property {Query} [query] the query that the input gives for the board
 *
 * @typedef {object} Message a fault; internal/input/fault says which fields each kind of fault has
 * @property {string} kind
 * @property {number} [board] from 1, like the next three
 * @property {number} [line]
 * @property {number} [row]
 * @property {number} [column]
 * @property {string} [cell]
 * @property {number} [have]
 * @property {number} [want]
 * @property {string[]} [flags] the command's flags that would settle the matter
 *
 * @typedef {(number | string)[][]} Cells rows of tiles, with a bad cell as its text
 * @typedef {{ boards: Entry[], more: boolean, faults: Message[] }} Reading
 * @typedef {{ span: [number, number], rows?: number[][], bad: Message[] }} Inspection a fault's place, and its board with the bad cells empty
 * @typedef {{ size?: string, format?: string, exponents?: boolean, depth?: boolean }} ReadOptions the command's flags
 * @typedef {{ signal?: AbortSignal, onProgress?: (record: Report) => void, effort?: boolean }} Control `effort` asks for nodes and seconds
 *
 * @typedef {object} Replies to each request
 * @property {string | null} open a file's text, or null if the file is binary or very long
 * @property {Reading} read
 * @property {Inspection} inspect
 * @property {{ text: string, options: ReadOptions } | null} edit null if the text cannot hold the new rows
 * @property {string} random a board in the judge's form
 * @property {Position} play the board after the moves
 * @property {Report} solve
 *
 * @typedef {object} Thread a worker of either platform
 * @property {(message: unknown) => void} postMessage
 * @property {() => unknown} terminate
 * @property {() => void} [ref] in Node, makes the process wait for it
 * @property {() => void} [unref]
 */

// A bundler for browsers would fail on a literal name in import(), but leaves a variable alone.
const NODE_THREADS = ["node", "worker_threads"].join(":");

// The last lines of a worker's script, which connect listen of worker.js to the platform's messages.
const NODE_START = `
import("${NODE_THREADS}").then(({ parentPort }) => parentPort.on("message", listen((reply) => parentPort.postMessage(reply))));`;
const BROWSER_START = `
const handle = listen((reply) => postMessage(reply));
onmessage = (event) => handle(event.data);`;

/** Node may have a global Worker too, but only a worker of node:worker_threads lets the process exit. */
function inNode() {
	if (typeof Worker === "undefined") return true;
	return Boolean(globalThis.process?.versions?.node) && typeof document === "undefined"; // Electron's pages have both
}

/**
 * Lets JSON.stringify write typed arrays as arrays. A bigint that no number equals is left for Go to refuse.
 * @this {any} the array or object that holds the value
 * @param {string} key
 */
function plain(key) {
	const value = this[key]; // the second argument would be what toJSON has made of a Node Buffer
	if (typeof value === "bigint") return BigInt(Number(value)) === value ? Number(value) : String(value);
	return ArrayBuffer.isView(value) ? Array.from(/** @type {Uint8Array} */ (value)) : value;
}

/** @type {WeakMap<Program, Promise<WebAssembly.Module>>} Workers that share a module share its optimised code. */
const compiled = new WeakMap();

/** @param {Program} program */
async function compile(program) {
	const text = atob(program.wasm);
	const zipped = new Uint8Array(text.length);
	for (let i = 0; i < text.length; i++) zipped[i] = text.charCodeAt(i);
	const stream = new Response(zipped).body?.pipeThrough(new DecompressionStream("gzip"));
	return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/**
 * @param {Program} program
 * @param {(reply: string | Error) => void} hear
 * @returns {Promise<Thread>}
 */
async function spawn(program, hear) {
	if (!compiled.has(program)) compiled.set(program, compile(program));
	const module = await compiled.get(program);
	/** @type {Thread} */
	let thread;
	if (inNode()) {
		const node = await import(/* webpackIgnore: true */ /* @vite-ignore */ NODE_THREADS);
		thread = new node.Worker(program.script + NODE_START, { eval: true, execArgv: [] }).on("message", hear).on("error", hear);
	} else {
		const worker = new Worker(URL.createObjectURL(new Blob([program.script, BROWSER_START], { type: "text/javascript" })));
		worker.onmessage = (event) => hear(event.data);
		worker.onerror = (event) => hear(new Error(event.message ?? "the solver's worker cannot start"));
		thread = worker;
	}
	thread.postMessage(module);
	return thread;
}

/** One worker, which starts when it is needed and answers requests in turn. */
export class Engine {
	#program;
	/** @type {Thread | undefined} */
	#thread;
	/** @type {Promise<unknown>} settles once every request so far has */
	#last = Promise.resolve();
	/** @type {(reply: string | Error) => void} */
	#hear = () => {};

	/** @param {Program} program */
	constructor(program) {
		this.#program = program;
	}

	/**
	 * @param {Rows} rows
	 * @param {string} line
	 */
	play(rows, line) {
		return this.ask("play", { line }, JSON.stringify({ rows }, plain));
	}

	/**
	 * @param {Rows} rows
	 * @param {Query | undefined} query
	 * @param {Control} control
	 */
	solve(rows, query, control) {
		const fields = { watch: Boolean(control.onProgress), effort: control.effort };
		return this.ask("solve", fields, JSON.stringify({ rows, query }, plain), control);
	}

	/**
	 * @template {keyof Replies} Op
	 * @param {Op} op
	 * @param {Record<string, unknown>} fields of the request, as in bridge/bridge.go
	 * @param {string | Uint8Array<ArrayBuffer>} data the boards, in any form
	 * @param {Control} [control]
	 * @returns {Promise<Replies[Op]>}
	 */
	ask(op, fields, data, control = {}) {
		const { signal } = control;
		const head = `${JSON.stringify({ op, ...fields })}\n`;
		const message = typeof data === "string" ? head + data : new Blob([head, data]).arrayBuffer();
		return new Promise((resolve, reject) => {
			signal?.throwIfAborted();
			const abort = () => reject(signal?.reason); // also while it waits for its turn
			signal?.addEventListener("abort", abort);
			this.#last = this.#last
				.then(async () => this.#exchange(await message, control))
				.then(resolve, reject)
				.finally(() => signal?.removeEventListener("abort", abort));
		});
	}

	/**
	 * @param {unknown} message
	 * @param {Control} control
	 */
	async #exchange(message, { signal, onProgress }) {
		const thread = this.#thread ?? (await spawn(this.#program, (reply) => thread === this.#thread && this.#hear(reply)));
		this.#thread = thread;
		let abort = () => {};
		try {
			signal?.throwIfAborted();
			return await new Promise((resolve, reject) => {
				// A searching worker cannot take a message, so the worker is ended. The next request starts another.
				const end = (/** @type {unknown} */ reason) => {
					thread.terminate();
					this.#thread = undefined;
					reject(reason);
				};
				abort = () => end(signal?.reason);
				signal?.addEventListener("abort", abort);
				this.#hear = (reply) => {
					if (typeof reply !== "string") return end(reply);
					const { progress, value, error } = JSON.parse(reply);
					if (progress) onProgress?.(progress);
					else if (error) reject(new Error(error));
					else resolve(value);
				};
				thread.ref?.();
				thread.postMessage(message);
			});
		} finally {
			signal?.removeEventListener("abort", abort);
			thread.unref?.();
		}
	}
}
