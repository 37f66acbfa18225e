// A search that the page shows: what the search knows so far, and whether it is still going.

/**
 * @import { Query } from "../tilemax.mjs"
 * @import { Engine, Position, Report } from "#engine"
 */

export class Search {
	/** @type {Report | undefined} */
	record;
	running = false;
	error = false;
	#asked = "";
	#engine;
	#changed;
	#control = new AbortController();

	/**
	 * @param {Engine} engine
	 * @param {() => void} changed is called when a record comes, and when the search ends by itself
	 */
	constructor(engine, changed) {
		this.#engine = engine;
		this.#changed = changed;
	}

	/**
	 * Makes this the search for a board and a query, or for nothing. Asking the same again changes nothing.
	 * @param {Position | undefined} board
	 * @param {Query | undefined} query
	 */
	ask(board, query) {
		const asked = board && query ? board.text + JSON.stringify(query) : "";
		if (asked === this.#asked) return;
		this.clear();
		this.#asked = asked;
		if (board && query) this.#run(board.rows, query);
	}

	/**
	 * @param {number[][]} rows
	 * @param {Query} query
	 */
	async #run(rows, query) {
		const { signal } = this.#control;
		/** @param {Report} record */
		const onProgress = (record) => {
			this.record = record;
			this.#changed();
		};
		this.running = true;
		// With a target, the page does not show the largest tile, which can take far longer to find.
		const asked = { ...query, target_only: Boolean(query.target) };
		const record = await this.#engine.solve(rows, asked, { signal, onProgress, effort: true }).catch(() => undefined);
		if (signal.aborted) return;
		this.record = record ?? this.record;
		this.error = !record;
		this.running = false;
		this.#changed();
	}

	/** Keeps what was found. */
	stop() {
		this.#control.abort();
		this.#control = new AbortController();
		this.running = false;
	}

	clear() {
		this.stop();
		this.record = undefined;
		this.error = false;
		this.#asked = "";
	}
}
