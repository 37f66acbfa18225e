// A search that the page shows: what it knows so far, and whether it is still going.

import { messageOf } from "#dom";

/** @import { Engine, Query, Report } from "#engine" */

export class Search {
	/** @type {Report | undefined} */
	report;
	running = false;
	error = "";
	#engine;
	#changed;
	#control = new AbortController();

	/**
	 * @param {Engine} engine
	 * @param {() => void} changed
	 */
	constructor(engine, changed) {
		this.#engine = engine;
		this.#changed = changed;
	}

	/**
	 * Replaces the search before it.
	 * @param {number[][]} rows
	 * @param {Query} query
	 * @returns {Promise<boolean>} whether it ran to its end
	 */
	async start(rows, query) {
		this.clear();
		const { signal } = this.#control;
		/** @param {Report} report */
		const onProgress = (report) => {
			this.report = report;
			this.#changed();
		};
		this.running = true;
		this.#changed();
		try {
			this.report = await this.#engine.solve(rows, query, { signal, onProgress, targetOnly: true });
		} catch (error) {
			if (signal.aborted) return false;
			this.error = messageOf(error);
		}
		this.running = false;
		this.#changed();
		return !this.error;
	}

	/** Keeps what was found. */
	stop() {
		this.#control.abort();
		this.#control = new AbortController();
		this.running = false;
	}

	clear() {
		this.stop();
		this.report = undefined;
		this.error = "";
	}
}
