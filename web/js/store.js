// Holds the document and its history. Every change passes through here, one at a time and in order.

import { same } from "#document";
import { derive, STARTING } from "#state";

/**
 * @import { Doc } from "#document"
 * @import { Engine } from "#engine"
 * @import { State } from "#state"
 * @typedef {(state: State) => Doc | Promise<Doc>} Change
 */

const TYPING_PAUSE = 300; // milliseconds

export class Store {
	state = STARTING;
	/** @type {Doc[]} */
	#past = [];
	/** @type {Doc[]} */
	#future = [];
	/** @type {Promise<void>} */
	#queue = Promise.resolve();
	#queued = 0;
	/** @type {{ field: unknown, commit: () => void, timer: number } | undefined} a change that waits for a pause in the typing */
	#held;
	#rules;
	#render;

	/**
	 * @param {Engine} rules
	 * @param {(state: State) => void} render is called only when no change is waiting, so it never overwrites newer typing
	 */
	constructor(rules, render) {
		this.#rules = rules;
		this.#render = render;
	}

	get canUndo() {
		return this.#past.length > 0;
	}

	get canRedo() {
		return this.#future.length > 0;
	}

	/**
	 * Makes a step of the history, unless the document stays the same.
	 * @param {Change} change
	 */
	change(change) {
		return this.#enqueue(async () => {
			const before = this.state;
			const doc = await change(before);
			if (before !== STARTING && same(doc, before.doc)) return;
			this.state = await derive(this.#rules, doc, before);
			if (before !== STARTING) this.#past.push(before.doc);
			this.#future = [];
		});
	}

	/**
	 * Makes a change once typing pauses, or once anything else happens. A later change of the same field replaces it.
	 * @param {unknown} field
	 * @param {Change} change
	 */
	type(field, change) {
		const earlier = this.#held;
		clearTimeout(earlier?.timer);
		this.#held = undefined;
		if (earlier && earlier.field !== field) earlier.commit();
		this.#held = { field, commit: () => this.change(change), timer: window.setTimeout(() => this.#release(), TYPING_PAUSE) };
	}

	undo() {
		return this.#enqueue(() => this.#step(this.#past, this.#future));
	}

	redo() {
		return this.#enqueue(() => this.#step(this.#future, this.#past));
	}

	/** Finishes every change so far, and renders. */
	async settle() {
		await this.#enqueue(async () => {});
		return this.state;
	}

	/**
	 * @param {Doc[]} from
	 * @param {Doc[]} to
	 */
	async #step(from, to) {
		const doc = from.pop();
		if (!doc) return;
		to.push(this.state.doc);
		this.state = await derive(this.#rules, doc, this.state);
	}

	#release() {
		const held = this.#held;
		this.#held = undefined;
		clearTimeout(held?.timer);
		held?.commit();
	}

	/** @param {() => Promise<void>} task */
	#enqueue(task) {
		this.#release();
		this.#queued++;
		const finish = () => {
			this.#queued--;
			if (this.#queued === 0 && !this.#held) this.#render(this.state);
		};
		this.#queue = this.#queue.then(task).finally(finish).catch(reportError);
		return this.#queue;
	}
}
