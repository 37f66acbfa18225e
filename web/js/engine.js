// Runs the Go program in a worker, in a browser or in Node. The other side is web/bridge.

/**
 * @typedef {object} Program
 * @property {string} script the worker's source
 * @property {string} wasm gzipped, in base64
 *
 * @typedef {object} Query
 * @property {number | string} [depth] a number of moves, or "unlimited"; 5 by default
 * @property {number | string} [target]
 * @property {boolean} [moves]
 * @property {boolean} [each_move]
 * @property {boolean} [each_steps]
 * @property {string} [timeout] such as "50ms"
 *
 * @typedef {Record<string, number | null>} ByMove keyed by U, D, L and R
 *
 * @typedef {object} Answer a record of `tilemax solve --format jsonl`
 * @property {number} board
 * @property {number} tile
 * @property {boolean} exact
 * @property {number} [bound]
 * @property {string} [moves]
 * @property {ByMove} [each_move]
 * @property {ByMove} [each_bound]
 * @property {ByMove} [each_steps]
 * @property {ByMove} [each_min_steps]
 * @property {number | null} [steps]
 * @property {number} [min_steps]
 *
 * @typedef {{ record: Answer, nodes: number, seconds: number }} Report
 *
 * @typedef {object} Position
 * @property {number[][]} rows
 * @property {string} text the judge's form
 * @property {number} largest
 * @property {string} movable the letters of the moves that change it
 * @property {string} [name] its id in the input
 * @property {number} [expected] the answer that the input gives for it
 * @property {Query} [query] the query that the input gives for it
 *
 * @typedef {{ line: number, cause: string }} Fault
 * @typedef {{ boards: Position[], more: boolean, notices: string[], fault?: Fault }} Reading
 * @typedef {{ size?: string, format?: string, exponents?: boolean }} ReadOptions
 * @typedef {ReadOptions & { op: string, line?: string, seed?: number, targetOnly?: boolean, watch?: boolean }} Request
 * @typedef {{ signal?: AbortSignal, onProgress?: (report: Report) => void }} Control
 *
 * @typedef {object} Thread a worker of either platform
 * @property {(message: unknown) => void} postMessage
 * @property {() => unknown} terminate
 * @property {() => void} [ref] in Node, makes the process wait for it
 * @property {() => void} [unref]
 */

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
	if (typeof Worker === "undefined") {
		const node = await import(/* webpackIgnore: true */ "node:worker_threads");
		thread = new node.Worker(program.script, { eval: true, execArgv: [] }).on("message", hear).on("error", hear);
	} else {
		const worker = new Worker(URL.createObjectURL(new Blob([program.script], { type: "text/javascript" })));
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
	 * @param {string | Uint8Array} data boards in any form
	 * @param {ReadOptions} options
	 * @param {AbortSignal} signal
	 * @returns {Promise<Reading>}
	 */
	read(data, options, signal) {
		return this.#ask({ op: "read", ...options }, data, { signal });
	}

	/**
	 * @param {unknown[][]} rows
	 * @param {string} line
	 * @returns {Promise<Position>} the board after the moves
	 */
	play(rows, line) {
		return this.#ask({ op: "play", line }, JSON.stringify({ rows }));
	}

	/**
	 * @param {string} size such as "4" or "3x5"
	 * @param {number} seed
	 * @returns {Promise<Position>}
	 */
	random(size, seed) {
		return this.#ask({ op: "random", size, seed }, "");
	}

	/**
	 * @param {number[][]} rows
	 * @param {Query | undefined} query
	 * @param {Control & { targetOnly?: boolean }} options with targetOnly, a query with a target skips the largest tile
	 * @returns {Promise<Report>}
	 */
	solve(rows, query, options) {
		const request = { op: "solve", targetOnly: options.targetOnly, watch: Boolean(options.onProgress) };
		return this.#ask(request, JSON.stringify({ rows, query }), options);
	}

	/**
	 * @param {Request} request
	 * @param {string | Uint8Array} data
	 * @param {Control} [control]
	 * @returns {Promise<any>}
	 */
	#ask(request, data, control = {}) {
		const { signal } = control;
		const message = {
			request: JSON.stringify(request),
			data: typeof data === "string" ? new TextEncoder().encode(data) : data,
		};
		return new Promise((resolve, reject) => {
			signal?.throwIfAborted();
			const abort = () => reject(signal?.reason); // also while it waits for its turn
			signal?.addEventListener("abort", abort);
			this.#last = this.#last
				.then(() => this.#exchange(message, control))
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
				// A worker that is searching hears nothing, so it is ended, and the next request starts another.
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
